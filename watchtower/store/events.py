"""The events that the ledger holds. `docs/formats.md` describes each field.

They are typed dictionaries, so that a line of the ledger is an event as soon as it is parsed.
"""

import hashlib
import os
from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict, Unpack, cast

from watchtower.store.catches import CAUGHT, NOTE_LIMIT, CatchFields, Kind, State
from watchtower.store.misses import MissFields

# An earlier release skips a type or a field that it does not know, so adding one keeps the format.
FORMAT = 1
VERDICT_NOTE_LIMIT = 500


class Header(TypedDict):
    v: int
    id: str
    at: str
    adopted: NotRequired[bool]  # found in totals that another program wrote


class Origin(TypedDict, total=False):
    """Where a run came from."""

    commit: str
    occasion: str  # a digest of the reflog, so that a hook that runs twice counts once
    work: str  # a digest that the commit keeps when it is amended or rebased
    nth: int  # how many earlier runs have the same `work`, as commits made in one second can
    backfilled: bool  # no git hook saw it
    declared: dict[str, str]  # for each `Caught-by:` or `Raised-by:`, its digest and its catch
    session: str  # of the agent that committed
    shown: list[str]  # ids of the `version` events whose checks a person was shown


class Run(Header, Origin):
    type: Literal["run", "amend"]
    fired: list[str]
    change: NotRequired[str]  # of an amend, which has only new fires: the original run's id
    times: NotRequired[int]  # for a team's runs, which come added up by day


class Version(Header):
    type: Literal["version"]
    dimension: str
    checks: list[str]


class Shown(Header):
    type: Literal["shown"]
    session: str
    dimension: str
    checks: list[str]
    loaded: NotRequired[bool]  # the client loaded the rule file itself, before the work


class CatchChange(Header, CatchFields):
    type: Kind
    catch: str


class Decision(Header):
    type: Literal["decision"]
    catch: str
    state: State


class Forget(Header):
    type: Literal["forget"]
    catch: str


class MissChange(Header, MissFields):
    type: Literal["miss"]
    miss: str
    fix: str


class Reviewed(Header):
    type: Literal["review"]
    date: str
    target: str
    verdict: str
    note: str
    share: NotRequired[bool]
    verbatim: NotRequired[str]


class Rename(Header):
    type: Literal["rename"]
    old: str
    new: str | None


class Link(Header):
    type: Literal["link"]
    dimension: str
    old: str
    new_dimension: str
    new: str


class AdoptedCounts(TypedDict):
    name: str
    fires: int
    shown: int
    last_fired: str | None
    extra: NotRequired[str]


class Adopt(Header):
    type: Literal["adopt"]
    runs: int
    dimensions: list[AdoptedCounts]
    extra: NotRequired[str]
    includes: NotRequired[dict[str, tuple[int, str]]]  # by ledger: a cursor that these reach
    pulled: NotRequired[str]  # the commit that brought another clone's totals


Event = (
    Run
    | Version
    | Shown
    | CatchChange
    | Decision
    | Forget
    | MissChange
    | Reviewed
    | Rename
    | Link
    | Adopt
)


def digest(*parts: object) -> str:
    """An id that is the same wherever and however often the same fact is seen."""
    joined = "\0".join(map(str, parts)).encode(errors="backslashreplace")
    return hashlib.sha256(joined).hexdigest()[:20]


def header(at: str, identity: str | None = None) -> Header:
    """Without an `identity`, the event gets a random one."""
    return {"v": FORMAT, "id": identity or os.urandom(10).hex(), "at": at}


def run(
    at: str, fired: Iterable[str], identity: str | None = None, **origin: Unpack[Origin]
) -> Run:
    return cast(Run, {**header(at, identity), "type": "run", "fired": list(fired), **origin})


def version(at: str, dimension: str, checks: Iterable[str]) -> Version:
    """The checklist gave `dimension` these checks. Only the first such event counts."""
    checks = list(checks)
    identity = digest("version", dimension, *checks)
    return {**header(at, identity), "type": "version", "dimension": dimension, "checks": checks}


def shown(
    at: str, session: str, dimension: str, checks: Iterable[str], step_id: str, loaded: bool = False
) -> Shown:
    """A watched session saw a dimension. A fork copies the step, so it makes the same event."""
    fields = {"session": session, "dimension": dimension, "checks": list(checks)}
    event = {**header(at, digest("shown", step_id, dimension)), "type": "shown", **fields}
    return cast(Shown, event | {"loaded": True} if loaded else event)


def catch(
    at: str, catch_id: str, kind: Kind = CAUGHT, **fields: Unpack[CatchFields]
) -> CatchChange:
    """Create a catch or a raised problem, or change the given fields of one."""
    return {**header(at), "type": kind, "catch": catch_id, **fields}


def decision(at: str, catch_id: str, state: State) -> Decision:
    """A person's word on a catch. Only another decision changes it."""
    return {**header(at), "type": "decision", "catch": catch_id, "state": state}


def forget(at: str, catch_id: str) -> Forget:
    return {**header(at), "type": "forget", "catch": catch_id}


def miss_id(fix: str) -> str:
    return digest("miss", fix)


def miss(at: str, fix: str, **fields: Unpack[MissFields]) -> MissChange:
    """Record the miss that the commit `fix` repairs, or change the given fields of it."""
    if "note" in fields:
        fields["note"] = clean_note(fields["note"])
    return {**header(at), "type": "miss", "miss": miss_id(fix), "fix": fix, **fields}


def review(at: str, target: str, verdict: str, note: str, share: bool = False) -> Reviewed:
    """With `share`, `sync` sends the note too."""
    note = clean_note(note, VERDICT_NOTE_LIMIT)
    fields = {"date": at[:10], "target": target, "verdict": verdict, "note": note, "share": share}
    return cast(Reviewed, {**header(at), "type": "review", **fields})


def rename(at: str, old: str, new: str | None) -> Rename:
    """Move what `old` has gathered so far to `new`, or with None drop it from the totals."""
    return {**header(at), "type": "rename", "old": old, "new": new}


def link(at: str, dimension: str, old: str, new_dimension: str, new: str) -> Link:
    """A person says which check the wording `old` became. With `new` empty, it became none."""
    return {
        **header(at),
        "type": "link",
        "dimension": dimension,
        "old": old,
        "new_dimension": new_dimension,
        "new": new,
    }


def clean_note(note: str, limit: int = NOTE_LIMIT) -> str:
    from watchtower.masking import masked_line  # slow to import, and most commands only read

    return masked_line(note, limit)
