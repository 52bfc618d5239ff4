"""Recent commits, held in little memory, for drafting dimensions from."""

import sys
from typing import NamedTuple

from watchtower.git import history
from watchtower.git.messages import is_routine
from watchtower.git.repo import Repo
from watchtower.masking import masked_line

SWEEPING = 30  # paths; a larger commit says little about any one of them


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


def text_at(repo: Repo, commit: str, path: str) -> str:
    """Empty if the clone lacks the file."""
    blob = history.offline(repo).run("cat-file", "blob", f"{commit}:{path}").stdout
    return blob.decode(errors="replace")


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
