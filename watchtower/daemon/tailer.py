"""Follows transcripts as they grow, to learn whose they are and when they were last active."""

import os
import stat
from pathlib import Path

from watchtower.daemon.concern import Concerns
from watchtower.daemon.state import OpenSession
from watchtower.transcripts.sessions import identify


class Tailer:
    def __init__(self, sessions: dict[str, OpenSession]) -> None:
        self._sessions = sessions
        # The size and time of each file as last read, so only new bytes are. In memory alone,
        # because the transcripts of other repositories must leave no trace.
        self._read: dict[str, tuple[int, float]] = {}
        self._ours = set(sessions)  # closed ones too, which may be resumed

    def tail(self, path: str, concerns: Concerns, now: float) -> bool:
        """Take in what is new in `path`. Returns whether an open session changed."""
        status = os.stat(path)
        size, modified = status.st_size, status.st_mtime
        offset, modified_before = self._read.get(path, (0, 0.0))
        if not stat.S_ISREG(status.st_mode) or (size, modified) == (offset, modified_before):
            return False
        if (identity := identify(Path(path))) is None:
            return False
        client, part = identity
        start = offset if offset < size else 0  # else it was rewritten
        ours = part.session in self._ours or concerns.of(client, part, start)
        if ours:
            self._ours.add(part.session)
            session = self._sessions.setdefault(part.session, OpenSession())
            session.offsets[path] = size
            session.active_at = max(session.active_at, min(modified, now))
        self._read[path] = size, modified
        return bool(ours)

    def start_over(self) -> None:
        """What concerned no repository may concern one that has just been initialised."""
        self._read.clear()
