"""What the post-commit shim wrote down about one commit.

Fields end in NUL: the agent session, HEAD, HEAD's latest reflog entries, the
checklist as it was then, and a closing mark that tells a whole note from a half-written one.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

_CLOSING_MARK = b"\0end\0"
# A line of `logs/HEAD`: the old hash, the new one, who and when, and after a tab the subject.
_LOG_LINE = re.compile(r"^[0-9a-f]{40,64} ([0-9a-f]{40,64}) [^\t\n]*\t?(.*)", re.MULTILINE)


class Note(NamedTuple):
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
    # The hook of release 0.1.0 leaves byte-order marks where `i18n.logOutputEncoding` is UTF-16.
    unmarked = (re.sub(rb"(?m)^[\xfe\xff]+", b"", field) for field in fields[:3])
    session, head, reflog = (os.fsdecode(field).strip() for field in unmarked)
    return Note(path.name, written, session, head, _newest_first(reflog), fields[3])


def _newest_first(reflog: str) -> str:
    """As `git log` prints it, if the shim copied the end of the file."""
    entries = reversed(_LOG_LINE.findall(reflog))
    return "\n".join(f"{sha} {subject}" for sha, subject in entries if sha.strip("0")) or reflog
