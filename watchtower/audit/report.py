"""The evidence as one HTML page, with no script and nothing to fetch."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from watchtower import VERSION
from watchtower.audit.verdicts import orphan_advice
from watchtower.audit.weeks import TREND_WEEKS, by_week, week_starts
from watchtower.evidence import wording
from watchtower.evidence.assessment import Assessment
from watchtower.evidence.model import Evidence
from watchtower.masking import mask_secrets
from watchtower.store.tallies import Tallies
from watchtower.text import counted, one_line

MOST_WEEKS = 26


class Week(NamedTuple):
    start: date
    runs: int
    fires: int
    catches: int


def render_report(
    title: str, evidence: Evidence, assessment: Assessment, today: str, team: bool
) -> str:
    environment = Environment(
        loader=PackageLoader("watchtower.audit", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Escaping stops HTML; this stops terminal sequences and direction overrides.
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    environment.globals |= {"wording": wording, "counted": counted, "orphan_advice": orphan_advice}
    # Release 0.1.0 stored another program's notes unmasked, and a page gets passed around.
    environment.filters |= {"masked": mask_secrets, "number": "{:,}".format}
    return environment.get_template("report.html.j2").render(
        title=title,
        today=today,
        team=team,
        version=VERSION,
        evidence=evidence,
        tallies=evidence.tallies,
        assessment=assessment,
        weeks=_weeks(evidence.tallies, today),
    )


def _weeks(tallies: Tallies, today: str) -> list[Week]:
    """From the first week with any evidence, but enough of them to look like a chart."""
    fires = sum((tally.fires_by_day for tally in tallies.dimensions.values()), Counter[str]())
    series = tallies.runs_by_day, fires, Counter(catch.date for catch in tallies.recorded())
    columns = (by_week(by_day, today, MOST_WEEKS) for by_day in series)
    weeks = list(map(Week, week_starts(today, MOST_WEEKS), *columns))
    while len(weeks) > TREND_WEEKS and not (weeks[0].runs or weeks[0].catches):
        del weeks[0]
    return weeks
