"""Checks that are written twice, where one change can bring up both."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from watchtower.checklist.globs import matches_by_glob
from watchtower.checklist.model import Check, Checklist, Dimension
from watchtower.checklist.project import Project

FEWEST_IN_A_COPY = 3  # with this many checks in common, one file is taken for a copy of the other

_FEWEST_WORDS = 4
_FEWEST_WORDS_IN_A_FRAGMENT = 8  # it ends a sentence that began above its list
_MOST_COMPARED = 20

# A dimension, an earlier one, and the numbers in each of the checks that they share.
Repeat = tuple[Dimension, Dimension, list[tuple[int, int]]]


def repeated_checks(project: Project, checklist: Checklist) -> Iterator[Repeat]:
    dimensions = checklist.dimensions

    @cache
    def scope(name: str) -> set[str]:
        return set().union(*matches_by_glob(dimensions[name].paths, project.files).values())

    first_seen: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
    for one in dimensions.values():
        shared: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for number, check in enumerate(one.checks, 1):
            words = tuple(re.findall(r"\w+", check.text.casefold()))
            if len(words) >= (
                _FEWEST_WORDS_IN_A_FRAGMENT if check.text[0].islower() else _FEWEST_WORDS
            ):
                for name, original in list(first_seen[words].items())[:_MOST_COMPARED]:
                    shared[name].append((number, original))
                first_seen[words].setdefault(one.name, number)
        reported: set[int] = set()
        for name, pairs in shared.items():
            other = dimensions[name]
            if other is one:
                pairs = [
                    (number, original)
                    for number, original in pairs
                    if _in_one_section(
                        checklist, one, one.checks[original - 1], one.checks[number - 1]
                    )
                ]
            elif _is_copy_for_another_client(one, other, len(pairs)) or not (
                one.paths and (one.paths == other.paths or scope(one.name) & scope(name))
            ):
                continue
            if pairs := [pair for pair in pairs if pair[0] not in reported]:
                reported.update(number for number, _ in pairs)
                yield one, other, pairs


def _in_one_section(checklist: Checklist, one: Dimension, first: Check, second: Check) -> bool:
    """Under two headings, the same words are about two things."""
    if not one.included:
        return True
    between = checklist.rule_files[one.file].text.split("\n")[first.last_line : second.line - 1]
    return not any(row.startswith(("#", "**")) or re.fullmatch(r"\w.*:", row) for row in between)


def _is_copy_for_another_client(one: Dimension, other: Dimension, shared: int) -> bool:
    # Copilot reads the files of most other clients, but those were not written for it.
    mine, theirs = (set(d.loaded_by) - {"copilot-cli"} or set(d.loaded_by) for d in (one, other))
    return shared >= FEWEST_IN_A_COPY and bool(mine and theirs) and not mine & theirs
