"""What the evidence says, in the words that every command uses."""

import shlex
from collections.abc import Iterator, Sequence

from watchtower.checklist.model import Dimension
from watchtower.evidence import assessment as rule
from watchtower.evidence.assessment import Assessment, Candidate
from watchtower.evidence.records import ENOUGH, CheckRecord, Counts, ListRecord
from watchtower.text import counted, one_line

WEAKER = "This is weaker evidence: a person may skip a check, or not declare what it caught."
_SMALL_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


def headline(assessment: Assessment) -> str:
    runs, found = counted(assessment.runs, "run"), decisions(assessment)
    if assessment.sufficient:
        return (found or "Nothing to prune") + f" after {runs}" * (assessment.runs >= ENOUGH) + "."
    so_far = f"Only {runs} so far" if assessment.runs else "No runs yet"
    return f"{found}. " * bool(found) + (
        f"{so_far}; pruning needs {ENOUGH}. "
        "Until then, `watchtower replay` tries the checklist on past commits."
    )


def decisions(assessment: Assessment) -> str:
    """`2 pruning candidates, 1 check to sharpen`; empty if there are none."""
    counts = (
        (len(assessment.ranked), "pruning candidate", None),
        (len(assessment.sharpen), "check to sharpen", "checks to sharpen"),
        (len(assessment.problems), "problem", None),
        (len(assessment.narrower), "narrower trigger", None),
        (len(assessment.aside["still_present"]), "removal still to make", "removals still to make"),
    )
    return ", ".join(counted(*one) for one in counts if one[0])


def outcomes(counts: Counts) -> str:
    said = [counted(counts.catches, "catch", "catches")]
    said += [f"{counts.raised:,} raised"] if counts.raised else []
    said += [counted(counts.misses, "miss", "misses")] if counts.misses else []
    return ", ".join(said)


def showings(counts: Counts, record: ListRecord) -> str:
    where = [counted(counts.shown, _occasion(record))] if counts.shown or not counts.commits else []
    where += [f"{counted(counts.commits, 'commit')} by people"] if counts.commits else []
    return f"Shown in {' and '.join(where)}: {outcomes(counts)}."


def numbers(candidate: Candidate) -> Iterator[str]:
    """Nothing for a problem or a trigger, which rest on no run."""
    record, shown = candidate.record, showings(candidate.counts, candidate.record)
    runs = counted(record.runs, "run")
    if not (candidate.problem or candidate.trigger):
        has_runs = record.runs and not candidate.check
        yield f"Fired in {record.fires:,} of {runs}. {shown}" if has_runs else shown


def globs(dimension: Dimension, some: Sequence[str]) -> str:
    """As its file spells them."""
    return listed([*dict.fromkeys(dimension.spelling(glob).text for glob in some)])


def findings(candidate: Candidate) -> Iterator[str]:
    """Each reason, with as much as its numbers can support."""
    reasons, record, dead = candidate.reasons, candidate.record, candidate.dead_globs
    if record.dimension and rule.DEAD_PATHS in reasons:
        paths = record.dimension.paths
        excluded = ", outside its `exclude`" if dead != paths else ""
        yield f"Its paths match no tracked file{excluded}: {globs(record.dimension, paths)}"
    elif record.dimension and dead:
        yield f"Some of its paths match no tracked file: {globs(record.dimension, dead)}"
    if rule.NEVER_FIRED in reasons and rule.DEAD_PATHS not in reasons:
        yield "It never fired, though files match its paths."
    if rule.NO_CATCHES in reasons:
        yield bound(min(candidate.checks, key=lambda check: check.opportunities))
        yield from filter(None, map(inherited, candidate.checks))
    if rule.OVERSIZED in reasons:
        yield f"It has {len(record.checks)} checks; past {rule.MOST_CHECKS}, people skim."
    if rule.KEEPS_MISSING in reasons:
        yield "Bugs that it should have stopped got through. Sharpen it; do not remove it."
    if problem := candidate.problem:
        yield f"{problem.file}:{problem.line}: {problem.detail}"
    if trigger := candidate.trigger:
        yield (
            f"It applied to {trigger.fires:,} of the last {counted(trigger.commits, 'commit')}, "
            f"and {trigger.touches:,} of those touched `{'` or `'.join(trigger.contains)}`. "
            "With `contains`, it would show only then."
        )


def bound(check: CheckRecord) -> str:
    """The highest catch rate at which no catch in so many tries still has a 5% chance."""
    odds = int(1 / (1 - 0.05 ** (1 / check.opportunities)))
    unit = "commit" if check.rests_on_commits else _occasion(check.owner).split()[-1]
    return (
        f"0 catches in {check.opportunities:,} still allows a catch in about "
        f"one in {_SMALL_NUMBERS.get(odds, f'{odds:,}')} {unit}s."
    ) + f" {WEAKER}" * check.rests_on_commits


def inherited(check: CheckRecord) -> str:
    """Wordings are linked by likeness, so a person should see a link before it costs a check."""
    if not check.earlier:
        return ""
    return (
        f'{check.address} also counts its earlier wording, "{one_line(check.earlier[0], 100)}". '
        f"If that was another check: `watchtower fold --drop -- {shlex.quote(str(check.address))}`"
    )


def cost(rule_file: ListRecord) -> str:
    said = f"About {rule_file.tokens:,} tokens, shown in {counted(rule_file.shown, 'session')}."
    applied = f"It applied to {rule_file.fires:,} of {counted(rule_file.runs, 'run')}."
    return f"{said} {applied}" if rule_file.runs else said


def rule_costs(rules: Sequence[ListRecord]) -> str:
    spent = sum(one.tokens * one.shown for one in rules)
    cost = f"About {spent:,} tokens in all, over the sessions that were shown them. " * bool(spent)
    return f"{cost}A loaded rule prevents mistakes, so having no catches does not count against it."


def label(candidate: Candidate) -> str:
    """What its name does not say: the severity, or where to find the check."""
    record, check = candidate.record, candidate.check
    if record.dimension and not record.dimension.included:
        return f" (severity: {record.severity})"
    return f" ({one_line(record.file)}:{check.line})" if check and not candidate.problem else ""


def _occasion(record: ListRecord) -> str:
    return "watched session" if record.dimension else "recorded run"


def set_aside(assessment: Assessment) -> Iterator[str]:
    """What is not on the list, and why."""
    every = assessment.ranked, assessment.sharpen, assessment.problems, assessment.narrower
    if waiting := sum(len(kind[rule.MOST_LISTED :]) for kind in every):
        yield f"{waiting:,} more will be listed when these are settled."
    for kind, names in assessment.aside.items():
        if names:
            yield f"{rule.SET_ASIDE[kind]}: {listed(names)}."


def listed(names: Sequence[str], most: int = 10) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(one_line(name, 80) for name in names[:most]) + more


def percent(part: int, whole: int) -> str:
    """Never `0%` for some, nor `100%` for less than all."""
    rounded = int(100 * part / whole + 0.5) if whole else 0
    if part and rounded < 1:
        return "<1%"
    return ">99%" if rounded == 100 and part < whole else f"{rounded}%"
