"""What is wrong with a project's rules, whether or not they ever catch anything."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from watchtower.checklist.dead_globs import dead_globs
from watchtower.checklist.dead_references import dead_references
from watchtower.checklist.display import address
from watchtower.checklist.globs import matches_by_glob
from watchtower.checklist.mentions import mentions
from watchtower.checklist.model import Check, Checklist, Dimension
from watchtower.checklist.project import Project
from watchtower.git.repo import Repo
from watchtower.text import one_line

Kind = Literal["ignored-scope", "dead-glob", "dead-reference", "duplicate"]

_FEWEST_WORDS_IN_A_DUPLICATE = 5
_FEWEST_WORDS_WITHIN_A_FILE = 9  # shorter lines recur under different headings


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    kind: Kind
    detail: str
    dimension: str = ""  # none for a file that has no checks
    check: int = 0  # its number, if the line is part of one
    glob: str = ""  # a dead one, as the dimension has it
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
        for line, detail in file.ignored_scopes:
            yield _at(checklist, file.name, line, "ignored-scope", detail)


def _dead_globs(project: Project, checklist: Checklist) -> Iterator[Problem]:
    every = {one.name: one for file in checklist.rule_files.values() for one in file.dimensions}
    for dead in dead_globs(project, Checklist(every | checklist.dimensions)):
        file, name = dead.dimension.file, dead.dimension.name
        name = name if name in checklist.dimensions else ""
        yield Problem(file, dead.line, "dead-glob", dead.detail, name, 0, dead.glob, dead.meant)


def _dead_references(project: Project, checklist: Checklist, symbols: bool) -> list[Problem]:
    named = [
        (file.name, mention)
        for file in checklist.rule_files.values()
        for mention in mentions(file.text)
        if file.form != "coderabbit"
        or any(c.line <= mention.line <= c.last_line for d in file.dimensions for c in d.checks)
    ]
    own = (one for one in checklist.dimensions.values() if not one.included)
    named += [(d.file, one) for d in own for c in d.checks for one in mentions(c.text, c.line)]
    found = {
        _at(checklist, file, mention.line, "dead-reference", detail)
        for file, mention, detail in dead_references(project, named, symbols)
    }
    return sorted(found, key=lambda one: (one.file, one.line, one.detail))


def _duplicates(project: Project, checklist: Checklist) -> Iterator[Problem]:
    """The same words, where one change can bring up both."""
    seen: dict[tuple[str, ...], list[tuple[Dimension, int]]] = defaultdict(list)
    for dimension in checklist.dimensions.values():
        for number, check in enumerate(dimension.checks, 1):
            earlier = seen[_words(check)]
            for other, place in earlier[:20]:
                if _is_needless(dimension, other, check) and _overlap(project, dimension, other):
                    where = f"{other.file}:{other.checks[place - 1].line}"
                    detail = f"says the same as {address(other.name, place)} ({where})"
                    yield Problem(
                        dimension.file, check.line, "duplicate", detail, dimension.name, number
                    )
                    break
            earlier.append((dimension, number))


def _words(check: Check) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", check.text.casefold()))


def _is_needless(one: Dimension, other: Dimension, check: Check) -> bool:
    """A copy of a whole file for a client that does not read the original has its use."""
    fewest = (
        _FEWEST_WORDS_WITHIN_A_FILE
        if one is other and one.included
        else _FEWEST_WORDS_IN_A_DUPLICATE
    )
    if len(_words(check)) < fewest:
        return False
    if not one.loaded_by or not other.loaded_by or set(one.loaded_by) & set(other.loaded_by):
        return True
    shared = set(map(_words, one.checks)) & set(map(_words, other.checks))
    return len(shared) < 3


def _overlap(project: Project, one: Dimension, other: Dimension) -> bool:
    if one is other or set(one.paths) & set(other.paths):
        return True
    first = set().union(*matches_by_glob(one.paths, project.files).values())
    return bool(matches_by_glob(other.paths, first))
