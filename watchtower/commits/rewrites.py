"""Finds the commits that repeat work which is already counted under another hash."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from watchtower.commits import objects
from watchtower.commits.objects import Commit
from watchtower.git import history
from watchtower.git.repo import Repo

_SQUASHED = re.compile(r"^commit ([0-9a-f]{40,64})$", re.MULTILINE)
_PICKED = re.compile(r"^\(cherry picked from commit ([0-9a-f]{40,64})\)", re.MULTILINE)
_MOST_PATCHES = 500  # of the latest commits that have left the history; each costs two diffs
_LONGEST_SQUASH = 50  # commits; the diff of a long-lived branch is slow to make
_DIFFS_AT_ONCE = 100


class Counted(NamedTuple):
    change: str  # the id of its run, which its amends share
    work: str  # empty if release 0.1.0 counted it


def find_rewrites(
    repo: Repo, commits: list[Commit], counted: Mapping[str, Counted], tips: Collection[str]
) -> dict[str, list[str]]:
    """For each of `commits` that is not new work, the hashes that it repeats: several for a squash.

    `commits` are uncounted, oldest first, and in the history of `tips`. A counted commit that has
    left that history is taken by at most one of them, since two commits can share a second.
    """
    present = objects.by_hash(repo, *counted)
    revisions = [*present, *(f"^{tip}" for tip in tips)]
    outside = {c.sha: c for c in objects.walk(repo, "--topo-order", revisions=revisions)}
    inside = [commit for sha, commit in present.items() if sha not in outside]
    taken = {counted[commit.sha].change for commit in inside}
    replaced = [sha for sha in reversed(list(counted)) if counted[sha].change not in taken]
    comparable = [sha for sha in replaced if sha in outside][:_MOST_PATCHES]
    same_work = _grouped((commit.work, commit.sha) for commit in (*inside, *commits))
    compared = (c for c in commits if comparable or len(same_work[c.work]) > 1)
    wanted = {*comparable, *(sha for commit in compared for sha in same_work[commit.work])}
    patches = _patch_ids(repo, [(sha, "") for sha in wanted])
    squashes, named = _squashes(repo, comparable, outside), _named_originals(repo, commits)

    found: dict[str, list[str]] = {}
    earlier = set(counted)
    for commit in commits:
        patch, group = patches.get(commit.sha, ""), same_work[commit.work]
        originals = dict.fromkeys([*named[commit.sha], *squashes.get(patch, [])])
        # A cherry-pick whose original is in the same history.
        copied = [
            sha
            for sha in group[: group.index(commit.sha)]
            if commit.change_id or (patch and patches.get(sha) == patch)
        ]
        if repeated := [sha for sha in originals if sha in earlier] or copied[:1]:
            found[commit.sha] = repeated
            taken.update(counted[sha].change for sha in repeated if sha in counted)
        earlier.add(commit.sha)

    # The rest are paired with a replaced commit, by the surest sign first.
    works = {s: counted[s].work or (present[s].work if s in present else "") for s in replaced}
    works |= {commit.sha: commit.work for commit in commits}
    both = {sha: works[sha] + patch for sha, patch in patches.items() if sha in works}
    for signs in (both, patches, works):
        candidates = _grouped((signs[sha], sha) for sha in replaced if signs.get(sha))
        for commit in (commit for commit in commits if commit.sha not in found):
            same = reversed(candidates[signs.get(commit.sha, "")])
            free: Iterator[str] = (sha for sha in same if counted[sha].change not in taken)
            if signs is works and not commit.change_id:
                free = filter(partial(_share_a_path, repo, commit.sha), free)
            if original := next(free, None):
                found[commit.sha] = [original]
                taken.add(counted[original].change)
    return found


def _named_originals(repo: Repo, commits: list[Commit]) -> dict[str, list[str]]:
    """The hashes that `git merge --squash` and `git cherry-pick -x` put into each message."""
    named = {}
    for commit in commits:
        _, _, squashed = commit.message.partition("Squashed commit of the following:")
        named[commit.sha] = _SQUASHED.findall(squashed) or _PICKED.findall(commit.message)
    # A backport often names a merge, whose work was counted under the branch that it merged.
    known = objects.by_hash(repo, *{sha for hashes in named.values() for sha in hashes})
    merged = {one.sha: one.parents[1] for one in known.values() if len(one.parents) > 1}
    return {key: [merged.get(sha, sha) for sha in hashes] for key, hashes in named.items()}


def _squashes(repo: Repo, tips: list[str], outside: Mapping[str, Commit]) -> dict[str, list[str]]:
    """By the patch that its squash would have, the commits of the branch that ends at each tip."""
    branches = {sha: _branch(sha, outside) for sha in tips}
    spans = [(sha, base) for sha, (base, parts) in branches.items() if base and len(parts) > 1]
    return {patch: branches[sha][1] for sha, patch in _patch_ids(repo, spans).items()}


def _share_a_path(repo: Repo, one: str, other: str) -> bool:
    """A script can make unrelated commits in one second. True where git cannot tell."""
    changed = [set(c.paths) for c in history.by_hash(repo, [one, other]).values() if c.paths]
    return len(changed) < 2 or bool(changed[0] & changed[1])


def _grouped(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _branch(tip: str, outside: Mapping[str, Commit]) -> tuple[str, list[str]]:
    """Where the branch that ends at `tip` last met the history, and its commits, newest first."""
    base, parts = "", list[str]()
    while tip in outside:
        if len(parts) == _LONGEST_SQUASH:
            return "", []
        parts.append(tip)
        parents = outside[tip].parents
        base = base or next((sha for sha in reversed(parents) if sha not in outside), "")
        tip = parents[0] if parents else ""
    return base, parts


def _patch_ids(repo: Repo, spans: list[tuple[str, str]]) -> dict[str, str]:
    """By commit, for its change from the given base or else its parent. None for an empty change.

    Without context lines, a patch stays the same when the lines around it change.
    """
    options = ("--stdin", "-p", "-U0", "--root", "--full-index", "--no-renames", "--no-ext-diff")
    lines = (f"{sha} {base}".strip() + "\n" for sha, base in spans)
    ids: dict[str, str] = {}
    while batch := "".join(islice(lines, _DIFFS_AT_ONCE)):
        diffs = history.offline(repo).run("diff-tree", *options, stdin=batch.encode()).stdout
        rows = map(str.split, repo.text("patch-id", "--stable", stdin=diffs).splitlines())
        ids |= {sha: patch for patch, sha in rows}
    return ids
