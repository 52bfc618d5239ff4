"""Keeps other people's text from acting as terminal codes or as Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from watchtower.patterns import lazy_pattern

_TERMINAL_SEQUENCE = lazy_pattern(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-B])"
)
# Controls, direction overrides, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = lazy_pattern("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SYNTAX = lazy_pattern(r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_SYNTAX = lazy_pattern(r"^(?=[#+=-])|(?<= )(?=#+$)")
_LIST_NUMBER = lazy_pattern(r"^\d+(?=[.)](?: |$))")
_CODE_SPAN = lazy_pattern(r"(?<!`)(`++)(.{1,500}?)(?<!`)\1(?!`)")
# Renderers link these even when every character is escaped, but never inside a code span.
_AUTOLINK = lazy_pattern(
    r"(?:(?:https?|ftp)://|www\.|(?<![\w.+-])[\w.+-]++@(?=[\w-]++\.\w))[^\s<>`]*[^\s<>`.,;:!?)'\"]"
    r"|(?:https?|ftp)://|www\.",
    re.IGNORECASE,
)
# In a comment on a forge, these notify a person or link to an issue.
_REFERENCE = lazy_pattern(r"(?<![^\W_])@(?=\w)|#(?=\d)|\bGH-(?=\d)")


def without_terminal_codes(text: str) -> str:
    return _TERMINAL_SEQUENCE.sub("", text)


def one_line(text: str, limit: int | None = None) -> str:
    """`text` on one line that cannot steer a terminal, cut to `limit` characters."""
    spaced = " ".join(without_terminal_codes(text).split())
    line = _UNPRINTABLE.sub("\ufffd", spaced)
    return line if limit is None or len(line) <= limit else line[: limit - 1].rstrip() + "…"


def markdown_text(text: str, *, keep_code: bool = False) -> str:
    """`text` as one line of Markdown that adds no markup, link or mention, in a table cell too.

    With `keep_code`, what the author put between backticks is shown as code.
    """
    pieces = _pieces(one_line(text), keep_code)
    line = ""
    for is_code, group in groupby((piece for piece in pieces if piece[1]), key=itemgetter(0)):
        content = "".join(content for _, content in group)
        line += _code_spans(content) if is_code else _escaped(content)
    return _LIST_NUMBER.sub(r"\g<0>\\", _BLOCK_SYNTAX.sub(r"\\", line))


def markdown_code(text: str) -> str:
    """`text`, such as a path, as inline code on one line, in a table cell too."""
    return _code_spans(one_line(text))


def _pieces(line: str, keep_code: bool) -> Iterator[tuple[bool, str]]:
    """The parts of `line`, each with whether to show it as code."""
    position = 0
    if keep_code:
        for span in _CODE_SPAN.finditer(line):
            yield from _pieces(line[position : span.start()], keep_code=False)
            yield True, span[2].strip() or span[2]
            position = span.end()
    for link in _AUTOLINK.finditer(line, position):
        yield from ((False, line[position : link.start()]), (True, link[0]))
        position = link.end()
    yield False, line[position:]


def _escaped(text: str) -> str:
    return _REFERENCE.sub("\\g<0>\u200b", _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text))


def _code_spans(code: str) -> str:
    """A `|` goes between spans: inside one, no spelling suits both a table and a paragraph."""
    spans = []
    for part in code.split("|"):
        fence = "`" * (1 + max(map(len, re.findall("`+", part)), default=0))
        padding = " " if "`" in part or (part[:1] == part[-1:] == " " and part.strip()) else ""
        spans.append(f"{fence}{padding}{part}{padding}{fence}" if part else "")
    return "\\|".join(spans)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 run`, `2 runs`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_prose(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
