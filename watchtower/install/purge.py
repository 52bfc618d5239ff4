"""Everything that watchtower keeps for one repository, so that it can be listed and removed."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from watchtower.files import path_to_edit
from watchtower.git import guard
from watchtower.git.exclude import unexclude
from watchtower.git.repo import Repo
from watchtower.install.routes import shown_path
from watchtower.judge import choice
from watchtower.settings import state_dir
from watchtower.store.store import TOTALS_PATH, TOTALS_PATTERN
from watchtower.text import counted

# These are written for the project to commit.
_PROJECT_FILES = ("docs/checklist-health", "docs/audit/*census*")


class Stored(NamedTuple):
    place: str
    content: str
    remove: Callable[[], object]


def stored_data(repo: Repo, is_last: bool) -> Iterator[Stored]:
    """`is_last`: whether the daemon serves no other repository."""
    if repo.data_dir.is_dir():
        content = "the ledger, with every catch and its evidence; caches; the hook script"
        yield Stored(f"{shown_path(repo, repo.data_dir)}/", content, partial(_remove_data, repo))
    for path in _stats_files(repo):
        content = "the stats" if path.suffix == ".json" else "a copy of the stats"
        yield Stored(shown_path(repo, path), content, partial(_remove_with_empty_folders, path))
    if refs := repo.text("for-each-ref", "--format=%(refname)", "refs/watchtower/").split():
        deletions = os.fsencode("".join(f"delete {ref}\n" for ref in refs))
        remove = partial(repo.output, "update-ref", "--no-deref", "--stdin", stdin=deletions)
        yield Stored("refs/watchtower/", f"{counted(len(refs), 'ref')} that sync made", remove)
    listed = repo.run("config", "--local", "--name-only", "--get-regexp", r"^watchtower\.[^.]*$")
    if names := dict.fromkeys(os.fsdecode(listed.stdout).split()):
        remove = partial(repo.output, "config", "--local", "--remove-section", "watchtower")
        yield Stored("git config", ", ".join(names), remove)
    if choice.is_saved(repo):
        content = "this repository's entry, which sets its judge"
        yield Stored(str(choice.settings_path()), content, partial(choice.forget, repo))
    if is_last and state_dir().is_dir():
        content = "the daemon's state and log, which no other repository needs"
        yield Stored(f"{state_dir()}/", content, partial(shutil.rmtree, state_dir()))


def kept_data(repo: Repo) -> Iterator[str]:
    """What a purge leaves, because it is the project's or the team's."""
    reports = (path for pattern in _PROJECT_FILES for path in sorted(repo.root.glob(pattern)))
    tracked = repo.text("ls-files", "--", f"{TOTALS_PATH}*").splitlines()
    names = ["the checklist", *tracked, *(shown_path(repo, path) for path in reports)]
    yield f"Kept, as part of the project: {', '.join(names)}."
    with suppress(OSError):
        name = (repo.data_dir / "team/ref").read_text().strip()
        yield (
            "What this clone has synced stays on the remote; to withdraw it, run "
            f"`git push REMOTE :refs/watchtower/{name}`."
        )


def _stats_files(repo: Repo) -> list[Path]:
    if not (root := repo.main_root):
        return []  # they are in the data folder
    stats = Path(TOTALS_PATH)
    try:
        folder = path_to_edit(root, stats.parent)
    except guard.Refused:
        return []
    tracked = repo.text("-C", str(root), "ls-files", "--", f"{TOTALS_PATH}*").splitlines()
    found = sorted(folder.glob(f"{stats.name}*"))
    return [path for path in found if stats.with_name(path.name).as_posix() not in tracked]


def _remove_data(repo: Repo) -> None:
    shutil.rmtree(repo.data_dir)
    unexclude(repo, TOTALS_PATTERN)


def _remove_with_empty_folders(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):
        path.parent.rmdir()  # .claude/cabinet
        path.parent.parent.rmdir()
