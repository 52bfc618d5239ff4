"""A catch that somebody states, by `watchtower catch` or a `Caught-by:` trailer."""

from typing import Any

from watchtower.store import events
from watchtower.store.catches import NOTE_LIMIT, PENDING, RECORDED, REJECTED, WITHDRAWN, Catch
from watchtower.store.events import Event
from watchtower.store.tallies import Tallies
from watchtower.text import mask_secrets, one_line


def declare(
    tallies: Tallies, dimension: str, check: str, note: str, at: str, session: str | None, how: str
) -> Event:
    """A person's word is enough. An agent's, from `session`, waits until the lens sees a fix.

    A catch of the same check that is already known from that session, or for a person from that
    day, is the same catch. `how` is the evidence: where the declaration was made.
    """
    note = one_line(mask_secrets(note), NOTE_LIMIT)
    same_check = [
        c for c in tallies.catches.values() if (c.dimension, c.check) == (dimension, check)
    ]
    known = (
        _seen_in_session(same_check, session) if session else _seen_on(same_check, at[:10], note)
    )
    link = {"role": "declared", "at": at, "text": one_line(how)}
    fields: Event = {"source": "declared", "note": note, "evidence": [link]}
    if not session:
        fields |= {"state": RECORDED, "decided": True}
    if known and known.state == REJECTED and not session:
        return events.decision(at, known.id, RECORDED)
    if known:
        earlier = [other for other in known.evidence if other["role"] != "declared"]
        keeps_its_words = not note or (session and known.decided)
        fields |= {"evidence": [*earlier, link], "note": known.note if keeps_its_words else note}
        if known.state == WITHDRAWN:  # the agent says it anew, so the old chain is no guide
            fields |= {"state": PENDING, "evidence": [link], "details": {}}
        return events.catch(at, known.id, **fields)
    identity = events.digest("declared", session or (at[:10], note), dimension, check)
    fields = {"state": PENDING, "sessions": [session] if session else []} | fields
    return events.catch(at, identity, dimension=dimension, check=check, date=at[:10], **fields)


def superseded(kept_id: str, at: str) -> dict[str, Any]:
    """The fields that retire a catch which turns out to be another's twin."""
    link = {"role": "withdrawn", "at": at, "text": f"The same catch as {kept_id}."}
    return {"state": WITHDRAWN, "sessions": [], "details": {}, "evidence": [link]}


def _seen_in_session(catches: list[Catch], session: str) -> Catch | None:
    return next((catch for catch in catches if session in catch.sessions), None)


def _seen_on(catches: list[Catch], date: str, note: str) -> Catch | None:
    """The same words again, or else a sighting that no person has yet put into words."""
    that_day = [catch for catch in catches if catch.date == date and catch.state != WITHDRAWN]
    repeated = (catch for catch in that_day if catch.note == note)
    unspoken = (catch for catch in that_day if catch.state != REJECTED and not _is_spoken(catch))
    return next(repeated, None) or next(unspoken, None)


def _is_spoken(catch: Catch) -> bool:
    if catch.foreign:
        return catch.forgotten or any(link["role"] == "declared" for link in catch.evidence)
    return catch.decided and catch.source == "declared"
