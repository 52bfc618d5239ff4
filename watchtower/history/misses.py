"""Bugs that got through: those a person has recorded, and those that history only suggests."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from watchtower import VERSION, clock
from watchtower.checklist.load import load_if_present
from watchtower.checklist.model import Checklist
from watchtower.errors import WatchtowerError
from watchtower.files import append_lines
from watchtower.git import history
from watchtower.git.changes import commit_diff
from watchtower.git.history import Commit
from watchtower.git.repo import Repo
from watchtower.history.parallel import on_every_core
from watchtower.history.tracing import Trace, Tracer
from watchtower.masking import masked_line
from watchtower.paths import is_product
from watchtower.store import events, runs
from watchtower.store.ledger import Snapshot
from watchtower.store.misses import Miss, MissFields
from watchtower.store.store import Store

Outcome = Literal["untraced", "no-dimension", "not-shown", "shown"]
Progress = Callable[[Iterable[Trace], int], Iterable[Trace]]

_SAVED_AT_ONCE = 20


@dataclass(frozen=True)
class Account:
    """One fix, where its bug came from, and what the checklist did for that commit."""

    fix: str
    subject: str
    trace: Trace
    faulty_subject: str
    dimensions: list[str]
    shown: list[str]
    dimension: str = ""  # of `check`
    check: str = ""
    note: str = ""

    @property
    def outcome(self) -> Outcome:
        if not self.trace.introduced_by:
            return "untraced"
        return "shown" if self.shown else "not-shown" if self.dimensions else "no-dimension"

    def as_json(self) -> dict[str, object]:
        return {
            "fix": self.fix,
            "subject": self.subject,
            "introduced_by": self.trace.introduced_by,
            "sure": self.trace.sure,
            "reason": self.trace.reason,
            "dimensions": self.dimensions,
            "shown": self.shown,
            "outcome": self.outcome,
            "dimension": self.dimension or None,
            "check": self.check or None,
            "note": self.note,
        }

    def findings(self) -> MissFields:
        """Nothing while the clone lacks the history, so that it is traced again later."""
        if not (self.trace.introduced_by or self.trace.final):
            return {}
        return MissFields(
            introduced_by=self.trace.introduced_by,
            sure=self.trace.sure,
            dimensions=self.dimensions,
            shown=self.shown,
        )


class Misses:
    def __init__(self, store: Store) -> None:
        self._store, self._repo = store, history.offline(store.repo)
        self._tallies = store.peek()
        self.checklist = load_if_present(store.repo.root) or Checklist({})

    def commit(self, revision: str) -> Commit:
        sha = self._repo.resolve(revision)
        if found := sha and history.by_hash(self._repo, [sha]).get(sha):
            return found
        remedy = history.lacking_history(self._repo) or "give a hash, a branch or a tag"
        raise WatchtowerError(f"{revision!r} is not a commit that this clone has; {remedy}")

    def account(self, fix: Commit, introduced_by: str | None = None) -> Account:
        """What is already recorded stands, unless a person now names the faulty commit."""
        earlier = self.known(fix.sha)
        if introduced_by:
            faulty = self.commit(introduced_by).sha
            if self._repo.run("merge-base", "--is-ancestor", faulty, f"{fix.sha}^").returncode:
                raise WatchtowerError(f"{introduced_by} does not come before the fix; name another")
            trace = Trace(faulty, True, "you named it")
        elif earlier and earlier.counts and earlier.traced:
            return self._recorded([earlier])[0]
        else:
            trace = Tracer(self._repo).trace(fix)
        (account,) = self._accounts([(fix, trace)])
        return _with_answers(account, earlier) if earlier and earlier.counts else account

    def known(self, fix: str) -> Miss | None:
        return self._tallies.misses.get(events.miss_id(fix))

    def record(self, account: Account) -> None:
        fields = account.findings()
        fields.update(MissFields(dimension=account.dimension, check=account.check))
        fields.update(MissFields(note=account.note, counts=True))
        self._store.record([events.miss(clock.timestamp(), account.fix, **fields)])

    def dismiss(self, fix: str) -> None:
        self._store.record([events.miss(clock.timestamp(), fix, counts=False)])

    def recorded(self) -> list[Account]:
        """Newest first."""
        return self._recorded(self._tallies.recorded_misses()[::-1])

    def suspected(self, commits: Iterable[Commit], progress: Progress) -> list[Account]:
        """The fixes among `commits` that no person has recorded or dismissed."""
        fixes = [
            one._replace(paths=[])
            for one in commits
            if one.is_bug_fix and any(map(is_product, one.paths)) and not self.known(one.sha)
        ]
        cache = _Traces(self._repo)
        new = [fix for fix in fixes if fix.sha not in cache.known]
        cache.fill(new, progress(on_every_core(Tracer(self._repo).trace, new), len(new)))
        return self._accounts([(fix, cache.known[fix.sha]) for fix in fixes])

    def _recorded(self, misses: list[Miss]) -> list[Account]:
        hashes = (sha for one in misses for sha in (one.fix, one.introduced_by) if sha)
        commits = history.by_hash(self._repo, hashes)
        accounts = []
        for miss in misses:
            trace = Trace(miss.introduced_by, miss.sure, "as recorded", miss.traced)
            subject, faulty = (_subject(commits.get(sha or "")) for sha in (miss.fix, trace[0]))
            account = Account(miss.fix, subject, trace, faulty, miss.dimensions, miss.shown)
            accounts.append(_with_answers(account, miss))
        return accounts

    def _accounts(self, traced: list[tuple[Commit, Trace]]) -> list[Account]:
        faulty = history.by_hash(self._repo, {sha for _, (sha, *_) in traced if sha})
        fired = {sha: self._fired(commit) for sha, commit in faulty.items()}
        accounts = []
        for fix, trace in traced:
            sha = trace.introduced_by or ""
            shown = self._shown(sha) if sha else []
            names = list(dict.fromkeys([*fired.get(sha, ()), *shown]))
            subjects = _subject(fix), _subject(faulty.get(sha))
            accounts.append(Account(fix.sha, subjects[0], trace, subjects[1], names, shown))
        return accounts

    def _fired(self, commit: Commit) -> list[str]:
        def lines(paths: list[str]) -> dict[str, bytes]:
            read = commit_diff(self._repo, commit.sha).lines
            return read(paths) if read else {}

        return self.checklist.fired_names(commit.paths, lines)

    def _shown(self, sha: str) -> list[str]:
        """The dimensions that the commit's author was shown, as far as the ledger knows."""
        counted = runs.counted(self._ledger, sha)
        if not counted:
            return []
        return [
            name
            for name in counted.fired
            if name in counted.shown_to_person
            or counted.session in self._tallies.dimension(name).showings
        ]

    @cached_property
    def _ledger(self) -> Snapshot:
        return self._store.ledger.snapshot()


