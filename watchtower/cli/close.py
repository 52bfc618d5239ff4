from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from watchtower.cli.catch_display import SETTLING_HINT, print_catches
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.cli.terminal import progress
from watchtower.errors import WatchtowerError, warn
from watchtower.git.repo import Repo
from watchtower.text import counted

if TYPE_CHECKING:
    from watchtower.lens.close import Closed
    from watchtower.transcripts.sessions import Session

dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would be recorded; write and send nothing."
)


@click.command(epilog=example("watchtower close --dry-run ~/.claude/projects/-home-me-shop"))
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@dry_run_option
@json_option
def command(paths: tuple[Path, ...], dry_run: bool, as_json: bool) -> None:
    """Look for catches in agent transcripts now.

    Each PATH is a transcript or a folder of them. The daemon does the same when a session ends.
    Closing a session again never counts a catch twice.
    """
    from watchtower.transcripts.sessions import find_sessions

    repo = Repo.current()
    for path in paths:
        if not path.exists():
            raise WatchtowerError(f"{path} does not exist; name a transcript or a folder of them")
    sessions = find_sessions(paths)
    if not sessions:
        warn(f"no transcript of a known coding agent in {', '.join(map(str, paths[:3]))}")
    close_and_report(repo, progress(sessions, "Reading sessions"), dry_run, as_json)


def close_and_report(
    repo: Repo, sessions: "Iterable[Session]", dry_run: bool, as_json: bool
) -> None:
    from watchtower.checklist.load import load
    from watchtower.lens.close import Closer

    checklist = load(repo.root)
    closed = Closer(open_store(repo, dry_run), checklist, dry_run).close(sessions)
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
