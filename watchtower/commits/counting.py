"""The ledger events for a commit that post-commit noted."""

from collections.abc import Callable, Collection

from watchtower import clock
from watchtower.checklist.model import Checklist
from watchtower.commits import objects
from watchtower.commits.kinds import Amend, classify
from watchtower.commits.note import Note
from watchtower.commits.objects import Commit
from watchtower.commits.trailers import Earlier, TrailerReader
from watchtower.git.changes import commit_diff
from watchtower.git.repo import Repo
from watchtower.store import events, runs
from watchtower.store.events import Event, Origin
from watchtower.store.runs import CountedCommit, RunIndex
from watchtower.store.store import Store


def commit_events(
    store: Store,
    note: Note,
    checklist: Checklist,
    printed: Collection[str],
    warn: Callable[[str], None],
) -> list[Event]:
    """`printed` names the dimensions that pre-commit showed to a person.

    Nothing for a commit that is already in the ledger, so a note can be read twice.
    """
    repo, ledger = store.repo, store.ledger.snapshot()
    # A reset and recommit within one second repeats the SHA, but not the reflog that led to it.
    occasion = events.digest(note.reflog or (note.name, note.written))
    logged = [line.partition(" ")[0] for line in note.reflog.split("\n")[1:2]]
    known = objects.by_hash(repo, note.head, *logged)
    index = RunIndex(ledger, note.head, *logged, *(commit.work for commit in known.values()))
    same_sha = index.by_key[note.head]
    kind = classify(note, lambda sha: known[sha].parents if sha in known else None)
    if kind is None or any(run.get("occasion", occasion) == occasion for run in same_sha):
        return []

    # A commit that was amended and pruned already is still a run. The amend adds its fires.
    commit = known.get(note.head)
    fired = checklist.fired_names(*commit_diff(repo, note.head)) if commit else []
    at, checks = clock.timestamp(note.written), checklist.quoted_checks
    identity = events.digest("commit", note.head, len({run["id"] for run in same_sha}))
    origin = Origin(commit=note.head, occasion=occasion)
    before, earlier = None, Earlier()
    if isinstance(kind, Amend):
        replaced = known.get(kind.replaced)
        before = index.counted(kind.replaced) or _counted_before_rebase(repo, index, replaced)
        messages = [replaced.message] if replaced else []
        earlier = Earlier([kind.replaced], messages, before.declared if before else {})
    trailers = TrailerReader(store, checklist, warn, backfilling=False)
    if commit:
        origin |= index.work_fields(commit.work, before)
        if declared := trailers.read(commit, at, note.session, earlier, occasion):
            origin["declared"] = declared
    seen_before = before.shown_to_person if before else []
    if note.session:
        origin["session"] = note.session
    elif shown := [name for name in fired if name in printed and name not in seen_before]:
        origin["shown"] = runs.version_ids(checks, shown)

    # The commit's own event marks the note as done, so it goes last.
    found = [*runs.unseen_versions(ledger, at, checks), *trailers.events]
    if before:
        newly = [name for name in fired if name not in before.fired]
        return [*found, events.amend(at, newly, identity, before.change, **origin)]
    return found if isinstance(kind, Amend) else [*found, events.run(at, fired, identity, **origin)]


def _counted_before_rebase(
    repo: Repo, index: RunIndex, commit: Commit | None
) -> CountedCommit | None:
    if commit is None:
        return None
    for run in reversed(index.by_key[commit.work]):
        if repo.run("merge-base", "--is-ancestor", run["commit"], commit.sha).returncode:
            return index.counted(run["commit"])
    return None
