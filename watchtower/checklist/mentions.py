"""The files, scripts and symbols that a rule's text names."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from watchtower.checklist.forms.front_matter import FRONT_MATTER

Kind = Literal["link", "path", "package script", "make target", "symbol"]

CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
_FENCE = re.compile(r"\s*(```+|~~~+)\s*(\w*)")
_SHELLS = ("bash", "sh", "shell", "zsh", "console")
_COMMENT = re.compile(r"<!--(?s:.*?)(?:-->|\Z)")
_LINK = re.compile(r"\]\((?:mdc:)?(?![a-z]+:|[#~])([^()\s#?]+)[^()]*\)|(?<!\S)@([\w./-]+\.mdx?)\b")
_PATH = re.compile(r"[\w.@()\[\]+-]*(?:/[\w.@()\[\]+-]*)+|[\w.-]+\.[a-z]{1,5}")
_BARE_PATH = re.compile(r"(?<![^\s(])(?:[\w.-]+/)+[\w.-]+\.[a-z]{1,5}(?![^\s,;:).])")
_SCRIPT = re.compile(
    r"(?:^|&& |\$ )(?:(?:npm|pnpm|yarn|bun) run |(?:pnpm|yarn) (?=\w+:))(\w[\w:.-]*\w)(?!\S)"
)
_TARGET = re.compile(r"(?:^|&& |\$ )make (\w[\w-]*)(?![^\s;])")
_RUN_FILE = re.compile(
    r"(?:\$ )?(?:(?:ba)?sh |python3? |node |tsx |(?=\./))([\w./-]*/[\w.-]+\.\w+)(?!\S)"
)
_SYMBOL = re.compile(r"(?:\w+(?:\.|::))*(\w*(?:[a-z][A-Z]|[A-Za-z\d]_[A-Za-z])\w*)(?:\(.*\))?")
_PLACEHOLDER = re.compile(
    r"(?i:(?<![a-z])(?:foo|bar|baz|xxx+|nnn+|yyyy\w*|my|your|some|example|path/to)(?![a-z]))"
    r"|\b(?:[Mm]y|[Yy]our|[Ss]ome)[A-Z]|\.\.\.|…|\b[NX]+\b"
)
# The sentence knows that the thing is gone, or only imagines it.
_NOT_MEANT_TO_EXIST = re.compile(
    r"\b(?:remov(?:ed|al)|deleted|retired|renamed|replac(?:ed|es)|former(?:ly)?|previous(?:ly)?|old"
    r"|legacy|deprecated|obsolete|no longer|used to|was|were|gone|dropped|superseded|historical\w*"
    r"|not exist|there is no|re-?(?:introduc|add|creat)\w+|if (?:it )?(?:exists|present)"
    r"|not yet|planned|git-?ignored)\b|~~|❌",
    re.I,
)
_FORBIDS = re.compile(r"\b(?:never|no|not|avoid|instead of|rather than)\b[^.;:]{0,40}$|n't ", re.I)
_ILLUSTRATES = re.compile(
    r"\b(?:e\.g|examples?|such as|like|for instance|creates?|add|new|name[ds]?|becomes?|writes?"
    r"|generate[sd]?|outputs?|saves?)\b|→|->",
    re.I,
)


class Mention(NamedTuple):
    kind: Kind
    name: str
    file: str
    line: int
    may_be_invented: bool  # an example, or something to create: only its past can show it was real


def mentions(file: str, text: str, first_line: int = 1) -> Iterator[Mention]:
    for pattern in (FRONT_MATTER, _COMMENT):
        text = pattern.sub(lambda match: "\n" * match[0].count("\n"), text)
    fence, is_shell, earlier = "", False, ""
    for line, row in enumerate(text.split("\n"), first_line):
        row = row[:2_000]
        marker = _FENCE.match(row)
        if marker and (not fence or marker[1].startswith(fence)):
            fence, is_shell = "" if fence else marker[1], marker[2] in _SHELLS
        elif fence:
            for kind, name in _commands(row.strip()) if is_shell else ():
                yield Mention(kind, name, file, line, False)
        else:
            # A sentence may have begun on the line before.
            opening = "" if re.match(r"\s*(?:[-*+|#]|\d+\.)", row) else earlier
            yield from _in_prose(row, opening, file, line)
        earlier = row


def _in_prose(row: str, opening: str, file: str, line: int) -> Iterator[Mention]:
    for kind, name, start in _named(row):
        before = re.split(r"(?<!e\.g)\. ", f"{opening} {row[:start]}")[-1]
        sentence = CODE_SPAN.sub("", before + row[start:].split(". ")[0])
        if _PLACEHOLDER.search(name) or _NOT_MEANT_TO_EXIST.search(sentence):
            continue
        if kind == "link" or not _FORBIDS.search(CODE_SPAN.sub("", before)):
            yield Mention(
                kind, name, file, line, kind != "link" and bool(_ILLUSTRATES.search(before))
            )


def _named(row: str) -> Iterator[tuple[Kind, str, int]]:
    prose = CODE_SPAN.sub(lambda span: " " * len(span[0]), row)
    for link in _LINK.finditer(prose):
        yield "link", unquote(link[1] or link[2]), link.start()
    for path in _BARE_PATH.finditer(_LINK.sub(lambda link: " " * len(link[0]), prose)):
        yield "path", path[0], path.start()
    for span in CODE_SPAN.finditer(row):
        code = re.sub(r"(?<=\w):[\d-]+$|(?<=\.\w\w)::\w+$", "", span[1].strip())
        if row[span.end() :].startswith("]("):
            continue  # the text of a link
        if _PATH.fullmatch(code):
            yield "path", code, span.start()
        elif symbol := _SYMBOL.fullmatch(code):
            yield "symbol", symbol[1], span.start()
        else:
            yield from ((kind, name, span.start()) for kind, name in _commands(code))


def _commands(code: str) -> Iterator[tuple[Kind, str]]:
    code = code.partition(" #")[0]
    if code.startswith("#"):
        return
    for name in _SCRIPT.findall(code):
        yield "package script", name
    for name in _TARGET.findall(code):
        yield "make target", name
    if (run := _RUN_FILE.match(code)) and not _PLACEHOLDER.search(run[1]):
        yield "path", run[1]
