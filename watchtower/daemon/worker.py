"""The daemon's child processes, seen from the daemon."""

import json
import subprocess
import tempfile
import time
from contextlib import suppress

from watchtower.daemon.log import log
from watchtower.git.repo import environment_outside_hooks
from watchtower.processes import own_command

_MOST_SECONDS = 3600


class Worker:
    """Runs `watchtower daemon JOB`, with JSON in and out through files, which never fill up."""

    def __init__(self, job: str, request: object = None) -> None:
        self._deadline = time.monotonic() + _MOST_SECONDS
        self._answer, self._warnings = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        with tempfile.TemporaryFile() as question:
            question.write(json.dumps(request).encode())
            question.seek(0)
            self._process = subprocess.Popen(
                own_command("daemon", job),
                env=environment_outside_hooks(),
                stdin=question,
                stdout=self._answer,
                stderr=self._warnings,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def is_finished(self) -> bool:
        """Or out of time."""
        return self._process.poll() is not None or time.monotonic() > self._deadline

    def result(self) -> list[str]:
        """What it printed, one JSON string a line. Ends it if it is still running."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()
        self._process.wait()
        with self._answer, self._warnings:
            self._warnings.seek(0)
            for line in self._warnings.read(20_000).decode(errors="replace").splitlines():
                log(line)
            self._answer.seek(0)
            return [json.loads(line) for line in self._answer if line.endswith(b"\n")]
