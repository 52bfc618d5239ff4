"""Closes sessions: reads each for catches, and records what the ledger does not yet say."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from watchtower import clock, errors
from watchtower.checklist import showings
from watchtower.checklist.model import Checklist
from watchtower.lens.findings import Reading, Shown
from watchtower.lens.inference.reading import MARKERS, read_session
from watchtower.lens.judging import judge_sessions
from watchtower.lens.reconcile import Reconciler
from watchtower.lens.views import View, Views
from watchtower.store import events
from watchtower.store.catches import Catch
from watchtower.store.events import Event
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies
from watchtower.transcripts.sessions import Session
from watchtower.transcripts.steps import Step

# Readings wait in memory to be recorded together. This many bound the memory, and what an
# interrupted backfill has to read again.
_BATCH = 200


@dataclass
class Closed:
    """A session's catches as they now stand, whichever close recorded them."""

    session_id: str
    catches: list[Catch] = field(default_factory=list)
    pending: list[Catch] = field(default_factory=list)
    raised: list[Catch] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        return {
            "session_id": self.session_id,
            "catches": [catch.as_json() for catch in self.catches],
            "pending": [catch.as_json() for catch in self.pending],
            "raised": [problem.as_json() for problem in self.raised],
        }


class _Read(NamedTuple):
    session: str
    reading: Reading
    view: View


class Closer:
    def __init__(
        self,
        store: Store,
        checklist: Checklist,
        dry_run: bool = False,
        warn: Callable[[str], None] = errors.warn,
    ) -> None:
        self._store, self._checklist, self._dry_run, self._warn = store, checklist, dry_run, warn
        self._roots = store.repo.worktrees()
        self._views_folder = store.repo.data_dir / "closed"

    def close(self, sessions: Iterable[Session]) -> list[Closed]:
        """A dry run writes nothing and asks no judge."""
        closed: dict[str, Closed] = {}
        tallies = self.record(_noting(sessions, closed))
        if not self._dry_run and judge_sessions(self._store, tallies, closed, self._warn):
            tallies = self._store.peek()
        for catch in tallies.recorded():
            for session in closed.keys() & catch.sessions:
                closed[session].catches.append(catch)
        for catch in tallies.pending():
            for session in closed.keys() & catch.sessions:
                closed[session].pending.append(catch)
        for problem in tallies.recorded_raised():
            for session in closed.keys() & problem.sessions:
                closed[session].raised.append(problem)
        return list(closed.values())

    def record(self, sessions: Iterable[Session]) -> Tallies:
        """The offline part of closing. Returns the tallies that it leaves, or would leave."""
        batch: list[_Read] = []
        for read in filter(None, map(self._read, sessions)):
            batch.append(read)
            if len(batch) == _BATCH and not self._dry_run:
                self._commit(batch)
                batch = []
        if batch and not self._dry_run:
            return self._commit(batch)
        tallies = self._store.peek()
        self._reconcile(batch, tallies, Views(self._views_folder))
        return tallies

    def _read(self, session: Session) -> _Read | None:
        data_dir = str(self._store.repo.data_dir)
        noted = showings.noted(data_dir, session.id)
        step_ids: dict[str, None] = {}
        try:
            if not (noted or self._checklist.rule_files or session.mentions(MARKERS)):
                return None
            times = showings.call_times(data_dir, session.id)
            steps = _collecting(session.steps(call_times=times), step_ids)
            roots = dict.fromkeys([*self._roots, *map(Path, showings.roots(data_dir, session.id))])
            changes = showings.changes(data_dir, session.id)
            checklist = _with_former_names(self._checklist, noted)
            reading = read_session(steps, checklist, list(roots), noted, changes)
        except OSError as error:
            self._warn(f"session {session.id} was not read: {errors.describe(error)}")
            return None
        if reading == Reading():
            return None
        return _Read(session.id, reading, View.of(session.id, step_ids, reading))

    def _commit(self, batch: list[_Read]) -> Tallies:
        with self._store.catches_lock():
            views = Views(self._views_folder)
            new_events = self._reconcile(batch, self._store.tallies(), views)
            # The ledger goes first: a crash before the views are saved is mended by any close.
            tallies = self._store.record(new_events)
            views.save()
        return tallies

    def _reconcile(self, batch: list[_Read], tallies: Tallies, views: Views) -> list[Event]:
        """The events that `batch` calls for, which are also applied to `tallies`."""
        new_events = self._showings(batch, tallies)
        for read in batch:
            views.add(read.view)
        # Longest first, so that a fork is described by the side that has more of it.
        for read in sorted(batch, key=lambda read: -len(read.view.steps)):
            reconciler = Reconciler(*read, views.family(read.view), clock.timestamp())
            changes = [*reconciler.catch_events(tallies), *reconciler.raised_events(tallies)]
            tallies.apply_all(changes)
            new_events += changes
        return new_events

    def _showings(self, batch: list[_Read], tallies: Tallies) -> list[Event]:
        unseen: dict[str, Event] = {
            event["id"]: event
            for session, reading, _ in batch
            for shown in reading.shown
            if session not in tallies.dimension(shown.dimension).showings
            for event in [_shown_event(session, shown)]
        }
        # A fork, or a dimension since folded away, has its event in the ledger but not the tallies.
        known = self._store.ledger.snapshot().known_ids(unseen)
        return [event for identity, event in unseen.items() if identity not in known]


def _with_former_names(checklist: Checklist, noted: list[showings.Noted]) -> Checklist:
    """A dimension that was renamed after our hook showed it is known by the checks that it kept."""
    former = {
        name: replace(dimension, name=name)
        for _, _, (name, _, checks) in noted
        if name not in checklist.dimensions
        for dimension in checklist.dimensions.values()
        if not set(checks).isdisjoint(dimension.section[2])
    }
    return replace(checklist, dimensions=checklist.dimensions | former) if former else checklist


def _shown_event(session: str, shown: Shown) -> Event:
    at = clock.timestamp(shown.at)
    return events.shown(at, session, shown.dimension, shown.checks, shown.step_id, shown.loaded)


def _noting(sessions: Iterable[Session], closed: dict[str, Closed]) -> Iterator[Session]:
    for session in sessions:
        closed[session.id] = Closed(session.id)
        yield session


def _collecting(steps: Iterable[Step], ids: dict[str, None]) -> Iterator[Step]:
    for step in steps:
        ids[step.id] = None
        yield step
