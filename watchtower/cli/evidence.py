"""The tallies that a reading command works from."""

from watchtower.cli.common import open_store
from watchtower.git.repo import Repo
from watchtower.store.tallies import Tallies


def read_tallies(repo: Repo, team: bool = False) -> Tallies:
    return open_store(repo).tallies()
