"""The ledger events for a commit that post-commit noted."""

from collections.abc import Callable, Collection

from watchtower import clock
from watchtower.checklist.model import Checklist
from watchtower.commits import objects
from watchtower.commits.kinds import classify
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
    work = classify(note, lambda sha: known[sha].parents if sha in known else None)
    if work is None:
        return []
    commit, replaced = known.get(note.head), known.get(work.amends)
    works = {one.work for one in (commit, replaced) if one}
    index = RunIndex(ledger, note.head, *works, *filter(None, [work.amends]))
    same_sha = index.by_key[note.head]
    if any(run.get("occasion", occasion) == occasion for run in same_sha):
        return []

    # A commit that was amended and pruned already is still a run. The amend adds its fires.
    fired = checklist.fired_names(*commit_diff(repo, note.head)) if commit else []
    at, checks = clock.timestamp(note.written), checklist.quoted_checks
    identity = events.digest("commit", note.head, len({run["id"] for run in same_sha}))
    origin = Origin(commit=note.head, occasion=occasion)
    before, earlier = None, Earlier()
    if work.amends:
        before = index.counted(work.amends) or _counted_before_rebase(repo, index, replaced)
        messages = [replaced.message] if replaced else []
        earlier = Earlier([work.amends], messages, before.declared if before else {})
    trailers = TrailerReader(store, checklist, warn, backfilling=False)
    if commit:
        origin["work"] = commit.work
        if declared := trailers.read(commit, at, note.session, earlier, occasion):
            origin["declared"] = declared
    seen_before = before.shown_to_person if before else []
    if note.session:
        origin["session"] = note.session
    elif shown := [name for name in fired if name in printed and name not in seen_before]:
        origin["shown"] = runs.version_ids(checks, shown)

    # The commit's own event marks the note as done, so it goes last.
    found = [*runs.unseen_versions(ledger, at, checks), *trailers.events]
    if work.amends and not before:
        return found
    return [*found, index.new_run(at, fired, identity, [before] if before else [], origin)]


def _counted_before_rebase(
    repo: Repo, index: RunIndex, commit: Commit | None
) -> CountedCommit | None:
    if commit is None:
        return None
    for run in reversed(index.by_key[commit.work]):
        if repo.run("merge-base", "--is-ancestor", run["commit"], commit.sha).returncode:
            return index.counted(run["commit"])
    return None
