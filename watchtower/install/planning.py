"""Chooses each git hook's route, given who else manages this repository's hooks."""

import os
import re
from pathlib import Path

from watchtower.git import guard
from watchtower.git.repo import Repo
from watchtower.install import hook_file, lefthook, pre_commit, routes, scripts
from watchtower.install.obstacles import Obstacle
from watchtower.install.routes import (
    Blocked,
    GitConfig,
    HookFile,
    HuskyScript,
    LefthookEntry,
    Route,
    UsersOwn,
    shown_path,
)
from watchtower.install.scripts import calls_watchtower, content_of

_CONFIG_HOOKS_SINCE = (2, 54)


def plan(repo: Repo, hook: str, shared_allowed: bool = False) -> list[Route]:
    """The route that git takes today, then any that a manager's next install will switch to."""
    planned: list[Route] = []
    try:
        folder = hooks_folder(repo)
        planned.append(_current_route(repo, hook, folder, shared_allowed))
        husky = husky_folder(repo, folder)
        if husky and not folder.is_relative_to(husky) and not repo.config("core.hooksPath"):
            planned.append(_husky_route(repo, hook, husky))
        if not isinstance(planned[0], LefthookEntry) and lefthook.configures(repo, hook):
            planned.append(LefthookEntry(repo, hook))
    except OSError as error:
        planned.append(Blocked(Obstacle.of(error)))
    return planned


def hooks_folder(repo: Repo) -> Path:
    """With its links not followed, so that `check_script` can tell who made them."""
    if repo.config("core.hooksPath") is None:
        return repo.common_dir / "hooks"
    return Path(os.path.normpath(repo.root / repo.text("rev-parse", "--git-path", "hooks")))


def is_shared(repo: Repo, folder: Path) -> bool:
    """Whether other repositories may run the hooks in `folder`."""
    setting = repo.config("core.hooksPath", "--show-scope", "--path") or ""
    scope, _, value = setting.partition("\t")
    if scope in ("global", "system") and Path(os.path.normpath(value)) == folder:
        return True
    homes = (repo.common_dir.resolve(), *repo.worktrees())
    return not any(folder.resolve().is_relative_to(home) for home in homes)


def husky_folder(repo: Repo, folder: Path) -> Path | None:
    """Where husky keeps the user's scripts, even if `npm install` has yet to switch it on."""
    if folder.name == "_" and (folder.parent.name == ".husky" or (folder / "h").exists()):
        return folder.parent
    return repo.root / ".husky" if (repo.root / ".husky").is_dir() else None


def worktree_of(repo: Repo, path: Path) -> Path | None:
    """The working tree that holds `path`, which makes it the project's and not the user's."""
    if path.is_relative_to(repo.common_dir):
        return None
    holders = [root for root in repo.worktrees() if path.is_relative_to(root)]
    return max(holders, key=lambda root: len(root.parts), default=None)


def check_script(repo: Repo, path: Path) -> None:
    """Raises `guard.Refused` unless `path` is safe to read and to edit."""
    if not (root := worktree_of(repo, path)):
        return
    name = path.relative_to(root).as_posix()
    if os.path.lexists(guard.resolve(root, path)):
        guard.open_file(root, path).close()
    elif repo.run("-C", str(root), "ls-files", "-t", "--", name).stdout.startswith(b"S"):
        remedy = f"run `git sparse-checkout add {Path(name).parent.as_posix()}`"
        raise guard.Refused(name, f"the sparse checkout leaves this hook out; {remedy}")


def _current_route(repo: Repo, hook: str, folder: Path, shared_allowed: bool) -> Route:
    configured, ours = routes.configured_hooks(repo, hook), GitConfig(repo, hook)
    for name, command in configured.items():
        if calls_watchtower(os.fsencode(command), hook):
            return UsersOwn(f"git config hook.{name}")
        if pre_commit.COMMAND.search(command) and (listed := _listed_route(repo, hook)):
            return listed
        if lefthook.COMMAND.search(command):
            return LefthookEntry(repo, hook)
    by_file = _file_route(repo, hook, folder, shared_allowed)
    return ours if ours.name in configured and by_file.obstacle() else by_file