def trace_recorded(store: Store) -> None:
    """Finds the faulty commit of each miss that a `Missed-by:` trailer recorded."""
    waiting = [miss.fix for miss in store.peek().recorded_misses() if miss.fix and not miss.traced]
    if not waiting:
        return
    with suppress(WatchtowerError):  # such as a broken checklist; they wait for the next call
        misses = Misses(store)
        accounts = map(misses.account, history.by_hash(store.repo, waiting).values())
        found = ((one.fix, one.findings()) for one in accounts)
        store.record([events.miss(clock.timestamp(), fix, **new) for fix, new in found if new])


class _Traces:
    """Each fix is traced once by each release. Losing this file loses no evidence."""

    def __init__(self, repo: Repo) -> None:
        self._path = repo.data_dir / f"traces-{VERSION}.jsonl"
        self.known = dict(self._read())

    def _read(self) -> Iterator[tuple[str, Trace]]:
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            with suppress(ValueError, TypeError):
                fix, *fields = json.loads(line)
                yield fix, Trace(*fields)

    def fill(self, fixes: list[Commit], traces: Iterable[Trace]) -> None:
        """Saves as it goes, so that an interrupted run is not wasted."""
        unsaved = []
        try:
            for trace, fix in zip(traces, fixes, strict=True):
                self.known[fix.sha] = trace
                if trace.final:
                    unsaved.append(json.dumps([fix.sha, *trace]) + "\n")
                if len(unsaved) >= _SAVED_AT_ONCE:
                    self._save(unsaved)
        finally:
            self._save(unsaved)

    def _save(self, lines: list[str]) -> None:
        with suppress(OSError):
            if lines:
                append_lines(self._path, "".join(lines).encode())
        lines.clear()


def _with_answers(account: Account, miss: Miss) -> Account:
    return replace(account, dimension=miss.dimension, check=miss.check, note=miss.note)


def _subject(commit: Commit | None) -> str:
    return masked_line(commit.subject, 200) if commit else ""
