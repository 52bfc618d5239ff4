"""Writes that a crash or a second writer cannot tear, and that a link cannot lead astray."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.git import guard

_WINDOWS_PATIENCE_SECONDS = 5
_UNUSED_OFFSET = 2**31 - 2  # a locked byte cannot be read, so it is one that no file of ours has


class LockBusy(WatchtowerError):
    pass


def path_to_edit(root: Path, name: str | Path) -> Path:
    """Where to write a file of the user's in the working tree. Raises `guard.Refused`."""
    return Path(guard.resolve(root, name))


def path_to_generate(root: Path, name: str | Path) -> Path:
    """Where to write a file of watchtower's in the working tree. Raises `guard.Refused`."""
    return Path(guard.resolve_output(root, name))


def write_atomically(path: Path, content: bytes, mode: int | None = None) -> None:
    """Replace `path` whole, keeping its permissions unless `mode` is given."""
    with replacing(path, content, mode):
        pass


@contextmanager
def replacing(path: Path, content: bytes, mode: int | None = None) -> Iterator[None]:
    """`write_atomically`, with the body run after the write and before the rename."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            temporary.chmod(mode)
        elif path.exists():
            shutil.copymode(path, temporary)
        yield
        _when_free(lambda: temporary.replace(path))
    finally:
        temporary.unlink(missing_ok=True)


def remove_leftovers_of(path: Path) -> None:
    """The temporary files of a `write_atomically` that was killed."""
    for leftover in path.parent.glob(f"{glob.escape(path.name)}.{'[0-9a-f]' * 12}.tmp"):
        leftover.unlink(missing_ok=True)


def append_lines(path: Path, lines: bytes) -> None:
    """Durably add whole lines in one write, on a fresh line even if the last one is torn."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file, _sole_appender(file.fileno()):
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            if file.read(1) != b"\n":
                lines = b"\n" + lines
        file.write(lines)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _sole_appender(descriptor: int) -> Iterator[None]:
    """Windows appends by seeking and then writing, so two writers can overwrite each other."""
    if sys.platform != "win32":
        yield
    else:
        import msvcrt

        os.lseek(descriptor, _UNUSED_OFFSET, os.SEEK_SET)
        with suppress(OSError):  # as in `locked`: unguarded rather than never
            _when_free(lambda: msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1))
        try:
            yield
        finally:
            os.lseek(descriptor, _UNUSED_OFFSET, os.SEEK_SET)
            with suppress(OSError):
                msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)


def _when_free(action: Callable[[], object]) -> None:
    """Windows refuses to replace a file that another process has open, or to wait for a lock."""
    deadline = time.monotonic() + _WINDOWS_PATIENCE_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(OSError):
            action()
            return
        time.sleep(0.005)
    action()


@contextmanager
def locked(path: Path, timeout: float = 5) -> Iterator[None]:
    """Hold the lock file `path`, which is never removed: that would let a second holder in.

    Where the file system cannot lock at all, the body runs unguarded rather than never.
    """
    import portalocker  # 60 ms, which a command with nothing to write should not pay

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = portalocker.Lock(path, mode="a", timeout=timeout, check_interval=0.02)
    try:
        lock.acquire()
    except portalocker.AlreadyLocked:
        raise LockBusy(f"{path} is locked by another process; try again when it ends") from None
    except portalocker.LockException:
        pass
    try:
        yield
    finally:
        lock.release()
