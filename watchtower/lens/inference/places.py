"""Which paths belong to the repository."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

# The client removes its worktrees when it is done, so git no longer lists them.
_CLIENT_WORKTREE = re.compile(r"\.claude/worktrees/[^/]+/?")


class Places:
    def __init__(self, roots: Sequence[Path]) -> None:
        names = {name for root in roots for name in (str(root), os.path.realpath(root))}
        # Longest first: one worktree may lie inside another.
        self._prefixes = sorted((name.rstrip("/") + "/" for name in names), key=len, reverse=True)
        self.relative = lru_cache(maxsize=256)(self._relative)

    def _relative(self, path: str) -> str | None:
        """`path` from its worktree's root, which is itself ""; None outside the repository."""
        path = (os.path.normpath(path) if ".." in path else path) + "/"
        for prefix in self._prefixes:
            if path.startswith(prefix):
                inside = path[len(prefix) : -1]
                worktree = _CLIENT_WORKTREE.match(inside)
                return inside[worktree.end() :] if worktree else inside
        return None

    def holds(self, path: str) -> bool:
        return self.relative(path) is not None
