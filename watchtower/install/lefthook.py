"""Lefthook rewrites its hook files at will, but honours a personal `lefthook-local.yml`."""

import io
import json
import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from watchtower.errors import WatchtowerError
from watchtower.files import path_to_edit, write_atomically
from watchtower.git.exclude import exclude, unexclude
from watchtower.git.repo import Repo
from watchtower.install.obstacles import Obstacle
from watchtower.install.scripts import calls_watchtower, content_of
from watchtower.install.settings_files import items, mapping, read_settings

SHIM = b"call_lefthook"
COMMAND = re.compile(r"(?i)lefthook\S* run\b")
RUNNER = "/watchtower/hooks/run"

_PREFIXES = ("", ".", ".config/")
_SUFFIXES = (".yml", ".yaml", ".json", ".jsonc", ".toml")
_DEFAULT_LOCAL = "lefthook-local.yml"
_MOST_FILES = 50
_SHOWS_OUTPUT = ("execution", "execution_out")

Settings = dict[str, Any]


def _find(root: Path, stem: str) -> Path | None:
    paths = (root / f"{prefix}{stem}{suffix}" for suffix in _SUFFIXES for prefix in _PREFIXES)
    return next(filter(os.path.lexists, paths), None)


def local_config(root: Path) -> Path:
    return _find(root, "lefthook-local") or root / _DEFAULT_LOCAL


def _all_settings(repo: Repo) -> list[Settings]:
    """In the order that lefthook merges them, so a later one overrides an earlier."""
    main, local = (
        list(_with_extended(repo.root, path, set())) if path else []
        for path in (_find(repo.root, "lefthook"), _find(repo.root, "lefthook-local"))
    )
    remotes = [mapping(remote) for one in main + local for remote in items(one.get("remotes"))]
    fetched = [
        read_settings(clone, name)
        for clone in sorted(repo.common_dir.glob("info/lefthook-remotes/*"))
        for remote in remotes
        for name in items(remote.get("configs")) or ["lefthook.yml"]
        if isinstance(name, str) and (clone / name).is_file()
    ]
    return main + fetched + local


def _with_extended(root: Path, path: Path, seen: set[Path]) -> Iterator[Settings]:
    seen.add(path)
    yield (settings := read_settings(root, path))
    for pattern in items(settings.get("extends")):
        if isinstance(pattern, str) and not os.path.isabs(pattern) and ".." not in pattern:
            for other in sorted(root.glob(pattern.replace("**", "*") or "?")):
                if other.is_file() and other not in seen and len(seen) < _MOST_FILES:
                    yield from _with_extended(root, other, seen)


def _merged(settings: list[Any]) -> Settings:
    return {key: value for one in settings for key, value in mapping(one).items()}


def _our_commands(sections: list[Settings], hook: str) -> dict[str, Settings]:
    """By name: the command that we add, and any in which the user calls watchtower."""
    jobs: dict[str, Settings] = {}
    for section in sections:
        listed = {str(mapping(job).get("name", "")): job for job in items(section.get("jobs"))}
        for name, job in (mapping(section.get("commands")) | listed).items():
            jobs[name] = jobs.get(name, {}) | mapping(job)
    return {
        name: job
        for name, job in jobs.items()
        if isinstance(run := job.get("run"), str)
        and (RUNNER in run or calls_watchtower(run.encode(), hook))
    }


def configures(repo: Repo, hook: str) -> bool:
    """Whether `lefthook install` would take the hook over."""
    return any(hook in settings for settings in _all_settings(repo))


def obstacle(repo: Repo, hook: str) -> Obstacle | None:
    settings = _all_settings(repo)
    sections = [mapping(one.get(hook)) for one in settings]
    commands, section = _our_commands(sections, hook), _merged(sections)
    if not commands:
        return Obstacle(f"{hook} does not reach watchtower: lefthook has no command for it")
    name, command = next(iter(commands.items()))
    if os.environ.get("LEFTHOOK") in ("0", "false"):
        return Obstacle("the variable LEFTHOOK turns lefthook off", "unset it")
    if name in items(section.get("exclude_tags")) + _listed_in("LEFTHOOK_EXCLUDE"):
        return Obstacle(f"lefthook is told to exclude {name}", "see exclude_tags, LEFTHOOK_EXCLUDE")
    if key := _skipping_key(repo, section) or _skipping_key(repo, command):
        return Obstacle(f"lefthook's `{key}` setting turns {hook} off here", "change it")
    if section.get("files") and not command.get("files"):
        return Obstacle(f"lefthook's `files` setting for {hook} can skip watchtower")
    if hook == "pre-commit" and _hides_output(_merged(settings)):
        return Obstacle(
            "lefthook's `output` setting hides the checklist", "add `execution_out` to it"
        )
    return None


