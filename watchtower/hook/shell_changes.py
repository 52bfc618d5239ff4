"""Guesses which files an agent's commands changed, in a session that `after-edit` did not watch.

An uncommitted file is the agent's if a command names it and it has changed since, or if it changed
while the command ran.
"""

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
    """Those of the `uncommitted` paths that `commands`, which all may write, account for."""
    first_named = {
        os.path.realpath(path): command.began
        for command in reversed(commands)
        for path in _named(command, root)
        if "\0" not in path
    }

    def is_theirs(path: Path) -> bool:
        at = _changed_at(path)
        if str(path) in first_named and first_named[str(path)] - FILE_CLOCK_SECONDS <= at:
            return True
        during = (one for one in commands if one.began - FILE_CLOCK_SECONDS <= at <= one.at)
        return any(os.path.lexists(path) or _REMOVAL.search(one.text) for one in during)

    return [name for name in uncommitted if is_theirs(root / name)]
