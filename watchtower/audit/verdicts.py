"""The ledger events for a person's verdict on a dimension, a check or an orphan."""

from difflib import get_close_matches

from watchtower.audit.orphans import likely_new_name
from watchtower.checklist.model import Checklist
from watchtower.errors import WatchtowerError
from watchtower.store import events
from watchtower.store.events import Event
from watchtower.store.tallies import Tallies
from watchtower.text import mask_secrets, one_line

NOTE_LIMIT = 500


def review_event(at: str, target: str, verdict: str, note: str) -> Event:
    return events.review(at, target, verdict, one_line(mask_secrets(note), NOTE_LIMIT))


def stored_target(typed: str, verdict: str, tallies: Tallies, checklist: Checklist) -> str:
    """A dimension's name, or the quoted text of the check that `DIMENSION/N` names."""
    target = one_line(typed)
    known = [*checklist.dimensions, *tallies.dimensions, *(one.target for one in tallies.reviews)]
    known += [check.quoted for one in checklist.dimensions.values() for check in one.checks]
    if target in known:
        return target
    if target.rpartition("/")[0] in checklist.dimensions:
        return checklist.find_check(target)[1].quoted
    # What never fired leaves no trace when it is removed, so any name may have been one.
    if target and verdict == "removed":
        return target
    raise _no_dimension(target, checklist)


def fold_event(at: str, old: str, new: str | None, tallies: Tallies, checklist: Checklist) -> Event:
    """Move the orphan `old` into `new`, or with None drop it."""
    orphans = tallies.orphans(checklist.dimensions)
    if old in checklist.dimensions:
        raise WatchtowerError(f"{old} is still in the checklist; rename or remove it there first")
    if old not in orphans:
        remedy = (
            f"the orphans are: {', '.join(orphans[:20])}" if orphans else "there are no orphans"
        )
        raise WatchtowerError(f"there are no stats under {old!r}; {remedy}")
    if new is not None and new not in checklist.dimensions:
        raise _no_dimension(new, checklist, likely_new_name(old, tallies, checklist))
    return events.rename(at, old, new)


def _no_dimension(name: str, checklist: Checklist, likely: str | None = None) -> WatchtowerError:
    names = list(checklist.dimensions)
    meant = next(iter(get_close_matches(name[:100], names, n=1)), likely)
    remedy = f"did you mean {meant}?" if meant else f"use one of: {', '.join(names[:20])}"
    return WatchtowerError(f"the checklist has no dimension {name!r}; {remedy}")
