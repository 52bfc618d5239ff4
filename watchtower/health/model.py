"""A checklist as the analysis sees it, whichever kind of file defines it."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

IDEAL_SIZE = range(5, 10)

Form = Literal["list", "table", "dimension"]


@dataclass(frozen=True)
class Item:
    text: str
    line: int


@dataclass(frozen=True)
class Checklist:
    agent: str  # the file's stem
    name: str
    file: str
    line: int
    items: tuple[Item, ...]
    form: Form = "list"
    type: str | None = None  # DO-CONFIRM or READ-DO, if the title says
    stated_count: int | None = None
    has_namesake: bool = False  # in another file with this stem, such as SKILL.md

    @property
    def short_id(self) -> str:
        return f"{self.agent}/{self.name}"

    @property
    def full_id(self) -> str:
        return f"{PurePosixPath(self.file).parent}/{self.short_id}"

    @property
    def id(self) -> str:
        return self.full_id if self.has_namesake else self.short_id

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def miscounted(self) -> bool:
        return self.stated_count not in (None, len(self.items))


@dataclass(frozen=True)
class ItemRef:
    checklist: Checklist
    index: int

    @property
    def text(self) -> str:
        return self.checklist.items[self.index].text

    @property
    def address(self) -> str:
        return f"{self.checklist.id}/{self.index + 1}"
