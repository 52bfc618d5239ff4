"""What is wrong with a project's rules, whether or not they ever catch anything."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from watchtower.checklist.dead_globs import dead_globs
from watchtower.checklist.dead_references import dead_references
from watchtower.checklist.display import address
from watchtower.checklist.duplicates import FEWEST_IN_A_COPY, repeated_checks
from watchtower.checklist.mentions import Mention, mentions
from watchtower.checklist.model import Checklist
from watchtower.checklist.project import Project
from watchtower.git.repo import Repo
from watchtower.text import one_line

Kind = Literal["ignored-scope", "dead-glob", "dead-reference", "duplicate"]


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    kind: Kind
    detail: str
    dimension: str = ""  # none for a file that has no checks
    check: int = 0  # its number, if the line is part of one
    glob: str = ""  # a dead one, as the dimension has it, or the key that its tool ignores
    replacement: tuple[str, ...] = ()  # what was probably meant, as the file should have it


def find_problems(repo: Repo, checklist: Checklist, symbols: bool = True) -> list[Problem]:
    """By kind, the gravest first. Looking for `symbols` reads every file, which takes seconds."""
    project = Project(repo)
    return [
        *_ignored_scopes(checklist),
        *_dead_globs(project, checklist),
        *_dead_references(project, checklist, symbols),
        *_duplicates(project, checklist),
    ]


def _at(checklist: Checklist, file: str, line: int, kind: Kind, detail: str) -> Problem:
    in_file = [one for one in checklist.dimensions.values() if one.file == file]
    for dimension in in_file:
        for number, check in enumerate(dimension.checks, 1):
            if check.line <= line <= check.last_line:
                return Problem(file, line, kind, one_line(detail), dimension.name, number)
    return Problem(file, line, kind, one_line(detail), in_file[0].name if len(in_file) == 1 else "")


def _ignored_scopes(checklist: Checklist) -> Iterator[Problem]:
    for file in checklist.rule_files.values():
        for one in file.ignored_scopes:
            problem = _at(checklist, file.name, one.line, "ignored-scope", one.detail)
            yield replace(problem, glob=one.written, replacement=one.meant)


def _dead_globs(project: Project, checklist: Checklist) -> Iterator[Problem]:
    every = {one.name: one for file in checklist.rule_files.values() for one in file.dimensions}
    for dead in dead_globs(project, Checklist(every | checklist.dimensions)):
        if dead.submodule and dead.dimension.loaded_by:
            continue  # its own client does see the files in a submodule
        file, name = dead.dimension.file, dead.dimension.name
        name = name if name in checklist.dimensions else ""
        yield Problem(file, dead.line, "dead-glob", dead.detail, name, 0, dead.glob, dead.meant)


def _mentions(checklist: Checklist) -> Iterator[Mention]:
    """A Markdown file is rules from start to end. In YAML, only the checks are."""
    for file in checklist.rule_files.values():
        if file.form != "coderabbit":
            yield from mentions(file.name, file.text)
    for dimension in checklist.dimensions.values():
        for check in dimension.checks if dimension.form in ("dimension", "coderabbit") else ():
            yield from mentions(dimension.file, check.text, check.line)


def _dead_references(project: Project, checklist: Checklist, symbols: bool) -> list[Problem]:
    found = {
        _at(checklist, mention.file, mention.line, "dead-reference", detail)
        for mention, detail in dead_references(project, list(_mentions(checklist)), symbols)
    }
    return sorted(found, key=lambda one: (one.file, one.line, one.detail))


def _duplicates(project: Project, checklist: Checklist) -> Iterator[Problem]:
    for one, other, numbers in repeated_checks(project, checklist):
        if len(numbers) >= FEWEST_IN_A_COPY and one is not other:
            detail = f"{len(numbers)} of its {len(one.checks)} checks are also in {other.name}"
            yield Problem(
                one.file, one.checks[numbers[0][0] - 1].line, "duplicate", detail, one.name
            )
            continue
        for number, original in numbers:
            where = f"{other.file}:{other.checks[original - 1].line}"
            detail = f"says the same as {address(other.name, original)} ({where})"
            yield Problem(
                one.file, one.checks[number - 1].line, "duplicate", detail, one.name, number
            )
