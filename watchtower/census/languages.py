"""Which files are source code, and where their comments are, by the lexers of Pygments."""

import re
from collections.abc import Iterator
from functools import cache
from mimetypes import types_map
from posixpath import splitext
from time import monotonic, process_time
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename, get_all_lexers, get_lexer_by_name
from pygments.token import Comment, String

from watchtower.census.worktree import Unreadable
from watchtower.paths import is_manifest

_MAX_SECONDS = 5
# The common languages. Pygments has several lexers for some of these suffixes, or none.
_COMMON = {
    suffix: language
    for language, suffixes in {
        "bash": ".sh .bash .zsh",
        "c": ".c .h",
        "cpp": ".cc .cpp .cxx .hh .hpp",
        "csharp": ".cs",
        "go": ".go",
        "java": ".java",
        "kotlin": ".kt .kts",
        "objective-c": ".m",
        "perl": ".pl .pm",
        "php": ".php",
        "python": ".py",
        "ruby": ".rb .rake",
        "rust": ".rs",
        "sql": ".sql",
        "swift": ".swift",
        "typescript": ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte",
    }.items()
    for suffix in suffixes.split()
}
# Modules of `pygments.lexers`.
_DATA = {"configs", "css", "data", "diff", "html", "make", "markup", "special", "textfmts"}
_MIXED_WITH_TEXT = {"templates"}
_OTHER_DATA = re.findall(
    r"\S+",
    """.config .crt .dist .env .example .gz .in .jar .jsonc .key .neon .otf .pem .plist .props
    .sample .sln .snk .targets .ttf .typed .webp .woff""",
)
_INTERPRETER = re.compile(r"#!.*?\b(?:(?:ba|da|k|z)?sh|(python|ruby|perl|php|node))[\d.]*\b")

# Lexing is most of a census's time, and most lines cannot open or close a comment or a string in
# any common language. The lexer is not given those.
_INERT_LINE = re.compile(
    r"(?![ \t]*+(?:[=|]|\w+\W*$))"  # these may end a heredoc or a literal
    r"""(?:[^"'`#/\\<%]++|<(?![<?!])/?|/>|"(?!"")[^"'`#\\]*+"|'(?!'')[^"'`#\\]*+')*+"""
)
# Nor is it given what follows the last line that could open or close a comment.
_MARKER = re.compile(r"#|//|/\*|\*/|--|\"{3}|'{3}|^=")
# In JSX and templates, an apostrophe or an address would open a string or a comment.
_MARKUP_TEXT = re.compile(r"(?<=\w)'(?=\w)|(?<=<)/|/(?=>)|(?<=http:)/|(?<=https:)/")


class Span(NamedTuple):
    row: int  # counted from 0
    column: int
    text: str  # with its markers


def is_source(name: str) -> bool:
    suffix = splitext(name)[1]
    if suffix in _COMMON:
        return True
    return _family(suffix) not in {"", *_DATA, *_MIXED_WITH_TEXT} and not is_manifest(name)


def is_script(first_line: str) -> bool:
    return bool(_INTERPRETER.match(first_line))


def may_be_code(name: str) -> bool:
    """For a file that is not read: whether its name leaves open that it is a program."""
    suffix = splitext(name)[1].lower()
    is_data = suffix in types_map or suffix in _OTHER_DATA or _family(suffix) in _DATA
    return suffix[1:].isalpha() and not is_data


def comment_spans(name: str, text: str) -> Iterator[Span]:
    """The comments and docstrings of a source file, in order."""
    suffix, lines = splitext(name)[1], text.split("\n")
    rows = [
        row
        for row, line in enumerate(lines)  # a heredoc needs its first line
        if suffix not in _COMMON or "<<" in lines[row - 1] or not _is_inert(line)
    ]
    while rows and suffix in _COMMON and not _MARKER.search(lines[rows[-1]]):
        rows.pop()
    lexed = "".join(f"{lines[row]}\n" for row in rows)
    if _COMMON.get(suffix) == "typescript":
        lexed = _MARKUP_TEXT.sub(_without_markup, lexed)
    index = position = 0
    for start, end in _comment_offsets(_lexer(suffix or _script_suffix(lines[0])), lexed):
        comment = lexed[start:end]
        start, end = start + len(comment) - len(comment.lstrip()), start + len(comment.rstrip())
        if start < end:
            index, position = index + lexed.count("\n", position, start), start
            covered = lines[rows[index] : rows[index + lexed.count("\n", start, end)] + 1]
            covered[-1] = covered[-1][: end - lexed.rfind("\n", 0, end) - 1]
            column = start - lexed.rfind("\n", 0, start) - 1
            yield Span(rows[index], column, "\n".join(covered)[column:])


def _is_inert(line: str) -> bool:
    if "*/" in line or "--" in line or not _INERT_LINE.fullmatch(line):
        return False
    return sum(map(line.count, ")]}")) <= sum(map(line.count, "([{"))


def _without_markup(match: re.Match[str]) -> str:
    closes_a_comment = match.string[match.start() - 1] == "*"
    return match[0] if closes_a_comment else " "


def _comment_offsets(lexer: Lexer, text: str) -> list[list[int]]:
    """A lexer may give one comment as several tokens."""
    offsets: list[list[int]] = []
    # Asking for the time on the processor is a system call, so the clock is read first.
    soonest, deadline = monotonic() + _MAX_SECONDS, process_time() + _MAX_SECONDS
    for start, kind, value in lexer.get_tokens_unprocessed(text):
        if monotonic() >= soonest and process_time() >= deadline:
            raise Unreadable(f"not parsed within {_MAX_SECONDS} s")
        if _is_comment(kind) and text.startswith(value, start):
            goes_on = offsets and offsets[-1][1] == start
            if goes_on and (text[start - 1] != "\n" or text.startswith("/*", offsets[-1][0])):
                offsets[-1][1] += len(value)
            else:
                offsets.append([start, start + len(value)])
    return offsets


@cache
def _is_comment(kind: tuple[str, ...]) -> bool:
    directives = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
    return kind == String.Doc or (kind[:1] == Comment and kind not in directives)


def _script_suffix(first_line: str) -> str:
    interpreter = _INTERPRETER.match(first_line)
    suffixes = {"python": ".py", "ruby": ".rb", "perl": ".pl", "php": ".php", "node": ".js"}
    return suffixes.get(interpreter[1] if interpreter else "", ".sh")


@cache
def _lexer(suffix: str) -> Lexer:
    if suffix in _COMMON:
        return get_lexer_by_name(_COMMON[suffix])
    return (find_lexer_class_for_filename(f"a{suffix}") or Lexer)()


@cache
def _family(suffix: str) -> str:
    if not (suffix[1:].isalpha() and f"*{suffix}" in _known_patterns()):
        return ""
    return find_lexer_class_for_filename(f"a{suffix}").__module__.rpartition(".")[2]


@cache
def _known_patterns() -> set[str]:
    return {pattern for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns}
