"""Parses a source file with tree-sitter, and picks out the few nodes that a census needs."""

from functools import cache
from importlib import import_module
from os.path import splitext
from time import process_time
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from watchtower.census.worktree import Unreadable

_MAX_SECONDS = 3
_CHUNK_BYTES = 1024


class Grammar(NamedTuple):
    package: str
    query: str
    loader: str = "language"


_SCRIPT = """(comment) @comment
    (import_statement source: (_) @import) (export_statement source: (_) @import)
    (call_expression function: (identifier) @name (#eq? @name "require") arguments: (_) @import)"""
_C = "(comment) @comment (preproc_include path: (_) @import)"
_SUFFIXES = {
    ".py": Grammar(
        "python",
        """(comment) @comment [(import_statement) (import_from_statement)] @import
        (expression_statement . (string) @docstring .)""",
    ),
    ".js .jsx .mjs .cjs": Grammar("javascript", _SCRIPT),
    ".ts .mts .cts": Grammar("typescript", _SCRIPT, "language_typescript"),
    ".tsx": Grammar("typescript", _SCRIPT, "language_tsx"),
    ".rs": Grammar(
        "rust",
        """[(line_comment) (block_comment)] @comment (use_declaration argument: (_) @import)
        (attribute_item) @attribute""",
    ),
    ".go": Grammar("go", "(comment) @comment (import_spec path: (_) @import)"),
    ".swift": Grammar("swift", "[(comment) (multiline_comment)] @comment"),
    ".java": Grammar("java", "[(line_comment) (block_comment)] @comment"),
    ".c .h": Grammar("c", _C),
    ".cc .cpp .cxx .hh .hpp": Grammar("cpp", _C),
}
_GRAMMARS = {suffix: grammar for group, grammar in _SUFFIXES.items() for suffix in group.split()}


def is_source(name: str) -> bool:
    return splitext(name)[1] in _GRAMMARS


def capture(name: str, source: bytes) -> dict[str, list[Node]]:
    """The `comment`, `docstring`, `import` and `attribute` nodes of a file."""
    parser, query = _load(_GRAMMARS[splitext(name)[1]])
    deadline = process_time() + _MAX_SECONDS

    def is_late(_offset: int = 0) -> bool:
        return process_time() > deadline

    # Recovery from nonsense can take hours, so the source ends when time does.
    tree = parser.parse(lambda at, _: b"" if is_late() else source[at : at + _CHUNK_BYTES])
    nodes = QueryCursor(query).captures(tree.root_node, progress_callback=is_late)
    if is_late():
        raise Unreadable(f"not parsed within {_MAX_SECONDS} s")
    return nodes


@cache
def _load(grammar: Grammar) -> tuple[Parser, Query]:
    package = import_module(f"tree_sitter_{grammar.package}")
    language = Language(getattr(package, grammar.loader)())
    return Parser(language), Query(language, grammar.query)
