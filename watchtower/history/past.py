"""Recent commits, held in little memory, for drafting dimensions from."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple

from watchtower.git import history
from watchtower.git.messages import is_routine
from watchtower.git.repo import Repo
from watchtower.masking import masked_line

SWEEPING = 30  # paths; a larger commit says little about any one of them
_FILES_AT_ONCE = 50
_BLOB = re.compile(rb"\w+ \w+ (\d+)\n")


class PastCommit(NamedTuple):
    sha: str
    author: str
    subject: str  # not yet masked
    paths: tuple[str, ...]
    is_fix: bool
    is_routine: bool

    @property
    def cited(self) -> str:
        return f"{self.sha[:10]} {masked_line(self.subject, 100)}"


class Past(NamedTuple):
    commits: list[PastCommit]  # newest first
    present: list[str]  # the files that exist where they end
    original: list[str]  # and those where they begin
    tip: str


def texts_at(repo: Repo, commit: str, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each path and its text. From the first file that the clone lacks, some may be left out."""
    wanted = [path for path in paths if "\n" not in path]
    for start in range(0, len(wanted), _FILES_AT_ONCE):
        batch = wanted[start : start + _FILES_AT_ONCE]
        names = os.fsencode("".join(f"{commit}:{path}\n" for path in batch))
        output = BytesIO(history.offline(repo).run("cat-file", "--batch", stdin=names).stdout)
        for path in batch:
            if header := _BLOB.fullmatch(output.readline()):
                yield path, output.read(int(header[1]) + 1).decode(errors="replace")


def lines_holding(repo: Repo, commit: str, texts: Iterable[str], suffix: str) -> Counter[str]:
    """For each file with that suffix, how many of its lines hold one of `texts`."""
    wanted = (argument for text in texts for argument in ("-e", text))
    options = ("-zcIF", "--no-color", "--no-recurse-submodules", *wanted)
    listing = history.offline(repo).run("grep", *options, commit, "--", f"*{suffix}").stdout
    rows = re.findall(r"[^:]*:([^\0]*)\0(\d+)\n", os.fsdecode(listing))
    return Counter({path: int(count) for path, count in rows})


def read_past(repo: Repo, revisions: str, most: int) -> Past:
    bounds = history.resolve_range(repo, revisions)
    commits = [
        PastCommit(
            one.sha,
            sys.intern(one.author),
            one.subject[:500],
            tuple(map(sys.intern, one.paths)),
            one.is_bug_fix,
            is_routine(one.message, one.author),
        )
        for one in history.commits(repo, bounds, most)
    ]
    original = history.paths_at(repo, [one.sha for one in commits[-1:]])
    return Past(commits, history.paths_at(repo, bounds), original, history.tip_of(bounds) or "HEAD")
