"""Starts, finds and stops the user's one daemon.

A lock proves that it is alive, since a process id alone may have been reused. Its card says who
it is, and the card's modification time is its heartbeat.
"""

import json
import os
import re
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from watchtower import VERSION
from watchtower.errors import WatchtowerError
from watchtower.files import locked, write_atomically
from watchtower.processes import PACKAGE_PARENT, start_detached
from watchtower.settings import state_dir

_IDLE_VARIABLE = "WATCHTOWER_IDLE_SECONDS"
_START_SECONDS = 20
_STOP_SECONDS = 10
_STUCK_SECONDS = 300
_RESTART = "run `watchtower daemon stop`, then `watchtower daemon start`"


class Build(NamedTuple):
    """One installation of watchtower, at one moment."""

    release: str
    place: str
    stamp: int

    @classmethod
    def installed(cls) -> "Build":
        return cls(VERSION, str(PACKAGE_PARENT), stamp_at(str(PACKAGE_PARENT)))

    def is_outdated(self) -> bool:
        """An equal or newer release elsewhere is left running, or two would take turns."""
        return stamp_at(self.place) != self.stamp or _numbers(self.release) < _numbers(VERSION)


class Card(NamedTuple):
    pid: int
    build: Build
    folders: list[str]  # where it looks for transcripts
    polling: bool = False
    open_sessions: int = 0
    failure: str = ""  # what keeps going wrong, if anything
    version: int = 1


def stamp_at(place: str) -> int:
    """Changes when watchtower is installed there again; 0 when it is gone."""
    try:
        return os.stat(os.path.join(place, "watchtower", "__init__.py")).st_mtime_ns
    except OSError:
        return 0


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def idle_seconds() -> float:
    given = os.environ.get(_IDLE_VARIABLE) or "1800"
    with suppress(ValueError):
        if 0 <= (seconds := float(given)) < float("inf"):
            return max(seconds, 0.2)
    raise WatchtowerError(f"{_IDLE_VARIABLE} is {given!r}; set it to a number of seconds")


def card_path() -> Path:
    return state_dir() / "daemon.json"


def lock_path() -> Path:
    return state_dir() / "daemon.lock"


def log_path() -> Path:
    return state_dir() / "daemon.log"


def transcript_folders() -> list[str]:
    """Where the clients of this environment keep transcripts."""
    from watchtower.transcripts.client import clients

    return [os.path.abspath(folder) for client in clients() for folder in client.folders()]


def write_card(card: Card) -> None:
    write_atomically(card_path(), json.dumps(card._asdict()).encode())


def read_card() -> Card | None:
    """Fields that a later release adds are passed over, so that any release can stop any other."""
    try:
        stored = json.loads(card_path().read_bytes())
        card = Card(**{name: stored[name] for name in Card._fields})
        return card._replace(build=Build(*card.build)) if card.pid > 1 else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _holds_lock(pid: int) -> bool:
    import portalocker

    try:
        with lock_path().open("rb") as file:
            portalocker.lock(file, portalocker.LOCK_SH | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        return True
    except portalocker.LockException:  # a file system without locks: trust a recent heartbeat
        with suppress(OSError):
            os.kill(pid, 0)
            return _silent_seconds() < _STUCK_SECONDS
    except OSError:
        pass
    return False


def _silent_seconds() -> float:
    try:
        return time.time() - card_path().stat().st_mtime
    except OSError:
        return 0


def running() -> Card | None:
    card = read_card()
    return card if card and _holds_lock(card.pid) else None


def running_pid() -> int | None:
    return card.pid if (card := running()) else None


def is_needed() -> bool:
    """Whether there is no daemon, or only one that should give way."""
    card = running()
    return card is None or card.build.is_outdated()


def _wait_for(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def start() -> int:
    """The id of an up-to-date daemon, started now if need be."""
    idle_seconds()  # a detached daemon could not say what is wrong with it
    with locked(state_dir() / "start.lock", timeout=_START_SECONDS + _STOP_SECONDS):
        stop_if_outdated()
        if not running():
            stale = read_card()
            child = start_detached("daemon", "run", cwd=Path(state_dir().absolute().anchor))
            _wait_for(
                lambda: running() not in (None, stale) or child.poll() is not None, _START_SECONDS
            )
        if pid := running_pid():
            return pid
    raise WatchtowerError("the daemon did not start; `watchtower daemon run` shows why")


def stop() -> bool:
    """Whether there was a daemon to stop. It has ended when this returns."""
    pid = running_pid()
    if pid is None:
        return False
    for request in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
        with suppress(ProcessLookupError):
            os.kill(pid, request)
        if _wait_for(
            lambda: not _holds_lock(pid) or running_pid() not in (pid, None), _STOP_SECONDS
        ):
            return True
    raise WatchtowerError(f"the daemon does not stop; end process {pid} yourself")


def stop_if_outdated() -> None:
    if (card := running()) and card.build.is_outdated():
        stop()


def problems() -> list[tuple[str, str]]:
    """What is wrong with a running daemon, each with its remedy."""
    card = running()
    if card is None:
        return []
    found = []
    if card.build.is_outdated():
        found.append(("the daemon runs an outdated watchtower", "run `watchtower daemon start`"))
    if (silent := _silent_seconds()) > _STUCK_SECONDS:
        found.append((f"the daemon has been stuck for {silent // 60:.0f} minutes", _RESTART))
    if card.failure:
        found.append(
            (f"the daemon {card.failure}", f"see {log_path()}, then `watchtower backfill`")
        )
    for folder in filter(os.path.isdir, transcript_folders()):
        if folder not in card.folders:
            found.append((f"the daemon does not see the transcripts in {folder}", _RESTART))
        elif not os.access(folder, os.R_OK | os.X_OK):
            found.append(
                (f"the daemon cannot read {folder}", "give yourself permission to read it")
            )
    return found
