"""What counting needs to know about a commit, read from git in bulk."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from watchtower.git.history import offline
from watchtower.git.repo import Repo
from watchtower.store.events import digest

_PERSON = re.compile(r"<([^<>]*)> (\d{1,10}) ")


class Commit(NamedTuple):
    sha: str
    parents: list[str]
    author: str  # an address
    committer: str
    time: int  # of authorship, which a rewrite keeps
    change_id: str  # jj and GitButler write one, and keep it through their rewrites
    message: str

    @property
    def work(self) -> str:
        """The same after an amend, a rebase or a cherry-pick."""
        return digest("work", self.change_id or (self.author, self.time))


def walk(repo: Repo, *arguments: str, revisions: Iterable[str]) -> list[Commit]:
    """The commits that `git rev-list` gives. Revisions that this clone lacks are ignored."""
    options = ("--header", "--parents", "--ignore-missing", "--stdin", *arguments, "--")
    listed = "".join(f"{revision}\n" for revision in revisions).encode()
    output = offline(repo).output("rev-list", *options, stdin=listed) if listed else b""
    return [_parse(record) for record in output.decode(errors="replace").split("\0")[:-1]]


def by_hash(repo: Repo, *hashes: str) -> dict[str, Commit]:
    return {commit.sha: commit for commit in walk(repo, "--no-walk", revisions=hashes)}


def _parse(record: str) -> Commit:
    head, _, indented = record.partition("\n\n")
    first, *lines = head.split("\n")
    sha, *parents = first.split()
    headers = {name: value for name, _, value in (line.partition(" ") for line in lines)}
    author, committer = (_PERSON.search(headers.get(role, "")) for role in ("author", "committer"))
    return Commit(
        sha,
        parents,
        author[1].lower() if author else "",
        committer[1].lower() if committer else "",
        int(author[2]) if author else 0,
        headers.get("change-id") or headers.get("gitbutler-change-id", ""),
        re.sub(r"(?m)^    ", "", indented),
    )
