"""Turns an analysis into things to do, most useful first."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from watchtower.health.analysis import Analysis
from watchtower.health.evidence import SUFFICIENT_RUNS, WINDOW
from watchtower.health.gaps import Gap, verifies
from watchtower.health.locations import EVENTS
from watchtower.health.model import ItemRef
from watchtower.health.status import Rated
from watchtower.text import counted, one_line

_OF_EACH_KIND = 5


class Action(NamedTuple):
    what: str
    why: str


def recommend(analysis: Analysis) -> list[Action]:
    """The best action of each kind comes first, so the top three are three different jobs."""
    kinds = [
        list(_repairs(analysis)),
        [_retire(rated) for rated in analysis.stale if analysis.evidence.sufficient],
        *_for_gaps(analysis),
        [_quieten(rated) for rated in analysis.items if rated.noisy],
        list(_recounts(analysis)),
        list(_splits(analysis)),
        list(_merges(analysis)),
    ]
    ordered = [kind[rank] for rank in range(_OF_EACH_KIND) for kind in kinds if rank < len(kind)]
    return [*ordered, *_collections(analysis)]


def frequency(gap: Gap) -> str:
    if gap.count == 1 and gap.documents > 1:
        return f"Found 1 time and raised in {gap.documents} documents"
    spread = f", in {gap.documents} documents" if gap.documents > 1 else ""
    return f"Found {counted(gap.count, 'time')}{spread}"


def stale_advice(rated: Rated) -> str:
    if rated.removable:
        return "removal, rewording, or reclassifying it as safety-critical"
    if rated.counts.hits:
        return "rewording, since it has caught issues before"
    return f"rewording, or waiting until it has had {SUFFICIENT_RUNS} opportunities"


def _quoted(item: ItemRef) -> str:
    return f'{item.checklist.id} item {item.index + 1} ("{one_line(item.text, 80)}")'


def _repairs(analysis: Analysis) -> Iterator[Action]:
    if analysis.only_hits:
        yield Action(
            "Record the runs that catch nothing too",
            f"{EVENTS} holds only hits, so every hit rate in it is too high.",
        )
    if not analysis.checklists:
        yield Action(
            "Name a checklist, as in `watchtower health .github/pull_request_template.md`",
            "None was found. `watchtower init` drafts one.",
        )


def _retire(rated: Rated) -> Action:
    chances = counted(rated.counts.recent_opportunities, "opportunity", "opportunities")
    return Action(
        f"{'Remove or reword' if rated.removable else 'Review'} {_quoted(rated.item)}",
        f"It is stale: no confirmed hit in {chances} over the last {WINDOW} runs.",
    )


def _for_gaps(analysis: Analysis) -> list[list[Action]]:
    """Additions and reinforcements, whichever has the larger gap first."""
    additions, reinforcements = [], []
    for gap in analysis.gaps:
        longest_open = max(gap.issues, key=lambda issue: len(issue.documents))
        seen = f"{frequency(gap)} (such as {longest_open.citations[0]})"
        if suggestion := gap.suggestion:
            what = f'Add "{suggestion.text}" to {suggestion.checklist.id}'
            additions.append(Action(what, f"No item covers {gap.issue_type}. {seen}."))
        elif not analysis.checklists and gap.is_worth_an_item:
            additions.append(Action(f"Start a checklist that covers {gap.issue_type}", f"{seen}."))
        elif gap.covered_by and not gap.by_wording:
            how = gap.concept.enforce if gap.concept else "reword its item, or automate it"
            why = f"{seen}, although {_quoted(gap.covered_by[0])} covers it."
            reinforcements.append(Action(f"Enforce the item on {gap.issue_type}: {how}", why))
    covered_first = bool(analysis.gaps and analysis.gaps[0].covered_by)
    return [reinforcements, additions] if covered_first else [additions, reinforcements]


def _quieten(rated: Rated) -> Action:
    alarms, hits = rated.counts.false_alarms, counted(rated.counts.hits, "confirmed hit")
    return Action(f"Reword {_quoted(rated.item)}", f"It raised {alarms} false alarms for {hits}.")


def _recounts(analysis: Analysis) -> Iterator[Action]:
    if wrong := analysis.miscounted:
        worst = max(wrong, key=lambda one: abs(len(one.items) - (one.stated_count or 0)))
        others = " The report lists them all under Checklist Structure." if len(wrong) > 1 else ""
        yield Action(
            f"Correct the item count in {counted(len(wrong), 'heading')}",
            f"{worst.id} says {worst.stated_count} and has {len(worst.items)} ({worst.place})."
            + others,
        )


def _splits(analysis: Analysis) -> Iterator[Action]:
    for one in filter(verifies, analysis.oversized):
        yield Action(
            f"Split or trim {one.id}",
            f"It has {len(one.items)} items ({one.place}); past 9, people start to skim.",
        )


def _merges(analysis: Analysis) -> Iterator[Action]:
    for copy, original in analysis.copies.items():
        yield Action(f"Keep {copy} in step with {original}", "They hold the same checklists.")


def _collections(analysis: Analysis) -> Iterator[Action]:
    if analysis.bad_line_count:
        first = analysis.bad_lines[0]
        yield Action(
            f"Repair {counted(analysis.bad_line_count, 'unreadable line')} in {EVENTS}",
            f"Line {first.line}: {first.reason}.",
        )
    if analysis.evidence.sufficient or not analysis.checklists:
        return
    why = f"Hit rates need {SUFFICIENT_RUNS} runs; {analysis.evidence.runs} recorded so far."
    written = [one for one in analysis.checklists if one.form != "dimension"]
    if not written:
        yield Action("Keep the daemon watching agent sessions (`watchtower doctor`)", why)
        return
    busiest = max(written, key=lambda one: (verifies(one), len(one.items)))
    command = f"watchtower record {shlex.quote(busiest.id)} --hit 1"
    yield Action(f"Record each run, as in `{command}`", why)
