"""The census at a terminal: the question about scope, and the summary."""

from collections import Counter
from pathlib import Path, PurePosixPath
from posixpath import commonpath

import click
from rich.padding import Padding

from watchtower.census import report
from watchtower.census.audit import Census
from watchtower.census.candidates import Candidate
from watchtower.census.scope import GUIDELINE, Scope, select, target_of
from watchtower.cli.terminal import console
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line

_FOLDERS_OFFERED = 6
_OTHERS_SHOWN = 3
_CHECKS_SHOWN = 3


def narrow(repo: Repo, scope: Scope) -> Scope:
    folders = _largest_folders(scope.sources)
    options = [
        "everything",
        "only the largest files",
        *(f"{one_line(folder)}/ ({counted(count, 'file')})" for folder, count in folders),
        "another subdirectory",
    ]
    print(f"There are {counted(len(scope.sources), 'source file')}. What should the census read?")
    for number, option in enumerate(options, 1):
        print(f"  {number}. {option}")
    choice = click.prompt("Choice", default=1, type=click.IntRange(1, len(options)))
    if choice == 1:
        return scope
    if choice == 2:
        return scope.largest(click.prompt("How many", default=GUIDELINE, type=click.IntRange(1)))
    if choice < len(options):
        return select(repo, folders[choice - 3][0])
    typed = click.prompt("Subdirectory", type=click.Path(exists=True, path_type=Path))
    return select(repo, target_of(repo, typed))


def _largest_folders(sources: list[str]) -> list[tuple[str, int]]:
    """Of the folders just below the one that holds every source file."""
    depth = len(PurePosixPath(commonpath(sources)).parts) + 1
    folders = (name.split("/")[:-1] for name in sources)
    counts = Counter("/".join(parts[:depth]) for parts in folders if len(parts) >= depth)
    return counts.most_common(_FOLDERS_OFFERED)


def show(path: str, census: Census, checks: dict[str, str]) -> None:
    out = console()
    kinds = f" ({one_line(report.by_suffix(census.sources))})" if census.sources else ""
    out.print(
        f"Read {counted(len(census.sources), 'source file')}{kinds}, "
        f"{counted(len(census.documents), 'document')} and "
        f"{counted(len(census.mined.history.commits), 'commit')} ({one_line(census.scope.label)})."
    )
    if unread := report.unread_line(census):
        out.print(one_line(unread))
    for title, found, total in (
        ("Act on these", census.to_do, 0),
        ("Consider a decision record", census.to_record[:_OTHERS_SHOWN], len(census.to_record)),
        ("Bugs, not decisions", census.bugs[:_OTHERS_SHOWN], len(census.bugs)),
    ):
        if found:
            out.print(f"\n{title}{_part_of(len(found), total)}", style="bold")
            for one in found:
                _finding(one)
    if checks:
        part = _part_of(_CHECKS_SHOWN, len(checks))
        out.print(f"\nChecks to adopt in qa-dimensions.yaml{part}", style="bold")
        print("dimensions:", "".join(list(checks.values())[:_CHECKS_SHOWN]), sep="\n", end="")
    out.print()
    for note in census.notes:
        out.print(one_line(note), style="dim")
    out.print(
        f"{counted(len(census.candidates), 'candidate')}, "
        f"{counted(len(census.promoted), 'DR promotion candidate')}: {report.tally_line(census)}. "
        f"Excluded: {len(census.covered)} covered by a record, {len(census.dismissed)} dismissed."
    )
    print(f"Report: {path}")


def _part_of(shown: int, total: int) -> str:
    return f" ({shown} of {total}; the report has the rest)" if total > shown else ""


def _finding(one: Candidate) -> None:
    out, verdict = console(), one.verdict
    heading = f"  {one.heading}" * one.is_called_for
    out.print(f"  {one.id}  {one_line(one.place)}{heading}", style="cyan", soft_wrap=True)
    for text, style in ((one.summary, ""), (verdict.rationale, "dim"), (verdict.next_step, "")):
        if text:
            out.print(Padding(one_line(text), (0, 0, 0, 12), expand=False), style=style)
