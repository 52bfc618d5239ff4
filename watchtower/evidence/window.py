"""Which runs and sessions count as recent."""

import heapq
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import chain
from typing import NamedTuple

from watchtower.evidence.records import WINDOW
from watchtower.evidence.run_log import Log, epoch
from watchtower.store.catches import Catch
from watchtower.store.tallies import UNDATED, Tallies

_LAST_DAY = epoch("9999-12-31")  # an offset can carry a timestamp past the calendar


class Window(NamedTuple):
    """The latest runs and sessions."""

    members: set[int | str]  # run numbers and session ids
    first_day: str  # empty while every run fits

    def holds(self, catch: Catch) -> bool:
        # A date cannot order one day's runs, so a session that fell out of the window decides it.
        day = day_of(catch.date)
        if catch.sessions:
            return day > self.first_day or not self.members.isdisjoint(catch.sessions)
        return day >= self.first_day


def day_of(text: str) -> str:
    """Another program may have written `June 3`, which as text sorts after every date."""
    try:
        return date.fromisoformat(text[:10]).isoformat()
    except ValueError:
        return UNDATED


def moment_of(at: str) -> float:
    with suppress(ValueError):
        return epoch(at)
    return 0  # a transcript without times: older than any run that has one


def latest_runs(log: Log, tallies: Tallies) -> Window:
    """Ids break ties, so that the order of lines cannot matter."""
    sessions: dict[str, float] = {}
    for tally in tallies.dimensions.values():
        showings = sorted((one.at, session) for session, one in tally.showings.items())
        for at, session in showings[-WINDOW - 1 :]:
            sessions[session] = max(moment_of(at), sessions.get(session, 0))
    runs = chain(
        ((log.starts[number], run, number) for run, number in log.run_numbers.items()),
        ((start, session, -1) for session, start in sessions.items()),
    )
    latest = heapq.nlargest(WINDOW + 1, runs)
    members = {name if number < 0 else number for _, name, number in latest[:WINDOW]}
    if len(latest) <= WINDOW:
        return Window(members, "")
    start = min(max(latest[WINDOW - 1][0], 0), _LAST_DAY)
    return Window(members, datetime.fromtimestamp(start, UTC).date().isoformat())
