"""Follows transcripts as they grow, to learn whose they are and when they were last active."""

import os
import stat
from pathlib import Path

from watchtower.daemon.concern import Concerns
from watchtower.daemon.state import OpenSession
from watchtower.transcripts.client import Client, Part
from watchtower.transcripts.files import is_database
from watchtower.transcripts.sessions import identify


class Tailer:
    def __init__(self, sessions: dict[str, OpenSession]) -> None:
        self._sessions = sessions
        # The size and time of each file as last read, so only new bytes are. In memory alone,
        # because the transcripts of other repositories must leave no trace.
        self._read: dict[str, tuple[int, float]] = {}
        self._ours = set(sessions)  # closed ones too, which may be resumed

    def tail(self, path: str, concerns: Concerns, now: float, since: float = 0.0) -> bool:
        """Take in what is new in `path`. Returns whether an open session changed.

        A database also holds old sessions; those that ended before `since` are passed over.
        """
        status = os.stat(path)
        extent = status.st_size, status.st_mtime
        if not stat.S_ISREG(status.st_mode) or extent == self._read.get(path):
            return False
        changed = False
        for client, part in identify(Path(path), max(since, self._read.get(path, (0, 0.0))[1])):
            if is_database(path):
                key, part_extent = f"{part.path}#{part.agent or part.session}", client.extent(part)
                if part_extent[1] >= since and part_extent != self._read.get(key):
                    changed |= self._take_in(client, part, key, part_extent, concerns, now)
            else:
                changed |= self._take_in(client, part, path, extent, concerns, now)
        self._read[path] = extent
        return changed

    def _take_in(
        self,
        client: Client,
        part: Part,
        key: str,
        extent: tuple[int, float],
        concerns: Concerns,
        now: float,
    ) -> bool:
        (end, modified), offset = extent, self._read.get(key, (0, 0.0))[0]
        start = offset if offset < end else 0  # else it was rewritten
        ours = part.session in self._ours or concerns.of(client, part, start)
        if ours:
            self._ours.add(part.session)
            session = self._sessions.setdefault(part.session, OpenSession())
            session.offsets[str(part.path)] = end
            session.active_at = max(session.active_at, min(modified, now))
        self._read[key] = extent
        return bool(ours)

    def start_over(self) -> None:
        """What concerned no repository may concern one that has just been initialised."""
        self._read.clear()
