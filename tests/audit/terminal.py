"""Runs watchtower on a real pseudo-terminal."""

import os
import pty
import re
import select
import subprocess
import sys
from contextlib import suppress

from tests.sandbox import WATCHTOWER, wait_until

# Makes the terminal the controlling one, so that Ctrl-C becomes a signal.
_LOGIN = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored
os.login_tty(0)
os.execv(sys.argv[1], sys.argv[1:])
"""
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Terminal:
    def __init__(self, sandbox, *arguments):
        self._keyboard, screen = pty.openpty()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _LOGIN, WATCHTOWER, *arguments],
            cwd=sandbox.root,
            env=sandbox.env | {"TERM": "xterm", "COLUMNS": "160"},
            stdin=screen,
        )
        os.close(screen)
        self._output, self._answered = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()
        os.close(self._keyboard)

    @property
    def screen(self):
        return _COLOUR.sub("", self._output.decode(errors="replace")).replace("\r\n", "\n")

    def _read(self):
        assert select.select([self._keyboard], [], [], 60)[0], f"stuck at:\n{self.screen}"
        with suppress(OSError):  # how Linux says that the other side has closed
            self._output += (data := os.read(self._keyboard, 65536))
            return bool(data)
        return False

    def wait_for(self, prompt):
        while not re.search(rf"{re.escape(prompt)}.*: $", self.screen[self._answered :]):
            assert self._read(), f"never asked {prompt!r}:\n{self.screen}"

    def answer(self, prompt, keys, enter="\n"):
        self.wait_for(prompt)
        self._answered = len(self.screen)
        if keys == "\x03":  # Python misses a signal that lands between its prompt and its read
            state = ["ps", "-o", "stat=", "-p", str(self._process.pid)]
            wait_until(lambda: subprocess.check_output(state).strip().startswith(b"S"))
        os.write(self._keyboard, (keys + enter).encode())

    def finish(self):
        while self._read():
            pass
        return self._process.wait()
