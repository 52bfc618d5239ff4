"""Adds our hooks to the agent clients' settings, and takes them out again."""

import json
import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from watchtower.errors import WatchtowerError, describe
from watchtower.files import write_atomically
from watchtower.git.exclude import exclude, unexclude
from watchtower.git.repo import Repo
from watchtower.transcripts.client import Client, clients

Json = dict[str, Any]

_NOTICE = (
    "An agent gets the checks for a file when it first changes it, and is asked to say what they "
    "caught; `git config watchtower.afterEdit false` turns that off."
)
_ALL_OFF = "disableAllHooks"
_OURS = re.compile(r"^watchtower_hook=")
_FOUND_BY_GIT = '"$(git rev-parse --git-common-dir 2>/dev/null)/watchtower/hooks/run"'


def install_agent_hooks(repo: Repo) -> list[str]:
    lines = []
    for client in clients():
        if client.wants_hooks(_root(repo)):
            try:
                lines.append(_install(repo, client))
            except (WatchtowerError, OSError) as error:
                lines.append(f"No {client.title} hooks: {describe(error)}, then run `init` again.")
    if agent_hooks_installed(repo) and repo.config("watchtower.afterEdit", "--bool") != "false":
        lines.append(_NOTICE)
    return lines


def uninstall_agent_hooks(repo: Repo) -> list[str]:
    lines = []
    for client in clients():
        try:
            if _uninstall(repo, client):
                lines.append(f"Removed the {client.title} hooks from {client.hook_settings}.")
        except (WatchtowerError, OSError) as error:
            if _record_path(repo, client).exists():
                lines.append(f"{client.title} hooks stay: {describe(error)}, then uninstall again.")
    return lines


def agent_hooks_installed(repo: Repo) -> list[str]:
    """The clients that have them, of this release or an earlier one."""
    return [one.title for one in clients() if _missing_hooks(repo, one) <= {"after-edit"}]


def agent_hooks_outdated(repo: Repo) -> list[str]:
    """The clients that an earlier release set up, for which `init` has more to add."""
    return [one.title for one in clients() if _missing_hooks(repo, one) == {"after-edit"}]


def _missing_hooks(repo: Repo, client: Client) -> set[str]:
    hooks: Json = {}
    with suppress(WatchtowerError, OSError):
        settings = _parse(_read(_settings_path(repo, client)), client)
        hooks = {} if settings.get(_ALL_OFF) else settings.get("hooks", {})
    events = client.hook_events.items()
    return {hook for event, hook in events if not any(map(_our_hooks, hooks.get(event, [])))}


def _root(repo: Repo) -> Path:
    """Claude Code reads the main worktree's local settings in every other worktree too."""
    return repo.main_root or repo.root


def _settings_path(repo: Repo, client: Client) -> Path:
    return _root(repo) / client.hook_settings


def _record_path(repo: Repo, client: Client) -> Path:
    """What the settings were before we came."""
    return repo.data_dir / "agent-settings" / f"{client.name}.json"


def _command(repo: Repo, name: str, shared: bool) -> str:
    """Does nothing where `init` never ran. A file that teammates share gets no path of ours."""
    own = shlex.quote((repo.data_dir / "hooks/run").as_posix())
    first = "" if shared else f'watchtower_hook={own}; [ -f "$watchtower_hook" ] || '
    return (
        f"{first}watchtower_hook={_FOUND_BY_GIT}; "
        f'[ ! -f "$watchtower_hook" ] || sh "$watchtower_hook" {name} || true'
    )


def _is_tracked(repo: Repo, client: Client) -> bool:
    return bool(repo.output("-C", str(_root(repo)), "ls-files", "--", client.hook_settings))


