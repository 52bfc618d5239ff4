"""`status` for a person: one screen, ending in the next useful step."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from watchtower import clock
from watchtower.audit.verdicts import orphan_advice
from watchtower.audit.weeks import TREND_WEEKS, by_week
from watchtower.checklist.load import find
from watchtower.cli.status import Setup
from watchtower.cli.terminal import console, table
from watchtower.commits.waiting import MOST_LOOKED_AT, waiting_commits
from watchtower.evidence import wording
from watchtower.evidence.assessment import assess
from watchtower.evidence.model import Evidence
from watchtower.evidence.reading import read_evidence
from watchtower.evidence.records import ENOUGH, CheckRecord
from watchtower.git.changes import tracked_paths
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
_LEFT_OUT_IF_ZERO = "Commits", "Raised", "Misses"
_STYLES = {"high": "red", "moderate": "yellow", "info": "dim", "Catches": "green", "Misses": "red"}
_LEGENDS = {
    "Commits": "Commits: people's, which are weaker evidence.",
    "Trend": f"Trend: fire rate over {TREND_WEEKS} weeks.",
}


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
    runs, weekly_runs = evidence.runs, by_week(evidence.tallies.runs_by_day, clock.today())
    dimensions = []
    for one in (one for one in evidence.rows if not one.is_instruction):
        row = {
            "Dimension": one.name,
            "Severity": one.severity or "?",
            "Fires": one.fires,
            "Rate": wording.percent(one.fires, runs) if runs else "-",
            **one.reported,
            "Last fired": one.last_fired or ("unknown" if one.fires else "never"),
        }
        if sum(map(bool, weekly_runs)) > 1:
            fires = by_week(evidence.tallies.dimension(one.name).fires_by_day, clock.today())
            row["Trend"] = _sparkline(fires, weekly_runs)
        dimensions.append(row)
    _print_table(dimensions, most, "Shown: agent sessions and recorded runs that saw it.")
    rule_files = [
        {
            "Rule file": one.name,
            "Rules": len(one.checks),
            "Tokens": one.tokens,
            "Applied": wording.percent(one.fires, runs) if runs else "-",
            **one.reported,
        }
        for one in evidence.instructions
    ]
    _print_table(rule_files, most and 10, wording.rule_costs(evidence.instructions))
    _print_table([{"Checklist": one.id, **one.reported} for one in evidence.recorded_lists], most)
    if evidence.since and (undated := evidence.tallies.runs_by_day[UNDATED]) > 0:
        console().print(f"Left out, for lack of dates: {counted(undated, 'adopted run')}.")


def print_checks(checks: Sequence[CheckRecord]) -> None:
    rows = [
        {
            "Check": one.address or f"{one.owner.target} (no longer there)",
            **one.reported,
            "Text": "\nWas: ".join(one_line(text) for text in (one.text, *one.earlier)),
        }
        for one in checks
    ]
    _print_table(rows)


def _print_table(rows: list[dict[str, object]], most: int | None = None, legend: str = "") -> None:
    if not rows:
        return
    out = console()
    cells = {
        heading: [_cell(heading, row[name]) for row in rows[:most]]
        for name in rows[0]
        if (heading := name.capitalize()) not in _LEFT_OUT_IF_ZERO or any(one[name] for one in rows)
    }
    for optional in ("Trend", "Last fired", "Rate"):  # rather than break a name in two
        widths = [max(len(name), *(len(cell) for cell in cells[name])) for name in cells]
        if sum(widths) + 2 * (len(widths) - 1) > out.width:
            cells.pop(optional, None)
    numbers = [name.capitalize() for name, value in rows[0].items() if isinstance(value, int)]
    grid = table(*cells, numeric=[*numbers, "Rate", "Applied"])
    for column in grid.columns[1:]:
        column.no_wrap = column.header != "Text"
    for row in zip(*cells.values(), strict=True):
        grid.add_row(*row)
    out.print("", grid, *_left_out(len(rows) - len(rows[:most])), sep="\n")
    if legend:
        out.print(legend, *(_LEGENDS[name] for name in cells if name in _LEGENDS), style="dim")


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
    if evidence.since:  # `prune` takes no period
        evidence = read_evidence(repo, checklist, evidence.tallies)
    assessment = assess(evidence, tracked_paths(repo), clock.today())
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
