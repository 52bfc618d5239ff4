from pathlib import Path
from typing import TYPE_CHECKING

import click

from watchtower import clock
from watchtower.cli.common import example, json_option, print_json, read_tallies, team_option
from watchtower.errors import WatchtowerError, warn
from watchtower.files import path_to_generate, write_atomically
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line

if TYPE_CHECKING:
    from watchtower.health.actions import Action
    from watchtower.health.analysis import Analysis


@click.command(
    "health",
    epilog=example("watchtower health", "watchtower health .github/pull_request_template.md"),
)
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--judge", is_flag=True, help="Send items and finding titles to a model, for better grouping."
)
@click.option("--dry-run", is_flag=True, help="Write nothing: no report, no event.")
@team_option
@json_option
def command(files: tuple[Path, ...], judge: bool, dry_run: bool, team: bool, as_json: bool) -> None:
    """Report on every checklist, item by item.

    Gives hit rates, stale items, and the issues in docs/reviews/ and TECH_DEBT.md that keep coming
    back. Reads .claude/agents/*.md and qa-dimensions.yaml with the rule files that it includes, or
    else the files named. The report goes in docs/checklist-health/; no checklist is changed.
    """
    from watchtower.cli.reading import usable_checklist
    from watchtower.evidence.run_log import EVENTS, FOLDER
    from watchtower.health import recording, report
    from watchtower.health.actions import recommend
    from watchtower.health.analysis import analyse

    repo, now = Repo.current(), clock.timestamp()
    name = None if dry_run else f"{FOLDER}/report-{now[:10]}.md"
    for output in (name, EVENTS) if name else ():
        path_to_generate(repo.root, output)  # refuses a bad link before any work is done
    tallies = read_tallies(repo, team, dry_run)
    analysis = analyse(repo, usable_checklist(repo), tallies, files, now[:10])
    for warning in analysis.evidence.log.warnings():
        warn(warning)
    if judge:
        analysis = _judged(analysis, repo)
    actions = recommend(analysis)
    if name:
        page = report.as_markdown(analysis, actions, now[:10])
        write_atomically(path_to_generate(repo.root, name), page.encode())
        recording.append(repo, [recording.ANALYSIS], recording.new_run_id(now), now)
    if as_json:
        print_json(report.as_json(analysis, actions, name))
    else:
        _print_summary(analysis, actions, name)


def _judged(analysis: "Analysis", repo: Repo) -> "Analysis":
    from watchtower.health.judged import refine
    from watchtower.judge.choice import for_command

    try:
        return refine(analysis, for_command(repo))
    except WatchtowerError as error:
        warn(f"using the offline result: {error}")
        return analysis


def _print_summary(analysis: "Analysis", actions: list["Action"], name: str | None) -> None:
    from watchtower.cli.terminal import console
    from watchtower.evidence.records import ENOUGH
    from watchtower.health.report import composition

    screen = console()
    screen.print(f"Report: {name or 'not written, as this is a dry run'}", soft_wrap=True)
    screen.print(f"Checklists: {composition(analysis.checklists) or 'none found'}")
    data = f"{counted(analysis.runs, 'run')} recorded or watched"
    data += f", {counted(commits, 'commit')}" if (commits := analysis.evidence.runs) else ""
    if analysis.sufficient:
        screen.print(f"Data: sufficient ({data})\n")
    else:
        screen.print(f"Data: insufficient ({data}); these lists were shown under {ENOUGH} times\n")
    for number, action in enumerate(actions[:3], 1):
        for lead, text, style in ((f"{number}. ", action.what, "bold"), ("   ", action.why, "")):
            lines = click.wrap_text(one_line(text), screen.width, lead, "   ")
            screen.print(lines, style=style, soft_wrap=True)
    if not actions:
        screen.print("Nothing needs attention.")