def _file_route(repo: Repo, hook: str, folder: Path, shared_allowed: bool) -> Route:
    path, default = folder / hook, repo.common_dir / "hooks"
    if folder.exists() and not folder.is_dir():
        return Blocked(Obstacle(f"core.hooksPath is {folder}, which turns hooks off", "unset it"))
    check_script(repo, path)
    content = content_of(path)
    if scripts.is_executable(path) and calls_watchtower(content, hook):
        return UsersOwn(shown_path(repo, path))
    if not hook_file.has_block(path, hook):
        if folder != default and scripts.runs_repository_hooks(path):
            return _file_route(repo, hook, default, shared_allowed)
        if is_shared(repo, folder) and not shared_allowed:
            return _config_route_or(
                repo,
                hook,
                f"git runs hooks from {folder} (core.hooksPath or a link), which other "
                "repositories may share",
                "`watchtower init --shared-hooks` adds a block there that only acts in "
                "initialised repositories",
            )
    if (husky := husky_folder(repo, folder)) and folder == husky / "_":
        return _husky_route(repo, hook, husky)
    if managed := _manager_route(repo, hook, path) or _wrapped_route(repo, hook, path):
        return managed
    if not worktree_of(repo, folder.resolve()):
        return HookFile(repo, hook, path)
    editable = hook_file.is_shell_script(path) or hook_file.has_block(path, hook)
    if os.path.lexists(path) and not editable:
        return _config_route_or(
            repo,
            hook,
            f"{shown_path(repo, path)} (core.hooksPath) belongs to the project and is not a plain "
            "shell script",
            f"make it run `watchtower hook {hook}`",
        )
    return HookFile(repo, hook, path, " (core.hooksPath; safe to commit)")


def _husky_route(repo: Repo, hook: str, husky: Path) -> Route:
    path = husky / hook
    check_script(repo, path)
    if calls_watchtower(content_of(path), hook):
        return UsersOwn(shown_path(repo, path), routes.husky_obstacle(path))
    return HuskyScript(repo, hook, path)


def _manager_route(repo: Repo, hook: str, path: Path) -> Route | None:
    content = content_of(path)
    framework = pre_commit.SHIM.search(content)
    if not framework and lefthook.SHIM not in content:
        return None
    if off := routes.not_executable(repo, hook, path):
        return Blocked(off)
    if not framework:
        return LefthookEntry(repo, hook)
    # Both frameworks run `HOOK.legacy` first, and keep it through a reinstall.
    legacy = path.with_name(f"{hook}.legacy")
    check_script(repo, legacy)
    remark = f" ({framework[1].decode()} runs it)"
    return _listed_route(repo, hook) or HookFile(repo, hook, legacy, remark)


def _listed_route(repo: Repo, hook: str) -> Route | None:
    listed = pre_commit.find_entry(repo.root, hook)
    return UsersOwn(listed[0], pre_commit.obstacle(*listed, hook)) if listed else None


def _wrapped_route(repo: Repo, hook: str, path: Path) -> Route | None:
    """Tools such as GitButler rename the hook that they find, and call it from their own."""
    if hook_file.has_block(path, hook):
        return None
    for script in scripts.called_scripts(repo, path):
        check_script(repo, script)
        if hook_file.has_block(script, hook):
            return HookFile(repo, hook, script, f" ({shown_path(repo, path)} runs it)")
        if calls_watchtower(content_of(script), hook):
            return UsersOwn(shown_path(repo, script))
        if managed := _manager_route(repo, hook, script):
            return managed
    return None


def _config_route_or(repo: Repo, hook: str, cause: str, remedy: str) -> Route:
    version = tuple(map(int, re.findall(r"\d+", repo.text("version"))[:2]))
    supported = version >= _CONFIG_HOOKS_SINCE
    return GitConfig(repo, hook) if supported else Blocked(Obstacle(cause, remedy))
