"""The repositories that `init` ran in: one small file each, so that writers need no lock."""

import hashlib
import json
import os
import time
from pathlib import Path
from typing import NamedTuple

from watchtower.daemon import control
from watchtower.files import write_atomically
from watchtower.git.repo import Repo
from watchtower.settings import state_dir

VERSION = 1


class Registration(NamedTuple):
    common_dir: str
    root: str
    autostart: bool
    since: float  # sessions that ended before this are left to `backfill`
    folders: list[str]  # where its clients keep transcripts, which the daemon's HOME may not tell

    def worktrees(self) -> list[Path]:
        """Found without running git."""
        common_dir = Path(self.common_dir)
        return Repo(Path(self.root), common_dir, common_dir, {}).worktrees()

    def exists(self) -> bool:
        return os.path.isdir(self.common_dir)


def folder() -> Path:
    return state_dir() / "repositories"


def _entry(common_dir: Path | str) -> Path:
    return folder() / f"{hashlib.sha256(os.fsencode(common_dir)).hexdigest()[:16]}.json"


def _own_copy(repo: Repo) -> Path:
    """Moves with the repository, so that a session in the new place can register it again."""
    return repo.data_dir / "registration.json"


def _read(path: Path) -> Registration | None:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != VERSION:
            return None
        places = str(stored["common_dir"]), str(stored["root"])
        folders = [str(name) for name in stored["folders"]]
        return Registration(*places, bool(stored["autostart"]), float(stored["since"]), folders)
    except (OSError, ValueError, LookupError, TypeError):
        return None


def registration(repo: Repo) -> Registration | None:
    return _read(_entry(repo.common_dir))


def registrations() -> list[Registration]:
    return [found for path in sorted(folder().glob("*.json")) if (found := _read(path))]


def register(repo: Repo, autostart: bool) -> None:
    known = registration(repo)
    folders = sorted({*control.transcript_folders(), *(known.folders if known else ())})
    since = known.since if known else time.time()
    root = repo.main_root or repo.root
    wanted = Registration(str(repo.common_dir), str(root), autostart, since, folders)
    for path in (_own_copy(repo), _entry(repo.common_dir)):
        if _read(path) != wanted:
            write_atomically(path, json.dumps({"version": VERSION, **wanted._asdict()}).encode())


def refresh(repo: Repo) -> Registration | None:
    """Follow a repository that has moved, or whose client now keeps transcripts elsewhere."""
    if known := registration(repo) or _read(_own_copy(repo)):
        register(repo, known.autostart)
    return known


def unregister(repo: Repo) -> None:
    """With the last repository goes the daemon."""
    for path in (_own_copy(repo), _entry(repo.common_dir)):
        path.unlink(missing_ok=True)
    if not any(other.exists() for other in registrations()):
        control.stop()
