from pathlib import Path

import click

from watchtower.cli.closing import close_and_report, dry_run_option
from watchtower.cli.common import example, json_option
from watchtower.cli.terminal import progress
from watchtower.errors import WatchtowerError, warn
from watchtower.git.repo import Repo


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
