"""What the evidence says, in the words that both `prune` and `report` use."""

import shlex
from collections.abc import Iterator

from watchtower.audit import candidates
from watchtower.audit.candidates import Assessment, Candidate
from watchtower.audit.orphans import likely_new_name, was_removed
from watchtower.checklist.model import Checklist
from watchtower.store.tallies import Tallies
from watchtower.text import counted, one_line

_SMALL_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


def too_few_runs(runs: int) -> str:
    return (
        f"Only {counted(runs, 'run')} so far; pruning needs {candidates.ENOUGH_RUNS}. "
        "Until then, `watchtower replay` tries the checklist on past commits."
    )


def numbers(candidate: Candidate, runs: int) -> str:
    return (
        f"Fired in {candidate.fires:,} of {counted(runs, 'run')}, "
        f"shown in {counted(candidate.shown, 'watched session')}, "
        f"{counted(candidate.catches, 'catch', 'catches')}."
    )


def findings(candidate: Candidate) -> Iterator[str]:
    """Each reason, with as much as its numbers can support."""
    reasons, dimension = candidate.reasons, candidate.dimension
    if candidates.DEAD_PATHS in reasons:
        excluded = ", outside its `exclude`" if candidate.dead_globs != dimension.paths else ""
        yield f"Its paths match no tracked file{excluded}: {_listed(dimension.paths)}"
    elif candidate.dead_globs:
        yield f"Some of its paths match no tracked file: {_listed(candidate.dead_globs)}"
    if candidates.NEVER_FIRED in reasons and candidates.DEAD_PATHS not in reasons:
        yield "It never fired, though files match its paths. It may just be new."
    if candidates.NO_CATCHES in reasons:
        odds = int(1 / candidates.catch_rate_bound(candidate.shown))
        yield (
            f"0 catches in {candidate.shown:,} still allows a catch in about "
            f"one in {_SMALL_NUMBERS.get(odds, f'{odds:,}')} sessions."
        )
    if candidates.OVERSIZED in reasons:
        yield f"It has {len(dimension.checks)} checks; past {candidates.MOST_CHECKS}, people skim."
    if candidate.may_be_insurance:
        yield "Its severity is high, so it may be cheap insurance against a rare, costly bug."


def set_aside(assessment: Assessment) -> Iterator[str]:
    """What is not on the list, and why."""
    if waiting := assessment.held_back:
        more = counted(waiting, "more candidate waits", "more candidates wait")
        yield f"{more} until these have a verdict."
    if names := assessment.recently_reviewed:
        days = candidates.VERDICT_DAYS
        yield f"{len(names)} skipped for a verdict in the last {days} days: {_listed(names)}."
    if names := assessment.unsettled:
        yield f"Settle the pending catches of {_listed(names)} first: `watchtower catches`."
    if names := assessment.partly_dead:
        yield f"Still working, but with a glob that matches no tracked file: {_listed(names)}."
    if names := assessment.unwatched:
        yield (
            f"No catches yet, but shown in fewer than {candidates.ENOUGH_SESSIONS} watched "
            f"sessions, which is too few to judge: {_listed(names)}."
        )


def orphan_advice(orphan: str, tallies: Tallies, checklist: Checklist) -> str:
    fold = f"watchtower fold {shlex.quote(one_line(orphan))}"
    if was_removed(orphan, tallies):
        return f"It was removed on purpose; `{fold} --drop` takes it out of the totals."
    if new := likely_new_name(orphan, tallies, checklist):
        return f"Probably renamed to {new}: `{fold} {shlex.quote(new)}`"
    return f"`{fold} NEW` if it was renamed, or `{fold} --drop`"


def history_of(name: str, tallies: Tallies) -> str:
    catches = sum(catch.dimension == name for catch in tallies.recorded())
    fires = tallies.dimension(name).fires
    return f"{counted(fires, 'fire')}, {counted(catches, 'catch', 'catches')}"


def _listed(names: list[str] | tuple[str, ...], most: int = 10) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(one_line(name, 80) for name in names[:most]) + more


def percent(part: int, whole: int) -> str:
    """Never `0%` for some, nor `100%` for less than all."""
    rounded = round(100 * part / whole) if whole else 0
    if part and not rounded:
        return "<1%"
    return ">99%" if rounded == 100 and part < whole else f"{rounded}%"
