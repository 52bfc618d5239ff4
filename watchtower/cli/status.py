import re
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

import click

from watchtower import clock
from watchtower.audit.weeks import by_week
from watchtower.cli.common import example, json_option, print_json, team_option
from watchtower.git.repo import Repo

if TYPE_CHECKING:
    from watchtower.evidence.model import Evidence
    from watchtower.evidence.records import ListRecord
    from watchtower.install.obstacles import Obstacle


class Setup(NamedTuple):
    obstacles: "list[Obstacle]"  # to the git hooks
    agents: list[str]
    daemon_pid: int | None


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
    a watched agent session has seen its checks. A problem that a check exposed is a catch if it
    was fixed, and raised if it was only reported. A miss is a bug that got through.
    """
    from watchtower.cli.reading import evidence_of, usable_checklist
    from watchtower.daemon.control import running_pid
    from watchtower.install.agents import agent_hooks_installed
    from watchtower.install.git_hooks import find_obstacles

    repo = Repo.current()
    evidence = evidence_of(repo, usable_checklist(repo), team, since)
    setup = Setup(find_obstacles(repo), agent_hooks_installed(repo), running_pid())
    if not as_json:
        from watchtower.cli.status_screen import show

        show(repo, evidence, setup, team, checks, every)
        return
    print_json(
        {
            "runs": evidence.runs,
            "since": since or None,
            "weekly_runs": by_week(evidence.tallies.runs_by_day, clock.today()),
            "watched_sessions": evidence.watched_sessions,
            "dimensions": {one.name: _as_json(one, evidence) for one in evidence.rows},
            "checklists": {one.id: _as_json(one, evidence) for one in evidence.recorded_lists},
            "orphans": list(evidence.orphans) if evidence.checklist.file else [],
            "pending": len(evidence.tallies.pending()),
            "hooks": {"git": not setup.obstacles, "agents": setup.agents},
            "daemon": {"running": setup.daemon_pid is not None, "pid": setup.daemon_pid},
        }
    )


def _as_json(record: "ListRecord", evidence: "Evidence") -> dict[str, object]:
    return {
        "severity": record.severity,
        "fires": record.fires,
        **record.reported,
        "fire_rate": record.fires / runs if (runs := evidence.runs) else None,
        "last_fired": record.last_fired,
        "weekly_fires": by_week(
            evidence.tallies.dimension(record.name).fires_by_day, clock.today()
        ),
        "file": record.file or None,
        "tokens": record.tokens if record.is_instruction else None,
        "checks": [
            {"address": one.address, "text": one.text, **one.reported}
            | {name: getattr(one, name) for name in ("opportunities", "first_seen", "earlier")}
            for one in record.listed_checks
        ],
    }
