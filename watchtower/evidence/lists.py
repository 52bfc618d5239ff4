"""Reads the dimensions and Markdown checklists to keep records for, and finds one by name."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from watchtower.checklist.model import Checklist
from watchtower.checklist.titles import parse_title, without_pause_point
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.evidence.identity import key
from watchtower.evidence.records import CheckRecord, ListRecord
from watchtower.git import guard
from watchtower.text import one_line

if TYPE_CHECKING:
    from watchtower.checklist.markdown import Block

AGENT_FILES = ".claude/agents/*.md"
MAX_BYTES = 1024 * 1024


def dimension_lists(checklist: Checklist) -> list[ListRecord]:
    records = []
    for one in checklist.dimensions.values():
        record = ListRecord(one.name, one.file or checklist.file, one.line, dimension=one)
        record.checks = [
            CheckRecord(record, number, check.quoted, check.line, check.last_line)
            for number, check in enumerate(one.checks, 1)
        ]
        records.append(record)
    return records


def read_file(root: Path, path: Path) -> bytes:
    """Only a user can name a path outside `root`, so the links in such a path are followed."""
    return guard.read(root if path.is_relative_to(root) else path.resolve().parent, path, MAX_BYTES)


def read_markdown(root: Path, path: Path) -> "list[Block]":
    from watchtower.checklist import markdown  # its parser is slow to import

    name = shown_path(root, path)
    source = markdown.decode(read_file(root, path), name)
    try:
        return markdown.parse(source)
    except WatchtowerError as error:
        raise WatchtowerError(f"{name}: {error}") from None


def read_lists(root: Path, path: Path) -> list[ListRecord]:
    from watchtower.checklist.sections import find_checklists

    file, records = shown_path(root, path), []
    for name, line, form, title, items in find_checklists(read_markdown(root, path)):
        record = ListRecord(name, file, line, form, type=title.type, stated_count=title.count)
        record.checks = [CheckRecord(record, n, *item) for n, item in enumerate(items, 1)]
        records.append(record)
    return records


def agent_files(root: Path) -> list[Path]:
    return sorted(root.glob(AGENT_FILES))


def read_files(root: Path, names: Iterable[str | Path]) -> list[list[ListRecord]]:
    """A file that cannot be read costs one warning."""
    files = []
    for name in names:
        try:
            files.append(read_lists(root, root / name))
        except (WatchtowerError, OSError) as error:
            warn(f"skipped {describe(error)}")
    return files


def combine(files: Iterable[list[ListRecord]]) -> tuple[list[ListRecord], dict[str, str]]:
    """The lists, with distinct ids; and each file that is a copy, with the one that it repeats.

    A copy under the same stem counts once. Under another it is another agent's, and stays.
    """
    lists, copies = [], {}
    originals: dict[object, ListRecord] = {}
    for records in filter(None, files):
        first = records[0]
        content = tuple((one.name, *(check.text for check in one.checks)) for one in records)
        original = originals.setdefault(content, first)
        if original is not first:
            copies[first.file] = original.file
        if original is first or original.agent != first.agent:
            lists += records
    directory = Directory(lists)
    for one in lists:
        one.has_namesake = len(directory.named(one.short_id)) > 1
    return lists, copies


def named_path(path: Path) -> Path:
    """A file that the user named, from wherever they are."""
    if not path.is_file():
        raise WatchtowerError(f"{path} is not a file; name a Markdown file that holds a checklist")
    return Path(os.path.abspath(path))


def shown_path(root: Path, path: Path) -> str:
    """`path` from the repository root if it is inside, in text that can be stored."""
    name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    return name.encode(errors="replace").decode()


class Directory:
    def __init__(self, lists: Sequence[ListRecord]) -> None:
        self._by_id: dict[str, list[ListRecord]] = defaultdict(list)
        self._by_alias: dict[str, list[ListRecord]] = defaultdict(list)
        for one in lists:
            for name in (one.full_id, one.short_id):
                self._by_id[name].append(one)
            aliases = (one.full_id, one.short_id, without_pause_point(one.short_id))
            for alias in set(map(key, aliases)):
                self._by_alias[alias].append(one)

    def named(self, name: str) -> list[ListRecord]:
        """The lists with this id, allowing for case, punctuation, a type and a count."""
        plain = parse_title(one_line(name, 500)).name
        return (
            self._by_id.get(name)
            or self._by_alias.get(key(plain))
            or self._by_alias.get(key(without_pause_point(plain)), [])
        )
