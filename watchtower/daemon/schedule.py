"""Hands idle sessions to a child process, and has the judge asked now and then."""

import math
import os

from watchtower.daemon.log import log
from watchtower.daemon.state import OpenSession
from watchtower.daemon.worker import Worker
from watchtower.judge import choice
from watchtower.text import counted
from watchtower.transcripts.files import is_database

_BATCH = 200
_LONGEST_RETRY_SECONDS = 6 * 3600


class Schedule:
    def __init__(self, sessions: dict[str, OpenSession], idle_seconds: float) -> None:
        self._sessions, self._idle_seconds = sessions, idle_seconds
        self._closer: Worker | None = None
        self._closing: dict[str, tuple[dict[str, int], float]] = {}
        self._judge: Worker | None = None
        self._next_close = self._next_judge = 0.0
        self.failing = 0

    def reconsider(self) -> None:
        """A session has been opened or written to."""
        self._next_close = 0

    def is_closing(self) -> bool:
        return self._closer is not None

    def advance(self, now: float) -> bool:
        """Returns whether any session was closed."""
        closed = self._collect(now)
        if self._closer is None and now >= self._next_close:
            self._close_idle(now)
        if self._judge and self._judge.is_finished():
            self._judge.result()
            self._judge = None
        if self._judge is None and now >= self._next_judge:
            self._next_judge = now + min(900, max(60, self._idle_seconds))
            if choice.settings_path().exists():  # else nobody has opted in
                self._judge = Worker("judge")
        return closed

    def stop(self) -> None:
        for worker in filter(None, (self._closer, self._judge)):
            worker.result()

    def _close_idle(self, now: float) -> None:
        due_at = {name: one.due_at(self._idle_seconds) for name, one in self._sessions.items()}
        self._next_close = min(due_at.values(), default=math.inf)
        # One that failed before goes alone, in case it is what brings the child down.
        due = sorted((self._sessions[n].failures, n) for n, at in due_at.items() if at <= now)
        batch = [name for failures, name in due[:_BATCH] if not failures] or [n for _, n in due[:1]]
        self._closing = {
            name: _progress(self._sessions[name]) for name in batch if self._is_idle(name, now)
        }
        if self._closing:
            request = {name: list(offsets) for name, (offsets, _) in self._closing.items()}
            self._closer = Worker("close", request)

    def _is_idle(self, name: str, now: float) -> bool:
        """Looks once more, in case an append raised no event."""
        session = self._sessions[name]
        for path in filter(os.path.exists, session.offsets):
            if is_database(path):  # its size says nothing about one session
                continue
            if (status := os.stat(path)).st_size != session.offsets[path]:
                session.offsets[path] = status.st_size
                session.active_at = max(session.active_at, min(status.st_mtime, now))
        return session.due_at(self._idle_seconds) <= now

    def _collect(self, now: float) -> bool:
        if self._closer is None or not self._closer.is_finished():
            return False
        closer, self._closer = self._closer, None
        closed = set(closer.result())
        for name, progress in self._closing.items():
            session = self._sessions[name]
            if name not in closed:
                first_wait = min(60, self._idle_seconds)
                wait = min(first_wait * 2 ** min(session.failures, 20), _LONGEST_RETRY_SECONDS)
                session.failures, session.retry_at = session.failures + 1, now + wait
            elif _progress(session) == progress:
                del self._sessions[name]
        self.failing = sum(session.failures > 1 for session in self._sessions.values())
        log(f"closed {len(closed)} of {counted(len(self._closing), 'idle session')}")
        self._next_close = self._next_judge = 0
        return bool(closed)


def _progress(session: OpenSession) -> tuple[dict[str, int], float]:
    return dict(session.offsets), session.active_at
