"""A bug that got past the checklist. There is one miss for each fix."""

from dataclasses import dataclass, field
from typing import TypedDict, cast


class MissFields(TypedDict, total=False):
    """The fields of a `Miss` that an event can set."""

    introduced_by: str | None
    sure: bool
    dimensions: list[str]
    shown: list[str]
    dimension: str
    check: str
    note: str
    counts: bool
    trailer: str


@dataclass
class Miss:
    id: str
    fix: str  # a full hash; empty for a teammate's, because hashes are not sent
    date: str
    introduced_by: str | None = None
    sure: bool = False
    dimensions: list[str] = field(default_factory=list)  # those that the faulty commit fires
    shown: list[str] = field(default_factory=list)  # those of them that somebody was shown
    dimension: str = ""  # of `check`
    check: str = ""  # the one that should have stopped it, quoted; empty for none
    note: str = ""
    counts: bool = True  # false once taken back
    trailer: str = ""  # a digest of the trailer that declared it, the same in every clone
    traced: bool = False  # the faulty commit has been looked for

    def update(self, fields: MissFields) -> None:
        for name, value in fields.items():
            if name in MissFields.__optional_keys__:
                setattr(self, name, value)
        self.traced |= "introduced_by" in fields

    def fields(self) -> MissFields:
        """Those that would record it again."""
        names = MissFields.__optional_keys__ - (set() if self.traced else {"introduced_by"})
        return cast(MissFields, {name: getattr(self, name) for name in sorted(names)})

    def rename(self, old: str, new: str | None) -> None:
        def renamed(names: list[str]) -> list[str]:
            return list(dict.fromkeys(filter(None, (new if n == old else n for n in names))))

        self.dimensions, self.shown = renamed(self.dimensions), renamed(self.shown)
        if self.dimension == old:
            self.dimension, self.check = (new, self.check) if new else ("", "")
