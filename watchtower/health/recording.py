"""Appends to `events.jsonl`: a run of a checklist, or an analysis noting that it ran."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

import orjson

from watchtower.checklist.model import Checklist
from watchtower.errors import WatchtowerError
from watchtower.evidence import lists
from watchtower.evidence.identity import key
from watchtower.evidence.records import ListRecord
from watchtower.evidence.run_log import (
    ANALYSIS_CHECKLIST,
    ANALYSIS_TYPE,
    EVENTS,
    FORMAT,
    NO_ITEM,
    Kind,
    Log,
)
from watchtower.files import append_lines, locked, path_to_generate
from watchtower.git.repo import Repo, split_paths
from watchtower.masking import masked_line
from watchtower.text import counted

_ANALYSIS_TEXT = "Checklist health analysis completed"
ANALYSIS = Kind(ANALYSIS_CHECKLIST, "", 0, _ANALYSIS_TEXT, missed=ANALYSIS_TYPE)


def find_checklist(repo: Repo, checklist: Checklist, name: str, file: Path | None) -> ListRecord:
    """The one in `file`, or else in the usual files, or else in a file with its stem."""
    known: list[ListRecord] = []
    for group in _groups(repo, checklist, name, file):
        known += group
        if found := _called(group, name):
            break
    if len(found) > 1:
        ids = ", ".join(one.id for one in found[:10])
        raise WatchtowerError(f"{name!r} could be several checklists; name one of: {ids}")
    if not found:
        near = get_close_matches(name[:200], [one.id for one in known], n=1)
        guess = f"did you mean {near[0]!r}? " if near else ""
        raise WatchtowerError(
            f"no checklist {name!r}; {guess}the report of `watchtower health [FILE]` has the ids"
        )
    if found[0].dimension and not found[0].dimension.included:
        raise WatchtowerError(
            f"{found[0].name} is a dimension, whose runs are counted for you; "
            f"declare a hit with `watchtower catch {found[0].name}/N --note TEXT`"
        )
    return found[0]


def _groups(
    repo: Repo, checklist: Checklist, name: str, file: Path | None
) -> Iterator[list[ListRecord]]:
    if file:
        yield lists.read_lists(repo.root, lists.named_path(file))
        return
    yield lists.combine(lists.read_files(repo.root, lists.agent_files(repo.root)))[0]
    yield lists.dimension_lists(checklist)
    paths = split_paths(repo.output("ls-files", "-zco", "--exclude-standard", "--", ":(icase)*.md"))
    stems = set(map(key, name.split("/")))
    called = [path for path in paths if key(Path(path).stem) in stems]
    yield lists.combine(lists.read_files(repo.root, called))[0]


def _called(known: Sequence[ListRecord], name: str) -> list[ListRecord]:
    return lists.Directory(known).named(name) or [
        one for one in known if key(name) in (key(one.name), key(one.agent))
    ]


def new_run_id(at: str) -> str:
    return f"{at[:10]}-{os.urandom(6).hex()}"


def earlier_run_id(log: Log, checklist: ListRecord, named: str) -> str:
    """The run that is `named`, or else the checklist's latest."""
    if named and named not in log.run_numbers:
        raise WatchtowerError(f"{EVENTS} has no run {named!r}; check the id, or leave out --later")
    directory = lists.Directory([checklist])
    numbers = {
        number
        for kind, runs in log.runs_of.items()
        if kind.file in ("", checklist.file) and directory.named(kind.checklist)
        for number in runs
    }
    if not (named or numbers):
        raise WatchtowerError(f"{checklist.id} has no recorded run yet; leave out --later")
    runs = ((log.starts[n], n, run) for run, n in log.run_numbers.items() if n in numbers)
    return named or max(runs)[-1]


def run_events(
    checklist: ListRecord, hits: Collection[int], false_alarms: Collection[int]
) -> list[Kind]:
    """One event for every item, since each had its opportunity. Numbers count from 1."""
    events = [_event(checklist, n, one.text) for n, one in enumerate(checklist.checks)]
    for number in (*hits, *false_alarms):
        if not 1 <= number <= len(events):
            size = counted(len(events), "item")
            raise WatchtowerError(f"{checklist.id} has {size} and no item {number}; count from 1")
        events[number - 1] = events[number - 1]._replace(hit=True, confirmed=number in hits)
    return events


def missed_event(checklist: ListRecord, issue_type: str) -> Kind:
    return _event(checklist, NO_ITEM, "")._replace(missed=masked_line(issue_type, 200))


def _event(checklist: ListRecord, index: int, text: str) -> Kind:
    # A path outside the repository would mean nothing to the others who share the log.
    file = "" if Path(checklist.file).is_absolute() else checklist.file
    return Kind(checklist.short_id, file, index, text)


def as_line(event: Kind, run: str, at: str) -> bytes:
    fields = {
        "checklist": event.checklist,
        "item_index": event.item_index,
        "item_text": event.text,
        "workflow_run_id": run,
        "timestamp": at,
        "hit": event.hit,
        "confirmed": event.confirmed,
    }
    optional = {"file": event.file, "issue_type": event.missed, "v": FORMAT}
    return orjson.dumps(fields | {name: value for name, value in optional.items() if value}) + b"\n"


def append(repo: Repo, events: Iterable[Kind], run: str, at: str) -> None:
    path = path_to_generate(repo.root, EVENTS)
    with locked(repo.data_dir / "health.lock", timeout=30):
        append_lines(path, b"".join(as_line(event, run, at) for event in events))
