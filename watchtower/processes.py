"""Starts watchtower again, in a process that outlives this one."""

import subprocess
import sys
from pathlib import Path

from watchtower.git.repo import environment_outside_hooks

# What the shims run too. `-I -S` keeps PYTHONPATH and the project's own modules out; the
# package's parent is named because `-I` would also hide an installation in the user's home.
BOOTSTRAP = (
    "import site,sys;site.main();sys.path.append(sys.argv.pop(1));"
    "from watchtower.__main__ import main;main()"
)
PACKAGE_PARENT = Path(__file__).parents[1]


def own_command(*arguments: str) -> list[str]:
    """The command line of `watchtower ARGUMENTS` that needs nothing on PATH."""
    return [
        sys.executable,
        "-I",
        "-S",
        "-X",
        "utf8",
        "-c",
        BOOTSTRAP,
        str(PACKAGE_PARENT),
        *arguments,
    ]


def start_detached(*arguments: str, cwd: Path | None = None) -> subprocess.Popen[bytes]:
    """Run `watchtower ARGUMENTS` holding none of our pipes, so that nobody waits for it."""
    return subprocess.Popen(
        own_command(*arguments),
        cwd=cwd,
        env=environment_outside_hooks(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )
