"""Tells the files that an agent's shell commands changed from the user's own uncommitted work.

Both are in `git status`. A file is the agent's if a command names it as something to write and
it has changed since, or if it changed while a command ran that is not known only to look.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from watchtower.lens.inference.shell import Call, parse
from watchtower.transcripts.steps import Step

_SLACK_SECONDS = 0.02  # file times come from a coarser clock
_WAITERS = ("sleep", "date", "ps", "curl", "gh")
# These run for long, and a person edits on meanwhile.
_CHECKER = re.compile(r"(?:.*/)?(?:(?:py|unit|vi)?tests?|jest|rspec|phpunit|mypy|lint|check|vet)")
_REWRITING_FLAGS = {"--fix", "--write", "-delete", "-exec"}
_REMOVAL = re.compile(r"\b(?:rm|mv|unlink|delete|remove|rename)\b")


def _written(call: Call) -> list[str]:
    return [path for path in call.written if not path.startswith("/dev/") and "\0" not in path]


def _may_write(call: Call) -> bool:
    if _written(call) or not _REWRITING_FLAGS.isdisjoint(call.words):
        return True
    # Git is no run: a stash rewrites the user's files without making them the agent's.
    harmless = call.program in _WAITERS or any(map(_CHECKER.fullmatch, call.words[:4]))
    return call.is_run and not harmless


def may_write(command: Step) -> bool:
    return any(map(_may_write, parse(command.text, command.cwd)))


def _changed_at(path: Path) -> float:
    """A deletion shows only in the time of the folder that is left."""
    status = next(filter(os.path.lexists, (path, *path.parents))).lstat()
    return max(status.st_mtime, status.st_ctime)


def changed_by(commands: list[Step], root: Path, uncommitted: Iterable[str]) -> list[str]:
    """Those of the `uncommitted` paths that `commands`, which all may write, account for."""
    first_named = {
        os.path.realpath(path): command.began
        for command in reversed(commands)
        for call in parse(command.text, command.cwd or str(root))
        for path in _written(call)
    }

    def is_theirs(path: Path) -> bool:
        at = _changed_at(path)
        if str(path) in first_named and first_named[str(path)] - _SLACK_SECONDS <= at:
            return True
        during = (one for one in commands if one.began - _SLACK_SECONDS <= at <= one.at)
        return any(os.path.lexists(path) or _REMOVAL.search(one.text) for one in during)

    return [name for name in uncommitted if is_theirs(root / name)]
