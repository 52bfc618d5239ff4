"""Decision records in the usual layouts, and which of them covers a passage."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from pathlib import Path
from posixpath import basename, dirname, join, normpath

from watchtower.census import worktree
from watchtower.census.words import CITATION, terms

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
_LONG_RECORD_TERMS = 100


@dataclass(frozen=True)
class Record:
    path: str
    number: int | None
    retired: bool
    title: frozenset[str]
    paragraphs: tuple[frozenset[str], ...]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return self.title.union(*self.paragraphs)

    def likeness(self, subject: dict[str, float]) -> float:
        """From 0.5 up, the record states the same decision. Sharing a subject is not enough."""
        in_title = self.title.intersection(subject)
        is_titled = len(in_title) >= max(2, len(self.title) / 2)
        # A long record holds most words somewhere, so it must hold many in one paragraph.
        is_long = len(self.vocabulary) > _LONG_RECORD_TERMS
        paragraphs, fewest = (1, 8) if is_long else (2, 3) if is_titled else (1, 5)
        overlaps = (one.intersection(subject) for one in self.paragraphs)
        shared = in_title.union(*nlargest(paragraphs, overlaps, key=len))
        share = sum(subject[term] for term in shared) / sum(subject.values())
        return share + (0.05 if is_titled else -0.2) if len(shared) >= fewest else 0


@dataclass(frozen=True)
class Records:
    all: list[Record]
    files: frozenset[str]  # the records, and the indexes and templates beside them
    everyday: frozenset[str]

    def covering(self, text: str, uses: Counter[str]) -> Record | None:
        """The record in force that `text` cites, or else restates, judged by its rarer words."""
        in_force = [record for record in self.all if not record.retired]
        numbers = _cited_numbers(text)
        for record in in_force:
            if record.number in numbers or basename(record.path) in text:
                return record
        subject = {term: max(1, uses[term]) ** -0.5 for term in terms(text) - self.everyday}
        related = (one for one in in_force if len(one.vocabulary.intersection(subject)) >= 3)
        best = max(related, key=lambda record: record.likeness(subject), default=None)
        return best if best and best.likeness(subject) >= 0.5 else None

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
    return Records(records, frozenset(files), _everyday_terms(records))


def _everyday_terms(records: list[Record]) -> frozenset[str]:
    """The project's own vocabulary, which tells one decision from another no better than `the`."""
    uses = Counter(term for record in records for term in record.vocabulary)
    return frozenset(term for term, count in uses.items() if count > max(3, len(records) / 2))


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
        terms(title[1] if title else basename(name).partition(".")[0]),
        tuple(map(terms, text.split("\n\n"))),
    )


def _cited_numbers(text: str) -> dict[int, str]:
    return {int(match[1]): match[0] for match in CITATION.finditer(text)}
