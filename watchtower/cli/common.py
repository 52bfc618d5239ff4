"""What most commands share: options, the store, JSON output."""

import json
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

from watchtower.errors import describe, warn
from watchtower.git.repo import Repo

if TYPE_CHECKING:
    from watchtower.store.store import Store
    from watchtower.store.tallies import Tallies

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
team_option = click.option("--team", is_flag=True, help="Include the evidence that sync fetched.")


def example(*lines: str) -> str:
    """A command's epilog."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, indent=2))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_store(repo: Repo, dry_run: bool = False) -> "Store":
    """The store, with every commit made so far in its ledger unless nothing may be written."""
    from watchtower.store.store import Store

    store = Store(repo)
    if dry_run:
        return store
    from watchtower.commits.inbox import count_waiting_commits

    try:
        count_waiting_commits(store, warn)
    except OSError as error:
        store.warn_once(f"the latest commits will be counted later: {describe(error)}")
    return store


def read_tallies(repo: Repo, team: bool = False, dry_run: bool = False) -> "Tallies":
    store = open_store(repo, dry_run)
    local = store.peek() if dry_run else store.tallies()
    if not team:
        return local
    from watchtower.team.view import with_team

    return with_team(store, local, warn)
