"""Reads the files and commits of a scope, and keeps the passages that show any evidence."""

import heapq
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from posixpath import commonpath

from watchtower.census import comments, documents, fixes, scoring, worktree
from watchtower.census.history import MAX_COMMITS, History
from watchtower.census.links import Links
from watchtower.census.outdated import Mentions
from watchtower.census.passages import Passage
from watchtower.census.scope import Scope, is_own_source
from watchtower.census.scoring import Reading
from watchtower.git.repo import GitError, Repo
from watchtower.judge.asking import Progress
from watchtower.paths import is_docs
from watchtower.text import counted

_MOST_PASSAGES = 10_000
_MOST_MESSAGES = 1_000
_MOST_FIXES = 150  # of the gravest, and as many of the newest
_MOST_NEIGHBOURS = 500  # files outside the scope, read only to see what names they use


@dataclass
class Mined:
    written: list[Reading] = field(default_factory=list)  # comments and prose
    messages: list[Reading] = field(default_factory=list)
    untested_fixes: list[Reading] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # of each file that was read
    passages: Counter[str] = field(default_factory=Counter)  # in each file
    prose: dict[str, Sequence[int]] = field(default_factory=dict)  # the rows that are not code
    vocabulary: Counter[str] = field(default_factory=Counter)  # passages that use each term
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what limited this run
    with_evidence: set[str] = field(default_factory=set)  # files, however weak it is
    not_utf8: list[str] = field(default_factory=list)
    links: Links = field(default_factory=Links)
    history: History = field(default_factory=History)
    mentions: Mentions = field(default_factory=Mentions)


def mine(repo: Repo, scope: Scope, progress: Progress) -> Mined:
    mined = Mined(left_out=dict(scope.left_out))
    names = progress(scope.sources + scope.documents, "Reading files")
    mined.written = _strongest(_passages(repo, names, mined), _MOST_PASSAGES, mined)
    _link_neighbours(repo, scope, mined)
    for _ in progress(["history"], "Reading history"):
        _mine_history(repo, scope, mined)
    return mined


def parse(name: str, text: str) -> tuple[list[Passage], set[int]]:
    """With the rows that are prose."""
    if not documents.is_document(name):
        return comments.parse(name, text)
    return documents.parse(name, text), set(range(text.count("\n") + 1 if is_docs(name) else 0))


def _passages(repo: Repo, names: Iterable[str], mined: Mined) -> Iterator[Passage]:
    """Every comment and paragraph of these files, noting the rest on the way."""
    for name in names:
        for passage in _of_file(repo, name, mined):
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
        found, prose = parse(name, text)
    except worktree.Unreadable as reason:
        mined.left_out[name] = str(reason)
        return []
    if text.count("\ufffd") > content.count("\ufffd".encode()):
        mined.not_utf8.append(name)
    mined.lines[name] = text.count("\n")
    lines = text.split("\n")
    mined.passages[name], mined.prose[name] = len(found), array("I", prose)
    mined.mentions.add(name, lines, prose)
    mined.links.add(name, "\n".join(line for row, line in enumerate(lines) if row not in prose))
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
    harmful: list[Passage] = []

    def messages() -> Iterator[Passage]:
        for message in mined.history.messages(repo, scope):
            if message.commit not in mined.history.tests and fixes.harm(message.text):
                harmful.append(message)
            yield message

    try:
        mined.messages = _strongest(messages(), _MOST_MESSAGES, mined)
    except GitError as error:
        mined.notes.append(f"History could not be mined: {error}.")
    tested = mined.history.tested()
    untested = [one for one in harmful if one.commit not in tested]
    gravest = heapq.nlargest(_MOST_FIXES, untested, key=lambda one: fixes.harm(one.text))
    mined.untested_fixes = list(map(scoring.read, dict.fromkeys(gravest + untested[:_MOST_FIXES])))
    if repo.is_shallow():
        read = counted(len(mined.history.commits), "commit")
        mined.notes.append(
            f"This is a shallow clone, so history stops after {read}; "
            "git fetch --unshallow brings the rest."
        )
    if len(mined.history.commits) == MAX_COMMITS:
        mined.notes.append(f"Only the latest {MAX_COMMITS:,} commits were mined.")
