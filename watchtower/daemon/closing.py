"""Closes sessions in every repository that they worked in.

This runs in short-lived processes, so the daemon never holds the lens or a ledger in memory.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from watchtower.checklist import showings
from watchtower.checklist.load import find, load
from watchtower.commits.inbox import count_waiting_commits
from watchtower.daemon.concern import Concerns
from watchtower.daemon.log import log
from watchtower.daemon.registry import Registration, registrations
from watchtower.errors import describe
from watchtower.git.repo import NotARepository, Repo
from watchtower.lens.close import Closer
from watchtower.lens.judging import retry_judgements
from watchtower.store.store import Store
from watchtower.transcripts.sessions import Session, session_by_id


class Closing:
    """One failure, of a session or of a repository, is logged and harms no other."""

    def __init__(self) -> None:
        self.failed: set[str] = set()
        self._known = {known.common_dir: known for known in registrations() if known.exists()}
        self._concerns = Concerns(list(self._known.values()))
        self._repos: dict[tuple[str, Path | None], Repo | None] = {}
        self._work: dict[Repo, list[Session]] = {}

    def add(self, session: Session, ended_in: Sequence[Repo] = ()) -> None:
        """`ended_in` need not be initialised."""
        worktrees: dict[str, Path | None] = {}
        with self._guard(f"session {session.id}", [session]):
            for part in reversed(session.parts):  # the main agent has the last word
                worktrees |= self._concerns.of(session.reader, part)
        given = {str(repo.common_dir): repo for repo in reversed(ended_in) if find(repo.root)}
        for common_dir, here in given.items():
            worktrees.pop(common_dir, None)
            self._work.setdefault(here, []).append(session)
        for place in worktrees.items():
            if place not in self._repos:
                self._repos[place] = _with_checklist(self._known[place[0]], place[1])
            if repo := self._repos[place]:
                self._work.setdefault(repo, []).append(session)
            elif showings.noted(str(Path(place[0], "watchtower")), session.id):
                log(
                    f"session {session.id} waits: {self._known[place[0]].root} has no checklist now"
                )
                self.failed.add(session.id)

    def record(self) -> None:
        for repo, sessions in self._work.items():
            with self._guard(str(repo.root), sessions):
                store = Store(repo)
                count_waiting_commits(store, log)  # the last one may declare a catch
                closer = Closer(store, load(repo.root), warn=log)
                try:
                    closer.record(sessions)
                except Exception:  # find out which
                    for session in sessions:
                        with self._guard(f"session {session.id} in {repo.root}", [session]):
                            closer.record([session])

    def judge(self) -> None:
        """Last, because it can take minutes."""
        _judge(self._work)

    @contextmanager
    def _guard(self, what: str, sessions: list[Session]) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            log(f"could not close {what}: {describe(error)}")
            self.failed.update(session.id for session in sessions)


def _with_checklist(known: Registration, preferred: Path | None = None) -> Repo | None:
    for root in filter(None, (preferred, *known.worktrees())):
        with suppress(NotARepository):
            if find(root):
                return Repo.at(root)
    return None


def _judge(repos: Iterable[Repo]) -> None:
    for repo in repos:
        try:
            retry_judgements(repo)
        except Exception as error:
            log(f"could not ask the judge about {repo.root}: {describe(error)}")


def judge_everywhere() -> None:
    _judge(filter(None, map(_with_checklist, registrations())))


def close_sessions(files: Mapping[str, list[str]]) -> set[str]:
    """Close the sessions last seen in these files. Returns those that need no second try."""
    closing = Closing()
    for name, paths in files.items():
        if session := session_by_id(name, *map(Path, paths)):
            closing.add(session)
    closing.record()
    return files.keys() - closing.failed
