"""The tallies that a reading command works from."""

from typing import TYPE_CHECKING

from watchtower.cli.common import open_store
from watchtower.errors import warn
from watchtower.git.repo import Repo
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies

if TYPE_CHECKING:
    from watchtower.team.outgoing import Vocabulary


def read_tallies(repo: Repo, team: bool = False, write: bool = True) -> Tallies:
    store = open_store(repo) if write else Store(repo)
    local = store.tallies() if write else store.peek()
    if not team:
        return local
    from watchtower.checklist.load import BrokenChecklist
    from watchtower.team.outgoing import Vocabulary
    from watchtower.team.view import has_synced, team_tallies

    if not has_synced(repo):
        warn("this is only this clone's evidence; `watchtower sync` fetches the team's")
        return local
    try:
        vocabulary = vocabulary_of(repo)
    except BrokenChecklist:  # which the command itself reports
        vocabulary = Vocabulary()
    return team_tallies(repo, local, store.ledger.snapshot().events(), vocabulary)


def vocabulary_of(repo: Repo) -> "Vocabulary":
    from watchtower.checklist.load import load_if_present
    from watchtower.team.outgoing import Vocabulary

    checklist = load_if_present(repo.root)
    dimensions = checklist.dimensions if checklist else {}
    checks = {check.quoted for dimension in dimensions.values() for check in dimension.checks}
    return Vocabulary(set(dimensions), checks)
