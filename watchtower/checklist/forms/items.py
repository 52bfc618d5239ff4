"""The checks in a rule file's Markdown: its top-level list items."""

import re
from collections.abc import Iterator

from watchtower.checklist.markdown import (
    Block,
    Entry,
    Heading,
    Listing,
    Paragraph,
    is_pick_one,
    parse,
)
from watchtower.checklist.model import Check
from watchtower.text import one_line

MAX_CHECK_CHARACTERS = 1_000

_TAG = re.compile(r"\[(run|review)\]\s+", re.IGNORECASE)
_MOST_WORDS_IN_A_LABEL = 4


def listed_checks(text: str, lines_before: int = 0) -> tuple[Check, ...]:
    listings = (block for block in _top_level(text) if isinstance(block, Listing))
    return tuple(check for listing in listings for check in _checks(listing, lines_before))


def template_checks(text: str) -> tuple[Check, ...]:
    """Without the lists from which an author picks one, and the items that are left to fill in."""
    checks: list[Check] = []
    title = ""
    for block in _top_level(text):
        if isinstance(block, Heading):
            title = block.text
        elif isinstance(block, Paragraph):
            title = f"{title[:200]} {block.text}"
        elif isinstance(block, Listing):
            if not is_pick_one(title, block):
                checks += _checks(block)
            title = ""
    return tuple(check for check in checks if not re.search(r"[#:]$|^\W*$", check.text))


def as_check(text: str, line: int, last_line: int) -> Check:
    tag = _TAG.match(text)
    text = one_line(text[tag.end() :] if tag else text, MAX_CHECK_CHARACTERS)
    return Check(tag[1].lower() if tag else "review", text, line, last_line)


def _top_level(text: str) -> Iterator[Block]:
    """A list in a quotation is not."""
    rows = text.split("\n")
    for block in parse(text):
        if not isinstance(block, Listing) or rows[block.entries[0].line - 1].lstrip()[:1] != ">":
            yield block


def _checks(listing: Listing, lines_before: int = 0) -> Iterator[Check]:
    for entry in listing.entries:
        if text := _text(entry):
            yield as_check(text, lines_before + entry.line, lines_before + entry.last_line)


def _text(entry: Entry) -> str:
    """An item such as "Errors:" says nothing without what is nested in it."""
    if not entry.text.endswith(":") and len(entry.text.split()) > _MOST_WORDS_IN_A_LABEL:
        return entry.text
    nested: list[str] = []
    for block in entry.blocks:
        if isinstance(block, Listing):
            nested += map(_text, block.entries)
        elif isinstance(block, Paragraph):
            nested.append(block.text)
    rest = "; ".join(part.removesuffix(".") for part in nested if part)
    if not entry.text or not rest:
        return entry.text or rest
    return f"{entry.text}{'' if entry.text[-1] in ':.?!' else ':'} {rest}"
