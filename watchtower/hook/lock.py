"""Makes an agent's hooks take turns: tools run side by side, and a client may run two sets.

Part of the lean path: see `lean`. Windows has no `fcntl`, so there a dimension may be shown twice.
"""

import os
import sys


class HookLock:
    def __init__(self, data_dir: str) -> None:
        self._folder = data_dir

    def __enter__(self) -> None:
        os.makedirs(self._folder, exist_ok=True)
        self._file = open(os.path.join(self._folder, "agent-hooks.lock"), "ab")
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(self._file, fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        self._file.close()
