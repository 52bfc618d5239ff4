"""Tells a project's own working files from those that only lie beside them."""

import re
from collections.abc import Iterable

from watchtower.checklist.automaton import Automaton
from watchtower.checklist.globs import alternatives, compile_globs
from watchtower.checklist.selection import Selection, set_bits

_SHORTENED = re.compile(r"^\*\*/(?=\*\.[^/]*$)|(?<=/)\*\*$")


def each_alternative(globs: Iterable[str]) -> list[str]:
    """Without braces, and in the short spelling: `*.md` and `docs/`."""
    patterns = (pattern for glob in globs for pattern in alternatives(glob))
    return [_SHORTENED.sub("", pattern) for pattern in patterns]


BORROWED = each_alternative(
    [
        "**/{vendor,vendored,node_modules,third_party,third-party,.venv,venv,.yarn,Pods}/",
        "**/{testdata,fixtures,__fixtures__,__snapshots__,__mocks__}/",
        "{example,examples,samples}/",
    ]
)
TESTS = each_alternative(
    [
        "**/{test,tests,Tests,__tests__,e2e,cypress,integration_test,androidTest}/",
        "**/*{_test,_spec,.test,.spec,.stories,Test,Tests}.*",
        "**/test_*.py",
        "spec/**/*.rb",
    ]
)
PROSE = each_alternative(["*.{md,mdx,rst,adoc}", "{doc,docs}/", "**/{CHANGELOG,CHANGES,NEWS}*"])


def matches_by_glob(globs: Iterable[str], paths: Iterable[str]) -> dict[str, set[str]]:
    """The paths that each glob matches, for the globs that match any, in their own order."""
    tables, endings = compile_globs(list(globs))
    selection = Selection([(ending, 0) for ending in endings.values()])
    matches: list[set[str]] = [set() for _ in endings]
    for matched, group in Automaton(tables).group(list(paths)).items():
        for index in set_bits(selection.fired(matched)):
            matches[index].update(group)
    return {glob: paths for glob, paths in zip(endings, matches, strict=True) if paths}


def without(globs: Iterable[str], paths: Iterable[str]) -> set[str]:
    remaining = set(paths)
    return remaining.difference(*matches_by_glob(globs, remaining).values())


def folder_of(path: str) -> str:
    """With its trailing slash; empty at the root."""
    return path[: path.rfind("/", 0, -1) + 1]
