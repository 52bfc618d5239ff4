"""Says which transcripts have changed: from file events, with a scan behind them.

Events can fail to start, overflow, or never come (appends on macOS), so they only save time.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from watchtower.daemon.log import log
from watchtower.errors import describe
from watchtower.transcripts.files import has_only_a_database, may_hold_sessions

SCAN_SECONDS = 300
_POLL_SECONDS = 10
_SCAN_SHARE = 0.001  # of one core, however many transcripts there are
# Opening a file is an event too. Leaving it out keeps our own reads from waking us.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, idle_seconds: float) -> None:
        self.polling = False
        self._idle_seconds = idle_seconds
        self._observer: BaseObserver | None = None
        self._watched: dict[str, tuple[int, int]] = {}
        self._touched: set[str] = set()
        self._signatures: dict[str, int] = {}
        self._next_scan = 0.0
        self._broken = False

    def dispatch(self, event: events.FileSystemEvent) -> None:
        """Runs in the observer's thread."""
        if isinstance(event, events.EventsLostEvent):
            self.scan_soon()
        elif event.is_directory:
            self._broken |= event.src_path in self._watched
        elif may_hold_sessions(path := os.fsdecode(event.dest_path or event.src_path)):
            self._touched.add(path)

    def watch(self, folders: list[str]) -> None:
        """Called again and again, since a folder can appear, vanish or be replaced."""
        present = {}
        for folder in folders:
            with suppress(OSError):
                status = os.stat(folder)
                present[folder] = status.st_dev, status.st_ino
        if present == self._watched and not self._broken:
            return
        self.stop()
        self._watched, self._broken, self.polling = present, False, False
        self.scan_soon()
        try:
            self._observer = Observer(timeout=60)
            for folder in present:
                deep = not has_only_a_database(folder)
                self._observer.schedule(self, folder, recursive=deep, event_filter=_EVENTS)
            self._observer.start()
        except OSError as error:
            self.stop()
            self.polling = True
            log(f"polling, because file events failed: {describe(error)}")

    def stop(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer = None

    def scan_soon(self) -> None:
        self._next_scan = 0

    def scan_is_due(self) -> bool:
        return time.monotonic() >= self._next_scan

    def touched(self) -> list[str]:
        return [self._touched.pop() for _ in range(len(self._touched))]

    def scan(self, since: float) -> list[str]:
        """The transcripts changed after `since` that differ from the previous scan."""
        started, changed, signatures = time.thread_time(), [], {}
        for folder in self._watched:
            for path, status in _transcripts(folder):
                signatures[path] = hash((status.st_size, status.st_mtime_ns, status.st_ino))
                # A file that was copied or moved here may have kept an old modification time.
                recent = max(status.st_mtime, status.st_ctime) >= since
                if recent and signatures[path] != self._signatures.get(path):
                    changed.append(path)
        self._signatures = signatures
        usual = min(_POLL_SECONDS if self.polling else SCAN_SECONDS, self._idle_seconds / 2)
        affordable = (time.thread_time() - started) / _SCAN_SHARE
        self._next_scan = time.monotonic() + max(usual, affordable)
        return changed


def _transcripts(root: str) -> Iterator[tuple[str, os.stat_result]]:
    folders, deep = [(root, 0)], not has_only_a_database(root)
    while folders:
        folder, depth = folders.pop()
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if may_hold_sessions(entry.name) and entry.is_file():
                        yield entry.path, entry.stat()
                    elif deep and entry.is_dir(
                        follow_symlinks=depth == 0
                    ):  # a project may be a link
                        folders.append((entry.path, depth + 1))
