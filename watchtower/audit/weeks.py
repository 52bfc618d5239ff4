"""Counts by day, added up by week."""

from collections import Counter
from datetime import date, timedelta

TREND_WEEKS = 8


def week_starts(today: str, weeks: int) -> list[date]:
    """Oldest first. The last week ends today."""
    return [date.fromisoformat(today) - timedelta(days=7 * age - 1) for age in range(weeks, 0, -1)]


def by_week(by_day: Counter[str], today: str, weeks: int = TREND_WEEKS) -> list[int]:
    starts = week_starts(today, weeks)
    return [sum(by_day[str(start + timedelta(days=n))] for n in range(7)) for start in starts]
