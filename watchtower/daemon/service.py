"""Has the system start the daemon at login: a systemd user unit or a launchd agent."""

import os
import plistlib
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from watchtower.errors import WatchtowerError
from watchtower.processes import own_command
from watchtower.settings import config_home
from watchtower.transcripts.client import clients

_UNIT = "watchtower.service"
_LABEL = "watchtower-qa.daemon"
# A service gets almost no environment. PATH finds git and the judge; no key is ever copied.
_VARIABLES = ("PATH", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "WATCHTOWER_IDLE_SECONDS")


class Service(NamedTuple):
    path: Path
    content: bytes
    enable: str  # shell commands, which are left to the user
    disable: str


def for_this_system() -> Service:
    names = (*_VARIABLES, *(client.home_variable for client in clients()))
    environment = {name: os.environ[name] for name in names if os.environ.get(name)}
    build = {"linux": systemd_unit, "darwin": launchd_agent}.get(sys.platform)
    if build is None:
        raise WatchtowerError("this needs systemd or launchd; agent sessions start the daemon too")
    return build(own_command("daemon", "run"), environment)


def systemd_unit(command: list[str], environment: Mapping[str, str]) -> Service:
    # systemd refuses quotes in a program's own path, but not in an argument.
    words = (_quoted(word).replace("$", "$$") for word in command)
    lines = [
        "[Unit]",
        "Description=Watchtower: records the checks that caught bugs in agent sessions",
        "",
        "[Service]",
        f"ExecStart=/usr/bin/env {' '.join(words)}",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in environment.items()),
        "Restart=on-failure",
        "RestartSec=60",
        "Nice=10",
        "",
        "[Install]",
        "WantedBy=default.target",
        "",
    ]
    return Service(
        config_home() / "systemd/user" / _UNIT,
        os.fsencode("\n".join(lines)),
        f"systemctl --user daemon-reload && systemctl --user enable --now {_UNIT}",
        f"systemctl --user disable {_UNIT}",
    )


def _quoted(word: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n"})
    return f'"{word.translate(escapes)}"'


def launchd_agent(command: list[str], environment: Mapping[str, str]) -> Service:
    path = Path.home() / f"Library/LaunchAgents/{_LABEL}.plist"
    agent = {
        "Label": _LABEL,
        "ProgramArguments": command,
        "EnvironmentVariables": dict(environment),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": 60,
        "ProcessType": "Background",
    }
    return Service(
        path,
        plistlib.dumps(agent),
        f"launchctl bootstrap gui/$(id -u) {shlex.quote(str(path))}",
        f"launchctl bootout gui/$(id -u)/{_LABEL}",
    )
