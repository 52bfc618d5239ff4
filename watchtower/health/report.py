"""An analysis as a Markdown report and as JSON."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from watchtower.health import actions
from watchtower.health.actions import Action
from watchtower.health.analysis import Analysis
from watchtower.health.evidence import SUFFICIENT_RUNS, WINDOW, Counts
from watchtower.health.gaps import Gap
from watchtower.health.model import Checklist
from watchtower.health.status import Rated
from watchtower.text import counted, markdown_text, one_line

_CODE_SPAN = re.compile(r"((?<!`)`[^`|]+`(?!`))")


def as_markdown(analysis: Analysis, recommended: Sequence[Action], date: str) -> str:
    environment = Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: _inert(str(value)),
    )
    environment.filters |= {
        "counted": counted,
        "cut": one_line,
        "frequency": actions.frequency,
        "hit_rate": _hit_rate,
        "stale_advice": actions.stale_advice,
    }
    template = files(__package__).joinpath("report.md.j2").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        analysis=analysis,
        actions=recommended,
        date=date,
        composition=composition(analysis.checklists),
        unmatched=sorted(analysis.evidence.unmatched.items(), key=lambda one: (-one[1], one[0])),
        enough=SUFFICIENT_RUNS,
        window=WINDOW,
    )


def composition(checklists: Sequence[Checklist]) -> str:
    """`26 lists with 141 items, 3 tables with 16 rows`."""
    parts = []
    for form, unit in (("list", "item"), ("table", "row"), ("dimension", "check")):
        if sizes := [len(one.items) for one in checklists if one.form == form]:
            parts.append(f"{counted(len(sizes), form)} with {counted(sum(sizes), unit)}")
    return ", ".join(parts)


def as_json(analysis: Analysis, recommended: Sequence[Action], report: str) -> dict[str, Any]:
    return {
        "report": report,
        "runs": analysis.evidence.runs,
        "sufficient": analysis.evidence.sufficient,
        "checklists": [_checklist(one, analysis.ratings[one.id]) for one in analysis.checklists],
        "gaps": [_gap(gap) for gap in analysis.uncovered],
        "recurring": [_gap(gap) for gap in analysis.recurring],
        "suggestions": [
            {"checklist": one.checklist.id, "text": one.text, "issue_type": gap.issue_type}
            for gap, one in analysis.suggestions
        ],
        "actions": [action._asdict() for action in recommended],
        "unmatched": [
            {"checklist": checklist, "text": text, "events": events}
            for (checklist, text), events in sorted(analysis.evidence.unmatched.items())
        ],
        "bad_lines": [bad._asdict() for bad in analysis.bad_lines],
    }


def _checklist(checklist: Checklist, ratings: list[Rated]) -> dict[str, Any]:
    fields = ("id", "agent", "name", "type", "form", "file", "line", "stated_count")
    items = [
        {
            "text": rated.item.text,
            "hits": rated.counts.hits,
            "opportunities": rated.counts.opportunities,
            "false_alarms": rated.counts.false_alarms,
            "status": rated.status,
            "safety_critical": rated.safety_critical,
        }
        for rated in ratings
    ]
    return {name: getattr(checklist, name) for name in fields} | {"items": items}


def _gap(gap: Gap) -> dict[str, Any]:
    return {
        "issue_type": gap.issue_type,
        "count": gap.count,
        "citations": [citation for issue in gap.issues for citation in issue.citations],
        "covered_by": [item.address for item in gap.covered_by],
        "judged": gap.judged,
    }


def _hit_rate(counts: Counts) -> str:
    if not counts.opportunities:
        return "n/a"
    percent = 100 * counts.hits / counts.opportunities
    return "<1%" if 0 < percent < 1 else f"{int(percent + 0.5)}%"


def _inert(text: str) -> str:
    """Escape everything but code spans, which are literal already and read better as they are."""
    parts = _CODE_SPAN.split(one_line(text))
    for position, part in list(enumerate(parts))[::2]:
        parts[position] = part.replace(part.strip(), markdown_text(part), 1)
    return "".join(parts)
