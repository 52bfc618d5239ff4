"""Appends to `events.jsonl`: a run of a checklist, or an analysis noting that it ran."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import orjson

from watchtower.errors import WatchtowerError
from watchtower.files import append_lines, locked
from watchtower.git.repo import Repo
from watchtower.health.events import ANALYSIS_CHECKLIST, ANALYSIS_TYPE, FORMAT, NO_ITEM, Log
from watchtower.health.locations import EVENTS, writable
from watchtower.health.matching import Directory
from watchtower.health.model import Checklist
from watchtower.text import counted, mask_secrets, one_line

Event = dict[str, Any]


def new_run_id(at: str) -> str:
    return f"{at[:10]}-{os.urandom(6).hex()}"


def earlier_run_id(log: Log, checklist: Checklist, named: str) -> str:
    """The run that is `named`, or else the checklist's latest."""
    if named and named not in log.run_numbers:
        raise WatchtowerError(f"{EVENTS} has no run {named!r}; check the id, or leave out --later")
    return named or _latest_run_id(log, checklist)


def _latest_run_id(log: Log, checklist: Checklist) -> str:
    directory = Directory([checklist])
    numbers = {
        number
        for kind, runs in log.runs_of.items()
        if kind.file in ("", checklist.file) and directory.named(kind.checklist)
        for number in runs
    }
    if not numbers:
        raise WatchtowerError(f"{checklist.id} has no recorded run yet; leave out --later")
    runs = ((log.starts[n], n, run) for run, n in log.run_numbers.items() if n in numbers)
    return max(runs)[-1]


def item_events(
    checklist: Checklist, run: str, at: str, hits: Collection[int], false_alarms: Collection[int]
) -> list[Event]:
    """One event for every item, since each had its opportunity. Numbers count from 1."""
    for number in (*hits, *false_alarms):
        if not 1 <= number <= len(checklist.items):
            size = counted(len(checklist.items), "item")
            raise WatchtowerError(f"{checklist.id} has {size} and no item {number}; count from 1")
    return [
        _event(checklist.short_id, number - 1, item.text, run, at)
        | {"hit": number in hits or number in false_alarms, "confirmed": number in hits}
        | _origin(checklist)
        for number, item in enumerate(checklist.items, 1)
    ]


def missed_events(checklist: Checklist, run: str, at: str, types: Iterable[str]) -> list[Event]:
    return [
        _event(checklist.short_id, NO_ITEM, "", run, at)
        | {"issue_type": one_line(mask_secrets(issue_type), 200)}
        | _origin(checklist)
        for issue_type in types
    ]


def analysis_event(at: str) -> Event:
    text = "Checklist health analysis completed"
    return _event(ANALYSIS_CHECKLIST, 0, text, new_run_id(at), at) | {"issue_type": ANALYSIS_TYPE}


def append(repo: Repo, events: Iterable[Event]) -> None:
    path = writable(repo.root, EVENTS)
    lines = b"".join(orjson.dumps(event | {"v": FORMAT}) + b"\n" for event in events)
    with locked(repo.data_dir / "health.lock", timeout=30):
        append_lines(path, lines)


def _event(checklist: str, index: int, text: str, run: str, at: str) -> Event:
    return {
        "checklist": checklist,
        "item_index": index,
        "item_text": text,
        "workflow_run_id": run,
        "timestamp": at,
        "hit": False,
        "confirmed": False,
    }


def _origin(checklist: Checklist) -> Event:
    """A path outside the repository would mean nothing to the others who share the file."""
    return {} if Path(checklist.file).is_absolute() else {"file": checklist.file}
