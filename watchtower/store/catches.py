"""A catch: one check exposing one real bug."""

from dataclasses import dataclass, field
from typing import Any

from watchtower.store.events import Event

RECORDED = "recorded"  # counts
PENDING = "pending"  # waits for a person, and counts nowhere
WITHDRAWN = "withdrawn"  # a later close found that it no longer holds
REJECTED = "rejected"  # a person said no

NOTE_LIMIT = 200
PRIVATE_FIELDS = ("note", "evidence", "details", "verbatim")


@dataclass
class Catch:
    id: str
    dimension: str
    check: str  # quoted, as it was shown
    date: str
    state: str = PENDING
    source: str = "declared"  # declared, inferred or judged
    note: str = ""
    evidence: list[dict[str, str]] = field(default_factory=list)  # each {role, at, text}
    sessions: list[str] = field(default_factory=list)  # the agent sessions that saw it
    details: dict[str, Any] = field(default_factory=dict)  # what the lens keeps between closes
    decided: bool = False  # rests on a person's word
    counted_once: bool = False  # so, if it no longer counts, it is listed as retracted
    forgotten: bool = False
    foreign: bool = False  # adopted from another program's totals
    verbatim: str = ""  # the JSON of its entry, if another program wrote or changed that

    def as_json(self) -> dict[str, Any]:
        fields = ("id", "dimension", "check", "note", "date", "source", "evidence")
        return {name: getattr(self, name) for name in fields}

    def update(self, event: Event) -> None:
        """Take the fields that `event` gives. A decision, a rename and a forgetting all stand."""
        names = ["check", "date", "source", "sessions", "foreign"]
        names += [] if self.decided else ["state", "decided"]
        names += [] if self.forgotten else PRIVATE_FIELDS
        for name in names:
            if name in event:
                setattr(self, name, event[name])
        self.counted_once |= self.state == RECORDED or bool(event.get("adopted"))

    def decide(self, state: str) -> None:
        self.state, self.decided = state, True
        self.counted_once |= state == RECORDED

    def forget(self) -> None:
        self.note, self.evidence, self.details, self.verbatim = "", [], {}, ""
        self.forgotten = True
