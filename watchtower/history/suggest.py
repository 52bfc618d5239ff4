"""Drafts dimensions from a repository's own history, best first."""

import re
from collections.abc import Iterable
from dataclasses import replace

from watchtower.checklist.globs import matches_by_glob
from watchtower.checklist.model import Checklist, Dimension
from watchtower.git.history import offline
from watchtower.git.repo import Repo
from watchtower.history.companions import find_companions
from watchtower.history.drafts import Suggestion, unused_name
from watchtower.history.past import Past, PastCommit
from watchtower.history.repeats import find_repeats
from watchtower.paths import folder_of

_BUSIEST = 0.25  # the share of commits above which a check is no longer read
_FEWEST_COMMITS_FOR_A_RATE = 100
_IMPORTS_WITHIN = 20_000  # bytes


def suggest(repo: Repo, past: Past, checklist: Checklist, most: int) -> list[Suggestion]:
    """Nothing that `checklist` already asks for."""
    history, present = past.commits, past.present

    def read(path: str) -> str:
        blob = offline(repo).run("cat-file", "blob", f"{past.tip}:{path}").stdout
        return blob[:_IMPORTS_WITHIN].decode(errors="replace")

    changed = {path for commit in history for path in commit.paths}
    uncovered = changed.intersection(present) - covered_paths(checklist, changed)
    found = find_companions(past, read) + find_repeats(history, uncovered)
    kept: list[Suggestion] = []
    for one in sorted(found, key=lambda one: -one.worth):
        if len(kept) == most:
            break
        if one.dimension.unless_changed and _is_asked_for(one.dimension, checklist, changed):
            continue
        fires = _fires(one.dimension, history, changed)
        if fires <= _BUSIEST * max(len(history), _FEWEST_COMMITS_FOR_A_RATE):
            taken = [*checklist.dimensions, *(other.dimension.name for other in kept)]
            dimension = replace(one.dimension, name=unused_name(one.dimension.name, taken))
            kept.append(replace(one, dimension=dimension, fires=fires))
    return kept


def covered_paths(checklist: Checklist, paths: Iterable[str]) -> set[str]:
    """Those that a dimension looks at. What is always on, or conditional, looks at none."""
    specific = {
        name: one
        for name, one in checklist.dimensions.items()
        if not (one.always_on or one.contains or one.unless_changed)
    }
    return {path for fired in Checklist(specific).fired(paths) for path in fired.matches}


def _is_asked_for(draft: Dimension, checklist: Checklist, changed: set[str]) -> bool:
    """Whether a dimension for the same files already waits for the companion, or names it."""
    triggers, companions = _matching(draft.paths, changed), _matching(draft.unless_changed, changed)
    name = draft.unless_changed[0].removeprefix(folder_of(draft.unless_changed[0]))
    return any(
        _matching(one.unless_changed, companions) or any(name in c.text for c in one.checks)
        for one in map(checklist.dimensions.__getitem__, checklist.reachable_names(triggers))
    )


def _fires(draft: Dimension, history: list[PastCommit], changed: set[str]) -> int:
    firing, quieting = _matching(draft.paths, changed), _matching(draft.unless_changed, changed)
    return sum(not firing.isdisjoint(c.paths) and quieting.isdisjoint(c.paths) for c in history)


def _matching(globs: tuple[str, ...], paths: set[str]) -> set[str]:
    starts = tuple(re.split(r"[*?{]|^\./|^/", glob)[0] for glob in globs)
    possible = (path for path in paths if path.startswith(starts))  # far quicker than matching all
    return set().union(*matches_by_glob(globs, possible).values())
