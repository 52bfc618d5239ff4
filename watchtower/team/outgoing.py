"""This clone's ledger as facts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, cast

from watchtower.masking import mask_secrets
from watchtower.store import events
from watchtower.store.catches import PRIVATE_FIELDS, RECORDED
from watchtower.store.events import FORMAT, Event, digest
from watchtower.store.ledger import Cursor, Snapshot
from watchtower.store.runs import ChecksByDimension
from watchtower.store.tallies import UNDATED, Tallies
from watchtower.team.facts import LONGEST_TEXT, Fact, admitted, is_day
from watchtower.text import one_line

_LINK_FIELDS = ("dimension", "old", "new_dimension", "new")


class Vocabulary(NamedTuple):
    """The checklist's own words.

    A check or a review's target can be anything that was typed, shown or written by another
    program. It leaves only if the checklist says, or has said, the same.
    """

    dimensions: set[str]
    checks: set[str]

    @classmethod
    def of(cls, checklist: ChecksByDimension, tallies: Tallies) -> "Vocabulary":
        current = {check for checks in checklist.values() for check in checks}
        earlier = {text for one in tallies.versions.values() for checks in one for text in checks}
        # A check may have been reworded to take a secret out of it.
        safe = {text for text in earlier - current if mask_secrets(text) == text}
        return cls({*checklist, *tallies.versions}, current | safe)

    def check(self, quoted: str) -> str:
        return _name(quoted) if quoted in self.checks else ""


def pseudonym(identity: str) -> str:
    """Stands for the id of an event, catch or session, and cannot be turned back into it."""
    return digest("team", identity)


def _fact(kind: str, identity: str, **fields: Any) -> Fact:
    return {"id": pseudonym(identity), "type": kind, **fields}


@lru_cache(maxsize=4096)  # the same few names and checks recur
def _name(text: str) -> str:
    return one_line(text, LONGEST_TEXT)


def _names(texts: list[str]) -> list[str]:
    return sorted(set(map(_name, texts)))


def _day(text: str | None) -> str:
    return text[:10] if text and is_day(text[:10]) else UNDATED


@dataclass
class Translator:
    """Turns events into facts. It is saved after a sync, so the next reads only the new events."""

    cursor: Cursor = field(default_factory=Cursor)
    withheld: set[str] = field(default_factory=set)  # checks that a showing had to leave out
    folds: list[str] = field(default_factory=list)  # the ids of those facts
    # What can change later: catches, misses and reviews, under the names they were made with.
    _changing: Tallies = field(default_factory=Tallies)
    _revisions: Counter[str] = field(default_factory=Counter)
    _remarks: list[events.Reviewed | events.Link] = field(default_factory=list)
    _given: set[str] = field(default_factory=set)  # the ids of the facts about those
    _dimensions: set[str] = field(default_factory=set)  # every name that has had stats
    _runs: int = 0
    _turns: dict[tuple[str, int], int] = field(default_factory=dict)  # by a version's time and runs
    _adopted: str = ""  # a digest of all the counts adopted so far

    def can_resume(self, ledger: Snapshot, words: Vocabulary) -> bool:
        return ledger.holds(self.cursor) and self.withheld.isdisjoint(words.checks)

    def new_facts(self, ledger: Snapshot, words: Vocabulary) -> Iterator[Fact]:
        for event in ledger.events(self.cursor.offset):
            try:
                facts = list(self._translate(event, words)) if event["v"] <= FORMAT else []
            except (KeyError, TypeError):
                continue  # damaged into other JSON, as the tallies also decide
            yield from filter(None, map(admitted, facts))
        self.cursor = ledger.end
        for fact in (*self._catches(words), *self._misses(words), *self._remark_facts(words)):
            if fact["id"] not in self._given and (sound := admitted(fact)):
                self._given.add(fact["id"])
                yield sound

    def _translate(self, event: Event, words: Vocabulary) -> Iterator[Fact]:
        identity, day = event["id"], _day(event["at"])
        match event["type"]:
            case "run" | "amend":
                yield from self._run(event, day)
            case "shown":
                checks = list(dict.fromkeys(filter(None, map(words.check, event["checks"]))))
                self.withheld.update(set(event["checks"]) - words.checks)
                fields = {"dimension": _name(event["dimension"]), "checks": checks}
                watch, loaded = pseudonym(event["session"]), event.get("loaded")
                # Another branch's checklist may let more of the checks out, so they are in the id.
                identity = digest(identity, checks)
                yield _fact("shown", identity, day=day, **fields, watch=watch, loaded=loaded)
            case "version":
                turn = self._turns.setdefault((event["at"], self._runs), len(self._turns))
                checks = list(dict.fromkeys(filter(None, map(words.check, event["checks"]))))
                name = _name(event["dimension"])
                yield _fact("version", identity, day=day, turn=turn, dimension=name, checks=checks)
            case "rename":
                self.folds.append(pseudonym(identity))
                names = {"old": _name(event["old"]), "new": _name(event["new"] or "")}
                yield _fact("fold", identity, day=day, **names, turn=len(self.folds))
            case "adopt" if not event.get("pulled"):  # or the clone that counted them sends them
                yield from self._adoption(event)
            case "catch" | "raised" | "decision":
                self._revise(event)
            case "miss":
                self._changing.apply(event)
                self._revisions[event["miss"]] += 1
            case "review" | "link":
                self._remarks.append(event)

    def _run(self, event: events.Run, day: str) -> Iterator[Fact]:
        self._dimensions.update(event["fired"])
        self._runs += 1
        fact = _fact(event["type"], event["id"], day=day, fired=_names(event["fired"]))
        if "work" in event:
            fact["work"] = digest("team", event["work"], event.get("nth", 0))
        if event.get("shown"):
            fact["shown"] = sorted(map(pseudonym, event["shown"]))
        if event["type"] == "run":
            yield fact | {"backfilled": event.get("backfilled"), "noted": bool(self._turns)}
        elif fact["fired"] or "shown" in fact or "work" in fact:
            yield fact

    def _revise(self, event: events.CatchChange | events.Decision) -> None:
        def standing() -> tuple[object, ...] | None:
            identity, known = event["catch"], self._changing
            catch = known.catches.get(identity) or known.raised.get(identity)
            return (catch.state == RECORDED, catch.decided, catch.source) if catch else None

        before = standing()
        public = {key: value for key, value in event.items() if key not in PRIVATE_FIELDS}
        self._changing.apply(cast(Event, public))
        self._revisions[event["catch"]] += standing() != before

    def _catches(self, words: Vocabulary) -> Iterator[Fact]:
        """A catch or a raised problem leaves as it now stands, and only if it has ever counted."""
        for catch in (*self._changing.catches.values(), *self._changing.raised.values()):
            if catch.counted_once:
                standing = {
                    "check": words.check(catch.check),
                    "source": catch.source,
                    "counts": catch.state == RECORDED,
                    "decided": catch.decided,
                    "revision": self._revisions[catch.id],
                }
                yield _fact(
                    catch.kind,
                    digest(catch.id, standing),
                    day=_day(catch.date),
                    dimension=_name(catch.dimension),
                    catch=pseudonym(catch.id),
                    agent=catch.decided and catch.source == "declared" and not catch.by_person,
                    trailer=catch.trailer and pseudonym(catch.trailer),
                    **standing,
                )

    def _misses(self, words: Vocabulary) -> Iterator[Fact]:
        for miss in self._changing.misses.values():
            standing = {
                "miss": pseudonym(miss.id),
                "dimensions": _names(miss.dimensions),
                "shown": _names(miss.shown),
                "dimension": _name(miss.dimension),
                "check": words.check(miss.check),
                "sure": miss.sure,
                "counts": miss.counts,
                "revision": self._revisions[miss.id],
            }
            trailer = miss.trailer and pseudonym(miss.trailer)
            yield _fact("miss", digest(standing), day=_day(miss.date), trailer=trailer, **standing)

    def _remark_facts(self, words: Vocabulary) -> Iterator[Fact]:
        names = self._dimensions | words.dimensions
        for turn, event in enumerate(self._remarks):
            if event["type"] == "link":
                if event["old"] in words.checks and event["new"] in {"", *words.checks}:
                    link = {name: _name(str(event.get(name))) for name in _LINK_FIELDS}
                    yield _fact("link", event["id"], day=_day(event["at"]), turn=turn, **link)
            elif (target := event.get("target", "")) in names or target in words.checks:
                fields = {"day": _day(event.get("date")), "target": _name(target)}
                fields["verdict"] = event.get("verdict", "")
                yield _fact("review", digest(fields), **fields)
                if event.get("share"):
                    fields["note"] = _name(mask_secrets(event["note"]))
                    yield _fact("review-note", digest(fields), **fields)

    def _adoption(self, event: events.Adopt) -> Iterator[Fact]:
        """Ids come from the counts, so two clones that adopted one file count it once."""
        entries = sorted(
            (_name(entry["name"]), entry["fires"], entry["shown"], _day(entry["last_fired"]))
            for entry in event["dimensions"]
        )
        self._dimensions.update(entry["name"] for entry in event["dimensions"])
        self._adopted = digest(self._adopted, event["runs"], [e for e in entries if e[1] or e[2]])
        if event["runs"]:
            yield _fact("adopted-runs", self._adopted, runs=event["runs"])
        for name, fires, shown, day in entries:
            counts = {"day": day, "dimension": name, "fires": fires, "shown": shown}
            yield _fact("adopted-fires", digest(self._adopted, name), **counts)