def _install(repo: Repo, client: Client) -> str:
    path, name = _settings_path(repo, client), client.hook_settings
    before = _read(path)
    settings = _parse(before, client)
    if settings.get(_ALL_OFF):
        raise WatchtowerError(f"{name} sets {_ALL_OFF}; remove that")
    shared = _is_tracked(repo, client)
    groups = {
        event: ({"matcher": client.changing_tools} if hook == "after-edit" else {})
        | {"hooks": [{"type": "command", "command": _command(repo, hook, shared)}]}
        for event, hook in client.hook_events.items()
    }
    if all(group in settings.get("hooks", {}).get(event, []) for event, group in groups.items()):
        return f"The {client.title} hooks are already in {name}."
    theirs = _without_ours(settings)
    if theirs == settings:
        original = None if before is None else before.decode()
        record = {"version": 1, "original": original, "made_folder": not path.parent.exists()}
        write_atomically(_record_path(repo, client), json.dumps(record).encode(), mode=0o600)
    hooks = theirs.get("hooks", {})
    hooks = hooks | {event: [*hooks.get(event, []), group] for event, group in groups.items()}
    if before is None:
        exclude(repo, f"/{name}")
    _write(path, theirs | {"hooks": hooks}, before)
    notes = client.hook_advice, "That file is tracked; they do nothing without `init`." * shared
    return " ".join([f"Added the {client.title} hooks to {name}.", *filter(None, notes)])


def _uninstall(repo: Repo, client: Client) -> bool:
    path, record_path = _settings_path(repo, client), _record_path(repo, client)
    if not record_path.exists() and _is_tracked(repo, client):
        return False  # a teammate's, and they do nothing here once the hook script is gone
    current = _read(path)
    settings = _parse(current, client)
    theirs = _without_ours(settings)
    record = json.loads(_read(record_path) or b"{}")
    original = record["original"].encode() if record.get("original") is not None else None
    if theirs != settings:
        if theirs != _without_ours(_parse(original, client), tidy=True):
            _write(path, theirs, current)  # it has been changed since, and the changes stay
        elif original is not None:
            write_atomically(path.resolve(), original)
        else:
            path.resolve().unlink()
    if not path.exists():
        unexclude(repo, f"/{client.hook_settings}")
        if record.get("made_folder"):
            with suppress(OSError):
                path.parent.rmdir()
    record_path.unlink(missing_ok=True)
    return theirs != settings


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _parse(content: bytes | None, client: Client) -> Json:
    name = client.hook_settings
    try:
        settings = json.loads((content or b"").decode("utf-8-sig").strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise WatchtowerError(f"{name} is not valid JSON ({error}); repair it") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    events = client.hook_events
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(e, []), list) for e in events):
        raise WatchtowerError(f'"hooks" in {name} must map each event to a list; repair it')
    return dict(settings)


def _write(path: Path, settings: Json, before: bytes | None) -> None:
    """In the file's own indentation and line endings, and through a symbolic link."""
    indent = re.search(rb'\n([ \t]+)"', before or b"")
    text = json.dumps(settings, indent=indent[1].decode() if indent else 2, ensure_ascii=False)
    newline = "\r\n" if b"\r\n" in (before or b"") else "\n"
    content = f"{text}\n".replace("\n", newline).encode(errors="backslashreplace")
    write_atomically(Path(os.path.realpath(path)), content)


def _our_hooks(group: object) -> list[Json]:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    candidates = [one for one in hooks if isinstance(one, dict)] if isinstance(hooks, list) else []
    return [hook for hook in candidates if _OURS.match(str(hook.get("command")))]


def _without_ours(settings: Json, tidy: bool = False) -> Json:
    """`settings` less our hooks and whatever held only them; with `tidy`, less empty lists too."""
    hooks = dict(settings.get("hooks", {}))
    for event in [event for event, groups in hooks.items() if isinstance(groups, list)]:
        kept = []
        for group in hooks[event]:
            if not (ours := _our_hooks(group)):
                kept.append(group)
            elif rest := [hook for hook in group["hooks"] if hook not in ours]:
                kept.append(group | {"hooks": rest})
        if kept:
            hooks[event] = kept
        elif hooks[event] or tidy:
            del hooks[event]
    if hooks or not (tidy or settings.get("hooks")):
        return settings | {"hooks": hooks} if "hooks" in settings else settings
    return {key: value for key, value in settings.items() if key != "hooks"}
