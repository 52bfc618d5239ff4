"""The append-only file of events. An event counts from the moment its line is whole.

Appending takes no lock, so it never waits. Writers that race, or repeat themselves after a
crash, may write one id twice; reading keeps the first. Reading goes block by block, so memory
does not grow with the file.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

import orjson

from watchtower.files import append_lines
from watchtower.store.events import Event, digest

_BLOCK_BYTES = 2**20
_SEARCHES_CHEAPER_THAN_SPLITTING = 20
_FINGERPRINT_BYTES = 48
_COMMIT = re.compile(rb'"commit": ?"(\w+)"(?=.*\} *\n)')  # in a line that is not torn


class Cursor(NamedTuple):
    """A place between two lines. `after` tells this ledger from one that has replaced it."""

    offset: int = 0
    after: str = ""


def _parse(line: bytes) -> Event | None:
    try:
        event = orjson.loads(line)
    except orjson.JSONDecodeError:
        return None  # torn by a crash, so never acknowledged
    is_event = isinstance(event, dict) and isinstance(event.get("id"), str)
    return cast(Event, event) if is_event else None


class Snapshot:
    """The ledger's whole lines at one moment."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            size = path.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            size = 0
        self.end = self._cursor_at(self._line_start(size))

    def holds(self, cursor: Cursor) -> bool:
        return cursor.offset <= self.end.offset and self._cursor_at(cursor.offset) == cursor

    def events(self, start: int = 0, stop: int | None = None) -> Iterator[Event]:
        """The events that first appear between two offsets."""
        stop = self.end.offset if stop is None else stop
        # Hashes take half the memory of the ids themselves.
        seen: set[int] = set()
        if start and stop - start < _BLOCK_BYTES:
            ids = {event["id"] for event in self._parsed(start, stop)}
            seen.update(map(hash, self.known_ids(ids, start)))
        else:
            seen.update(hash(event["id"]) for event in self._parsed(0, start))
        for event in self._parsed(start, stop):
            if (key := hash(event["id"])) not in seen:
                seen.add(key)
                yield event

    def latest(self, size: int) -> Iterator[Event]:
        """The events in about the last `size` bytes, repeats included."""
        return self._parsed(self._line_start(self.end.offset - size), self.end.offset)

    def known_commits(self, wanted: Iterable[str]) -> set[str]:
        """Those of `wanted` that are an event's `commit`. It reads from the end, where most are."""
        missing, stop = {sha.encode(): sha for sha in wanted}, self.end.offset
        found: set[str] = set()
        while missing and stop:
            start = self._line_start(stop - _BLOCK_BYTES)
            here = missing.keys() & _COMMIT.findall(self._read(start, stop))
            found.update(map(missing.pop, here))
            stop = start
        return found

    def known_ids(self, wanted: Collection[str], stop: int | None = None) -> set[str]:
        """Those of `wanted` that are the id of an event."""
        found = self.mentioning(*wanted, stop=stop)
        return {event["id"] for event in found}.intersection(wanted)

    def mentioning(self, *texts: str, stop: int | None = None) -> list[Event]:
        """The events whose line has one of `texts`. Over 20 match only as whole JSON strings."""
        return [event for _, _, event in self.lines_mentioning(texts, stop)]

    def lines_mentioning(
        self, texts: Collection[str], stop: int | None = None
    ) -> Iterator[tuple[int, int, Event]]:
        """Each with the offsets of its start and its end."""
        if not texts:
            return
        needles = {text.encode() for text in texts}
        line_starts = _searched if len(needles) <= _SEARCHES_CHEAPER_THAN_SPLITTING else _compared
        for offset, block in self._blocks(0, self.end.offset if stop is None else stop):
            for start in sorted(line_starts(block, needles)):
                end = block.index(b"\n", start)
                if event := _parse(block[start:end]):
                    yield offset + start, offset + end, event

    def _parsed(self, start: int, stop: int) -> Iterator[Event]:
        for _, block in self._blocks(start, stop):
            yield from filter(None, map(_parse, block.splitlines()))

    def _blocks(self, start: int, stop: int) -> Iterator[tuple[int, bytes]]:
        if start >= stop:
            return
        with self._path.open("rb") as file:
            file.seek(start)
            while start < stop and (block := file.read(min(_BLOCK_BYTES, stop - start))):
                block += b"" if block.endswith(b"\n") else file.readline()
                yield start, block
                start += len(block)

    def _read(self, start: int, stop: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(start)
            return file.read(stop - start)

    def _line_start(self, offset: int) -> int:
        """The offset just after the last line break before `offset`."""
        while offset > 0:
            start = max(0, offset - 4096)
            if (found := self._read(start, offset).rfind(b"\n")) >= 0:
                return start + found + 1
            offset = start
        return 0

    def _cursor_at(self, offset: int) -> Cursor:
        if offset <= 0:
            return Cursor()
        # A line opens with its id, and `forget` leaves that part as it is.
        start = self._line_start(offset - 1)
        opening = self._read(start, min(offset, start + _FINGERPRINT_BYTES))
        return Cursor(offset, digest(opening.hex()))


def _searched(block: bytes, needles: set[bytes]) -> set[int]:
    """Where the lines that contain a needle start."""
    starts = set()
    for needle in needles:
        end = 0
        while (hit := block.find(needle, end)) >= 0:
            starts.add(block.rfind(b"\n", 0, hit) + 1)
            end = block.index(b"\n", hit)
    return starts


def _compared(block: bytes, needles: set[bytes]) -> Iterator[int]:
    """Where the lines that have a needle as a whole JSON string start."""
    start = 0
    for line in block.split(b"\n"):
        if not needles.isdisjoint(line.split(b'"')):
            yield start
        start += len(line) + 1


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path

    def snapshot(self) -> Snapshot:
        return Snapshot(self.path)

    def append(self, events: Iterable[Event]) -> None:
        lines = bytearray()  # orjson's own results keep a buffer of several KB each
        for event in events:
            lines += orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE)
        if lines:
            append_lines(self.path, bytes(lines))

    def redact(self, text: str, shorten: Callable[[Event], object]) -> None:
        """Overwrite the events that mention `text`, padded so that no cursor or append moves."""
        with self.path.open("r+b") as file:
            for start, end, event in self.snapshot().lines_mentioning([text]):
                line = orjson.dumps(shorten(event))
                if len(line) <= end - start:
                    file.seek(start)
                    file.write(line.ljust(end - start))
            file.flush()
            os.fsync(file.fileno())
