"""The facts that the ledger holds. `docs/formats.md` describes each field."""

import hashlib
import os
from collections.abc import Iterable
from typing import Any

FORMAT = 1

Event = dict[str, Any]


def digest(*parts: object) -> str:
    """An id that is the same wherever and however often the same fact is seen."""
    joined = "\0".join(map(str, parts)).encode(errors="backslashreplace")
    return hashlib.sha256(joined).hexdigest()[:20]


def event(kind: str, at: str, identity: str | None = None, **fields: Any) -> Event:
    """An event with no `identity` is one of a kind."""
    return {"v": FORMAT, "id": identity or os.urandom(10).hex(), "type": kind, "at": at, **fields}


def run(at: str, fired: Iterable[str], identity: str | None = None, **origin: str) -> Event:
    return event("run", at, identity, fired=list(fired), **origin)


def amend(at: str, fired: Iterable[str], identity: str, change: str, **origin: str) -> Event:
    """`fired` holds only what had not yet fired for `change`, the id of the original run."""
    return event("amend", at, identity, fired=list(fired), change=change, **origin)


def shown(at: str, session: str, dimension: str, checks: Iterable[str], step_id: str) -> Event:
    """A watched session saw a dimension. A fork copies the step, so it makes the same event."""
    identity = digest("shown", step_id, dimension)
    return event("shown", at, identity, session=session, dimension=dimension, checks=list(checks))


def catch(at: str, catch_id: str, **fields: Any) -> Event:
    """Create a catch, or change the given `Catch` fields of one."""
    return event("catch", at, catch=catch_id, **fields)


def decision(at: str, catch_id: str, state: str) -> Event:
    """A person's word on a catch, `recorded` or `rejected`. Only another decision changes it."""
    return event("decision", at, catch=catch_id, state=state)


def forget(at: str, catch_id: str) -> Event:
    return event("forget", at, catch=catch_id)


def review(at: str, target: str, verdict: str, note: str) -> Event:
    return event("review", at, date=at[:10], target=target, verdict=verdict, note=note)


def rename(at: str, old: str, new: str | None) -> Event:
    """Move what `old` has gathered so far to `new`, or with None drop it from the totals."""
    return event("rename", at, old=old, new=new)
