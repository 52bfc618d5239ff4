"""Reads the patches and the blame that git prints."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from watchtower.git.lines import MAX_FILE_BYTES, patch_path
from watchtower.git.repo import Repo
from watchtower.patterns import lazy_pattern

# No context, and the same text whatever the user's settings are.
_PLAIN_PATCH = (
    *("-p", "-U0", "-M", "--inter-hunk-context=0", "--diff-algorithm=myers", "--submodule=short"),
    *("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--no-prefix"),
)
DIFF_SETTINGS = ("-c", "log.follow=false", "-c", f"core.bigFileThreshold={MAX_FILE_BYTES}")
_HEADER = lazy_pattern(r"([0-9a-f]{40,64}) (\d+)\n([^\0]*)\0")
_FILE = lazy_pattern(r"^--- (.*?)\t?\n\+\+\+ (.*?)\t?\n", re.MULTILINE)
_HUNK = lazy_pattern(r"^@@ -(\d+)(?:,\d+)? \+(\d+).*\n((?:[-+\\].*\n?)*)", re.MULTILINE)
_BLAMED = lazy_pattern(r"^([0-9a-f]{40,64}) (\d+) (\d+).*\n((?:[^\t].*\n)*)\t(.*)", re.MULTILINE)
_FILENAME = lazy_pattern(r"^filename (.*)", re.MULTILINE)


class Hunk(NamedTuple):
    old_path: str | None  # None in a new file
    path: str
    old_start: int  # where nothing is removed, the line before the addition
    new_start: int
    removed: list[str]
    added: list[str]


class Patch(NamedTuple):
    time: int
    message: str
    hunks: list[Hunk]


class BlamedLine(NamedTuple):
    commit: str
    path: str  # as it was in that commit
    number: int  # likewise
    text: str


def patches(repo: Repo, selection: Iterable[str], specs: Iterable[str] = ()) -> dict[str, Patch]:
    """By hash, in the order in which `git log SELECTION -- SPECS` gives them."""
    shown = ("--format=%x00/%H %ct%n%B%x00", "--root", "--diff-merges=first-parent", "--no-notes")
    command = (*DIFF_SETTINGS, "log", *shown, *_PLAIN_PATCH, *selection, "--", *specs)
    found = {}
    for record in os.fsdecode(repo.output(*command)).split("\0/")[1:]:
        if header := _HEADER.match(record):
            found[header[1]] = Patch(
                int(header[2]), header[3], list(_hunks(record[header.end() :]))
            )
    return found


def literal(paths: Iterable[str]) -> list[str]:
    return [f":(literal){path}" for path in paths]


def _hunks(patch: str) -> Iterator[Hunk]:
    for section in patch.split("\ndiff --git "):
        if names := _FILE.search(section):
            old, new = (None if name == "/dev/null" else _unquoted(name) for name in names.groups())
            for old_start, new_start, body in _HUNK.findall(section, names.end()):
                lines = body.split("\n")
                removed, added = ([ln[1:] for ln in lines if ln[:1] == sign] for sign in "-+")
                yield Hunk(old, new or old or "", int(old_start), int(new_start), removed, added)


def blame(
    repo: Repo, commit: str, path: str, spans: Iterable[tuple[int, int]], skip: Iterable[str] = ()
) -> dict[int, BlamedLine]:
    """Who wrote the lines in `spans`, by line number, seeing through spacing and moved code."""
    options = ["--porcelain", "-w", "-C", "--no-textconv", "--no-ignore-revs-file"]
    options += [f"--ignore-rev={sha}" for sha in skip]
    options += [f"-L{first},{last}" for first, last in spans]
    output = os.fsdecode(repo.output("blame", *options, commit, "--", path))
    lines, paths = {}, {}
    for sha, then, now, details, text in _BLAMED.findall(output):
        if named := _FILENAME.search(details):
            paths[sha] = _unquoted(named[1])
        lines[int(now)] = BlamedLine(sha, paths[sha], int(then), text)
    return lines


def _unquoted(name: str) -> str:
    return patch_path(os.fsencode(name))
