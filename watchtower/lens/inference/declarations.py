"""Catches that the agent states itself, by `watchtower catch` or a `Caught-by:` trailer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from watchtower.transcripts.shell import Call

_ADDRESS = re.compile(r"(.+)/(\d{1,4})")
_TRAILER = re.compile(r"(?:^|\\n)[ \t]*caught-by[:=][ \t]*(\S.*?)/(\d{1,4})\b(.*)", re.I | re.M)


class Declaration(NamedTuple):
    dimension: str
    number: int
    note: str


def declared_in(command: str, calls: Sequence[Call], failed: bool) -> list[Declaration]:
    """A failed command is taken to have failed in its last call."""
    found: list[Declaration] = []
    for call in calls[:-1] if failed else calls:
        if call.git == "commit":
            # A message in a here-document is not among the words.
            found += list(_trailers("\n".join(call.words))) or _trailers(command)
        elif (arguments := call.arguments_of("watchtower"))[:1] == ["catch"]:
            found += _catch_command(arguments[1:])
    return found


def _trailers(message: str) -> Iterator[Declaration]:
    for dimension, number, note in _TRAILER.findall(message):
        yield Declaration(dimension, int(number), note.lstrip(" \t:-–—").rstrip())


def _catch_command(arguments: list[str]) -> Iterator[Declaration]:
    note, address = "", None
    remaining = iter(arguments)
    for argument in remaining:
        if argument.partition("=")[0] == "--note":
            note = argument.partition("=")[2] or next(remaining, "")
        elif argument in ("-h", "--help"):
            return
        else:
            address = address or _ADDRESS.fullmatch(argument)
    if address:
        yield Declaration(address[1], int(address[2]), note)
