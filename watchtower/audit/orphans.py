"""Guesses what a dimension that left the checklist is called now."""

import re
from difflib import SequenceMatcher

from watchtower.checklist.model import Checklist, Dimension
from watchtower.store.tallies import UNDATED, Tallies

_LIKELY = 0.5
_MISSPELLING = 0.75
_FILLER = frozenset({"and", "change", "check", "new", "old", "the"})


def was_removed(orphan: str, tallies: Tallies) -> bool:
    verdicts = [review.verdict for review in tallies.reviews if review.target == orphan]
    return verdicts[-1:] == ["removed"]


def likely_new_name(orphan: str, tallies: Tallies, checklist: Checklist) -> str | None:
    """The dimension with the orphan's checks or, failing that, a name like its own."""
    if was_removed(orphan, tallies):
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
    fewer, more = sorted((_words(old), _words(new)), key=len)
    akin = sum(any(_akin(word, other) for other in more) for word in fewer)
    if akin:
        return _LIKELY + akin / len(fewer) * spelling / 2
    return spelling if spelling >= _MISSPELLING else 0


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.lower())} - _FILLER


def _akin(one: str, other: str) -> bool:
    """`doc` and `document`, `authn` and `authentication`; not `ui` and `uid`."""
    length = max(3, min(len(one), len(other), 4))
    return one[:length] == other[:length]
