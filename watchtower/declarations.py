"""Reads `Caught-by:`, `Raised-by:` and `Missed-by:` lines in a commit or an agent's message."""

import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

_LONGEST_LINE = 4000
_LIST_MARK = r"(?:[-*+•]|\d{1,3}[.)])[ \t]"
_KEY = re.compile(
    rf"(?:[ \t>\ufeff]|{_LIST_MARK})*+[*_`]*+(?P<kind>caught|raised|missed)(?P<joint>[-‑_ ]?)by"
    r"(?![^\W_])[*_` \t]*+(?P<colon>[:：=]?)(?:[*_`]++(?=\s|$))?(?P<value>.*)",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(rf"[ \t]*{_LIST_MARK}(.*)")
_OPENING = r"[\s*`\"'(\[<]*+"
_NUMBER = r"(?P<number>\d{1,4})(?![^\W_]|/|\.\d)[*_`\"')\]>]*"
_ANY_ADDRESS = re.compile(rf"{_OPENING}(?P<name>[^\s*`,;]+?)/{_NUMBER}")
_BETWEEN_ADDRESSES = re.compile(r"\s*(?:,\s*and\b|and\b|[,;&+]|)")
_NOTHING = re.compile(r"\W*(?:none|nothing|n/a)\b", re.IGNORECASE)
_FOUND_NOTHING = re.compile(
    r"\A\W*(?:none|nothing(?: wrong| to \w+)?|n/a|not applicable(?: \w+){0,3}|passed|ok|all good"
    r"|no (?:issues?|problems?|findings?|bugs?))(?: found)?\s*(?:$|[,.:;(–—]|- )"
    r"|\b(?:no (?:changes?|fix) (?:was |were )?(?:needed|required)|found nothing"
    r"|(?:it|all|this|everything) (?:was|is) (?:already )?(?:fine|ok|in order))\W*$",
    re.IGNORECASE,
)
_PERSON = re.compile(r"[^<>]*<[^<>@\s]+@[^<>\s]+>\s*")


class Outcome(StrEnum):
    CAUGHT = "caught"
    RAISED = "raised"
    MISSED = "missed"


class Declaration(NamedTuple):
    """One problem. With several addresses it is still one problem, and goes to the first."""

    outcome: Outcome
    addresses: tuple[str, ...]  # each as `DIMENSION/N`; empty if the line names no check
    note: str  # as written, so not yet masked or cut

    @property
    def address(self) -> str:
        return self.addresses[0] if self.addresses else ""


def read_declarations(text: str, dimensions: Collection[str] = ()) -> list[Declaration]:
    """The declarations in `text`, each once, in order. The caller looks the addresses up.

    With the names of the `dimensions`, slips such as `Data #2` are read as `data/2`.
    """
    found = []
    for key, value in _lines(text):
        # "Caught by the linter" is prose, and `Caught-by: Name <email>` thanks a person.
        is_trailer = key["colon"] and key["joint"] != " "
        wants_a_check = is_trailer and not (_NOTHING.match(value) or _PERSON.fullmatch(value))
        for addresses, note in _problems(value[:_LONGEST_LINE], dimensions):
            if (addresses or wants_a_check) and not _FOUND_NOTHING.search(note):
                found.append(Declaration(Outcome(key["kind"].lower()), addresses, note))
    return list(dict.fromkeys(found))


def _lines(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each key with its value: the rest of the line, folded as git folds it, or the list below."""
    lines = text.splitlines()
    for index, line in enumerate(lines):
        if not (key := _KEY.match(line)):
            continue
        values = [key["value"].strip()]
        for below in lines[index + 1 : index + 50]:
            item = _LIST_ITEM.match(below)
            if _KEY.match(below) or not below.strip() or (item and values[0]):
                break
            if item:
                values.append(item[1])
            elif below[0] in " \t":
                values[-1] = f"{values[-1]} {below.strip()}".strip()
            else:
                break
        yield from ((key, value) for value in values[1:] or values)


def _problems(value: str, dimensions: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    """`a/1, b/2 note` is one problem, and `a/1 note; b/2 note` is two."""
    addresses, note = _leading_addresses(value, dimensions)
    if not addresses:
        # A check that was copied as printed has its address at the end, in parentheses.
        for opening in re.finditer(r"\(", value):
            addresses, note = _leading_addresses(value[opening.start() :], dimensions)
            if addresses and addresses[0].rpartition("/")[0] in dimensions:
                yield addresses, _trimmed(note) or _trimmed(value[: opening.start()])
                return
        yield (), value
        return
    for semicolon in re.finditer(";", note):
        rest = note[semicolon.end() :]
        if _known_address(rest, dimensions):
            yield addresses, _trimmed(note[: semicolon.start()])
            yield from _problems(rest, dimensions)
            return
    yield addresses, _trimmed(note)


def _leading_addresses(value: str, dimensions: Collection[str]) -> tuple[tuple[str, ...], str]:
    first = _known_address(value, dimensions) or _any_address(value)
    if not first:
        return (), value
    addresses, rest = [first[0]], first[1]
    while True:
        after = _BETWEEN_ADDRESSES.sub("", rest, count=1)
        following = _known_address(after, dimensions) if dimensions else _any_address(after)
        if not following:
            return tuple(addresses), rest
        addresses.append(following[0])
        rest = following[1]


def _known_address(text: str, dimensions: Collection[str]) -> tuple[str, str] | None:
    """The address that `text` starts with, and the text after it."""
    start = text[:300].lower()
    candidates = [name for name in dimensions if name.lower() in start]
    for name in sorted(candidates, key=lambda name: (-len(name), name not in text)):
        pattern = rf"{_OPENING}_*(?:\./)?{re.escape(name)}[*`]*(?: ?[/\\#:.-] ?#?| ){_NUMBER}"
        if match := re.match(pattern, text, re.IGNORECASE):
            # `api-2/1` is a check of another dimension, and fails the test for a number.
            return f"{name}/{int(match['number'])}", text[match.end() :]
    return None


def _any_address(text: str) -> tuple[str, str] | None:
    match = _ANY_ADDRESS.match(text)
    return (f"{match['name']}/{int(match['number'])}", text[match.end() :]) if match else None


def _trimmed(note: str) -> str:
    """Without the punctuation after the address, or the end of markup around the whole line."""
    note = re.sub(r"\A(?:[\s:：,;–—]|[.-]+(?=\s|$))+", "", note).rstrip()
    for mark in ("**", "`", "*"):
        if note.endswith(mark) and note.count(mark) % 2:
            note = note.removesuffix(mark)
    return note
