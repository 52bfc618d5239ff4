"""A catch or a raised problem that somebody states, by `watchtower catch` or a trailer."""

import re

from watchtower.clock import days_between
from watchtower.store import events
from watchtower.store.catches import (
    CAUGHT,
    PENDING,
    RAISED,
    RECORDED,
    REJECTED,
    WITHDRAWN,
    Catch,
    CatchFields,
    Evidence,
    Kind,
    State,
)
from watchtower.store.events import CatchChange, Decision
from watchtower.store.tallies import Tallies
from watchtower.text import one_line


def declare(
    tallies: Tallies,
    dimension: str,
    check: str,
    note: str,
    at: str,
    session: str | None,
    how: str,
    kind: Kind = CAUGHT,
    days: int = 0,
) -> CatchChange | Decision:
    """A person's word is enough. An agent's catch, from `session`, waits until the lens sees a fix.

    It is the same as one of that check that is known from that session or, for a person, from that
    day; or one with the same words from within `days`. `how` says where it was declared.
    """
    note, day = events.clean_note(note), at[:10]
    same_check = [
        c for c in tallies.of_kind(kind).values() if (c.dimension, c.check) == (dimension, check)
    ]
    if session:
        known = next((catch for catch in same_check if session in catch.sessions), None)
        known = known or (_repeated(same_check, note, day, days) if note and days else None)
    else:
        known = _repeated(same_check, note, day, days if note else 0) or _undeclared(
            same_check, day
        )
    identity = events.digest(
        "declared" if kind == CAUGHT else kind, session or (day, note), dimension, check
    )
    link = Evidence(role="declared", at=at, text=one_line(how))
    state: State = RECORDED if kind == RAISED or not session else PENDING
    fields = CatchFields(source="declared", note=note, evidence=[link])
    if not session:
        fields.update(CatchFields(state=RECORDED, decided=True))
    known = known or tallies.of_kind(kind).get(identity)
    if not known:
        fields.update(CatchFields(state=state, sessions=[session] if session else []))
        fields.update(CatchFields(dimension=dimension, check=check, date=day))
        return events.catch(at, identity, kind, **fields)
    if known.decided and known.state != RECORDED and not session:
        return events.decision(at, known.id, RECORDED)
    fields["evidence"] = [*(one for one in known.evidence if one["role"] != "declared"), link]
    if not note or (session and known.decided):
        fields["note"] = known.note
    if known.state == WITHDRAWN:  # it is said anew, so the old chain is no guide
        fields.update(CatchFields(state=state, evidence=[link], details={}))
    return events.catch(at, known.id, kind, **fields)


def superseded(kept_id: str, at: str) -> CatchFields:
    """The fields that withdraw a catch which turns out to be the same as another."""
    link = Evidence(role="withdrawn", at=at, text=f"The same catch as {kept_id}.")
    return {"state": WITHDRAWN, "sessions": [], "details": {}, "evidence": [link]}


def words_of(note: str) -> list[str]:
    """Case and punctuation do not make another note."""
    return re.findall(r"\w+", note.casefold())


def _repeated(catches: list[Catch], note: str, day: str, days: int) -> Catch | None:
    same = (c for c in catches if c.state != WITHDRAWN and words_of(c.note) == words_of(note))
    return next((catch for catch in same if abs(days_between(catch.date, day)) <= days), None)


def _undeclared(catches: list[Catch], day: str) -> Catch | None:
    """One of that day which the lens or another program found, and no person has declared."""
    standing = (c for c in catches if c.date == day and c.state not in (WITHDRAWN, REJECTED))
    return next((catch for catch in standing if not _was_declared(catch)), None)


def _was_declared(catch: Catch) -> bool:
    if catch.foreign:
        return catch.forgotten or any(link["role"] == "declared" for link in catch.evidence)
    return catch.decided and catch.source == "declared"
