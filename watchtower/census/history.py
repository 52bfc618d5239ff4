"""What history tells: reasons given in commits, tests that came with them, lost files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from watchtower.census.passages import MAX_CHARACTERS, Passage, Setting
from watchtower.census.scope import Scope, is_own_source
from watchtower.git.history import Change, described, is_partial_clone
from watchtower.git.messages import is_routine
from watchtower.git.patches import Patch, literal, patches
from watchtower.git.repo import GitError, Repo
from watchtower.paths import is_test

MAX_COMMITS = 50_000
_FOCUSED = 8  # a commit to more source files than this says little about any one of them

_BOILERPLATE = re.compile(
    r"^(?:[\w-]+-(?:by|id|to|on|checkpoint|session):|\(cherry picked|🤖|    |\t).*$| \(#\d+\)$",
    re.IGNORECASE | re.MULTILINE,
)
_LAYOUT = str.maketrans("", "", " \t\r'\"\\;,(){}")
_SNAPSHOTS, _SNAPSHOT_LINES = 12, 500_000


class Edit(NamedTuple):
    """The gist of the telling lines that a commit added to a file, and those it removed."""

    added: set[str]
    removed: set[str]
    age: int  # seconds before HEAD

    @property
    def lines(self) -> set[str]:
        return self.added or self.removed


@dataclass
class History:
    commits: list[str] = field(default_factory=list)  # newest first
    changes: Counter[str] = field(default_factory=Counter)
    # For each commit that gave a message, its files: today's name, and the name then.
    touched: dict[str, dict[str, str]] = field(default_factory=dict)
    tests: dict[str, str] = field(default_factory=dict)  # one that a commit changed too
    # For each path that was renamed or deleted: the last such commit, and today's name.
    removed: dict[str, tuple[str, str]] = field(default_factory=dict)

    def tested(self) -> set[str]:
        """The commits that changed a test, and those beside one that changed nothing else."""
        found = set(self.tests)
        for index, commit in enumerate(self.commits):
            if commit in self.tests and commit not in self.touched:
                found.update(self.commits[max(0, index - 1) : index + 2])
        return found

    def snapshots(self, lines: int) -> list[str]:
        """Evenly spaced commits, fewer in a project of many `lines`."""
        count = min(_SNAPSHOTS, _SNAPSHOT_LINES // (lines + 1) + 1, len(self.commits) - 1)
        return [self.commits[n * (len(self.commits) - 1) // count] for n in range(1, count + 1)]

    def messages(self, repo: Repo, scope: Scope) -> Iterator[Passage]:
        """Walks history, newest first, noting the rest on the way."""
        sources, tracked = set(scope.sources), set(scope.tracked)
        renamed: dict[str, str] = {}
        shallow = repo.is_shallow()
        for commit in described(repo, MAX_COMMITS):
            self.commits.append(commit.sha)
            names = dict(_names_today(commit.changes, renamed))
            if test := next(filter(is_test, names), None):
                self.tests[commit.sha] = test
            for change in commit.changes:
                if change.status in "DR":
                    successor = renamed.get(change.before, "") * (change.status == "R")
                    self.removed.setdefault(change.before, (commit.sha, successor))
            own = [n for n in names if n in sources or (n in tracked and is_own_source(n))]
            deleted = [c.path for c in commit.changes if c.status == "D" and c.path not in tracked]
            if len(own) + len(deleted) > _FOCUSED:
                continue
            self.changes.update(own)
            about = [name for name in own if name in sources]
            about += [name for name in deleted if scope.covers(name)]
            # The edge of a shallow clone only seems to add everything.
            if about and (commit.has_parent or not shallow) and not is_routine(commit.message):
                self.touched[commit.sha] = {name: names.get(name, name) for name in about}
                text = _BOILERPLATE.sub("", commit.message[:MAX_CHARACTERS]).strip()
                yield Passage(about[0], None, None, text, Setting.COMMIT, commit=commit.sha)


def _names_today(changes: Iterable[Change], renamed: dict[str, str]) -> Iterator[tuple[str, str]]:
    moves = {}
    for change in changes:
        today = renamed.get(change.path, change.path)
        if change.status == "R":
            moves[change.before] = today
        yield today, change.path
    renamed |= moves


def edits(repo: Repo, wanted: dict[str, dict[str, str]]) -> dict[str, dict[str, Edit]]:
    """By commit and today's name of a file. `wanted` gives the name then.

    Empty in a partial clone, where reading an old patch would download it.
    """
    found: dict[str, dict[str, Edit]] = {}
    if not wanted or is_partial_clone(repo):
        return found
    names = literal({then for files in wanted.values() for then in files.values()})
    with suppress(GitError):
        now = int(repo.text("log", "-1", "--format=%ct"))
        read = patches(repo, ["--no-walk=unsorted", *wanted], names)
        for commit, files in wanted.items():
            patch = next((read[sha] for sha in read if sha.startswith(commit)), None)
            found[commit] = {file: _edit(patch, then, now) for file, then in files.items() if patch}
    return found


def _edit(patch: Patch, path: str, now: int) -> Edit:
    hunks = [hunk for hunk in patch.hunks if hunk.path == path]
    added = {gist(line) for hunk in hunks for line in hunk.added}
    removed = {gist(line) for hunk in hunks for line in hunk.removed}
    return Edit(_telling(added - removed), _telling(removed - added), max(0, now - patch.time))


def gist(line: str) -> str:
    """What is left of a line whatever a formatter does to it."""
    return line.translate(_LAYOUT)


def _telling(lines: set[str]) -> set[str]:
    return {line for line in lines if len(line) > 10}
