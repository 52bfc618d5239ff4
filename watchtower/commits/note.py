"""What the post-commit shim wrote down about one commit.

Fields end in NUL: the agent session, HEAD, HEAD's latest reflog entries, the
checklist as it was then, and a closing mark that tells a whole note from a half-written one.
"""

import os
from dataclasses import dataclass
from pathlib import Path

_CLOSING_MARK = b"\0end\0"


@dataclass(frozen=True)
class Note:
    name: str
    written: float
    session: str
    head: str
    reflog: str  # one "SHA SUBJECT" a line, newest first; empty when git keeps none
    checklist: bytes


def read_note(path: Path) -> Note | None:
    """None while the note is not whole."""
    content, written = path.read_bytes(), path.stat().st_mtime
    fields = content.removesuffix(_CLOSING_MARK).split(b"\0", 3)
    if not content.endswith(_CLOSING_MARK) or len(fields) < 4:
        return None
    session, head, reflog = (os.fsdecode(field).strip() for field in fields[:3])
    return Note(path.name, written, session, head, reflog, fields[3])
