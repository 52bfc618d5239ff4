"""A client's settings file with our hooks in it, and without them."""

import json
import re
import shlex
from pathlib import Path
from typing import Any

from watchtower.errors import WatchtowerError
from watchtower.transcripts.client import HookSettings

Json = dict[str, Any]

ALL_OFF = "disableAllHooks"

_OURS = re.compile(r'watchtower_hook=|git -c "alias\.watchtower-hook=')
_RUNNER = "watchtower/hooks/run"


def parse(content: bytes | None, form: HookSettings) -> Json:
    try:
        settings = json.loads((content or b"").decode("utf-8-sig").strip() or "{}")
    except (ValueError, RecursionError) as error:
        if re.search(rb"(?m)(?:^|\s)/[/*]", content or b""):
            cause = f"{form.file} has comments, which rewriting it would lose"
            raise WatchtowerError(f"{cause}; remove them") from None
        raise WatchtowerError(f"{form.file} is not valid JSON ({error}); repair it") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(
        isinstance(hooks.get(e, []), list) for e in form.events
    ):
        raise WatchtowerError(f'"hooks" in {form.file} must map each event to a list; repair it')
    return dict(settings)


def serialise(settings: Json, before: bytes | None) -> bytes:
    """In the file's own indentation and line endings."""
    indent = re.search(rb'\n([ \t]+)"', before or b"")
    text = json.dumps(settings, indent=indent[1].decode() if indent else 2, ensure_ascii=False)
    newline = "\r\n" if b"\r\n" in (before or b"") else "\n"
    return f"{text}\n".replace("\n", newline).encode(errors="backslashreplace")


def entries(form: HookSettings, runner: Path | None, on_windows: bool) -> dict[str, Json]:
    """Ours for each event. A file that teammates share gets no `runner`, which is a local path."""
    found = {}
    for event, name in form.events.items():
        hook = {"type": "command", form.command_field: _sh_command(name, runner)}
        if form.windows_field or (on_windows and not form.windows_has_sh):
            hook[form.windows_field or form.command_field] = _windows_command(name, runner)
        matcher = {"matcher": form.changing_tools} if name == "after-edit" else {}
        found[event] = matcher | {"hooks": [hook]} if form.form == "groups" else hook
    return found


def _sh_command(name: str, runner: Path | None) -> str:
    """Does nothing where `init` never ran."""
    found_by_git = f'watchtower_hook="$(git rev-parse --git-common-dir 2>/dev/null)/{_RUNNER}"'
    known = (
        f'watchtower_hook={shlex.quote(runner.as_posix())}; [ -f "$watchtower_hook" ] || '
        if runner
        else ""
    )
    run = f'[ ! -f "$watchtower_hook" ] || sh "$watchtower_hook" {name} || true'
    return f"{known}{found_by_git}; {run}"


def _windows_command(name: str, runner: Path | None) -> str:
    """It reads the same in cmd and PowerShell, and git finds the `sh` that is not on PATH."""
    is_plain = runner and not set(runner.as_posix()) & set("$%`\"'")
    path = shlex.quote(runner.as_posix()) if runner and is_plain else f".git/{_RUNNER}"
    return f'git -c "alias.watchtower-hook=!test ! -f {path} || sh {path}" watchtower-hook {name}'


def with_ours(theirs: Json, form: HookSettings, ours: dict[str, Json]) -> Json:
    hooks = theirs.get("hooks", {})
    hooks = hooks | {event: [*hooks.get(event, []), entry] for event, entry in ours.items()}
    return ({"version": 1} if form.form == "list" else {}) | theirs | {"hooks": hooks}


def missing_hooks(settings: Json, form: HookSettings) -> set[str]:
    hooks = {} if settings.get(ALL_OFF) else settings.get("hooks", {})
    return {
        name
        for event, name in form.events.items()
        if not any(map(_our_hooks, hooks.get(event, [])))
    }


def without_ours(settings: Json, tidy: bool = False) -> Json:
    """`settings` less our hooks and whatever held only them; with `tidy`, less empty lists too."""
    hooks = dict(settings.get("hooks", {}))
    for event in [event for event, listed in hooks.items() if isinstance(listed, list)]:
        kept = []
        for entry in hooks[event]:
            if not (ours := _our_hooks(entry)):
                kept.append(entry)
            elif rest := [hook for hook in entry.get("hooks", []) if hook not in ours]:
                kept.append(entry | {"hooks": rest})
        if kept:
            hooks[event] = kept
        elif hooks[event] or tidy:
            del hooks[event]
    if hooks or not (tidy or settings.get("hooks")):
        return settings | {"hooks": hooks} if "hooks" in settings else settings
    return {key: value for key, value in settings.items() if key != "hooks"}


def _our_hooks(entry: object) -> list[Json]:
    """An entry is a group of hooks, or one hook."""
    hooks = entry.get("hooks", [entry]) if isinstance(entry, dict) else None
    candidates = [one for one in hooks if isinstance(one, dict)] if isinstance(hooks, list) else []
    return [hook for hook in candidates if _OURS.match(str(hook.get("command", hook.get("bash"))))]
