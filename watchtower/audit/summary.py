"""The numbers that `status` shows, for all time or since a date."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.model import Checklist, Dimension
from watchtower.store.catches import Catch
from watchtower.store.tallies import UNDATED, DimensionTally, Tallies

TREND_WEEKS = 8


@dataclass(frozen=True)
class CheckRow:
    address: str | None  # None for a wording that the checklist no longer has
    text: str
    shown: int
    catches: int


@dataclass(frozen=True)
class Row:
    name: str
    severity: str | None  # None for an orphan
    fires: int
    fire_rate: float | None
    shown: int
    catches: int
    last_fired: str | None
    weekly_fires: list[int]  # oldest first
    checks: list[CheckRow]


@dataclass(frozen=True)
class Summary:
    since: str
    runs: int
    week_starts: list[str]
    weekly_runs: list[int]
    weekly_catches: list[int]
    watched_sessions: int
    rows: list[Row]
    orphans: list[Row]
    catches: list[Catch]  # newest first
    pending: int


def summarise(
    tallies: Tallies,
    checklist: Checklist | None,
    today: str,
    since: str = "",
    span: int = TREND_WEEKS,
) -> Summary:
    """Adopted counts have no dates, so any `since` leaves them out.

    Without a checklist nothing can be called an orphan, and every dimension gets a plain row.
    """
    runs = _total_since(tallies.runs_by_day, since)
    catches = [catch for catch in reversed(tallies.recorded()) if _day(catch) >= since]
    caught: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for catch in catches:
        caught[catch.dimension][catch.check] += 1
    weeks = _weeks_ending(today, span)
    current = checklist.dimensions if checklist else {}

    def row(name: str) -> Row:
        tally, dimension = tallies.dimension(name), current.get(name)
        fires = _total_since(tally.fires_by_day, since)
        showings = Counter(one.checks for one in tally.showings.values() if one.at >= since)
        return Row(
            name=name,
            severity=dimension.severity if dimension else None,
            fires=fires,
            fire_rate=fires / runs if runs else None,
            shown=showings.total() + (0 if since else tally.adopted_shown),
            catches=caught[name].total(),
            last_fired=tally.last_fired,
            weekly_fires=_by_week(tally.fires_by_day, weeks),
            checks=_check_rows(dimension, showings, caught[name]),
        )

    rows = sorted(
        map(row, current),
        key=lambda one: (SEVERITIES.index(one.severity), -one.catches, -one.fires),
    )
    leftovers = [row(name) for name in tallies.orphans(current)]
    return Summary(
        since=since,
        runs=runs,
        week_starts=[week[0] for week in weeks],
        weekly_runs=_by_week(tallies.runs_by_day, weeks),
        weekly_catches=_by_week(Counter(catch.date for catch in catches), weeks),
        watched_sessions=len(_sessions_since(list(tallies.dimensions.values()), since)),
        rows=rows if checklist else leftovers,
        orphans=leftovers if checklist else [],
        catches=sorted(catches, key=_day, reverse=True),
        pending=len(tallies.pending()),
    )


def _day(catch: Catch) -> str:
    """Another program may have written `June 3`, which as text sorts after every date."""
    try:
        return date.fromisoformat(catch.date).isoformat()
    except ValueError:
        return UNDATED


def _check_rows(
    dimension: Dimension | None, showings: Counter[tuple[str, ...]], caught: Counter[str]
) -> list[CheckRow]:
    current = dimension.section[2] if dimension else ()
    addressed: list[tuple[str | None, str]] = [
        (f"{dimension.name}/{number}", text) for number, text in enumerate(current, 1) if dimension
    ]
    addressed += [(None, text) for text in caught if text not in current]
    return [
        CheckRow(
            address, text, sum(n for seen, n in showings.items() if text in seen), caught[text]
        )
        for address, text in addressed
    ]


def _total_since(by_day: Counter[str], since: str) -> int:
    return sum(count for day, count in by_day.items() if day >= since)


def _sessions_since(tallies: list[DimensionTally], since: str) -> set[str]:
    return {key for tally in tallies for key, one in tally.showings.items() if one.at >= since}


def _weeks_ending(today: str, span: int) -> list[list[str]]:
    last = date.fromisoformat(today)
    days = [str(last - timedelta(days=age)) for age in reversed(range(7 * span))]
    return [days[start : start + 7] for start in range(0, len(days), 7)]


def _by_week(by_day: Counter[str], weeks: list[list[str]]) -> list[int]:
    return [sum(by_day[day] for day in week) for week in weeks]
