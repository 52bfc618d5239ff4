"""Turns bytes into a YAML node tree of bounded size, or says in plain words why it cannot."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from watchtower.checklist.location import MAX_BYTES

MAX_DEPTH = 20
MAX_EXPANDED_CHARACTERS = 1_000_000


@dataclass(unsafe_hash=True)
class Fault(Exception):
    line: int
    message: str


class _BoundedLoader(yaml.SafeLoader):
    """Weighs the tree as if aliases were written out, so that a few bytes cannot become many."""

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._depth = 0
        self._weight = 0
        self._weights: dict[int, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        line, before = event.start_mark.line + 1, self._weight
        if self._depth >= MAX_DEPTH:
            raise Fault(line, f"nested past the limit of {MAX_DEPTH} levels; flatten it")
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if not isinstance(event, yaml.AliasEvent):
            self._weight += 1 + len(getattr(event, "value", ""))
            self._weights[id(node)] = self._weight - before
        elif id(node) in self._weights:
            self._weight += self._weights[id(node)]
        else:
            raise Fault(line, "an alias refers to the value that holds it; write the value out")
        if self._weight > MAX_EXPANDED_CHARACTERS:
            limit = f"{MAX_EXPANDED_CHARACTERS:,} characters"
            raise Fault(line, f"aliases expand past the limit of {limit}; use fewer")
        return node


def compose(source: bytes) -> yaml.Node | None:
    """Nodes, not values: they keep line numbers and duplicate keys, and `no` stays a word."""
    if len(source) > MAX_BYTES:
        raise Fault(1, f"the file is over the limit of {MAX_BYTES // 1024} KiB; shorten it")
    try:
        return _BoundedLoader(source).get_single_node()
    except yaml.reader.ReaderError as error:
        line = source[: error.position].count(b"\n") + 1
        raise Fault(
            line, "this is not UTF-8 text; save it as UTF-8, without control codes"
        ) from None
    except yaml.MarkedYAMLError as error:
        raise _explain(error) from None
    except (ValueError, OverflowError):  # PyYAML passes "\UFFFFFFFF" to chr() unchecked
        raise Fault(1, "a backslash escape names no character; use single quotes") from None


_VALUE_START = r"(?:^\s*-\s+|:\s+|[\[,]\s*)"
_SLIPS = (
    (r"^(?:<{7}|={7}|>{7})", "a merge conflict is unresolved; finish the merge"),
    (r"\t", "YAML allows no tab here; use spaces"),
    (r"\u00a0", "a no-break space stands where YAML needs a space; retype it"),
    (_VALUE_START + r"\*", 'YAML reads a leading * as an alias; put the glob in quotes: "*.md"'),
    (r"(?:-|:)\s+\[\w+\]\s+\S", 'YAML reads [tag] as a list; put the check in quotes: "[run] …"'),
    (r'"[^"]*\\', "a backslash is an escape inside double quotes; use / or single quotes"),
    (_VALUE_START + r"(?:[`@%!]|\{[^:]*\}\S)", "this starts with YAML syntax; put it in quotes"),
    (r":\s+[^\"'\[{\s].*:\s", "text that holds a colon needs quotes; put it in quotes"),
)


def _explain(error: yaml.MarkedYAMLError) -> Fault:
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    lines = (marks[0].buffer or "").splitlines()
    for mark in marks:
        text = lines[mark.line][:2000] if mark.line < len(lines) else ""
        for pattern, message in _SLIPS:
            if re.search(pattern, text):
                return Fault(mark.line + 1, message)
    unclosed = "quoted scalar" in (error.context or "")
    line = marks[-1 if unclosed else 0].line + 1
    problem = "a quote is never closed" if unclosed else error.problem
    return Fault(line, f"not valid YAML ({problem}); check the indentation and quotes here")
