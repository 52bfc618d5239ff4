"""Reads hook scripts, without running them, to learn what they call."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchtower.git import guard
from watchtower.git.repo import Repo

_EXITS = re.compile(rb"^(?:exit\b|exec +[^\d<>]).*\n?", re.MULTILINE)
_BRANCHES = re.compile(rb"^(?:if|case|for|while|function)\b|[{(]\s*$|<<", re.MULTILINE)
_REMARKS = re.compile(rb"^[ \t]*(?:#.*|echo [^;&|\n]*)$", re.MULTILINE)
_OWN_HOOKS_FOLDER = re.compile(rb"(?i)(?:\.git|git[-_](?:common[-_])?dir\W{0,3})/hooks\b")
_RELATIVE_PATH = re.compile(rb"(?<![\w$.{-])[\w.-]+(?:/[\w.-]+)+|(?<=[./])[\w-]+\.sh\b")


def content_of(path: Path) -> bytes:
    """Empty for anything but a file of a size that a script can have."""
    is_script = path.is_file() and path.stat().st_size <= guard.DEFAULT_LIMIT
    return path.read_bytes() if is_script else b""


def is_executable(path: Path) -> bool:
    return path.is_file() and os.access(path, os.X_OK)


def reachable_part(script: bytes) -> bytes:
    """`script` up to an `exit` or `exec` that is certain to end it."""
    end = _EXITS.search(script)
    return script[: end.end()] if end and not _BRANCHES.search(script, 0, end.start()) else script


def calls_watchtower(script: bytes, hook: str) -> bool:
    call = rf"^[^#\n]*watchtower(?:\.exe)?\W+hook\W+{hook}".encode()
    return re.search(call, _commands(script), re.MULTILINE) is not None


def runs_repository_hooks(path: Path) -> bool:
    """Whether a hook in a shared folder goes on to the one in `.git/hooks`."""
    return is_executable(path) and bool(_OWN_HOOKS_FOLDER.search(_commands(content_of(path))))


def called_scripts(repo: Repo, path: Path) -> Iterator[Path]:
    """What a wrapper runs: a renamed hook beside it, those in `HOOK.d`, the project's scripts."""
    commands = _commands(content_of(path)) if is_executable(path) else b""
    for sibling in sorted(path.parent.glob(f"*{path.name}*")):
        affix = os.fsencode(sibling.name.replace(path.name, ""))
        if len(affix) > 1 and re.search(re.escape(affix) + rb"(?!\w)", commands):
            scripts = sorted(sibling.iterdir()) if sibling.is_dir() else [sibling]
            yield from filter(is_executable, scripts)
    for name in dict.fromkeys(_RELATIVE_PATH.findall(commands)):
        with suppress(guard.Refused):
            yield Path(guard.resolve(repo.root, os.fsdecode(name)))


def _commands(script: bytes) -> bytes:
    return _REMARKS.sub(b"", reachable_part(script))
