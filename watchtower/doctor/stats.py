"""Whether the ledger takes events, and the stats file follows it."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from watchtower import clock
from watchtower.doctor.findings import Finding, Level
from watchtower.git.repo import Repo
from watchtower.store.store import TOTALS_PATH, Store
from watchtower.store.tallies import Tallies
from watchtower.text import counted

_RECENT_SECONDS = 30 * 86_400


def check_stats(store: Store) -> Iterator[Finding]:
    tallies = store.tallies()
    fold = store.examine()
    faults: list[tuple[Level, str, str]] = []
    if store.repo.data_dir.exists() and not _accepts_writes(store.repo.data_dir / "inbox"):
        remedy = "check its permissions and the free space"
        faults.append((Level.FAILING, f"cannot write in {store.repo.data_dir}", remedy))
    if fold.frozen:
        cause, _, remedy = fold.frozen.partition("; ")
        faults.append((Level.FAILING, cause, remedy))
    elif fold.due:
        remedy = f"end the process that holds {store.lock_path}, or make the totals writable"
        faults.append((Level.FAILING, "the totals are behind the ledger", remedy))
    if fold.shortfall:
        short = f"{counted(fold.shortfall.runs, 'run')} and {sum(fold.shortfall.fires.values())}"
        message = f"a shortfall: another program left the totals {short} fires below the ledger"
        faults.append((Level.WARNING, message, f"delete {store.totals_path} to rebuild them"))
    findings = [Finding("stats", *fault) for fault in faults]
    agreed = f"the ledger and the totals agree on {counted(tallies.runs, 'run')}"
    yield from findings or [Finding("stats", Level.OK, agreed)]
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
        yield Finding(
            "stats", Level.WARNING, message, f"run `git rm --cached {TOTALS_PATH}` and commit"
        )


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
            Level.WARNING,
            f"another writer added counts on {latest[:10]}, so some work may be counted twice",
            "turn off the other program's counting, or run `watchtower uninstall`",
        )
