"""`status` for a person: one screen, ending in the next useful step."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rich.text import Text

from watchtower import clock
from watchtower.audit.verdicts import orphan_advice
from watchtower.audit.weeks import TREND_WEEKS, by_week
from watchtower.checklist.load import find
from watchtower.cli.reading import assessment_of
from watchtower.cli.status import Setup
from watchtower.cli.terminal import console, table
from watchtower.commits.waiting import MOST_LOOKED_AT, waiting_commits
from watchtower.evidence import wording
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import ENOUGH, CheckRecord, Counts, ListRecord
from watchtower.git.repo import Repo
from watchtower.install.agents import agent_hooks_outdated
from watchtower.store.catches import Catch
from watchtower.store.events import clean_note
from watchtower.store.store import Store
from watchtower.store.tallies import UNDATED
from watchtower.text import counted, one_line

_MOST_ROWS = 15
_MOST_LISTED = 3
_BARS = "▁▂▃▄▅▆▇█"
_TEXT_COLUMNS = {"Dimension", "Rule file", "Checklist", "Check", "Text"}
_TEXT_COLUMNS |= {"Severity", "Last fired", "Trend"}
_STYLES = {"high": "red", "moderate": "yellow", "info": "dim", "Catches": "green", "Misses": "red"}
_TREND_LEGEND = f" Trend: fire rate over {TREND_WEEKS} weeks."

Row = TypeVar("Row", bound=Counts)


def show(
    repo: Repo, evidence: Evidence, setup: Setup, team: bool, checks: bool, every: bool
) -> None:
    out, tallies = console(), evidence.tallies
    scope = one_line(repo.root.name) + (", whole team" if team else "")
    scope += f", since {evidence.since}" if evidence.since else ""
    counts = counted(evidence.runs, "run"), counted(evidence.watched_sessions, "watched session")
    pending = f" ({len(tallies.pending()):,} more pending)" if tallies.pending() else ""
    outcomes = wording.outcomes(evidence.totals)
    out.print(f"{scope}: {', '.join(counts)}, {outcomes}{pending}", style="bold")
    _print_lists(evidence, None if every or checks else _MOST_ROWS)
    if checks:
        records = [*evidence.rows, *evidence.recorded_lists]
        print_checks([check for one in records for check in one.listed_checks])
    orphans = list(evidence.orphans) if evidence.checklist.file else []
    advice = [orphan_advice(name, evidence) for name in orphans[: None if every else _MOST_LISTED]]
    sections = {
        "Latest catches": [*_latest(evidence, tallies.recorded())],
        "Latest raised": [*_latest(evidence, tallies.recorded_raised())],
        "Orphans": [*advice, *_left_out(len(orphans) - len(advice))],
    }
    for title in filter(sections.get, sections):
        out.print(f"\n{title}", style="bold")
        out.print("\n".join(f"  {line}" for line in sections[title]))
    daemon = f"running (pid {setup.daemon_pid})" if setup.daemon_pid else "not running"
    hooks = f"Git hooks: {'OFF' if setup.obstacles else 'on'}"
    out.print(f"\n{hooks}   Agent hooks: {', '.join(setup.agents) or 'none'}   Daemon: {daemon}")
    for warning in _warnings(repo):
        out.print(warning, style="yellow")
    out.print(f"Next: {_next_step(repo, evidence, setup, ' --team' * team)}", style="bold")


def _print_lists(evidence: Evidence, most: int | None) -> None:
    runs, today = evidence.runs, clock.today()
    weekly_runs = by_week(evidence.tallies.runs_by_day, today)

    def rate(one: ListRecord) -> str:
        return wording.percent(one.fires, runs) if runs else "-"

    def trend(one: ListRecord) -> str:
        fires = by_week(evidence.tallies.dimension(one.name).fires_by_day, today)
        return _sparkline(fires, weekly_runs)

    if rows := [one for one in evidence.rows if not one.is_instruction]:
        columns: dict[str, Callable[[ListRecord], object]] = {
            "Dimension": lambda one: one.name,
            "Severity": lambda one: one.severity or "?",
            "Fires": lambda one: one.fires,
            "Rate": rate,
            **_count_columns(rows),
            "Last fired": lambda one: one.last_fired or ("unknown" if one.fires else "never"),
        }
        legend = "Shown: agent sessions and recorded runs that saw it."
        if "Commits" in columns:
            legend += " Commits: people's, which are weaker evidence."
        if sum(map(bool, weekly_runs)) > 1:
            columns["Trend"] = trend
        _print_table(columns, rows, most, legend)
    if rules := evidence.instructions:
        columns = {
            "Rule file": lambda one: one.name,
            "Rules": lambda one: len(one.checks),
            "Tokens": lambda one: one.tokens,
            "Applied": rate,
            **_count_columns(rules),
        }
        _print_table(columns, rules, most and 10, wording.rule_costs(rules))
    if lists := evidence.recorded_lists:
        _print_table({"Checklist": lambda one: one.id, **_count_columns(lists)}, lists, most)
    if evidence.since and (undated := evidence.tallies.runs_by_day[UNDATED]) > 0:
        console().print(f"Left out, for lack of dates: {counted(undated, 'adopted run')}.")


def print_checks(checks: Sequence[CheckRecord]) -> None:
    columns: dict[str, Callable[[CheckRecord], object]] = {
        "Check": lambda one: one.address or f"{one.owner.target} (no longer there)",
        **_count_columns(checks),
        "Text": lambda one: "\nWas: ".join(one_line(text) for text in (one.text, *one.earlier)),
    }
    _print_table(columns, checks, None)


def _count_columns(rows: Sequence[Counts]) -> dict[str, Callable[[Counts], object]]:
    """Only those with something to say, so that the table fits a terminal."""
    columns: dict[str, Callable[[Counts], object]] = {
        "Shown": lambda one: one.shown,
        "Commits": lambda one: one.commits,
        "Catches": lambda one: one.catches,
        "Raised": lambda one: one.raised,
        "Misses": lambda one: one.misses,
    }
    always = "Shown", "Catches"
    return {name: get for name, get in columns.items() if name in always or any(map(get, rows))}


def _print_table(
    columns: dict[str, Callable[[Row], object]],
    rows: Sequence[Row],
    most: int | None,
    legend: str = "",
) -> None:
    out = console()
    cells = {name: [_cell(name, get(row)) for row in rows[:most]] for name, get in columns.items()}
    for optional in ("Trend", "Last fired", "Rate"):  # rather than break a name in two
        widths = [max(len(name), *(len(cell) for cell in cells[name])) for name in cells]
        if sum(widths) + 2 * (len(widths) - 1) > out.width:
            cells.pop(optional, None)
    grid = table(*cells, numeric=cells.keys() - _TEXT_COLUMNS)
    for column in grid.columns[1:]:
        column.no_wrap = column.header != "Text"
    for row in zip(*cells.values(), strict=True):
        grid.add_row(*row)
    out.print("", grid, *_left_out(len(rows) - len(rows[:most])), sep="\n")
    if legend:
        out.print(legend + _TREND_LEGEND * ("Trend" in cells), style="dim")


def _cell(column: str, value: object) -> Text:
    if isinstance(value, int):
        return Text(f"{value:,}", _STYLES.get(column, "") if value else "")
    text = str(value) if column in ("Trend", "Text") else one_line(str(value), 200)
    return Text(text, _STYLES.get(text, "") if column == "Severity" else "")


def _latest(evidence: Evidence, catches: list[Catch]) -> Iterator[str]:
    for catch in evidence.latest(catches)[:_MOST_LISTED]:
        # Release 0.1.0 stored another program's notes unmasked.
        note = clean_note(catch.note) if catch.foreign else catch.note
        parts = catch.date, catch.dimension, note or catch.check
        yield "  ".join(one_line(part, 100) for part in parts)


def _left_out(number: int) -> list[str]:
    return [f"and {number:,} more (--all lists them)"] if number else []


def _warnings(repo: Repo) -> Iterator[str]:
    if clients := agent_hooks_outdated(repo):
        yield (
            f"The hooks of {' and '.join(clients)} are from an older release and show checks "
            "late; run `watchtower init` again."
        )
    if waiting := waiting_commits(Store(repo)).commits:
        commits = counted(waiting, "commit") + " or more" * (waiting >= MOST_LOOKED_AT)
        yield f"No hook saw {commits}; `watchtower backfill --commits` counts them."


def _next_step(repo: Repo, evidence: Evidence, setup: Setup, team: str) -> str:
    checklist, runs = evidence.checklist, evidence.tallies.runs
    if not checklist.file and find(repo.root):
        return "repair the checklist; `watchtower validate` lists its faults."
    if not checklist.file:
        return "`watchtower init` drafts a checklist and installs the hooks."
    if not checklist.dimensions:
        return "add a dimension to the checklist, or delete it and `watchtower init` drafts one."
    if setup.obstacles:
        return f"commits are not being counted: {one_line(str(setup.obstacles[0]))}."
    if evidence.tallies.pending():
        return "`watchtower catches` lists the pending catches for you to confirm or reject."
    assessment = assessment_of(repo, evidence, upkeep=False)
    if decisions := wording.decisions(assessment):
        return f"`watchtower prune{team}` goes through {decisions}, and any problems in the rules."
    if not runs:
        return "make a commit. `watchtower replay` and `watchtower health` work without any."
    if not assessment.sufficient:
        return f"keep committing; `watchtower prune` needs {counted(ENOUGH - runs, 'more run')}."
    if not evidence.totals.catches:
        return "when a check catches a bug, say so: `watchtower catch DIMENSION/N --note TEXT`."
    return f"no pruning candidates. `watchtower report{team}` also lists problems in the rules."


def _sparkline(fires: list[int], runs: list[int]) -> str:
    """Scaled to the row's own peak. A dot is a week without fires, a gap one without runs."""
    rates = [fired / ran if ran else None for fired, ran in zip(fires, runs, strict=True)]
    peak = max(filter(None, rates), default=1)
    return "".join(
        _BARS[round(rate / peak * (len(_BARS) - 1))] if rate else " " if rate is None else "·"
        for rate in rates
    )
