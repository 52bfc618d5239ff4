"""Reads the files and commits of a scope, and keeps the passages that show any evidence."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from posixpath import commonpath

from watchtower.census import comments, documents, scoring, worktree
from watchtower.census.history import MAX_COMMITS, History
from watchtower.census.links import Links
from watchtower.census.passages import Passage
from watchtower.census.scope import Scope, is_own_source
from watchtower.census.scoring import Reading
from watchtower.git.repo import GitError, Repo
from watchtower.text import counted

Progress = Callable[[list[str], str], Iterable[str]]

_MOST_PASSAGES = 10_000
_MOST_MESSAGES = 1_000
_MOST_NEIGHBOURS = 500  # files outside the scope, read only to see what they import


@dataclass
class Mined:
    written: list[Reading] = field(default_factory=list)  # comments and prose
    messages: list[Reading] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # of each file that was read
    passages: Counter[str] = field(default_factory=Counter)  # in each file
    vocabulary: Counter[str] = field(default_factory=Counter)  # passages that use each term
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what limited this run
    with_evidence: set[str] = field(default_factory=set)  # files, however weak it is
    not_utf8: list[str] = field(default_factory=list)
    links: Links = field(default_factory=Links)
    history: History = field(default_factory=History)


def mine(repo: Repo, scope: Scope, progress: Progress) -> Mined:
    mined = Mined(left_out=dict(scope.left_out))
    names = progress(scope.sources + scope.documents, "Reading files")
    mined.written = _strongest(_passages(repo, names, mined), _MOST_PASSAGES, mined)
    _link_neighbours(repo, scope, mined)
    for _ in progress(["history"], "Reading history"):
        _mine_history(repo, scope, mined)
    return mined


def parse(name: str, text: str) -> list[Passage]:
    reader = documents.parse if documents.is_document(name) else comments.parse
    return reader(name, text)


def _passages(repo: Repo, names: Iterable[str], mined: Mined) -> Iterator[Passage]:
    """Every comment and paragraph of these files, noting the rest on the way."""
    for name in names:
        for passage in _of_file(repo, name, mined):
            mined.passages[name] += 1
            mined.vocabulary.update(passage.terms)
            yield passage


def _strongest(found: Iterable[Passage], most: int, mined: Mined) -> list[Reading]:
    def readings() -> Iterator[Reading]:
        for reading in map(scoring.read, found):
            if reading.is_candidate:
                mined.with_evidence.add(reading.passage.file)
                yield reading

    return heapq.nlargest(most, readings(), key=lambda reading: reading.score)


def _of_file(repo: Repo, name: str, mined: Mined) -> list[Passage]:
    try:
        content = worktree.read(repo.root, name)
        text = worktree.decode(content)
        found = parse(name, text)
    except worktree.Unreadable as reason:
        mined.left_out[name] = str(reason)
        return []
    if text.count("\ufffd") > content.count("\ufffd".encode()):
        mined.not_utf8.append(name)
    mined.lines[name] = text.count("\n")
    if not documents.is_document(name):
        mined.links.add(name, text)
    return found


def _link_neighbours(repo: Repo, scope: Scope, mined: Mined) -> None:
    if not (scope.target or scope.top):
        return
    outside = [name for name in scope.tracked if name not in mined.lines and is_own_source(name)]
    outside.sort(key=lambda name: -len(commonpath([name, scope.target])))
    for name in outside[:_MOST_NEIGHBOURS]:
        mined.links.add(name, worktree.text(repo.root, name))


def _mine_history(repo: Repo, scope: Scope, mined: Mined) -> None:
    if not repo.resolve("HEAD"):
        mined.notes.append("There are no commits yet, so no history was mined.")
        return
    try:
        mined.messages = _strongest(mined.history.messages(repo, scope), _MOST_MESSAGES, mined)
    except GitError as error:
        mined.notes.append(f"History could not be mined: {error}.")
    if repo.is_shallow():
        mined.notes.append(
            f"This is a shallow clone, so history stops after "
            f"{counted(mined.history.commits, 'commit')}; git fetch --unshallow brings the rest."
        )
    if mined.history.commits == MAX_COMMITS:
        mined.notes.append(f"Only the latest {MAX_COMMITS:,} commits were mined.")
