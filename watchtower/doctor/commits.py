"""Whether commits are shown and counted: by the set-up, and by what became of the latest ones."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress

from watchtower.checklist.load import BrokenChecklist, load_if_present
from watchtower.commits.waiting import MOST_LOOKED_AT, waiting_commits
from watchtower.doctor.findings import Finding, Level
from watchtower.git.repo import NotARepository, Repo, split_paths
from watchtower.git.shell import shell_path
from watchtower.install import planning
from watchtower.install.git_hooks import HOOKS, find_obstacles, needs_runner, redundant_blocks
from watchtower.install.obstacles import RUN_INIT, Obstacle
from watchtower.install.routes import shown_path
from watchtower.install.runner import runner_path
from watchtower.store.store import Store
from watchtower.text import counted

_SUBMODULE_MODE = "160000"


def check_git_hooks(repo: Repo) -> Iterator[Finding]:
    obstacles = find_obstacles(repo)
    current = [planning.plan(repo, hook)[0] for hook in HOOKS]
    if not obstacles and needs_runner(current) and not _runner_starts(repo):
        obstacles = [Obstacle("the installation that the hooks call does not start")]
    if obstacles:
        yield from (Finding("git hooks", Level.FAILING, *obstacle) for obstacle in obstacles)
        return
    message = "pre-commit and post-commit reach watchtower"
    if repo.config("watchtower.quiet", "--bool") == "true":
        message += ", and print nothing, as watchtower.quiet asks"
    yield Finding("git hooks", Level.OK, message)
    if redundant_blocks(repo, HOOKS[0], current[0]):
        message = "your own set-up calls watchtower too, so the checklist is shown twice"
        yield Finding("git hooks", Level.WARNING, message, RUN_INIT)
    for other in repo.usable_worktrees()[1:]:
        if obstacle := next(iter(find_obstacles(other)), None) or _checklist_obstacle(other):
            message = f"commits in worktree {other.root} are missed: {obstacle.cause}"
            level = Level.FAILING if waiting_commits(Store(other)).own else Level.WARNING
            yield Finding("git hooks", level, message, f"there, {obstacle.remedy}")


def _runner_starts(repo: Repo) -> bool:
    command = [shell_path(repo), runner_path(repo).as_posix(), "--help"]
    done = subprocess.run(command, cwd=repo.root, stdin=subprocess.DEVNULL, capture_output=True)
    return b"Usage:" in done.stdout


def _checklist_obstacle(repo: Repo) -> Obstacle | None:
    try:
        if load_if_present(repo.root) is None:
            return Obstacle("it has no checklist", "merge the commit that adds one")
    except BrokenChecklist:
        return Obstacle("its checklist is broken", "run `watchtower validate`")
    return None


def check_recent_commits(store: Store) -> Iterator[Finding]:
    """Finds what no reading of the set-up can, such as a client that runs no hooks."""
    if missed := waiting_commits(store).own:
        amount = (
            f"{missed} or more commits" if missed >= MOST_LOOKED_AT else counted(missed, "commit")
        )
        message = f"{amount} of yours since `init` went uncounted: {_likely_cause(store.repo)}"
        yield Finding("commits", Level.FAILING, message, "run `watchtower backfill --commits`")


def _likely_cause(repo: Repo) -> str:
    if (repo.root / ".jj").is_dir():
        return "jj runs no git hooks"
    if (repo.common_dir / "gitbutler").is_dir():
        return "GitButler can commit without running git hooks"
    return "the hooks were skipped (HUSKY=0, LEFTHOOK=0, SKIP), or a git client runs none"


def check_submodules(repo: Repo) -> Iterator[Finding]:
    """A submodule has hooks and a checklist of its own, which matters once work is done in it."""
    if not (repo.root / ".gitmodules").is_file():
        return
    for entry in split_paths(repo.output("ls-files", "-z", "--stage")):
        if entry.startswith(_SUBMODULE_MODE):
            with suppress(NotARepository):
                inner = Repo.at(repo.root / entry.partition("\t")[2])
                if inner.root != repo.root and _has_own_commits(inner) and find_obstacles(inner):
                    yield Finding(
                        "submodules",
                        Level.WARNING,
                        f"commits inside submodule {shown_path(repo, inner.root)} are not counted",
                        "it is a repository of its own, so run `watchtower init` there",
                    )


def _has_own_commits(repo: Repo) -> bool:
    recent = ("--walk-reflogs", "-1", "--since=30.days", "--grep-reflog=^commit")
    return bool(repo.run("log", "--format=%H", *recent, "HEAD", "--").stdout)
