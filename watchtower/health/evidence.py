"""Adds up each item's opportunities and hits, from `events.jsonl` and from the ledger."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain

from watchtower.health.events import NO_ITEM, Kind, Log, epoch
from watchtower.health.matching import Directory, is_rewording
from watchtower.health.model import Checklist
from watchtower.store.catches import Catch
from watchtower.store.tallies import Tallies

SUFFICIENT_RUNS = 10
WINDOW = 20
_LAST_DAY = epoch("9999-12-31")  # an offset can carry a timestamp past the calendar

Slot = tuple[str, int]  # a checklist's id and an item's index


@dataclass
class Counts:
    opportunities: int = 0
    hits: int = 0
    false_alarms: int = 0
    recent_opportunities: int = 0
    recent_hits: int = 0


@dataclass
class Evidence:
    runs: int
    counts: dict[Slot, Counts] = field(default_factory=lambda: defaultdict(Counts))
    unmatched: Counter[tuple[str, str]] = field(default_factory=Counter)  # by checklist and text

    @property
    def sufficient(self) -> bool:
        return self.runs >= SUFFICIENT_RUNS


@dataclass(frozen=True)
class Window:
    """The latest runs, of both kinds."""

    run_numbers: set[int]
    sessions: set[str]
    first_day: str  # empty while every run fits


def gather(
    checklists: Sequence[Checklist], log: Log, tallies: Tallies, exists: Callable[[str], bool]
) -> Evidence:
    """`exists` says whether a file that an event names is still there."""
    sessions = _session_starts(tallies)
    evidence = Evidence(len(log.starts) + len(sessions))
    window = _window(log, sessions)
    directory = Directory(checklists)
    for kind, slot in _place_events(log, directory, exists).items():
        runs = log.runs_of[kind]
        if slot is None:
            text = kind.text or f"item_index {kind.item_index}"
            evidence.unmatched[kind.checklist, text] += len(runs)
            continue
        counts, recent = evidence.counts[slot], sum(map(window.run_numbers.__contains__, runs))
        counts.opportunities += len(runs)
        counts.recent_opportunities += recent
        if kind.confirmed:
            counts.hits += len(runs)
            counts.recent_hits += recent
        elif kind.hit:
            counts.false_alarms += len(runs)
    for checklist in checklists:
        if checklist.form == "dimension":
            _add_ledger(evidence, checklist, tallies, directory, window)
    return evidence


def _session_starts(tallies: Tallies) -> dict[str, float]:
    starts: dict[str, float] = {}
    for tally in tallies.dimensions.values():
        for session, showing in tally.showings.items():
            try:
                start = epoch(showing.at)
            except ValueError:  # a transcript without times: older than any run that has one
                start = 0
            starts[session] = min(start, starts.get(session, start))
    return starts


def _window(log: Log, sessions: dict[str, float]) -> Window:
    """Ids break ties, so that the order of lines cannot matter."""
    runs = chain(
        ((log.starts[number], run, number) for run, number in log.run_numbers.items()),
        ((start, session, -1) for session, start in sessions.items()),
    )
    latest = heapq.nlargest(WINDOW + 1, runs)
    inside = latest[:WINDOW]
    first_day = ""
    if len(latest) > WINDOW:
        start = min(max(inside[-1][0], 0), _LAST_DAY)
        first_day = datetime.fromtimestamp(start, UTC).date().isoformat()
    return Window(
        {number for _, _, number in inside if number >= 0},
        {session for _, session, number in inside if number < 0},
        first_day,
    )


def _place_events(
    log: Log, directory: Directory, exists: Callable[[str], bool]
) -> dict[Kind, Slot | None]:
    """By text first. An index counts only where the item there can be the same one, reworded."""
    slots: dict[Kind, Slot | None] = {}
    by_index: dict[Slot, list[Kind]] = defaultdict(list)
    for kind in log.runs_of:
        if kind.item_index in (None, NO_ITEM) and not kind.text:
            continue
        owners = directory.named(kind.checklist)
        if kind.file and exists(kind.file):
            owners = [one for one in owners if one.file == kind.file]
        slots[kind] = _by_text(kind, owners, directory)
        if slots[kind] is None and len(owners) == 1 and (slot := _by_index(kind, owners[0])):
            by_index[slot].append(kind)
    quoted_in: dict[Slot, list[Kind]] = defaultdict(list)
    for kind, slot in slots.items():
        if slot in by_index:
            quoted_in[slot].append(kind)
    for slot, kinds in by_index.items():
        # A run that has both wordings had two items, and the old one has been removed since.
        taken = {run for kind in quoted_in[slot] for run in log.runs_of[kind]}
        removed = {k.text for k in kinds if k.text and not taken.isdisjoint(log.runs_of[k])}
        slots |= {kind: slot for kind in kinds if kind.text not in removed}
    return slots


def _by_text(kind: Kind, owners: list[Checklist], directory: Directory) -> Slot | None:
    positions = ((one.id, directory.position(one, kind.text, kind.item_index)) for one in owners)
    found = [(name, position) for name, position in positions if position is not None]
    return found[0] if len(found) == 1 else None


def _by_index(kind: Kind, owner: Checklist) -> Slot | None:
    if kind.item_index is None or not 0 <= kind.item_index < len(owner.items):
        return None
    fits = not kind.text or is_rewording(kind.text, owner.items[kind.item_index].text)
    return (owner.id, kind.item_index) if fits else None


def _add_ledger(
    evidence: Evidence, checklist: Checklist, tallies: Tallies, directory: Directory, window: Window
) -> None:
    showings = tallies.dimension(checklist.name).showings
    for session, showing in showings.items():
        for position in {directory.position(checklist, text) for text in showing.checks}:
            if position is not None:
                counts = evidence.counts[checklist.id, position]
                counts.opportunities += 1
                counts.recent_opportunities += session in window.sessions
    for catch in (one for one in tallies.recorded() if one.dimension == checklist.name):
        if (position := directory.position(checklist, catch.check)) is None:
            evidence.unmatched[checklist.id, catch.check] += 1
            continue
        counts = evidence.counts[checklist.id, position]
        counts.hits += 1
        counts.recent_hits += _is_recent(catch, window)
        # A catch declared with no session watching still proves that the check had its chance.
        counts.opportunities = max(counts.opportunities, counts.hits)


def _is_recent(catch: Catch, window: Window) -> bool:
    if not window.sessions.isdisjoint(catch.sessions):
        return True
    # A date cannot order one day's runs, so a session that fell out of the window decides it.
    return catch.date > window.first_day if catch.sessions else catch.date >= window.first_day
