"""Counts the commits of one shell command, for a client that turns git's hooks off."""

from pathlib import Path

from watchtower.checklist.load import load_if_present
from watchtower.commits.backfill import count_for_session
from watchtower.daemon.log import log
from watchtower.git.repo import Repo
from watchtower.store.store import Store


def main(arguments: list[str]) -> None:
    repo, session, began = Repo.at(Path(arguments[0])), arguments[1], float(arguments[2])
    checklist = load_if_present(repo.root)
    if checklist and (commits := _made_since(repo, int(began))):
        count_for_session(Store(repo, log, 30), checklist, commits, session, log)


def _made_since(repo: Repo, began: int) -> list[str]:
    """Only the reflog tells a new commit from one that was pulled or checked out."""
    listing = repo.text("log", "--walk-reflogs", "-100", "--date=unix", "--format=%H %gd %gs")
    entries = (line.split(" ", 2) for line in listing.split("\n") if line)
    return [
        commit
        for commit, selector, action in entries
        if action.startswith("commit") and int(selector.rstrip("}").rpartition("{")[2]) >= began
    ]
