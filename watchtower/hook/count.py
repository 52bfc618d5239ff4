"""The detached half of post-commit: counts the waiting commits and updates the totals."""

import os
from contextlib import suppress
from pathlib import Path

from watchtower.commits.inbox import count_waiting_commits
from watchtower.errors import describe
from watchtower.files import write_atomically
from watchtower.git.repo import NotARepository, Repo
from watchtower.hook.lean import NOTICE_FILE
from watchtower.store.store import Store
from watchtower.text import one_line

_PATIENCE_SECONDS = 30  # nobody waits for this process


def main(arguments: list[str]) -> None:
    with suppress(AttributeError, OSError):
        os.setsid()  # out of reach of the terminal closing
    repo = _lasting_worktree(Path(arguments[0]))

    notices: list[str] = []

    def leave_notice(message: str) -> None:
        notices.append(one_line(message))
        write_atomically(repo.data_dir / NOTICE_FILE, "\nwatchtower: ".join(notices).encode())

    store = Store(repo, leave_notice, _PATIENCE_SECONDS)
    try:
        count_waiting_commits(store, leave_notice)
    except OSError as error:
        leave_notice(f"the latest commits will be counted later: {describe(error)}")
    if any(not miss.traced for miss in store.tallies().recorded_misses()):
        from watchtower.history.misses import trace_recorded  # slow to import, and seldom needed

        trace_recorded(store)


def _lasting_worktree(data_dir: Path) -> Repo:
    """The main one where possible: a linked worktree may be removed right after its commit."""
    try:
        repo = Repo.current()
    except (NotARepository, FileNotFoundError):
        return Repo.at(data_dir.parent.parent)
    return repo if repo.main_root in (None, repo.root) else Repo.at(repo.main_root)
