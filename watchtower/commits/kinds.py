"""Tells new work from an amend, and both from commits that only move existing work."""

import re
from collections.abc import Callable
from typing import NamedTuple

from watchtower.commits.note import Note

_MOVES_WORK = re.compile(
    r"(commit \((merge|cherry-pick)\)|cherry-pick|revert|am|checkout|reset|clone):"
    r"|(merge|pull|rebase)( .*)?:"
)


class Work(NamedTuple):
    amends: str = ""  # the commit that it replaces; empty for a new commit


def classify(note: Note, parents_of: Callable[[str], list[str] | None]) -> Work | None:
    """None for what does not count. The shim has already left out rebases.

    `parents_of` gives None for a commit that git has pruned since.
    """
    entries = [line.partition(" ") for line in note.reflog.split("\n")]
    logged = entries[0][0] == note.head
    subject = entries[0][2] if logged else ""
    previous = entries[1][0] if logged and len(entries) > 1 else ""
    parents = parents_of(note.head)
    if _MOVES_WORK.match(subject) or len(parents or ()) > 1:
        return None
    if subject.startswith("commit (amend):"):
        return Work(previous) if previous else None
    if subject.startswith(("commit:", "commit (initial):")):
        return Work()
    if parents is None:
        return None
    # GIT_REFLOG_ACTION replaces the prefix, but an amend still takes its predecessor's parents.
    return Work(previous if previous and parents_of(previous) == parents else "")
