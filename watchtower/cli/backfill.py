from typing import TYPE_CHECKING

import click

from watchtower.cli.close import close_and_report, dry_run_option
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.cli.terminal import progress
from watchtower.errors import warn
from watchtower.git.repo import Repo
from watchtower.text import counted

if TYPE_CHECKING:
    from watchtower.commits.backfill import Backfill


@click.command(
    epilog=example(
        "watchtower backfill --dry-run",
        "watchtower backfill --commits",
        "watchtower backfill --commits v1.0..HEAD",
    )
)
@click.option(
    "--commits",
    "revisions",
    metavar="[RANGE]",
    is_flag=False,
    flag_value="",
    help="Count the commits that no hook saw. Default: those of HEAD since `init`.",
)
@dry_run_option
@json_option
def command(revisions: str | None, dry_run: bool, as_json: bool) -> None:
    """Look for catches in past sessions, or count past commits.

    Reads the sessions that your agent clients still keep on this machine. With --commits, it counts
    commits made by jj, GitButler, a cloud agent or a teammate instead, and reads their trailers.
    Both are safe to repeat.
    """
    repo = Repo.current()
    if revisions is not None:
        _count_commits(repo, revisions, dry_run, as_json)
        return
    from watchtower.lens.history import sessions_in
    from watchtower.transcripts.sessions import all_sessions

    sessions = sessions_in(repo, progress(all_sessions(), "Reading sessions"))
    close_and_report(repo, sessions, dry_run, as_json)


def _count_commits(repo: Repo, revisions: str, dry_run: bool, as_json: bool) -> None:
    from watchtower.checklist.load import load
    from watchtower.commits.backfill import plan, uncounted
    from watchtower.history.misses import trace_recorded

    checklist, store = load(repo.root), open_store(repo)
    if not dry_run:
        store.tallies()  # adopts totals that a pull has brought, which may hold these commits
    found = uncounted(store, revisions)
    backfill = plan(store, checklist, found, warn, progress=lambda c: progress(c, "Counting"))
    if not dry_run:
        store.record(backfill.events)
        trace_recorded(store)
    if as_json:
        declared = {kind: backfill.declared[kind] for kind in ("caught", "raised", "missed")}
        commits = {"counted": backfill.new, "rewritten": backfill.rewritten}
        print_json({"sessions": [], "commits": commits, "declared": declared})
    else:
        _describe(backfill, dry_run)


def _describe(backfill: "Backfill", dry_run: bool) -> None:
    if not backfill.events:
        print("No commit is waiting to be counted.")
        return
    print(f"{'Would count' if dry_run else 'Counted'} {counted(len(backfill.new), 'commit')}.")
    if backfill.rewritten:
        others = counted(len(backfill.rewritten), "commit")
        print(f"Left out {others} whose work was already counted under another hash.")
    nouns = {
        "caught": ("catch", "catches"),
        "raised": ("raised problem", "raised problems"),
        "missed": ("miss", "misses"),
    }
    if declared := [counted(n, *nouns[kind]) for kind, n in sorted(backfill.declared.items())]:
        print(f"The trailers declare {', '.join(declared)}.")
