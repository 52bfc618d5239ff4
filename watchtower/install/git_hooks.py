"""Installs and removes both git hooks."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from watchtower.errors import WatchtowerError, describe
from watchtower.git.repo import Repo
from watchtower.install import hook_file, lefthook, routes
from watchtower.install.routes import GitConfig, shown_path
from watchtower.install.runner import runner_path, was_written, write_runner

HOOKS = ("pre-commit", "post-commit")
_RENAMED_BY_MANAGERS = ("", ".legacy", ".old")


@dataclass
class Outcome:
    changes: list[str] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)  # each keeps a hook from running


def install_git_hooks(repo: Repo, shared_allowed: bool = False) -> Outcome:
    outcome = Outcome()
    write_runner(repo)
    for hook in HOOKS:
        planned = routes.plan(repo, hook, shared_allowed)
        if not isinstance(planned[0], GitConfig):
            GitConfig(repo, hook).remove()  # or the hook would run twice
        for route in planned:
            try:
                outcome.changes.append(route.install())
            except (WatchtowerError, OSError) as error:
                if describe(error) not in outcome.obstacles:
                    outcome.obstacles.append(describe(error))
    if _start_reflog(repo):
        outcome.changes.append("HEAD's reflog: started, since it tells an amend from new work")
    return outcome


def _start_reflog(repo: Repo) -> bool:
    head = repo.resolve("HEAD")
    if not head or repo.text("rev-list", "--walk-reflogs", "-1", "HEAD", "--"):
        return False
    repo.output("update-ref", "--create-reflog", "-m", "watchtower", "HEAD", head, head)
    return True


def uninstall_git_hooks(repo: Repo, shared_allowed: bool = False) -> list[str]:
    """Looks everywhere a block can be, because hook managers move files after `init`."""
    changes = []
    active = routes.hooks_folder(repo)
    folders = [repo.common_dir / "hooks", active, routes.husky_folder(repo, active)]
    if active.is_relative_to(repo.root) and not active.is_relative_to(repo.common_dir):
        folders += [root / active.relative_to(repo.root) for root in repo.worktrees()]
    for folder in dict.fromkeys(filter(None, folders)):
        paths = [folder / f"{hook}{suffix}" for hook in HOOKS for suffix in _RENAMED_BY_MANAGERS]
        ours = [path for path in paths if hook_file.has_block(path)]
        if ours and folder == active and routes.is_shared(repo, folder) and not shared_allowed:
            changes.append(f"{folder}: left for other repositories; `--shared-hooks` clears it")
            continue
        changes += [_remove_block(repo, path) for path in ours]
    for root in repo.worktrees():
        path = lefthook.local_config(root)
        if lefthook.remove_entries(repo, root, HOOKS):
            changes.append(f"{shown_path(repo, path)}: command removed")
    configured = [GitConfig(repo, hook) for hook in HOOKS]
    changes += [f"git config {route.section}: removed" for route in configured if route.remove()]
    shutil.rmtree(runner_path(repo).parent, ignore_errors=True)
    return changes


def _remove_block(repo: Repo, path: Path) -> str:
    name = shown_path(repo, path)
    committed = repo.run("-C", str(path.parent), "show", f"HEAD:./{path.name}").stdout
    if hook_file.BLOCK.search(committed) and not was_written(repo, name):
        return f"{name}: left as it is committed; the block does nothing here now"
    return f"{name}: {hook_file.remove_block(path)}"


def silent_hooks(repo: Repo) -> list[str]:
    """The git hooks that would not reach watchtower."""
    return [hook for hook in HOOKS if not routes.plan(repo, hook)[0].works()]
