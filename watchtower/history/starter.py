"""Drafts a first checklist from a repository's rule files, its other files and its history."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import PurePosixPath

import yaml

from watchtower.checklist.discovery import include_lines
from watchtower.checklist.globs import matches_by_glob
from watchtower.checklist.model import Check, Checklist, Dimension
from watchtower.git import guard
from watchtower.git.changes import tracked_paths, untracked_paths
from watchtower.git.repo import Repo
from watchtower.history.drafts import Suggestion, as_yaml
from watchtower.history.fitting import Topic, Tree, by_owner, exclusions, fitted_globs
from watchtower.history.suggest import Drafter, covered_paths
from watchtower.words import content_stems, stem

RECENT_COMMITS = 500
ENOUGH_COMMITS = 5
HIGHEST_FIRE_RATE = 2 / 3
MOST_CHECKS = 4
MOST_FROM_HISTORY = 4
_FILES_IN_PLACE_OF_COMMITS = 20
_SAME_WORDS = 0.6  # the share of a check's words with which a rule says the same

_HEADER = """\
# The checks that apply to a change, by the paths it touches.
# Drafted from this repository's files and history.
#
# Make it yours: the best checks name a bug that this project has really had.
#   watchtower replay     how often each dimension would have fired, and where bug fixes escape
#   watchtower suggest    more dimensions, drafted from history
#   watchtower validate   after an edit
#
# severity: high, moderate or info. tag: run or review. Watchtower never executes a check.
"""
_NOTHING_FOUND = """\
# No files here suggest a dimension yet. To add one, replace the last line with something like:
#
# dimensions:
#   migrations:
#     paths: ["**/migrations/**", "*.sql"]
#     severity: high
#     checks:
#       - tag: review
#         check: "A new required column has a default or a backfill."
dimensions: {}
"""


@dataclass(frozen=True)
class Proposal:
    dimension: Dimension
    fires: int  # in the recent commits
    too_busy: list[str]  # globs left out, with which it would fire on most commits


def draft_checklist(repo: Repo, drafter: Drafter, rules: Checklist) -> tuple[str, list[Suggestion]]:
    """A valid, commented checklist that includes `rules`, and what it took from history."""

    def read(path: str) -> str:
        with suppress(OSError):  # then the file is no evidence for a topic
            return guard.read(repo.root, path).decode(errors="replace")
        return ""

    past = drafter.past
    commits = [list(commit.paths) for commit in past.commits[:RECENT_COMMITS]]
    paths = tracked_paths(repo) + ([] if commits else untracked_paths(repo))
    proposals = propose(paths, commits, read, rules)
    drafted = {one.dimension.name: one.dimension for one in proposals if one.dimension.paths}
    blocks = [_block(one, len(commits)) for one in proposals if one.dimension.paths]
    from_history = drafter.suggest(Checklist(rules.dimensions | drafted), MOST_FROM_HISTORY)
    for one in from_history:
        fires = f"It would have fired on {one.fires:,} of the last {len(past.commits):,} commits."
        blocks.append(as_yaml(one.dimension, [f"From history: {one.summary}.", fires]))
    left_out = [one.dimension.name for one in proposals if not one.dimension.paths]
    note = f"# Left out, as it would fire too often: {', '.join(left_out)}.\n" if left_out else ""
    parts = [_HEADER + note]
    if rules.include:
        parts.append("# Rules that this project already has, read where they stand.\n")
        parts[-1] += include_lines(rules)
    if blocks or not rules.include:
        parts.append("dimensions:\n" + "\n".join(blocks) if blocks else _NOTHING_FOUND)
    return "\n".join(parts), from_history


def propose(
    paths: list[str],
    commits: list[list[str]],
    read: Callable[[str], str] = lambda path: "",
    rules: Checklist | None = None,
) -> list[Proposal]:
    catalogue = files(__package__).joinpath("topics.yaml")
    topics: dict[str, Topic] = yaml.safe_load(catalogue.read_bytes())
    tree = Tree(paths, topics.values(), read)
    if len(commits) < ENOUGH_COMMITS:  # then what covers most files will fire on most commits
        spread = sorted(tree.own)[:: len(tree.own) // RECENT_COMMITS + 1]
        commits = [[path] for path in spread] if len(spread) >= _FILES_IN_PLACE_OF_COMMITS else []
    named = {stem(PurePosixPath(file).stem) for file in rules.rule_files} if rules else set()
    wanted = (
        name for name in topics if stem(name) not in named
    )  # `dependencies.md` covers its topic
    dimensions = [one for name in wanted for one in _fitted(name, topics[name], tree)]
    if rules and rules.dimensions:
        covered = covered_paths(rules, tree.own)
        dimensions = [_beyond(rules, covered, one, tree) for one in dimensions]
    return [_calmed(one, tree, commits) for one in dimensions if one.paths and one.checks]


def _fitted(name: str, topic: Topic, tree: Tree) -> Iterator[Dimension]:
    parts = []
    taken: set[str] = set()
    for owner, part in by_owner(topic, tree):
        globs = fitted_globs(part, tree)
        overlapping = matches_by_glob(globs, taken)  # such as `*.sql`, after a tool has its files
        if globs := [glob for glob in globs if glob not in overlapping]:
            parts.append((owner, part, globs))
            taken |= tree.matching(part["files"]) if "owners" in topic else set()
    for owner, part, globs in parts:
        checks = [Check(one["tag"], one["check"]) for one in filter(tree.meets, part["checks"])]
        own_name = f"{owner}-{name}" if parts[1:] else name
        yield Dimension(own_name, topic["severity"], tuple(globs), tuple(checks[:MOST_CHECKS]))


def _beyond(rules: Checklist, covered: set[str], dimension: Dimension, tree: Tree) -> Dimension:
    """Without the files that a rule file is scoped to, and the checks that one already states."""
    matches = matches_by_glob(dimension.paths, tree.own)
    globs = [g for g in dimension.paths if len(matches[g] & covered) < len(matches[g]) / 2]
    stated = [check.text for one in rules.dimensions.values() for check in one.checks]
    checks = [check for check in dimension.checks if not _is_stated(check.text, stated)]
    return replace(dimension, paths=tuple(globs), checks=tuple(checks))


def _is_stated(text: str, stated: list[str]) -> bool:
    command, words = re.match(r"Run `([^`]+)`", text), content_stems(text)
    return any(
        (command and command[1] in rule)
        or len(words & content_stems(rule)) >= _SAME_WORDS * len(words)
        for rule in stated
    )


def _calmed(dimension: Dimension, tree: Tree, commits: list[list[str]]) -> Proposal:
    """Without its busiest globs, for as long as it would fire on most commits."""
    strays = matches_by_glob(dimension.paths, tree.strays)
    changed = matches_by_glob(dimension.paths, set().union(*commits))
    kept = list(dimension.paths)
    while True:
        exclude = exclusions(set().union(*(strays.get(glob, ()) for glob in kept)))
        excluded = set().union(*matches_by_glob(exclude, set().union(*changed.values())).values())
        fires = {glob: _touching(changed.get(glob, set()) - excluded, commits) for glob in kept}
        total = len(set().union(*fires.values()))
        if total <= HIGHEST_FIRE_RATE * len(commits):
            too_busy = [glob for glob in dimension.paths if glob not in kept]
            return Proposal(replace(dimension, paths=tuple(kept), exclude=exclude), total, too_busy)
        kept.remove(max(kept, key=lambda glob: len(fires[glob])))


def _touching(paths: set[str], commits: list[list[str]]) -> set[int]:
    return {number for number, changed in enumerate(commits) if not paths.isdisjoint(changed)}


def _block(proposal: Proposal, commits: int) -> str:
    comments = []
    if commits >= ENOUGH_COMMITS:
        comments.append(f"It matched {proposal.fires} of the last {commits} commits.")
    if proposal.too_busy:
        comments.append(f"Left out, as it fires too often: {', '.join(proposal.too_busy)}")
    return as_yaml(proposal.dimension, comments)
