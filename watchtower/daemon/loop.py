"""The daemon: watches transcripts, and closes the sessions whose client never said goodbye."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from watchtower.daemon import control, registry
from watchtower.daemon.concern import Concerns
from watchtower.daemon.log import log
from watchtower.daemon.schedule import Schedule
from watchtower.daemon.state import State
from watchtower.daemon.tailer import Tailer
from watchtower.daemon.watcher import Watcher
from watchtower.errors import WatchtowerError, describe
from watchtower.files import LockBusy, locked
from watchtower.processes import own_command
from watchtower.text import counted

_SAVE_SECONDS = 10
_HEARTBEAT_SECONDS = 30
_CLOCK_SLACK = 2  # some file systems round their times


def run() -> None:
    """Serve until told to stop. After an upgrade, become the new daemon."""
    idle = control.idle_seconds()
    control.stop_if_outdated()
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(control.lock_path(), timeout=0.2))
        except LockBusy:
            raise WatchtowerError("a daemon is running; `watchtower daemon stop` ends it") from None
        control.card_path().unlink(missing_ok=True)  # a killed daemon's, naming who knows what now
        _on_termination(lambda *_: sys.exit(0))
        daemon = Daemon(idle)
        stack.callback(daemon.shut_down)
        upgraded = daemon.serve()
    if upgraded:
        os.execv(sys.executable, own_command("daemon", "run"))


def _on_termination(handler: Callable[..., None]) -> None:
    for request in (signal.SIGTERM, signal.SIGINT):
        signal.signal(request, handler)


class Daemon:
    def __init__(self, idle: float) -> None:
        self._tick_seconds = min(2, idle / 2)
        self._state = State.load()
        self._watcher = Watcher(idle)
        self._tailer = Tailer(self._state.sessions)
        self._schedule = Schedule(self._state.sessions, idle)
        self._registrations: list[registry.Registration] = []
        self._registry_seen: tuple[int, bool] | None = None
        self._folders = self._own_folders = control.transcript_folders()
        self._card = control.Card(os.getpid(), control.Build.installed(), self._folders)
        self._missed_since = self._state.caught_up_to
        self._next_save = self._next_heartbeat = 0.0
        self._unsaved = False
        self._failure = ""

    def serve(self) -> bool:
        """Returns True once watchtower has been upgraded, False once it has been removed."""
        control.write_card(self._card)
        log(f"started watchtower {self._card.build.release} as process {self._card.pid}")
        while self._is_wanted():
            if self._card.build.is_outdated():
                return self._wait_for_installer()
            try:
                self._tick()
                self._failure = ""
            except Exception as error:
                if (failure := f"keeps failing: {describe(error)}") != self._failure:
                    log(failure)
                self._failure = failure
            with suppress(OSError):
                self._show_life()
            time.sleep(0.1 if self._schedule.is_closing() else self._tick_seconds)
        return False

    def shut_down(self) -> None:
        _on_termination(lambda *_: None)
        self._schedule.stop()
        self._watcher.stop()
        if self._is_wanted():
            with suppress(OSError):
                self._state.save()
            control.card_path().unlink(missing_ok=True)
            log("stopped")

    def _is_wanted(self) -> bool:
        """Not once its folder is deleted: a second daemon could then take a new lock."""
        card = control.read_card()
        return card is not None and card.pid == self._card.pid

    def _wait_for_installer(self) -> bool:
        """An installer removes the old files some time before it has written the new."""
        log("watchtower was upgraded or removed; giving way")
        for _ in range(12):
            before = control.stamp_at(self._card.build.place)
            time.sleep(max(2, self._tick_seconds * 2))
            if before and before == control.stamp_at(self._card.build.place):
                return True
        return False

    def _tick(self) -> None:
        self._follow_registry()
        self._watcher.watch(self._folders)
        now, scanning = time.time(), self._watcher.scan_is_due()
        changed = self._watcher.touched()
        registered = min((known.since for known in self._registrations), default=now)
        if self._missed_since > now:  # the clock has gone back, so that time proves nothing
            self._missed_since = 0
        since = max(registered - _CLOCK_SLACK if registered <= now else 0, self._missed_since)
        if scanning:
            changed += self._watcher.scan(since)
        if changed and self._registrations:
            self._tail(changed, since)
        if scanning:
            self._state.caught_up_to = now - _CLOCK_SLACK
        self._unsaved |= self._schedule.advance(time.time())
        if self._unsaved and time.monotonic() >= self._next_save:
            self._next_save = time.monotonic() + _SAVE_SECONDS
            self._state.save()
            self._unsaved = False

    def _follow_registry(self) -> None:
        with suppress(FileNotFoundError):
            modified = registry.folder().stat().st_mtime_ns
            # Read once more when the time has settled: two changes can share one.
            seen = modified, time.time() - modified / 1e9 > _CLOCK_SLACK
            if seen != self._registry_seen:
                self._registry_seen, found = seen, registry.registrations()
                if found != self._registrations:
                    self._registrations = found
                    theirs = (folder for known in found for folder in known.folders)
                    self._folders = sorted({*self._own_folders, *theirs})
                    self._tailer.start_over()

    def _tail(self, paths: list[str], since: float) -> None:
        concerns = Concerns(self._registrations)
        for path in paths:
            try:
                if self._tailer.tail(path, concerns, time.time(), since):
                    self._unsaved = True
                    self._schedule.reconsider()
            except FileNotFoundError:
                pass
            except Exception as error:  # unnamed, since it may be another repository's
                log(f"passed over a transcript: {type(error).__name__}")
            if time.monotonic() >= self._next_heartbeat:
                with suppress(OSError):
                    self._show_life()

    def _show_life(self) -> None:
        failing = self._schedule.failing
        card = self._card._replace(
            folders=self._folders,
            polling=self._watcher.polling,
            open_sessions=len(self._state.sessions),
            failure=f"cannot close {counted(failing, 'session')}" if failing else self._failure,
        )
        if card != self._card and self._is_wanted():
            control.write_card(card)
            self._card = card
        if time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
            os.utime(control.card_path())
