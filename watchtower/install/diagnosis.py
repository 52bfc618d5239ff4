"""Looks at an installation for anything that keeps evidence from being recorded."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from watchtower import clock
from watchtower.checklist.load import BrokenChecklist, load_if_present
from watchtower.git.repo import NotARepository, Repo
from watchtower.install import lefthook, routes
from watchtower.install.git_hooks import HOOKS, silent_hooks
from watchtower.install.hook_file import content_of, has_block
from watchtower.install.runner import runner_path
from watchtower.store.store import TOTALS_PATH, Store
from watchtower.store.tallies import Tallies
from watchtower.text import counted

OK = "ok"
WARNING = "warning"
FAILING = "failing"  # something is not being recorded

_RECENT_SECONDS = 30 * 86_400
_INIT = "run `watchtower init`"


@dataclass(frozen=True)
class Finding:
    subject: str
    level: str
    message: str
    remedy: str = ""


def check_checklist(repo: Repo) -> Iterator[Finding]:
    try:
        checklist = load_if_present(repo.root)
    except BrokenChecklist as error:
        yield Finding("checklist", FAILING, str(error), "`watchtower validate` lists every fault")
        return
    if checklist is None:
        yield Finding("checklist", FAILING, "there is no qa-dimensions.yaml", _INIT)
    else:
        yield Finding("checklist", OK, f"valid, {counted(len(checklist.dimensions), 'dimension')}")


def git_hooks_in_place(repo: Repo) -> bool:
    """From the files alone; `check_git_hooks` also runs them."""
    return not silent_hooks(repo) and (not _needs_runner(repo) or _runner_is_whole(repo))


def _needs_runner(repo: Repo) -> bool:
    return not all(isinstance(routes.plan(repo, hook)[0], routes.UsersOwn) for hook in HOOKS)


def _runner_is_whole(repo: Repo) -> bool:
    script = os.fsdecode(content_of(runner_path(repo)))
    paths = re.findall(r"^(?:python|package_parent)=(.*)", script, re.MULTILINE)
    return bool(paths) and all(Path(shlex.split(path)[0]).exists() for path in paths)


def check_git_hooks(repo: Repo) -> Iterator[Finding]:
    faults = list(dict.fromkeys(_git_hook_faults(repo)))
    yield from faults or [Finding("git hooks", OK, "pre-commit and post-commit reach watchtower")]
    for root in [] if faults else repo.worktrees()[1:]:
        try:
            if silent_hooks(Repo.at(root)):
                remedy = "install its hook manager there, if it has one, and run `watchtower init`"
                yield Finding("git hooks", WARNING, f"they do not run in worktree {root}", remedy)
        except NotARepository:
            continue


def _git_hook_faults(repo: Repo) -> Iterator[Finding]:
    folder = routes.hooks_folder(repo)
    for hook in silent_hooks(repo):
        route = routes.plan(repo, hook)[0]
        if isinstance(route, routes.Blocked):
            yield Finding("git hooks", FAILING, *route.reason.split("; ", 1))
        elif isinstance(route, routes.LefthookEntry) and not route.is_heard():
            yield Finding("git hooks", FAILING, *lefthook.MUTED.split("; "))
        elif not (folder / hook).exists() and folder.name == "_":
            yield Finding("git hooks", FAILING, "husky is not set up here", "run `npm install`")
        else:
            passed_by = folder != (own := repo.common_dir / "hooks") and has_block(own / hook)
            cause = f"core.hooksPath leads git to {folder}" if passed_by else "missing or disabled"
            yield Finding("git hooks", FAILING, f"{hook} does not reach watchtower: {cause}", _INIT)
    if not silent_hooks(repo) and _needs_runner(repo) and not _runner_starts(repo):
        yield Finding("git hooks", FAILING, "the installation that they call is gone", _INIT)


def _runner_starts(repo: Repo) -> bool:
    command = ["sh", runner_path(repo).as_posix(), "--help"]
    done = subprocess.run(command, cwd=repo.root, stdin=subprocess.DEVNULL, capture_output=True)
    return b"Usage:" in done.stdout


def check_latest_commit(store: Store) -> Iterator[Finding]:
    """The proof that the hooks really run: git's own log of the last commit made here."""
    repo, runner = store.repo, runner_path(store.repo)
    if not runner.exists() or not repo.resolve("HEAD"):
        return
    log = ("--walk-reflogs", "-50", "--no-show-signature", "--date=unix", "--format=%H %gd %gs")
    entries = repo.text("log", *log, "HEAD", "--")
    latest = re.search(r"^(\w+) \S*\{(\d+)\} commit(?: \(initial\))?:", entries, re.MULTILINE)
    if not latest or int(latest[2]) <= runner.stat().st_mtime:
        return
    if not store.ledger.snapshot().mentioning(latest[1]):
        yield Finding(
            "git hooks",
            WARNING,
            f"commit {latest[1][:10]} was not counted",
            "unless it was part of a rebase or the checklist was broken, look for what skips "
            "hooks: HUSKY=0, LEFTHOOK=0, SKIP, or a git client that runs none",
        )


def check_store(store: Store) -> Iterator[Finding]:
    tallies = store.tallies()
    fold = store.examine()
    faults: list[tuple[str, ...]] = []
    if store.repo.data_dir.exists() and not _accepts_writes(store.repo.data_dir / "inbox"):
        remedy = "check its permissions and the free space"
        faults.append((FAILING, f"cannot write in {store.repo.data_dir}", remedy))
    if fold.frozen:
        faults.append((FAILING, *fold.frozen.rsplit("; ", 1)))
    elif fold.due:
        remedy = f"end the process that holds {store.lock_path}, or make the totals writable"
        faults.append((FAILING, "the totals are behind the ledger", remedy))
    if fold.shortfall:
        short = f"{counted(fold.shortfall.runs, 'run')} and {sum(fold.shortfall.fires.values())}"
        message = f"a shortfall: another program left the totals {short} fires below the ledger"
        faults.append((WARNING, message, f"delete {store.totals_path} to rebuild them"))
    findings = [Finding("stats", *fault) for fault in faults]
    agreed = f"the ledger and the totals agree on {counted(tallies.runs, 'run')}"
    yield from findings or [Finding("stats", OK, agreed)]
    yield from _check_tracked(store.repo)
    yield from _check_other_writers(store, tallies)


def _accepts_writes(folder: Path) -> bool:
    probe = (folder if folder.is_dir() else folder.parent) / f".probe-{os.getpid()}"
    try:
        probe.write_bytes(b"probe")
    except OSError:
        return False
    finally:
        if probe.exists():
            probe.unlink()
    return True


def _check_tracked(repo: Repo) -> Iterator[Finding]:
    if repo.text("ls-files", "--", TOTALS_PATH):
        message = "the stats file is tracked, so every commit changes it and branches conflict"
        yield Finding("stats", WARNING, message, f"run `git rm --cached {TOTALS_PATH}` and commit")


def _check_other_writers(store: Store, tallies: Tallies) -> Iterator[Finding]:
    """Counts adopted after our own began mean that two programs may count the same work."""
    own_counts_began = False
    latest = ""
    for event in store.ledger.snapshot().events() if tallies.adoptions else ():
        own_counts_began |= event.get("type") == "run"
        if own_counts_began and event.get("type") == "adopt" and event["at"] in tallies.adoptions:
            latest = event["at"]
    if latest > clock.timestamp(time.time() - _RECENT_SECONDS):
        yield Finding(
            "stats",
            WARNING,
            f"another writer added counts on {latest[:10]}, so some work may be counted twice",
            "turn off the other program's counting, or run `watchtower uninstall`",
        )
