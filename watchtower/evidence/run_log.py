"""Reads `events.jsonl` in one pass, keeping four bytes for each event."""

import io
import os
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from watchtower.errors import WatchtowerError
from watchtower.git import guard

FOLDER = "docs/checklist-health"
EVENTS = f"{FOLDER}/events.jsonl"
FORMAT = 1
NO_ITEM = -1  # the `item_index` of an issue found later, which is no item's opportunity
ANALYSIS_CHECKLIST = "centinela-qa/checklist-health-analysis"
ANALYSIS_TYPE = "meta-analysis"
MAX_BYTES = 1024**3
MAX_KINDS = 50_000
BAD_LINES_KEPT = 1000

_CONFLICT_MARKER = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_NOT_AN_EVENT = "not one JSON object; each event goes whole on a line of its own"
_Rule = tuple[Callable[[Any], object], str]
_TEXT: _Rule = (lambda value: isinstance(value, str), "text")
_TRUTH: _Rule = (lambda value: value in (True, False), "true or false")
_NUMBER: _Rule = (
    lambda value: isinstance(value, int | float) or re.fullmatch(r"-?\d{1,9}", str(value)),
    "a number",
)
_FIELDS = {
    "checklist": _TEXT,
    "file": _TEXT,
    "item_index": _NUMBER,
    "item_text": _TEXT,
    "hit": _TRUTH,
    "confirmed": _TRUTH,
    "issue_type": _TEXT,
    "v": _NUMBER,
}
_REQUIRED = ("checklist", "hit")


class Kind(NamedTuple):
    """All of an event but its run and time. A log repeats a few kinds many times."""

    checklist: str
    file: str
    item_index: int | None
    text: str
    hit: bool = False
    confirmed: bool = False
    missed: str = ""  # the type of an issue found later


class BadLine(NamedTuple):
    line: int
    reason: str


@dataclass
class Log:
    run_numbers: dict[str, int] = field(default_factory=dict)  # by run id, counting up from 0
    starts: MutableSequence[float] = field(default_factory=lambda: array("d"))  # by run number
    runs_of: dict[Kind, MutableSequence[int]] = field(default_factory=dict)
    bad_lines: list[BadLine] = field(default_factory=list)
    bad_line_count: int = 0

    @property
    def has_only_hits(self) -> bool:
        """Then it hides the runs in which an item caught nothing."""
        return bool(self.runs_of) and all(kind.hit for kind in self.runs_of)

    def warnings(self) -> Iterator[str]:
        yield from (f"{EVENTS}: skipped line {line}: {why}" for line, why in self.bad_lines[:10])
        if self.bad_line_count > 10:
            yield f"{EVENTS}: skipped {self.bad_line_count - 10:,} more; see the report"
        if self.has_only_hits:
            yield f"{EVENTS} holds only hits, so its hit rates are too high; record every run"


def read_log(root: Path) -> Log:
    if not os.path.lexists(root / EVENTS):
        return Log()
    with guard.open_file(root, EVENTS, MAX_BYTES) as file:
        return _parse(io.TextIOWrapper(file, "utf-8-sig", "surrogateescape"))


def _parse(lines: Iterable[str]) -> Log:
    log = Log()
    known: dict[tuple[Any, ...], MutableSequence[int] | None] = {}
    for number, line in enumerate(lines, 1):
        # Files joined end to end bring their byte-order marks along, and hand edits a comma.
        if line := line.strip("\ufeff\u00a0 \t\n,"):
            try:
                _add(log, orjson.loads(line), known)
            except ValueError as error:
                log.bad_line_count += 1
                if len(log.bad_lines) < BAD_LINES_KEPT:
                    log.bad_lines.append(BadLine(number, _reason(line, error)))
    log.runs_of = {kind: runs for kind, runs in log.runs_of.items() if runs}
    return log


def _add(log: Log, event: Any, known: dict[tuple[Any, ...], MutableSequence[int] | None]) -> None:
    """Runs a million times, so fields that repeat are checked once and then found in `known`."""
    if type(event) is not dict:
        raise ValueError(_NOT_AN_EVENT)
    fields = tuple(map(event.get, _FIELDS))
    try:
        runs = known[fields]
    except (KeyError, TypeError):
        kind = _kind(*fields)
        runs = known[fields] = kind and log.runs_of.setdefault(kind, array("I"))
        if len(known) > MAX_KINDS:
            known.clear()
        if len(log.runs_of) > MAX_KINDS:
            raise WatchtowerError(
                f"{EVENTS} has over {MAX_KINDS:,} different items and issue types; "
                "move its older lines to another file"
            ) from None
    if runs is None:
        return
    run, start = event.get("workflow_run_id"), epoch(event.get("timestamp"))
    if type(run) not in (str, int) or run == "":
        raise ValueError("workflow_run_id must be text")
    starts = log.starts
    number = log.run_numbers.setdefault(str(run), len(starts))
    if number == len(starts):
        starts.append(start)
    elif start < starts[number]:
        starts[number] = start
    runs.append(number)


def epoch(timestamp: Any) -> float:
    try:
        moment = datetime.fromisoformat(timestamp.upper())
    except (ValueError, AttributeError):
        raise ValueError("timestamp must be ISO 8601, such as 2026-06-11T09:30:00Z") from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _kind(*fields: Any) -> Kind | None:
    """None for an event that an analysis logged about itself."""
    checklist, file, index, text, hit, confirmed, issue_type, version = fields
    if isinstance(version, int | float) and version > FORMAT:
        raise ValueError("written by a newer release; upgrade watchtower")
    for value, (name, (fits, wanted)) in zip(fields, _FIELDS.items(), strict=True):
        if not fits(value) and (value is not None or name in _REQUIRED):
            raise ValueError(f"{name} must be {wanted}")
    if checklist == ANALYSIS_CHECKLIST or issue_type == ANALYSIS_TYPE:
        return None
    missed = "" if hit else (issue_type or "").strip()
    missed = "" if missed.casefold() in ("none", "null", "n/a", "-") else missed
    if index is None and not text and not missed:
        raise ValueError("item_text or item_index is needed")
    index = None if index is None else int(index)
    return Kind(
        checklist, file or "", index, text or "", bool(hit), bool(hit and confirmed), missed
    )


def _reason(line: str, error: ValueError) -> str:
    if not isinstance(error, orjson.JSONDecodeError):
        return str(error)
    if "\0" in line or "surrogates" in error.msg:
        return "not UTF-8; save the file as UTF-8"
    return "a merge conflict marker" if _CONFLICT_MARKER.match(line) else _NOT_AN_EVENT
