"""What a repository holds now, and once held, for the finders of problems."""

from collections.abc import Iterable
from functools import cached_property

from watchtower.git import changes, guard
from watchtower.git.history import offline
from watchtower.git.repo import Repo, split_paths
from watchtower.paths import folder_of

_COMMITS_SEARCHED = 3_000
_MAX_FILE_BYTES = 2 * 1024 * 1024


def with_folders(files: Iterable[str]) -> set[str]:
    """The files, and each folder above them, with its trailing slash."""
    found = set(files)
    for path in list(found):
        while (path := folder_of(path)) and path not in found:
            found.add(path)
    return found


class Project:
    def __init__(self, repo: Repo) -> None:
        self.repo = offline(repo)

    @cached_property
    def files(self) -> list[str]:
        """Tracked or about to be."""
        return [*changes.tracked_paths(self.repo), *changes.untracked_paths(self.repo)]

    @cached_property
    def paths(self) -> set[str]:
        return with_folders(self.files)

    @cached_property
    def submodules(self) -> list[str]:
        rows = split_paths(self.repo.output("ls-files", "-zs"))
        return [row.partition("\t")[2] for row in rows if row.startswith("160000")]

    @cached_property
    def former_paths(self) -> set[str]:
        """Deleted or moved in recent history."""
        recent = self.repo.run("rev-list", f"--max-count={_COMMITS_SEARCHED}", "HEAD", "--").stdout
        options = ("--stdin", "-r", "--no-commit-id", "--diff-filter=D", *changes.EVERY_PATH)
        deleted = split_paths(self.repo.run("diff-tree", *options, stdin=recent).stdout)
        return with_folders(deleted) - self.paths

    def content(self, name: str) -> bytes:
        """Nothing for a file that is huge, missing or behind a link that leads outside."""
        try:
            return guard.read(self.repo.root, name, _MAX_FILE_BYTES)
        except OSError:
            return b""
