"""Runs, fires and catches, week by week."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from watchtower.store.tallies import Tallies

FEWEST_WEEKS = 8
MOST_WEEKS = 26


class Week(NamedTuple):
    monday: date
    runs: int
    fires: int
    catches: int


def weeks(tallies: Tallies, today: str) -> list[Week]:
    """Up to this week, from the first with any evidence. Adopted counts have no week."""
    runs = _by_week(tallies.runs_by_day)
    fires = sum(
        (_by_week(one.fires_by_day) for one in tallies.dimensions.values()), Counter[date]()
    )
    catches = _by_week(Counter(catch.date for catch in tallies.recorded()))
    last = _monday(today)
    elapsed = (last - min([last, *runs, *catches])).days // 7 + 1
    count = min(max(elapsed, FEWEST_WEEKS), MOST_WEEKS)
    mondays = (last - timedelta(weeks=ago) for ago in reversed(range(count)))
    return [Week(monday, runs[monday], fires[monday], catches[monday]) for monday in mondays]


def _by_week(by_day: Mapping[str, int]) -> Counter[date]:
    totals: Counter[date] = Counter()
    for day, count in by_day.items():
        with suppress(ValueError):
            totals[_monday(day)] += count
    return totals


def _monday(day: str) -> date:
    parsed = date.fromisoformat(day)
    return parsed - timedelta(days=parsed.weekday())
