"""Which of the clients' sessions worked in a repository."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from watchtower.checklist import showings
from watchtower.errors import describe, warn
from watchtower.git.repo import Repo
from watchtower.transcripts.sessions import Session


def sessions_in(repo: Repo, sessions: Iterable[Session]) -> Iterator[Session]:
    """Those that ran inside it, and those that reached into it from elsewhere."""
    roots = repo.worktrees()
    inner_paths = [orjson.dumps(f"{root}/")[1:-1] for root in roots if str(root).isprintable()]
    for session in sessions:
        try:
            belongs = (
                showings.noted(str(repo.data_dir), session.id)
                or session.mentions(inner_paths)
                or any(_is_inside(directory, roots) for directory in session.directories())
            )
        except OSError as error:
            warn(f"session {session.id} was not read: {describe(error)}")
            continue
        if belongs:
            yield session


def _is_inside(directory: str, roots: list[Path]) -> bool:
    path = Path(directory)
    return path.is_absolute() and any(map(path.resolve().is_relative_to, roots))
