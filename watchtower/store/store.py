"""One repository's evidence: record events, fold them into the totals, read the tallies."""

import json
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from watchtower import clock, errors
from watchtower.files import LockBusy, locked, write_atomically
from watchtower.git.exclude import exclude
from watchtower.git.repo import Repo
from watchtower.store import adoption, events, totals
from watchtower.store.adoption import Shortfall
from watchtower.store.cache import TallyCache
from watchtower.store.catches import PRIVATE_FIELDS
from watchtower.store.events import Event
from watchtower.store.ledger import Cursor, Ledger, Snapshot
from watchtower.store.tallies import Tallies

TOTALS_PATH = ".claude/cabinet/checklist-stats.json"
TOTALS_PATTERN = f"/{TOTALS_PATH}*"  # its temporary and `.corrupt-*` files too
DEFAULT_REPORT = "report.html"  # in the data folder


@dataclass
class Fold:
    """What the totals should become, worked out without writing anything."""

    tallies: Tallies = field(default_factory=Tallies)  # as the ledger has them
    end: Cursor = field(default_factory=Cursor)
    surplus: list[Event] = field(default_factory=list)
    shortfall: Shortfall = field(default_factory=Shortfall)
    unusable: str = ""  # why the totals must be moved aside
    frozen: str = ""  # why they must not be touched
    due: bool = False

    def as_reported(self) -> Tallies:
        """The tallies in agreement with the totals. Call it once, and last."""
        self.shortfall.subtract_from(self.tallies)
        return self.tallies


