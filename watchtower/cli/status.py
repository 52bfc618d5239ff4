import re
from dataclasses import asdict
from datetime import date, timedelta
from typing import TYPE_CHECKING

import click

from watchtower import clock
from watchtower.cli.common import example, json_option, print_json, team_option
from watchtower.cli.evidence import read_tallies
from watchtower.errors import warn
from watchtower.git.repo import Repo

if TYPE_CHECKING:
    from watchtower.audit.summary import Summary
    from watchtower.cli.status_screen import Setup


def _parse_since(context: click.Context, parameter: click.Parameter, value: str | None) -> str:
    if value is None:
        return ""
    ago = re.fullmatch(r"(\d{1,4})[ .]?(d|w|days?|weeks?)(?:[ .]ago)?", value.strip().lower())
    if ago:
        days = int(ago[1]) * (7 if ago[2].startswith("w") else 1)
        return str(date.fromisoformat(clock.today()) - timedelta(days=days))
    try:
        return str(date.fromisoformat(value.strip()))
    except ValueError:
        raise click.BadParameter("write a date as 2026-06-30, or an age as 30d or 4w") from None


@click.command(
    "status", epilog=example("watchtower status", "watchtower status --since 30d --checks")
)
@click.option(
    "--since", metavar="WHEN", callback=_parse_since, help="A date, or an age such as 30d."
)
@click.option("--checks", is_flag=True, help="Give the numbers of each check too.")
@click.option("--all", "every", is_flag=True, help="List every dimension, however many.")
@team_option
@json_option
def command(since: str, checks: bool, every: bool, team: bool, as_json: bool) -> None:
    """Show what each dimension has fired and caught.

    A run is a counted commit. A dimension fires when a changed path matches it, and is shown when
    a watched agent session has seen its checks.
    """
    from watchtower.audit.summary import summarise
    from watchtower.checklist.load import BrokenChecklist, load_if_present
    from watchtower.cli import status_screen
    from watchtower.daemon.control import running_pid
    from watchtower.install.agents import agent_hooks_installed
    from watchtower.install.diagnosis import git_hooks_in_place

    repo = Repo.current()
    checklist, broken = None, False
    try:
        checklist = load_if_present(repo.root)
    except BrokenChecklist as error:
        warn(str(error))
        broken = True
    tallies = read_tallies(repo, team)
    summary = summarise(tallies, checklist, clock.today(), since)
    setup = status_screen.Setup(
        broken, git_hooks_in_place(repo), agent_hooks_installed(repo), running_pid()
    )
    if as_json:
        print_json(_as_json(summary, setup))
    else:
        screen = status_screen.Screen(repo, checklist, tallies, summary, setup, team)
        screen.show(checks=checks, every=every)


def _as_json(summary: "Summary", setup: "Setup") -> dict[str, object]:
    return {
        "runs": summary.runs,
        "since": summary.since or None,
        "weekly_runs": summary.weekly_runs,
        "watched_sessions": summary.watched_sessions,
        "dimensions": {
            row.name: {key: value for key, value in asdict(row).items() if key != "name"}
            for row in summary.rows
        },
        "orphans": [row.name for row in summary.orphans],
        "pending": summary.pending,
        "hooks": {"git": setup.git_hooks, "agents": setup.agents},
        "daemon": {"running": setup.daemon_pid is not None, "pid": setup.daemon_pid},
    }
