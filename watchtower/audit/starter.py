"""Drafts a first checklist from the files that a repository has and the way they change."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files

import yaml

from watchtower.audit.fitting import Topic, Tree, fitted_globs
from watchtower.audit.places import BORROWED, TESTS, matches_by_glob, without
from watchtower.checklist.model import Check, Checklist, Dimension
from watchtower.git import history
from watchtower.git.changes import tracked_paths
from watchtower.git.repo import GitError, Repo, split_paths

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
    too_busy: list[str]  # globs left out, with which it would fire on most commits


def draft_checklist(repo: Repo) -> str:
    """The text of a valid, commented `qa-dimensions.yaml`."""
    commits = _recent_commits(repo)
    paths = tracked_paths(repo)
    if not commits:
        paths += split_paths(repo.output("ls-files", "-z", "--others", "--exclude-standard"))
    return _render(propose(Tree(paths), commits), commits)


def _recent_commits(repo: Repo) -> list[list[str]]:
    try:
        found = history.batches(repo, history.resolve_range(repo, "HEAD"), RECENT_COMMITS)
        return [paths for batch in found for _, paths in batch]
    except GitError:  # a partial clone that is offline still has its files to go by
        return []


def propose(tree: Tree, commits: list[list[str]]) -> list[Proposal]:
    topics: dict[str, Topic] = yaml.safe_load(
        files(__package__).joinpath("topics.yaml").read_bytes()
    )
    if len(commits) < ENOUGH_COMMITS:  # then what covers most files will fire on most commits
        many = len(tree.own) >= _FILES_IN_PLACE_OF_COMMITS
        commits = [[path] for path in tree.own] if many else []
    proposals = []
    for name, topic in topics.items():
        if globs := fitted_globs(topic, tree):
            dimension = Dimension(name, topic["severity"], tuple(globs), _checks(topic, tree))
            calm = _calmed(_with_exclusions(dimension, tree), commits)
            too_busy = [glob for glob in globs if glob not in calm.paths]
            proposals.append(Proposal(_with_exclusions(calm, tree), too_busy))
    return proposals


def _checks(topic: Topic, tree: Tree) -> tuple[Check, ...]:
    conditions = [glob for check in topic["checks"] for glob in check.get("when", ())]
    met = matches_by_glob(conditions, tree.working).keys()
    fitting = [check for check in topic["checks"] if "when" not in check or met & check["when"]]
    return tuple(Check(check["tag"], check["check"]) for check in fitting[:MOST_CHECKS])


def _with_exclusions(dimension: Dimension, tree: Tree) -> Dimension:
    """Leave out the tests and borrowed code that the globs take in."""
    strays = set().union(*matches_by_glob(dimension.paths, tree.strays).values())
    exclude = []
    for glob in matches_by_glob([*BORROWED, *TESTS], strays):
        if (remaining := without([glob], strays)) != strays:
            exclude.append(glob)
            strays = remaining
    return replace(dimension, exclude=tuple(exclude))


def _calmed(dimension: Dimension, commits: list[list[str]]) -> Dimension:
    """Without its busiest globs, for as long as it would fire on most commits."""
    while _fires(dimension, commits) > HIGHEST_FIRE_RATE * len(commits):
        alone = {g: _fires(replace(dimension, paths=(g,)), commits) for g in dimension.paths}
        busiest = max(alone, key=alone.__getitem__)
        dimension = replace(dimension, paths=tuple(glob for glob in alone if glob != busiest))
    return dimension


def _fires(dimension: Dimension, commits: list[list[str]]) -> int:
    fired = Checklist({dimension.name: dimension}).fired(set().union(*commits))
    return sum(not one.matches.keys().isdisjoint(paths) for one in fired for paths in commits)


def _render(proposals: list[Proposal], commits: list[list[str]]) -> str:
    blocks = [_block(one, commits) for one in proposals if one.dimension.paths]
    body = "dimensions:\n" + "\n".join(blocks) if blocks else _NOTHING_FOUND
    left_out = [one.dimension.name for one in proposals if not one.dimension.paths]
    note = f"# Left out, as it would fire too often: {', '.join(left_out)}.\n"
    return _HEADER + (note if left_out else "") + "\n" + body


def _block(proposal: Proposal, commits: list[list[str]]) -> str:
    dimension = proposal.dimension
    lines = [f"{dimension.name}:"]
    if len(commits) >= ENOUGH_COMMITS:
        lines[0] += f"  # matched {_fires(dimension, commits)} of the last {len(commits)} commits"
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
