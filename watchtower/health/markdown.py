"""A Markdown file as a flat run of blocks, without front matter, code blocks or comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from watchtower.errors import WatchtowerError
from watchtower.text import one_line

MAX_BYTES = 1024 * 1024
BOLD = 7  # the level of a bold line that serves as a heading

_PARSER = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n(?=[\w-]+:|#.*\n[\w-]+:)(?s:.*?)\n(?:---|\.\.\.)[ \t]*$", re.M
)
_BOLD_LINE = re.compile(r"[^\w\s*>#|+`-]{0,3} ?(\*\*|__)(?!\s)(?:(?!\1).)+\1:?\s*")
_CHECKBOX = re.compile(r"(?:\[\s?[xX✓✔~-]?\s?\]|[☐☑☒□]\ufe0f?)\s*")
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


def read(path: Path, name: str) -> list[Block]:
    if path.stat().st_size > MAX_BYTES:
        raise WatchtowerError(f"{name} is over the limit of 1 MiB; split it")
    source = path.read_text(encoding="utf-8-sig", errors="replace")
    if source.count("\0") > len(source) // 10:
        raise WatchtowerError(f"{name} is UTF-16 or binary; save it as UTF-8")
    try:
        return parse(source.replace("\0", ""))
    except RecursionError:
        raise WatchtowerError(f"{name} nests its markup too deeply; simplify it") from None


def parse(source: str) -> list[Block]:
    source = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), source)
    lines = source.replace("\u00a0", " ").split("\n")
    # CommonMark folds a bold line, and a list under it that starts at 2, into one paragraph.
    bold = {number for number, line in enumerate(lines, 1) if _BOLD_LINE.fullmatch(line)}
    for number in bold:
        lines[number - 1] = f"###### {lines[number - 1]}"
    return list(_blocks(SyntaxTreeNode(_PARSER.parse("\n".join(lines))).children, bold))


def _blocks(nodes: list[SyntaxTreeNode], bold: set[int]) -> Iterator[Block]:
    for node in nodes:
        line = _line(node)
        match node.type:
            case "heading":
                yield Heading(_text(node), line, BOLD if line in bold else int(node.tag[1]))
            case "paragraph":
                yield Paragraph(_text(node), line)
            case "bullet_list" | "ordered_list":
                entries = tuple(_entry(child, bold) for child in node.children)
                yield Listing(entries, node.type == "ordered_list")
            case "table":
                head, *rows = (
                    Row(tuple(map(_text, row.children)), _line(row))
                    for part in node.children
                    for row in part.children
                )
                yield Table(head.cells, tuple(rows))
            case "blockquote":
                yield from _blocks(node.children, bold)
            case "html_block" if not node.content.lstrip().startswith("<!--"):
                if title := _HTML_TITLE.search(node.content):
                    yield Heading(one_line(title[1]), line, BOLD)


def _entry(node: SyntaxTreeNode, bold: set[int]) -> Entry:
    blocks = list(_blocks(node.children, bold))
    text = ""
    if blocks and isinstance(first := blocks[0], Paragraph | Heading):
        text, blocks = first.text, blocks[1:]
    box = _CHECKBOX.match(text)
    return Entry(text[box.end() :] if box else text, _line(node), bool(box), tuple(blocks))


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
