"""The comment blocks of a source file, each with the code that it speaks about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from watchtower.census import symbols
from watchtower.census.languages import Span, comment_spans
from watchtower.census.passages import MAX_CHARACTERS, Passage, Setting
from watchtower.census.worktree import Unreadable

MAX_LINES = 30  # a longer block is cut between paragraphs, so that a finding stays easy to locate
_CONTEXT_LINES = 5
_ATTRIBUTE_LINES = 20

_GENERATED = re.compile(
    r"@generated|\bgenerated\b.{0,80}\bdo not (edit|modify)"
    r"|\bdo not (edit|modify).{0,80}\bgenerated"
    r"|<auto-?generated"
    r"|^\W*(this (file|code) (is|was|has been) )?(auto-?|automatically )generated (by|from|file)",
    re.IGNORECASE | re.DOTALL,
)
_MARKERS = re.compile(r"^\s*(?://[/!]*|/\*[*!]*|\*+(?!/)|#+:?)? ?")
# Where `//` and `#` do not open a comment, a line that starts with a dash is not a list item.
_OTHER_MARKERS = re.compile(r"^\s*(?:--+(?:\[\[| ?\|)?|;+|%+|!+|\(\*+|\{-\|?|<!--|=begin|=end)? ?")
_CLOSING = re.compile(r"(?:\*/|\*\)|-\}|-->)$")
_DOC_MARKUP = re.compile(r"</?(?:summary|remarks|para|c)>|<(?:see|paramref) \w+=\"|\" ?/>")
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
    r"|noinspection|MARK:|!/|-\*-|rubocop:|frozen_string_literal|:nodoc:|shellcheck |phpcs:"
    r"|@phpstan-|@psalm-|ReSharper )"
    r"(?!.* (?:--|//) \w)"  # unless a reason follows
)
_TAG = re.compile(
    r"@(param|returns?|throws|example|default|see|author)\b|:(param|type|rtype|returns?|raises)\b"
    r"|<(param|typeparam|returns|exception|example|inheritdoc)\b"
    r"|@api((?!Note)[A-Z]|\s+\{)"
    r"|- ([Pp]arameter|[Rr]eturns|[Tt]hrows)|(Args|Arguments|Parameters|Raises):$"
)
_FENCE = re.compile(r"```|~~~(?!~)")
_CODE = re.compile(r"[\w.\[\]]+ ?[:+]?= \S+$|[\w.]+\(.*\)$|>>> |[\w, ]+ := |return \w+, \w")
_FOUR_WORDS = re.compile(r"(?:\b[a-z]+,? ){4}")
_RUST_TEST = re.compile(r"(\s*)#\[(cfg\((all\()?test\b|(\w+::)?test\b)")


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


def parse(name: str, text: str) -> list[Passage]:
    lines = text.split("\n")
    tests = inline_tests(name, lines)
    blocks = _join((span for span in comment_spans(name, text) if span.row not in tests), lines)
    if any(
        block.first < 20 and _GENERATED.search(" ".join(block.lines[:8])) for block in blocks[:3]
    ):
        raise Unreadable("generated")
    commented = {n for b in blocks for n in range(b.first + b.trailing, b.last + 1)}
    code = ["" if number in commented else line[:200] for number, line in enumerate(lines)]
    opening = next(
        (n for n, line in enumerate(code) if line.strip() and not line.startswith(("#!/", "<?"))),
        len(code),
    )
    return [one for block in blocks for one in _passages(name, block, code, opening)]


def inline_tests(name: str, lines: list[str]) -> set[int]:
    """The rows of a Rust file's own tests, which end where their indentation does."""
    rows: set[int] = set()
    for first, line in enumerate(lines if name.endswith(".rs") else ()):
        if first not in rows and (test := _RUST_TEST.match(line)):
            ending = re.compile(rf"{test[1]}(?:\}}|[^\s/].*[;}}]$)")
            last = next((n for n in range(first, len(lines)) if ending.match(lines[n])), len(lines))
            while first and lines[first - 1].lstrip().startswith("//"):
                first -= 1
            rows.update(range(first, last + 1))
    return rows


def _join(spans: Iterator[Span], source: list[str]) -> list[_Block]:
    """Comments on consecutive lines are one block, since sentences wrap."""
    blocks: list[_Block] = []
    for row, column, raw in spans:
        trailing = column > 200 or bool(source[row][:column].strip())
        if _QUOTES.match(raw):
            if not _continues_an_expression(source, row):
                lines = [line.strip() for line in _QUOTES.sub("", raw).split("\n")]
                blocks.append(_Block(row, lines, trailing, column, docstring=True))
            continue
        markers = _MARKERS if raw.startswith(("/", "#")) else _OTHER_MARKERS
        lines = [markers.sub("", line, 1).rstrip() for line in _CLOSING.sub("", raw).split("\n")]
        last = blocks[-1] if blocks else None
        follows = last and not last.docstring and not trailing and last.last + 1 == row
        if last and follows and (not last.trailing or last.column == column):
            last.lines += lines
        else:
            marked = raw.startswith(("///", "/**"))
            blocks.append(_Block(row, lines, trailing, column, marked_as_doc=marked))
    return blocks


def _continues_an_expression(source: list[str], row: int) -> bool:
    """A lexer takes any long string at the start of a line for a docstring."""
    above = source[row - 1].partition("#")[0].rstrip() if row else ""
    return above.endswith(("(", "[", ",", "=", "\\"))


def _passages(name: str, block: _Block, code: list[str], opening: int) -> Iterator[Passage]:
    context = _context(block, code)
    setting, symbol = symbols.declared(context)
    attached = block.last + 1 < len(code) and code[block.last + 1].strip()
    if block.last < opening and (
        block.docstring or not (setting is not Setting.STATEMENT and attached)
    ):
        setting, symbol = Setting.MODULE, ""
    prose, is_doc = _prose(block.lines), block.docstring or block.marked_as_doc
    start = _after_licence(block.lines) if block.first < 20 and not symbol else 0
    for first, last in _parts(block.lines, start):
        text = "\n".join(prose[first : last + 1]).strip()[:MAX_CHARACTERS]
        if name.endswith(".cs"):
            text = _DOC_MARKUP.sub("", text).strip()
        if len(text) > 5:
            line, line_end = block.first + first + 1, block.first + last + 1
            yield Passage(name, line, line_end, text, setting, context, "", is_doc, symbol)


def _after_licence(lines: list[str]) -> int:
    """Where a header goes on after its last legal paragraph."""
    legal = [number for number, line in enumerate(lines) if _LICENCE.search(line)]
    if not legal:
        return 0
    worded = [any(map(str.isalpha, line)) for line in lines]
    starts = (n for n in range(legal[-1] + 1, len(lines)) if worded[n] and not worded[n - 1])
    return next(starts, len(lines))


def _context(block: _Block, code: list[str]) -> str:
    """The code from the comment to the next blank line; for a docstring, what it documents."""
    if block.trailing:
        return code[block.first][: block.column]
    if block.docstring:
        above = reversed(code[max(0, block.first - 15) : block.first])
        heads = (line for line in above if line[: block.column].strip() or not block.column)
        return next((line for line in heads if line.strip()[:1] not in ")]"), "")
    context: list[str] = []
    for line in code[block.last + 1 : block.last + 2 + _ATTRIBUTE_LINES]:
        if line.strip():
            context.append(line)
        elif context:
            break
    whole = "\n".join(context)
    attributes = whole.count("\n") - symbols.without_attributes(whole).count("\n")
    return "\n".join(context[: attributes + _CONTEXT_LINES])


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
