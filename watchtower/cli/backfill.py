import click

from watchtower.cli.closing import close_and_report, dry_run_option
from watchtower.cli.common import example, json_option
from watchtower.cli.terminal import progress
from watchtower.git.repo import Repo


@click.command(epilog=example("watchtower backfill --dry-run"))
@dry_run_option
@json_option
def command(dry_run: bool, as_json: bool) -> None:
    """Look for catches in this repository's past sessions.

    Reads what Claude Code and Codex still keep on this machine. It is safe to repeat.
    """
    from watchtower.lens.history import sessions_in
    from watchtower.transcripts.sessions import all_sessions

    repo = Repo.current()
    sessions = sessions_in(repo, progress(all_sessions(), "Reading sessions"))
    close_and_report(repo, sessions, dry_run, as_json)
