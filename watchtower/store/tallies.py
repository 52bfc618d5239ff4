"""What a sequence of events adds up to, for one clone or for a team."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from sys import intern
from typing import NamedTuple, Self

from watchtower.store import events
from watchtower.store.catches import PENDING, RAISED, RECORDED, Catch, Kind
from watchtower.store.events import FORMAT, Event
from watchtower.store.ledger import Cursor
from watchtower.store.misses import Miss

UNDATED = ""  # the day of counts adopted from another program; sorts before every date
VERDICTS = ("removed", "trimmed", "paths-fixed", "severity-changed", "keep")

Checks = tuple[str, ...]  # quoted


class Showing(NamedTuple):
    at: str  # the first time
    checks: Checks  # every wording that the session saw
    loaded: bool = False  # the client loaded the rule file itself, before the work


class Seen(NamedTuple):
    at: str
    runs_before: int


class Review(NamedTuple):
    date: str
    target: str
    verdict: str
    note: str
    verbatim: str = ""  # the JSON of its entry, if another program wrote it
    folded_into: str = ""  # the name that its target has had since


@dataclass
class DimensionTally:
    fires_by_day: Counter[str] = field(default_factory=Counter)
    last_fired: str | None = None
    showings: dict[str, Showing] = field(default_factory=dict)  # by watched session
    commit_showings: Counter[tuple[str, Checks]] = field(default_factory=Counter)  # people's by day
    adopted_shown: int = 0
    extra: str = "{}"  # the JSON of another program's keys

    @property
    def fires(self) -> int:
        return self.fires_by_day.total()

    @property
    def shown(self) -> int:
        return len(self.showings) + self.adopted_shown

    def absorb(self, other: "DimensionTally") -> None:
        self.fires_by_day.update(other.fires_by_day)
        self.last_fired = max(self.last_fired or "", other.last_fired or "") or None
        self.showings = other.showings | self.showings
        self.commit_showings.update(other.commit_showings)
        self.adopted_shown += other.adopted_shown
        if self.extra == "{}":
            self.extra = other.extra


@dataclass
class Tallies:
    runs_by_day: Counter[str] = field(default_factory=Counter)
    dimensions: dict[str, DimensionTally] = field(default_factory=dict)
    # Each list of checks that a dimension has had, in the order in which they were first seen.
    versions: dict[str, dict[Checks, Seen]] = field(default_factory=dict)
    catches: dict[str, Catch] = field(default_factory=dict)  # by id, in every state
    raised: dict[str, Catch] = field(default_factory=dict)  # likewise
    dropped: dict[str, Catch] = field(default_factory=dict)  # either kind, of dropped dimensions
    misses: dict[str, Miss] = field(default_factory=dict)  # by id, with those taken back
    reviews: list[Review] = field(default_factory=list)
    # A person's word on what a (dimension, wording) became; ("", "") for nothing.
    links: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)
    extra: str = "{}"  # the JSON of another program's keys
    adoptions: list[str] = field(default_factory=list)  # when foreign counts were found
    includes: dict[str, Cursor] = field(default_factory=dict)  # other clones' adopted ledgers
    from_newer_release: int = 0  # events that this release cannot read
    _version_by_id: dict[str, tuple[str, Checks]] = field(default_factory=dict)
    _shared_checks: dict[Checks, Checks] = field(default_factory=dict)  # one copy, to save memory

    @property
    def runs(self) -> int:
        return self.runs_by_day.total()

    @property
    def has_evidence(self) -> bool:
        """More than the versions of the checklist, which `init` notes."""
        found = self.dimensions, self.catches, self.raised, self.misses, self.reviews
        return bool(self.runs_by_day or any(found))

    @property
    def watched_sessions(self) -> set[str]:
        return {session for tally in self.dimensions.values() for session in tally.showings}

    @property
    def first_seen(self) -> Seen | None:
        """When the checklist's text was first noted. What it held then may be much older."""
        return min((seen for one in self.versions.values() for seen in one.values()), default=None)

    def dimension(self, name: str) -> DimensionTally:
        """Empty for a dimension that nothing has happened to."""
        return self.dimensions.get(name) or DimensionTally()

    def of_kind(self, kind: Kind) -> dict[str, Catch]:
        return self.raised if kind == RAISED else self.catches

    def find(self, catch_id: str) -> Catch:
        """A catch or a raised problem."""
        return self.catches.get(catch_id) or self.raised[catch_id]

    def recorded(self) -> list[Catch]:
        return [catch for catch in self.catches.values() if catch.state == RECORDED]

    def pending(self) -> list[Catch]:
        return [catch for catch in self.catches.values() if catch.state == PENDING]

    def recorded_raised(self) -> list[Catch]:
        return [problem for problem in self.raised.values() if problem.state == RECORDED]

    def recorded_misses(self) -> list[Miss]:
        return [miss for miss in self.misses.values() if miss.counts]

    def orphans(self, current: Iterable[str]) -> list[str]:
        """Dimensions with stats that the checklist no longer has."""
        return sorted(self.dimensions.keys() - set(current))

    def apply_all(self, new_events: Iterable[Event]) -> Self:
        for event in new_events:
            self.apply(event)
        return self

    def apply(self, event: Event) -> None:
        try:
            if event["v"] > FORMAT:
                self.from_newer_release += 1
            else:
                self._apply(event)
        except (KeyError, TypeError):
            return  # a line damaged into other JSON is skipped as if torn

    def _run(self, event: events.Run) -> None:
        day, times = event["at"][:10], event.get("times", 1)
        for name in event["fired"]:
            tally = self._entry(name)
            tally.fires_by_day[day] += times
            last = tally.last_fired or ""
            if day > last or not last[:4].isdecimal():  # another program may write 31/01/2026
                tally.last_fired = day
        if event["type"] == "run":
            self.runs_by_day[day] += times
        for name, checks in filter(None, map(self._version_by_id.get, event.get("shown", ()))):
            self._entry(name).commit_showings[day, checks] += times

    def _apply(self, event: Event) -> None:
        match event["type"]:
            case "run" | "amend":
                self._run(event)
            case "version":
                name, checks = event["dimension"], self._shared(event["checks"])
                self.versions.setdefault(name, {}).setdefault(checks, Seen(event["at"], self.runs))
                self._version_by_id[event["id"]] = name, checks
            case "shown":
                self._show(event)
            case "catch" | "raised":
                self._catch(event)
            case "decision":
                (catch := self.find(event["catch"])).decide(event["state"])
                self._list_if_counted(catch)
            case "forget":
                (self.dropped.get(event["catch"]) or self.find(event["catch"])).forget()
            case "miss":
                new = Miss(event["miss"], event["fix"], event["at"][:10])
                self.misses.setdefault(new.id, new).update(event)
            case "review":
                fields = event["date"], event["target"], event["verdict"], event.get("note", "")
                self.reviews.append(Review(*fields, event.get("verbatim", "")))
            case "rename":
                self._rename(event["old"], event["new"])
            case "link":
                self.links[event["dimension"], event["old"]] = event["new_dimension"], event["new"]
            case "adopt":
                self._adopt(event)

    def _entry(self, name: str) -> DimensionTally:
        return self.dimensions.get(name) or self.dimensions.setdefault(name, DimensionTally())

    def _show(self, event: events.Shown) -> None:
        showings = self._entry(event["dimension"]).showings
        at, checks, loaded = event["at"], event["checks"], event.get("loaded", False)
        if earlier := showings.get(event["session"]):
            checks = list(dict.fromkeys([*earlier.checks, *checks]))
            at, loaded = earlier.at, loaded or earlier.loaded
        showings[intern(event["session"])] = Showing(at, self._shared(checks), loaded)

    def _shared(self, checks: list[str]) -> Checks:
        return self._shared_checks.setdefault(key := tuple(checks), key)

    def _catch(self, event: events.CatchChange) -> None:
        identity, known = event["catch"], self.of_kind(event["type"])
        if identity in self.dropped:
            return
        if identity not in known:
            fields = event["dimension"], event["check"], event["date"]
            known[identity] = Catch(identity, *fields, kind=event["type"])
        known[identity].update(event)
        self._list_if_counted(known[identity])

    def _list_if_counted(self, catch: Catch) -> None:
        # A raised problem stays out of the totals, so it gives its dimension no entry there.
        if catch.counted_once and catch.kind != RAISED:
            self._entry(catch.dimension)

    def _rename(self, old: str, new: str | None) -> None:
        tally, versions = self.dimensions.pop(old, None), self.versions.pop(old, {})
        if tally and new:
            self._entry(new).absorb(tally)
        if versions and new:
            both = [*versions.items(), *self.versions.get(new, {}).items()]
            self.versions[new] = {}
            for checks, seen in sorted(both, key=itemgetter(1)):
                self.versions[new].setdefault(checks, seen)
        for place, review in enumerate(self.reviews):
            if new and (review.folded_into or review.target) == old and review.verdict != "removed":
                self.reviews[place] = review._replace(folded_into=new)
        for catch in [*self.catches.values(), *self.raised.values()]:
            if catch.dimension == old and new:
                catch.dimension = new
            elif catch.dimension == old:
                self.dropped[catch.id] = self.of_kind(catch.kind).pop(catch.id)
        for miss in self.misses.values():
            miss.rename(old, new)

    def _adopt(self, event: events.Adopt) -> None:
        if event["runs"] or any(counts["fires"] for counts in event["dimensions"]):
            self.adoptions.append(event["at"])
        self.runs_by_day[UNDATED] += event["runs"]
        self.extra = event.get("extra", self.extra)
        self.includes |= {name: Cursor(*place) for name, place in event.get("includes", {}).items()}
        for counts in event["dimensions"]:
            tally = self._entry(counts["name"])
            fires = Counter({UNDATED: counts["fires"]})
            tally.absorb(DimensionTally(fires, counts["last_fired"], adopted_shown=counts["shown"]))
            tally.extra = counts.get("extra", tally.extra)
