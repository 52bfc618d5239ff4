"""Streams past commits from one git process."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import IO, NamedTuple

from watchtower.git.changes import EVERY_PATH
from watchtower.git.repo import GitError, Repo, complaint, split_paths

Commit = tuple[str, list[str]]  # its subject, and the paths that it changed

# No path starts with a slash, so a field that does opens a commit.
_FORMAT = "--format=/%s"
_BOUNDARY = b"\0/"
_WHATEVER_THE_SETTINGS = ("--root", "--no-show-signature", "--no-notes", "--encoding=UTF-8")
# By default git keeps whole packs mapped and caches 96 MB of deltas, which one walk does not need.
_BOUNDED_MEMORY = (
    "core.packedGitLimit=32m",
    "core.packedGitWindowSize=1m",
    "core.deltaBaseCacheLimit=24m",
)
_PIPE_BYTES = 64 * 1024


class Change(NamedTuple):
    status: str  # git's letter: A, D, M, R or T
    path: str
    before: str  # differs from `path` only in a rename


class Described(NamedTuple):
    sha: str
    has_parent: bool
    message: str
    changes: list[Change]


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


def paths_at(repo: Repo, bounds: Sequence[str]) -> list[str]:
    """The files that exist where the range ends."""
    tip = next((one for one in bounds if not one.startswith("^")), None)
    return split_paths(repo.output("ls-tree", "-r", "-z", "--name-only", tip)) if tip else []


def batches(repo: Repo, bounds: Sequence[str], most: int | None = None) -> Iterator[list[Commit]]:
    """The non-merge commits within `bounds`, newest first, a pipeful at a time."""
    if bounds:
        yield from map(_parse, _log(repo, [_FORMAT, *EVERY_PATH], bounds, most))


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
    for output in _log(repo, [*shown, renames, "-l200"], ["HEAD"], most):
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
    repo: Repo, shown: Sequence[str], bounds: Sequence[str], most: int | None
) -> Iterator[bytearray]:
    settings = [word for setting in _BOUNDED_MEMORY for word in ("-c", setting)]
    limit = [f"--max-count={most}"] if most else []
    options = ["--no-merges", *shown, *_WHATEVER_THE_SETTINGS, *limit]
    command = ["git", *settings, "log", *options, *bounds, "--"]
    env = {**repo.env, "GIT_FLUSH": "0"}  # or it writes to a pipe once for every commit
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(
            command, cwd=repo.root, env=env, stdout=subprocess.PIPE, stderr=errors
        ) as git:
            assert git.stdout
            yield from _whole_commits(git.stdout)
        if git.returncode:
            errors.seek(0)
            raise GitError(f"git log failed: {complaint(errors.read())}")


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


def _parse(output: bytearray) -> list[Commit]:
    records = (record.partition("\0\n") for record in os.fsdecode(bytes(output[1:])).split("\0/"))
    return [(subject, paths.split("\0") if paths else []) for subject, _, paths in records]
