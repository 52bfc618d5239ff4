"""The append-only file of events. An event counts from the moment its line is whole.

Appending takes no lock, so it never waits. Writers that race, or repeat themselves after a
crash, may write one id twice; reading keeps the first.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import orjson

from watchtower.files import append_lines
from watchtower.store.events import Event, digest

_SEARCHES_CHEAPER_THAN_PARSING = 20
_FINGERPRINT_BYTES = 48


@dataclass(frozen=True)
class Cursor:
    """A place between two lines. `after` tells this ledger from one that has replaced it."""

    offset: int = 0
    after: str = ""


def _parse(line: bytes) -> Event | None:
    try:
        event = orjson.loads(line)
    except orjson.JSONDecodeError:
        return None  # torn by a crash, so never acknowledged
    return event if isinstance(event, dict) and isinstance(event.get("id"), str) else None


class Snapshot:
    """The ledger's whole lines at one moment."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self.end = self.cursor_at(content.rfind(b"\n") + 1)

    def cursor_at(self, offset: int) -> Cursor:
        if offset <= 0:
            return Cursor()
        # A line opens with its id, and `forget` leaves that part as it is.
        start = self._content.rfind(b"\n", 0, offset - 1) + 1
        return Cursor(offset, digest(self._content[start:offset][:_FINGERPRINT_BYTES].hex()))

    def holds(self, cursor: Cursor) -> bool:
        return cursor.offset <= self.end.offset and self.cursor_at(cursor.offset) == cursor

    def events(self, start: int = 0, stop: int | None = None) -> list[Event]:
        """The events that first appear between two offsets."""
        lines = self._content[start : self.end.offset if stop is None else stop].split(b"\n")
        first: dict[str, Event] = {}
        for event in filter(None, map(_parse, lines)):
            first.setdefault(event["id"], event)
        earlier = self._known_ids(first, start) if start else set()
        return [event for identity, event in first.items() if identity not in earlier]

    def mentioning(self, text: str, stop: int | None = None) -> list[Event]:
        """The events whose line contains `text`, found without parsing the others."""
        return [event for _, _, event in self.lines_mentioning(text, stop)]

    def lines_mentioning(
        self, text: str, stop: int | None = None
    ) -> Iterator[tuple[int, int, Event]]:
        needle, stop = text.encode(), self.end.offset if stop is None else stop
        end = 0
        while (hit := self._content.find(needle, end, stop)) >= 0:
            start, end = self._content.rfind(b"\n", 0, hit) + 1, self._content.find(b"\n", hit)
            if event := _parse(self._content[start:end]):
                yield start, end, event

    def _known_ids(self, wanted: dict[str, Event], stop: int) -> set[str]:
        if len(wanted) > _SEARCHES_CHEAPER_THAN_PARSING:
            return {event["id"] for event in self.events(0, stop)}
        return {event["id"] for identity in wanted for event in self.mentioning(identity, stop)}


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path

    def snapshot(self) -> Snapshot:
        try:
            return Snapshot(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return Snapshot(b"")

    def append(self, events: Iterable[Event]) -> None:
        if lines := b"".join(orjson.dumps(event) + b"\n" for event in events):
            append_lines(self.path, lines)

    def redact(self, text: str, shorten: Callable[[Event], Event]) -> None:
        """Overwrite the events that mention `text`, padded so that no cursor or append moves."""
        with self.path.open("r+b") as file:
            for start, end, event in self.snapshot().lines_mentioning(text):
                line = orjson.dumps(shorten(event))
                if len(line) <= end - start:
                    file.seek(start)
                    file.write(line.ljust(end - start))
            file.flush()
            os.fsync(file.fileno())
