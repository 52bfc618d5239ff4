"""Finds the named checklists in one Markdown file, by its headings and checkboxes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Literal, NamedTuple

from watchtower.checklist.markdown import (
    BOLD,
    Block,
    Entry,
    Heading,
    Listing,
    Paragraph,
    Table,
    is_pick_one,
)
from watchtower.checklist.titles import Title, is_aside, parse_label, parse_title

_NOT_THE_ITEM = re.compile(r"\W*+(?:no|nr|id|done|status|ok|step)?\W*", re.I)


class Item(NamedTuple):
    text: str
    line: int
    last_line: int


class NamedList(NamedTuple):
    name: str  # distinct within its file
    line: int
    form: Literal["list", "table"]
    title: Title
    items: list[Item]


@dataclass
class Section:
    title: Title
    level: int
    blocks: list[Block] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    def descendants(self) -> Iterator["Section"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    @property
    def lists(self) -> list[Listing]:
        return [block for block in self.blocks if isinstance(block, Listing)]

    @property
    def checkboxes(self) -> list[Item]:
        """Not those that offer a choice, such as the type of a change."""
        entries: list[Entry] = []
        for before, block in zip([None, *self.blocks], self.blocks, strict=False):
            captions = [before.text] if isinstance(before, Paragraph) else []
            captions += [] if self.title.marked else [self.title.name]
            if isinstance(block, Listing) and not any(is_pick_one(one, block) for one in captions):
                entries += block.nested()
        return _items(entry for entry in entries if entry.checkbox)


def find_checklists(blocks: list[Block]) -> list[NamedList]:
    found: dict[str, NamedList] = {}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for section, parent, marked in _candidates(_outline(blocks)):
        listed = section.checkboxes or (_plain_items(section) if marked else [])
        items = listed or (_table_items(section) if section.title.marked else [])
        if not items:
            continue
        title = section.title
        endings = chain([parent] if parent else [], numbers[title.name.casefold()])
        names = chain([title.name], (f"{title.name} ({ending})" for ending in endings))
        name = next(name for name in names if name.casefold() not in found)
        line = title.line or items[0].line
        found[name.casefold()] = NamedList(name, line, "list" if listed else "table", title, items)
    return list(found.values())


def _outline(blocks: list[Block]) -> Section:
    path = [Section(Title("Checklist", 0), 0)]
    for block in blocks:
        if isinstance(block, Heading):
            title = parse_title(block.text, block.line, minor=block.level == BOLD)
            section = Section(title, block.level)
        elif isinstance(block, Paragraph) and (label := parse_label(block.text, block.line)):
            section = Section(label, BOLD)
        else:
            path[-1].blocks.append(block)
            continue
        while path[-1].level >= section.level:
            path.pop()
        path[-1].children.append(section)
        path.append(section)
    return path[0]


def _candidates(
    section: Section, parent: str = "", inherited: bool = False
) -> Iterator[tuple[Section, str, bool]]:
    """Every section, with its parent's name and whether a plain list in it is a checklist."""
    _absorb_captions(section)
    marked = section.title.marked or (inherited and not is_aside(section.title.name))
    yield section, parent, marked
    # "Release checklist" also marks its phases, unless its items are plainly somewhere else.
    elsewhere = any(one.title.marked or one.checkboxes for one in section.descendants())
    passed_on = marked and not section.lists and not elsewhere
    for child in section.children:
        yield from _candidates(child, section.title.name if section.level else "", passed_on)


def _absorb_captions(section: Section) -> None:
    """Bold lines and subheadings that only caption parts of one checklist stop being titles."""
    parts = [child for child in section.children if not child.title.marked]
    if section.title.marked and section.title.declared:
        captions = [part for part in parts if part.level == BOLD or not section.lists]
    else:
        captions = [part for part in parts if part.level == BOLD]
        titled_lists = sum(bool(part.lists) and not is_aside(part.title.name) for part in captions)
        if titled_lists > 1 or not section.title.marked:
            captions = [part for part in captions if part.title.name.endswith((".", "!"))]
    absorbed = set(map(id, captions))
    section.children = [child for child in section.children if id(child) not in absorbed]
    for caption in captions:
        section.blocks += [Paragraph(caption.title.name, caption.title.line), *caption.blocks]
        section.children += caption.children


def _plain_items(section: Section) -> list[Item]:
    """The first list and those that carry it on."""
    lists: list[Listing] = []
    introduction = ""
    for block in section.blocks:
        if isinstance(block, Paragraph):
            if lists and section.level == BOLD:
                break
            introduction = block.text
        elif isinstance(block, Listing):
            aside = is_aside(introduction) and len(introduction.split()) <= 3
            if not aside and (not lists or block.numbered == lists[0].numbered):
                lists.append(block)
    return _items(one for listing in lists for one in listing.entries if not one.checkbox)


def _items(entries: Iterable[Entry]) -> list[Item]:
    return [Item(one.text, one.line, one.last_line) for one in entries if one.text]


def _table_items(section: Section) -> list[Item]:
    items = []
    for table in (block for block in section.blocks if isinstance(block, Table)):
        named = (n for n, name in enumerate(table.header) if not _NOT_THE_ITEM.fullmatch(name))
        column = next(named, -1)
        items += [Item(row.cells[column], row.line, row.line) for row in table.rows]
    return [item for item in items if item.text]
