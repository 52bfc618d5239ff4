"""The events for the `Caught-by:`, `Raised-by:` and `Missed-by:` lines of commit messages."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from watchtower.checklist.committed import load_at
from watchtower.checklist.load import BrokenChecklist
from watchtower.checklist.model import Checklist
from watchtower.commits.objects import Commit
from watchtower.declarations import Declaration, Outcome, read_declarations
from watchtower.errors import WatchtowerError
from watchtower.git.history import offline
from watchtower.store import events
from watchtower.store.catches import CAUGHT, RAISED, REJECTED, WITHDRAWN, Kind
from watchtower.store.declarations import declare, words_of
from watchtower.store.events import Event
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies

# A squash, or a reset and a new commit, repeats a trailer some days after it was first read.
_DAYS_THAT_A_TRAILER_REPEATS = 30
_MAY_DECLARE = re.compile("(?:caught|raised|missed).?by", re.IGNORECASE)


@dataclass(frozen=True)
class Earlier:
    """What a commit's work declared before it was rewritten."""

    commits: Collection[str] = ()  # several for a squash
    messages: Collection[str] = ()  # of those commits that git still has
    declared: Mapping[str, str] = field(default_factory=dict)  # as in `events.Origin`


class _Trailer(NamedTuple):
    outcome: Outcome
    dimension: str
    check: str
    note: str
    where: str
    digest: str  # the same in every clone, whatever hash the commit has there


def _declarations(message: str, checklist: Checklist) -> dict[str, Declaration]:
    found = read_declarations(message, checklist.dimensions)
    return {events.digest(one.outcome, one.address, words_of(one.note)): one for one in found}


class TrailerReader:
    """Collects `events`, and applies each so that the next trailer is read against it."""

    def __init__(
        self, store: Store, checklist: Checklist, warn: Callable[[str], None], backfilling: bool
    ) -> None:
        self._store, self._checklist, self._warn = store, checklist, warn
        self._backfilling = backfilling
        self.events: list[Event] = []
        self.declared: Counter[str] = Counter()  # new problems, by outcome

    @cached_property
    def _tallies(self) -> Tallies:
        return self._store.peek()

    def read(
        self, commit: Commit, at: str, session: str, earlier: Earlier, occasion: str = ""
    ) -> dict[str, str]:
        """Returns what the work has declared so far, for the commit's own event.

        `occasion` tells apart two commits with one hash, as when an amend undoes another.
        """
        checklist = self._checklist_for(commit)
        written, declared = _declarations(commit.message, checklist), dict(earlier.declared)
        old = {key for message in earlier.messages for key in _declarations(message, checklist)}
        new = {
            key: trailer
            for key, one in written.items()
            if key not in old and key not in declared
            if (trailer := self._looked_up(one, checklist, commit, key))
        }
        # A trailer that is gone was corrected if another takes its place. If not, its catch stays.
        gone = [key for key in declared if key not in written] if len(earlier.commits) == 1 else []
        misses = [trailer for trailer in new.values() if trailer.outcome is Outcome.MISSED]
        first = len(self.events)
        for key, trailer in new.items():
            if trailer not in misses:
                if gone:
                    self._withdraw(declared.pop(gone.pop(0)), at, session)
                declared[key] = self._declare(trailer, at, session)
        self._move_miss(earlier.commits, commit, at)
        if misses:
            self._miss(misses, commit, at)
        # Two processes can read one note at once, and must not both change a catch.
        for number, event in enumerate(self.events[first:]):
            event["id"] = events.digest("trailer", commit.sha, at, occasion, number)
        return declared

    def _checklist_for(self, commit: Commit) -> Checklist:
        """An address means what it meant when it was written, since checks move."""
        if self._backfilling and _MAY_DECLARE.search(commit.message):
            with suppress(BrokenChecklist):
                return load_at(offline(self._store.repo), commit.sha) or self._checklist
        return self._checklist

    def _present_name(self, dimension: str, check: str) -> str:
        """A dimension that has been renamed since is found by the check."""
        today = self._checklist.quoted_checks
        having = (name for name, checks in today.items() if check in checks)
        return dimension if dimension in today else next(having, dimension)

    def _looked_up(
        self, written: Declaration, checklist: Checklist, commit: Commit, key: str
    ) -> _Trailer | None:
        where = f"{written.outcome.title()}-by trailer of commit {commit.sha[:10]}"
        try:
            if not written.address:
                raise WatchtowerError("it names no check; write DIMENSION/N, counting from 1")
            dimension, check = checklist.find_check(written.address)
        except WatchtowerError as error:
            command = "miss" if written.outcome is Outcome.MISSED else "catch"
            self._warn(f"the {where} was not recorded: {error}, with `watchtower {command}`")
            return None
        if len(written.addresses) > 1:
            self._warn(f"the {where} names several checks for one problem; the first has it")
        name, digest = (
            self._present_name(dimension.name, check.quoted),
            events.digest(commit.work, key),
        )
        return _Trailer(written.outcome, name, check.quoted, written.note, where, digest)

    def _declare(self, trailer: _Trailer, at: str, session: str) -> str:
        kind: Kind = RAISED if trailer.outcome is Outcome.RAISED else CAUGHT
        fields = trailer.dimension, trailer.check, trailer.note, at, session or None, trailer.where
        event = declare(self._tallies, *fields, kind, _DAYS_THAT_A_TRAILER_REPEATS)
        known = self._tallies.of_kind(kind).get(event["catch"])
        if event["type"] != "decision":
            event["trailer"] = trailer.digest
        # An old message is not a new word on a catch that is pending or was rejected.
        is_old = self._backfilling or (known and known.state == REJECTED and known.date != at[:10])
        if not (known and known.state != WITHDRAWN and is_old):
            self._add(event)
        self.declared[trailer.outcome] += not known
        return event["catch"]

    def _withdraw(self, catch_id: str, at: str, session: str) -> None:
        catch = self._tallies.catches.get(catch_id) or self._tallies.raised.get(catch_id)
        if catch and catch.state != REJECTED:
            by_agent = events.catch(at, catch_id, catch.kind, state=WITHDRAWN)
            by_person = events.decision(at, catch_id, WITHDRAWN)
            self._add(by_person if catch.decided and not session else by_agent)

    def _miss(self, trailers: list[_Trailer], fix: Commit, at: str) -> None:
        first = trailers[0]
        if len(trailers) > 1:
            self._warn(f"a fix has one miss, so only the first {first.where} was recorded")
        known = self._tallies.misses.get(events.miss_id(fix.sha))
        if self._backfilling and known and not known.trailer:
            return  # a person has since said what it was
        self.declared[first.outcome] += 1
        event = events.miss(at, fix.sha, note=first.note, trailer=first.digest)
        event["dimension"], event["check"] = first.dimension, first.check
        self._add(event)

    def _move_miss(self, earlier: Collection[str], commit: Commit, at: str) -> None:
        """A miss is known by its fix, so it follows the fix to its new hash."""
        ids = [events.miss_id(sha) for sha in earlier if sha != commit.sha]
        # The hook looks in the ledger first, because that is quicker than adding it up.
        if ids and (self._backfilling or self._store.ledger.snapshot().mentioning(*ids)):
            found = (miss for miss in map(self._tallies.misses.get, ids) if miss and miss.counts)
            if miss := next(found, None):
                self._add(events.miss(at, commit.sha, **miss.fields()))
                self._add(events.miss(at, miss.fix, counts=False))

    def _add(self, event: Event) -> None:
        self._tallies.apply(event)
        self.events.append(event)
