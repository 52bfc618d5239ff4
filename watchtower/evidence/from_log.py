"""Adds the runs in `events.jsonl` to the records."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain

from watchtower.evidence.identity import Sightings, Wording
from watchtower.evidence.lists import Directory
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import CheckRecord
from watchtower.evidence.run_log import NO_ITEM, Kind, epoch
from watchtower.evidence.window import Window


def add_log(evidence: Evidence, window: Window, files: Collection[str]) -> None:
    """`files` are those that the log names and that still exist."""
    log = evidence.log
    start = epoch(evidence.since) if evidence.since else None
    for kind, check in _place_events(evidence, files).items():
        runs = log.runs_of[kind]
        if start is not None:
            runs = [run for run in runs if log.starts[run] >= start]
        if check is None:
            text = kind.text or f"item_index {kind.item_index}"
            evidence.unmatched[kind.checklist, text] += len(runs)
            continue
        is_recent = not window.members.isdisjoint(runs)
        check.add_showings(runs, is_recent)
        if kind.confirmed:
            check.catches += len(runs)
            check.found_lately |= is_recent
        elif kind.hit:
            check.false_alarms += len(runs)


def _place_events(evidence: Evidence, files: Collection[str]) -> dict[Kind, CheckRecord | None]:
    """An event's item is followed within its file, even if the heading has been renamed."""
    log, directory = evidence.log, Directory(evidence.lists)
    placed: dict[Kind, CheckRecord | None] = {}
    wordings: dict[str, dict[Kind, Wording]] = defaultdict(dict)  # by file
    for kind in (one for one in log.runs_of if one.text or one.item_index not in (None, NO_ITEM)):
        placed[kind], owners = None, directory.named(kind.checklist)
        if kind.file in files:
            owners = [one for one in owners if one.file == kind.file]
        owners = [one for one in owners if not one.has_namesake] or owners
        if len(owners) > 1:
            owners = [one for one in owners if kind.text in (check.text for check in one.checks)]
        if len(owners) != 1:
            wordings[kind.file][kind] = kind.checklist, kind.text
            continue
        checks, index = owners[0].checks, kind.item_index
        if index is not None and 0 <= index < len(checks) and kind.text in ("", checks[index].text):
            placed[kind] = checks[index]
        wordings[owners[0].file][kind] = owners[0].target, kind.text
    for file, kinds in wordings.items():
        if all(map(placed.get, kinds)):
            continue
        lists = [one for one in evidence.lists if one.file == file]
        current = {(one.target, check.text) for one in lists for check in one.checks}
        seen: dict[Wording, Sightings] = defaultdict(Sightings)
        for kind, wording in kinds.items():
            seen[wording].occasions.append(log.runs_of[kind])
        for wording, one in seen.items():
            # An item has moved to another list only if it turned up there after its last run here.
            starts = map(log.starts.__getitem__, chain(*one.occasions))
            one.first = min(starts) if wording in current else max(starts), 0
        found = evidence.follow(lists, {one: seen[one] for one in sorted(seen) if one[1]})
        placed |= {kind: placed[kind] or found.get(wording) for kind, wording in kinds.items()}
    return placed
