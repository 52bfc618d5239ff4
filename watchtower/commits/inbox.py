"""Notes wait in the inbox until their events are in the ledger.

Any number of processes may empty it at once, and any may be killed: a note is removed only after
its events are written, and reading it again adds nothing.
"""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchtower.commits.note import Note, read_note
from watchtower.errors import WatchtowerError
from watchtower.git.repo import GitError, Repo
from watchtower.store.store import Store

_ABANDONED_AFTER_SECONDS = 3600
_HASH = re.compile(r"[0-9a-f]{40,64}")


def waiting_notes(repo: Repo) -> list[tuple[Path, Note]]:
    """Oldest first, so that an amend finds the commit that it replaces."""
    waiting = []
    for path in (repo.data_dir / "inbox").glob("*"):
        with suppress(FileNotFoundError):
            if note := read_note(path):
                waiting.append((path, note))
            elif path.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
                path.unlink()
    # Where file times are coarse, a commit still appears in the reflog of those after it.
    heads = {note.head for _, note in waiting}

    def order(note: Note) -> tuple[float, int]:
        return note.written, sum(
            line.partition(" ")[0] in heads for line in note.reflog.split("\n")
        )

    return sorted(waiting, key=lambda pair: order(pair[1]))


def count_waiting_commits(store: Store, warn: Callable[[str], None]) -> None:
    for path, note in waiting_notes(store.repo):
        if not path.exists():
            continue
        printed = _printed_before(store.repo, note)
        try:
            _count(store, note, {name for names in printed.values() for name in names}, warn)
        except GitError as error:
            if note.written > time.time() - _ABANDONED_AFTER_SECONDS:
                warn(f"commit {note.head[:10]} will be counted later: {error}")
                continue
            warn(_not_counted(f"commit {note.head[:10]}", error))
        for done in (path, *printed):
            done.unlink(missing_ok=True)


def _count(store: Store, note: Note, printed: set[str], warn: Callable[[str], None]) -> None:
    # Imported here because the inbox is nearly always empty when a command looks.
    from watchtower.checklist.committed import load_noted
    from watchtower.checklist.load import BrokenChecklist
    from watchtower.commits.counting import commit_events

    if not _HASH.fullmatch(note.head):
        warn(_not_counted("a commit", "the hook could not read its hash"))
        return
    with suppress(BrokenChecklist):  # pre-commit has said so
        checklist = load_noted(store.repo, note.checklist, note.head, note.written)
        store.ledger.append(commit_events(store, note, checklist, printed, warn))


def _not_counted(what: str, cause: WatchtowerError | str) -> str:
    return f"{what} was not counted: {cause}; run `watchtower backfill --commits`"


def _printed_before(repo: Repo, note: Note) -> dict[Path, list[str]]:
    """The dimensions that pre-commit has shown to a person since the commit before this one."""
    printed = {}
    for path in () if note.session else (repo.data_dir / "printed").glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime <= note.written:
                printed[path] = path.read_text("utf-8", "replace").split("\n")
    return printed
