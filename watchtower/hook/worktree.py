"""Finds a worktree without starting git.

Part of the lean path: see `lean`. Everything else uses `git.repo`.
"""

import os

from watchtower.git.spawn import git_output


class Worktree:
    def __init__(self, root: str, git_dir: str) -> None:
        self.root, self.git_dir = root, git_dir
        common = _first_line(os.path.join(git_dir, "commondir"))
        self.data_dir = os.path.join(os.path.realpath(os.path.join(git_dir, common)), "watchtower")

    def git(self, *arguments: str) -> bytes:
        """Its output; none if it fails."""
        return git_output(self.root, ("--no-optional-locks", *arguments)) or b""

    def settings(self) -> dict[str, str]:
        """Each `git config watchtower.NAME` by its lower-case name; booleans are true or false."""
        listing = self.git("config", "-z", "--type=bool-or-str", "--get-regexp", r"^watchtower\.")
        entries = (entry.partition("\n") for entry in os.fsdecode(listing).lower().split("\0")[:-1])
        return {name.removeprefix("watchtower."): value for name, _, value in entries}

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.root).replace(os.sep, "/")


def worktree_of(folder: str) -> Worktree | None:
    folder = os.path.realpath(folder)
    while True:
        marker = os.path.join(folder, ".git")
        if os.path.isdir(marker):
            return Worktree(folder, marker)
        if (pointer := _first_line(marker)).startswith("gitdir: "):
            return Worktree(folder, os.path.realpath(os.path.join(folder, pointer[8:])))
        if (parent := os.path.dirname(folder)) == folder:
            return None
        folder = parent


def _first_line(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096)).rstrip("\r\n")
