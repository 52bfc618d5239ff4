"""One repository's evidence: record events, keep the totals current, read the tallies."""

import json
import os
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from watchtower import clock, errors
from watchtower.files import (
    LockBusy,
    locked,
    path_to_generate,
    remove_leftovers_of,
    write_atomically,
)
from watchtower.git import guard
from watchtower.git.exclude import exclude
from watchtower.git.repo import Repo
from watchtower.store import adoption, events, runs, totals
from watchtower.store.cache import TallyCache
from watchtower.store.catches import PRIVATE_FIELDS
from watchtower.store.events import Event
from watchtower.store.ledger import Cursor, Ledger, Snapshot
from watchtower.store.runs import ChecksByDimension
from watchtower.store.start import LastWrite, Start, counts_in
from watchtower.store.tallies import Tallies
from watchtower.store.totals import Shortfall

TOTALS_PATH = ".claude/cabinet/checklist-stats.json"
TOTALS_PATTERN = f"/{TOTALS_PATH}*"  # its temporary and `.corrupt-*` files too
DEFAULT_REPORT = "report.html"  # in the data folder

_LARGEST_TOTALS = 2**28


@dataclass
class Update:
    """What the totals should become, worked out without writing anything."""

    ledger: Snapshot
    content: bytes  # of the totals as they were found
    tallies: Tallies = field(default_factory=Tallies)  # as the ledger has them
    surplus: list[Event] = field(default_factory=list)
    shortfall: Shortfall = field(default_factory=Shortfall)
    unmarked: dict[str, Cursor] = field(default_factory=dict)  # for `LastWrite`, if not ours
    unusable: str = ""  # why the totals must be moved aside
    frozen: str = ""  # why they must not be touched
    due: bool = False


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
        self._last_write = LastWrite(repo.data_dir / "last-fold.json")
        self._warn = warn
        self._warned = False
        self._patience = patience

    def record(self, new_events: Iterable[Event]) -> Tallies:
        """Raises only if the events did not reach the ledger."""
        self.ledger.append(new_events)
        return self.tallies()

    def record_run(
        self, fired: Collection[str], shown: Collection[str], checklist: ChecksByDimension
    ) -> Tallies:
        """A run that is not a commit. `shown` names the dimensions that a person was shown."""
        self.note_checklist(checklist)
        ids = runs.version_ids(checklist, shown)
        return self.record([events.run(clock.timestamp(), fired, shown=ids)])

    def note_checklist(self, checklist: ChecksByDimension) -> None:
        """Add to the ledger each dimension's list of checks that it does not have yet."""
        self.ledger.append(
            runs.unseen_versions(self.ledger.snapshot(), clock.timestamp(), checklist)
        )

    def tallies(self) -> Tallies:
        """Current tallies. The totals are brought up to date on the way, where they can be."""
        update = self.examine()
        try:
            if update.due:
                with locked(self.lock_path, self._patience):
                    update = self._carry_out(update)
        except (LockBusy, OSError) as error:
            held = f"{self.lock_path} is held by another process"
            cause = held if isinstance(error, LockBusy) else errors.describe(error)
            self.warn_once(f"the totals will catch up from the ledger later: {cause}")
            return self.peek()
        self.warn_once(update.frozen)
        return update.shortfall.subtract_from(update.tallies)

    def peek(self) -> Tallies:
        """Current tallies, with nothing written."""
        update = self.examine()
        return update.shortfall.subtract_from(update.tallies)

    def catches_lock(self) -> AbstractContextManager[None]:
        """Held from reading the catches to writing what should change. Never while a judge runs."""
        return locked(self.repo.data_dir / "close.lock", timeout=60)

    def forget(self, catch_id: str) -> Tallies:
        """Erase a catch's note and evidence from the ledger and all that is derived from it."""
        notes: set[str] = set()

        def erased(event: Event) -> object:
            if event.get("catch") != catch_id:
                return event
            theirs = json.loads(str(event.get("verbatim") or "{}"))
            notes.update(str(entry.get("note") or "") for entry in (event, theirs))
            return {key: value for key, value in event.items() if key not in PRIVATE_FIELDS}

        with locked(self.lock_path):
            self.ledger.append([events.forget(clock.timestamp(), catch_id)])
            self.ledger.redact(catch_id, erased)
            for derived in (self._cache.path, self.repo.data_dir / DEFAULT_REPORT):
                derived.unlink(missing_ok=True)
            self._carry_out(self.examine())
            self._erase_from_damaged_copies(notes - {""})
        return self.tallies()

    def examine(self) -> Update:
        content, found, unusable, frozen = b"", None, "", ""
        try:
            content = self._read(self.totals_path)
            found = totals.parse(content)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except guard.Refused as refusal:
            frozen = f"only the ledger is counting, because of {refusal}"
        except OSError as error:
            frozen = f"cannot read {errors.describe(error)}; the ledger keeps counting"
        except totals.Unusable as reason:
            unusable = str(reason)
        except totals.NewerSchema as version:
            frozen = (
                f"{self.totals_path} has schema_version {version}, so it is left untouched while "
                "the ledger keeps counting; upgrade watchtower"
            )
        # Read after the totals, so that the ledger is never older than their cursor.
        ledger = self.ledger.snapshot()
        update, start = Update(ledger, content, unusable=unusable, frozen=frozen), Start()
        if found or unusable:
            start = self._last_write.start_for(self.repo, self.totals_path, content, found, ledger)
            if not totals.cursors_in(found or {}):
                update.unmarked = {counts_in(content): start.cursor}
        if found:
            self._build_on(found, start, update)
        else:
            update.tallies = self._cache.tallies_at(ledger, ledger.end)
            update.due = bool(update.tallies.has_evidence or unusable)
        if update.tallies.from_newer_release:
            update.frozen = "the ledger has events from a newer release; upgrade watchtower"
        update.due &= not update.frozen
        return update

    def warn_once(self, message: str) -> None:
        if message and not self._warned:
            self._warned = True
            self._warn(message)

    def _build_on(self, found: totals.Json, start: Start, update: Update) -> None:
        ledger, offset = update.ledger, start.cursor.offset
        tallies = update.tallies = self._cache.tallies_at(ledger, start.cursor)
        update.shortfall = Shortfall.of(found, tallies)
        # Adopted events describe what the totals already hold, wherever the cursor is. `forget`
        # goes first as well, or a note that the totals still hold would be adopted again.
        early = [e for e in ledger.events(offset) if e.get("adopted") or e.get("type") == "forget"]
        tallies.apply_all(early)
        update.surplus = adoption.surplus(found, tallies, start, clock.timestamp())
        tallies.apply_all(update.surplus)
        tallies.apply_all(event for event in ledger.events(offset) if not event.get("adopted"))
        is_current = totals.cursor_of(found.get(totals.OUR_KEY)) == ledger.end
        update.due = bool(update.surplus) or not is_current or not self._cache.reaches(ledger.end)

    def _carry_out(self, update: Update) -> Update:
        """With the lock held. Returns the update as it was written."""
        if self._is_outdated(update):
            update = self._examine_again(update)
        if update.due and update.surplus:
            self.ledger.append(update.surplus)
            update = self._examine_again(update)
            update.due = not update.frozen
        if update.due:
            self._write(update)
        return update

    def _is_outdated(self, update: Update) -> bool:
        content = b""
        with suppress(OSError):
            content = self._read(self.totals_path)
        return (content, self.ledger.snapshot().end) != (update.content, update.ledger.end)

    def _examine_again(self, update: Update) -> Update:
        update.tallies = Tallies()  # they can be too large to hold twice
        return self.examine()

    def _write(self, update: Update) -> None:
        path = self._writable(self.totals_path)
        exclude(self.repo, TOTALS_PATTERN)
        if update.unusable:
            stem = f"{path}.corrupt-{clock.today()}"
            names = (Path(stem if number == 1 else f"{stem}-{number}") for number in count(1))
            backup = path.rename(next(name for name in names if not os.path.lexists(name)))
            self.warn_once(f"{path} {update.unusable}; kept as {backup.name}, and rebuilt")
        name = self._last_write.ledger_name
        content = totals.render(update.tallies, name, update.ledger.end, update.shortfall)
        write_atomically(path, content)
        self._last_write.save(update.ledger, update.unmarked, counts_in(content))
        self._cache.save(update.ledger.end, update.tallies)
        # Only the lock's holder writes these, so any that exist were left by a crash.
        for written in (path, self._last_write.path, self._cache.path):
            remove_leftovers_of(written)

    def _erase_from_damaged_copies(self, notes: set[str]) -> None:
        for copy in self.totals_path.parent.glob(f"{self.totals_path.name}.corrupt-*"):
            try:
                content = self._read(copy)
                if (erased := totals.without_notes(content, notes)) != content:
                    write_atomically(self._writable(copy), erased)
            except OSError as error:
                self._warn(f"a copy of the note may remain in {errors.describe(error)}")

    def _read(self, path: Path) -> bytes:
        root = self.repo.main_root
        return guard.read(root, path, _LARGEST_TOTALS) if root else path.read_bytes()

    def _writable(self, path: Path) -> Path:
        return path_to_generate(self.repo.main_root, path) if self.repo.main_root else path
