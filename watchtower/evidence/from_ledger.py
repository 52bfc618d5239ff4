"""Adds the ledger, or a team's facts, to the records."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from watchtower.evidence.identity import Sightings, Wording
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import PEOPLE_DECLARE_AT, CheckRecord
from watchtower.evidence.window import Window, moment_of
from watchtower.store.catches import PENDING
from watchtower.store.tallies import UNDATED, Checks, Tallies


def add_ledger(evidence: Evidence, window: Window, unnoted: Mapping[str, Checks]) -> None:
    """`unnoted` is the checklist as it stood for the runs of release 0.1.0, which noted no text."""
    tallies = evidence.tallies
    evidence.check_of = evidence.follow(evidence.dimensions.values(), _sightings(tallies, unnoted))
    for name, versions in tallies.versions.items():
        for texts, noted in versions.items():
            for check in evidence.records_of(name, texts):
                check.first_seen = min(check.first_seen or noted.at[:10], noted.at[:10])
    _add_runs(evidence, unnoted)
    _add_sessions(evidence, window)
    if sum(catch.by_person for catch in tallies.recorded()) >= PEOPLE_DECLARE_AT:
        _add_commits(evidence, unnoted)
    _add_outcomes(evidence, window)


def _sightings(tallies: Tallies, unnoted: Mapping[str, Checks]) -> dict[Wording, Sightings]:
    seen: dict[Wording, Sightings] = defaultdict(Sightings)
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
        for checks in [unnoted.get(name, ()), *shown]:
            # A session can outlast an edit and see both wordings, so versions come first.
            for one in (seen[name, text] for text in checks):
                one.occasions += [] if one.first else [[hash((name, checks))]]
    quoted = [(one.dimension, one.check) for one in (tallies.catches | tallies.raised).values()]
    quoted += [(miss.dimension, miss.check) for miss in tallies.misses.values()]
    return {one: seen[one] for one in [*seen, *tallies.links.values(), *quoted] if one[1]}


def _add_runs(evidence: Evidence, unnoted: Mapping[str, Checks]) -> None:
    tallies, first_noted = evidence.tallies, evidence.tallies.first_seen
    for name, record in evidence.by_name.items():
        tally, versions = tallies.dimension(name), tallies.versions.get(name, {})
        record.fires = sum(n for day, n in tally.fires_by_day.items() if day >= evidence.since)
        record.last_fired = tally.last_fired
        noted = min(versions.values(), default=None)
        before = noted.runs_before if noted else tallies.runs
        if noted == first_noted:  # it may be older than the first note
            before = 0 if name in unnoted else max(0, before - tallies.runs_by_day[UNDATED])
        record.runs = max(tallies.runs - before, tally.fires)
        if not evidence.since:  # adopted fires have no dates, and belong to the oldest checks
            record.shown = tally.adopted_shown
            oldest = next(iter(versions), None)
            for check in evidence.records_of(name, oldest) if oldest else record.checks:
                check.adopted += tally.adopted_shown


def _add_sessions(evidence: Evidence, window: Window) -> None:
    moved: set[CheckRecord] = set()
    for name, record in evidence.by_name.items():
        by_texts = defaultdict(list)
        for session, showing in evidence.tallies.dimension(name).showings.items():
            if showing.at >= evidence.since:
                by_texts[showing.checks].append(session)
        for texts, sessions in by_texts.items():
            record.shown += len(sessions)
            is_recent = not window.members.isdisjoint(sessions)
            for check in evidence.records_of(name, texts):
                check.add_showings(sessions, is_recent)
                if check.owner is not record:
                    moved.add(check)
    for check in moved:  # one session may have seen it in both places
        check.shown = len(set().union(*check.showings))


def _add_commits(evidence: Evidence, unnoted: Mapping[str, Checks]) -> None:
    runs = evidence.runs
    for name in evidence.by_name:
        by_texts: Counter[Checks] = Counter()
        for (day, texts), times in _commits(evidence.tallies, name, unnoted.get(name)).items():
            by_texts[texts] += times if day >= evidence.since else 0
        for texts, times in by_texts.items():
            for check in evidence.records_of(name, texts):
                check.commits = min(check.commits + times, runs)


def _commits(tallies: Tallies, name: str, unnoted: Checks | None) -> Counter[tuple[str, Checks]]:
    """Release 0.1.0 did not note who made a commit: a person, if no agent saw the dimension."""
    tally = tallies.dimension(name)
    commits = Counter(tally.commit_showings)
    if unnoted and not tally.showings:
        left = first.runs_before if (first := tallies.first_seen) else tallies.runs
        noted = Counter(day for day, _ in commits.elements())
        for day, runs in sorted(tallies.runs_by_day.items()):
            later = max(runs - left, noted[day])  # runs of that day which did note their text
            if day != UNDATED and left > 0:
                commits[day, unnoted] += tally.fires_by_day[day] - later
            left -= runs
    return +commits


def _add_outcomes(evidence: Evidence, window: Window) -> None:
    tallies = evidence.tallies
    for catch in evidence.latest([*tallies.recorded(), *tallies.recorded_raised()]):
        check = evidence.record_of(catch.dimension, catch.check)
        check.catches += catch.kind == "catch"
        check.raised += catch.kind == "raised"
        check.found_lately |= window.holds(catch)
    for catch in (tallies.catches | tallies.raised).values():
        evidence.record_of(catch.dimension, catch.check).pending += catch.state == PENDING
    for miss in (one for one in tallies.recorded_misses() if one.date >= evidence.since):
        if miss.check:
            check = evidence.record_of(miss.dimension, miss.check)
            check.misses += 1
            check.misses_as_worded += miss.check == check.text
        else:
            for name in evidence.by_name.keys() & set(miss.dimensions):
                evidence.by_name[name].misses += 1
