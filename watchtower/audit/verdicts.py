"""The ledger events for a person's word on a dimension, a check or an orphan."""

import shlex
from difflib import get_close_matches
from pathlib import PurePosixPath

from watchtower.errors import WatchtowerError
from watchtower.evidence.identity import key
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import CheckRecord
from watchtower.evidence.wording import listed
from watchtower.store import events
from watchtower.store.tallies import Tallies
from watchtower.text import counted, one_line
from watchtower.words import content_stems


def stored_target(typed: str, verdict: str, evidence: Evidence) -> str:
    """A dimension's name, or the text of the check that `DIMENSION/N` names."""
    target = one_line(typed)
    known = [*(one.target for one in evidence.lists), *(check.text for check in evidence.checks)]
    if target in (*known, *evidence.orphans, *(one.target for one in evidence.tallies.reviews)):
        return target
    if check := _check_at(target, evidence):
        return check.text
    # What never fired leaves no trace when it is removed, so any name may have been one.
    if target and verdict == "removed":
        return target
    raise _no_dimension(target, evidence)


def fold_events(at: str, old: str, new: str | None, evidence: Evidence) -> list[events.Event]:
    """Move the evidence of an orphan or of an earlier wording to `new`, or with None to nothing."""
    if old in evidence.dimensions:
        raise WatchtowerError(f"{old} is still in the checklist; rename or remove it there first")
    if old in evidence.orphans:
        if new is not None and new not in evidence.dimensions:
            raise _no_dimension(new, evidence, likely_new_name(old, evidence))
        return [events.rename(at, old, new)]
    texts = _earlier_wordings(old, evidence)
    check = _check_at(new or "", evidence)
    if new is not None and check is None:
        raise WatchtowerError(f"{new!r} names no check; write DIMENSION/N, counting from 1")
    replacement = (check.owner.target, check.text) if check else ("", "")
    return [events.link(at, name, text, *replacement) for name, text in texts]


def _earlier_wordings(typed: str, evidence: Evidence) -> list[tuple[str, str]]:
    """All those of the check at an address, or the one that holds the typed words."""
    if check := _check_at(typed, evidence):
        if not check.earlier:
            raise WatchtowerError(f"{typed} has no earlier wording; quote the one that you mean")
        return [(check.owner.target, text) for text in check.earlier]
    known = {text: check.owner.target for check in evidence.checks for text in check.earlier}
    known |= {text: name for name, text in evidence.unmatched}
    records = [*evidence.lists, *evidence.orphans.values()]
    known |= {text: one.target for one in records for text in one.former}
    found = [typed] if typed in known else [text for text in known if key(typed) in key(text)]
    if len(found) > 1:
        raise WatchtowerError(f"{typed!r} fits several wordings; quote one of: {listed(found, 3)}")
    if not found:
        orphans = listed([*evidence.orphans], 20)
        remedy = f"the orphans are: {orphans}" if orphans else "there are no orphans"
        raise WatchtowerError(
            f"there are no stats under {typed!r}; {remedy}, "
            "and `watchtower status --checks` lists the earlier wordings"
        )
    return [(known[found[0]], found[0])]


def _check_at(address: str, evidence: Evidence) -> CheckRecord | None:
    name, _, number = address.rpartition("/")
    for record in (one for one in evidence.lists if name in (one.target, one.id)):
        if check := {str(n): check for n, check in enumerate(record.checks, 1)}.get(number):
            return check
        size = counted(len(record.checks), "check")
        raise WatchtowerError(f"{name} has {size}, so {address} names none; count from 1")
    return None


def _no_dimension(name: str, evidence: Evidence, likely: str | None = None) -> WatchtowerError:
    names = list(evidence.dimensions)
    meant = next(iter(get_close_matches(name[:100], names, n=1)), likely)
    remedy = f"did you mean {meant}?" if meant else f"use one of: {listed(names, 20)}"
    return WatchtowerError(f"the checklist has no dimension {name!r}; {remedy}")


def was_removed(orphan: str, tallies: Tallies) -> bool:
    verdicts = [review.verdict for review in tallies.reviews if review.target == orphan]
    return verdicts[-1:] == ["removed"]


def likely_new_name(orphan: str, evidence: Evidence) -> str | None:
    """The dimension that has the orphan's checks or, failing that, a name like its own."""
    if was_removed(orphan, evidence.tallies):
        return None
    heirs = [check.owner.name for (name, _), check in evidence.check_of.items() if name == orphan]
    if heirs:
        return max(heirs, key=heirs.count)
    newer = (name for name in evidence.dimensions if _came_after(name, orphan, evidence.tallies))
    # A rule file's folder and extension say nothing about what it was called before.
    old, names = PurePosixPath(orphan).stem, {PurePosixPath(name).stem: name for name in newer}
    akin = [name for name in names if _beginnings(name) & _beginnings(old)]
    close = get_close_matches(old[:100], akin or names, 1, 0 if akin else 0.75)
    return names[close[0]] if close else None


def _came_after(name: str, orphan: str, tallies: Tallies) -> bool:
    """False if the two are known to have stood side by side."""
    own, its = (tallies.versions.get(one, {}).values() for one in (name, orphan))
    return not (own and its) or min(own) > max(its)


def _beginnings(name: str) -> set[str]:
    """`authn` and `authentication` begin alike."""
    return {word[:3] for word in content_stems(name)}


def history_of(orphan: str, tallies: Tallies) -> str:
    catches = sum(catch.dimension == orphan for catch in tallies.recorded())
    fires = tallies.dimension(orphan).fires
    return f"{counted(fires, 'fire')}, {counted(catches, 'catch', 'catches')}"


def orphan_advice(orphan: str, evidence: Evidence) -> str:
    name, new = one_line(orphan), likely_new_name(orphan, evidence)
    # After `--`, a name that starts with a dash is not read as an option.
    old = "-- " * ("-" in (name[:1], (new or "")[:1])) + shlex.quote(name)
    drop = f"`watchtower fold --drop {old}`"
    if was_removed(orphan, evidence.tallies):
        advice = f"It was removed on purpose; {drop} takes it out of the totals."
    elif new:
        advice = f"Probably renamed to {new}: `watchtower fold {old} {shlex.quote(new)}`"
    else:
        advice = f"`watchtower fold {old} NEW` if it was renamed, or {drop}"
    return f"{name} ({history_of(orphan, evidence.tallies)}). {advice}"
