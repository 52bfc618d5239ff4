"""What a sequence of events adds up to."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from watchtower.store.catches import PENDING, RECORDED, Catch
from watchtower.store.events import FORMAT, Event

UNDATED = ""  # the day of counts adopted from another program; sorts before every date
VERDICTS = ("removed", "trimmed", "paths-fixed", "severity-changed", "keep")


class Showing(NamedTuple):
    at: str
    checks: tuple[str, ...]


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
        self.adopted_shown += other.adopted_shown
        if self.extra == "{}":
            self.extra = other.extra


@dataclass
class Tallies:
    runs_by_day: Counter[str] = field(default_factory=Counter)
    dimensions: dict[str, DimensionTally] = field(default_factory=dict)
    catches: dict[str, Catch] = field(default_factory=dict)  # by id, in every state
    dropped: dict[str, Catch] = field(default_factory=dict)  # those of dropped dimensions
    reviews: list[Review] = field(default_factory=list)
    extra: str = "{}"  # the JSON of another program's keys
    adoptions: list[str] = field(default_factory=list)  # when foreign counts were found
    from_newer_release: int = 0  # events that this release cannot read

    @property
    def runs(self) -> int:
        return self.runs_by_day.total()

    @property
    def watched_sessions(self) -> set[str]:
        return {session for tally in self.dimensions.values() for session in tally.showings}

    def dimension(self, name: str) -> DimensionTally:
        """Empty for a dimension that nothing has happened to."""
        return self.dimensions.get(name) or DimensionTally()

    def recorded(self) -> list[Catch]:
        return [catch for catch in self.catches.values() if catch.state == RECORDED]

    def pending(self) -> list[Catch]:
        return [catch for catch in self.catches.values() if catch.state == PENDING]

    def orphans(self, current: Iterable[str]) -> list[str]:
        """Dimensions with stats that the checklist no longer has."""
        return sorted(self.dimensions.keys() - set(current))

    def apply_all(self, events: Iterable[Event]) -> "Tallies":
        for event in events:
            self.apply(event)
        return self

    def apply(self, event: Event) -> None:
        with suppress(KeyError, TypeError):  # a line damaged into other JSON is skipped as if torn
            if event["v"] > FORMAT:
                self.from_newer_release += 1
            else:
                self._apply(event)

    def _apply(self, event: Event) -> None:
        match event["type"]:
            case "run":
                self._fire(event["fired"], event["at"][:10])
                self.runs_by_day[event["at"][:10]] += 1
            case "amend":
                self._fire(event["fired"], event["at"][:10])
            case "shown":
                showing = Showing(event["at"], tuple(event["checks"]))
                self._entry(event["dimension"]).showings.setdefault(event["session"], showing)
            case "catch":
                self._catch(event)
            case "decision":
                self.catches[event["catch"]].decide(event["state"])
                self._list_if_counted(self.catches[event["catch"]])
            case "forget":
                self.catches[event["catch"]].forget()
            case "review":
                fields = event["date"], event["target"], event["verdict"], event.get("note", "")
                self.reviews.append(Review(*fields, event.get("verbatim", "")))
            case "rename":
                self._rename(event["old"], event["new"])
            case "adopt":
                self._adopt(event)

    def _entry(self, name: str) -> DimensionTally:
        return self.dimensions.get(name) or self.dimensions.setdefault(name, DimensionTally())

    def _fire(self, names: list[str], day: str) -> None:
        for name in names:
            tally = self._entry(name)
            tally.fires_by_day[day] += 1
            last = tally.last_fired or ""
            if day > last or not last[:4].isdecimal():  # another program may write 31/01/2026
                tally.last_fired = day

    def _catch(self, event: Event) -> None:
        identity = event["catch"]
        if identity in self.dropped:
            return
        if identity not in self.catches:
            fields = event["dimension"], event["check"], event["date"]
            self.catches[identity] = Catch(identity, *fields)
        self.catches[identity].update(event)
        self._list_if_counted(self.catches[identity])

    def _list_if_counted(self, catch: Catch) -> None:
        if catch.counted_once:
            self._entry(catch.dimension)

    def _rename(self, old: str, new: str | None) -> None:
        tally = self.dimensions.pop(old, None)
        if tally and new:
            self._entry(new).absorb(tally)
        for place, review in enumerate(self.reviews):
            if new and (review.folded_into or review.target) == old and review.verdict != "removed":
                self.reviews[place] = review._replace(folded_into=new)
        for catch in [catch for catch in self.catches.values() if catch.dimension == old]:
            if new:
                catch.dimension = new
            else:
                self.dropped[catch.id] = self.catches.pop(catch.id)

    def _adopt(self, event: Event) -> None:
        if event["runs"] or any(counts["fires"] for counts in event["dimensions"]):
            self.adoptions.append(event["at"])
        self.runs_by_day[UNDATED] += event["runs"]
        self.extra = event.get("extra", self.extra)
        for counts in event["dimensions"]:
            tally = self._entry(counts["name"])
            fires = Counter({UNDATED: counts["fires"]})
            tally.absorb(DimensionTally(fires, counts["last_fired"], adopted_shown=counts["shown"]))
            tally.extra = counts.get("extra", tally.extra)
