"""The events for the `Caught-by:`, `Raised-by:` and `Missed-by:` lines of commit messages."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from watchtower.checklist.model import Checklist
from watchtower.commits.objects import Commit
from watchtower.declarations import Declaration, Outcome, read_declarations
from watchtower.errors import WatchtowerError
from watchtower.store import events
from watchtower.store.catches import CAUGHT, RAISED, REJECTED, WITHDRAWN, Kind
from watchtower.store.declarations import declare, words_of
from watchtower.store.events import Event
from watchtower.store.misses import MissFields
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies

# A squash, or a reset and a new commit, repeats a trailer some days after it was first read.
_DAYS_THAT_A_TRAILER_REPEATS = 30


@dataclass(frozen=True)
class Earlier:
    """What a commit's work declared before it was rewritten."""

    commits: Collection[str] = ()
    messages: Collection[str] = ()  # of those commits that git still has
    declared: Mapping[str, str] = field(default_factory=dict)  # as in `events.Origin`
    squashed: bool = False  # so the new message need not repeat what the old ones said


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

    def read(self, commit: Commit, at: str, session: str, earlier: Earlier) -> dict[str, str]:
        """Returns what the work has declared so far, for the commit's own event."""
        trailers = self._trailers(commit.message)
        inherited = {key for message in earlier.messages for key in self._trailers(message)}
        declared = dict(earlier.declared)
        # A trailer that is gone was corrected if another takes its place. If not, its catch stays.
        gone = [] if earlier.squashed else [key for key in declared if key not in trailers]
        new = {k: one for k, one in trailers.items() if k not in inherited and k not in declared}
        first = len(self.events)
        self._move_miss(earlier.commits, commit, at)
        misses = 0
        for key, trailer in new.items():
            what = f"the {trailer.outcome.title()}-by trailer of commit {commit.sha[:10]}"
            misses += trailer.outcome is Outcome.MISSED
            try:
                dimension, check = self._find_check(trailer)
            except WatchtowerError as error:
                remedy = "miss" if trailer.outcome is Outcome.MISSED else "catch"
                self._warn(f"{what} was not recorded: {error}, with `watchtower {remedy}`")
                continue
            if len(trailer.addresses) > 1 or (trailer.outcome is Outcome.MISSED and misses > 1):
                self._warn(f"{what} names several checks for one problem; the first has it")
            if trailer.outcome is not Outcome.MISSED:
                if gone:
                    self._withdraw(declared.pop(gone.pop(0)), at, session)
                declared[key] = self._declare(trailer, dimension, check, at, session, what[4:])
            elif misses == 1:
                self._miss(trailer, dimension, check, at, commit)
        # Two processes can read one note at once, and must not both change a catch.
        for number, event in enumerate(self.events[first:]):
            event["id"] = events.digest("trailer", commit.sha, at, number)
        return declared

    def _trailers(self, message: str) -> dict[str, Declaration]:
        found = read_declarations(message, self._checklist.dimensions)
        return {events.digest(one.outcome, one.address, words_of(one.note)): one for one in found}

    def _find_check(self, trailer: Declaration) -> tuple[str, str]:
        if not trailer.address:
            raise WatchtowerError("it names no check; write DIMENSION/N, counting from 1")
        dimension, check = self._checklist.find_check(trailer.address)
        return dimension.name, check.quoted

    def _declare(
        self, trailer: Declaration, dimension: str, check: str, at: str, session: str, how: str
    ) -> str:
        kind: Kind = RAISED if trailer.outcome is Outcome.RAISED else CAUGHT
        fields = dimension, check, trailer.note, at, session or None, how
        event = declare(self._tallies, *fields, kind, _DAYS_THAT_A_TRAILER_REPEATS)
        known = self._tallies.of_kind(kind).get(event["catch"])
        # An old message is not a new word on a catch that is pending or was rejected.
        is_old = self._backfilling or (known and known.state == REJECTED and known.date != at[:10])
        if not (known and known.state != WITHDRAWN and is_old):
            self._add(event)
        self.declared[trailer.outcome] += not known
        return event["catch"]

    def _miss(self, trailer: Declaration, dimension: str, check: str, at: str, fix: Commit) -> None:
        self.declared[trailer.outcome] += 1
        work = events.digest(fix.work, check, words_of(trailer.note))
        named = MissFields(dimension=dimension, check=check, note=trailer.note, work=work)
        self._add(events.miss(at, fix.sha, **named))

    def _withdraw(self, catch_id: str, at: str, session: str) -> None:
        catch = self._tallies.catches.get(catch_id) or self._tallies.raised.get(catch_id)
        if catch and catch.state != REJECTED:
            by_agent = events.catch(at, catch_id, catch.kind, state=WITHDRAWN)
            by_person = events.decision(at, catch_id, WITHDRAWN)
            self._add(by_person if catch.decided and not session else by_agent)

    def _move_miss(self, earlier: Collection[str], commit: Commit, at: str) -> None:
        """A miss is known by its fix, so it follows the fix to its new hash."""
        ids = [events.miss_id(sha) for sha in earlier if sha != commit.sha]
        if len(ids) == 1 and (self.events or self._store.ledger.snapshot().mentioning(*ids)):
            miss = self._tallies.misses.get(ids[0])
            if miss and miss.counts:
                self._add(events.miss(at, commit.sha, **miss.fields()))
                self._add(events.miss(at, miss.fix, counts=False))

    def _add(self, event: Event) -> None:
        self._tallies.apply(event)
        self.events.append(event)
