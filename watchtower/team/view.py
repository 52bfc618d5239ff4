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
from watchtower.store.catches import RECORDED, REJECTED, State
from watchtower.store.events import FORMAT, Event
from watchtower.store.runs import ChecksByDimension
from watchtower.store.store import Store
from watchtower.store.tallies import UNDATED, Seen, Tallies
from watchtower.team import pool
from watchtower.team.facts import Fact
from watchtower.team.outgoing import Translator, Vocabulary, pseudonym

Facts = defaultdict[str, list[Fact]]  # by type

# The order within a day, since facts have no time. A check that was added on a day is taken to be
# newer than that day's runs.
_FIRST_VERSIONS, _MOST_EVENTS, _LATER_VERSIONS, _COMMIT_SHOWINGS, _RENAMES = range(5)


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
        ledger, words = store.ledger.snapshot(), Vocabulary.of(checklist, local)
        own = received.translator(pool.LATEST, ledger, words) or Translator()
        received.add(own.new_facts(ledger, words))
        sums = received.sums()
        for fact in received.unsummed():
            facts[fact["type"]].append(fact)
    # A teammate on another branch must not fold away a dimension that this checklist has.
    folds = [f for f in facts["fold"] if f["id"] in own.folds or f["old"] not in checklist]
    folds.sort(key=itemgetter("day", "turn"))
    renames = [_event(fold, _RENAMES, type="rename", new=fold["new"] or None) for fold in folds]
    dated = [
        *_counts(facts, sums),
        *_showings(facts, local, own.withheld),
        *_catches(facts, local),
        *_misses(facts, local),
        *_remarks(facts, local),
        *renames,
    ]
    team = Tallies().apply_all(sorted(dated, key=itemgetter("day", "place")))
    # A teammate may go on using a name after it was folded. One that is back in use is left.
    team.apply_all(cast(Event, fold) for fold in folds if fold["old"] not in checklist)
    team.adoptions = local.adoptions
    # As in one ledger, the first versions come after the runs that release 0.1.0 counted.
    first, unnoted = team.first_seen, team.runs - sums.shown[pool.NOTED, ""]
    for versions in team.versions.values():
        versions |= {key: Seen(seen.at, unnoted) for key, seen in versions.items() if seen == first}
    _add_own_details(team, local)
    return team


def _event(fact: Fact, place: int = _MOST_EVENTS, **changes: Any) -> Event:
    """Turns `fact` itself into an event, whose fields mostly have the same names."""
    fact["v"], fact["at"], fact["place"] = FORMAT, fact["day"], place
    fact.update(changes)
    return cast(Event, fact)


def _counts(facts: Facts, sums: pool.Sums) -> Iterator[Event]:
    for (name, day), times in sorted((+sums.fires).items()):
        kind, fired = ("run", []) if name == pool.RUNS else ("amend", [name])
        yield _event({"type": kind, "day": day}, fired=fired, times=times)
    first_day = min((fact["day"] for fact in facts["version"]), default=UNDATED)
    for fact in sorted(facts["version"], key=itemgetter("turn")):
        is_first = (fact["day"], fact["turn"]) == (first_day, 0)
        place, time = (_FIRST_VERSIONS, "00:00:00") if is_first else (_LATER_VERSIONS, "23:59:59")
        yield _event(fact, place, at=f"{fact['day']}T{time}Z")
    for (version, day), times in (+sums.shown).items():
        if version != pool.NOTED:
            amend = {"type": "amend", "day": day, "fired": []}
            yield _event(amend, _COMMIT_SHOWINGS, shown=[version], times=times)
    for fact in facts["adopted-runs"]:
        yield _event(fact | {"day": UNDATED}, type="adopt", dimensions=[])
    for fact in facts["adopted-fires"]:
        counts = fact | {"name": fact["dimension"], "last_fired": fact["day"] or None}
        yield _event(fact, type="adopt", runs=0, dimensions=[counts])


def _showings(facts: Facts, local: Tallies, withheld: Collection[str]) -> Iterator[Event]:
    own_sessions = {pseudonym(session): session for session in local.watched_sessions}
    for fact in facts["shown"]:
        yield _event(fact, session=own_sessions.get(fact["watch"], fact["watch"]))
    for name, tally in local.dimensions.items() if withheld else ():
        for session, (at, checks, _) in tally.showings.items():
            if any(check in withheld for check in checks):
                shown = {"type": "shown", "day": at[:10], "dimension": name, "checks": checks}
                yield _event(shown, at=at, session=session)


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


def _catches(facts: Facts, local: Tallies) -> Iterator[Event]:
    own = {pseudonym(one.id): one for one in (*local.catches.values(), *local.raised.values())}
    for key, fact in _standing(facts["catch"] + facts["raised"], "catch", own).items():
        mine = own.pop(key, None)
        state: State = RECORDED if fact["counts"] else REJECTED
        if mine and mine.state != RECORDED and not (fact["counts"] or fact["decided"]):
            state = mine.state
        # Whose session it was is not sent, only that there was one.
        fact["sessions"] = ["unknown"] if "agent" in fact or not fact["decided"] else []
        identity = mine.id if mine else key
        yield _event(fact, catch=identity, date=fact["day"], state=state, adopted=True)
    for mine in (catch for catch in own.values() if not catch.counted_once):
        fields = {name: getattr(mine, name) for name in ("dimension", "check", "date", "state")}
        yield _event({"type": mine.kind, "day": mine.date[:10]}, catch=mine.id, **fields)


def _misses(facts: Facts, local: Tallies) -> Iterator[Event]:
    own = {pseudonym(identity): miss for identity, miss in local.misses.items()}
    for key, fact in _standing(facts["miss"], "miss", own).items():
        if mine := own.get(key):
            fact["check"] = fact["check"] or mine.check
            yield _event({**mine.fields(), **fact}, miss=mine.id, fix=mine.fix)
        else:
            yield _event(fact, fix="", introduced_by=None)


def _remarks(facts: Facts, local: Tallies) -> Iterator[Event]:
    name = itemgetter("day", "target", "verdict")
    notes = {name(fact): fact["note"] for fact in facts["review-note"]}
    own = {review[:3] for review in local.reviews}
    for fact in facts["review"]:
        if name(fact) not in own:
            yield _event(fact, date=fact["day"], note=notes.get(name(fact), ""))
    yield from map(_event, sorted(facts["link"], key=itemgetter("turn")))


def _add_own_details(team: Tallies, local: Tallies) -> None:
    """What facts leave out, but this clone knows about its own evidence."""
    for theirs, ours in ((team.catches, local.catches), (team.raised, local.raised)):
        for identity, catch in theirs.items():
            if mine := ours.get(identity):
                theirs[identity] = replace(mine, dimension=catch.dimension, state=catch.state)
            else:
                catch.teammate = True
    team.reviews = sorted(team.reviews + local.reviews, key=lambda review: review.date)
    team.links = local.links | team.links
    for name, versions in local.versions.items():
        for checks, seen in versions.items():
            if known := team.versions.get(name, {}).get(checks):
                runs_before = min(known.runs_before, team.runs - (local.runs - seen.runs_before))
                team.versions[name][checks] = Seen(known.at, max(0, runs_before))
