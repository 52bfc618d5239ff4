"""Decision records in the usual layouts, and which of them covers a passage."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from posixpath import basename, dirname, join, normpath

from watchtower.census import cues, worktree

_USUAL_FOLDER = re.compile(
    r"(^|/)(adrs?|drs?|decisions?|(architectur(e|al)[-_])?decision[-_](records?|log))/",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:a?dr[-_ ]?)?(\d+)(?=[-_. ])", re.IGNORECASE)
_SELF_DECLARED = re.compile(r"(^|/)adr[-_ ]?\d+[^/]*$", re.IGNORECASE)
_NOT_A_RECORD = re.compile(
    r"(readme|_?index|toc|((m?adr|\d+|x+|n+)?[-_])*template[\w-]{0,14})\.", re.I
)
_LOG4BRAINS_FOLDER = re.compile(r"^[ -]*adrFolder: *[\"']?([^\"'#\n]+)", re.MULTILINE)
_TITLE = re.compile(r"^(?:#|=|title:) +(.+)", re.MULTILINE)
_STATUS = re.compile(
    r"^[-*#=|_ ]{0,9}(?:status|ステータス|状態)[\s:：*_|=\"'\[-]*(.*)", re.IGNORECASE | re.MULTILINE
)
_RETIRED = re.compile(
    r"(super[sc]eded|deprecated|rejected|obsolete|withdrawn|廃止|却下|置換)", re.I
)
_SUPERSEDED_BY = re.compile(
    r"^\W{0,4}super[sc]eded by:? *(\[|ADR|\d)", re.IGNORECASE | re.MULTILINE
)
_CITATION = re.compile(
    r"(?<![A-Za-z])(?:ADR[-_ ]?#?|DR-|(?:adrs?|decisions)/(?:ADR-)?)(\d{1,8})(?!\d)"
)
_JAPANESE_TERM = re.compile(r"[一-鿿]{2,}|[ァ-ヶー]{3,}")
_COMMON = frozenset(
    cues.stems(
        """the and for not are was with that this these those from have has had will would
        should must can cannot may our use using used all any each every one only also than then
        when where which what why how into out over but because since instead rather never
        always there their they them its does been being more most some such just other same
        here adr decision record choose chose chosen adopt make need keep"""
    )
)


@dataclass(frozen=True)
class Record:
    path: str
    number: int | None
    retired: bool
    title: frozenset[str]
    paragraphs: tuple[frozenset[str], ...]

    def likeness(self, terms: frozenset[str]) -> float:
        """From 0.5 up, the record states the same decision. Sharing a subject is not enough."""
        if len(terms) < 2:
            return 0
        shared = max((len(terms & (one | self.title)) for one in self.paragraphs), default=0)
        titled = len(terms & self.title)
        if titled >= max(2, 0.6 * len(self.title)):
            anywhere = terms & self.title.union(*self.paragraphs)
            return len(anywhere) / len(terms) + 0.1
        return shared / len(terms) - 0.1 if shared >= 4 else 0


@dataclass(frozen=True)
class Records:
    all: list[Record]
    files: frozenset[str]  # the records, and the indexes and templates beside them

    def covering(self, text: str) -> Record | None:
        """The record in force that `text` cites, or else restates."""
        in_force = [record for record in self.all if not record.retired]
        numbers = _cited_numbers(text)
        for record in in_force:
            if record.number in numbers or basename(record.path) in text:
                return record
        terms = _terms(text) if in_force else frozenset()
        best = max(in_force, key=lambda record: record.likeness(terms), default=None)
        return best if best and best.likeness(terms) >= 0.5 else None

    def unsound_citations(self, text: str) -> list[str]:
        """For a text that no record covers: what it cites in vain."""
        known = {record.number for record in self.all}
        return [
            f"{citation}, which {'is no longer in force' if number in known else 'does not exist'}"
            for number, citation in _cited_numbers(text).items()
        ]


def load(root: Path, names: list[str]) -> Records:
    folders = tuple(_configured_folders(root, names))
    files = [
        name
        for name in names
        if name.endswith((".md", ".markdown", ".mdx", ".rst", ".adoc"))
        and (_USUAL_FOLDER.search(name) or _SELF_DECLARED.search(name) or name.startswith(folders))
    ]
    records = []
    for name in files:
        if not _NOT_A_RECORD.match(basename(name)):
            with suppress(worktree.Unreadable):
                records.append(_parse(name, worktree.text(root, name)))
    return Records(records, frozenset(files))


def _configured_folders(root: Path, names: list[str]) -> Iterator[str]:
    for name in names:
        if basename(name) in (".adr-dir", ".log4brains.yml"):
            with suppress(worktree.Unreadable):
                text = worktree.text(root, name)
                for folder in _LOG4BRAINS_FOLDER.findall(text) if name.endswith("yml") else [text]:
                    yield normpath(join(dirname(name), folder.strip())) + "/"


def _parse(name: str, text: str) -> Record:
    number, title, status = (
        _NUMBERED.match(basename(name)),
        _TITLE.search(text),
        _STATUS.search(text),
    )
    return Record(
        name,
        int(number[1]) if number else None,
        bool(status and _RETIRED.match(status[1])) or bool(_SUPERSEDED_BY.search(text)),
        _terms(title[1] if title else basename(name).partition(".")[0]),
        tuple(map(_terms, text.split("\n\n"))),
    )


def _cited_numbers(text: str) -> dict[int, str]:
    return {int(match[1]): match[0] for match in _CITATION.finditer(text)}


def _terms(text: str) -> frozenset[str]:
    words = {word for word in cues.stems(re.sub(r"[`_]", " ", text)) if len(word) > 2}
    return frozenset(words.union(_JAPANESE_TERM.findall(text)) - _COMMON)
