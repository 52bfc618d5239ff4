"""Notes wait in the inbox until their events are in the ledger.

Any number of processes may empty it at once, and any may be killed: a note is removed only after
its events are written, and reading it again adds nothing.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchtower.commits.note import Note, read_note
from watchtower.git.repo import GitError, Repo
from watchtower.store.store import Store

_ABANDONED_AFTER_SECONDS = 3600
_NO_SUCH_OBJECT = 1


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
        # Imported here because the inbox is nearly always empty when a command looks.
        from watchtower.checklist.committed import load_noted
        from watchtower.checklist.load import BrokenChecklist
        from watchtower.commits.counting import commit_events

        if not path.exists():
            continue
        try:
            checklist = load_noted(store.repo, note.checklist, note.head, note.written)
            store.ledger.append(commit_events(store, note, checklist, warn))
        except BrokenChecklist:
            pass  # pre-commit has said so
        except GitError as error:
            if store.repo.run("cat-file", "-e", note.head).returncode != _NO_SUCH_OBJECT:
                warn(f"commit {note.head[:10]} will be counted later: {error}")
                continue
        path.unlink(missing_ok=True)
