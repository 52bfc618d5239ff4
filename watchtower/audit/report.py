"""The evidence as one HTML page, with no script and nothing to fetch."""

from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from watchtower import VERSION
from watchtower.audit import wording
from watchtower.audit.candidates import assess
from watchtower.audit.summary import TREND_WEEKS, Summary, summarise
from watchtower.checklist.model import Checklist
from watchtower.store.tallies import Tallies
from watchtower.text import counted, mask_secrets, one_line

MOST_WEEKS = 26


class Week(NamedTuple):
    start: str
    runs: int
    fires: int
    catches: int


def render_report(
    title: str, tallies: Tallies, checklist: Checklist, tracked: list[str], today: str, team: bool
) -> str:
    summary = summarise(tallies, checklist, today, span=MOST_WEEKS)
    template = _environment().get_template("report.html.j2")
    return template.render(
        title=title,
        today=today,
        team=team,
        version=VERSION,
        tallies=tallies,
        checklist=checklist,
        rows=sorted(summary.rows, key=lambda row: (-row.catches, -row.fires)),
        weeks=_weeks(summary),
        assessment=assess(tallies, checklist, tracked, today),
        catches=summary.catches,
        pending=tallies.pending()[::-1],
        reviews=sorted(tallies.reviews, key=lambda review: review.date)[::-1],
    )


def _weeks(summary: Summary) -> list[Week]:
    """From the first week with any evidence, but enough of them to look like a chart."""
    rows = [*summary.rows, *summary.orphans]
    fires = [sum(row.weekly_fires[week] for row in rows) for week in range(MOST_WEEKS)]
    weeks = list(map(Week, summary.week_starts, summary.weekly_runs, fires, summary.weekly_catches))
    while len(weeks) > TREND_WEEKS and not (weeks[0].runs or weeks[0].catches):
        del weeks[0]
    return weeks


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("watchtower.audit", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_inert,
    )
    environment.globals |= {"wording": wording, "counted": counted}
    # Another program's notes were not masked when they were stored, and a page gets passed around.
    environment.filters |= {"masked": mask_secrets, "number": "{:,}".format}
    return environment


def _inert(value: object) -> object:
    """Escaping stops HTML; this stops terminal sequences and direction overrides."""
    return one_line(value) if type(value) is str else value
