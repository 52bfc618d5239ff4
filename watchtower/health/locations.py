"""Where the analysis reads and writes. A clone may hold links to anywhere, so each is checked."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.files import stays_inside

AGENT_FILES = ".claude/agents/*.md"
REVIEWS = "docs/reviews"
DEBT = "TECH_DEBT.md"
FOLDER = "docs/checklist-health"
EVENTS = f"{FOLDER}/events.jsonl"

Warn = Callable[[str], None]


def writable(root: Path, name: str) -> Path:
    if not stays_inside(root, root / name):
        raise WatchtowerError(
            f"{name} leads out of the working tree through a symbolic link; remove the link"
        )
    return root / name


def readable(root: Path, paths: Iterable[Path], warn: Warn) -> list[Path]:
    """The files among `paths` that belong to the repository, in a fixed order."""
    kept = []
    for path in sorted(paths):
        if not stays_inside(root, path):
            warn(f"skipped {shown(root, path)}: a symbolic link leads out of the working tree")
        elif path.is_file():
            kept.append(path)
    return kept


def shown(root: Path, path: Path) -> str:
    """`path` from the repository root if it is inside, in text that can be stored."""
    name = path.relative_to(root) if path.is_relative_to(root) else path
    return os.fsencode(name.as_posix()).decode(errors="replace")
