"""All the records of one repository."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.model import Checklist
from watchtower.evidence.identity import Sightings, Wording, follow
from watchtower.evidence.records import CheckRecord, Counts, ListRecord
from watchtower.evidence.run_log import Log
from watchtower.evidence.window import day_of
from watchtower.store.catches import Catch
from watchtower.store.tallies import Tallies


@dataclass
class Evidence:
    checklist: Checklist
    tallies: Tallies
    log: Log
    lists: list[ListRecord]  # Markdown checklists, then dimensions
    since: str = ""
    copies: dict[str, str] = field(default_factory=dict)  # a file, and the one that it repeats
    check_of: dict[Wording, CheckRecord] = field(default_factory=dict)  # earlier wordings too
    unmatched: Counter[Wording] = field(default_factory=Counter)  # events that fit no check

    @cached_property
    def dimensions(self) -> dict[str, ListRecord]:
        return {one.name: one for one in self.lists if one.dimension}

    @cached_property
    def orphans(self) -> dict[str, ListRecord]:
        return {name: ListRecord(name) for name in self.tallies.orphans(self.dimensions)}

    @cached_property
    def by_name(self) -> dict[str, ListRecord]:
        return self.dimensions | self.orphans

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

    def follow(
        self, lists: Iterable[ListRecord], seen: Mapping[Wording, Sightings]
    ) -> dict[Wording, CheckRecord]:
        """The record of each wording that belongs to a check in `lists`."""
        current = {(one.target, check.text): check for one in lists for check in one.checks[::-1]}
        links = {old: new for (_, old), (_, new) in self.tallies.links.items()}
        found = {old: current[new] for old, new in follow(current, seen, links).items()}
        for (_, text), check in found.items():
            if text not in (check.text, *check.other_texts):
                check.other_texts.append(text)
        return found

    def record_of(self, name: str, text: str) -> CheckRecord:
        """Of a dimension's check as it was once worded, even if it has left the checklist."""
        if check := self.check_of.get((name, text)):
            return check
        record = self.by_name.get(name) or ListRecord(name)
        return record.former.setdefault(text, CheckRecord(record, 0, text))

    def records_of(self, name: str, texts: Iterable[str]) -> set[CheckRecord]:
        return {self.record_of(name, text) for text in texts}
