"""The `sh` that git runs hooks with."""

import os
import shutil
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo


def shell_path(repo: Repo) -> str:
    if os.name != "nt":
        return shutil.which("sh") or "/bin/sh"
    # Git for Windows keeps it off PATH. The one in `bin` sets up a PATH for the tools beside it.
    for folder in Path(repo.text("--exec-path")).parents:
        for shell in (folder / "bin/sh.exe", folder / "usr/bin/sh.exe"):
            if shell.is_file():
                return str(shell)
    raise WatchtowerError("there is no sh.exe beside git; install Git for Windows")