class Store:
    def __init__(
        self, repo: Repo, warn: Callable[[str], None] = errors.warn, patience: float = 2
    ) -> None:
        self.repo = repo
        self.ledger = Ledger(repo.data_dir / "ledger.jsonl")
        self.lock_path = repo.data_dir / "totals.lock"
        self.totals_path = (
            repo.main_root / TOTALS_PATH
            if repo.main_root
            else repo.data_dir / Path(TOTALS_PATH).name
        )
        self._cache = TallyCache(repo.data_dir / "tallies.cache")
        self._last_fold_path = repo.data_dir / "last-fold.json"
        self._warn = warn
        self._warned = False
        self._patience = patience

    def record(self, new_events: Iterable[Event]) -> Tallies:
        """Raises only if the events did not reach the ledger."""
        self.ledger.append(new_events)
        return self._fold_or_warn()

    def tallies(self) -> Tallies:
        """Current tallies. The totals are brought up to date on the way, where they can be."""
        fold = self.examine()
        if fold.due:
            return self._fold_or_warn()
        self.warn_once(fold.frozen)
        return fold.as_reported()

    def peek(self) -> Tallies:
        """Current tallies, with nothing written."""
        return self.examine().as_reported()

    def forget(self, catch_id: str) -> Tallies:
        """Erase a catch's note and evidence from the ledger and all that is derived from it."""

        def erased(event: Event) -> Event:
            private = PRIVATE_FIELDS if event.get("catch") == catch_id else ()
            return {key: value for key, value in event.items() if key not in private}

        with locked(self.lock_path):
            self.ledger.append([events.forget(clock.timestamp(), catch_id)])
            self.ledger.redact(catch_id, erased)
            for derived in (self._cache.path, self.repo.data_dir / DEFAULT_REPORT):
                derived.unlink(missing_ok=True)
            return self._fold().as_reported()

    def examine(self) -> Fold:
        fold, found = Fold(), None
        try:
            if self.totals_path.is_file():  # a clone could bring a link to /dev/zero
                found = totals.parse(self.totals_path.read_bytes())
        except FileNotFoundError:
            pass
        except OSError as error:
            fold.frozen = f"cannot read {errors.describe(error)}; the ledger keeps counting"
        except totals.Unusable as reason:
            fold.unusable = str(reason)
        except totals.NewerSchema as version:
            fold.frozen = (
                f"{self.totals_path} has schema_version {version}, so it is left untouched while "
                "the ledger keeps counting; upgrade watchtower"
            )
        # Read after the totals, so that the ledger is never older than their cursor.
        ledger = self.ledger.snapshot()
        fold.end = ledger.end
        if found is None:
            fold.tallies = self._cache.tallies_at(ledger, ledger.end)
            fold.due = bool(ledger.end.offset or fold.unusable)
        else:
            self._build_on(found, ledger, fold)
        if fold.tallies.from_newer_release:
            fold.frozen = "the ledger has events from a newer release; upgrade watchtower"
        fold.due &= not fold.frozen
        return fold

    def _build_on(self, found: totals.Json, ledger: Snapshot, fold: Fold) -> None:
        own_cursor = totals.cursor_of(found.get(totals.OUR_KEY))
        start = own_cursor if own_cursor and ledger.holds(own_cursor) else self._last_fold(ledger)
        fold.tallies = self._cache.tallies_at(ledger, start)
        unfolded = ledger.events(start.offset)
        # Adopted events describe what the totals already hold, wherever the cursor is.
        fold.tallies.apply_all(event for event in unfolded if event.get("adopted"))
        # Or a note that the totals still hold would be adopted again.
        fold.tallies.apply_all(event for event in unfolded if event.get("type") == "forget")
        fold.surplus = adoption.surplus(found, fold.tallies, start, clock.timestamp())
        fold.shortfall = adoption.shortfall(found, fold.tallies.apply_all(fold.surplus))
        fold.tallies.apply_all(event for event in unfolded if not event.get("adopted"))
        fold.due = bool(fold.surplus) or own_cursor != ledger.end or not self._cache.path.exists()

    def _last_fold(self, ledger: Snapshot) -> Cursor:
        """Where to resume when another writer has dropped our cursor: never replay on top."""
        with suppress(OSError, ValueError):
            cursor = totals.cursor_of(json.loads(self._last_fold_path.read_bytes()))
            if cursor and ledger.holds(cursor):
                return cursor
        return Cursor()

    def _fold_or_warn(self) -> Tallies:
        try:
            with locked(self.lock_path, self._patience):
                return self._fold().as_reported()
        except LockBusy:
            cause = f"{self.lock_path} is held by another process"
        except OSError as error:
            cause = errors.describe(error)
        self.warn_once(f"the totals will catch up from the ledger later: {cause}")
        return self.peek()

    def _fold(self) -> Fold:
        fold = self.examine()
        self.warn_once(fold.frozen)
        if not fold.due:
            return fold
        if fold.surplus:
            self.ledger.append(fold.surplus)
            fold = self.examine()
        exclude(self.repo, TOTALS_PATTERN)
        if fold.unusable:
            backup = self._move_totals_aside()
            self.warn_once(
                f"{self.totals_path} {fold.unusable}; kept as {backup.name}, and rebuilt"
            )
        pickled = pickle.dumps(fold.tallies)
        reported = Fold(pickle.loads(pickled), shortfall=fold.shortfall) if fold.shortfall else fold
        write_atomically(self.totals_path, totals.render(reported.as_reported(), fold.end))
        write_atomically(self._last_fold_path, json.dumps(asdict(fold.end)).encode())
        self._cache.save(fold.end, pickled)
        self._sweep_temporary_files()
        return fold

    def _move_totals_aside(self) -> Path:
        stem = f"{self.totals_path}.corrupt-{clock.today()}"
        names = (Path(stem if number == 1 else f"{stem}-{number}") for number in count(1))
        return self.totals_path.rename(next(name for name in names if not name.exists()))

    def _sweep_temporary_files(self) -> None:
        """Only the lock's holder writes these, so any that exist were left by a crash."""
        for path in (self.totals_path, self._last_fold_path, self._cache.path):
            for leftover in path.parent.glob(f"{path.name}.{'[0-9a-f]' * 12}.tmp"):
                leftover.unlink(missing_ok=True)

    def warn_once(self, message: str) -> None:
        if message and not self._warned:
            self._warned = True
            self._warn(message)
