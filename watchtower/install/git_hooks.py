"""Installs, inspects and removes both git hooks."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from watchtower.errors import WatchtowerError, describe
from watchtower.git import guard
from watchtower.git.repo import Repo
from watchtower.install import hook_file, lefthook, planning, routes, scripts
from watchtower.install.obstacles import Obstacle
from watchtower.install.routes import Blocked, GitConfig, UsersOwn, shown_path
from watchtower.install.runner import runner_path, write_runner

HOOKS = ("pre-commit", "post-commit")
_COMMITTED = (
    "left, because it is committed and teammates may use it; "
    "`uninstall --shared-hooks` removes our part"
)


@dataclass
class Outcome:
    changes: list[str] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)  # each keeps a hook from running


def install_git_hooks(repo: Repo, shared_allowed: bool = False) -> Outcome:
    changes, obstacles = [], []
    write_runner(repo)
    for hook in HOOKS:
        current, *later = planning.plan(repo, hook, shared_allowed)
        try:
            if not isinstance(current, GitConfig):
                GitConfig(repo, hook).remove()  # or the hook would run twice
            for path in redundant_blocks(repo, hook, current):
                changes.append(f"{shown_path(repo, path)}: {hook_file.remove_block(path)}")
            changes += filter(None, [route.install() for route in (current, *later)])
            judged = [current, *(route for route in later if isinstance(route, Blocked))]
            obstacles += [str(found) for route in judged if (found := route.obstacle())]
        except (WatchtowerError, OSError) as error:
            obstacles.append(describe(error))
    if _start_reflog(repo):
        changes.append("HEAD's reflog: started, since it tells an amend from new work")
    return Outcome(list(dict.fromkeys(changes)), list(dict.fromkeys(obstacles)))


def _start_reflog(repo: Repo) -> bool:
    head = repo.resolve("HEAD")
    if not head or repo.text("rev-list", "--walk-reflogs", "-1", "HEAD", "--"):
        return False
    repo.output("update-ref", "--create-reflog", "-m", "watchtower", "HEAD", head, head)
    return True


def redundant_blocks(repo: Repo, hook: str, route: routes.Route) -> list[Path]:
    """Our blocks in git's own hooks folder, now that the user's set-up calls watchtower too."""
    folder = repo.common_dir / "hooks"
    if not isinstance(route, UsersOwn) or route.obstacle() or planning.hooks_folder(repo) != folder:
        return []
    paths = (folder / hook, folder / f"{hook}.legacy")
    return [path for path in paths if not path.is_symlink() and hook_file.has_block(path, hook)]


def find_obstacles(repo: Repo) -> list[Obstacle]:
    """Whatever would keep a commit in this worktree from being shown or counted."""
    current = [planning.plan(repo, hook)[0] for hook in HOOKS]
    found = list(dict.fromkeys(filter(None, map(_obstacle, current))))
    if not found and needs_runner(current) and not _installation_exists(repo):
        return [Obstacle("the installation that the hooks call is gone")]
    return found


def needs_runner(current: list[routes.Route]) -> bool:
    return not all(isinstance(route, UsersOwn) for route in current)


def _obstacle(route: routes.Route) -> Obstacle | None:
    try:
        return route.obstacle()
    except OSError as error:
        return Obstacle.of(error)


def _installation_exists(repo: Repo) -> bool:
    script = os.fsdecode(scripts.content_of(runner_path(repo)))
    paths = re.findall(r"^(?:python|package_parent)=(.*)", script, re.MULTILINE)
    return bool(paths) and all(Path(shlex.split(path)[0]).exists() for path in paths)


def uninstall_git_hooks(repo: Repo, shared_allowed: bool = False) -> list[str]:
    """Looks everywhere a block can be, because hook managers move files after `init`."""
    changes: list[str] = []
    for worktree in repo.usable_worktrees():
        for path in _files_with_blocks(worktree):
            changes.append(f"{shown_path(repo, path)}: {_clear(worktree, path, shared_allowed)}")
        with suppress(FileNotFoundError, guard.Refused):
            path = lefthook.local_config(worktree.root)
            if lefthook.RUNNER.encode() in guard.read(worktree.root, path):
                done = _clear_lefthook(worktree, path, shared_allowed)
                changes.append(f"{shown_path(repo, path)}: {done}")
    for hook in HOOKS:
        if (setting := GitConfig(repo, hook)).remove():
            changes.append(f"git config hook.{setting.name}: removed")
        if isinstance(route := planning.plan(repo, hook)[0], UsersOwn):
            changes.append(f"{route.where}: still calls watchtower; take that out yourself")
    shutil.rmtree(runner_path(repo).parent, ignore_errors=True)
    return list(dict.fromkeys(changes))


def _files_with_blocks(repo: Repo) -> Iterator[Path]:
    active = planning.hooks_folder(repo)
    folders = [repo.common_dir / "hooks", active, planning.husky_folder(repo, active)]
    for folder in dict.fromkeys(filter(None, folders)):
        for hook in HOOKS:
            for path in sorted([*folder.glob(f"*{hook}*"), *folder.glob(f"{hook}.d/*")]):
                with suppress(guard.Refused):
                    planning.check_script(repo, path)
                    if hook_file.has_block(path, hook):
                        yield path


def _clear(repo: Repo, path: Path, shared_allowed: bool) -> str:
    committed = _is_committed(repo, path)
    if committed and not shared_allowed:
        return _COMMITTED
    folder = planning.hooks_folder(repo)
    if path.parent == folder and planning.is_shared(repo, folder) and not shared_allowed:
        return "left for other repositories; `uninstall --shared-hooks` clears it"
    # The frameworks look before they call a `.legacy` hook. Other wrappers may not.
    wrapped = (one for hook in HOOKS for one in scripts.called_scripts(repo, folder / hook))
    done = hook_file.remove_block(path, path.suffix != ".legacy" and path in wrapped)
    return f"{done}; committing this turns it off for teammates too" if committed else done


def _clear_lefthook(repo: Repo, path: Path, shared_allowed: bool) -> str:
    if _is_committed(repo, path) and not shared_allowed:
        return _COMMITTED
    lefthook.remove_entries(repo)
    return "command removed"


def _is_committed(repo: Repo, path: Path) -> bool:
    target = path.resolve()
    shown = repo.run("-C", str(target.parent), "show", f"HEAD:./{target.name}")
    return lefthook.RUNNER.encode() in shown.stdout
