"""The evidence as one HTML page, with no script and nothing to fetch."""

from collections import Counter
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from watchtower import VERSION
from watchtower.audit import trend, wording
from watchtower.audit.candidates import assess
from watchtower.checklist.model import Checklist, Dimension
from watchtower.store.catches import Catch
from watchtower.store.tallies import DimensionTally, Tallies
from watchtower.text import counted, mask_secrets, one_line


class Row(NamedTuple):
    dimension: Dimension
    tally: DimensionTally
    catches: int


def render_report(
    title: str, tallies: Tallies, checklist: Checklist, tracked: list[str], today: str, team: bool
) -> str:
    return (
        _environment()
        .get_template("report.html.j2")
        .render(
            title=title,
            today=today,
            team=team,
            version=VERSION,
            tallies=tallies,
            checklist=checklist,
            rows=_rows(tallies, checklist),
            weeks=trend.weeks(tallies, today),
            assessment=assess(tallies, checklist, tracked, today),
            catches=_newest_first(tallies.recorded()),
            pending=_newest_first(tallies.pending()),
            reviews=sorted(tallies.reviews, key=lambda review: review.date)[::-1],
        )
    )


def _rows(tallies: Tallies, checklist: Checklist) -> list[Row]:
    caught = Counter(catch.dimension for catch in tallies.recorded())
    rows = [
        Row(dimension, tallies.dimension(name), caught[name])
        for name, dimension in checklist.dimensions.items()
    ]
    return sorted(rows, key=lambda row: (-row.catches, -row.tally.fires))


def _newest_first(catches: list[Catch]) -> list[Catch]:
    return sorted(catches, key=lambda catch: catch.date)[::-1]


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
