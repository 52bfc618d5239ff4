"""Decision records in the usual layouts, and which of them covers a passage."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import accumulate
from pathlib import Path
from posixpath import basename, dirname, join, normpath

from watchtower.census import worktree
from watchtower.census.cues import CITATION
from watchtower.words import content_stems

_USUAL_FOLDER = re.compile(
    r"(^|/)\.?(a?drs?|madrs?|((architectur(e|al)|arch|design|tech(nical)?)[-_ ]?)?"
    r"decisions?([-_ ]?(records?|logs?))?)/",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:a?dr[-_ ]?)?(\d+)(?=[-_. ])", re.IGNORECASE)
_SELF_DECLARED = re.compile(r"(^|/)adr[-_ ]?\d+[^/]*(/(readme|_?index)\.\w+)?$", re.IGNORECASE)
_FOLDER_PAGE = re.compile(r"/(readme|_?index)(?=\.\w+$)", re.IGNORECASE)
_NOT_A_RECORD = re.compile(
    r"(readme|_?index|toc|((m?adr|\d+|x+|n+)?[-_])*template[\w-]{0,14})\.", re.I
)
_LOG4BRAINS_FOLDER = re.compile(r"^[ -]*adrFolder: *[\"']?([^\"'#\n]+)", re.MULTILINE)
_TITLE = re.compile(r"^(?:#|=|title:) +(.+)", re.MULTILINE)
_STATUS_WORD = r"(?:status|ステータス|状態)"
_STATUS = re.compile(
    rf"^[-*#=|_:> ]{{0,9}}{_STATUS_WORD}(?![a-z]| [a-z]{{2,}} )[\W_]*(.*)", re.I | re.MULTILINE
)
_STATUS_CELL = re.compile(rf"[\W_]*{_STATUS_WORD}[\W_]*", re.IGNORECASE)
_TABLE = re.compile(r"^([^|\n]*+\|.*+)\n[-|: ]{3,}\n((?:[^|\n]*+\|.*+\n?)+)", re.MULTILINE)
# Code samples, remarks to the author, and words that are struck out.
_NOT_STATED = re.compile(
    r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|<!--.*?(?:-->|\Z)"
    r"|~~[^~\n]+~~|<(del|s)>[^\n]{0,300}?</\2>",
    re.DOTALL | re.MULTILINE,
)
_RETIRED = re.compile(
    r"[\W_]*(super[sc]eded|replaced|deprecated|rejected|obsolete|withdrawn|廃止|却下|置換)", re.I
)
_SUPERSEDED_BY = re.compile(
    r"^\W{0,4}super[sc]eded by:? *(\[|ADR|\d)", re.IGNORECASE | re.MULTILINE
)
_LONG_RECORD_TERMS = 100
_FILLER = content_stems("adr decision record choose chose chosen adopt make need keep")


@dataclass(frozen=True)
class Record:
    path: str
    number: int | None
    retired: bool
    title: frozenset[str]
    paragraphs: tuple[frozenset[str], ...]
    first_lines: tuple[int, ...]  # of each paragraph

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
            if record.number in numbers or basename(_own_name(record.path)) in text:
                return record
        subject = {term: max(1, uses[term]) ** -0.5 for term in _terms(text) - self.everyday}
        related = (one for one in in_force if len(one.vocabulary.intersection(subject)) >= 3)
        best = max(related, key=lambda record: record.likeness(subject), default=None)
        return best if best and best.likeness(subject) >= 0.5 else None

    def nearest(self, terms: frozenset[str]) -> tuple[str, int] | None:
        """The file and line of the paragraph in force that shares most of `terms`."""
        subject = terms - self.everyday
        shared = (
            (len(subject & (paragraph | record.title)), record.path, line)
            for record in self.all
            if not record.retired
            for paragraph, line in zip(record.paragraphs, record.first_lines, strict=True)
        )
        count, path, line = max(shared, default=(0, "", 0))
        return (path, line) if count >= max(2, len(subject) / 5) else None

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
    records = [
        _parse(name, text)
        for name in files
        if not _NOT_A_RECORD.match(basename(_own_name(name)))
        and (text := worktree.text(root, name))
    ]
    return Records(records, frozenset(files), _everyday_terms(records))


def _own_name(path: str) -> str:
    """A numbered folder's README is the record, and takes the folder's name."""
    is_numbered = _NUMBERED.match(f"{basename(dirname(path))}.")
    return _FOLDER_PAGE.sub("", path) if is_numbered else path


def _terms(text: str) -> frozenset[str]:
    return content_stems(text) - _FILLER


def _everyday_terms(records: list[Record]) -> frozenset[str]:
    """The project's own vocabulary, which tells one decision from another no better than `the`."""
    uses = Counter(term for record in records for term in record.vocabulary)
    return frozenset(term for term, count in uses.items() if count > max(3, len(records) / 2))


def _configured_folders(root: Path, names: list[str]) -> Iterator[str]:
    for name in names:
        if basename(name) in (".adr-dir", ".log4brains.yml"):
            text = worktree.text(root, name)
            for folder in _LOG4BRAINS_FOLDER.findall(text) if name.endswith("yml") else [text]:
                yield normpath(join(dirname(name), folder.strip())) + "/"


def _parse(path: str, text: str) -> Record:
    name, stated = basename(_own_name(path)), _NOT_STATED.sub("", text)
    number, title, paragraphs = _NUMBERED.match(name), _TITLE.search(stated), text.split("\n\n")
    return Record(
        path,
        int(number[1]) if number else None,
        bool(_RETIRED.match(_status(stated)) or _SUPERSEDED_BY.search(stated)),
        _terms(title[1] if title else name.partition(".")[0]),
        tuple(map(_terms, paragraphs)),
        tuple(accumulate((one.count("\n") + 2 for one in paragraphs[:-1]), initial=1)),
    )


def _status(text: str) -> str:
    """The first that is given: after the word, or under it in a table, whose last row counts."""
    status = _STATUS.search(text)
    for table in _TABLE.finditer(text):
        heads, last_row = (r.strip("| ").split("|") for r in (table[1], table[2].splitlines()[-1]))
        if status and status.start(1) < table.start():
            break
        for head, cell, beside in zip(heads, last_row, [*heads[1:], ""], strict=False):
            if _STATUS_CELL.fullmatch(head):
                return beside if _RETIRED.match(beside) else cell
    return status[1] if status else ""


def _cited_numbers(text: str) -> dict[int, str]:
    return {int(match[1]): match[0] for match in CITATION.finditer(text)}
