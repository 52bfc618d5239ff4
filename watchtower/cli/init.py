from contextlib import suppress
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, open_store
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.git.repo import Repo
from watchtower.store.store import TOTALS_PATH, Store
from watchtower.text import counted, one_line

if TYPE_CHECKING:
    from watchtower.history.survey import Survey


@click.command("init", epilog=example("watchtower init", "watchtower init --no-daemon"))
@click.option("--no-daemon", is_flag=True, help="Never start the daemon for this repository.")
@click.option("--no-agent-hooks", is_flag=True, help="Leave the coding agents' settings alone.")
@click.option(
    "--shared-hooks", is_flag=True, help="Write into a hooks folder that other repositories share."
)
def command(no_daemon: bool, no_agent_hooks: bool, shared_hooks: bool) -> None:
    """Set up this repository: checklist, hooks, daemon.

    Drafts a checklist if there is none, from the rule files, the other files and the history, and
    works beside the hooks and hook managers that it finds. Safe to repeat; `watchtower uninstall`
    undoes it.
    """
    from watchtower.checklist.load import BrokenChecklist
    from watchtower.cli.init_view import print_findings
    from watchtower.commits.waiting import note_start
    from watchtower.history.survey import Survey
    from watchtower.install.agents import install_agent_hooks
    from watchtower.install.git_hooks import install_git_hooks
    from watchtower.install.runner import want_agent_hooks

    repo = Repo.current()
    survey = Survey(repo)
    _report("Checklist", _prepare_checklist(repo, survey))
    note_start(Store(repo))
    git_hooks = install_git_hooks(repo, shared_hooks)
    _report("Git hooks", git_hooks.changes or ["not installed"])
    if not no_agent_hooks:
        want_agent_hooks(repo)
        _report("Agent hooks", install_agent_hooks(repo))
    _report("Daemon", [_prepare_daemon(repo, autostart=not no_daemon)])
    _report("Stats", [_prepare_stats(repo)])
    with suppress(BrokenChecklist):  # said above
        # After the stats, so that a new repository has no stats file before its first commit.
        Store(repo).note_checklist(survey.checklist.quoted_checks)
        print_findings(repo, survey)
    for obstacle in git_hooks.obstacles:
        warn(f"the git hooks will not work: {obstacle}")
    if not git_hooks.obstacles:
        print("\nCommit as usual; `watchtower status` shows what the checklist has earned.")


def _report(subject: str, lines: list[str]) -> None:
    for number, line in enumerate(lines):
        print(f"{'' if number else subject:<13}{one_line(line)}", flush=True)


def _prepare_checklist(repo: Repo, survey: "Survey") -> list[str]:
    from watchtower.checklist.load import BrokenChecklist
    from watchtower.hook.compiled import load_compiled

    drafted = survey.draft_if_missing()
    load_compiled(str(repo.root), str(repo.data_dir))  # so that the first commit need not
    try:
        checklist = survey.checklist
    except BrokenChecklist as error:
        return [f"BROKEN, so nothing is shown or counted until it is mended: {error}"]
    lines = [f"{checklist.file}: {counted(len(checklist.dimensions), 'dimension')}"]
    if included := sum(one.included for one in checklist.dimensions.values()):
        lines[0] += f", {included:,} of them from rule files"
    if drafted and checklist.dimensions:
        lines.append("drafted from this repository: read it, edit it and commit it")
    elif drafted:
        lines.append("no file here suggests one yet, so write your own; its comments show how")
    return lines


def _prepare_daemon(repo: Repo, autostart: bool) -> str:
    from watchtower.daemon import control, registry

    try:
        registry.register(repo, autostart)
        if not autostart:
            return "not started; `watchtower daemon start` would serve this repository too"
        return f"running (pid {control.start()}); closes the sessions of a killed agent"
    except (WatchtowerError, OSError) as error:
        return f"NOT RUNNING, though commits still count: {describe(error)}"


def _prepare_stats(repo: Repo) -> str:
    from watchtower.install.routes import shown_path

    store = open_store(repo)
    runs = store.tallies().runs
    kept = (
        f"{counted(runs, 'run')} kept"
        if store.totals_path.exists()
        else "written at the first commit"
    )
    name, tracked = shown_path(repo, store.totals_path), repo.text("ls-files", "--", TOTALS_PATH)
    advice = "TRACKED, so run `git rm --cached` on it" if tracked else "hidden from `git status`"
    return f"{name}: {kept}; {advice}"
