"""The paths that a change touches, from the repository root, and the lines it changes in them."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from watchtower.git.lines import diff_lines, uncommitted_lines
from watchtower.git.repo import GitError, Repo, split_paths

# Both names of a rename, unquoted, whatever the user's diff settings are.
EVERY_PATH = ("-z", "--name-only", "--no-renames", "--ignore-submodules=none", "--no-relative")


class Diff(NamedTuple):
    """The arguments of `Checklist.fired`. Git is asked for `lines` only if they are needed."""

    paths: list[str]
    lines: Callable[[list[str]], dict[str, bytes]] | None = None


def staged_diff(repo: Repo) -> Diff:
    return Diff(staged_paths(repo), lambda paths: _lines(repo, paths, "--cached"))


def working_diff(repo: Repo) -> Diff:
    def lines(paths: list[str]) -> dict[str, bytes]:
        unstaged = uncommitted_lines(str(repo.root), paths, env=dict(repo.env))
        staged = _lines(repo, paths, "--cached")
        return {path: unstaged.get(path, b"") + staged.get(path, b"") for path in paths}

    return Diff(working_paths(repo), lines)


def commit_diff(repo: Repo, sha: str) -> Diff:
    def lines(paths: list[str]) -> dict[str, bytes]:
        parent = repo.resolve(f"{sha}^") or repo.text("hash-object", "-t", "tree", "--stdin")
        return _lines(repo, paths, parent, sha)

    return Diff(commit_paths(repo, sha), lines)


def _lines(repo: Repo, paths: list[str], *revisions: str) -> dict[str, bytes]:
    """Never a guess, since these are counted."""
    lines = diff_lines(str(repo.root), revisions, paths, env=dict(repo.env))
    if unread := next((path for path in paths if path not in lines), None):
        raise GitError(
            f"git cannot compare the versions of {unread}, as `contains` needs; "
            "if this is a partial clone, use a full one"
        )
    return lines


def tracked_paths(repo: Repo) -> list[str]:
    return list(dict.fromkeys(split_paths(repo.output("ls-files", "-z"))))


def untracked_paths(repo: Repo) -> list[str]:
    return split_paths(repo.output("ls-files", "-z", "--others", "--exclude-standard"))


def staged_paths(repo: Repo) -> list[str]:
    return split_paths(repo.output("diff", "--cached", *EVERY_PATH))


def working_paths(repo: Repo) -> list[str]:
    """Staged, unstaged and untracked."""
    options = ("-z", "--porcelain", "--no-renames", "-uall", "--ignore-submodules=none")
    entries = split_paths(repo.output("--no-optional-locks", "status", *options))
    return sorted({entry[3:].rstrip("/") for entry in entries})


def commit_paths(repo: Repo, sha: str) -> list[str]:
    options = ("-r", "--root", "--no-commit-id", "--diff-merges=first-parent")
    return split_paths(repo.output("diff-tree", *options, *EVERY_PATH, sha, "--"))


def branch_diff(repo: Repo, base: str, head: str = "HEAD") -> Diff:
    """What `head` has changed since it left `base`, as a pull request shows it."""
    tip, end = repo.resolve(base), repo.resolve(head)
    if end is None:
        raise GitError(f"{head} is not a known commit; fetch it, or make a commit first")
    fork = tip and repo.run("merge-base", tip, end).stdout.decode().strip()
    if fork:
        changed = split_paths(repo.output("diff", *EVERY_PATH, fork, end, "--"))
        return Diff(changed, lambda paths: _lines(repo, paths, fork, end))
    cause = f"{base} shares no history with {head}" if tip else f"{base} is not a known commit"
    if repo.is_shallow():
        branches = "" if tip else " origin '+refs/heads/*:refs/remotes/origin/*'"
        raise GitError(
            f"{cause} in this shallow clone; run `git fetch --unshallow{branches}`, "
            "or set `fetch-depth: 0` on actions/checkout"
        )
    raise GitError(f"{cause}; fetch it, or name the branch that this one started from")


def ignored_paths(repo: Repo, paths: Iterable[str]) -> set[str]:
    """Those that git would ignore, whether or not they exist."""
    asked = b"".join(b"./" + os.fsencode(path) + b"\0" for path in paths if ".." not in path)
    answer = repo.run("check-ignore", "-z", "--no-index", "--stdin", stdin=asked).stdout
    return {path.removeprefix("./") for path in split_paths(answer)}
