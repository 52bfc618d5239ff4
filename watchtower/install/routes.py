"""The ways in which a git hook can reach watchtower. `planning` chooses among them."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from watchtower.git.repo import Repo
from watchtower.install import hook_file, lefthook
from watchtower.install.obstacles import Obstacle
from watchtower.install.runner import call_runner
from watchtower.install.scripts import content_of, is_executable
from watchtower.settings import config_home

_HUSKY_OFF = re.compile(rb"^(?:export +)?HUSKY=[\"']?0\b", re.MULTILINE)


class Route(Protocol):
    def install(self) -> str | None:
        """Says what changed."""

    def obstacle(self) -> Obstacle | None:
        """Why a commit made now would not get through."""


def shown_path(repo: Repo, path: Path) -> str:
    return path.relative_to(repo.root).as_posix() if path.is_relative_to(repo.root) else str(path)


@dataclass
class HookFile:
    """Our block, in a script that git or a hook manager runs."""

    repo: Repo
    hook: str
    path: Path
    remark: str = ""

    def install(self) -> str:
        done = hook_file.add_block(self.path, self.hook)
        return f"{shown_path(self.repo, self.path)}: {done}{self.remark}"

    def obstacle(self) -> Obstacle | None:
        if missing := self._missing_block():
            return missing
        return not_executable(self.repo, self.hook, self.path)

    def _missing_block(self) -> Obstacle | None:
        if hook_file.reaches_block(self.path, self.hook):
            return None
        name, default = shown_path(self.repo, self.path), self.repo.common_dir / "hooks"
        if hook_file.has_block(self.path, self.hook):
            cause = f"{name} exits before our block"
        elif self.path.parent != default and hook_file.has_block(default / self.hook, self.hook):
            cause = f"core.hooksPath leads git to {name}"
        else:
            cause = f"{name} {'has no block of ours' if self.path.exists() else 'is missing'}"
        return Obstacle(f"{self.hook} does not reach watchtower: {cause}")


class HuskyScript(HookFile):
    """Husky runs it with `sh`, from a generated file of the same name in `_`."""

    def install(self) -> str:
        done = hook_file.add_block(self.path, self.hook, run_by_sh=True)
        return f"{shown_path(self.repo, self.path)}: {done} (husky; safe to commit)"

    def obstacle(self) -> Obstacle | None:
        return husky_obstacle(self.path) or self._missing_block()


@dataclass
class LefthookEntry:
    repo: Repo
    hook: str

    def install(self) -> str:
        done = [lefthook.add_entry(one, self.hook) for one in self.repo.usable_worktrees()]
        name = shown_path(self.repo, lefthook.local_config(self.repo.root))
        return f"{name}: {done[0]} at {self.hook}; a new worktree needs `watchtower init` too"

    def obstacle(self) -> Obstacle | None:
        return lefthook.obstacle(self.repo, self.hook)


@dataclass
class GitConfig:
    """A `hook.*` setting, which git 2.54 and later run."""

    repo: Repo
    hook: str

    @property
    def name(self) -> str:
        return f"watchtower-{self.hook}"

    def install(self) -> str:
        self.repo.output("config", "--local", f"hook.{self.name}.event", self.hook)
        self.repo.output("config", "--local", f"hook.{self.name}.command", call_runner(self.hook))
        return f"git config hook.{self.name}: set, which leaves core.hooksPath's folder alone"

    def obstacle(self) -> Obstacle | None:
        if self.name in configured_hooks(self.repo, self.hook):
            return None
        for key in (f"hook.{self.name}.enabled", f"hook.{self.hook}.enabled"):
            if self.repo.config(key, "--bool") == "false":
                return Obstacle(f"git's setting {key} turns {self.hook} off", "unset it")
        return Obstacle(f"{self.hook} does not reach watchtower: core.hooksPath leads elsewhere")

    def remove(self) -> bool:
        done = self.repo.run("config", "--local", "--remove-section", f"hook.{self.name}")
        return not done.returncode


@dataclass
class UsersOwn:
    """The user's own script or settings already call watchtower."""

    where: str
    found: Obstacle | None = None

    def install(self) -> str:
        return f"{self.where}: already calls watchtower"

    def obstacle(self) -> Obstacle | None:
        return self.found


@dataclass
class Blocked:
    """Nothing can be installed until the user acts."""

    found: Obstacle

    def install(self) -> None:
        return None

    def obstacle(self) -> Obstacle:
        return self.found


def configured_hooks(repo: Repo, hook: str) -> dict[str, str]:
    """The `hook.*` settings that this git runs at `hook`: each one's command, by name."""
    if repo.run("config", "--get-regexp", r"^hook\..*\.event$", f"^{hook}$").returncode:
        return {}
    names = os.fsdecode(repo.run("hook", "list", "-z", hook).stdout).split("\0")
    return {name: command for name in names if (command := repo.config(f"hook.{name}.command"))}


def not_executable(repo: Repo, hook: str, path: Path) -> Obstacle | None:
    if is_executable(path):
        return None
    name = shown_path(repo, path)
    cause = f"{hook} does not reach watchtower: {name} is not executable"
    return Obstacle(cause, f"run `chmod +x {shlex.quote(name)}`")


def husky_obstacle(script: Path) -> Obstacle | None:
    if not is_executable(script.parent / "_" / script.name):
        return Obstacle("husky is not set up here", "run `npm install`")
    if os.environ.get("HUSKY") == "0":
        return Obstacle("the variable HUSKY=0 turns husky off", "unset it")
    if _HUSKY_OFF.search(content_of(startup := config_home() / "husky/init.sh")):
        return Obstacle(f"{startup} turns husky off", "remove HUSKY=0 from it")
    return None
