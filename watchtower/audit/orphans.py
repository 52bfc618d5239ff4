"""Guesses what a dimension that left the checklist is called now."""

import re
from difflib import SequenceMatcher

from watchtower.checklist.model import Checklist, Dimension
from watchtower.store.tallies import UNDATED, Tallies

_LIKELY = 0.5
_MISSPELLING = 0.75
_STEM_LETTERS = 4
_FILLER = frozenset({"and", "change", "changes", "check", "checks", "new", "old", "the"})


def likely_new_name(orphan: str, tallies: Tallies, checklist: Checklist) -> str | None:
    """The dimension with the orphan's checks or, failing that, a name like its own."""
    if any(r.target == orphan and r.verdict == "removed" for r in tallies.reviews):
        return None
    tally = tallies.dimension(orphan)
    checks = {check for showing in tally.showings.values() for check in showing.checks}
    checks |= {catch.check for catch in tallies.catches.values() if catch.dimension == orphan}

    def likeness(dimension: Dimension) -> tuple[float, bool]:
        score = 2 * _shared_checks(checks, dimension) + _name_likeness(orphan, dimension.name)
        days = tallies.dimension(dimension.name).fires_by_day
        is_newer = all(day >= (tally.last_fired or UNDATED) for day in +days)
        return score, is_newer

    scores = {name: likeness(dimension) for name, dimension in checklist.dimensions.items()}
    likely = [name for name, (score, _) in scores.items() if score >= _LIKELY]
    return max(likely, key=scores.__getitem__, default=None)


def _shared_checks(remembered: set[str], dimension: Dimension) -> float:
    shared = remembered & {check.quoted for check in dimension.checks}
    return len(shared) / min(len(remembered), len(dimension.checks)) if shared else 0


def _name_likeness(old: str, new: str) -> float:
    spelling = SequenceMatcher(None, old[:100].lower(), new[:100].lower()).ratio()
    old_stems, new_stems = _stems(old), _stems(new)
    shared = len(old_stems & new_stems) / max(1, min(len(old_stems), len(new_stems)))
    return (shared + spelling) / 2 + 0.1 if shared else spelling * (spelling >= _MISSPELLING)


def _stems(name: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+", name.lower())) - _FILLER
    return {word[:_STEM_LETTERS] for word in words}
