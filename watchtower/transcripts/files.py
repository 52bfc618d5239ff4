"""Which files in the clients' folders can hold sessions."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_LINES = (".jsonl", ".jsonl.zst")
_DATABASE = re.compile(r"opencode[\w.-]*\.db(?:-wal)?")


def is_database(path: str) -> bool:
    """Or its write-ahead log, which is what changes while a session runs."""
    return bool(_DATABASE.fullmatch(os.path.basename(path)))


def may_hold_sessions(path: str) -> bool:
    return path.endswith(_LINES) or is_database(path)


def has_only_a_database(folder: str) -> bool:
    """Below OpenCode's folder are whole copies of repositories, and no sessions."""
    return os.path.basename(folder) == "opencode"


def transcript_files(path: Path) -> Iterator[Path]:
    """`path` itself, or the files below it that are named like transcripts."""
    if path.is_file():
        yield path
    for folder, below, names in os.walk(path):
        wanted = [name for name in sorted(names) if may_hold_sessions(name)]
        if any(map(is_database, wanted)):
            below.clear()
        files = (Path(folder, name) for name in wanted if not name.endswith("-wal"))
        yield from filter(Path.is_file, files)
