"""Which paths each glob matches."""

from collections.abc import Iterable

from watchtower.checklist.automaton import Automaton
from watchtower.checklist.globs import compile_globs
from watchtower.checklist.selection import Selection, set_bits


def matches_by_glob(globs: Iterable[str], paths: Iterable[str]) -> dict[str, set[str]]:
    """The paths that each glob matches, for the globs that match any, in their own order."""
    tables, endings = compile_globs(list(globs))
    selection = Selection([(ending, 0) for ending in endings.values()])
    matches: list[set[str]] = [set() for _ in endings]
    for matched, group in Automaton(tables).group(list(paths)).items():
        for index in set_bits(selection.fired(matched)):
            matches[index].update(group)
    return {glob: paths for glob, paths in zip(endings, matches, strict=True) if paths}
