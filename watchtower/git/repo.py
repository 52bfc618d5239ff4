"""Finds a repository and runs git in it."""

import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from watchtower.errors import WatchtowerError

# Git exports these to hooks, where they would point `git -C other` at the hook's repository.
_REPOSITORY_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
)
# A user's settings must not change output that we parse.
_PLAIN_OUTPUT = (
    *("-c", "i18n.logOutputEncoding=UTF-8"),
    *("-c", "log.showSignature=false"),
    *("-c", "color.ui=false"),
)


class GitError(WatchtowerError):
    pass


class NotARepository(WatchtowerError):
    pass


class UntrustedRepository(NotARepository):
    """Another user owns it, and `safe.directory` does not name it."""


def environment_outside_hooks() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}


def split_paths(output: bytes) -> list[str]:
    """The paths in `-z` output. Bytes that are not UTF-8 survive as surrogates."""
    return os.fsdecode(output).split("\0")[:-1]


def _run(
    arguments: tuple[str, ...], cwd: Path, env: Mapping[str, str], stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    command = ["git", *_PLAIN_OUTPUT, *arguments]
    # Only the language of git's messages, which `complaint` reads; not the encoding.
    english = {**env, "LANGUAGE": "en"}
    return subprocess.run(command, cwd=cwd, env=english, input=stdin, capture_output=True)


def complaint(stderr: bytes) -> str:
    lines = stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
    fatal = (line for line in lines if line.startswith(("fatal:", "error:")))
    return next(fatal, lines[0]).removeprefix("fatal: ").removeprefix("error: ")


@dataclass(frozen=True)
class Repo:
    """One worktree. Worktrees of one repository share `common_dir`."""

    root: Path
    git_dir: Path
    common_dir: Path
    env: Mapping[str, str] = field(compare=False, repr=False)

    @classmethod
    def current(cls) -> "Repo":
        """The repository of the current directory, with a hook's temporary index if any."""
        return cls._find(Path.cwd(), dict(os.environ))

    @classmethod
    def at(cls, directory: Path) -> "Repo":
        """The repository that holds `directory`, whichever hook we may be running under."""
        return cls._find(directory, environment_outside_hooks())

    @classmethod
    def _find(cls, directory: Path, env: dict[str, str]) -> "Repo":
        if not directory.is_dir():
            raise NotARepository(f"{directory} does not exist")
        query = ("--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir")
        done = _run(("rev-parse", *query), directory, env)
        if done.returncode and b"safe.directory" in done.stderr:
            raise UntrustedRepository(
                f"{complaint(done.stderr)}; if you trust its owner, run "
                f"`{os.fsdecode(done.stderr).strip().splitlines()[-1].strip()}`"
            )
        if done.returncode:
            raise NotARepository(f"{complaint(done.stderr)}; run this inside a git working tree")
        lines = os.fsdecode(done.stdout).split("\n")[:-1]
        if len(lines) != 3:
            raise GitError("git 2.31 or newer is needed, and a path without line breaks")
        root, git_dir, common_dir = map(Path, lines)
        if "GIT_DIR" in env:  # may be relative, and we run git from the root
            env |= {"GIT_DIR": str(git_dir), "GIT_WORK_TREE": str(root)}
        return cls(root, git_dir, common_dir, env)

    @property
    def data_dir(self) -> Path:
        """The ledger, locks and caches, shared by all worktrees."""
        return self.common_dir / "watchtower"

    @cached_property
    def main_root(self) -> Path | None:
        """The main worktree; None when the repository is bare or does not record it."""
        if self.git_dir == self.common_dir:
            return self.root
        if configured := self.config("core.worktree"):  # a submodule
            return (self.common_dir / configured).resolve()
        if self.common_dir.name == ".git" and self.config("core.bare", "--bool") != "true":
            return self.common_dir.parent
        return None

    def worktrees(self) -> list[Path]:
        """The roots of every worktree that git knows, this one first."""
        pointers = sorted(self.common_dir.glob("worktrees/*/gitdir"))
        linked = [(p.parent / os.fsdecode(p.read_bytes()).rstrip("\n")).parent for p in pointers]
        roots = [self.root, self.main_root, *linked]
        return list(dict.fromkeys(root.resolve() for root in roots if root))

    def usable_worktrees(self) -> list["Repo"]:
        """Those of `worktrees` that are still there, this one first."""
        usable = [self]
        for root in self.worktrees()[1:]:
            with suppress(NotARepository):
                if (other := Repo.at(root)).root == root and other.common_dir == self.common_dir:
                    usable.append(other)
        return usable

    def run(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """Run git and leave its exit status to the caller."""
        return _run(arguments, self.root, self.env, stdin)

    def output(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = self.run(*arguments, stdin=stdin)
        if done.returncode:
            raise GitError(f"git {arguments[0]} failed: {complaint(done.stderr)}")
        return done.stdout

    def text(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.output(*arguments, stdin=stdin)).removesuffix("\n")

    def config(self, name: str, *options: str) -> str | None:
        done = self.run("config", *options, "--get", name)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def resolve(self, revision: str) -> str | None:
        """The commit that `revision` names, if any."""
        done = self.run("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return None if done.returncode else done.stdout.decode().strip()

    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"
