"""Adds the ledger, or a team's facts, to the records."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice

from watchtower.evidence.identity import Sightings, Wording
from watchtower.evidence.model import Evidence, follow_checks
from watchtower.evidence.records import (
    ENOUGH,
    PEOPLE_DECLARE_AT,
    CheckRecord,
    ListRecord,
)
from watchtower.evidence.window import Window, moment_of
from watchtower.store.catches import PENDING
from watchtower.store.tallies import UNDATED, Checks


class LedgerCounter:
    def __init__(
        self,
        evidence: Evidence,
        window: Window,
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
        evidence.check_of = follow_checks(list(evidence.dimensions.values()), seen, links)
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
                moment = moment_of(noted.at), noted.runs_before
                for one in (seen[name, text] for text in checks):
                    one.first = one.first or moment
                    one.occasions.append([hash((name, checks))])
                for text in earlier.difference(checks):
                    seen[name, text].absent.append(moment)
                earlier = set(checks)
        for name, tally in tallies.dimensions.items():
            shown = dict.fromkeys(showing.checks for showing in tally.showings.values())
            for checks in [self._unnoted.get(name, ()), *shown]:
                # A session can outlast an edit and see both wordings, so versions come first.
                for one in (seen[name, text] for text in checks):
                    one.occasions += [] if one.first else [[hash((name, checks))]]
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
            for counts in (record, *checks):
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
            noted = Counter(day for day, _ in commits.elements())
            for day, runs in sorted(self._tallies.runs_by_day.items()):
                later = max(runs - left, noted[day])  # runs of that day which did note their text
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
        for catch in (tallies.catches | tallies.raised).values():
            self._check(catch.dimension, catch.check).pending += catch.state == PENDING
        for miss in (one for one in tallies.recorded_misses() if one.date >= self._since):
            if miss.check:
                check = self._check(miss.dimension, miss.check)
                check.misses += 1
                check.misses_as_worded += miss.check == check.text
            for name in () if miss.check else self.records.keys() & set(miss.dimensions):
                self.records[name].misses += 1
