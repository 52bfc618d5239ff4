"""Finds the commits that no hook saw."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from watchtower import clock
from watchtower.commits import objects
from watchtower.commits.objects import Commit
from watchtower.commits.rewrites import Counted, find_rewrites
from watchtower.files import write_atomically
from watchtower.git.repo import GitError, Repo
from watchtower.store import runs
from watchtower.store.ledger import Snapshot
from watchtower.store.store import Store

MOST_LOOKED_AT = 200  # by `waiting_commits`, which every `status` calls

_RECENT_BYTES = 2**20  # of the ledger: about 4,000 events
_MOST_COUNTED = 20_000  # that a rewrite is looked for among
_SECONDS_TO_A_SQUASH = 90 * 86_400
_REVERT = re.compile(r"(?:Revert|Reapply) .*\nThis reverts commit [0-9a-f]{7}", re.DOTALL)
_WORKSPACE_AUTHOR = "gitbutler@gitbutler.com"  # its commits only hold the open branches together


class Waiting(NamedTuple):
    commits: int = 0
    own: int = 0  # those of them that this clone's user committed


class Uncounted(NamedTuple):
    commits: list[Commit]  # oldest first
    rewrites: dict[str, list[str]]  # for those that are not new work, the hashes that they repeat


class Start(NamedTuple):
    """When watchtower was set up in this clone."""

    time: int
    head: str = ""


def note_start(store: Store) -> None:
    """For `init`, before it installs the hooks. Only the first time is kept."""
    start = find_start(store) or Start(int(time.time()), store.repo.resolve("HEAD") or "")
    write_atomically(store.repo.data_dir / "start.json", json.dumps(start._asdict()).encode())


def find_start(store: Store) -> Start | None:
    with suppress(OSError, ValueError, TypeError):
        return Start(**json.loads((store.repo.data_dir / "start.json").read_bytes()))
    # Release 0.1.0 did not note it. Its second may hold commits from before, so it is left out.
    with suppress(OSError, KeyError, ValueError):
        installed = (store.repo.data_dir / "hooks/run").stat().st_mtime
        hooked = (e["at"] for e in store.ledger.snapshot().events() if "occasion" in e)
        first = datetime.fromisoformat(next(hooked, clock.timestamp())).timestamp()
        return Start(int(min(installed, first)) + 1)
    return None


def waiting_commits(store: Store) -> Waiting:
    """The new work among HEAD's latest commits since `init`. Empty the inbox first."""
    start = find_start(store)
    try:
        found = since(store, start, MOST_LOOKED_AT) if start else Uncounted([], {})
    except GitError:
        return Waiting()
    new = [commit for commit in found.commits if commit.sha not in found.rewrites]
    user = (store.repo.config("user.email") or "").lower() if new else ""
    return Waiting(len(new), sum(commit.committer == user for commit in new))


def since(store: Store, start: Start, most: int = 0) -> Uncounted:
    bounds = ["HEAD", *([f"^{start.head}"] if start.head else [])]
    limits = [f"--max-age={start.time}", *([f"--max-count={most}"] if most else [])]
    commits = _walk(store.repo, bounds, *limits)
    later = [commit for commit in commits if commit.time >= start.time]
    return among(store, later, ["HEAD"], only_recent=bool(most))


def within(store: Store, bounds: Sequence[str]) -> Uncounted:
    tips = [bound for bound in bounds if not bound.startswith("^")]
    return among(store, _walk(store.repo, bounds), tips)


def among(
    store: Store, commits: list[Commit], tips: Sequence[str], only_recent: bool = False
) -> Uncounted:
    """`only_recent` looks for their originals in the end of the ledger alone."""
    ledger, repo = store.ledger.snapshot(), store.repo
    commits = [commit for commit in commits if _can_be_work(commit)]
    known = ledger.known_commits(commit.sha for commit in commits)
    commits = [commit for commit in commits if commit.sha not in known]
    if not commits:
        return Uncounted([], {})
    left_out = _in_pulled_totals(repo, ledger)
    with suppress(FileNotFoundError):  # where a shallow clone is cut, every file looks new
        left_out.update((repo.common_dir / "shallow").read_text().split())
    commits = [commit for commit in commits if commit.sha not in left_out]
    oldest = min([time.time(), *(commit.time for commit in commits)]) - _SECONDS_TO_A_SQUASH
    counted = _counted_since(ledger, clock.timestamp(max(0, oldest)), only_recent)
    return Uncounted(commits, find_rewrites(repo, commits, counted, tips))


def _in_pulled_totals(repo: Repo, ledger: Snapshot) -> set[str]:
    """A teammate who commits their totals has counted their own earlier commits in them."""
    adoptions = (event for event in ledger.mentioning('"pulled":"') if event["type"] == "adopt")
    bringers = objects.by_hash(repo, *filter(None, (one.get("pulled") for one in adoptions)))
    covered: set[str] = set()
    for committer in {commit.committer for commit in bringers.values()}:
        parents = [
            p for one in bringers.values() if one.committer == committer for p in one.parents
        ]
        theirs = objects.walk(repo, "-i", "-F", f"--committer=<{committer}>", revisions=parents)
        covered.update(commit.sha for commit in theirs)
    return covered


def _walk(repo: Repo, bounds: Sequence[str], *limits: str) -> list[Commit]:
    return objects.walk(repo, "--no-merges", "--topo-order", "--reverse", *limits, revisions=bounds)


def _can_be_work(commit: Commit) -> bool:
    is_revert = _REVERT.match(commit.message)
    return len(commit.parents) < 2 and not is_revert and commit.author != _WORKSPACE_AUTHOR


def _counted_since(ledger: Snapshot, at: str, only_recent: bool) -> dict[str, Counted]:
    counted: dict[str, Counted] = {}
    for run in runs.of_commits(ledger.latest(_RECENT_BYTES if only_recent else ledger.end.offset)):
        if run["at"] >= at:
            counted[run["commit"]] = Counted(run.get("change", run["id"]), run.get("work", ""))
        if len(counted) == 2 * _MOST_COUNTED:
            counted = dict(list(counted.items())[_MOST_COUNTED:])
    return counted
