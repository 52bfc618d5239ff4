"""Patches as the text before and the text after, which is how a step holds an edit."""

import re
from collections.abc import Iterator

_HUNK_HEADER = re.compile(r"^@@.*\n?", re.MULTILINE)
_FILE_HEADER = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)\n?", re.MULTILINE)


def diff_edits(diff: str) -> Iterator[tuple[str, str]]:
    """Each hunk of one file's unified diff, context included."""
    before, *hunks = _HUNK_HEADER.split(diff)
    for hunk in hunks if before.startswith(("--- ", "diff ")) else [before, *hunks]:
        lines = hunk.split("\n")
        old = "\n".join(line[1:] for line in lines if line.startswith((" ", "-")))
        new = "\n".join(line[1:] for line in lines if line.startswith((" ", "+")))
        if old != new:
            yield old, new


def patch_edits(patch: str) -> Iterator[tuple[str, str, str]]:
    """The path, too, of each hunk in the `*** Begin Patch` format."""
    pieces = _FILE_HEADER.split(patch)[1:]
    for path, diff in zip(pieces[::2], pieces[1::2], strict=True):
        for old, new in list(diff_edits(diff)) or [("", "")]:
            yield path.strip(), old, new
