"""A real problem that one check exposed: a catch if it was fixed, else a raised problem."""

from dataclasses import dataclass, field
from typing import Any, Final, Literal, TypedDict

Kind = Literal["catch", "raised"]
CAUGHT: Final = "catch"
RAISED: Final = "raised"

State = Literal["recorded", "pending", "withdrawn", "rejected"]
RECORDED: Final = "recorded"  # counts
PENDING: Final = "pending"  # waits for a person, and counts nowhere
WITHDRAWN: Final = "withdrawn"  # a later close, or an amend, showed that it no longer holds
REJECTED: Final = "rejected"  # a person said no

SOURCES = ("declared", "inferred", "judged")
NOTE_LIMIT = 200
PRIVATE_FIELDS = ("note", "evidence", "details", "verbatim")


class Evidence(TypedDict):
    role: str
    at: str
    text: str


class Details(TypedDict, total=False):
    """What the lens keeps from one close to the next."""

    by: str  # the session whose close last described it
    at: float
    steps: list[str]
    credit: int
    episode: str  # what a judge may be sent


class CatchFields(TypedDict, total=False):
    """The fields of a `Catch` that an event can set."""

    dimension: str
    check: str
    date: str
    state: State
    source: str
    note: str
    evidence: list[Evidence]
    sessions: list[str]
    details: Details
    decided: bool
    foreign: bool
    verbatim: str
    trailer: str


@dataclass(slots=True)
class Catch:
    id: str
    dimension: str
    check: str  # quoted, as it was shown
    date: str
    state: State = PENDING
    source: str = "declared"
    note: str = ""
    evidence: list[Evidence] = field(default_factory=list)
    sessions: list[str] = field(default_factory=list)  # the agent sessions that saw it
    details: Details = field(default_factory=Details)
    decided: bool = False  # rests on a person's word
    counted_once: bool = False  # so, if it no longer counts, it is listed as retracted
    forgotten: bool = False
    foreign: bool = False  # adopted from another program's totals
    verbatim: str = ""  # the JSON of its entry, if another program wrote or changed that
    kind: Kind = CAUGHT
    trailer: str = ""  # a digest of the trailer that declared it, the same in every clone
    teammate: bool = False  # known only from a sync

    @property
    def by_person(self) -> bool:
        """Declared outside any agent session."""
        return self.source == "declared" and not self.sessions and not self.foreign

    def as_json(self) -> dict[str, Any]:
        fields = ("id", "dimension", "check", "note", "date", "source", "evidence")
        return {name: getattr(self, name) for name in fields}

    def update(self, fields: CatchFields) -> None:
        """Take the given fields. A decision, a rename and `forget` are not undone."""
        names = {"check", "date", "source", "sessions", "foreign", "trailer"}
        names.update(() if self.decided else ("state", "decided"))
        names.update(() if self.forgotten else PRIVATE_FIELDS)
        for name, value in fields.items():
            if name in names:
                setattr(self, name, value)
        self.counted_once |= self.state == RECORDED or bool(fields.get("adopted"))

    def decide(self, state: State) -> None:
        self.state, self.decided = state, True
        self.counted_once |= state == RECORDED

    def forget(self) -> None:
        self.note, self.evidence, self.details, self.verbatim = "", [], {}, ""
        self.forgotten = True
