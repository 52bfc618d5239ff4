"""The runs in the ledger: what it knows of a commit, and the fields of a new run."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from watchtower.store import events
from watchtower.store.events import Event, Origin, Run, Version
from watchtower.store.ledger import Snapshot

ChecksByDimension = Mapping[str, Sequence[str]]  # quoted


class CountedCommit(NamedTuple):
    """A counted commit, together with its rewrites."""

    change: str  # the id of its run
    fired: list[str]
    shown_to_person: list[str]
    session: str  # of the agent that committed, if known
    declared: dict[str, str]
    works: set[str]


class RunIndex:
    """The runs that have one of some hashes or `work` digests, and their amends."""

    def __init__(self, ledger: Snapshot, *wanted: str) -> None:
        self.by_key: defaultdict[str, list[Run]] = defaultdict(list)  # a hash, `work` or `change`
        found = list(of_commits(ledger.mentioning(*wanted)))
        family = ledger.mentioning(*{_change_of(run) for run in found})
        runs = {run["id"]: run for run in reversed(list(of_commits(family)))}
        for run in reversed(runs.values()):
            self.add(run)
        self._versions = _versions(ledger) if any(run.get("shown") for run in runs.values()) else {}

    def add(self, run: Run) -> None:
        for key in (run["commit"], run.get("work", ""), _change_of(run)):
            self.by_key[key].append(run)

    def counted(self, sha: str) -> CountedCommit | None:
        if not self.by_key[sha]:
            return None
        change = _change_of(self.by_key[sha][-1])
        runs = self.by_key[change]
        shown = (self._versions.get(one) for run in runs for one in run.get("shown", ()))
        return CountedCommit(
            change,
            list(dict.fromkeys(name for run in runs for name in run["fired"])),
            list(dict.fromkeys(filter(None, shown))),
            next((run["session"] for run in reversed(runs) if "session" in run), ""),
            runs[-1].get("declared", {}),
            {run["work"] for run in runs if "work" in run},
        )

    def new_run(
        self, at: str, fired: list[str], identity: str, before: list[CountedCommit], origin: Origin
    ) -> Run:
        """An amend if the commit repeats the work of `before`, with only the fires that are new."""
        newly = [name for name in fired if not any(name in one.fired for one in before)]
        run = events.run(at, newly, identity, **origin)
        if before:
            run["type"], run["change"] = "amend", before[0].change
        if before and run.get("work") in before[0].works:
            del run["work"]
        elif earlier := "work" in run and len(self.by_key[run["work"]]):
            run["nth"] = earlier
        self.add(run)
        return run


def counted(ledger: Snapshot, sha: str) -> CountedCommit | None:
    return RunIndex(ledger, sha).counted(sha)


def of_commits(some: Iterable[Event]) -> Iterator[Run]:
    for event in some:
        if "commit" in event and (event["type"] == "run" or event["type"] == "amend"):
            yield event


def _change_of(run: Run) -> str:
    return run.get("change") or run["id"]


def unseen_versions(ledger: Snapshot, at: str, checklist: ChecksByDimension) -> list[Version]:
    """They go into the ledger before the run that refers to them."""
    versions = [events.version(at, name, checks) for name, checks in checklist.items()]
    known = _versions(ledger)
    return [version for version in versions if version["id"] not in known]


def _versions(ledger: Snapshot) -> dict[str, str]:
    """The dimension of each `version` event, by its id."""
    found = ledger.mentioning('"type":"version"')
    return {event["id"]: str(event.get("dimension", "")) for event in found}


def version_ids(checklist: ChecksByDimension, names: Collection[str]) -> list[str]:
    return [events.version("", name, checklist[name])["id"] for name in names]