def _listed_in(variable: str) -> list[str]:
    return re.findall(r"[^,\s]+", os.environ.get(variable, ""))


def _skipping_key(repo: Repo, settings: Settings) -> str | None:
    """For an ordinary commit on this branch. A `run` condition gets the benefit of the doubt."""

    def applies(value: object, unknown: bool) -> bool:
        conditions = list(map(mapping, items(value)))
        if value is True or any(unknown and "run" in one for one in conditions):
            return True
        patterns = [one["ref"] for one in conditions if isinstance(one.get("ref"), str)]
        return any(fnmatchcase(repo.text("branch", "--show-current"), one) for one in patterns)

    if applies(settings.get("skip"), unknown=False):
        return "skip"
    return "only" if settings.get("only") and not applies(settings["only"], unknown=True) else None


def _hides_output(settings: Settings) -> bool:
    """Then the checklist would count as shown although nobody saw it."""
    output = _listed_in("LEFTHOOK_OUTPUT") or settings.get("output", True)
    return output is False or (
        bool(items(output)) and not any(part in items(output) for part in (*_SHOWS_OUTPUT, "true"))
    )


def _command(hook: str, config: str) -> dict[str, str]:
    # On Windows lefthook puts `run` between double quotes, unescaped, so it cannot hold any.
    # A file of our own keeps the hook's `files` and `exclude` settings from skipping us.
    return {
        "run": f"IFS=; set -f; runner=$(git rev-parse --git-common-dir){RUNNER}; "
        f"if [ -f $runner ]; then sh $runner {hook}; fi; : {{files}}",
        "files": f"echo {config}",
    }


def add_entry(repo: Repo, hook: str) -> str:
    path = local_config(repo.root)
    target = path_to_edit(repo.root, path)
    wanted = _command(hook, path.relative_to(repo.root).as_posix())
    present = _our_commands([mapping(one.get(hook)) for one in _all_settings(repo)], hook)
    if any(RUNNER not in one["run"] or one["run"] == wanted["run"] for one in present.values()):
        return "already in place"
    if path.suffix not in (".yml", ".yaml"):
        command = f"`watchtower hook {hook}`"
        raise WatchtowerError(f"{path.name} is not YAML; add {command} to its {hook} commands")
    if not path.exists():
        exclude(repo, f"/{_DEFAULT_LOCAL}")
    before = content_of(target)
    settings = _load(target)
    section = settings[hook] = mapping(settings.get(hook))
    section["commands"] = mapping(section.get("commands"))
    section["commands"]["watchtower"] = wanted
    after = _dump(settings)
    edits = _edits(repo)
    original, last_written = edits.get(str(path), (None, None))
    if last_written != before.hex():
        theirs = _without_entries(_load(target)) if RUNNER.encode() in before else before
        original = theirs.hex() if theirs is not None and path.exists() else None
    edits[str(path)] = original, after.hex()
    write_atomically(_edits_path(repo), json.dumps(edits).encode())
    write_atomically(target, after)
    return "a command added for lefthook to run"


def remove_entries(repo: Repo) -> None:
    """Restores the file byte for byte, unless somebody has edited it since."""
    path = local_config(repo.root)
    target = path_to_edit(repo.root, path)
    original, last_written = _edits(repo).get(str(path), (None, None))
    if last_written == content_of(target).hex():
        restored = None if original is None else bytes.fromhex(original)
    else:
        restored = _without_entries(_load(target))
    if restored is None:
        path.unlink()
        unexclude(repo, f"/{_DEFAULT_LOCAL}")
    else:
        write_atomically(target, restored)


def _without_entries(settings: Any) -> bytes | None:
    for hook, section in list(settings.items()):
        commands = mapping(mapping(section).get("commands"))
        if commands.pop("watchtower", None) and not commands:
            del section["commands"]
            if not section:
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
