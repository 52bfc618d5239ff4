"""What `close` and `backfill` share: running the lens, and saying what it found."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from watchtower.cli.catch_display import SETTLING_HINT, print_catches
from watchtower.cli.common import open_store, print_json
from watchtower.git.repo import Repo
from watchtower.store.store import Store
from watchtower.text import counted

if TYPE_CHECKING:
    from watchtower.lens.close import Closed
    from watchtower.transcripts.sessions import Session

dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would be recorded; write and send nothing."
)


def close_and_report(
    repo: Repo, sessions: "Iterable[Session]", dry_run: bool, as_json: bool
) -> None:
    from watchtower.checklist.load import load
    from watchtower.lens.close import Closer

    checklist = load(repo.root)
    store = Store(repo) if dry_run else open_store(repo)
    closed = Closer(store, checklist, dry_run).close(sessions)
    if as_json:
        print_json({"sessions": [one.as_json() for one in closed]})
    else:
        _describe(closed, dry_run)


def _describe(closed: "list[Closed]", dry_run: bool) -> None:
    # A fork and its original list the same catch.
    catches = {catch.id: catch for one in closed for catch in one.catches}
    pending = {catch.id: catch for one in closed for catch in one.pending}
    found = f"{counted(len(catches), 'catch', 'catches')}, {len(pending):,} pending"
    raised = {problem.id: problem for one in closed for problem in one.raised}
    found += f", {len(raised):,} raised" if raised else ""
    print(f"Read {counted(len(closed), 'session')}: {found}.")
    print_catches("Catches", list(catches.values()))
    print_catches("Raised", list(raised.values()))
    print_catches("Pending", list(pending.values()))
    if dry_run:
        print("\nThis was a dry run, so nothing was recorded.")
    elif pending:
        print(SETTLING_HINT)
