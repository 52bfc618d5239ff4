"""Adds our hooks to the agent clients' settings, and takes them out again."""

import json
import os
from binascii import crc32
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from watchtower.errors import WatchtowerError, describe
from watchtower.files import path_to_edit, write_atomically
from watchtower.git import guard
from watchtower.git.exclude import exclude, unexclude
from watchtower.git.repo import Repo
from watchtower.git.shell import shell_path
from watchtower.install import agent_settings
from watchtower.install.agent_settings import ALL_OFF, parse, without_ours
from watchtower.install.runner import runner_path, shim
from watchtower.transcripts.client import Client, clients

_NOTICE = (
    "An agent gets the checks for a file when it first changes it, and is asked to say what they "
    "caught; `git config watchtower.afterEdit false` turns that off."
)
_PLUGIN_MARK = b"Written by `watchtower init`"


def install_agent_hooks(repo: Repo) -> list[str]:
    lines = []
    for client in clients():
        file = _HookFile(repo, client, _root(repo, client))
        if client.wants_hooks(file.root):
            try:
                lines.append(file.install())
            except (WatchtowerError, OSError) as error:
                lines.append(f"No {client.title} hooks: {describe(error)}, then run `init` again.")
    if agent_hooks_installed(repo) and repo.config("watchtower.afterEdit", "--bool") != "false":
        lines.append(_NOTICE)
    return lines


def uninstall_agent_hooks(repo: Repo, shared_allowed: bool = False) -> list[str]:
    """Hooks that are committed stay, unless `shared_allowed`."""
    lines = []
    for file in (_HookFile(repo, one, root) for one in clients() for root in repo.worktrees()):
        try:
            lines.append(file.uninstall(shared_allowed))
        except (WatchtowerError, OSError) as error:
            if file.record_path.exists():
                title = file.client.title
                lines.append(f"{title} hooks stay: {describe(error)}, then uninstall again.")
    return list(dict.fromkeys(filter(None, lines)))


def agent_hooks_installed(repo: Repo) -> list[str]:
    """The clients that have them, of this release or an earlier one."""
    return [one.title for one in clients() if _missing_hooks(repo, one) <= {"after-edit"}]


def agent_hooks_outdated(repo: Repo) -> list[str]:
    """The clients that an earlier release set up, for which `init` has more to add."""
    return [one.title for one in clients() if _missing_hooks(repo, one) == {"after-edit"}]


def agent_hooks_missing(repo: Repo) -> list[str]:
    """The clients that the user has, and that find none of our hooks in this worktree."""
    installed = agent_hooks_installed(repo)
    return [
        one.title for one in clients() if one.title not in installed and one.wants_hooks(repo.root)
    ]


def _missing_hooks(repo: Repo, client: Client) -> set[str]:
    with suppress(WatchtowerError, OSError):
        content = _HookFile(repo, client, _root(repo, client)).read()
        if client.hooks.form != "plugin":
            return agent_settings.missing_hooks(parse(content, client.hooks), client.hooks)
        if _PLUGIN_MARK in (content or b""):
            return set()
    return {"after-edit", "session-end"}


def _root(repo: Repo, client: Client) -> Path:
    """No client looks in the main worktree from another on Windows, or if it is another user's."""
    main = repo.main_root
    if main and client.hooks.from_main_worktree and hasattr(os, "getuid"):
        return main if main.stat().st_uid == os.getuid() else repo.root
    return repo.root


@dataclass
class _HookFile:
    repo: Repo
    client: Client
    root: Path

    @property
    def name(self) -> str:
        return self.client.hooks.file

    @property
    def record_path(self) -> Path:
        """What the file was before we came."""
        is_main = self.root.resolve() == (self.repo.main_root or self.root).resolve()
        worktree = "" if is_main else f"-{crc32(os.fsencode(self.root.resolve())):08x}"
        return self.repo.data_dir / "agent-settings" / f"{self.client.name}{worktree}.json"

    def read(self) -> bytes | None:
        try:
            return guard.read(self.root, self.name)
        except FileNotFoundError:
            return None

    def install(self) -> str:
        before, title = self.read(), self.client.title
        shared = bool(self._git("ls-files", "--", self.name))
        after = self._with_ours(before, shared)
        if after == before:
            return f"The {title} hooks are already in {self.name}."
        path = path_to_edit(self.root, self.name)
        if not self._holds_ours(before):
            new_folders = [one for one in path.parents if not one.exists()]
            original = None if before is None else before.decode()
            record = {"version": 1, "original": original, "made_folder": len(new_folders)}
            write_atomically(self.record_path, json.dumps(record).encode(), mode=0o600)
        if before is None:
            exclude(self.repo, f"/{self.name}")
        write_atomically(path, after)
        notes = (
            self.client.hooks.advice,
            "That file is tracked; they do nothing without `init`." * shared,
        )
        return " ".join([f"Added the {title} hooks to {self.name}.", *filter(None, notes)])

    def uninstall(self, shared_allowed: bool) -> str:
        current = self.read()
        present = self._holds_ours(current)
        if (
            present
            and not shared_allowed
            and self._holds_ours(self._git("show", f"HEAD:{self.name}"))
        ):
            return (
                f"{self.name}: left, because it is committed and teammates may use it; "
                "`uninstall --shared-hooks` removes it"
            )
        has_record = self.record_path.exists()
        record = json.loads(self.record_path.read_bytes()) if has_record else {}
        path = path_to_edit(self.root, self.name)
        if present:
            original = record["original"].encode() if record.get("original") is not None else None
            restored = self._without_ours(current, original)
            path.unlink() if restored is None else write_atomically(path, restored)
        if (present or has_record) and not path.exists():
            unexclude(self.repo, f"/{self.name}")
            with suppress(OSError):
                for folder in path.parents[: int(record.get("made_folder", 0))]:
                    folder.rmdir()
        self.record_path.unlink(missing_ok=True)
        return f"Removed the {self.client.title} hooks from {self.name}." if present else ""

    def _git(self, *arguments: str) -> bytes:
        return self.repo.run("-C", str(self.root), *arguments).stdout

    def _holds_ours(self, content: bytes | None) -> bool:
        if self.client.hooks.form == "plugin":
            return _PLUGIN_MARK in (content or b"")
        settings = parse(content, self.client.hooks)
        return without_ours(settings) != settings

    def _with_ours(self, before: bytes | None, shared: bool) -> bytes:
        form = self.client.hooks
        if form.form == "plugin":
            if before and not self._holds_ours(before):
                raise WatchtowerError(f"{self.name} is not watchtower's; rename it")
            shell = shell_path(self.repo) if os.name == "nt" and not shared else "sh"
            return shim("opencode.js", SHELL=json.dumps(shell)).encode()
        settings = parse(before, form)
        if settings.get(ALL_OFF):
            raise WatchtowerError(f"{self.name} sets {ALL_OFF}; remove that")
        ours = agent_settings.entries(
            form, None if shared else runner_path(self.repo), os.name == "nt"
        )
        hooks = settings.get("hooks", {})
        if before and all(entry in hooks.get(event, []) for event, entry in ours.items()):
            return before
        return agent_settings.serialise(
            agent_settings.with_ours(without_ours(settings), form, ours), before
        )

    def _without_ours(self, current: bytes | None, original: bytes | None) -> bytes | None:
        form = self.client.hooks
        if form.form == "plugin":
            return None
        theirs, earlier = without_ours(parse(current, form)), parse(original, form)
        if theirs == without_ours(agent_settings.with_ours(earlier, form, {}), tidy=True):
            return original
        return agent_settings.serialise(theirs, current)  # it has changed since, and that stays
