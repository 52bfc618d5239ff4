from pathlib import Path

import click

from watchtower.cli.common import example, is_interactive, json_option, print_json
from watchtower.git.repo import Repo
from watchtower.text import counted


@click.command(
    epilog=example(
        "watchtower census",
        "watchtower census src/storage --judge",
        'watchtower census --dismiss 3fa9c2d1 --note "Covered by the schema test"',
    )
)
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--all", "everything", is_flag=True, help="Do not ask about narrowing the scope.")
@click.option(
    "--judge", is_flag=True, help="Send source files to a model, to review and challenge."
)
@click.option(
    "--limit",
    type=click.IntRange(1, 1_000),
    default=50,
    show_default=True,
    help="Report at most this many candidates.",
)
@click.option("--dismiss", multiple=True, metavar="ID", help="Keep a finding out of later reports.")
@click.option("--note", default="", help="With --dismiss: why.")
@click.option("--restore", multiple=True, metavar="ID", help="Undo a dismissal.")
@json_option
def command(
    path: Path | None,
    everything: bool,
    judge: bool,
    limit: int,
    dismiss: tuple[str, ...],
    note: str,
    restore: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find design decisions that no record covers.

    Mines the comments, documents and commit messages of the repository, or of PATH, ranks what it
    finds, and writes a report to docs/audit/. It never changes code.
    """
    if note and not dismiss:
        raise click.UsageError("--note goes with --dismiss")
    if (dismiss or restore) and (path or judge or (dismiss and restore)):
        raise click.UsageError("--dismiss and --restore each go alone, without PATH or --judge")
    repo = Repo.current()
    if dismiss or restore:
        _settle(repo, list(dismiss), list(restore), note, as_json)
    else:
        _audit(
            repo, path, not everything and not as_json and is_interactive(), judge, limit, as_json
        )


def _audit(
    repo: Repo, path: Path | None, ask: bool, judge: bool, limit: int, as_json: bool
) -> None:
    from watchtower.census import audit, checks, dismissals, report, scope
    from watchtower.cli import census_view
    from watchtower.cli.terminal import progress
    from watchtower.judge.choice import for_command

    chosen = scope.select(repo, scope.target_of(repo, path) if path else "")
    if ask and len(chosen.sources) > scope.GUIDELINE:
        chosen = census_view.narrow(repo, chosen)
    census = audit.take(repo, chosen, limit, for_command(repo) if judge else None, progress)
    entries = checks.entries(census.candidates, checks.adopted(repo.root))
    written = report.write(repo.root, census, entries)
    dismissals.remember(repo, census.candidates)
    if as_json:
        print_json(report.as_json(written, census, entries))
    else:
        census_view.show(written, census, entries)


def _settle(repo: Repo, dismiss: list[str], restore: list[str], note: str, as_json: bool) -> None:
    from watchtower.census import dismissals

    if dismiss:
        dismissals.dismiss(repo, dismiss, note)
    else:
        dismissals.restore(repo, restore)
    if as_json:
        print_json({"dismissed": dismiss, "restored": restore, "file": dismissals.PATH})
    else:
        done = "Dismissed" if dismiss else "Restored"
        findings = counted(len({*dismiss, *restore}), "finding")
        print(f"{done} {findings}. Commit {dismissals.PATH} to share that.")
