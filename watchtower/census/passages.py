"""A piece of writing that may hold a decision, wherever it was found."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from watchtower.words import content_stems

# What is read of one comment, paragraph or commit message.
MAX_CHARACTERS = 4_000

_terms = lru_cache(maxsize=256)(content_stems)


class Setting(StrEnum):
    """Where a passage stands, which says much about how far its decision reaches."""

    MODULE = "module"
    CONSTANT = "constant"
    TYPE = "type"
    FUNCTION = "function"
    STATEMENT = "statement"
    DESIGN_DOCUMENT = "design document"
    MANUAL = "manual"
    CONFIGURATION = "configuration"
    LINTS = "lints"  # a table of them, which decides without a word of prose
    COMMIT = "commit"
    NAMING = "naming"  # code with no comment, which only a judge can read a decision from


TOOLING = (Setting.CONFIGURATION, Setting.LINTS)
PROSE = (Setting.DESIGN_DOCUMENT, Setting.MANUAL, *TOOLING)


@dataclass(frozen=True, slots=True)
class Passage:
    file: str
    line: int | None  # None for a commit message
    line_end: int | None
    text: str
    setting: Setting
    context: str = ""  # the code under a comment, or the heading over a paragraph
    commit: str = ""
    is_doc_comment: bool = False
    symbol: str = ""  # what that code declares

    @property
    def terms(self) -> frozenset[str]:
        return _terms(self.text)

    @property
    def is_comment(self) -> bool:
        return self.setting not in (*PROSE, Setting.COMMIT)

    @property
    def evidence(self) -> str:
        if self.setting in PROSE:
            return "document"
        return {
            Setting.COMMIT: f"commit {self.commit}",
            Setting.MODULE: "module-doc",
            Setting.NAMING: "naming",
        }.get(self.setting, "comment")

    @property
    def lines(self) -> str:
        return f"{self.line}-{self.line_end}" if self.line != self.line_end else str(self.line)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.lines}" if self.line else self.file

    def overlaps(self, other: "Passage", margin: int = 0) -> bool:
        if not (self.line and self.line_end and other.line and other.line_end):
            return False
        first, last = max(self.line, other.line), min(self.line_end, other.line_end)
        return self.file == other.file and first <= last + margin
