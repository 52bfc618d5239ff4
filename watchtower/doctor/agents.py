"""Whether agents' sessions are read. What the user declined at `init` is no failure."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from watchtower.daemon import control, registry
from watchtower.doctor.findings import Finding, Level
from watchtower.git.repo import Repo
from watchtower.install.agents import (
    agent_hooks_installed,
    agent_hooks_missing,
    agent_hooks_outdated,
)
from watchtower.install.obstacles import RUN_INIT, Obstacle
from watchtower.install.runner import agent_hooks_wanted
from watchtower.install.settings_files import mapping, read_settings
from watchtower.transcripts.client import Client, clients

_CLAUDE_POLICY_FOLDER = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}.get(sys.platform, "/etc/claude-code")

Settings = dict[str, Any]


def check_agent_hooks(repo: Repo) -> Iterator[Finding]:
    installed = agent_hooks_installed(repo)
    faults = [
        Finding("agent hooks", level, *obstacle)
        for client in clients()
        if client.title in installed and client.name in _SETTINGS_CHECKS
        for level, obstacle in _SETTINGS_CHECKS[client.name](repo, client)
    ]
    if outdated := agent_hooks_outdated(repo):
        message = f"those of {', '.join(outdated)} are from an earlier release, and show less"
        faults.append(Finding("agent hooks", Level.WARNING, message, RUN_INIT))
    if agent_hooks_wanted(repo) and (missing := agent_hooks_missing(repo)):
        message = f"none for {', '.join(missing)} in this worktree"
        # Claude Code's are always written, so they have been removed. Another client may be new.
        level = Level.FAILING if clients()[0].title in missing else Level.WARNING
        faults.append(Finding("agent hooks", level, message, RUN_INIT))
    if installed:
        yield from faults or [
            Finding("agent hooks", Level.OK, f"installed for {', '.join(installed)}")
        ]
    elif agent_hooks_wanted(repo):
        message = "missing or disabled in the agent's settings"
        yield Finding("agent hooks", Level.FAILING, message, RUN_INIT)
    else:
        message = "not installed, so only the daemon closes sessions"
        yield Finding("agent hooks", Level.WARNING, message, RUN_INIT)


def _claude_code_obstacles(repo: Repo, client: Client) -> Iterator[tuple[Level, Obstacle]]:
    policy = Path(_CLAUDE_POLICY_FOLDER)
    parts = sorted(policy.glob("managed-settings.d/*.json"), reverse=True)
    policies = _read_all([*parts, policy / "managed-settings.json"])
    local = [repo.root / client.hooks.file, (repo.main_root or repo.root) / client.hooks.file]
    others = [repo.root / ".claude/settings.json", client.home() / "settings.json"]
    every = policies | _read_all(local + others, repo)
    for key, files in (("allowManagedHooksOnly", policies), ("disableAllHooks", every)):
        deciding = next((path for path, settings in files.items() if key in settings), None)
        if deciding and files[deciding][key] is True:
            cause = f"{client.title} runs none, because {deciding} sets {key}"
            yield Level.FAILING, Obstacle(cause, "remove that setting")
    for variable in ("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"):
        if os.environ.get(variable, "").lower() in ("1", "true"):
            cause = f"{client.title} runs none while {variable} is set"
            yield Level.FAILING, Obstacle(cause, "unset it")


def _codex_obstacles(repo: Repo, client: Client) -> Iterator[tuple[Level, Obstacle]]:
    own = client.home() / "config.toml"
    files = _read_all([repo.root / ".codex/config.toml", own], repo)
    for path, settings in files.items():
        features = mapping(settings.get("features"))
        if (allowed := features.get("hooks", features.get("codex_hooks"))) is False:
            cause = f"{client.title} runs none, because {path} turns features.hooks off"
            yield Level.FAILING, Obstacle(cause, "remove that setting")
            return
        if allowed:
            break
    states = mapping(mapping(files.get(own, {}).get("hooks")).get("state"))
    hooks_files = tuple(f"{root / client.hooks.file}:" for root in repo.worktrees())
    ours = [mapping(state) for name, state in states.items() if any(f in name for f in hooks_files)]
    if not any(state.get("trusted_hash") and state.get("enabled", True) for state in ours):
        cause = f"{client.title} runs none until you trust and enable them"
        yield Level.WARNING, Obstacle(cause, "type /hooks there")


def _gemini_obstacles(repo: Repo, client: Client) -> Iterator[tuple[Level, Obstacle]]:
    files = _read_all([repo.root / client.hooks.file, client.home() / "settings.json"], repo)
    switches = {path: mapping(settings.get("hooksConfig")) for path, settings in files.items()}
    deciding = next((path for path, switch in switches.items() if "enabled" in switch), None)
    for path, switch in switches.items():
        is_off = path == deciding and switch["enabled"] is False
        if is_off or "watchtower" in str(switch.get("disabled")):
            cause = f"{client.title} skips them, because of hooksConfig in {path}"
            yield Level.FAILING, Obstacle(cause, "remove that setting")


def _copilot_obstacles(repo: Repo, client: Client) -> Iterator[tuple[Level, Obstacle]]:
    names = ("settings.local.json", "settings.json", "config.json")
    folders = (repo.root / ".github/copilot", client.home())
    files = _read_all([folder / name for folder in folders for name in names], repo)
    deciding = next(
        (path for path, settings in files.items() if "disableAllHooks" in settings), None
    )
    if deciding and files[deciding]["disableAllHooks"] is True:
        cause = f"{client.title} runs none, because {deciding} sets disableAllHooks"
        yield Level.FAILING, Obstacle(cause, "remove that setting")


_SETTINGS_CHECKS = {
    "claude-code": _claude_code_obstacles,
    "codex": _codex_obstacles,
    "gemini-cli": _gemini_obstacles,
    "copilot-cli": _copilot_obstacles,
}


def _read_all(paths: list[Path], repo: Repo | None = None) -> dict[Path, Settings]:
    """Those that can be read, in order. A user's own file may be a link to anywhere."""
    found = {}
    for path in paths:
        with suppress(OSError):
            if repo and path.is_relative_to(repo.root):
                found[path] = read_settings(repo.root, path)
            else:
                target = Path(os.path.realpath(path))
                found[path] = read_settings(target.parent, target)
    return found


def check_daemon(repo: Repo) -> Iterator[Finding]:
    registration, pid = registry.registration(repo), control.running_pid()
    if registration is None:
        message = "it does not know this repository, or its new path"
        yield Finding("daemon", Level.FAILING, message, RUN_INIT)
    elif pid:
        problems = [Finding("daemon", Level.FAILING, *problem) for problem in control.problems()]
        yield from problems or [Finding("daemon", Level.OK, f"running (pid {pid})")]
    elif registration.autostart:
        message = "not running, so a killed agent's session stays open"
        yield Finding("daemon", Level.FAILING, message, "run `watchtower daemon start`")
    else:
        yield Finding("daemon", Level.OK, "not running, as `init --no-daemon` asked")
