"""The comment blocks of a source file, each with the code that it speaks about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from watchtower.census.grammars import capture
from watchtower.census.passages import MAX_CHARACTERS, Passage, Setting
from watchtower.census.worktree import Unreadable

MAX_LINES = 30  # a longer block is cut between paragraphs, so that a finding stays easy to locate
_CONTEXT_LINES = 5

_GENERATED = re.compile(
    r"@generated|\bgenerated\b.{0,80}\bdo not (edit|modify)"
    r"|\bdo not (edit|modify).{0,80}\bgenerated"
    r"|^\W*(this (file|code) (is|was|has been) )?(auto-?|automatically )generated (by|from|file)",
    re.IGNORECASE | re.DOTALL,
)
_MARKERS = re.compile(r"^\s*(?://[/!]*|/\*[*!]*|\*+(?!/)|#+:?)? ?")
_QUOTES = re.compile(r"""^[rRuU]?("{3}|'{3}|"|')|("{3}|'{3}|"|')$""")
_LICENCE = re.compile(
    r"copyright\b|SPDX-License|licensed (under|to)|permission is hereby|all rights reserved"
    r"|redistribution and use|without (any )?warrant|public license"
    r"|\bwarranties\b|\bliable\b|under the license|gnu\.org/licenses|\bas is\b[\"']",
    re.IGNORECASE,
)
_PRAGMA = re.compile(
    r"(noqa|pragma|type: ?ignore|pylint|pyright|mypy:|ruff:|fmt:|eslint-|@ts-|prettier-"
    r"|biome-ignore|istanbul |c8 |nolint|NOLINT|go:\w|\+build|swiftlint|swift-format|clang-format"
    r"|noinspection|MARK:|!/|-\*-)"
    r"(?!.* (?:--|//) \w)"  # unless a reason follows
)
_TAG = re.compile(
    r"@(param|returns?|throws|example|default|see|author)\b|:(param|type|rtype|returns?|raises)\b"
    r"|@api((?!Note)[A-Z]|\s+\{)"
    r"|- ([Pp]arameter|[Rr]eturns|[Tt]hrows)|(Args|Arguments|Parameters|Raises):$"
)
_FENCE = re.compile(r"```|~~~(?!~)")
_CODE = re.compile(r"[\w.\[\]]+ ?[:+]?= \S+$|[\w.]+\(.*\)$|>>> |[\w, ]+ := |return \w+, \w")
_FOUR_WORDS = re.compile(r"(?:\b[a-z]+,? ){4}")
_DECORATION = re.compile(r"\s*(#\[|@\w+(\(.*|\s*)$|#\s*(if|else|endif))")
_MODIFIERS = (
    r"\s*(?:(?:pub(?:\(\w+\))?|public|private|protected|internal|fileprivate|open|export|default"
    r"|static|final|abstract|async|unsafe|override|mutating|extern|inline|declare|@\w+)\s+)*"
)
_DECLARATIONS = {
    Setting.FUNCTION: re.compile(
        _MODIFIERS + r"(?:(?:const )?fn|func|def|function|init|constructor)\b"
        r"|\s*(?:public|private|protected|static)\s[^=(]*\("
        r"|\w[\w *]+[ *]\w+ ?\(|static [\w *]+$"
        r"|(?:export )?const \w+ = (?:async )?(?:<.*>)?\("
    ),
    Setting.TYPE: re.compile(
        _MODIFIERS + r"(?:class|struct|enum|trait|interface|protocol|type|typedef|actor|impl)\b"
    ),
    Setting.CONSTANT: re.compile(
        r"#\s*define\b|(?:export )?(?:const|var|let|static(?=.*[=;]))\b"
        r"|\s*(?:\w+(?:\(\w+\))? ){0,2}(?:static (?:final|let|readonly)|final static)\b"
        r"|" + _MODIFIERS + r"(?:const |let )?_*[A-Z][A-Z\d_]{2,}\b(?::[^=]*)? *="
    ),
}
_TEST_ATTRIBUTE = re.compile(rb"#\[(cfg\((all\()?test\b|(\w+::)?test\b)")


class Parsed(NamedTuple):
    passages: list[Passage]
    imports: list[str]


@dataclass
class _Block:
    first: int  # counted from 0
    lines: list[str]
    trailing: bool  # it follows code on the same line
    column: int
    docstring: bool = False
    marked_as_doc: bool = False

    @property
    def last(self) -> int:
        return self.first + len(self.lines) - 1


def parse(name: str, text: str) -> Parsed:
    source = text.encode()
    nodes = capture(name, source)
    tests = list(_test_ranges(nodes.get("attribute", [])))

    def outside_tests(*kinds: str) -> list[Node]:
        found = sorted(
            (n for kind in kinds for n in nodes.get(kind, [])), key=lambda n: n.start_byte
        )
        return [node for node in found if not any(node.start_byte in span for span in tests)]

    blocks = _join(outside_tests("comment", "docstring"), source)
    if any(
        block.first < 20 and _GENERATED.search(" ".join(block.lines[:8])) for block in blocks[:3]
    ):
        raise Unreadable("generated")
    lines = text.split("\n")
    commented = {n for b in blocks for n in range(b.first + b.trailing, b.last + 1)}
    code = ["" if number in commented else line[:200] for number, line in enumerate(lines)]
    opening = next((number for number, line in enumerate(code) if line.strip()), len(code))
    passages = [one for block in blocks for one in _passages(name, block, code, opening)]
    imports = [source[n.start_byte : n.end_byte].decode() for n in outside_tests("import")]
    return Parsed(passages, imports)


