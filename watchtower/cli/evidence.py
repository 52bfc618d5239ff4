"""The tallies that a reading command works from."""

from watchtower.cli.common import open_store
from watchtower.errors import warn
from watchtower.git.repo import Repo
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies


def read_tallies(repo: Repo, team: bool = False, write: bool = True) -> Tallies:
    store = open_store(repo) if write else Store(repo)
    local = store.tallies() if write else store.peek()
    if not team:
        return local
    from watchtower.team.view import with_team

    return with_team(store, local, warn)
