import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.errors import WatchtowerError, describe
from watchtower.git import changes
from watchtower.git.repo import Repo, split_paths

if TYPE_CHECKING:
    from watchtower.checklist.model import Checklist, Fired


@click.command(
    "check",
    epilog=example(
        "watchtower check --why",
        "watchtower check db/migrations/0042.sql",
        'watchtower check --base origin/main --markdown >> "$GITHUB_STEP_SUMMARY"',
    ),
)
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH]...")
@click.option("--staged", is_flag=True, help="Only what is staged.")
@click.option("--base", metavar="REF", help="What HEAD has changed since it left REF.")
@click.option("--head", metavar="REF", help="With --base: compare REF, not HEAD.")
@click.option("--why", is_flag=True, help="Say which path matched which glob.")
@click.option(
    "--all", "every", is_flag=True, help="List every check: past ten dimensions, and of rule files."
)
@click.option(
    "--markdown/--plain",
    default=None,
    help="Task boxes for a pull request (the default with --base), or the hook's form.",
)
@click.option("--record", is_flag=True, help="Count this as a run, where no git hook does.")
@json_option
def command(
    paths: tuple[str, ...],
    staged: bool,
    base: str | None,
    head: str | None,
    why: bool,
    every: bool,
    markdown: bool | None,
    record: bool,
    as_json: bool,
) -> None:
    """Show the checks that apply to a change.

    By default the change is the working tree, untracked files included. A PATH need not exist.
    """
    from watchtower.checklist import explain
    from watchtower.checklist.display import CLOSING_LINE, MOST_SHOWN
    from watchtower.checklist.listing import listed_and_named, render_with_named
    from watchtower.checklist.load import load

    if bool(paths) + staged + (base is not None) > 1:
        raise click.UsageError("give only one of PATH, --staged and --base")
    if head is not None and base is None:
        raise click.UsageError("--head needs --base")
    repo = Repo.current()
    checklist = load(repo.root)
    files, changed_lines = _change(repo, paths, staged, base, head)
    fired = checklist.fired(files, changed_lines)
    most = len(fired) if every else MOST_SHOWN
    sections = [one.dimension.section for one in fired]
    listed, named = listed_and_named(sections, {} if every else checklist.loading)
    if record:
        _record(repo, checklist, fired, [name for name, _, _ in listed[:most]])
    if as_json:
        print_json({"files": files, "dimensions": [explain.as_json(one) for one in fired]})
    elif markdown or (markdown is None and base is not None):
        in_full = [one for one in fired if one.dimension.section in listed]
        print(explain.as_markdown(in_full, named, len(files), most), end="")
    elif fired:
        explained = [one for one in fired if one.dimension.section not in listed[most:]]
        print(render_with_named(listed, named, CLOSING_LINE, most=most), end="")
        print(explain.reasons(explained, every, not paths) if why else "", end="")
    else:
        print(explain.nothing_applies(len(files)))


def _change(
    repo: Repo, paths: tuple[str, ...], staged: bool, base: str | None, head: str | None
) -> changes.Diff:
    if paths:
        named = (file for path in paths for file in _named_files(repo, path))
        return changes.Diff(list(dict.fromkeys(named)))
    if base is not None:
        return changes.branch_diff(repo, base, head or "HEAD")
    return changes.staged_diff(repo) if staged else changes.working_diff(repo)


def _named_files(repo: Repo, path: str) -> list[str]:
    """From the current directory, as git takes a path. A folder stands for the files in it."""
    absolute = Path(os.path.abspath(path))
    if not absolute.is_relative_to(repo.root):  # perhaps through a link to the repository
        absolute = absolute.resolve()
    if not absolute.is_relative_to(repo.root):
        raise WatchtowerError(f"{path} is outside {repo.root}; name a path in this repository")
    name = absolute.relative_to(repo.root).as_posix()
    if not absolute.is_dir():
        return [name + "/" if path.endswith("/") else name]
    listing = ("--literal-pathspecs", "ls-files", "-z", "-co", "--exclude-standard", "--", name)
    return split_paths(repo.output(*listing)) or [f"{name}/"]


def _record(repo: Repo, checklist: "Checklist", fired: "list[Fired]", shown: list[str]) -> None:
    store = open_store(repo)
    try:
        store.record_run([one.dimension.name for one in fired], shown, checklist.quoted_checks)
    except OSError as error:
        raise WatchtowerError(
            f"this run is not counted: {describe(error)}; check its permissions and the free space"
        ) from None
