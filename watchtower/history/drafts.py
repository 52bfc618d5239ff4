"""A drafted dimension, and how it is written into a checklist."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from posixpath import splitext
from typing import Literal

import yaml

from watchtower.checklist.document import compose
from watchtower.checklist.load import examine, find, read_checklist
from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.model import Dimension
from watchtower.errors import WatchtowerError
from watchtower.files import path_to_edit, write_atomically
from watchtower.history.fixes import Fix
from watchtower.history.past import PastCommit
from watchtower.text import counted, one_line
from watchtower.words import split_words

WEAK = 2  # a draft of less worth is offered only where there is no better
_LINE_WIDTH = 100
_SAYS_NOTHING = (
    "",
    "src",
    "lib",
    "index",
    "mod",
    "init",
    "main",
    "base",
    "internal",
    "pkg",
    "versions",
    "utils",
)


@dataclass(frozen=True)
class Suggestion:
    kind: Literal["companion", "siblings", "repeat-offender"]
    dimension: Dimension
    summary: str
    evidence: list[str]
    worth: float  # only for ordering
    fixes: tuple[PastCommit, ...] = ()
    fires: int = 0

    def as_json(self) -> dict[str, object]:
        dimension = self.dimension
        return {
            "name": dimension.name,
            "kind": self.kind,
            "severity": dimension.severity,
            "paths": dimension.paths,
            "exclude": dimension.exclude,
            "contains": dimension.contains,
            "unless_changed": dimension.unless_changed,
            "checks": [check.quoted for check in dimension.checks],
            "summary": self.summary,
            "evidence": self.evidence,
            "fires": self.fires,
        }


@dataclass(frozen=True)
class Addition:
    """The checklist's file before and after one more dimension."""

    root: Path
    name: str
    before: bytes
    after: bytes

    @classmethod
    def of(cls, root: Path, dimension: Dimension) -> "Addition":
        source, name = _current(root)
        return cls(root, name, source, with_dimension(source, dimension))

    def write(self) -> None:
        if _current(self.root) != (self.before, self.name):
            raise WatchtowerError(f"{self.name} has changed meanwhile; run this again")
        write_atomically(path_to_edit(self.root, self.name), self.after)


def _current(root: Path) -> tuple[bytes, str]:
    return read_checklist(root) if find(root) else (b"", LOCATIONS[-1])


def repeat_offender(dimension: Dimension, fixes: list[Fix], about: str, worth: float) -> Suggestion:
    commits = tuple(fix.commit for fix in fixes)
    evidence = [commit.cited for commit in commits]
    plain = sum(fix.says_so for fix in fixes)
    more = f" and {counted(len(fixes) - plain, 'other small change')}" * (plain < len(fixes))
    summary = f"{counted(plain, 'fix', 'fixes')}{more} {about}"
    return Suggestion("repeat-offender", dimension, summary, evidence, worth, commits)


def varied(
    drafts: list[Suggestion], likeness: Callable[[Suggestion], Hashable], factor: float
) -> list[Suggestion]:
    """Best first. Drafts that are alike ask the same, so each further one is worth less."""
    seen: Counter[Hashable] = Counter()
    lowered = []
    for one in sorted(drafts, key=lambda one: -one.worth):
        lowered.append(replace(one, worth=one.worth * factor ** seen[likeness(one)]))
        seen[likeness(one)] += 1
    return lowered


def name_after(path: str, parts: int = 1) -> str:
    """From the last parts of a path that say something."""
    words_of = (split_words(part) for part in splitext(path)[0].split("/"))
    telling = [words for words in words_of if "".join(words).lower() not in _SAYS_NOTHING]
    words = [word.lower() for words in telling[-parts:] for word in words]
    return "-".join(list(dict.fromkeys(words))[-4:])


def unused_name(name: str, taken: Collection[str]) -> str:
    name = name or "files"
    options = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2)))
    return next(option for option in options if option not in taken)


def as_yaml(dimension: Dimension, comments: Iterable[str] = (), indent: str = "  ") -> str:
    """An entry of `dimensions:`."""
    lines = [f"{dimension.name}:", *(f"  # {one_line(comment)}" for comment in comments)]
    for key in ("paths", "exclude", "contains", "unless_changed"):
        lines += _list(key, getattr(dimension, key))
    lines += [f"  severity: {dimension.severity}", "  checks:"]
    for check in dimension.checks:
        lines += [f"    - tag: {check.tag}", f"      check: {_quoted(check.text)}"]
    return "".join(f"{indent}{line}\n" for line in lines)


def with_dimension(source: bytes, dimension: Dimension) -> bytes:
    """The checklist `source` with one more dimension, and every other line as it was."""
    before = examine(source)[0]
    lines = source.splitlines(keepends=True)
    newline = b"\r\n" if b"\r\n" in source else b"\n"
    if lines and not lines[-1].endswith(b"\n"):
        lines[-1] += newline
    place, indent = _end_of_dimensions(source, lines, newline)
    gap = "\n" if before.dimensions else ""
    lines.insert(place, (gap + as_yaml(dimension, indent=indent)).encode().replace(b"\n", newline))
    edited = b"".join(lines)
    after, faults, _ = examine(edited)
    wanted = [one.section for one in (*before.dimensions.values(), dimension)]
    if faults or [one.section for one in after.dimensions.values()] != wanted:
        raise WatchtowerError("this checklist's layout cannot be added to safely; paste it in")
    return edited


def _end_of_dimensions(source: bytes, lines: list[bytes], newline: bytes) -> tuple[int, str]:
    """The line before which to insert, and the indent. Opens `dimensions:` in `lines` if needed."""
    root = compose(source)
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    for number, (key, value) in enumerate(entries):
        if key.value != "dimensions":
            continue
        if not value.value:
            line = value.start_mark.line
            lines[line] = re.sub(rb"[ \t]*\{\s*\}", b"", lines[line], count=1)
            return line + 1, "  "
        following = entries[number + 1 :]
        end = following[0][0].start_mark.line if following else len(lines)
        while end and (lines[end - 1].isspace() or lines[end - 1].startswith((b"#", b"..."))):
            end -= 1
        return end, " " * value.value[0][0].start_mark.column
    lines.append(b"dimensions:" + newline)
    return len(lines), "  "


def _list(key: str, items: tuple[str, ...]) -> list[str]:
    line = f"  {key}: [{', '.join(map(_quoted, items))}]"
    if len(line) + 2 > _LINE_WIDTH:
        return [f"  {key}:", *(f"    - {_quoted(item)}" for item in items)]
    return [line] if items else []


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
