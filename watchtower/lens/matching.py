"""Which catches already known are sightings of the same problem as a finding."""

from collections.abc import Iterable

from watchtower import clock
from watchtower.lens.findings import Finding
from watchtower.lens.views import View
from watchtower.store.catches import PENDING, RECORDED, Catch
from watchtower.store.events import digest


def catch_id(finding: Finding) -> str:
    """From the evidence alone: a fork repeats it under another session, on another day."""
    return digest("catch", finding.step_id, finding.dimension, finding.check)


def is_from(catch: Catch, session: str, view: View) -> bool:
    """Whether the catch arose in this session, or in the history that it shares with a fork."""
    return session in catch.sessions or not view.steps.isdisjoint(catch.details.get("steps", ()))


def sightings(finding: Finding, session: str, view: View, known: Iterable[Catch]) -> list[Catch]:
    """The one to keep comes first. The dimension is no guide, since it may have been renamed."""
    identity = catch_id(finding)
    same_check = [catch for catch in known if catch.check == finding.check]
    found = [
        catch
        for catch in same_check
        if catch.id == identity
        or is_from(catch, session, view)
        or _is_its_declaration(catch, finding)
    ]
    if not any(catch.decided for catch in found):
        found += [c for c in same_check if c not in found and _is_unclaimed(c, finding)][:1]
    return sorted(found, key=_standing, reverse=True)


def _standing(catch: Catch) -> tuple[bool, ...]:
    live = catch.state in (RECORDED, PENDING)
    return live, catch.decided, catch.state == RECORDED, bool(catch.details)


def _days(finding: Finding) -> set[str]:
    times = [finding.at, *(link.at for link in finding.evidence if link.role != "shown")]
    return {clock.timestamp(at)[:10] for at in times}


def _is_its_declaration(catch: Catch, finding: Finding) -> bool:
    """The agent declared it before a fork, under the id of the other side."""
    waiting = finding.declared and catch.state == PENDING and not catch.details
    return waiting and catch.note == finding.note and catch.date in _days(finding)


def _is_unclaimed(catch: Catch, finding: Finding) -> bool:
    """A person or another program recorded it that day, knowing no session."""
    unclaimed = catch.decided and not catch.sessions
    return unclaimed and catch.dimension == finding.dimension and catch.date in _days(finding)
