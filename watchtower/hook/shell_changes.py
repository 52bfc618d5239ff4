"""Tells the files that an agent's shell commands changed from the user's own uncommitted work.

Both are in `git status`. A file is the agent's if a command names it as something to write and
it has changed since, or if it changed while a command ran that is not known only to look.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from watchtower.transcripts.steps import Step

_SLACK_SECONDS = 0.02  # file times come from a coarser clock
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_SEPARATOR = re.compile(r"&&|[;|\n]")
_REDIRECT = re.compile(r">>?[ \t]*[\"']?(?!&|/dev/)([^\s\"';|&<>]+)")
_WRITES_ARGUMENTS = re.compile(r"\s*(?:(?:git )?(?:rm|mv)|cp|tee|touch|(?:sed|perl) .*-\w?i)\b")
_ONLY_LOOKS = re.compile(
    r"\s*(?:$|(?:cd|ls|pwd|cat|head|tail|less|wc|grep|rg|find|fd|tree|diff|stat|file|which|echo"
    r"|printf|sed|awk|sort|uniq|cut|jq|sleep|true|date|env|ps|curl|gh|git|watchtower)\b(?![./-])"
    r"|(?:\S+\s+){0,3}(?:\S*/)?(?:tests?|pytest|jest|vitest|rspec|phpunit|mypy|lint|check|vet)"
    r"(?![\w./-]))"
)
_OVERRULES_LOOKING = re.compile(r"\s(?:--fix|--write|-delete|-exec|apply)\b")
_LONGEST_COMMAND = 20_000


def _pipeline(command: str) -> list[str]:
    """The simple commands, with the separators inside quotes blanked."""
    text = _QUOTED.sub(lambda quoted: _SEPARATOR.sub(" ", quoted[0]), command[:_LONGEST_COMMAND])
    return _SEPARATOR.split(text)


def _targets(command: str) -> list[str]:
    """The words that `command` plainly writes to."""
    writers = filter(_WRITES_ARGUMENTS.match, _pipeline(command))
    words = [word.strip("\"'") for writer in writers for word in writer.split()[1:]]
    return words + _REDIRECT.findall(command[:_LONGEST_COMMAND])


def may_write(command: str) -> bool:
    return bool(_targets(command)) or not all(
        _ONLY_LOOKS.match(simple) and not _OVERRULES_LOOKING.search(simple)
        for simple in _pipeline(command)
    )


def _changed_at(path: Path) -> float:
    """A deletion shows only in the time of the folder that is left."""
    for place in (path, *path.parents):
        if os.path.lexists(place):
            status = place.lstat()
            return max(status.st_mtime, status.st_ctime)
    return 0


def changed_by(commands: list[Step], root: Path, uncommitted: Iterable[str]) -> list[str]:
    """Those of the `uncommitted` paths that `commands`, which all may write, account for."""
    named: dict[str, float] = {}
    for command in reversed(commands):
        for word in _targets(command.text):
            if "\0" not in (target := os.path.join(command.cwd or root, word)):
                named[os.path.realpath(target)] = command.began

    def is_theirs(path: Path) -> bool:
        at = _changed_at(path)
        if named.get(str(path), at + 1) - _SLACK_SECONDS <= at:
            return True
        during = (one for one in commands if one.began - _SLACK_SECONDS <= at <= one.at)
        if os.path.lexists(path):
            return any(during)
        return any(re.search(r"\b(?:rm|mv|unlink|delete|remove)\b", one.text) for one in during)

    return [name for name in uncommitted if is_theirs(root / name)]
