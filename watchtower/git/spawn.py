"""Runs git for the hooks that somebody waits for. Importing `subprocess` takes 20 ms."""

import os
import time

_SIGKILL = 9


def git_output(
    root: str,
    arguments: tuple[str, ...],
    deadline: float | None = None,
    env: dict[str, str] | None = None,
) -> bytes | None:
    """None if git fails, or is still running at `deadline`, a time of `time.monotonic`."""
    command = ["git", "-C", root, *arguments]
    if not hasattr(os, "posix_spawnp"):
        return _through_subprocess(command, deadline, env)
    reading, writing = os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, writing, 1),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    with open(reading, "rb", buffering=0) as pipe:
        try:
            process = os.posix_spawnp("git", command, env or os.environ, file_actions=streams)
        finally:
            os.close(writing)
        output = pipe.read() if deadline is None else _read_until(reading, deadline)
    if output is None:
        os.kill(process, _SIGKILL)
    return None if os.waitpid(process, 0)[1] else output


def _read_until(pipe: int, deadline: float) -> bytes | None:
    import select

    chunks: list[bytes] = []
    while (left := deadline - time.monotonic()) > 0 and select.select([pipe], [], [], left)[0]:
        if not (chunk := os.read(pipe, 1 << 16)):
            return b"".join(chunks)
        chunks.append(chunk)
    return None


def _through_subprocess(
    command: list[str], deadline: float | None, env: dict[str, str] | None
) -> bytes | None:
    import subprocess

    seconds = None if deadline is None else deadline - time.monotonic()
    try:
        done = subprocess.run(command, capture_output=True, timeout=seconds, env=env)
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else done.stdout
