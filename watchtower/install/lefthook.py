"""Lefthook rewrites its hook files at will, but honours a personal `lefthook-local.yml`."""

import io
import json
import re
from pathlib import Path
from typing import Any

from watchtower.errors import WatchtowerError
from watchtower.files import write_atomically
from watchtower.git.exclude import exclude, unexclude
from watchtower.git.repo import Repo
from watchtower.install.hook_file import content_of
from watchtower.install.runner import call_runner

MUTED = "lefthook's `output` setting hides the checklist; add `execution_out` to it"

_OUTPUT_SETTING = re.compile(rb"^output\s*[:=].*(?:\n[ \t#\]-].*)*", re.MULTILINE)
_PREFIXES = ("", ".", ".config/")
_SUFFIXES = (".yml", ".yaml", ".json", ".jsonc", ".toml")
_DEFAULT_LOCAL = "lefthook-local.yml"


def _find(root: Path, stem: str) -> Path | None:
    paths = (root / f"{prefix}{stem}{suffix}" for suffix in _SUFFIXES for prefix in _PREFIXES)
    return next((path for path in paths if path.is_file()), None)


def local_config(root: Path) -> Path:
    return _find(root, "lefthook-local") or root / _DEFAULT_LOCAL


def configures(root: Path, hook: str) -> bool:
    """Whether `lefthook install` would take the hook over."""
    key = re.compile(rf"""(?:^\[*|["']){hook}["']?\s*[:.\]]""".encode(), re.MULTILINE)
    configs = filter(None, (_find(root, "lefthook"), _find(root, "lefthook-local")))
    return any(key.search(config.read_bytes()) for config in configs)


def has_entry(root: Path, hook: str) -> bool:
    return re.search(rf"watchtower\S* (?:hook )?{hook}".encode(), _settings(root)) is not None


def hides_output(root: Path) -> bool:
    """Then the checklist would count as shown although nobody saw it."""
    for config in (local_config(root), _find(root, "lefthook") or root):
        if setting := _OUTPUT_SETTING.search(content_of(config)):
            return not re.search(rb"\b(true|execution|execution_out)\b", setting[0])
    return False


def _settings(root: Path) -> bytes:
    return content_of(_find(root, "lefthook") or root) + content_of(local_config(root))


def add_entry(repo: Repo, root: Path, hook: str) -> str:
    path = local_config(root)
    if has_entry(root, hook):
        return "already in place"
    if path.suffix not in (".yml", ".yaml"):
        command = f"`watchtower hook {hook}`"
        raise WatchtowerError(f"{path.name} is not YAML; add {command} to its {hook} commands")
    if not path.exists():
        exclude(repo, f"/{_DEFAULT_LOCAL}")
    before = content_of(path)
    settings = _load(path)
    section = settings[hook] = settings.get(hook) or {}
    section["commands"] = section.get("commands") or {}
    section["commands"]["watchtower"] = {"run": call_runner(hook)}
    after = _dump(settings)
    edits = _edits(repo)
    original, last_written = edits.get(str(path), (None, None))
    if last_written != before.hex():
        original = before.hex() if path.exists() else None
    edits[str(path)] = original, after.hex()
    write_atomically(_edits_path(repo), json.dumps(edits).encode())
    write_atomically(path.resolve(), after)
    return "a command added for lefthook to run"


def remove_entries(repo: Repo, root: Path, hooks: tuple[str, ...]) -> bool:
    """Restores the file byte for byte, unless somebody has edited it since."""
    path = local_config(root)
    if path.suffix not in (".yml", ".yaml") or b"/watchtower/hooks/run" not in content_of(path):
        return False
    original, last_written = _edits(repo).get(str(path), (None, None))
    if last_written == content_of(path).hex():
        restored = None if original is None else bytes.fromhex(original)
    else:
        restored = _without_entries(_load(path), hooks)
    if restored is None:
        path.unlink()
        unexclude(repo, f"/{_DEFAULT_LOCAL}")
    else:
        write_atomically(path.resolve(), restored)
    return True


def _without_entries(settings: Any, hooks: tuple[str, ...]) -> bytes | None:
    for hook in hooks:
        commands = (settings.get(hook) or {}).get("commands") or {}
        if commands.pop("watchtower", None) and not commands:
            del settings[hook]["commands"]
            if not settings[hook]:
                del settings[hook]
    return _dump(settings) if settings else None


def _edits_path(repo: Repo) -> Path:
    return repo.data_dir / "hooks/lefthook-edits.json"


def _edits(repo: Repo) -> dict[str, Any]:
    """For each file that we edited: its bytes before, if it existed, and after."""
    return dict(json.loads(content_of(_edits_path(repo)) or b"{}"))


def _yaml() -> Any:
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _load(path: Path) -> Any:
    from ruamel.yaml.error import YAMLError

    try:
        settings = _yaml().load(content_of(path)) or {}
    except YAMLError:
        settings = None
    if not isinstance(settings, dict):
        raise WatchtowerError(
            f"{path.name} is not a valid lefthook file; mend it and run this again"
        )
    return settings


def _dump(settings: Any) -> bytes:
    stream = io.BytesIO()
    _yaml().dump(settings, stream)
    return stream.getvalue()
