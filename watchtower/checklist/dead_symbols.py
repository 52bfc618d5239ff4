"""Symbols that the code had when a rule named them, and has no longer."""

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator

from watchtower.checklist.mentions import Mention
from watchtower.checklist.project import Project
from watchtower.git.patches import blame
from watchtower.git.repo import GitError, split_paths
from watchtower.paths import is_docs, is_product

_HISTORY_SECONDS = 10
_SHORTEST_SYMBOL = 4
_RULES = re.compile(r"\.mdc$|\.cursorrules$|(?:qa-dimensions|coderabbit)\.ya?ml$")
_WORDS_ONLY = re.sub(rb"\W", b" ", bytes(range(256)))


def dead_symbols(project: Project, named: list[Mention]) -> Iterator[tuple[Mention, str]]:
    symbols = {one.name for one in named if one.name.isascii()}
    absent = _absent(project, {name for name in symbols if len(name) >= _SHORTEST_SYMBOL})
    deadline = time.monotonic() + _HISTORY_SECONDS
    written = _by_commit(project, [one for one in named if one.name in absent], deadline)
    former_homes: dict[Mention, str] = {}
    for commit, mentions in written.items():
        if time.monotonic() < deadline:
            found = _search(project, commit, {one.name for one in mentions})
            homes = {name: path for name, path in found if is_product(path)}
            former_homes |= {one: homes[one.name] for one in mentions if one.name in homes}
    # A file that is huge, or that a sparse checkout leaves out, may have it still.
    kept = {name for name, _ in _search(project, "HEAD", {one.name for one in former_homes})}
    for one, home in former_homes.items():
        if one.name not in kept:
            yield one, f"`{one.name}` is no longer in the code; `{home}` had it"


def _is_code(path: str) -> bool:
    return not is_docs(path) and not _RULES.search(path)


def _absent(project: Project, symbols: set[str]) -> set[str]:
    """`git grep` takes far longer for hundreds of words than reading every file does."""
    absent = {symbol.encode() for symbol in symbols}
    for path in filter(_is_code, project.files if symbols else ()):
        text = os.fsencode(f"{path} ") + project.content(path)
        absent.difference_update(text.translate(_WORDS_ONLY).split())
    return {symbol.decode() for symbol in absent}


def _by_commit(project: Project, named: list[Mention], deadline: float) -> dict[str, list[Mention]]:
    """By the commit that wrote the line, which is found by its text: the file may be edited."""
    written = defaultdict(list)
    for file in dict.fromkeys(one.file for one in named):
        try:
            lines = blame(project.repo, "HEAD", file, ()) if time.monotonic() < deadline else {}
        except GitError:
            continue
        for one in (one for one in named if one.file == file):
            if line := next((line for line in lines.values() if one.name in line.text), None):
                written[line.commit].append(one)
    return written


def _search(project: Project, commit: str, symbols: set[str]) -> list[tuple[str, str]]:
    """Each symbol that the commit's code has, with a file that has it."""
    if not symbols:
        return []
    options = ("-zIow", "--no-line-number", "--no-column", "-E", "|".join(symbols))
    output = project.repo.run("grep", *options, commit, "--").stdout
    fields = split_paths(output.replace(b"\n", b"\0"))
    paths = (place.partition(":")[2] for place in fields[::2])
    return [(name, path) for name, path in zip(fields[1::2], paths, strict=False) if _is_code(path)]
