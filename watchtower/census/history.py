"""What one pass over history tells: reasons given in commits, and which files change together."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from watchtower.census.languages import is_source
from watchtower.census.passages import MAX_CHARACTERS, Passage, Setting
from watchtower.census.scope import Scope, is_own_source
from watchtower.git.history import Change, described
from watchtower.git.messages import is_routine
from watchtower.git.repo import Repo
from watchtower.paths import is_test

MAX_COMMITS = 50_000
_FOCUSED = 8  # a commit to more source files than this says little about any one of them

_BOILERPLATE = re.compile(
    r"^(?:[\w-]+-(?:by|id|to|on|checkpoint|session):|\(cherry picked|🤖|    |\t).*$| \(#\d+\)$",
    re.IGNORECASE | re.MULTILINE,
)
_PATCH = ("--format=", "-U0", "--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature")


@dataclass
class History:
    commits: int = 0
    changes: Counter[str] = field(default_factory=Counter)
    together: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # For each commit that gave a message, its files: today's name, and the name then.
    touched: dict[str, dict[str, str]] = field(default_factory=dict)
    tests: dict[str, str] = field(default_factory=dict)  # one that such a commit changed too

    def companions(self, file: str) -> list[str]:
        """The files that change in at least two of five commits to `file`."""
        enough = max(3, 0.4 * self.changes[file])
        return [name for name, times in self.together[file].most_common(3) if times >= enough]

    def messages(self, repo: Repo, scope: Scope) -> Iterator[Passage]:
        """Walks history, newest first, noting the rest on the way."""
        sources, tracked = set(scope.sources), set(scope.tracked)
        renamed: dict[str, str] = {}
        shallow = repo.is_shallow()
        for commit in described(repo, MAX_COMMITS):
            self.commits += 1
            names = dict(_names_today(commit.changes, renamed))
            own = [n for n in names if n in sources or (n in tracked and is_own_source(n))]
            deleted = [c.path for c in commit.changes if c.status == "D" and c.path not in tracked]
            if len(own) + len(deleted) > _FOCUSED:
                continue
            self.changes.update(own)
            for one, other in permutations(own, 2):
                self.together[one][other] += 1
            about = [name for name in own if name in sources]
            about += [name for name in deleted if scope.covers(name)]
            # The edge of a shallow clone only seems to add everything.
            if about and (commit.has_parent or not shallow) and not is_routine(commit.message):
                self.touched[commit.sha] = {name: names.get(name, name) for name in about}
                if test := next((n for n in names if is_test(n) and is_source(n)), None):
                    self.tests[commit.sha] = test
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


def changed_lines(repo: Repo, commit: str, path: str) -> tuple[set[str], set[str]]:
    """The telling lines that a commit added to a file, and those it removed."""
    patch = repo.run("--literal-pathspecs", "show", *_PATCH, commit, "--", path).stdout
    lines = os.fsdecode(patch).partition("\n@@")[2].split("\n")
    added, removed = ({ln[1:].strip() for ln in lines if ln[:1] == sign} for sign in "+-")
    return _telling(added - removed), _telling(removed - added)


def _telling(lines: set[str]) -> set[str]:
    return {line for line in lines if len(line) > 12}
