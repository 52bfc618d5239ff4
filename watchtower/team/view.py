"""The team's tallies: what syncs have brought, and this clone's own evidence, sent or not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

from watchtower.git.repo import Repo
from watchtower.store.catches import RECORDED, REJECTED, Catch, State
from watchtower.store.events import Event
from watchtower.store.tallies import UNDATED, DimensionTally, Review, Showing, Tallies
from watchtower.team import pool
from watchtower.team.facts import Fact
from watchtower.team.outgoing import Vocabulary, facts_of, pseudonym
from watchtower.team.pool import RUNS, Union


def folder_of(repo: Repo) -> Path:
    return repo.data_dir / "team"


def has_synced(repo: Repo) -> bool:
    return (folder_of(repo) / pool.FILE_NAME).exists()


def team_tallies(repo: Repo, local: Tallies, ledger: Iterable[Event], words: Vocabulary) -> Tallies:
    own = facts_of(ledger, words)
    with pool.opened(folder_of(repo)) as received:
        union = received.union_with(own)
    return _Builder(union, local, {fact["id"] for fact in own}, words.dimensions).build()


class _Builder:
    def __init__(
        self, union: Union, local: Tallies, own_ids: set[str], current: Collection[str]
    ) -> None:
        self._sums = {cell: count for cell, count in union.sums.items() if count}
        self._local, self._current = local, current
        self._facts: defaultdict[str, list[Fact]] = defaultdict(list)
        for _, fact in sorted(union.others.items()):
            self._facts[fact["type"]].append(fact)
        # A teammate on another branch must not fold away a dimension that this checklist has.
        folds = (f for f in self._facts["fold"] if f["id"] in own_ids or f["old"] not in current)
        self._folds = sorted(folds, key=itemgetter("day", "turn"))
        self._team = Tallies(adoptions=local.adoptions)

    def build(self) -> Tallies:
        self._add_counts()
        self._add_showings()
        self._add_catches()
        self._add_reviews()
        return self._team

    def _present_name(self, name: str, day: str) -> str:
        """Empty once dropped. A name that has come back into use keeps what it earned since."""
        for fold in self._folds:
            if fold["old"] == name and (name not in self._current or day <= fold["day"]):
                name = fold["new"]
        return name

    def _tally(self, name: str, day: str) -> DimensionTally:
        name, tallies = self._present_name(name, day), self._team.dimensions
        if not name:
            return DimensionTally()
        return tallies.get(name) or tallies.setdefault(name, DimensionTally())

    def _add_counts(self) -> None:
        for (name, day), count in sorted(self._sums.items()):
            if name == RUNS:
                self._team.runs_by_day[day] += count
            else:
                tally = self._tally(name, day)
                tally.fires_by_day[day] += count
                tally.last_fired = max(tally.last_fired or "", day) or None
        for fact in self._facts["adopted-runs"]:
            self._team.runs_by_day[UNDATED] += fact["runs"]
        for fact in self._facts["adopted-fires"]:
            fires = Counter({UNDATED: fact["fires"]})
            adopted = DimensionTally(fires, fact["day"] or None, adopted_shown=fact["shown"])
            self._tally(fact["dimension"], fact["day"]).absorb(adopted)

    def _add_showings(self) -> None:
        own_sessions = {pseudonym(session): session for session in self._local.watched_sessions}
        for fact in self._facts["shown"]:
            checks, showings = fact["checks"], self._tally(fact["dimension"], fact["day"]).showings
            session = own_sessions.get(fact["watch"]) or fact["watch"]
            if session in showings:
                checks = dict.fromkeys([*showings[session].checks, *checks])
            showings[session] = Showing(fact["day"], tuple(checks))

    def _add_catches(self) -> None:
        own = {pseudonym(identity): catch for identity, catch in self._local.catches.items()}
        standing = {fact["catch"]: fact for fact in sorted(self._facts["catch"], key=_authority)}
        catches = [_catch(fact, own.get(identity)) for identity, fact in standing.items()]
        catches += [catch for identity, catch in own.items() if identity not in standing]
        for catch in sorted(catches, key=lambda catch: catch.date):
            if name := self._present_name(catch.dimension, catch.date):
                self._team.catches[catch.id] = replace(catch, dimension=name)
                if catch.counted_once:
                    self._tally(catch.dimension, catch.date)

    def _add_reviews(self) -> None:
        own = {(review.date, review.target, review.verdict) for review in self._local.reviews}
        given = map(itemgetter("day", "target", "verdict"), self._facts["review"])
        theirs = [self._review(*fields) for fields in given]
        reviews = [review for review in theirs if review[:3] not in own] + self._local.reviews
        self._team.reviews = sorted(reviews, key=lambda review: review.date)

    def _review(self, day: str, target: str, verdict: str) -> Review:
        present = self._present_name(target, day)
        follows = present != target and verdict != "removed"
        return Review(day, target, verdict, "", folded_into=present if follows else "")


def _authority(fact: Fact) -> tuple[bool, int, bool, str]:
    """A person's word outranks the lens; then comes the latest revision; then a retraction."""
    return fact["decided"], fact["revision"], not fact["counts"], fact["check"]


def _catch(fact: Fact, own: Catch | None) -> Catch:
    """This clone's own catches keep their notes and evidence."""
    catch = own or Catch(
        fact["catch"], fact["dimension"], fact["check"], fact["day"], source=fact["source"]
    )
    state: State = RECORDED if fact["counts"] else REJECTED
    if own and own.state != RECORDED and not (fact["counts"] or fact["decided"]):
        state = own.state
    return replace(catch, dimension=fact["dimension"], state=state, counted_once=True)
