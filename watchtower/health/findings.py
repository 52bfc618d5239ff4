"""Picks the findings out of reviews and the debt register, whatever their layout."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from watchtower.checklist.markdown import BOLD, Block, Heading, Listing, Paragraph, Table
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.evidence.lists import read_markdown, shown_path
from watchtower.git import guard
from watchtower.health import phrasing
from watchtower.health.concepts import classify
from watchtower.masking import mask_secrets

REVIEWS = "docs/reviews"
DEBT = "TECH_DEBT.md"
TITLE_LIMIT = 300
DETAIL_LIMIT = 1000

_TITLE_COLUMNS = ("title|finding|issue|problem|debt", "description|summary|item|comment")
_FAILED = re.compile(r"\W*(?:FAIL(?:ED)?|Fail(?:ed)?)\b.{0,20}|❌")
_ID = re.compile(r"\w+-\d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NOT_A_REVIEW = re.compile(
    r"(?:^|/)(?:readme\.md|index\.md|\W?_?templates?[/.])|[-_]template\.md", re.I
)


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    id: str
    title: str
    detail: str
    gate: bool = False  # a failed row in a table of criteria


def read_findings(root: Path) -> list[Finding]:
    """The debt register, which reviews refer to, then the reviews by the dates in their names."""
    paths = [root / DEBT] if os.path.lexists(root / DEBT) else []
    try:
        guard.resolve(root, REVIEWS)
        reviews = sorted((root / REVIEWS).rglob("*.md"))
        paths += sorted(reviews, key=lambda path: _DATE.findall(shown_path(root, path)))
    except guard.Refused as error:
        warn(f"skipped {error}")
    findings = []
    for path in paths:
        try:
            if not _NOT_A_REVIEW.search(name := shown_path(root, path)):
                findings += find_findings(read_markdown(root, path), name)
        except (WatchtowerError, OSError) as error:
            warn(f"skipped {describe(error)}")
    return findings


def find_findings(blocks: list[Block], file: str) -> list[Finding]:
    reader = _Reader(file)
    reader.section(blocks, listed=reader.is_register)
    if not reader.structured:
        return reader.remarks
    # "Fix W-1 first" is advice about a finding, not another one.
    ids = {finding.id for finding in reader.findings}
    return [one for one in reader.findings if one.id or ids.isdisjoint(_ID.findall(one.title))]


class _Reader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.is_register = file == DEBT  # where every entry is a finding, resolved or not
        self.findings: list[Finding] = []
        self.remarks: list[Finding] = []  # complaints in prose, for a review that has no more
        self.structured = False

    def section(self, blocks: list[Block], listed: bool) -> None:
        """`listed` is true under a heading that announces findings."""
        own, subsections = _split(blocks)
        only_prose = listed and all(isinstance(block, Paragraph) for block in blocks)
        for block in own:
            self._block(block, listed, only_prose)
        for heading, body in subsections:
            self._subsection(heading, body, listed)

    def _subsection(self, heading: Heading, body: list[Block], listed: bool) -> None:
        lead = phrasing.split_lead(heading.text)
        if lead.id and not phrasing.lists_findings(lead.title):
            self._add(heading.text, heading.line, _texts(body))
        elif heading.level == 1 and not lead.tagged:  # usually the document's title
            self.section(body, listed or phrasing.lists_findings(heading.text))
        elif not lead.tagged and phrasing.is_aside(heading.text, listed, self.is_register):
            return
        elif phrasing.lists_findings(heading.text):
            self.section(body, listed=True)
        elif (lead.tagged or listed) and not _groups_findings(heading, body):
            self._add(heading.text, heading.line, _texts(body))
        else:
            self.section(body, listed or lead.tagged)

    def _block(self, block: Block, listed: bool, only_prose: bool) -> None:
        match block:
            case Paragraph(text, line) if phrasing.split_lead(text).tagged:
                self._add(text, line, [])
            case Paragraph(text, line) if only_prose and phrasing.is_complaint(_sentences(text)[0]):
                self._add(_sentences(text)[0], line, [text])
            case Paragraph(text, line):
                self._remark(text, line)
            case Listing(entries):
                for entry in entries:
                    if listed or phrasing.split_lead(entry.text).tagged:
                        self._add(entry.text, entry.line, _texts(entry.blocks))
                    else:
                        self._remark(entry.text, entry.line)
                        self.section(list(entry.blocks), listed)
            case Table():
                self._table(block, listed)

    def _table(self, table: Table, listed: bool) -> None:
        column = _title_column(table.header, _TITLE_COLUMNS if listed else _TITLE_COLUMNS[:1])
        counts = any(re.fullmatch(r"count|total", name, re.I) for name in table.header)
        for row in table.rows:
            first = row.cells[0]
            if column is not None and not counts:
                tag = f"{first} " if column and phrasing.split_lead(first).id else ""
                self._add(tag + row.cells[column], row.line, row.cells)
            elif failed := [n for n, cell in enumerate(row.cells) if n and _FAILED.fullmatch(cell)]:
                title = mask_secrets(f"{first}: {', '.join(row.cells[failed[0] :][:2])}")
                self.findings.append(
                    Finding(self.file, row.line, "", title[:TITLE_LIMIT], "", True)
                )
                self.structured = True

    def _add(self, text: str, line: int, details: Iterable[str]) -> None:
        lead = phrasing.split_lead(mask_secrets(text[:DETAIL_LIMIT]))
        detail = mask_secrets(" ".join(details)[: 2 * DETAIL_LIMIT])[:DETAIL_LIMIT]
        title = lead.title if re.search(r"[^\W\d]", lead.title) else detail
        self.structured = True
        is_denied = not lead.id and phrasing.is_all_clear(detail[:80], tagged=True)
        if title and not (is_denied or phrasing.is_all_clear(title, lead.tagged)):
            self.findings.append(Finding(self.file, line, lead.id, title[:TITLE_LIMIT], detail))

    def _remark(self, text: str, line: int) -> None:
        if self.structured:
            return
        for sentence in _sentences(text):
            if phrasing.is_complaint(sentence) and classify(sentence):
                self.remarks.append(Finding(self.file, line, "", sentence, ""))


def _sentences(text: str) -> list[str]:
    return [one[:TITLE_LIMIT] for one in re.split(r"(?<=[.!?;]) ", mask_secrets(text))]


def _split(blocks: list[Block]) -> tuple[list[Block], list[tuple[Heading, list[Block]]]]:
    """The blocks before the first heading, then each top heading with what is under it."""
    own: list[Block] = []
    subsections: list[tuple[Heading, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Heading) and not (
            subsections and _is_under(block, subsections[-1][0])
        ):
            subsections.append((block, []))
        else:
            (subsections[-1][1] if subsections else own).append(block)
    return own, subsections


def _is_under(heading: Heading, above: Heading) -> bool:
    """A bold `Fix:` belongs to the bold finding above it."""
    if heading.level == above.level == BOLD and phrasing.split_lead(above.text).tagged:
        return not phrasing.split_lead(heading.text).tagged and heading.text.endswith(":")
    return heading.level > above.level


def _groups_findings(heading: Heading, body: list[Block]) -> bool:
    """Whether a heading among findings, such as `Backend` or `api.py`, only groups them."""
    for block in body:
        if isinstance(block, Heading) and (
            block.level < BOLD or phrasing.split_lead(block.text).id
        ):
            if phrasing.split_lead(block.text).tagged or phrasing.is_numbered(block.text):
                return True
        elif isinstance(block, Listing) and phrasing.split_lead(block.entries[0].text).id:
            return True
    if phrasing.split_lead(heading.text).tagged or phrasing.is_numbered(heading.text):
        return False
    first = next((block for block in body if not isinstance(block, Paragraph)), None)
    fields = isinstance(first, Listing) and re.match(r"[\w ()]{2,20}:", first.entries[0].text)
    return len(heading.text.split()) <= 3 and first is not None and not fields


def _title_column(header: tuple[str, ...], choices: tuple[str, ...]) -> int | None:
    found = (
        position
        for names in choices
        for position, name in enumerate(header)
        if re.fullmatch(rf"(?:{names})(?: (?:title|item|description))?", name, re.I)
    )
    return next(found, None)


def _texts(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading | Paragraph):
            yield block.text
        elif isinstance(block, Listing):
            yield from (entry.text for entry in block.nested())
