"""The edits that `prune` can make. Each is read back and checked before anyone sees it."""

import difflib
import os
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from yaml import MappingNode, Node, SequenceNode
from yaml.reader import Reader

from watchtower.audit import splices
from watchtower.checklist import markdown
from watchtower.checklist.forms.readers import read_rule_file
from watchtower.checklist.load import examine, parse
from watchtower.checklist.model import Dimension
from watchtower.checklist.sections import find_checklists
from watchtower.errors import WatchtowerError
from watchtower.evidence.records import CheckRecord, ListRecord
from watchtower.files import path_to_edit, remove_leftovers_of, replacing
from watchtower.git import guard
from watchtower.text import one_line


class CannotEdit(WatchtowerError):
    pass


@dataclass(frozen=True)
class Edit:
    root: Path
    name: str
    before: bytes
    content: bytes

    def diff(self) -> list[str]:
        before, after = (_decoded(one).splitlines() for one in (self.before, self.content))
        return list(difflib.unified_diff(before, after, self.name, self.name, lineterm=""))

    def applied(self) -> AbstractContextManager[None]:
        """It takes effect when the body has ended, and not at all if the body fails."""
        target = path_to_edit(self.root, self.name)
        if guard.read(self.root, self.name) != self.before:
            raise CannotEdit(f"{self.name} changed meanwhile, so it is left alone; try again")
        if not os.access(target, os.W_OK):
            raise CannotEdit(f"{self.name} is read-only; make it writable and try again")
        return replacing(target, self.content)


class SourceFile:
    """The rule file or Markdown file that holds a list, as it was when it was read."""

    def __init__(self, root: Path, record: ListRecord) -> None:
        self.root, self.record = root, record
        if not os.path.lexists(root / record.file):
            raise CannotEdit(f"{record.file} is not checked out; check it out and try again")
        self.content = guard.read(root, record.file)
        # A check's number means what the person saw, not what another editor has saved since.
        if self.read(self.content).get(record.name, []) != [one.text for one in record.checks]:
            raise CannotEdit(f"{record.target} changed meanwhile; run `watchtower prune` again")

    def read(self, content: bytes) -> dict[str, list[str]]:
        """The checks of each list."""
        text = markdown.decode(content, self.record.file)
        if self.record.dimension:
            dimensions = read_rule_file(self.record.file, text).dimensions
            return {one.name: list(one.section[2]) for one in dimensions}
        lists = find_checklists(markdown.parse(text))
        return {one.name: [item.text for item in one.items] for one in lists}

    def with_content(self, content: bytes) -> Edit:
        if content == self.content:
            raise CannotEdit("that changes nothing")
        self.read(content)  # refuses a file that has become unusable
        return Edit(self.root, self.record.file, self.content, content)

    def with_glob(self, written: str, line: int, meant: str) -> Edit:
        lines = self.content.splitlines(keepends=True)
        edited = (
            one.replace(written.encode(), meant.encode(), 1) for one in lines[line - 1 : line]
        )
        return self.with_content(b"".join([*lines[: line - 1], *edited, *lines[line:]]))

    def new_wording(self, edit: Edit, check: CheckRecord) -> str | None:
        """If `edit` rewords `check` and leaves its neighbours alone."""
        before = [one.text for one in self.record.checks]
        after = self.read(edit.content).get(self.record.name, [])
        changed = [pair for pair in zip_longest(before, after) if pair[0] != pair[1]]
        return changed[0][1] if [old for old, _ in changed] == [check.text] else None

    def without_checks(self, checks: Sequence[CheckRecord]) -> Edit:
        """Cuts their lines, with what is nested under them, and no other byte."""
        cut = {line for check in checks for line in range(check.line, check.last_line + 1)}
        lines = self.content.removeprefix(BOM_UTF8).splitlines(keepends=True)
        content = BOM_UTF8 * self.content.startswith(BOM_UTF8)
        content += b"".join(line for number, line in enumerate(lines, 1) if number not in cut)
        kept = [check.text for check in self.record.checks if check.line not in cut]
        intended = self.read(self.content) | {self.record.name: kept}
        is_yaml = self.record.file.endswith((".yaml", ".yml"))  # where a line may hold a key too
        if is_yaml or _texts(self.read(content)) != _texts(intended):
            raise CannotEdit(f"cutting lines could change more of {self.record.file}; choose edit")
        return self.with_content(content)


