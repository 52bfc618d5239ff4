"""The text of a file in the worktree, or the reason why a census leaves it out."""

import os
from contextlib import suppress
from pathlib import Path

from watchtower.git import guard

_MAX_BYTES = 1024 * 1024


class Unreadable(Exception):
    """Its message is the reason, as the report gives it."""


def read(root: Path, name: str) -> bytes:
    if os.path.islink(root / name):  # its target is read under its own name, or is not ours
        raise Unreadable("symlink")
    try:
        content = guard.read(root, name, _MAX_BYTES)
    except guard.TooLarge:
        raise Unreadable("over 1 MiB") from None
    except guard.Refused:
        raise Unreadable("symlink" if os.path.isfile(root / name) else "not a file") from None
    except (FileNotFoundError, NotADirectoryError):
        raise Unreadable("missing from the worktree") from None
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None
    if b"\0" in content:
        raise Unreadable("binary or UTF-16")
    return content


def decode(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def text(root: Path, name: str) -> str:
    """Empty if the file cannot be read."""
    with suppress(Unreadable):
        return decode(read(root, name))
    return ""


def lines(root: Path, name: str) -> list[str]:
    content = text(root, name)
    return content.removesuffix("\n").split("\n") if content else []
