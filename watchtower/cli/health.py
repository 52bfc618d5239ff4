from pathlib import Path
from typing import TYPE_CHECKING

import click

from watchtower import clock
from watchtower.cli.common import example, json_option, print_json, team_option
from watchtower.cli.evidence import read_tallies
from watchtower.errors import WatchtowerError, warn
from watchtower.files import write_atomically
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
@team_option
@json_option
def command(files: tuple[Path, ...], judge: bool, team: bool, as_json: bool) -> None:
    """Report on every checklist, item by item.

    Gives hit rates, stale items, and the issues in docs/reviews/ and TECH_DEBT.md that keep coming
    back. Reads .claude/agents/*.md and qa-dimensions.yaml, or else the files named. The report goes
    in docs/checklist-health/; no checklist is changed.
    """
    from watchtower.health import recording, report
    from watchtower.health.actions import recommend
    from watchtower.health.analysis import analyse
    from watchtower.health.locations import FOLDER, writable

    repo, now = Repo.current(), clock.timestamp()
    name = f"{FOLDER}/report-{now[:10]}.md"
    path = writable(repo.root, name)
    analysis = analyse(repo.root, files, read_tallies(repo, team), warn)
    _warn_about_events(analysis)
    if judge:
        analysis = _judged(analysis, repo)
    actions = recommend(analysis)
    write_atomically(path, report.as_markdown(analysis, actions, now[:10]).encode())
    recording.append(repo, [recording.analysis_event(now)])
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


def _warn_about_events(analysis: "Analysis") -> None:
    from watchtower.health.locations import EVENTS

    named = analysis.bad_lines[:10]
    for bad in named:
        warn(f"{EVENTS}: skipped line {bad.line}: {bad.reason}")
    if more := analysis.bad_line_count - len(named):
        warn(f"{EVENTS}: skipped {counted(more, 'more line')}; see the report")
    if analysis.only_hits:
        warn(f"{EVENTS} holds only hits, so its hit rates are too high; record every run")


def _print_summary(analysis: "Analysis", actions: list["Action"], name: str) -> None:
    from watchtower.cli.terminal import console
    from watchtower.health.evidence import SUFFICIENT_RUNS
    from watchtower.health.report import composition

    screen = console()
    screen.print(f"Report: {name}", soft_wrap=True)
    screen.print(f"Checklists: {composition(analysis.checklists) or 'none found'}")
    runs = counted(analysis.evidence.runs, "run")
    if analysis.evidence.sufficient:
        screen.print(f"Data: sufficient ({runs})\n")
    else:
        screen.print(f"Data: insufficient for hit rates ({runs}; {SUFFICIENT_RUNS} needed)\n")
    for number, action in enumerate(actions[:3], 1):
        for lead, text, style in ((f"{number}. ", action.what, "bold"), ("   ", action.why, "")):
            lines = click.wrap_text(one_line(text), screen.width, lead, "   ")
            screen.print(lines, style=style, soft_wrap=True)
    if not actions:
        screen.print("Nothing needs attention.")
