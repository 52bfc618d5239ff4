"""Facts as git objects: a chain of commits, each holding one file of facts that were new."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from watchtower.git.repo import GitError, Repo
from watchtower.team.facts import Fact, as_line, parse

FILE_NAME = "facts.jsonl"
MOST_BYTES = 64 * 2**20  # of one clone, in one sync
MOST_COMMITS = 100_000
_BATCH_BYTES = 4 * 2**20
_LINE_BYTES_AT_LEAST = 40
_DAY_SECONDS = 86_400


class Unreadable(Exception):
    pass


@dataclass
class Harvest:
    facts: list[Fact] = field(default_factory=list)
    skipped: int = 0  # lines, or whole commits, that held nothing sound


def read(repo: Repo, tip: str, since: str | None = None) -> Harvest:
    """The facts in the commits from `since` to `tip`. Sizes are checked before anything is read."""
    try:
        span = ("--ignore-missing", f"--max-count={MOST_COMMITS + 1}", tip)
        commits = repo.text("rev-list", *span, *([f"^{since}"] if since else []), "--").split()
        names = "".join(f"{commit}:{FILE_NAME}\n" for commit in commits).encode()
        found = map(bytes.split, repo.output("cat-file", "--batch-check", stdin=names).splitlines())
        blobs = [(row[0], int(row[2])) for row in found if row[1] == b"blob"]
        if len(commits) > MOST_COMMITS or sum(size for _, size in blobs) > MOST_BYTES:
            raise Unreadable(f"it holds over {MOST_BYTES >> 20} MB or {MOST_COMMITS:,} commits")
        output = repo.output("cat-file", "--batch", stdin=b"".join(b + b"\n" for b, _ in blobs))
    except GitError as error:
        raise Unreadable(str(error)) from None
    harvest, end = Harvest(skipped=len(commits) - len(blobs)), 0
    for _, size in blobs:
        start = output.index(b"\n", end) + 1
        end = start + size + 1
        content = output[start : end - 1]
        if size > 2 * _BATCH_BYTES or content.count(b"\n") > 1000 + size // _LINE_BYTES_AT_LEAST:
            harvest.skipped += 1  # no release writes such a file, and splitting it would be costly
            continue
        facts, skipped = parse(content)
        harvest.facts += facts
        harvest.skipped += skipped
    return harvest


def write(repo: Repo, facts: list[Fact], parent: str | None) -> str:
    """The tip of new commits on `parent`. They name nobody, and tell only the day."""
    nobody = f"watchtower <> {int(time.time()) // _DAY_SECONDS * _DAY_SECONDS} +0000"
    tip = parent or ""
    for content in _files(facts):
        entry = f"100644 blob {_store(repo, 'blob', content)}\t{FILE_NAME}\n"
        header = f"tree {repo.text('mktree', stdin=entry.encode())}\n"
        header += f"parent {tip}\n" if tip else ""
        commit = f"{header}author {nobody}\ncommitter {nobody}\n\nWatchtower evidence\n"
        tip = _store(repo, "commit", commit.encode())
    return tip


def _files(facts: list[Fact]) -> Iterator[bytes]:
    content = bytearray()
    for fact in facts:
        content += as_line(fact)
        if len(content) >= _BATCH_BYTES:
            yield bytes(content)
            content.clear()
    if content:
        yield bytes(content)


def _store(repo: Repo, kind: str, content: bytes) -> str:
    return repo.text("hash-object", "-w", "-t", kind, "--no-filters", "--stdin", stdin=content)
