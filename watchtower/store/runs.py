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
        versions = ledger.mentioning(
            *{one for run in runs.values() for one in run.get("shown", ())}
        )
        self._dimension_of = {v["id"]: v["dimension"] for v in versions if v["type"] == "version"}

    def add(self, run: Run) -> None:
        for key in (run["commit"], run.get("work", ""), _change_of(run)):
            self.by_key[key].append(run)

    def counted(self, sha: str) -> CountedCommit | None:
        if not self.by_key[sha]:
            return None
        change = _change_of(self.by_key[sha][-1])
        runs = self.by_key[change]
        shown = (self._dimension_of.get(one) for run in runs for one in run.get("shown", ()))
        return CountedCommit(
            change,
            list(dict.fromkeys(name for run in runs for name in run["fired"])),
            list(dict.fromkeys(filter(None, shown))),
            next((run["session"] for run in reversed(runs) if "session" in run), ""),
            runs[-1].get("declared", {}),
            {run["work"] for run in runs if "work" in run},
        )

    def work_fields(self, work: str, before: CountedCommit | None) -> Origin:
        """Nothing for a rewrite of `before` that keeps its `work`."""
        if before and work in before.works:
            return {}
        earlier = len(self.by_key[work])
        return {"work": work, "nth": earlier} if earlier else {"work": work}


def counted(ledger: Snapshot, sha: str) -> CountedCommit | None:
    return RunIndex(ledger, sha).counted(sha)


def counted_hashes(ledger: Snapshot, wanted: set[str]) -> set[str]:
    return wanted.intersection(ledger.values_of("commit")) if wanted else set()


def of_commits(some: Iterable[Event]) -> Iterator[Run]:
    for event in some:
        if "commit" in event and (event["type"] == "run" or event["type"] == "amend"):
            yield event


def _change_of(run: Run) -> str:
    return run.get("change") or run["id"]


def unseen_versions(ledger: Snapshot, at: str, checklist: ChecksByDimension) -> list[Version]:
    """They go into the ledger before the run that refers to them."""
    versions = [events.version(at, name, checks) for name, checks in checklist.items()]
    known = {event["id"] for event in ledger.mentioning('"type":"version"')}  # one search
    return [version for version in versions if version["id"] not in known]


def version_ids(checklist: ChecksByDimension, names: Collection[str]) -> list[str]:
    return [events.version("", name, checklist[name])["id"] for name in names]