class ChecklistFile(SourceFile):
    """The checklist itself, for one of its own dimensions."""

    def __init__(self, root: Path, record: ListRecord) -> None:
        super().__init__(root, record)
        self._encoding = Reader(self.content).encoding or "utf-8"
        self._text, self._name = self.content.decode(self._encoding), record.name
        self._dimensions = parse(self.content, record.file).dimensions
        self.dimension = self._dimensions[record.name]

    def read(self, content: bytes) -> dict[str, list[str]]:
        dimensions = parse(content, self.record.file).dimensions
        return {name: list(one.section[2]) for name, one in dimensions.items()}

    def without_checks(self, checks: Sequence[CheckRecord]) -> Edit:
        """Without all of them, the dimension goes."""
        text, numbers = self._text, {check.number for check in checks}
        kept = tuple(one for n, one in enumerate(self.dimension.checks, 1) if n not in numbers)
        if not kept:
            return self._without_dimension()
        for number in sorted(numbers, reverse=True):
            text = splices.remove(text, _sequence(text, self._name, "checks"), number - 1)
        return self._checked(text, replace(self.dimension, checks=kept))

    def _without_dimension(self) -> Edit:
        top, dimensions = splices.nodes(self._text), _node(self._text)
        position = _position(dimensions, self._name)
        assert isinstance(top, MappingNode) and isinstance(dimensions, MappingNode)
        text = splices.remove(self._text, dimensions, position)
        if len(dimensions.value) == 1 and not dimensions.flow_style:
            colon = text.index(":", top.value[_position(top, "dimensions")][0].end_mark.index)
            text = f"{text[: colon + 1]} {{}}{text[colon + 1 :]}"
        return self._checked(text, None)

    def with_severity(self, severity: str) -> Edit:
        node = _node(self._text, self._name, "severity")
        text = splices.replace(self._text, node, splices.quoted(severity, like=node))
        return self._checked(text, replace(self.dimension, severity=severity))

    def with_paths(self, globs: list[str]) -> Edit:
        node = _node(self._text, self._name, "paths")
        if isinstance(node, SequenceNode):
            text = _swap_globs(self._text, self.dimension, globs)
        else:
            text = splices.replace(self._text, node, f"[{', '.join(map(splices.quoted, globs))}]")
        return self._checked(text, replace(self.dimension, paths=tuple(globs)))

    def _checked(self, text: str, wanted: Dimension | None) -> Edit:
        """The edit, if `text` is valid and differs from the checklist exactly as intended."""
        content = text.encode(self._encoding, errors="replace")
        result, faults, _ = examine(content)
        if faults and "alias" not in faults[0].message:
            raise CannotEdit(f"that would break the checklist: {faults[0].message}")
        intended = self._dimensions | {self._name: wanted}
        if faults or _meaning(result.dimensions.values()) != _meaning(intended.values()):
            raise _shared(self._name)
        return self.with_content(content)


def remove_leftovers(root: Path, files: Iterable[str]) -> None:
    """The temporary files of an edit that was killed before it was put in place."""
    for name in filter(None, files):
        with suppress(OSError):
            remove_leftovers_of(path_to_edit(root, name))


def _decoded(content: bytes) -> str:
    is_utf16 = content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return content.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")


def _texts(lists: dict[str, list[str]]) -> list[str]:
    return [text for texts in lists.values() for text in texts]


def _swap_globs(text: str, dimension: Dimension, globs: list[str]) -> str:
    """A new glob takes the place of an old one, so that its comment and position stay."""
    gone = [place for place, glob in enumerate(dimension.paths) if glob not in globs]
    new = [glob for glob in dict.fromkeys(globs) if glob not in dimension.paths]
    for place in reversed(gone[len(new) :]):
        text = splices.remove(text, _sequence(text, dimension.name, "paths"), place)
    for old, glob in zip_longest(gone[: len(new)], new):
        paths = _sequence(text, dimension.name, "paths")
        if old is None:
            text = splices.append(text, paths, splices.quoted(glob, like=paths.value[-1]))
        else:
            text = splices.replace(text, paths.value[old], splices.quoted(glob, paths.value[old]))
    return text


def _meaning(dimensions: Iterable[Dimension | None]) -> list[Dimension]:
    return [replace(one, line=0, paths=tuple(sorted({*one.paths}))) for one in dimensions if one]


def _shared(key: str) -> CannotEdit:
    return CannotEdit(
        f"`{key}` is shared through a YAML anchor; choose edit, and change it by hand"
    )


def _position(mapping: Node, key: str) -> int:
    entries = mapping.value if isinstance(mapping, MappingNode) else []
    keys = [one_line(name.value) if isinstance(name.value, str) else None for name, _ in entries]
    if key not in keys:
        raise _shared(key)
    return keys.index(key)


def _node(text: str, *keys: str) -> Node:
    """The value under `dimensions` that `keys` lead to."""
    node = splices.nodes(text)
    for key in ("dimensions", *keys):
        node = node.value[_position(node, key)][1]
    return node


def _sequence(text: str, name: str, key: str) -> SequenceNode:
    node = _node(text, name, key)
    if not isinstance(node, SequenceNode):
        raise _shared(key)
    return node
