"""Guesses which files an agent's commands changed, in a session that `after-edit` did not watch.

An uncommitted file is the agent's if a command names it and it has changed since, or if it changed
while the command ran.
"""

import math
import os
import re
from collections.abc import Iterable
from pathlib import Path

from watchtower.hook.commands import may_change_files
from watchtower.hook.snapshot import FILE_CLOCK_SECONDS
from watchtower.transcripts.shell import parse
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.vocabulary import may_write_files

_REMOVAL = re.compile(r"\b(?:rm|mv|unlink|delete|remove|rename)\b|_(?:delete|remove|move)")


def may_write(step: Step) -> bool:
    if step.kind is Kind.TOOL:
        name = step.text.partition(" ")[0]
        return not step.failed and name.startswith("mcp") and may_write_files(name)
    return may_change_files(step.text)


def _named(step: Step, root: Path) -> list[str]:
    if step.kind is Kind.TOOL:
        return [step.path] if step.path else []
    return [path for call in parse(step.text, step.cwd or str(root)) for path in call.written]


def _changed_at(path: Path) -> float:
    """A deletion shows only in the time of the folder that is left."""
    status = next(filter(os.path.lexists, (path, *path.parents))).lstat()
    return max(status.st_mtime, status.st_ctime)


def changed_by(commands: list[Step], root: Path, uncommitted: Iterable[str]) -> list[str]:
    """Those of the `uncommitted` paths that `commands` account for."""
    # `may_write` is slow, so it is asked last.
    first_named = {
        os.path.realpath(path): command.began
        for command in reversed(commands)
        if (named := _named(command, root)) and may_write(command)
        for path in named
        if "\0" not in path
    }
    changed_at = {name: _changed_at(root / name) for name in uncommitted}
    theirs = {
        name
        for name, at in changed_at.items()
        if first_named.get(str(root / name), math.inf) - FILE_CLOCK_SECONDS <= at
    }
    for command in commands:
        start = command.began - FILE_CLOCK_SECONDS
        during = [name for name, at in changed_at.items() if start <= at <= command.at]
        if during and may_write(command):
            removes = _REMOVAL.search(command.text)
            theirs.update(name for name in during if removes or os.path.lexists(root / name))
    return [name for name in changed_at if name in theirs]
