"""Which dimensions the evidence puts in question. Nothing here changes anything."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.model import Checklist, Dimension
from watchtower.store.tallies import Tallies

ENOUGH_RUNS = 10
ENOUGH_SESSIONS = 10
MOST_CHECKS = 8
VERDICT_DAYS = 90
MOST_CANDIDATES = 5

NEVER_FIRED = "never-fired"
NO_CATCHES = "no-catches"
OVERSIZED = "oversized"
DEAD_PATHS = "dead-paths"
# Dead paths are a fact. No catches costs attention, which never firing does not.
_STRENGTH = {DEAD_PATHS: 4, NO_CATCHES: 3, NEVER_FIRED: 2, OVERSIZED: 1}


@dataclass(frozen=True)
class Candidate:
    dimension: Dimension
    reasons: tuple[str, ...]
    fires: int
    shown: int
    catches: int
    dead_globs: tuple[str, ...]

    @property
    def target(self) -> str:
        return self.dimension.name

    @property
    def may_be_insurance(self) -> bool:
        """Silence is what a guard against a rare, costly bug looks like."""
        quiet = NO_CATCHES in self.reasons or NEVER_FIRED in self.reasons
        return quiet and self.dimension.severity == "high"


@dataclass(frozen=True)
class Assessment:
    runs: int
    orphans: list[str]
    ranked: list[Candidate] = field(default_factory=list)  # every candidate, strongest first
    recently_reviewed: list[str] = field(default_factory=list)  # candidates but for a verdict
    unsettled: list[str] = field(default_factory=list)  # no catches, unless a pending one is real
    unwatched: list[str] = field(default_factory=list)  # no catches, but too few sessions looked
    partly_dead: list[str] = field(default_factory=list)  # no candidate, but has a dead glob

    @property
    def sufficient(self) -> bool:
        return self.runs >= ENOUGH_RUNS

    @property
    def candidates(self) -> list[Candidate]:
        return self.ranked[:MOST_CANDIDATES]

    @property
    def held_back(self) -> int:
        return len(self.ranked[MOST_CANDIDATES:])


def assess(tallies: Tallies, checklist: Checklist, tracked: list[str], today: str) -> Assessment:
    result = Assessment(tallies.runs, tallies.orphans(checklist.dimensions))
    if not result.sufficient:
        return result
    caught = Counter(catch.dimension for catch in tallies.recorded())
    pending = {catch.dimension for catch in tallies.pending()}
    reachable, live_globs = set(checklist.fired_names(tracked)), checklist.live_globs(tracked)
    settled = _recently_reviewed(tallies, today)
    for name, dimension in checklist.dimensions.items():
        tally = tallies.dimension(name)
        fruitless = not caught[name] and name not in pending
        applies = {
            NEVER_FIRED: fruitless and not tally.fires,
            NO_CATCHES: fruitless and tally.shown >= ENOUGH_SESSIONS,
            OVERSIZED: len(dimension.checks) > MOST_CHECKS,
            DEAD_PATHS: name not in reachable,
        }
        reasons = tuple(reason for reason in applies if applies[reason])
        dead = tuple(glob for glob in dimension.paths if glob not in live_globs)
        if reasons and name in settled:
            result.recently_reviewed.append(name)
        elif reasons:
            numbers = tally.fires, tally.shown, caught[name]
            result.ranked.append(Candidate(dimension, reasons, *numbers, dead))
        elif dead and name not in settled:
            result.partly_dead.append(name)
        if name in pending and not caught[name]:
            result.unsettled.append(name)
        elif fruitless and tally.shown < ENOUGH_SESSIONS <= tally.fires:
            result.unwatched.append(name)
    result.ranked.sort(key=_strength, reverse=True)
    return result


def _strength(candidate: Candidate) -> tuple[int, ...]:
    return (
        sum(_STRENGTH[reason] for reason in candidate.reasons),
        candidate.shown if NO_CATCHES in candidate.reasons else 0,
        SEVERITIES.index(candidate.dimension.severity),
        len(candidate.dimension.checks),
    )


def _recently_reviewed(tallies: Tallies, today: str) -> set[str]:
    targets = set()
    for review in tallies.reviews:
        with suppress(ValueError):  # another program may have written any date
            age = (date.fromisoformat(today) - date.fromisoformat(review.date)).days
            if -1 <= age <= VERDICT_DAYS:  # a local date can be a day ahead of UTC
                targets.add(review.folded_into or review.target)
    return targets


def catch_rate_bound(sessions: int) -> float:
    """The highest catch rate under which no catch in `sessions` still has a 5% chance."""
    return float(1 - 0.05 ** (1 / sessions))
