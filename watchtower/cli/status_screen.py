"""`status` for a person: one screen, ending in the next useful step."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from watchtower import clock
from watchtower.audit import wording
from watchtower.audit.candidates import ENOUGH_RUNS, assess
from watchtower.audit.summary import TREND_WEEKS, Row, Summary
from watchtower.checklist.model import Checklist
from watchtower.git.changes import tracked_paths
from watchtower.git.repo import Repo
from watchtower.store.tallies import UNDATED, Tallies
from watchtower.text import counted, one_line

if TYPE_CHECKING:
    from rich.console import Console

_MOST_ROWS = 15
_MOST_LISTED = 3
_BARS = "▁▂▃▄▅▆▇█"
_SEVERITY_STYLES = {"high": "red", "moderate": "yellow", "info": "dim"}


@dataclass(frozen=True)
class Setup:
    checklist_broken: bool
    git_hooks: bool
    agents: list[str]
    daemon_pid: int | None


@dataclass
class Screen:
    repo: Repo
    checklist: Checklist | None
    tallies: Tallies
    summary: Summary
    setup: Setup
    team: bool

    def show(self, checks: bool, every: bool) -> None:
        from watchtower.cli.terminal import console

        out = console()
        out.print(self._headline(), style="bold")
        rows = self.summary.rows if every or checks else self.summary.rows[:_MOST_ROWS]
        if rows:
            out.print()
            self._print_dimensions(out, rows)
        if checks:
            self._print_checks(out, rows)
        for title, lines in (
            ("Latest catches", self._catches()),
            ("Orphans", self._orphans(every)),
        ):
            if lines:
                out.print(f"\n{title}", style="bold")
                out.print("\n".join(f"  {line}" for line in lines))
        out.print(f"\n{self._setup_line()}")
        out.print(f"Next: {self._next_step()}", style="bold")

    def _headline(self) -> str:
        summary = self.summary
        scope = one_line(self.repo.root.name) + (", whole team" if self.team else "")
        scope += f", since {summary.since}" if summary.since else ""
        counts = [
            counted(summary.runs, "run"),
            counted(summary.watched_sessions, "watched session"),
            counted(len(summary.catches), "catch", "catches"),
        ]
        pending = f" ({summary.pending:,} more pending)" if summary.pending else ""
        return f"{scope}: {', '.join(counts)}{pending}"

    def _print_dimensions(self, out: "Console", rows: list[Row]) -> None:
        from rich.text import Text

        from watchtower.cli.terminal import table

        numeric = ("Fires", "Rate", "Shown", "Catches")
        has_trend = sum(map(bool, self.summary.weekly_runs)) > 1
        trend = ["Trend"] if has_trend else []
        grid = table("Dimension", "Severity", *numeric, "Last fired", *trend, numeric=numeric)
        grid.padding = (0, 2, 0, 0)
        for column in grid.columns[1:]:
            column.no_wrap = True
        for row in rows:
            grid.add_row(
                one_line(row.name, 40),
                Text(row.severity or "?", style=_SEVERITY_STYLES.get(row.severity or "", "")),
                f"{row.fires:,}",
                wording.percent(row.fires, self.summary.runs) if self.summary.runs else "-",
                f"{row.shown:,}",
                Text(f"{row.catches:,}", style="bold green" if row.catches else ""),
                one_line(row.last_fired or ("unknown" if row.fires else "never"), 10),
                *([_sparkline(row.weekly_fires, self.summary.weekly_runs)] if has_trend else []),
            )
        out.print(grid)
        if left_out := len(self.summary.rows) - len(rows):
            out.print(f"and {left_out:,} more (--all lists them)")
        legend = f" Trend: fire rate over {TREND_WEEKS} weeks." if has_trend else ""
        out.print(f"Shown: agent sessions that saw it.{legend}", style="dim")
        if self.summary.since and (undated := self.tallies.runs_by_day[UNDATED]) > 0:
            out.print(
                f"Left out, for lack of dates: {counted(undated, 'adopted run')}.", style="dim"
            )

    def _print_checks(self, out: "Console", rows: list[Row]) -> None:
        from watchtower.cli.terminal import table

        grid = table("Check", "Shown", "Catches", "Text", numeric=("Shown", "Catches"))
        for row in rows:
            for check in row.checks:
                address = one_line(check.address or f"{row.name} (earlier wording)")
                grid.add_row(
                    address, f"{check.shown:,}", f"{check.catches:,}", one_line(check.text)
                )
        out.print()
        out.print(grid)

    def _catches(self) -> list[str]:
        return [
            "  ".join(map(one_line, (c.date, c.dimension, one_line(c.note or c.check, 100))))
            for c in self.summary.catches[:_MOST_LISTED]
        ]

    def _orphans(self, every: bool) -> list[str]:
        lines = [
            f"{one_line(row.name)} ({wording.history_of(row.name, self.tallies)}). "
            + wording.orphan_advice(row.name, self.tallies, self.checklist)
            for row in self.summary.orphans[: None if every else _MOST_LISTED]
            if self.checklist
        ]
        left_out = len(self.summary.orphans) - len(lines)
        return lines + [f"and {left_out:,} more (--all lists them)"] * bool(left_out)

    def _setup_line(self) -> str:
        setup = self.setup
        daemon = f"running (pid {setup.daemon_pid})" if setup.daemon_pid else "not running"
        return (
            f"Git hooks: {'on' if setup.git_hooks else 'OFF'}   "
            f"Agent hooks: {', '.join(setup.agents) or 'none'}   Daemon: {daemon}"
        )

    def _next_step(self) -> str:
        runs, team = self.tallies.runs, " --team" if self.team else ""
        if self.setup.checklist_broken:
            return "mend the checklist; `watchtower validate` lists its faults."
        if self.checklist is None:
            return "`watchtower init` drafts a checklist and installs the hooks."
        if not self.checklist.dimensions:
            return (
                "add a dimension to the checklist, or delete it and `watchtower init` drafts one."
            )
        if not self.setup.git_hooks:
            return "commits are not being counted; `watchtower init` installs the hooks."
        if self.summary.pending:
            return "`watchtower catches` lists the pending catches for you to confirm or reject."
        if not runs:
            return "make a commit. `watchtower replay` tries the checklist on your history now."
        if runs < ENOUGH_RUNS:
            missing = counted(ENOUGH_RUNS - runs, "more run")
            return f"keep committing; `watchtower prune` needs {missing}."
        assessment = assess(self.tallies, self.checklist, tracked_paths(self.repo), clock.today())
        if assessment.ranked:
            doubted = counted(len(assessment.ranked), "dimension")
            return f"`watchtower prune{team}` goes through {doubted} that the evidence questions."
        if not self.summary.catches:
            return "when a check catches a bug, say so: `watchtower catch DIMENSION/N --note TEXT`."
        return f"nothing needs a decision. `watchtower report{team}` draws the evidence."


def _sparkline(fires: list[int], runs: list[int]) -> str:
    """Scaled to the row's own peak. A dot is a week without fires, a gap one without runs."""
    rates = [fired / ran if ran else None for fired, ran in zip(fires, runs, strict=True)]
    peak = max(filter(None, rates), default=1)
    return "".join(
        _BARS[round(rate / peak * (len(_BARS) - 1))] if rate else " " if rate is None else "·"
        for rate in rates
    )
