"""Reads a hook manager's settings, which may hold anything."""

import json
import re
from pathlib import Path
from typing import Any

from watchtower.git import guard

_MAX_BYTES = 1024 * 1024
_JSON_COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)


def read_settings(root: Path, name: str | Path) -> dict[str, Any]:
    """Empty if the file cannot be parsed: its own program will say so. Raises `guard.Refused`."""
    import tomllib

    import yaml

    text = guard.read(root, name, _MAX_BYTES).decode("utf-8-sig", "replace")
    try:
        match Path(name).suffix:
            case ".toml":
                return tomllib.loads(text)
            case ".json" | ".jsonc":
                return mapping(json.loads(_JSON_COMMENT.sub("", text)))
        return mapping(yaml.safe_load(text))
    except (ValueError, RecursionError, yaml.YAMLError):
        return {}


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
