from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, is_interactive, open_store
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.text import one_line

if TYPE_CHECKING:
    from watchtower.install.purge import Stored


@click.command("uninstall", epilog=example("watchtower uninstall", "watchtower uninstall --purge"))
@click.option(
    "--shared-hooks",
    is_flag=True,
    help="Also clear hooks that are committed, or that other repositories share.",
)
@click.option("--purge", is_flag=True, help="Also delete all evidence, after listing it.")
@click.option("--yes", "-y", is_flag=True, help="With --purge: do not ask.")
def command(shared_hooks: bool, purge: bool, yes: bool) -> None:
    """Undo init, keeping the checklist and the stats."""
    repo = Repo.current()
    if not purge:
        _remove_hooks(repo, shared_hooks)
        open_store(repo).tallies()
        print("The checklist and the stats are kept; `uninstall --purge` deletes the evidence.")
        return
    listed = _list_data(repo)
    if listed and not yes:
        if not is_interactive():
            raise WatchtowerError("nothing was changed; add --yes to uninstall and delete these")
        if not click.confirm("Uninstall, and delete these for good?"):
            print("Nothing was changed.")
            return
    _remove_hooks(repo, shared_hooks)
    for stored in listed:
        stored.remove()
    if listed:
        print("Deleted all that is listed above.")


def _remove_hooks(repo: Repo, shared_hooks: bool) -> None:
    from watchtower.daemon.control import running_pid
    from watchtower.daemon.registry import unregister
    from watchtower.install.agents import uninstall_agent_hooks
    from watchtower.install.git_hooks import uninstall_git_hooks

    changes = uninstall_agent_hooks(repo, shared_hooks) + uninstall_git_hooks(repo, shared_hooks)
    was_running = running_pid()
    unregister(repo)
    if was_running and not running_pid():
        changes.append("The daemon is stopped, since it serves no other repository.")
    for change in changes or ["No hooks were installed here."]:
        print(one_line(change))


def _list_data(repo: Repo) -> "list[Stored]":
    from watchtower.daemon.registry import registrations
    from watchtower.install.purge import kept_data, stored_data

    served = [one.common_dir for one in registrations() if one.exists()]
    found = list(stored_data(repo, is_last=set(served) <= {str(repo.common_dir)}))
    print("Watchtower keeps, for this repository:" if found else "There is no data to delete.")
    for stored in found:
        print(f"  {one_line(stored.place)}: {one_line(stored.content)}")
    for line in kept_data(repo):
        print(one_line(line))
    return found
