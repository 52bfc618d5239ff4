"""The edits that a verdict can make to the checklist. Each is checked before anyone sees it."""

import difflib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from yaml import MappingNode, Node, SequenceNode
from yaml.reader import Reader

from watchtower.audit import splices
from watchtower.checklist.load import examine, parse, read_source
from watchtower.checklist.model import Dimension
from watchtower.errors import WatchtowerError
from watchtower.files import write_atomically
from watchtower.text import one_line


class CannotEdit(WatchtowerError):
    pass


@dataclass(frozen=True)
class Edit:
    before: str
    after: str

    def diff(self, name: str) -> list[str]:
        versions = (text.removeprefix("\ufeff").splitlines() for text in (self.before, self.after))
        return list(difflib.unified_diff(next(versions), next(versions), name, name, lineterm=""))


class ChecklistFile:
    """The checklist as it was when it was read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._source = read_source(path)
        self.checklist = parse(self._source, path.name)
        self._encoding = Reader(self._source).encoding or "utf-8"
        self._text = self._source.decode(self._encoding)

    def require_unchanged(self, shown: Dimension) -> None:
        """A check's number means what the person saw, not what another editor has saved since."""
        current = self.checklist.dimensions.get(shown.name)
        if not current or _meaning([current]) != _meaning([shown]):
            raise CannotEdit(f"{shown.name} changed meanwhile; run `watchtower prune` again")

    def without_dimension(self, name: str) -> Edit:
        top = splices.nodes(self._text)
        dimensions = _value(top, "dimensions")
        position = _position(dimensions, name)
        assert isinstance(top, MappingNode) and isinstance(dimensions, MappingNode)
        text = splices.remove(self._text, dimensions, position)
        if len(dimensions.value) == 1 and not dimensions.flow_style:
            colon = text.index(":", top.value[_position(top, "dimensions")][0].end_mark.index)
            text = f"{text[: colon + 1]} {{}}{text[colon + 1 :]}"
        return self._checked(text, name, None)

    def without_checks(self, name: str, numbers: set[int]) -> Edit:
        text, dimension = self._text, self.checklist.dimensions[name]
        kept = tuple(check for n, check in enumerate(dimension.checks, 1) if n not in numbers)
        if not kept:
            raise CannotEdit("a dimension needs one check; to drop them all, remove the dimension")
        for number in sorted(numbers, reverse=True):
            text = splices.remove(text, _sequence(text, name, "checks"), number - 1)
        return self._checked(text, name, replace(dimension, checks=kept))

    def with_severity(self, name: str, severity: str) -> Edit:
        node = _field(self._text, name, "severity")
        text = splices.replace(self._text, node, splices.quoted(severity, like=node))
        wanted = replace(self.checklist.dimensions[name], severity=severity)
        return self._checked(text, name, wanted)

    def with_paths(self, name: str, globs: list[str]) -> Edit:
        text, dimension = self._text, self.checklist.dimensions[name]
        node = _field(text, name, "paths")
        if isinstance(node, SequenceNode):
            text = _swap_globs(text, dimension, globs)
        else:
            text = splices.replace(text, node, f"[{', '.join(map(splices.quoted, globs))}]")
        return self._checked(text, name, replace(dimension, paths=tuple(globs)))

    def _checked(self, text: str, name: str, wanted: Dimension | None) -> Edit:
        """The edit, if `text` is valid and differs from the checklist exactly as intended."""
        result, faults, _ = examine(text.encode(self._encoding, errors="replace"))
        if faults and "alias" not in faults[0].message:
            raise CannotEdit(f"that would break the checklist: {faults[0].message}")
        intended = self.checklist.dimensions | {name: wanted}
        if faults or _meaning(result.dimensions.values()) != _meaning(intended.values()):
            raise _shared(name)
        if text == self._text:
            raise CannotEdit("that changes nothing")
        return Edit(self._text, text)

    @contextmanager
    def applying(self, edit: Edit) -> Iterator[None]:
        """Write `edit`, and take it back if the body fails."""
        target = self.path.resolve()  # replacing a symlink would cut it
        if read_source(self.path) != self._source:
            raise CannotEdit(f"{self.path.name} changed meanwhile, so it is left alone; try again")
        if not os.access(target, os.W_OK):
            raise CannotEdit(f"{self.path.name} is read-only; make it writable and try again")
        edited = edit.after.encode(self._encoding)
        try:
            write_atomically(target, edited)
            yield
        except BaseException:
            if read_source(target) == edited:
                write_atomically(target, self._source)
            raise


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
        f"`{key}` is shared through a YAML anchor; edit the file by hand, then `watchtower review`"
    )


def _position(mapping: Node, key: str) -> int:
    entries = mapping.value if isinstance(mapping, MappingNode) else []
    keys = [one_line(name.value) if isinstance(name.value, str) else None for name, _ in entries]
    if key not in keys:
        raise _shared(key)
    return keys.index(key)


def _value(mapping: Node, key: str) -> Node:
    value: Node = mapping.value[_position(mapping, key)][1]
    return value


def _field(text: str, name: str, key: str) -> Node:
    return _value(_value(_value(splices.nodes(text), "dimensions"), name), key)


def _sequence(text: str, name: str, key: str) -> SequenceNode:
    node = _field(text, name, key)
    if not isinstance(node, SequenceNode):
        raise _shared(key)
    return node
