"""Drafts a first checklist from the files that a repository has and the way they change."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files

import yaml

from watchtower.checklist.model import Check, Dimension
from watchtower.git import history
from watchtower.git.changes import tracked_paths, untracked_paths
from watchtower.git.repo import GitError, Repo
from watchtower.history.fitting import Topic, Tree, fitted_globs
from watchtower.history.places import BORROWED, TESTS, matches_by_glob, without

RECENT_COMMITS = 500
ENOUGH_COMMITS = 5
HIGHEST_FIRE_RATE = 2 / 3
MOST_CHECKS = 4
_FILES_IN_PLACE_OF_COMMITS = 20
_LINE_WIDTH = 100

_HEADER = """\
# The checks that apply to a change, by the paths it touches. Drafted from this repository's files.
#
# Make it yours: the best checks name a bug that this project has really had.
#   watchtower replay     how often each dimension would have fired, and where bug fixes escape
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


def draft_checklist(repo: Repo) -> str:
    """The text of a valid, commented `qa-dimensions.yaml`."""
    commits = _recent_commits(repo)
    paths = tracked_paths(repo)
    if not commits:
        paths += untracked_paths(repo)
    return _render(propose(paths, commits), len(commits))


def _recent_commits(repo: Repo) -> list[list[str]]:
    try:
        found = history.commits(repo, history.resolve_range(repo, "HEAD"), RECENT_COMMITS)
        return [commit.paths for commit in found]
    except GitError:  # a partial clone that is offline still has its files to go by
        return []


def propose(paths: list[str], commits: list[list[str]]) -> list[Proposal]:
    catalogue = files(__package__).joinpath("topics.yaml")
    topics: dict[str, Topic] = yaml.safe_load(catalogue.read_bytes())
    tree = Tree(paths, topics.values())
    if len(commits) < ENOUGH_COMMITS:  # then what covers most files will fire on most commits
        spread = sorted(tree.own)[:: len(tree.own) // RECENT_COMMITS + 1]
        commits = [[path] for path in spread] if len(spread) >= _FILES_IN_PLACE_OF_COMMITS else []
    proposals = []
    for name, topic in topics.items():
        if globs := fitted_globs(topic, tree):
            checks = [
                Check(one["tag"], one["check"]) for one in filter(tree.meets, topic["checks"])
            ]
            dimension = Dimension(
                name, topic["severity"], tuple(globs), tuple(checks[:MOST_CHECKS])
            )
            proposals.append(_calmed(dimension, tree, commits))
    return proposals


def _calmed(dimension: Dimension, tree: Tree, commits: list[list[str]]) -> Proposal:
    """Without its busiest globs, for as long as it would fire on most commits."""
    strays = matches_by_glob(dimension.paths, tree.strays)
    changed = matches_by_glob(dimension.paths, set().union(*commits))
    kept = list(dimension.paths)
    while True:
        exclude = _exclusions(set().union(*(strays.get(glob, ()) for glob in kept)), tree)
        fires = {glob: _touching(without(exclude, changed.get(glob, ())), commits) for glob in kept}
        total = len(set().union(*fires.values()))
        if total <= HIGHEST_FIRE_RATE * len(commits):
            too_busy = [glob for glob in dimension.paths if glob not in kept]
            return Proposal(replace(dimension, paths=tuple(kept), exclude=exclude), total, too_busy)
        kept.remove(max(kept, key=lambda glob: len(fires[glob])))


def _exclusions(strays: set[str], tree: Tree) -> tuple[str, ...]:
    """The globs that leave out the tests and borrowed code which a dimension takes in."""
    exclude = []
    for glob, paths in tree.by_glob([*BORROWED, *TESTS], strays).items():
        if paths & strays:
            exclude.append(glob)
            strays = strays - paths
    return tuple(exclude)


def _touching(paths: set[str], commits: list[list[str]]) -> set[int]:
    return {number for number, changed in enumerate(commits) if not paths.isdisjoint(changed)}


def _render(proposals: list[Proposal], commits: int) -> str:
    blocks = [_block(one, commits) for one in proposals if one.dimension.paths]
    body = "dimensions:\n" + "\n".join(blocks) if blocks else _NOTHING_FOUND
    left_out = [one.dimension.name for one in proposals if not one.dimension.paths]
    note = f"# Left out, as it would fire too often: {', '.join(left_out)}.\n"
    return _HEADER + (note if left_out else "") + "\n" + body


def _block(proposal: Proposal, commits: int) -> str:
    dimension = proposal.dimension
    lines = [f"{dimension.name}:"]
    if commits >= ENOUGH_COMMITS:
        lines[0] += f"  # matched {proposal.fires} of the last {commits} commits"
    if proposal.too_busy:
        lines.append(f"  # Left out, as it fires too often: {', '.join(proposal.too_busy)}")
    lines += _glob_list("paths", dimension.paths)
    lines += [*_glob_list("exclude", dimension.exclude), f"  severity: {dimension.severity}"]
    lines.append("  checks:")
    for check in dimension.checks:
        lines += [f"    - tag: {check.tag}", f"      check: {_quoted(check.text)}"]
    return "".join(f"  {line}\n" for line in lines)


def _glob_list(key: str, globs: tuple[str, ...]) -> list[str]:
    line = f"  {key}: [{', '.join(map(_quoted, globs))}]"
    if len(line) + 2 > _LINE_WIDTH:
        return [f"  {key}:", *(f"    - {_quoted(glob)}" for glob in globs)]
    return [line] if globs else []


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
