"""Reads and writes inside a worktree whose symlinks cannot be trusted."""

import os
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.files import stays_inside

_MAX_BYTES = 1024 * 1024


class Unreadable(Exception):
    """Its message is the reason, as the report gives it."""


def is_inside(root: Path, name: str) -> bool:
    return not os.path.islink(root / name) and stays_inside(root, root / name)


def own_path(root: Path, name: str) -> Path:
    """Where one of the census's own files is read and written."""
    if not is_inside(root, name):
        raise WatchtowerError(
            f"{name} is a symlink, or behind one that leaves the worktree; remove the link"
        )
    return root / name


def read(root: Path, name: str) -> bytes:
    if not is_inside(root, name):
        raise Unreadable("symlink")
    if not os.path.isfile(root / name):
        raise Unreadable("missing from the worktree")
    try:
        with (root / name).open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None
    if b"\0" in content:
        raise Unreadable("binary or UTF-16")
    if len(content) > _MAX_BYTES:
        raise Unreadable("over 1 MiB")
    return content


def decode(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def text(root: Path, name: str) -> str:
    return decode(read(root, name))
