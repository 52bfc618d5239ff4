import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.git.repo import Repo
from watchtower.text import one_line

if TYPE_CHECKING:
    from watchtower.install.diagnosis import Finding


@click.command("doctor", epilog=example("watchtower doctor"))
@json_option
def command(as_json: bool) -> None:
    """Check that everything is being recorded.

    Each finding comes with its remedy. Exits 1 when evidence is being missed.
    """
    from watchtower.install import diagnosis

    repo = Repo.current()
    store = open_store(repo)
    findings = [
        *diagnosis.check_checklist(repo),
        *diagnosis.check_git_hooks(repo),
        *diagnosis.check_latest_commit(store),
        *_check_session_closing(repo),
        *diagnosis.check_store(store),
    ]
    healthy = all(finding.level != diagnosis.FAILING for finding in findings)
    if as_json:
        print_json({"healthy": healthy, "findings": list(map(vars, findings))})
    else:
        for finding in findings:
            print(f"{finding.level:<9}{finding.subject:<13}{one_line(finding.message)}")
            if finding.remedy:
                print(f"{'':<22}→ {one_line(finding.remedy)}")
    sys.exit(0 if healthy else 1)


def _check_session_closing(repo: Repo) -> "Iterator[Finding]":
    """What the user turned off at `init` is reported, but is no failure."""
    from watchtower.daemon import control, registry
    from watchtower.install.agents import agent_hooks_installed
    from watchtower.install.diagnosis import FAILING, OK, WARNING, Finding
    from watchtower.install.runner import agent_hooks_wanted

    init = "run `watchtower init`"
    if clients := agent_hooks_installed(repo):
        yield Finding("agent hooks", OK, f"installed for {', '.join(clients)}")
    elif agent_hooks_wanted(repo):
        yield Finding("agent hooks", FAILING, "missing or disabled in the agent's settings", init)
    else:
        yield Finding(
            "agent hooks", WARNING, "not installed, so only the daemon closes sessions", init
        )

    registration, pid = registry.registration(repo), control.running_pid()
    start = "run `watchtower daemon start`"
    if registration is None:
        yield Finding("daemon", FAILING, "it does not know this repository, or its new path", init)
    elif pid:
        problems = [Finding("daemon", FAILING, *problem) for problem in control.problems()]
        yield from problems or [Finding("daemon", OK, f"running (pid {pid})")]
    elif registration.autostart:
        yield Finding(
            "daemon", FAILING, "not running, so a killed agent's session stays open", start
        )
    else:
        yield Finding("daemon", OK, "not running, as `init --no-daemon` asked")
