"""Changes one value in YAML text, and no other character.

A round-trip library would re-indent, re-quote and re-wrap the whole file. PyYAML's marks say where
each value stands, which is enough to cut and paste.
"""

import json
import re
from typing import Any

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode

_SAFE_UNQUOTED = re.compile(r"[A-Za-z.][\w./*-]*")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_BLANK_LINE = re.compile(r"[ \t]*(?:\r?\n|\Z)")
_LINE_END = re.compile(r"[ \t]*(?:#[^\r\n]*)?(?:\r?\n|\Z)")


class _AsWritten(yaml.SafeLoader):
    """Keeps an alias as a value in its own place, where PyYAML would put the anchor's node."""

    def compose_node(self, parent: Node | None, index: Any) -> Node:
        if self.check_event(yaml.AliasEvent):
            alias = self.get_event()  # type: ignore[no-untyped-call]
            return ScalarNode("alias", "", alias.start_mark, alias.end_mark, style='"')
        return super().compose_node(parent, index)


def nodes(text: str) -> Node:
    root = yaml.compose(text, _AsWritten)
    assert root, "a checklist is never empty"
    return root


def quoted(value: str, like: Node | None = None) -> str:
    """`value` as YAML, in the quoting style of `like` where that can hold it."""
    style = like.style if isinstance(like, ScalarNode) else '"'
    if style == "'":
        return "'" + value.replace("'", "''") + "'"
    if style is None and _SAFE_UNQUOTED.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=False)


def replace(text: str, node: Node, written: str) -> str:
    return text[: node.start_mark.index] + written + text[_end(text, node) :]


def append(text: str, sequence: CollectionNode, written: str) -> str:
    """Add an item laid out like the last one."""
    start, end = _span(text, sequence, len(sequence.value) - 1)
    indent = _indent(text, start)
    newline = "\r\n" if "\r\n" in text else "\n"
    if sequence.flow_style:
        gap = " " if indent is None else newline + indent
        return f"{text[:end]},{gap}{written}{text[end:]}"
    end = _past(_REST_OF_LINE, text, end)
    return f"{text[:end]}{newline}{indent or ''}- {written}{text[end:]}"


def remove(text: str, collection: CollectionNode, position: int) -> str:
    """Cut an item, or a mapping's entry, with the comments inside it. Those above it stay."""
    start, end = _span(text, collection, position)
    if not collection.flow_style:
        return _cut(text, start, end)
    commas = _marks(text, yaml.FlowEntryToken)
    following = [comma for comma in commas if end <= comma < collection.end_mark.index]
    if following:
        comma = following[0]
        gap = "" if text[end:comma].isspace() else text[end:comma]
        return _cut(text[:end] + gap + text[comma + 1 :], start, end)
    if position == 0:
        return _cut(text, start, end)
    comma = max(comma for comma in commas if comma < start)
    if _indent(text, start) is None:
        return text[:comma] + text[end:]
    text = _cut(text, start, end)
    return text[:comma] + text[comma + 1 :]


def _cut(text: str, start: int, end: int) -> str:
    """Whole lines go if nothing else is on them."""
    indent = _indent(text, start)
    if indent is None or not _LINE_END.match(text, end):
        return text[:start] + text[end:].lstrip(" ")
    inner_comments = re.compile(rf"(?:{indent} +#[^\n]*(?:\n|\Z))*")
    before = text[: start - len(indent)]
    end = _past(inner_comments, text, _past(_LINE_END, text, end))
    if before.endswith(("\n\n", "\n\r\n")) and _BLANK_LINE.match(text, end):
        before = before[:-1].removesuffix("\r")  # one of the two blank lines that would meet
    return before + text[end:]


def _span(text: str, collection: CollectionNode, position: int) -> tuple[int, int]:
    item = collection.value[position]
    first, last = item if isinstance(collection, MappingNode) else (item, item)
    start = first.start_mark.index
    if not collection.flow_style and not isinstance(collection, MappingNode):
        start = max(dash for dash in _marks(text, yaml.BlockEntryToken) if dash < start)
    return start, _end(text, last)


def _end(text: str, node: Node) -> int:
    """PyYAML ends a block where the next value starts, past any comments in between."""
    while isinstance(node, CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return len(text[: node.end_mark.index].rstrip(" \r\n"))


def _indent(text: str, index: int) -> str | None:
    """None unless `index` is the first thing on its line."""
    before = text[text.rfind("\n", 0, index) + 1 : index]
    return None if before.strip() else before


def _past(pattern: re.Pattern[str], text: str, index: int) -> int:
    match = pattern.match(text, index)
    return match.end() if match else index


def _marks(text: str, kind: type[yaml.Token]) -> list[int]:
    """Where the scanner finds a dash or comma; one in a comment or a string does not count."""
    return [token.start_mark.index for token in yaml.scan(text) if isinstance(token, kind)]
