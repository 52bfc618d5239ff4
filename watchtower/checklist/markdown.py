"""A Markdown file as a flat run of blocks, without front matter, code blocks or comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from watchtower.errors import WatchtowerError
from watchtower.text import one_line

BOLD = 7  # the level of a bold line that serves as a heading

_PARSER = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n(?=[\w-]+:|#.*\n[\w-]+:)(?s:.*?)\n(?:---|\.\.\.)[ \t]*$", re.M
)
_BOLD_LINE = re.compile(r"[^\w\s*>#|+`-]{0,3} ?(\*\*|__)(?!\s)(?:(?!\1).)+\1:?\s*")
_CHECKBOX = re.compile(r"(?:\[\s?[xX✓✔~-]?\s?\]|[☐☑☒□]\ufe0f?)\s*")
_PICK_ONE = re.compile(
    r"\b(?:types?|kind|category|nature) of (?:the |this )?(?:changes?|PR|MR|pull request)\b"
    r"|\b(?:changes?|PR|MR|pull request) (?:types?|kind|category)\b|^\W*(?:type|kind)s?\W*$"
    r"|\b(?:pick|choose|select|check|tick) (?:only |exactly |at least )?one\b",
    re.I,
)
_CHOICE = re.compile(
    r"\W*(?:bug ?fix|fix|(?:new )?feat(?:ure)?|breaking change|refactor(?:ing)?|chore|yes|no"
    r"|none|(?:low|medium|moderate|high|critical|small|large|major|minor|patch)(?: \w+)?"
    r"|X?[SML]|P\d)(?:\s*$|\s+[^\w\s]|[:(/,.])",
    re.I,
)
_HTML_TITLE = re.compile(r"<(?:summary|h[1-6])>(?:<\w+>)*([^<]+)")


@dataclass(frozen=True)
class Heading:
    text: str
    line: int
    level: int


@dataclass(frozen=True)
class Paragraph:
    text: str
    line: int


@dataclass(frozen=True)
class Entry:
    text: str
    line: int
    checkbox: bool
    blocks: tuple["Block", ...]  # whatever follows its first paragraph
    last_line: int  # of everything nested in it


@dataclass(frozen=True)
class Listing:
    entries: tuple[Entry, ...]
    numbered: bool

    def nested(self) -> Iterator[Entry]:
        """The entries at every depth."""
        for entry in self.entries:
            yield entry
            for block in entry.blocks:
                if isinstance(block, Listing):
                    yield from block.nested()


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    line: int


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[Row, ...]


Block = Heading | Paragraph | Listing | Table


def decode(content: bytes, name: str) -> str:
    source = content.decode("utf-8-sig", errors="replace")
    if source.count("\0") > len(source) // 10:
        raise WatchtowerError(f"{name} is UTF-16 or binary; save it as UTF-8")
    return source.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def is_pick_one(title: str, listing: Listing) -> bool:
    """Whether a template's list offers choices, as "Type of change" does, and not checks."""
    choices = sum(bool(_CHOICE.match(entry.text)) for entry in listing.entries)
    return bool(_PICK_ONE.search(title)) or choices >= max(2, len(listing.entries) / 3)


def parse(source: str) -> list[Block]:
    source = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), source)
    lines = source.replace("\u00a0", " ").split("\n")
    # CommonMark folds a bold line, and a list under it that starts at 2, into one paragraph.
    bold = {number for number, line in enumerate(lines, 1) if _BOLD_LINE.fullmatch(line)}
    for number in bold:
        lines[number - 1] = f"###### {lines[number - 1]}"
    try:
        return list(_blocks(SyntaxTreeNode(_PARSER.parse("\n".join(lines))).children, bold, lines))
    except RecursionError:
        raise WatchtowerError("its markup is nested too deeply; simplify it") from None


def _blocks(nodes: list[SyntaxTreeNode], bold: set[int], lines: list[str]) -> Iterator[Block]:
    for node in nodes:
        line = _line(node)
        match node.type:
            case "heading":
                yield Heading(_text(node), line, BOLD if line in bold else int(node.tag[1]))
            case "paragraph":
                yield Paragraph(_text(node), line)
            case "bullet_list" | "ordered_list":
                entries = tuple(_entry(child, bold, lines) for child in node.children)
                yield Listing(entries, node.type == "ordered_list")
            case "table":
                head, *rows = (
                    Row(tuple(map(_text, row.children)), _line(row))
                    for part in node.children
                    for row in part.children
                )
                yield Table(head.cells, tuple(rows))
            case "blockquote":
                yield from _blocks(node.children, bold, lines)
            case "html_block" if not node.content.lstrip().startswith("<!--"):
                if title := _HTML_TITLE.search(node.content):
                    yield Heading(one_line(title[1]), line, BOLD)


def _entry(node: SyntaxTreeNode, bold: set[int], lines: list[str]) -> Entry:
    blocks = list(_blocks(node.children, bold, lines))
    text = ""
    if blocks and isinstance(first := blocks[0], Paragraph | Heading):
        text, blocks = first.text, blocks[1:]
    box = _CHECKBOX.match(text)
    line, last_line = _line(node), node.map[1] if node.map else 0
    while last_line > line and not lines[last_line - 1].strip(" \t>"):
        last_line -= 1
    return Entry(text[box.end() :] if box else text, line, bool(box), tuple(blocks), last_line)


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _text(node: SyntaxTreeNode) -> str:
    """The words as a reader sees them. Code keeps its backticks, and struck text its tildes."""
    return one_line(_inline(node))


def _inline(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return node.content
        case "code_inline":
            return f"`{node.content}`"
        case "softbreak" | "hardbreak":
            return " "
        case "html_inline":  # more often a placeholder such as <name> than a tag
            return " " if node.content.startswith(("<!--", "<br")) else node.content
    inner = "".join(map(_inline, node.children))
    return f"~~{inner}~~" if node.type == "s" else inner
