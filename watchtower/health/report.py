"""An analysis as a Markdown report and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from watchtower.evidence import wording
from watchtower.evidence.records import ENOUGH, WINDOW, CheckRecord, ListRecord
from watchtower.health.actions import Action, frequency
from watchtower.health.analysis import Analysis
from watchtower.health.gaps import Gap
from watchtower.text import counted, markdown_text, one_line


def as_markdown(analysis: Analysis, actions: Sequence[Action], date: str) -> str:
    environment = Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: markdown_text(str(value), keep_code=True),
    )
    environment.filters |= {"counted": counted, "cut": one_line, "frequency": frequency}
    environment.globals |= {"wording": wording, "notes": _notes, "stale_advice": _stale_advice}
    template = files(__package__).joinpath("report.md.j2").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        analysis=analysis,
        actions=actions,
        date=date,
        composition=composition(analysis.checklists),
        unmatched=analysis.evidence.unmatched.most_common(),
        enough=ENOUGH,
        window=WINDOW,
    )


def composition(checklists: Sequence[ListRecord]) -> str:
    """`26 lists with 141 items, 3 tables with 16 rows`."""
    parts = []
    for form, unit in (("list", "item"), ("table", "row"), ("dimension", "check")):
        if sizes := [len(one.checks) for one in checklists if one.form == form]:
            parts.append(f"{counted(len(sizes), form)} with {counted(sum(sizes), unit)}")
    return ", ".join(parts)


def _notes(checklist: ListRecord) -> Iterator[str]:
    """What the specification's table has no column for."""
    if checklist.is_instruction:
        yield wording.cost(checklist)
    if any(check.rests_on_commits for check in checklist.checks):
        yield f"Its opportunities include people's commits. {wording.WEAKER}"
    for number, check in enumerate(checklist.checks, 1):
        if check.false_alarms:
            yield f"Item {number} raised {counted(check.false_alarms, 'false alarm')}."
        if check.raised or check.misses:
            yield f"Item {number}: {wording.outcomes(check)}."


def _stale_advice(analysis: Analysis, check: CheckRecord) -> str:
    if check in analysis.removable:
        return "removal, rewording, or reclassifying it as safety-critical"
    if check.has_outcome:
        return f"rewording; it has {wording.outcomes(check)}"
    if {check.address, check.owner.target} & set(analysis.assessment.aside["recently_reviewed"]):
        return "nothing yet; it has a recent verdict"
    return f"rewording, or waiting until it has been shown {ENOUGH} times"


def as_json(analysis: Analysis, actions: Sequence[Action], report: str | None) -> dict[str, object]:
    former = [check for one in analysis.checklists for check in one.former.values()]
    unmatched = {(check.owner.id, check.text): check.catches for check in former if check.catches}
    return {
        "report": report,
        "runs": analysis.runs,
        "commits": analysis.evidence.runs,
        "sufficient": analysis.sufficient,
        "checklists": [_checklist(one, analysis) for one in analysis.checklists],
        "gaps": [_gap(gap) for gap in analysis.uncovered],
        "recurring": [_gap(gap) for gap in analysis.recurring],
        "suggestions": [
            {"checklist": gap.home.id, "text": gap.suggestion, "issue_type": gap.issue_type}
            for gap in analysis.gaps
            if gap.home
        ],
        "problems": list(map(asdict, analysis.problems)),
        "actions": [action._asdict() for action in actions],
        "unmatched": [
            {"checklist": checklist, "text": text, "events": events}
            for (checklist, text), events in sorted(
                (unmatched | analysis.evidence.unmatched).items()
            )
        ],
        "bad_lines": [bad._asdict() for bad in analysis.evidence.log.bad_lines],
    }


def _checklist(checklist: ListRecord, analysis: Analysis) -> dict[str, object]:
    fields = "id", "agent", "name", "type", "form", "file", "line", "stated_count"
    of_items = "address", "text", "opportunities", "false_alarms", "raised", "misses", "status"
    items = [
        {name: getattr(check, name) for name in of_items}
        | {"hits": check.catches, "safety_critical": check.is_protected}
        | {"removable": check in analysis.removable}
        for check in checklist.checks
    ]
    return {name: getattr(checklist, name) for name in fields} | {"items": items}


def _gap(gap: Gap) -> dict[str, object]:
    return {
        "issue_type": gap.issue_type,
        "count": gap.count,
        "citations": [citation for issue in gap.issues for citation in issue.citations],
        "covered_by": [f"{check.owner.id}/{check.number}" for check in gap.covered_by],
        "judged": gap.judged,
    }
