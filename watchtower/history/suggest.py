"""Drafts dimensions from a repository's own history, best first."""

import re
from collections.abc import Iterable
from dataclasses import replace

from watchtower.checklist.globs import matches_by_glob
from watchtower.checklist.model import Checklist, Dimension
from watchtower.git.repo import GitError, Repo
from watchtower.history.companions import find_companions
from watchtower.history.drafts import WEAK, Suggestion, unused_name
from watchtower.history.features import find_features
from watchtower.history.fixes import read_fixes
from watchtower.history.judging import judged_drafts
from watchtower.history.past import Past, PastCommit
from watchtower.history.repeats import Repeats
from watchtower.history.siblings import find_siblings
from watchtower.history.texts import TextSearch
from watchtower.judge.asking import Asker
from watchtower.paths import folder_of

# Shares of all commits.
_QUIET = 0.04
_BUSIEST = 0.07  # above this, a check is no longer read
_FEWEST_COMMITS_FOR_A_RATE = 300
_COMMITS_A_SEARCH = 2_000  # their hashes must fit on a command line


class Drafter:
    """Reads the history once, for any number of checklists."""

    def __init__(self, repo: Repo, past: Past) -> None:
        self.past, self._repo = past, repo
        self._changed = {path for commit in past.commits for path in commit.paths}
        self._commits = max(len(past.commits), _FEWEST_COMMITS_FOR_A_RATE)
        self._fixes = fixes = read_fixes(repo, past)
        self._fixed = {path for fix in fixes for path in fix.edits}
        self._repeats = Repeats(repo, past, fixes, _QUIET * self._commits)
        self._pairs = find_companions(repo, past) + find_siblings(repo, past, fixes)

    def suggest(
        self, checklist: Checklist, most: int, judge: Asker | None = None
    ) -> list[Suggestion]:
        """Nothing that `checklist` already asks for."""
        found = self._pairs + self._offenders(covered_paths(checklist, self._fixed), most, judge)
        least = WEAK * any(one.worth >= WEAK for one in found)
        kept: dict[str, Suggestion] = {}
        for one in sorted(found, key=lambda one: -one.worth):
            if sum(map(self._is_quiet, kept.values())) == most:
                break
            if one.worth < least:
                break
            if self._is_asked_for(one.dimension, checklist) or _repeats(one, kept.values()):
                continue
            fires = self._fires(one.dimension)
            # A companion is seldom left out now, however often it was before the habit began.
            if fires <= _BUSIEST * self._commits or one.dimension.unless_changed:
                name = unused_name(one.dimension.name, [*checklist.dimensions, *kept])
                kept[name] = replace(one, dimension=replace(one.dimension, name=name), fires=fires)
        return sorted(kept.values(), key=lambda one: not self._is_quiet(one))[:most]

    def _offenders(self, covered: set[str], most: int, judge: Asker | None) -> list[Suggestion]:
        if judge:
            unseen = [fix for fix in self._fixes if not covered.issuperset(fix.edits)]
            if drafts := judged_drafts(self._repo, judge, self.past, unseen, most):
                return drafts
        features = find_features(self._repo, self.past, self._fixes, covered)
        return _with_own_fixes(self._repeats.by_kind(covered) + features)

    def _is_quiet(self, draft: Suggestion) -> bool:
        return draft.fires <= _QUIET * self._commits

    def _is_asked_for(self, draft: Dimension, checklist: Checklist) -> bool:
        """Whether a dimension for the same files has its trigger, or names its companion."""
        reachable = checklist.reachable_names(_matching(draft.paths, self._changed | self._fixed))
        others = [checklist.dimensions[name] for name in reachable]
        if not draft.unless_changed:
            return any(
                set(one.contains) & set(draft.contains)
                if draft.contains
                else one.paths == draft.paths
                for one in others
            )
        companions = _matching(draft.unless_changed, self._changed)
        name = draft.unless_changed[0].removeprefix(folder_of(draft.unless_changed[0]))
        return any(
            _matching(one.unless_changed, companions) or any(name in c.text for c in one.checks)
            for one in others
        )

    def _fires(self, draft: Dimension) -> int:
        firing = _matching(draft.paths, self._changed) - _matching(draft.exclude, self._changed)
        quieting = _matching(draft.unless_changed, self._changed)
        hashes = [
            commit.sha
            for commit in self.past.commits
            if not firing.isdisjoint(commit.paths) and quieting.isdisjoint(commit.paths)
        ]
        if not draft.contains:
            return len(hashes)
        search, starts = TextSearch(self._repo, [draft]), range(0, len(hashes), _COMMITS_A_SEARCH)
        try:
            found = [search.find(hashes[start : start + _COMMITS_A_SEARCH]) for start in starts]
        except GitError:  # a partial clone that has only the later files
            return len(hashes)
        return sum(not firing.isdisjoint(lines) for some in found for lines in some.values())


def covered_paths(checklist: Checklist, paths: Iterable[str]) -> set[str]:
    """Those that a dimension looks at. What is always on, or conditional, looks at none."""
    specific = {
        name: one
        for name, one in checklist.dimensions.items()
        if not (one.always_on or one.contains or one.unless_changed)
    }
    return {path for fired in Checklist(specific).fired(paths) for path in fired.matches}


def _with_own_fixes(drafts: list[Suggestion]) -> list[Suggestion]:
    """Each fix argues for one draft, the best."""
    kept: list[Suggestion] = []
    used: set[PastCommit] = set()
    for one in sorted(drafts, key=lambda one: -one.worth):
        if len(used.intersection(one.fixes)) < len(one.fixes) / 2:
            used.update(one.fixes)
            kept.append(one)
    return kept


def _repeats(draft: Suggestion, kept: Iterable[Suggestion]) -> bool:
    """Whether another draft already links the same two files."""
    linked = (one for one in kept if not one.fixes and not draft.fixes)
    own = {*draft.dimension.paths, *draft.dimension.unless_changed}
    return any(
        len(own & {*one.dimension.paths, *one.dimension.unless_changed}) > 1 for one in linked
    )


def _matching(globs: tuple[str, ...], paths: set[str]) -> set[str]:
    starts = tuple(re.split(r"[*?{]|^\./|^/", glob)[0] for glob in globs)
    possible = (path for path in paths if path.startswith(starts))  # far quicker than matching all
    return set().union(*matches_by_glob(globs, possible).values())
