"""Where the user's own settings and state live: the XDG folders, on every platform.

Not platformdirs, whose import every command and every session's start would wait for.
"""

import os
from pathlib import Path


def _xdg_folder(variable: str, default: str) -> Path:
    """A relative value is ignored, as XDG asks: it would lead into the current repository."""
    given = Path(os.environ.get(variable, ""))
    return given if given.is_absolute() else Path.home() / default


def config_home() -> Path:
    return _xdg_folder("XDG_CONFIG_HOME", ".config")


def config_dir() -> Path:
    return config_home() / "watchtower"


def state_dir() -> Path:
    return _xdg_folder("XDG_STATE_HOME", ".local/state") / "watchtower"
