"""Facts as git objects: a chain of commits, each holding the facts that were new."""

import time
from collections.abc import Iterable, Iterator

from watchtower.git.repo import GitError, Repo
from watchtower.team.facts import FIRST_FIELDS, Fact, as_line, parse

FILE_NAME = "facts.jsonl"
# Release 0.1.0 warns of a type of fact that it does not know, but does not look at a second file.
LATER_FILE_NAME = "later-facts.jsonl"
ANONYMOUS = "watchtower <>"
MOST_BYTES = 512 * 2**20  # of one clone, in one sync
MOST_COMMITS = 100_000
_BATCH_BYTES = 4 * 2**20
_LINE_BYTES_AT_LEAST = 40
_DAY_SECONDS = 86_400


class Unreadable(Exception):
    pass


class Reader:
    """The facts in the commits from `since` to `tip`. Sizes are checked before anything is read."""

    def __init__(self, repo: Repo, tip: str, since: str | None = None) -> None:
        self._repo = repo
        span = [f"--max-count={MOST_COMMITS + 1}", tip, *([f"^{since}"] if since else [])]
        commits = self._git("rev-list", "--ignore-missing", *span, "--").decode().split()
        names = (f"{sha}:{name}\n" for sha in commits for name in (FILE_NAME, LATER_FILE_NAME))
        rows = self._git("cat-file", "--batch-check", stdin="".join(names).encode()).splitlines()
        first, later = _blobs(rows[::2]), _blobs(rows[1::2])
        if len(commits) > MOST_COMMITS or sum(size for _, size in first + later) > MOST_BYTES:
            raise Unreadable(f"it holds over {MOST_BYTES >> 20} MB or {MOST_COMMITS:,} commits")
        self._files = [blob for blob in first + later if blob[1] <= 2 * _BATCH_BYTES]
        # Lines, files or whole commits that held nothing sound.
        self.skipped = len(commits) + len(later) - len(self._files)

    def __iter__(self) -> Iterator[Fact]:
        for content in self._contents():
            if content.count(b"\n") > 1000 + len(content) // _LINE_BYTES_AT_LEAST:
                self.skipped += 1  # no release writes such a file, and splitting it would be costly
                continue
            facts, skipped = parse(content)
            self.skipped += skipped
            yield from facts

    def _contents(self) -> Iterator[bytes]:
        files = self._files.copy()
        while files:
            group, total = [], 0
            while files and total < _BATCH_BYTES:
                group.append(files.pop())
                total += group[-1][1]
            names = b"".join(name + b"\n" for name, _ in group)
            output, end = self._git("cat-file", "--batch", stdin=names), 0
            for _, size in group:
                start = output.index(b"\n", end) + 1
                end = start + size + 1
                yield output[start : end - 1]

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        try:
            return self._repo.output(*arguments, stdin=stdin)
        except GitError as error:
            raise Unreadable(str(error)) from None


def _blobs(rows: list[bytes]) -> list[tuple[bytes, int]]:
    return [(row[0], int(row[2])) for row in map(bytes.split, rows) if row[1] == b"blob"]


def write_trees(repo: Repo, facts: Iterable[Fact]) -> tuple[list[str], int]:
    """The trees that hold `facts`, and how many facts those are."""
    trees, count = [], 0
    files = {FILE_NAME: bytearray(), LATER_FILE_NAME: bytearray()}

    def store_tree() -> None:
        entries = "".join(
            f"100644 blob {_store(repo, 'blob', bytes(content))}\t{name}\n"
            for name, content in files.items()
            if content or name == FILE_NAME
        )
        trees.append(repo.text("mktree", stdin=entries.encode()))
        for content in files.values():
            content.clear()

    for fact in facts:
        count += 1
        content = files[FILE_NAME if fact["type"] in FIRST_FIELDS else LATER_FILE_NAME]
        content += as_line(fact)
        if len(content) >= _BATCH_BYTES:
            store_tree()
    if any(files.values()):
        store_tree()
    return trees, count


def write_commits(repo: Repo, trees: list[str], parent: str | None, author: str) -> str:
    """The tip of new commits on `parent`. They tell the day, but not the time."""
    stamp = f"{author} {int(time.time()) // _DAY_SECONDS * _DAY_SECONDS} +0000"
    tip = parent or ""
    for tree in trees:
        header = f"tree {tree}\n" + (f"parent {tip}\n" if tip else "")
        commit = f"{header}author {stamp}\ncommitter {stamp}\n\nWatchtower evidence\n"
        tip = _store(repo, "commit", commit.encode(errors="replace"))
    return tip


def _store(repo: Repo, kind: str, content: bytes) -> str:
    return repo.text("hash-object", "-w", "-t", kind, "--no-filters", "--stdin", stdin=content)
