"""Reads `events.jsonl` in one pass, keeping four bytes for each event."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, MutableSequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from watchtower.errors import WatchtowerError
from watchtower.health.locations import EVENTS

FORMAT = 1
NO_ITEM = -1  # the `item_index` of an issue found later, which is no item's opportunity
ANALYSIS_CHECKLIST = "centinela-qa/checklist-health-analysis"
ANALYSIS_TYPE = "meta-analysis"
MAX_KINDS = 50_000
BAD_LINES_KEPT = 1000

_CONFLICT_MARKER = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_TEXT = (str, type(None))
_FIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    "checklist": ((str,), "text"),
    "file": (_TEXT, "text"),
    "item_index": ((int, float, type(None)), "a number"),
    "item_text": (_TEXT, "text"),
    "hit": ((bool,), "true or false"),
    "confirmed": ((bool, type(None)), "true or false"),
    "issue_type": (_TEXT, "text"),
    "v": ((int, type(None)), "a number"),
}


class Kind(NamedTuple):
    """All of an event but its run and time. A log repeats a few kinds many times."""

    checklist: str
    file: str
    item_index: int | None
    text: str
    hit: bool
    confirmed: bool
    missed: str  # the type of an issue found later


class BadLine(NamedTuple):
    line: int
    reason: str


@dataclass
class Log:
    run_numbers: dict[str, int] = field(default_factory=dict)  # by run id, counting up from 0
    starts: MutableSequence[float] = field(default_factory=lambda: array("d"))  # by run number
    runs_of: dict[Kind, MutableSequence[int]] = field(
        default_factory=lambda: defaultdict(lambda: array("I"))
    )
    bad_lines: list[BadLine] = field(default_factory=list)
    bad_line_count: int = 0

    def add(self, event: Any) -> None:
        if type(event) is not dict:
            raise ValueError("not a JSON object")
        try:
            kind = _kind(*map(event.get, _FIELDS))
        except TypeError:  # a list or an object, which the cache cannot hash
            kind = _kind.__wrapped__(*map(event.get, _FIELDS))
        if kind is None:
            return
        run, timestamp = event.get("workflow_run_id"), event.get("timestamp")
        if type(run) not in (str, int) or run == "":
            raise ValueError("workflow_run_id must be text")
        start = epoch(timestamp if type(timestamp) is str else "")
        number = self.run_numbers.setdefault(str(run), len(self.starts))
        if number == len(self.starts):
            self.starts.append(start)
        elif start < self.starts[number]:
            self.starts[number] = start
        self.runs_of[kind].append(number)


def read_log(path: Path) -> Log:
    if not path.is_file():
        return Log()
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        return parse_log(file)


def parse_log(lines: Iterable[str]) -> Log:
    log = Log()
    for number, line in enumerate(lines, 1):
        # Files joined end to end bring their byte-order marks along.
        if not (line := line.strip("\ufeff\u00a0 \t\r\n")):
            continue
        try:
            log.add(orjson.loads(line))
        except ValueError as error:
            log.bad_line_count += 1
            if len(log.bad_lines) < BAD_LINES_KEPT:
                log.bad_lines.append(BadLine(number, _reason(line, error)))
        if len(log.runs_of) > MAX_KINDS:
            raise WatchtowerError(
                f"{EVENTS} has over {MAX_KINDS:,} different items and issue types; "
                "move its older lines to another file"
            )
    return log


@lru_cache(maxsize=256)
def epoch(timestamp: str) -> float:
    try:
        moment = datetime.fromisoformat(timestamp.strip().upper())
    except ValueError:
        raise ValueError("timestamp must be ISO 8601, such as 2026-06-11T09:30:00Z") from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


@lru_cache(maxsize=MAX_KINDS, typed=True)
def _kind(*values: Any) -> Kind | None:
    """None for an event that an analysis logged about itself."""
    checklist, file, index, text, hit, confirmed, issue_type, version = values
    if type(version) is int and version > FORMAT:
        raise ValueError("written by a newer release; upgrade watchtower")
    for value, (name, (types, wanted)) in zip(values, _FIELDS.items(), strict=True):
        if type(value) not in types:
            raise ValueError(f"{name} must be {wanted}")
    if checklist == ANALYSIS_CHECKLIST or issue_type == ANALYSIS_TYPE:
        return None
    missed = "" if hit else (issue_type or "").strip()
    missed = "" if missed.casefold() in ("none", "null", "n/a", "-") else missed
    if index is None and not text and not missed:
        raise ValueError("item_text or item_index is needed")
    index = None if index is None else int(index)
    return Kind(checklist, file or "", index, text or "", hit, hit and bool(confirmed), missed)


def _reason(line: str, error: ValueError) -> str:
    if not isinstance(error, orjson.JSONDecodeError):
        return str(error)
    if "\0" in line or "surrogates" in error.msg:
        return "not UTF-8; save the file as UTF-8"
    return "a merge conflict marker" if _CONFLICT_MARKER.match(line) else "not one JSON object"
