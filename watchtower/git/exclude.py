"""Keeps our files out of `git status` without touching the project's `.gitignore`."""

from pathlib import Path

from watchtower.files import append_lines, write_atomically
from watchtower.git.repo import Repo


def _entry(pattern: str) -> bytes:
    return f"# watchtower\n{pattern}\n".encode()


def _file(repo: Repo) -> Path:
    return repo.common_dir / "info/exclude"


def exclude(repo: Repo, pattern: str) -> None:
    path = _file(repo)
    if not path.exists() or pattern.encode() not in path.read_bytes().splitlines():
        append_lines(path, _entry(pattern))


def unexclude(repo: Repo, pattern: str) -> None:
    """Undo `exclude`. The same pattern written by the user stays."""
    path = _file(repo)
    if path.exists() and _entry(pattern) in (content := path.read_bytes()):
        write_atomically(path.resolve(), content.replace(_entry(pattern), b""))
