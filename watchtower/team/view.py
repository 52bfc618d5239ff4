"""The team's tallies: what syncs have brought, and this clone's own evidence, sent or not.

Facts are turned back into events, in order of day, and `Tallies` adds them up as it does a ledger.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from operator import itemgetter
from typing import Any, cast

from watchtower.checklist.load import BrokenChecklist, load_if_present
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.catches import RECORDED, REJECTED, State
from watchtower.store.events import FORMAT, Event
from watchtower.store.runs import ChecksByDimension
from watchtower.store.store import Store
from watchtower.store.tallies import UNDATED, Seen, Tallies
from watchtower.team import pool
from watchtower.team.facts import Fact
from watchtower.team.outgoing import Vocabulary, pseudonym

Facts = defaultdict[str, list[Fact]]  # by type

# Facts have no time of day. A check that was added on a day is taken to be newer than its runs.
_ORDER_IN_A_DAY = {"first version": 0, "version": 2, "commit showing": 3, "rename": 4}


def with_team(store: Store, local: Tallies, warn: Callable[[str], None]) -> Tallies:
    if not has_synced(store.repo):
        warn("this is only this clone's evidence; `watchtower sync` fetches the team's")
        return local
    try:
        checklist = load_if_present(store.repo.root)
    except BrokenChecklist:  # which the command itself reports
        checklist = None
    return team_tallies(store, local, checklist.quoted_checks if checklist else {})


def has_synced(repo: Repo) -> bool:
    return (pool.folder_of(repo) / pool.FILE_NAME).exists()


def team_tallies(store: Store, local: Tallies, checklist: ChecksByDimension) -> Tallies:
    facts: Facts = defaultdict(list)
    with pool.opened(pool.folder_of(store.repo)) as received:
        own = received.add_own(store.ledger.snapshot(), Vocabulary.of(checklist, local))
        sums = received.sums()
        for fact in received.unsummed():
            facts[fact["type"]].append(fact)
    # A teammate on another branch must not fold away a dimension that this checklist has.
    folds = [f for f in facts["fold"] if f["id"] in own.folds or f["old"] not in checklist]
    renames = [_rename(fold) for fold in sorted(folds, key=itemgetter("day", "turn"))]
    dated = [
        *_counts(facts, sums),
        *_showings(facts, local, own.withheld),
        *_catches(facts, local),
        *_misses(facts, local),
        *_remarks(facts, local),
        *((_ORDER_IN_A_DAY["rename"], rename) for rename in renames),
    ]
    dated.sort(key=lambda one: (one[1]["at"][:10], one[0]))
    team = Tallies().apply_all(event for _, event in dated)
    # A teammate may go on using a name after it was folded. One that is back in use is left.
    team.apply_all(rename for rename in renames if rename["old"] not in checklist)
    team.adoptions = local.adoptions
    # As in one ledger, the first versions come after the runs that release 0.1.0 counted.
    first, unnoted = team.first_seen, team.runs - sums.shown[pool.NOTED, ""]
    for versions in team.versions.values():
        versions |= {key: Seen(seen.at, unnoted) for key, seen in versions.items() if seen == first}
    _add_own_details(team, local)
    return team


Placed = tuple[int, Event]  # with its place in its day


def _event(kind: str, at: str, place: str = "", **fields: Any) -> Placed:
    event = {"v": FORMAT, "id": "", "type": kind, "at": at, **fields}
    return _ORDER_IN_A_DAY.get(place, 1), cast(Event, event)


def _rename(fold: Fact) -> events.Rename:
    return events.rename(fold["day"], fold["old"], fold["new"] or None)


def _counts(facts: Facts, sums: pool.Sums) -> Iterator[Placed]:
    for (name, day), times in sorted(sums.fires.items()):
        if times:
            kind, fired = ("run", []) if name == pool.RUNS else ("amend", [name])
            yield _event(kind, day, fired=fired, times=times)
    first_day = min((fact["day"] for fact in facts["version"]), default=UNDATED)
    for fact in sorted(facts["version"], key=itemgetter("turn")):
        is_first = (fact["day"], fact["turn"]) == (first_day, 0)
        place, time = ("first version", "00:00:00") if is_first else ("version", "23:59:59")
        fields = {name: fact[name] for name in ("id", "dimension", "checks")}
        yield _event("version", f"{fact['day']}T{time}Z", place, **fields)
    for (version, day), times in (+sums.shown).items():
        if version != pool.NOTED:
            yield _event("amend", day, "commit showing", fired=[], shown=[version], times=times)
    for fact in facts["adopted-runs"]:
        yield _event("adopt", UNDATED, runs=fact["runs"], dimensions=[])
    for fact in facts["adopted-fires"]:
        counts = {"fires": fact["fires"], "shown": fact["shown"], "last_fired": fact["day"] or None}
        yield _event(
            "adopt", fact["day"], runs=0, dimensions=[{"name": fact["dimension"], **counts}]
        )


def _showings(facts: Facts, local: Tallies, withheld: Collection[str]) -> Iterator[Placed]:
    own_sessions = {pseudonym(session): session for session in local.watched_sessions}
    for fact in facts.pop("shown", ()):
        fields = {"dimension": fact["dimension"], "checks": fact["checks"]}
        session = own_sessions.get(fact["watch"], fact["watch"])
        yield _event("shown", fact["day"], session=session, **fields, loaded="loaded" in fact)
    for name, tally in local.dimensions.items() if withheld else ():
        for session, (at, checks, _) in tally.showings.items():
            if any(check in withheld for check in checks):
                yield _event("shown", at, session=session, dimension=name, checks=checks)


def _standing(facts: list[Fact], key: str, own: Collection[str]) -> dict[str, Fact]:
    """By `key`, the fact that says how each catch or miss stands now.

    A person's word outranks the lens; then comes the latest revision; then a retraction.
    """

    def authority(fact: Fact) -> tuple[bool, int, bool, str]:
        return fact.get("decided", True), fact["revision"], not fact["counts"], fact["check"]

    def preference(fact: Fact) -> tuple[bool, bool]:
        # A miss also stops counting when it moves to its fix's new hash, so that says little.
        return fact["counts"] == (key == "miss"), fact[key] in own

    latest = {fact[key]: fact for fact in sorted(facts, key=authority)}
    # Two clones can read one trailer, one by its hook and one by a backfill.
    once = {f.get("trailer", f[key]): f for f in sorted(latest.values(), key=preference)}
    return {fact[key]: fact for fact in once.values()}


def _catches(facts: Facts, local: Tallies) -> Iterator[Placed]:
    own = {pseudonym(one.id): one for one in (*local.catches.values(), *local.raised.values())}
    for key, fact in _standing(facts["catch"] + facts["raised"], "catch", own).items():
        mine = own.pop(key, None)
        state: State = RECORDED if fact["counts"] else REJECTED
        if mine and mine.state != RECORDED and not (fact["counts"] or fact["decided"]):
            state = mine.state
        fields = {name: fact[name] for name in ("dimension", "check", "source", "decided")}
        # Whose session it was is not sent, only that there was one.
        fields["sessions"] = ["unknown"] if "agent" in fact or not fact["decided"] else []
        fields |= {"catch": mine.id if mine else key, "date": fact["day"], "state": state}
        yield _event(fact["type"], fact["day"], **fields, adopted=True)
    for mine in (catch for catch in own.values() if not catch.counted_once):
        fields = {name: getattr(mine, name) for name in ("dimension", "check", "date", "state")}
        yield _event(mine.kind, mine.date, catch=mine.id, **fields)


def _misses(facts: Facts, local: Tallies) -> Iterator[Placed]:
    own = {pseudonym(identity): miss for identity, miss in local.misses.items()}
    for key, fact in _standing(facts["miss"], "miss", own).items():
        fields: Fact = dict(own[key].fields()) if key in own else {"introduced_by": None}
        fields |= {name: fact[name] for name in ("dimensions", "shown", "dimension", "counts")}
        fields |= {"sure": fact["sure"], "check": fact["check"] or fields.get("check", "")}
        identity, fix = (own[key].id, own[key].fix) if key in own else (key, "")
        yield _event("miss", fact["day"], miss=identity, fix=fix, **fields)


def _remarks(facts: Facts, local: Tallies) -> Iterator[Placed]:
    name = itemgetter("day", "target", "verdict")
    notes = {name(fact): fact["note"] for fact in facts["review-note"]}
    own = {review[:3] for review in local.reviews}
    for day, target, verdict in map(name, facts["review"]):
        if (day, target, verdict) not in own:
            note = notes.get((day, target, verdict), "")
            yield _event("review", day, date=day, target=target, verdict=verdict, note=note)
    for fact in sorted(facts["link"], key=itemgetter("turn")):
        fields = {key: fact[key] for key in ("dimension", "old", "new_dimension", "new")}
        yield _event("link", fact["day"], **fields)


def _add_own_details(team: Tallies, local: Tallies) -> None:
    """What facts leave out, but this clone knows about its own evidence."""
    for theirs, ours in ((team.catches, local.catches), (team.raised, local.raised)):
        for identity, catch in theirs.items():
            if mine := ours.get(identity):
                theirs[identity] = replace(mine, dimension=catch.dimension, state=catch.state)
            else:
                catch.teammate = True
    reviews = [review._replace(teammate=True) for review in team.reviews] + local.reviews
    team.reviews = sorted(reviews, key=lambda review: review.date)
    team.links = local.links | team.links
    for name, versions in local.versions.items():
        for checks, seen in versions.items():
            if known := team.versions.get(name, {}).get(checks):
                runs_before = min(known.runs_before, team.runs - (local.runs - seen.runs_before))
                team.versions[name][checks] = Seen(known.at, max(0, runs_before))
