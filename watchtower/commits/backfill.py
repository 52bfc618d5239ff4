"""Counts the commits that no hook saw, against today's checklist."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from watchtower import clock
from watchtower.checklist.model import Checklist
from watchtower.commits import objects, waiting
from watchtower.commits.objects import Commit
from watchtower.commits.trailers import Earlier, TrailerReader
from watchtower.commits.waiting import Uncounted
from watchtower.git import history
from watchtower.git.changes import commit_diff
from watchtower.git.repo import GitError, Repo
from watchtower.store import events, runs
from watchtower.store.events import Event, Origin
from watchtower.store.runs import RunIndex
from watchtower.store.store import Store

_COMMITS_AT_ONCE = 500


@dataclass
class Backfill:
    new: list[str] = field(default_factory=list)  # the commits that count as runs
    rewritten: list[str] = field(default_factory=list)  # those whose work was already counted
    declared: Counter[str] = field(default_factory=Counter)  # by the type of event
    events: list[Event] = field(default_factory=list)


def uncounted(store: Store, revisions: str | None) -> Uncounted:
    """By default those of HEAD since `init`, or all of them if it has not been run."""
    if not revisions and (start := waiting.find_start(store)):
        return waiting.since(store, start)
    return waiting.within(store, history.resolve_range(store.repo, revisions or "HEAD"))


def count_for_session(
    store: Store,
    checklist: Checklist,
    revisions: Iterable[str],
    session: str,
    warn: Callable[[str], None],
) -> Backfill:
    """Count commits that an agent made with the git hooks off. It is safe to repeat."""
    commits = objects.walk(store.repo, "--no-walk", "--reverse", revisions=revisions)
    found = waiting.among(store, commits, [commit.sha for commit in commits], only_recent=True)
    backfill = plan(store, checklist, found, warn, session)
    store.record(backfill.events)
    return backfill


def plan(
    store: Store,
    checklist: Checklist,
    found: Uncounted,
    warn: Callable[[str], None],
    session: str = "",
    progress: Callable[[list[Commit]], Iterable[Commit]] = iter,
) -> Backfill:
    """The events that would count `found`. Nothing is written."""
    repo, ledger, backfill = store.repo, store.ledger.snapshot(), Backfill()
    originals = {sha for group in found.rewrites.values() for sha in group}
    index = RunIndex(ledger, *originals, *(commit.work for commit in found.commits))
    old = objects.by_hash(repo, *originals)
    trailers = TrailerReader(store, checklist, warn, backfilling=True)
    counted = []
    for commit, fired in _with_fired(repo, checklist, progress(found.commits)):
        at = min(clock.timestamp(commit.time), clock.timestamp())
        repeats = found.rewrites.get(commit.sha, [])
        parts = list(filter(None, map(index.counted, repeats)))
        earlier = Earlier(
            repeats,
            [old[sha].message for sha in repeats if sha in old],
            {key: catch for part in parts for key, catch in part.declared.items()},
        )
        origin = Origin(commit=commit.sha, backfilled=True, work=commit.work)
        if declared := trailers.read(commit, at, session, earlier):
            origin["declared"] = declared
        if session:
            origin["session"] = session
        identity = events.digest("commit", commit.sha, 0)
        counted.append(index.new_run(at, fired, identity, parts, origin))
        (backfill.rewritten if parts else backfill.new).append(commit.sha)
    if counted:
        versions = runs.unseen_versions(ledger, clock.timestamp(), checklist.quoted_checks)
        backfill.events = [*versions, *trailers.events, *counted]
    backfill.declared = trailers.declared
    return backfill


def _with_fired(
    repo: Repo, checklist: Checklist, commits: Iterable[Commit]
) -> Iterator[tuple[Commit, list[str]]]:
    commits, offline = iter(commits), history.offline(repo)
    while batch := list(islice(commits, _COMMITS_AT_ONCE)):
        changes = history.by_hash(repo, (commit.sha for commit in batch))
        for commit in batch:
            if commit.sha not in changes:
                raise GitError(history.lacking_history(repo) or f"cannot read commit {commit.sha}")
            lines = partial(_changed_lines, offline, commit.sha)
            yield commit, checklist.fired_names(changes[commit.sha].paths, lines)


def _changed_lines(repo: Repo, sha: str, paths: list[str]) -> dict[str, bytes]:
    lines = commit_diff(repo, sha).lines
    found = lines(paths) if lines else {}
    # A path without its lines would count as matching.
    if not found.keys() >= set(paths) and history.is_partial_clone(repo):
        raise GitError(history.lacking_history(repo))
    return found
