"""Reads JSON Lines in bounded memory, from files that a client was killed while writing."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from watchtower.errors import warn

Record = dict[str, Any]

LINE_LIMIT = 16 * 2**20
_BLOCK = 2**17
_OVERLAP = 2**13  # more than the longest path
_MOST_FALSE_STARTS = 100
_OBJECT_START = re.compile(r'\{\s*"')
_RECORD_END = re.compile(r"[\s\0]*(?:\{|\Z)")
_LENIENT = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


@cache
def _warn_once(message: str) -> None:
    warn(message)


@contextmanager
def _opened(path: Path, offset: int) -> Iterator[BinaryIO]:
    """At `offset`, or at the start of a compressed file."""
    with path.open("rb", buffering=_BLOCK) as file:
        if path.suffix != ".zst":
            file.seek(max(0, offset))
            yield file
            return
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        stream: Any = zstd.open(file)
        try:
            yield stream
        except (zstd.ZstdError, EOFError) as error:
            _warn_once(f"{path}: read only as far as it is intact ({error})")


def blocks(path: Path, offset: int = 0) -> Iterator[bytes]:
    """The raw bytes from `offset`, in blocks that overlap so that a search misses nothing."""
    with _opened(path, offset - _OVERLAP) as file:
        block = b""
        while fresh := file.read(_BLOCK):
            block = block[-_OVERLAP:] + fresh
            yield block


def records(path: Path, offset: int = 0) -> Iterator[Record]:
    """Every whole record from `offset` on."""
    with _opened(path, offset) as file:
        while line := file.readline(LINE_LIMIT + 1):
            if len(line) > LINE_LIMIT and not line.endswith(b"\n"):
                _warn_once(f"{path}: skipped a line over the limit of {LINE_LIMIT >> 20} MiB")
                while line and not line.endswith(b"\n"):
                    line = file.readline(_BLOCK)
                continue
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError:
                yield from _salvage(line.decode(errors="replace"))
            else:
                if type(record) is dict:
                    yield record


def _salvage(line: str) -> Iterator[Record]:
    """The whole records on a line that also holds a torn one, or that strict JSON refuses."""
    position = false_starts = 0
    while false_starts < _MOST_FALSE_STARTS and (start := _OBJECT_START.search(line, position)):
        try:
            record, position = _LENIENT.raw_decode(line, start.start())
        except (ValueError, RecursionError):
            position = start.start() + 1
            false_starts += 1
            continue
        if _RECORD_END.match(line, position):  # else it is a piece of the torn record
            with suppress(ValueError, RecursionError):
                # The round trip replaces lone surrogates, which could not be stored.
                yield orjson.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))


def parse_record(text: object) -> Record:
    """JSON that is held as text. Empty unless it is an object."""
    try:
        return mapping(orjson.loads(string(text)))
    except orjson.JSONDecodeError:
        return {}


def string(value: object) -> str:
    return value if type(value) is str else ""


def mapping(value: object) -> Record:
    return value if type(value) is dict else {}


def mappings(value: object) -> list[Record]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def text_of(content: object) -> str:
    """The words in a string, or in a list of strings and text blocks."""
    if type(content) is not list:
        return string(content)
    texts = []
    for item in content:
        text = item.get("text") if type(item) is dict else item
        if type(text) is str:
            texts.append(text)
    return "\n".join(texts)


def time_of(record: Record, otherwise: float = 0.0) -> float:
    try:
        return datetime.fromisoformat(record["timestamp"]).timestamp()
    except (KeyError, TypeError, ValueError, OverflowError):
        return otherwise
