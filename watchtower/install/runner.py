"""The script that every hook calls. It alone knows where watchtower is installed."""

import re
import shlex
import sys
from importlib.resources import files
from pathlib import Path

from watchtower.checklist.location import LOCATIONS, MAX_BYTES
from watchtower.files import write_atomically
from watchtower.git.changes import EVERY_PATH
from watchtower.git.repo import Repo
from watchtower.processes import BOOTSTRAP, PACKAGE_PARENT


def shim(name: str, **values: str) -> str:
    """A file of `hooks/` with each `@NAME@` filled in. The caller quotes the values."""
    template = files("watchtower.shims").joinpath(name).read_text(encoding="utf-8")
    return re.sub(r"@([A-Z_]+)@", lambda slot: values[slot[1]], template)


def runner_path(repo: Repo) -> Path:
    return repo.data_dir / "hooks/run"


def runner_script() -> str:
    return shim(
        "run.sh",
        PYTHON=shlex.quote(Path(sys.executable).as_posix()),
        PACKAGE_PARENT=shlex.quote(PACKAGE_PARENT.as_posix()),
        BOOTSTRAP=shlex.quote(BOOTSTRAP),
        LOCATIONS=shlex.join(LOCATIONS),
        EVERY_PATH=shlex.join(EVERY_PATH),
        READ_LIMIT=str(MAX_BYTES + 1),
    )


def write_runner(repo: Repo) -> None:
    write_atomically(runner_path(repo), runner_script().encode(errors="surrogateescape"), 0o755)


def call_runner(hook: str) -> str:
    """A command for a hook manager's settings, harmless in a clone without watchtower."""
    runner = '"$(git rev-parse --git-common-dir)/watchtower/hooks/run"'
    return f"if [ -f {runner} ]; then sh {runner} {hook}; fi"


def _agent_hooks_mark(repo: Repo) -> Path:
    return runner_path(repo).with_name("agents-wanted")


def want_agent_hooks(repo: Repo) -> None:
    """Lets `doctor` tell hooks that have gone missing from hooks that were declined."""
    _agent_hooks_mark(repo).touch()


def agent_hooks_wanted(repo: Repo) -> bool:
    return _agent_hooks_mark(repo).exists()
