"""Adds up every check's record, from the ledger or a team's facts, and from `events.jsonl`."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import chain, islice
from typing import NamedTuple

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.model import Checklist
from watchtower.evidence.identity import Sightings, Wording, follow
from watchtower.evidence.lists import Directory
from watchtower.evidence.records import ENOUGH, WINDOW, CheckRecord, Counts, ListRecord
from watchtower.evidence.run_log import NO_ITEM, Kind, Log, epoch
from watchtower.store.catches import Catch
from watchtower.store.tallies import UNDATED, Checks, Tallies

PEOPLE_DECLARE_AT = 3  # catches declared by people, after which their silence means something
_LAST_DAY = epoch("9999-12-31")  # an offset can carry a timestamp past the calendar


@dataclass
class Evidence:
    checklist: Checklist
    tallies: Tallies
    log: Log
    lists: list[ListRecord]  # Markdown checklists, then dimensions
    since: str = ""
    copies: dict[str, str] = field(default_factory=dict)  # a file, and the one that it repeats
    orphans: dict[str, ListRecord] = field(default_factory=dict)
    check_of: dict[Wording, CheckRecord] = field(default_factory=dict)  # earlier wordings too
    unmatched: Counter[Wording] = field(default_factory=Counter)  # events that fit no check

    @property
    def dimensions(self) -> dict[str, ListRecord]:
        return {one.name: one for one in self.lists if one.form == "dimension"}

    @property
    def rows(self) -> list[ListRecord]:
        """The dimensions, most important first. Without a checklist, none is called an orphan."""
        return sorted(
            (self.dimensions if self.checklist.file else self.orphans).values(),
            key=lambda one: (SEVERITIES.index(one.severity or "info"), -one.catches, -one.fires),
        )

    @property
    def instructions(self) -> list[ListRecord]:
        """The rule files that another tool loads, costliest first."""
        found = (one for one in self.lists if one.is_instruction)
        return sorted(found, key=lambda one: (-one.tokens * one.shown, -one.tokens))

    @property
    def recorded_lists(self) -> list[ListRecord]:
        """The Markdown checklists that have evidence which no dimension shows."""
        return [one for one in self.lists if not one.dimension and one.shown and one.own_checks]

    @property
    def checks(self) -> list[CheckRecord]:
        return [check for one in self.lists for check in one.own_checks]

    @property
    def runs(self) -> int:
        return sum(n for day, n in self.tallies.runs_by_day.items() if day >= self.since)

    @property
    def watched_sessions(self) -> int:
        if not self.since:
            return len(self.tallies.watched_sessions)
        every = (one.showings.items() for one in self.tallies.dimensions.values())
        return len({session for session, one in chain(*every) if one.at >= self.since})

    @property
    def totals(self) -> Counts:
        records = [*self.lists, *self.orphans.values()]
        checks = [*self.checks, *(check for one in records for check in one.former.values())]
        return Counts(
            catches=sum(check.catches for check in checks),
            raised=len(self.latest(self.tallies.recorded_raised())),
            misses=sum(miss.date >= self.since for miss in self.tallies.recorded_misses()),
        )

    def latest(self, catches: Sequence[Catch]) -> list[Catch]:
        """Those in the period, newest first."""
        kept = (one for one in reversed(catches) if day_of(one.date) >= self.since)
        return sorted(kept, key=lambda one: day_of(one.date), reverse=True)


class _Window(NamedTuple):
    """The latest runs and sessions."""

    members: set[int | str]  # run numbers and session ids
    first_day: str  # empty while every run fits

    def holds(self, catch: Catch) -> bool:
        if not self.members.isdisjoint(catch.sessions):
            return True
        # A date cannot order one day's runs, so a session that fell out of the window decides it.
        day = day_of(catch.date)
        return day > self.first_day if catch.sessions else day >= self.first_day


def count(evidence: Evidence, unnoted: Mapping[str, Checks], files: Collection[str]) -> Evidence:
    """Fill in the records.

    `unnoted` is the checklist as it stood for the runs that noted no text, which release 0.1.0
    made. `files` are those that the log names and that still exist.
    """
    window = _window(evidence.log, evidence.tallies)
    links = {old: new for (_, old), (_, new) in evidence.tallies.links.items()}
    evidence.orphans = {
        name: ListRecord(name) for name in evidence.tallies.orphans(evidence.dimensions)
    }
    ledger = _Ledger(evidence, window, unnoted, links)
    for record in ledger.records.values():
        ledger.add_runs(record)
        ledger.add_showings(record)
    ledger.add_outcomes()
    _add_log(evidence, window, files, links)
    for record in [*evidence.lists, *evidence.orphans.values()]:
        every = [*record.checks, *record.former.values()]
        record.shown = max([record.shown, *(check.shown for check in every)])
        record.commits = max((check.commits for check in every), default=0)
        record.catches = sum(check.catches for check in every)
        record.raised = sum(check.raised for check in every)
        record.pending = sum(check.pending for check in every)
        record.misses += sum(check.misses for check in every)
    return evidence


def day_of(text: str) -> str:
    """Another program may have written `June 3`, which as text sorts after every date."""
    try:
        return date.fromisoformat(text[:10]).isoformat()
    except ValueError:
        return UNDATED


def _moment(at: str) -> float:
    with suppress(ValueError):
        return epoch(at)
    return 0  # a transcript without times: older than any run that has one


def _window(log: Log, tallies: Tallies) -> _Window:
    """Ids break ties, so that the order of lines cannot matter."""
    sessions: dict[str, float] = {}
    for tally in tallies.dimensions.values():
        showings = sorted((one.at, session) for session, one in tally.showings.items())
        for at, session in showings[-WINDOW - 1 :]:
            sessions[session] = max(_moment(at), sessions.get(session, 0))
    runs = chain(
        ((log.starts[number], run, number) for run, number in log.run_numbers.items()),
        ((start, session, -1) for session, start in sessions.items()),
    )
    latest = heapq.nlargest(WINDOW + 1, runs)
    members = {name if number < 0 else number for _, name, number in latest[:WINDOW]}
    if len(latest) <= WINDOW:
        return _Window(members, "")
    start = min(max(latest[WINDOW - 1][0], 0), _LAST_DAY)
    return _Window(members, datetime.fromtimestamp(start, UTC).date().isoformat())


def _follow(
    lists: Sequence[ListRecord], seen: Mapping[Wording, Sightings], links: Mapping[str, str]
) -> dict[Wording, CheckRecord]:
    current = {(one.target, check.text): check for one in lists for check in one.checks[::-1]}
    found = {old: current[new] for old, new in follow(current, seen, links).items()}
    for (_, text), check in found.items():
        if text not in (check.text, *check.earlier):
            check.earlier.append(text)
    return found


class _Ledger:
    def __init__(
        self,
        evidence: Evidence,
        window: _Window,
        unnoted: Mapping[str, Checks],
        links: Mapping[str, str],
    ) -> None:
        self.records = evidence.dimensions | evidence.orphans
        self._evidence, self._window, self._unnoted = evidence, window, unnoted
        self._tallies, self._since = evidence.tallies, evidence.since
        self._first_noted = self._tallies.first_seen
        declared = sum(catch.by_person for catch in self._tallies.recorded())
        self._people_declare = declared >= PEOPLE_DECLARE_AT
        seen = self._sightings()
        evidence.check_of = _follow(list(evidence.dimensions.values()), seen, links)
        for name, versions in self._tallies.versions.items():
            for checks, noted in versions.items():
                for check in self._current(name, checks):
                    check.first_seen = min(check.first_seen or "9", noted.at[:10])

    def _sightings(self) -> dict[Wording, Sightings]:
        seen: dict[Wording, Sightings] = defaultdict(Sightings)
        tallies = self._tallies
        for name, versions in tallies.versions.items():
            earlier: set[str] = set()
            for checks, noted in versions.items():
                moment = _moment(noted.at), noted.runs_before
                for one in (seen[name, text] for text in checks):
                    one.first = one.first or moment
                    one.occasions.append([(name, checks)])
                for text in earlier.difference(checks):
                    seen[name, text].absent.append(moment)
                earlier = set(checks)
        for name, tally in tallies.dimensions.items():
            shown = dict.fromkeys(showing.checks for showing in tally.showings.values())
            for checks in [self._unnoted.get(name, ()), *shown]:
                # A session can outlast an edit and see both wordings, so versions come first.
                for one in (seen[name, text] for text in checks):
                    one.occasions += [] if one.first else [[(name, checks)]]
        quoted = [(one.dimension, one.check) for one in (tallies.catches | tallies.raised).values()]
        quoted += [(miss.dimension, miss.check) for miss in tallies.misses.values()]
        return {one: seen[one] for one in [*seen, *tallies.links.values(), *quoted] if one[1]}

    def _current(self, name: str, texts: Checks) -> set[CheckRecord]:
        return set(filter(None, (self._evidence.check_of.get((name, text)) for text in texts)))

    def _check(self, name: str, text: str) -> CheckRecord:
        if check := self._evidence.check_of.get((name, text)):
            return check
        record = self.records.get(name) or ListRecord(name)
        return record.former.setdefault(text, CheckRecord(record, 0, text))

    def add_runs(self, record: ListRecord) -> None:
        tallies, tally = self._tallies, self._tallies.dimension(record.name)
        fires = {day: n for day, n in tally.fires_by_day.items() if day >= self._since}
        record.fires_by_day, record.last_fired = Counter(fires), tally.last_fired
        noted = min(tallies.versions.get(record.name, {}).values(), default=None)
        record.runs = tallies.runs - noted.runs_before if noted else 0
        if noted == self._first_noted:  # it may be older than the first note
            before = noted.runs_before if noted else tallies.runs
            adopted = min(before, tallies.runs_by_day[UNDATED])
            record.runs += before if record.name in self._unnoted else adopted
        record.runs = max(record.runs, tally.fires)

    def add_showings(self, record: ListRecord) -> None:
        name, tally = record.name, self._tallies.dimension(record.name)
        sessions = Counter(one.checks for one in tally.showings.values() if one.at >= self._since)
        for texts, times in sessions.items():
            checks = {self._check(name, text) for text in texts}
            for counts in {record, *checks, *(check.owner for check in checks)}:
                counts.shown += times
            for owner in {record, *(check.owner for check in checks)}:
                owner.some_runs.update(islice(tally.showings, ENOUGH))
        for session in self._window.members & tally.showings.keys():
            for check in self._current(name, tally.showings[str(session)].checks):
                check.recent_showings += 1
        if not self._since:
            oldest = next(iter(self._tallies.versions.get(name, ())), None)
            record.shown += tally.adopted_shown
            for check in self._current(name, oldest) if oldest else record.checks:
                check.adopted += tally.adopted_shown
        for (day, texts), times in self._commits(name).items():
            for check in self._current(name, texts) if day >= self._since else ():
                check.commits += times

    def _commits(self, name: str) -> Counter[tuple[str, Checks]]:
        """Release 0.1.0 did not note who made a commit: a person, if no agent saw the dimension."""
        tally = self._tallies.dimension(name)
        commits = Counter(tally.commit_showings if self._people_declare else {})
        if self._people_declare and name in self._unnoted and not tally.showings:
            left = self._first_noted.runs_before if self._first_noted else self._tallies.runs
            for day, runs in sorted(self._tallies.runs_by_day.items()):
                later = max(runs - left, 0)  # runs of that day which did note their text
                if day != UNDATED and left > 0:
                    commits[day, self._unnoted[name]] += tally.fires_by_day[day] - later
                left -= runs
        return +commits

    def add_outcomes(self) -> None:
        tallies, latest = self._tallies, self._evidence.latest
        for catch in latest([*tallies.recorded(), *tallies.recorded_raised()]):
            check = self._check(catch.dimension, catch.check)
            check.catches += catch.kind == "catch"
            check.raised += catch.kind == "raised"
            check.recent_finds += self._window.holds(catch)
        for catch in tallies.pending():
            self._check(catch.dimension, catch.check).pending += 1
        for miss in (one for one in tallies.recorded_misses() if one.date >= self._since):
            if miss.check:
                check = self._check(miss.dimension, miss.check)
                check.misses += 1
                check.misses_as_worded += miss.check == check.text
            for name in () if miss.check else self.records.keys() & set(miss.dimensions):
                self.records[name].misses += 1


def _add_log(
    evidence: Evidence, window: _Window, files: Collection[str], links: Mapping[str, str]
) -> None:
    log = evidence.log
    start = epoch(evidence.since) if evidence.since else None
    for kind, check in _place_events(evidence, files, links).items():
        runs = log.runs_of[kind]
        if start is not None:
            runs = [run for run in runs if log.starts[run] >= start]
        if check is None:
            text = kind.text or f"item_index {kind.item_index}"
            evidence.unmatched[kind.checklist, text] += len(runs)
            continue
        recent = sum(map(window.members.__contains__, runs))
        check.owner.some_runs.update(runs[:1000] if len(check.owner.some_runs) < ENOUGH else ())
        check.shown += len(runs)
        check.recent_showings += recent
        if kind.confirmed:
            check.catches += len(runs)
            check.recent_finds += recent
        elif kind.hit:
            check.false_alarms += len(runs)


def _place_events(
    evidence: Evidence, files: Collection[str], links: Mapping[str, str]
) -> dict[Kind, CheckRecord | None]:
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
        seen: dict[Wording, Sightings] = defaultdict(Sightings)
        for kind, wording in kinds.items():
            first = min(map(log.starts.__getitem__, log.runs_of[kind])), 0
            seen[wording].occasions.append(log.runs_of[kind])
            seen[wording].first = min(first, seen[wording].first or first)
        lists = [one for one in evidence.lists if one.file == file]
        found = _follow(lists, {one: seen[one] for one in sorted(seen) if one[1]}, links)
        placed |= {kind: placed[kind] or found.get(wording) for kind, wording in kinds.items()}
    return placed
