"""The runs in the ledger: what it knows of a commit, and the events for a new run."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from watchtower.store import events
from watchtower.store.events import Run, Version
from watchtower.store.ledger import Snapshot

ChecksByDimension = Mapping[str, Sequence[str]]  # quoted


class CountedCommit(NamedTuple):
    """A counted commit, together with its amends."""

    change: str  # the id of its run
    fired: list[str]
    shown_to_person: list[str]
    session: str  # of the agent that committed, if known


def runs_mentioning(ledger: Snapshot, *texts: str) -> list[Run]:
    found = ledger.mentioning(*texts)
    return [event for event in found if event["type"] == "run" or event["type"] == "amend"]


def counted(ledger: Snapshot, sha: str) -> CountedCommit | None:
    own = [run for run in runs_mentioning(ledger, sha) if run.get("commit") == sha]
    if not own:
        return None
    change = own[-1].get("change") or own[-1]["id"]
    runs = runs_mentioning(ledger, change)
    versions = ledger.mentioning(*(identity for run in runs for identity in run.get("shown", ())))
    return CountedCommit(
        change,
        list(dict.fromkeys(name for run in runs for name in run["fired"])),
        list(dict.fromkeys(one["dimension"] for one in versions if one["type"] == "version")),
        next((run["session"] for run in reversed(runs) if "session" in run), ""),
    )


def unseen_versions(ledger: Snapshot, at: str, checklist: ChecksByDimension) -> list[Version]:
    """They go into the ledger before the run that refers to them."""
    versions = [events.version(at, name, checks) for name, checks in checklist.items()]
    known = ledger.known_ids([version["id"] for version in versions])
    return [version for version in versions if version["id"] not in known]


def version_ids(checklist: ChecksByDimension, names: Collection[str]) -> list[str]:
    return [events.version("", name, checklist[name])["id"] for name in names]
