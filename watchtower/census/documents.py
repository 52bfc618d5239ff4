"""The paragraphs of a prose document, and the remarks in build and lint settings."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt

from watchtower.census.passages import MAX_CHARACTERS, Passage, Setting

_PROSE = re.compile(r"\.(md|mdx|markdown|rst|adoc)$|(^|/)README(\.txt)?$", re.IGNORECASE)
_SETTINGS = re.compile(
    r"(^|/)(Makefile|[Jj]ustfile|Cargo\.toml|\.?clippy\.toml|deny\.toml|pyproject\.toml"
    r"|\.eslintrc(\.(json|ya?ml))?|\.?oxlint(rc)?\.json|\.golangci\.ya?ml|\.swiftlint\.yml)$"
)
_FOR_CONTRIBUTORS = re.compile(
    r"contribut|security|threat|architect|design|claude|agents|internals|hacking|develop"
    r"|convention|principle|rationale|decision|philosophy|invariant|stability|versioning|\bwhy\b"
    r"|limitation|\bspec\b|goals|caveat|guarantee|設計|規約|方針|制限",
    re.IGNORECASE,
)
_PROCESS = re.compile(
    r"report|disclos|advisor|timeline|process|pull request|conduct|install|supported version"
    r"|contact|e-?mail|acknowledg|issue|newcomer",
    re.IGNORECASE,
)
_REPORTING = re.compile(
    r"(?i)\b(?:report(?:ing)?|discover(?:ed)?|find|found|disclose)\b.{0,40}(?:vulnerab|security)"
)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)|</?[a-z][^<>]{0,300}>|\*\*")
_REMARK = re.compile(r"\s*(?:#+|//+) ?(.*)")
_LINT_TABLE = re.compile(r"^\[(workspace\.)?lints\b.*\]\n(?:[^\[\n].*\n?)+", re.MULTILINE)
_MARKDOWN = MarkdownIt().enable("table").disable("inline")


def is_document(name: str) -> bool:
    return bool(_PROSE.search(name) or _SETTINGS.search(name))


def parse(name: str, text: str) -> list[Passage]:
    if _SETTINGS.search(name):
        return [*_remarks(name, text), *_lint_tables(name, text)]
    return list(_paragraphs(name, text))


def _paragraphs(name: str, text: str) -> Iterator[Passage]:
    """Paragraphs, list items and table rows. Code blocks and headings decide nothing."""
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text.replace("\r", " "))
    lines = text.split("\n")
    tokens = _MARKDOWN.parse(text)
    heading = ""
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content
        elif token.type in ("paragraph_open", "tr_open") and token.map:
            first, end = token.map
            content = tokens[index + 1].content or lines[first].strip("| ")
            words = _LINK_TARGET.sub("", content[:MAX_CHARACTERS])
            if _REPORTING.search(words):
                continue
            is_process = _PROCESS.search(f"{heading} {words}" if "SECURITY" in name else heading)
            inward = _FOR_CONTRIBUTORS.search(f"{name} {heading}") and not is_process
            setting = Setting.DESIGN_DOCUMENT if inward else Setting.MANUAL
            yield Passage(name, first + 1, end, words, setting, heading)


def _remarks(name: str, text: str) -> Iterator[Passage]:
    numbered = enumerate(map(_REMARK.fullmatch, text.split("\n")), 1)
    for _, group in groupby(numbered, lambda pair: pair[1] is None):
        if remarks := {number: match[1] for number, match in group if match}:
            words = "\n".join(remarks.values())[:MAX_CHARACTERS]
            yield Passage(name, min(remarks), max(remarks), words, Setting.CONFIGURATION)


def _lint_tables(name: str, text: str) -> Iterator[Passage]:
    for table in _LINT_TABLE.finditer(text):
        line, words = text.count("\n", 0, table.start()) + 1, table[0].strip()[:MAX_CHARACTERS]
        yield Passage(name, line, line + words.count("\n"), words, Setting.LINTS)
