"""Reads and writes inside a worktree whose symlinks cannot be trusted."""

import os
from pathlib import Path

from watchtower.errors import WatchtowerError

MAX_BYTES = 1024 * 1024


class Unreadable(Exception):
    """Its message is the reason, as the report gives it."""


def is_inside(root: Path, name: str) -> bool:
    """Whether `name` leads to a place in the worktree, which `.git` is not."""
    real, top = Path(os.path.realpath(root / name)), root.resolve()
    return real.is_relative_to(top) and ".git" not in real.relative_to(
        top
    ).as_posix().lower().split("/")


def own_path(root: Path, name: str) -> Path:
    """Where one of the census's own files is read and written."""
    if not is_inside(root, name):
        raise WatchtowerError(
            f"{name} leads out of the worktree through a symlink; remove the link"
        )
    return root / name


def read(root: Path, name: str) -> bytes:
    path = root / name
    if path.is_symlink() or not is_inside(root, name):
        raise Unreadable("symlink")
    if not path.is_file():
        raise Unreadable("missing from the worktree")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None
    if b"\0" in content:
        raise Unreadable("binary or UTF-16")
    if len(content) > MAX_BYTES:
        raise Unreadable("over 1 MiB")
    return content


def decode(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def text(root: Path, name: str) -> str:
    return decode(read(root, name))
