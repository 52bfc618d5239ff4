"""Works out how much of the ledger a totals file already holds.

A file that watchtower wrote says so itself. One without that mark was either rewritten by another
program, and holds all that we last wrote, or it is from elsewhere: put back from a copy, repaired
by hand, or brought by git.
"""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from watchtower.files import write_atomically
from watchtower.git.repo import Repo, environment_outside_hooks
from watchtower.store import totals
from watchtower.store.events import digest
from watchtower.store.ledger import Cursor, Snapshot

_COUNT = re.compile(rb'"(?:runs|fires)"\s*:\s*(\d+)')
_MOST_REMEMBERED = 20


@dataclass(frozen=True)
class Start:
    cursor: Cursor = field(default_factory=Cursor)  # the events after it go on top of the totals
    # If watchtower wrote the file from another ledger: how far it reaches into each of those.
    other_ledgers: dict[str, Cursor] = field(default_factory=dict)
    pulled: str = ""  # the commit that brought such a file here


def counts_in(content: bytes) -> str:
    """Recognises a file by its numbers, which survive both damage and repair."""
    return digest(*_COUNT.findall(content.replace(b"\0", b"")))


class LastWrite:
    """The cursor of our last write, and of the other files that have stood in its place."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._new_name = os.urandom(10).hex()

    @property
    def ledger_name(self) -> str:
        """Random, since two clones' ledgers can begin with the same events."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            return str(json.loads(self.path.read_bytes())["ledger"])
        return self._new_name

    def start_for(
        self, repo: Repo, path: Path, content: bytes, found: totals.Json | None, ledger: Snapshot
    ) -> Start:
        """`found` is None for a damaged file."""
        cursors = totals.cursors_in(found or {})
        others = {name: cursor for name, cursor in cursors.items() if not ledger.holds(cursor)}
        held = [cursor for cursor in cursors.values() if ledger.holds(cursor)]
        if cursors and next(iter(cursors)) not in others:
            return Start(held[0])
        if cursors and self.ledger_name not in others:
            return Start(max(held, default=Cursor()), others, _last_commit(repo, path))
        last, earlier = self._read(ledger)
        if counts_in(content) in earlier:
            return Start(earlier[counts_in(content)])
        return Start() if last.offset and _came_by_git(repo, path) else Start(last)

    def save(self, ledger: Snapshot, replaced: dict[str, Cursor], written: str) -> None:
        """Files are named by `counts_in`. One with the counts that we wrote is taken for ours."""
        kept = [one for one in (self._read(ledger)[1] | replaced).items() if one[0] != written]
        remembered = {counts: cursor._asdict() for counts, cursor in kept[-_MOST_REMEMBERED:]}
        saved = {**ledger.end._asdict(), "ledger": self.ledger_name, "files": remembered}
        write_atomically(self.path, json.dumps(saved).encode())

    def _read(self, ledger: Snapshot) -> tuple[Cursor, dict[str, Cursor]]:
        def held(marker: object) -> Cursor | None:
            cursor = totals.cursor_of(marker)
            return cursor if cursor and ledger.holds(cursor) else None

        with suppress(OSError, ValueError, AttributeError):
            saved = json.loads(self.path.read_bytes())
            files = {counts: held(marker) for counts, marker in saved.get("files", {}).items()}
            return held(saved) or Cursor(), {key: one for key, one in files.items() if one}
        return Cursor(), {}


def _last_commit(repo: Repo, path: Path) -> str:
    """Empty for a file that git does not track."""
    is_tracked = _in_main_worktree(repo, "ls-files", "--", str(path))
    return is_tracked and _in_main_worktree(repo, "log", "-1", "--format=%H", "--", str(path))


def _came_by_git(repo: Repo, path: Path) -> bool:
    """Whether the file is as a commit has it, and that commit was made in another clone."""
    commit = _last_commit(repo, path)
    if not commit or _in_main_worktree(repo, "diff", "--name-only", "HEAD", "--", str(path)):
        return False
    return f"{commit} commit" not in _in_main_worktree(repo, "reflog", "--all", "--format=%H %gs")


def _in_main_worktree(repo: Repo, *arguments: str) -> str:
    main = replace(repo, root=repo.main_root or repo.root, env=environment_outside_hooks())
    return main.run(*arguments).stdout.decode(errors="replace").strip()