def _test_ranges(attributes: list[Node]) -> Iterator[range]:
    """Rust keeps its tests in the file that they test."""
    end = 0
    for attribute in sorted(attributes, key=lambda node: node.start_byte):
        if attribute.start_byte < end or not _TEST_ATTRIBUTE.match(attribute.text or b""):
            continue
        first = last = attribute
        while (before := first.prev_sibling) and before.type.endswith("comment"):
            first = before
        while last.type.endswith(("attribute_item", "comment")) and (after := last.next_sibling):
            last = after
        end = last.end_byte
        yield range(first.start_byte, end)


def _join(nodes: list[Node], source: bytes) -> list[_Block]:
    """Comments on consecutive lines are one block, since sentences wrap."""
    blocks: list[_Block] = []
    for node in nodes:
        start, (row, column) = node.start_byte, node.start_point
        raw = source[start : node.end_byte].decode().rstrip()
        trailing = column > 200 or bool(source[start - column : start].strip())
        if node.type == "string":
            lines = [line.strip() for line in _QUOTES.sub("", raw).split("\n")]
            blocks.append(_Block(row, lines, trailing, column, docstring=True))
            continue
        lines = [_MARKERS.sub("", line, 1).rstrip() for line in raw.removesuffix("*/").split("\n")]
        last = blocks[-1] if blocks else None
        follows = last and not last.docstring and not trailing and last.last + 1 == row
        if last and follows and (not last.trailing or last.column == column):
            last.lines += lines
        else:
            marked = raw.startswith(("///", "/**"))
            blocks.append(_Block(row, lines, trailing, column, marked_as_doc=marked))
    return blocks


def _passages(name: str, block: _Block, code: list[str], opening: int) -> Iterator[Passage]:
    context = _context(block, code)
    setting = _setting(block, context, code, opening)
    prose, is_doc = _prose(block.lines), block.docstring or block.marked_as_doc
    start = _after_licence(block.lines) if setting is Setting.MODULE else 0
    for first, last in _parts(block.lines, start):
        text = "\n".join(prose[first : last + 1]).strip()[:MAX_CHARACTERS]
        if len(text) > 5:
            line, line_end = block.first + first + 1, block.first + last + 1
            yield Passage(
                name, line, line_end, text, setting, "\n".join(context), is_doc_comment=is_doc
            )


def _after_licence(lines: list[str]) -> int:
    """Where a header goes on after its last legal paragraph."""
    legal = [number for number, line in enumerate(lines) if _LICENCE.search(line)]
    if not legal:
        return 0
    worded = [any(map(str.isalpha, line)) for line in lines]
    starts = (n for n in range(legal[-1] + 1, len(lines)) if worded[n] and not worded[n - 1])
    return next(starts, len(lines))


def _context(block: _Block, code: list[str]) -> list[str]:
    """The code from the comment to the next blank line; for a docstring, what it documents."""
    if block.trailing:
        return [code[block.first][: block.column]]
    if block.docstring:
        above = reversed(code[max(0, block.first - 15) : block.first])
        heads = (line for line in above if line[: block.column].strip() or not block.column)
        return [next((line for line in heads if line.strip()[:1] not in ")]"), "")]
    context: list[str] = []
    for line in code[block.last + 1 : block.last + 2 + _CONTEXT_LINES]:
        if line.strip():
            context.append(line)
        elif context:
            break
    return context[:_CONTEXT_LINES]


def _setting(block: _Block, context: list[str], code: list[str], opening: int) -> Setting:
    head = next((line for line in context if not _DECORATION.match(line)), "")
    declared = next((kind for kind, shape in _DECLARATIONS.items() if shape.match(head)), None)
    attached = block.last + 1 < len(code) and code[block.last + 1].strip()
    if block.last < opening and (block.docstring or not (declared and attached)):
        return Setting.MODULE
    return declared or Setting.STATEMENT


def _prose(lines: list[str]) -> list[str]:
    """`lines` with examples, pragmas, parameter lists and commented-out code blanked."""
    prose, fenced, tagged = [], False, False
    for line in map(str.strip, lines):
        fence = bool(_FENCE.match(line))
        fenced ^= fence
        tagged = bool(line and (tagged or _TAG.match(line)))  # a tag runs to the next blank line
        code_like = line.endswith((";", "{", "}")) or _CODE.match(line)
        is_code = code_like and not _FOUR_WORDS.search(line[:200])
        is_rule = not line.strip("=-*~─━ ")
        skipped = fence or fenced or tagged or is_code or is_rule or _PRAGMA.match(line)
        prose.append("" if skipped else line)
    return prose


def _parts(lines: list[str], first: int) -> Iterator[tuple[int, int]]:
    while len(lines) - first > MAX_LINES:
        breaks = [n for n in range(first + 5, first + MAX_LINES) if not lines[n].strip()]
        end = breaks[-1] if breaks else first + MAX_LINES
        yield first, end - 1
        first = end + bool(breaks)
    if first < len(lines):
        yield first, len(lines) - 1
