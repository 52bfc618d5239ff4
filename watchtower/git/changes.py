"""The paths that a change touches, from the repository root."""

from watchtower.git.repo import GitError, Repo, split_paths

# Both names of a rename, unquoted, whatever the user's diff settings are.
EVERY_PATH = ("-z", "--name-only", "--no-renames", "--ignore-submodules=none", "--no-relative")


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


def branch_paths(repo: Repo, base: str) -> list[str]:
    """What HEAD has changed since it left `base`, as a pull request shows it."""
    tip = repo.resolve(base)
    fork = tip and repo.run("merge-base", tip, "HEAD").stdout.decode().strip()
    if fork:
        return split_paths(repo.output("diff", *EVERY_PATH, fork, "HEAD", "--"))
    cause = f"{base} shares no history with HEAD" if tip else f"{base} is not a known commit"
    if repo.is_shallow():
        branches = "" if tip else " origin '+refs/heads/*:refs/remotes/origin/*'"
        raise GitError(
            f"{cause} in this shallow clone; run `git fetch --unshallow{branches}`, "
            "or set `fetch-depth: 0` on actions/checkout"
        )
    raise GitError(f"{cause}; fetch it, or name the branch that this one started from")
