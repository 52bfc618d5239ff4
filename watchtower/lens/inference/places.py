"""Which paths belong to the repository, and what kind of file each one is."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

# The client removes its worktrees when it is done, so git no longer lists them.
_CLIENT_WORKTREE = re.compile(r"\.claude/worktrees/[^/]+/?")
_TEST = re.compile(
    r"(?:^|/)(?:tests?|specs?|__tests__|e2e|testdata|fixtures|\w+Tests?)/"
    r"|(?:^|/)(?:test_|conftest)[^/]*$|(?:[._-](?:test|spec)s?|Tests?|Spec|IT|\.t)\.\w+$"
)
_PROSE = re.compile(r"\.(?:mdx?|rst|txt|adoc)$|(?:^|/)(?:docs?/|README|CHANGELOG)")
_CHANGELOG = re.compile(r"(?:^|/)(?:CHANGELOG|CHANGES|NEWS|HISTORY)(?:\.(?:md|rst|txt))?$")
_NOT_SHIPPED = re.compile(
    r"(?:^|/)(?:qa-dimensions\.yaml|\.env|\.envrc|[^/]*\.local(?:\.\w+)?|local\.properties"
    r"|[^/]*\.override\.ya?ml|[^/]*\.(?:log|out|tmp|bak|orig|pid))$"
    r"|(?:^|/)(?:\.git|\.claude/plans|node_modules|\.?venv|\.cache|__pycache__|DerivedData|\.dart_tool)(?:/|$)"
    r"|^(?:te?mp|scratch|dist|target|_build|\.next|\.gradle|\.terraform)(?:/|$)"
)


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


@lru_cache(maxsize=1000)
def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def is_prose(path: str) -> bool:
    return bool(_PROSE.search(path)) and not path.endswith(("requirements.txt", "CMakeLists.txt"))


def is_changelog(path: str) -> bool:
    return bool(_CHANGELOG.search(path))


@lru_cache(maxsize=1000)
def is_shipped(path: str) -> bool:
    """False for the checklist itself, and for what only sets up one machine."""
    return not _NOT_SHIPPED.search(path)
