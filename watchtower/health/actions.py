"""Turns an analysis into things to do, most useful first."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from watchtower.evidence import wording
from watchtower.evidence.assessment import DEAD_PATHS, NO_CATCHES
from watchtower.evidence.records import ENOUGH, CheckRecord
from watchtower.evidence.run_log import EVENTS
from watchtower.health.analysis import Analysis
from watchtower.health.gaps import IDEAL_SIZE, Gap, verifies
from watchtower.text import counted, one_line

_OF_EACH_KIND = 5


class Action(NamedTuple):
    what: str
    why: str


def recommend(analysis: Analysis) -> list[Action]:
    """The best action of each kind comes first, so the top three are three different jobs."""
    largest_is_covered = analysis.gaps and analysis.gaps[0] in analysis.recurring
    for_gaps = (_enforcements, _additions) if largest_is_covered else (_additions, _enforcements)
    makers = _set_up, _repairs, _removals, _other_candidates, *for_gaps, _noise, _structure
    kinds = [list(make(analysis)) for make in makers]
    ordered = [kind[rank] for rank in range(_OF_EACH_KIND) for kind in kinds if rank < len(kind)]
    return [*ordered, *_more_data(analysis)]


def frequency(gap: Gap) -> str:
    if gap.count == 1 and gap.documents > 1:
        return f"Found 1 time and raised in {gap.documents} documents"
    spread = f", in {gap.documents} documents" if gap.documents > 1 else ""
    return f"Found {counted(gap.count, 'time')}{spread}"


def _quoted(check: CheckRecord) -> str:
    return f'{check.owner.id} item {check.number} ("{one_line(check.text, 80)}")'


def _seen(gap: Gap) -> str:
    longest_open = max(gap.issues, key=lambda issue: len(issue.documents))
    return f"{frequency(gap)} (such as {longest_open.citations[0]})"


def _set_up(analysis: Analysis) -> Iterator[Action]:
    if analysis.evidence.log.has_only_hits:
        why = f"{EVENTS} holds only hits, so every hit rate in it is too high."
        yield Action("Record the runs that catch nothing too", why)
    if not analysis.checklists:
        what = "Name a checklist, as in `watchtower health .github/pull_request_template.md`"
        yield Action(what, "None was found. `watchtower init` drafts one.")


def _repairs(analysis: Analysis) -> Iterator[Action]:
    for one in analysis.problems:
        what = f"Repair the {one.kind.replace('-', ' ')} at {one.file}:{one.line}"
        yield Action(what, f"{one.detail[:1].upper()}{one.detail[1:]}.")


def _removals(analysis: Analysis) -> Iterator[Action]:
    for check in analysis.removable:
        why = f"{wording.bound(check)} {wording.inherited(check)}".rstrip()
        yield Action(f"Remove or reword {_quoted(check)}", why)


def _other_candidates(analysis: Analysis) -> Iterator[Action]:
    for one in [*analysis.assessment.sharpen, *analysis.assessment.ranked]:
        # Removals and dead globs have actions of their own.
        is_told = NO_CATCHES in one.reasons or (DEAD_PATHS in one.reasons and one.dead_globs)
        if one.record in analysis.checklists and not is_told:
            what = f"Sharpen {_quoted(one.check)}" if one.check else f"Review {one.record.id}"
            yield Action(what, " ".join(wording.findings(one)))


def _additions(analysis: Analysis) -> Iterator[Action]:
    for gap in (one for one in analysis.gaps if not one.covered_by):
        if gap.home:
            what = f'Add "{gap.suggestion}" to {gap.home.id}'
            yield Action(what, f"No item covers {gap.issue_type}. {_seen(gap)}.")
        elif gap.missed or gap.suggestion:
            yield Action(f"Write a check for {gap.issue_type}", f"{_seen(gap)}.")


def _enforcements(analysis: Analysis) -> Iterator[Action]:
    for gap in (one for one in analysis.recurring if not one.by_wording):
        how = gap.concept.enforce if gap.concept else "reword its item, or automate it"
        why = f"{_seen(gap)}, although {_quoted(gap.covered_by[0])} covers it."
        yield Action(f"Enforce the item on {gap.issue_type}: {how}", why)


def _noise(analysis: Analysis) -> Iterator[Action]:
    for check in (one for one in analysis.checks if one.false_alarms > max(2, one.catches)):
        why = f"It raised {check.false_alarms} false alarms for {wording.outcomes(check)}."
        yield Action(f"Reword {_quoted(check)}", why)


def _structure(analysis: Analysis) -> Iterator[Action]:
    if wrong := analysis.miscounted:
        worst = max(wrong, key=lambda one: abs(len(one.checks) - (one.stated_count or 0)))
        why = f"{worst.id} says {worst.stated_count} and has {len(worst.checks)} ({worst.place})."
        yield Action(f"Correct the item count in {counted(len(wrong), 'heading')}", why)
    for one in analysis.badly_sized:
        if verifies(one) and len(one.checks) > IDEAL_SIZE[-1]:
            why = f"It has {len(one.checks)} items ({one.place}); past 9, people start to skim."
            yield Action(f"Split or trim {one.id}", why)


def _more_data(analysis: Analysis) -> Iterator[Action]:
    log = analysis.evidence.log
    if log.bad_lines:
        what = f"Repair {counted(log.bad_line_count, 'unreadable line')} in {EVENTS}"
        yield Action(what, f"Line {log.bad_lines[0].line}: {log.bad_lines[0].reason}.")
    lacking = [one for one in analysis.checklists if one.opportunities < ENOUGH]
    why = f"Hit rates need {ENOUGH} runs, and {counted(len(lacking), 'checklist')} had fewer."
    if written := [one for one in lacking if not one.dimension]:
        busiest = max(written, key=lambda one: (verifies(one), len(one.checks)))
        command = f"watchtower record {shlex.quote(busiest.id)} --hit 1"
        yield Action(f"Record each run, as in `{command}`", why)
    elif lacking and not analysis.sufficient:
        yield Action("Collect more evidence; `watchtower doctor` says whether it is recorded", why)
