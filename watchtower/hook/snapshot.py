"""A worktree's uncommitted files as last seen, which tells an agent's changes from a person's.

A change belongs to a tool call if the file's content differs and it changed while the call ran.
All sessions in a worktree share one snapshot, so a command cannot claim another's change.

Part of the lean path: see `lean`.
"""

import marshal
import os
from binascii import crc32

from watchtower.checklist.showings import ABSENT, COMMITTED
from watchtower.hook.worktree import Worktree

# A path, and a digest of its content before and after.
Change = tuple[str, str, str]
# The file's time and size, its digest, and the digest before a change that is nobody's yet.
_Entry = tuple[tuple[float, int], str, str | None]

FILE_CLOCK_SECONDS = 0.02  # file times come from a coarser clock

_STATUS = ("status", "-z", "--porcelain", "--no-renames", "-uall", "--ignore-submodules=dirty")
_MOST_BYTES_READ = 2**24  # in one call; other files are compared by time and size
_BYTES_FOR_OPENING = 2**13


class Snapshot:
    def __init__(self, worktree: Worktree, session: str) -> None:
        self._worktree, self._session = worktree, session
        name = f"{crc32(os.fsencode(worktree.root)):08x}"
        self._path = os.path.join(worktree.data_dir, "snapshots", name)
        self._budget = _MOST_BYTES_READ
        self._entries: dict[str, _Entry]
        self.last_changed_by: dict[str, str]  # a session for each path
        try:
            with open(self._path, "rb") as file:
                self._entries, self.last_changed_by = map(dict, marshal.loads(file.read()))
        except (OSError, EOFError, ValueError, TypeError):
            self._entries, self.last_changed_by = {}, {}

    def save(self) -> None:
        """Not durably, which would cost a wait for the disk. The caller holds the lock."""
        os.makedirs(os.path.dirname(self._path), exist_ok=True)
        with open(self._path, "wb") as file:
            file.write(marshal.dumps((self._entries, self.last_changed_by)))

    def claim(self, paths: list[str], claimed_before: list[str]) -> list[Change]:
        """For files that the agent is known to have written, whoever saw the change first."""
        for path in paths:
            self._look_at(path)
            stamp, digest, before = self._entries[path]
            if before is None and path not in claimed_before:
                self._entries[path] = stamp, digest, COMMITTED
        return self._claim(paths)

    def claim_changed_since(
        self, start: float, committed_too: bool = False, but_not: set[str] | None = None
    ) -> list[Change]:
        """Asks git what is uncommitted; with `committed_too`, also what was committed since."""
        listed = [entry[3:] for entry in self._git_paths(*_STATUS)]
        uncommitted = {path for path in listed if not path.endswith("/")}
        committed = self._committed_since(start) if committed_too else set()
        for path in uncommitted | committed | self._entries.keys():
            self._look_at(path)
        recent = {path for path, entry in self._entries.items() if entry[0][0] >= start}
        changes = self._claim(sorted(recent - (but_not or set())))
        self._entries = {path: self._entries[path] for path in uncommitted}
        self.last_changed_by = {
            path: session for path, session in self.last_changed_by.items() if path in uncommitted
        }
        return [
            (path, before, after if path in uncommitted or path in committed else COMMITTED)
            for path, before, after in changes
        ]

    def forget_changes(self) -> None:
        """Everything that is uncommitted now is nobody's to claim."""
        known = dict(self.last_changed_by)
        self.claim_changed_since(0)
        self.last_changed_by = known

    def _committed_since(self, start: float) -> set[str]:
        options = ("-z", "--name-only", "--no-renames", "--no-show-signature", "--format=")
        return set(self._git_paths("log", *options, f"--since=@{int(start)} +0000", "--"))

    def _git_paths(self, *arguments: str) -> list[str]:
        return list(filter(None, os.fsdecode(self._worktree.git(*arguments)).split("\0")))

    def _claim(self, paths: list[str]) -> list[Change]:
        changes = []
        for path in paths:
            stamp, digest, before = self._entries[path]
            if before is not None:
                changes.append((path, before, digest))
                self._entries[path] = stamp, digest, None
                self.last_changed_by[path] = self._session
        return changes

    def _look_at(self, path: str) -> None:
        file = os.path.join(self._worktree.root, path)
        stamp = _stamp(file)
        known_stamp, known_digest, _ = self._entries.get(path, (None, COMMITTED, None))
        if stamp != known_stamp:
            digest = self._digest(file, stamp)
            self._entries[path] = stamp, digest, None if digest == known_digest else known_digest

    def _digest(self, file: str, stamp: tuple[float, int]) -> str:
        changed_at, size = stamp
        if size < 0:
            return ABSENT
        is_plain = os.path.isfile(file) and not os.path.islink(file) and os.access(file, os.R_OK)
        if size > self._budget or not is_plain:
            return f"{size}@{changed_at}"
        self._budget -= size + _BYTES_FOR_OPENING
        with open(file, "rb") as opened:
            return f"{size}-{crc32(opened.read(size)):08x}"


def _stamp(file: str) -> tuple[float, int]:
    """When it changed, and its size. A deletion shows only in the time of the folder above."""
    try:
        status = os.lstat(file)
    except OSError:
        return _stamp(os.path.dirname(file))[0], -1
    return max(status.st_mtime if os.name == "nt" else 0, status.st_ctime), status.st_size
