import click

from watchtower.cli.common import example, open_store
from watchtower.git.repo import Repo
from watchtower.text import one_line


@click.command("uninstall", epilog=example("watchtower uninstall"))
@click.option(
    "--shared-hooks", is_flag=True, help="Also clear a hooks folder that other repositories share."
)
def command(shared_hooks: bool) -> None:
    """Undo init, keeping the checklist and the stats."""
    from watchtower.daemon.control import running_pid
    from watchtower.daemon.registry import unregister
    from watchtower.install.agents import uninstall_agent_hooks
    from watchtower.install.git_hooks import uninstall_git_hooks

    repo = Repo.current()
    changes = uninstall_agent_hooks(repo) + uninstall_git_hooks(repo, shared_hooks)
    was_running = running_pid()
    unregister(repo)
    if was_running and not running_pid():
        changes.append("The daemon is stopped, since it serves no other repository.")
    open_store(repo).tallies()
    for change in changes or ["No hooks were installed here."]:
        print(one_line(change))
    print("The checklist and the stats are kept.")
