"""The checklist as it was when a commit was made."""

import os
import posixpath
from functools import partial
from pathlib import Path

from watchtower.checklist.include import Opener, assemble, open_file, places, read_blob, selected
from watchtower.checklist.load import find, parse, read_checklist
from watchtower.checklist.location import LOCATIONS, find_files
from watchtower.checklist.model import Checklist
from watchtower.git.repo import Repo, split_paths

_LINK_MODE = "120000"

# Each file's mode and blob.
Tree = dict[str, tuple[str, str]]


def load_at(repo: Repo, sha: str) -> Checklist | None:
    """From the commit's own files; None if it has no checklist."""
    tree = _tree(repo, sha, *LOCATIONS)
    name = next((name for name in LOCATIONS if name in tree), None)
    if name is None:
        return None
    checklist = parse(_open(repo, sha, name, tree)[0], name)
    return assemble(checklist, _committed(repo, sha, checklist)) if checklist.include else checklist


def load_noted(repo: Repo, source: bytes, sha: str, noted_at: float) -> Checklist:
    """For a commit that post-commit noted at `noted_at`, with the checklist's `source` then.

    The hook showed the working tree's rule files, committed or not. Each is read there if it has
    not changed since, and otherwise from the commit.
    """
    if not source and find(root := _worktree_of(repo, sha) or repo.root):
        source = read_checklist(root)[0]  # the shim leaves out one that is a link or is not there
    checklist = parse(source)
    if not checklist.include:
        return checklist
    openers = _committed(repo, sha, checklist)
    if worktree := _worktree_of(repo, sha):
        for name, stamp in find_files(str(worktree), places(checklist.include)).items():
            if isinstance(stamp, tuple) and stamp[0] / 1e9 <= noted_at:
                openers[name] = partial(open_file, worktree, name, stamp)
    return assemble(checklist, openers)


def _worktree_of(repo: Repo, sha: str) -> Path | None:
    roots = repo.worktrees()
    if len(roots) == 1:
        return roots[0]
    at_commit = (
        root for root in roots if (root / ".git").exists() and Repo.at(root).resolve("HEAD") == sha
    )
    return next(at_commit, None)


def _committed(repo: Repo, sha: str, checklist: Checklist) -> dict[str, Opener]:
    starts = [start for start, _ in places(checklist.include)]
    tree = _tree(repo, sha, *(starts if all(starts) else ()))
    return {
        name: partial(_open, repo, sha, name, tree) for name in selected(checklist.include, tree)
    }


def _tree(repo: Repo, sha: str, *within: str) -> Tree:
    listing = repo.output("--literal-pathspecs", "ls-tree", "-rz", sha, "--", *within)
    rows = (row.partition("\t") for row in split_paths(listing))
    return {name: (details[:6], details.split()[2]) for details, _, name in rows}


def _open(repo: Repo, sha: str, name: str, tree: Tree) -> tuple[bytes, str]:
    mode, blob = tree[name]
    content = read_blob(repo.root, name, blob)
    if mode != _LINK_MODE:
        return content, name
    target = posixpath.normpath(posixpath.join(posixpath.dirname(name), os.fsdecode(content)))
    return read_blob(repo.root, name, f"{sha}:{target}"), target
