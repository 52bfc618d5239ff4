"""Streams past commits from one git process."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import IO, NamedTuple

from watchtower.git import messages
from watchtower.git.changes import EVERY_PATH
from watchtower.git.patches import DIFF_SETTINGS
from watchtower.git.repo import GitError, Repo, complaint, split_paths

# No path starts with a slash, so a field that does opens a commit.
_FORMAT = "--format=/%H%n%an%n%B"
_BOUNDARY = b"\0/"
_WHATEVER_THE_SETTINGS = ("--root", "--no-show-signature", "--no-notes", "--encoding=UTF-8")
# By default git keeps whole packs mapped and caches 96 MB of deltas, which one walk does not need.
_BOUNDED_MEMORY = (
    "core.packedGitLimit=32m",
    "core.packedGitWindowSize=1m",
    "core.deltaBaseCacheLimit=24m",
)
_PIPE_BYTES = 64 * 1024
_PARTIAL = (
    "this is a partial clone, and watchtower downloads nothing; for the old files, run "
    "`git fetch --refetch --no-filter`"
)


class Commit(NamedTuple):
    sha: str
    author: str
    message: str
    paths: list[str]

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def is_bug_fix(self) -> bool:
        return messages.is_bug_fix(self.message, self.author)


class Change(NamedTuple):
    status: str  # git's letter: A, D, M, R or T
    path: str
    before: str  # differs from `path` only in a rename


class Described(NamedTuple):
    sha: str
    has_parent: bool
    message: str
    changes: list[Change]


def offline(repo: Repo) -> Repo:
    """In a partial clone git then fails for an object that it lacks, and does not download it."""
    # The first is the proper switch, but only since git 2.45 and some late patch releases.
    return replace(repo, env={**repo.env, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"})


def lacking_history(repo: Repo) -> str | None:
    """What this clone lacks, with the remedy."""
    if repo.is_shallow():
        return "this clone is shallow; for the whole history, run `git fetch --unshallow`"
    return _PARTIAL if is_partial_clone(repo) else None


def explained(repo: Repo, error: GitError) -> GitError:
    """A failure to read old commits, in words that name the likely cause."""
    return GitError(_PARTIAL) if is_partial_clone(repo) else error


def resolve_range(repo: Repo, revisions: str) -> list[str]:
    """The commits that bound `revisions`; one that is left out starts with `^`."""
    if revisions == "HEAD" and not repo.resolve("HEAD"):
        return []
    done = None if revisions.startswith("-") else repo.run("rev-parse", revisions, "--")
    bounds = done.stdout.decode(errors="replace").split()[:-1] if done else []
    if not done or done.returncode or not all(repo.resolve(one.lstrip("^")) for one in bounds):
        remedy = "`git fetch --unshallow`, or " if repo.is_shallow() else ""
        raise GitError(
            f"{revisions!r} is not a range of known commits; "
            f"try {remedy}a branch, a tag or v1.0..HEAD"
        )
    return bounds


def tip_of(bounds: Sequence[str]) -> str | None:
    return next((one for one in bounds if not one.startswith("^")), None)


def paths_at(repo: Repo, bounds: Sequence[str]) -> list[str]:
    """The files that exist where the range ends."""
    tip = tip_of(bounds)
    try:
        return (
            split_paths(offline(repo).output("ls-tree", "-rz", "--name-only", tip)) if tip else []
        )
    except GitError as error:
        raise explained(repo, error) from None


def commits(repo: Repo, bounds: Sequence[str], most: int | None = None) -> Iterator[Commit]:
    """The non-merge commits within `bounds`, newest first."""
    if bounds:
        for output in _log(repo, ["--no-merges", _FORMAT, *EVERY_PATH], bounds, most):
            yield from _commits(output)


def hashes(repo: Repo, bounds: Sequence[str], most: int | None = None) -> set[str]:
    """Merges are included, unless `most` limits them to the commits that `commits` gives."""
    limit = ["--no-merges", f"--max-count={most}"] if most else []
    return set(repo.text("rev-list", *limit, *bounds, "--").split()) if bounds else set()


def by_hash(repo: Repo, wanted_hashes: Iterable[str]) -> dict[str, Commit]:
    """Those that this clone has. A merge changes what it brings to its first parent."""
    wanted = "".join(f"{sha}\n" for sha in wanted_hashes).encode()
    options = ["--no-walk", "--ignore-missing", "--stdin", "--diff-merges=first-parent", _FORMAT]
    options += [*EVERY_PATH, *_WHATEVER_THE_SETTINGS]
    output = offline(repo).run("log", *options, "--", stdin=wanted).stdout if wanted else b""
    return {one.sha: one for one in _commits(bytearray(output[:-1]))} if output else {}


def changing_text(
    repo: Repo, commit_hashes: Sequence[str], pattern: str, specs: Sequence[str]
) -> dict[str, set[str]]:
    """For each commit, the paths where it adds or removes a line that matches `pattern`."""
    shown = ["--format=/%H", "-z", "--name-status", "--no-relative", "-M", "--no-textconv"]
    output = _log(repo, ["--no-walk", f"-G{pattern}", *shown], commit_hashes, None, specs)
    return {
        sha: {path for one in _changes(iter(fields)) for path in (one.path, one.before)}
        for sha, fields in chain.from_iterable(map(_parse, output))
    }


def described(repo: Repo, most: int) -> Iterator[Described]:
    """The non-merge commits of HEAD, children first, with whole messages and renames.

    An edited file's rename is found by comparing contents. A partial clone would download those,
    and a damaged one lacks some, so in both only exact renames are followed.
    """
    given = 0
    if not is_partial_clone(repo):
        with suppress(GitError):
            for commit in _described(repo, most, "-M"):
                yield commit
                given += 1
            return
    yield from islice(_described(repo, most, "-M100%"), given, None)


def _described(repo: Repo, most: int, renames: str) -> Iterator[Described]:
    shown = ["--format=/%h %p%n%B", "-z", "--name-status", "--no-relative", "--date-order"]
    for output in _log(repo, ["--no-merges", *shown, renames, "-l200"], ["HEAD"], most):
        for header, fields in _parse(output):
            hashes, _, message = header.partition("\n")
            sha, *parents = hashes.split()
            yield Described(sha, bool(parents), message, list(_changes(iter(fields))))


def is_partial_clone(repo: Repo) -> bool:
    settings = r"^(extensions\.partialclone|remote\..*\.promisor)$"
    return not repo.run("config", "--get-regexp", settings).returncode


def _changes(fields: Iterator[str]) -> Iterator[Change]:
    for status in fields:
        before = next(fields)
        yield Change(status[0], next(fields) if status[0] == "R" else before, before)


def _log(
    repo: Repo,
    shown: Sequence[str],
    bounds: Sequence[str],
    most: int | None,
    specs: Sequence[str] = (),
) -> Iterator[bytearray]:
    settings = [word for setting in _BOUNDED_MEMORY for word in ("-c", setting)]
    settings += DIFF_SETTINGS
    limit = [f"--max-count={most}"] if most else []
    options = [*shown, *_WHATEVER_THE_SETTINGS, *limit]
    command = ["git", *settings, "log", *options, *bounds, "--", *specs]
    env = {**offline(repo).env, "GIT_FLUSH": "0"}  # or it writes to a pipe once for every commit
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(
            command, cwd=repo.root, env=env, stdout=subprocess.PIPE, stderr=errors
        ) as git:
            assert git.stdout
            yield from _whole_commits(git.stdout)
        if git.returncode:
            errors.seek(0)
            raise explained(repo, GitError(f"git log failed: {complaint(errors.read())}"))


def _whole_commits(stream: IO[bytes]) -> Iterator[bytearray]:
    """The output cut between commits, without the last field's terminator."""
    waiting = bytearray()
    while chunk := stream.read(_PIPE_BYTES):
        waiting += chunk
        cut = waiting.rfind(_BOUNDARY, max(0, len(waiting) - len(chunk) - 1))
        if cut >= 0:
            yield waiting[:cut]
            del waiting[: cut + 1]
    if waiting:
        yield waiting[:-1]


def _commits(output: bytearray) -> list[Commit]:
    found = []
    for header, paths in _parse(output):
        sha, author, message = header.split("\n", 2)
        found.append(Commit(sha, author, message, paths))
    return found


def _parse(output: bytearray) -> Iterator[tuple[str, list[str]]]:
    for record in os.fsdecode(bytes(output[1:])).split("\0/"):
        header, _, paths = record.partition("\0\n")
        yield header, paths.split("\0") if paths else []
