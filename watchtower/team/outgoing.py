"""This clone's ledger as facts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from watchtower.store.catches import RECORDED
from watchtower.store.events import FORMAT, Adopt, CatchChange, Decision, Event, digest
from watchtower.store.tallies import UNDATED, Tallies
from watchtower.team.facts import LONGEST_TEXT, Fact, admitted, is_day
from watchtower.text import one_line


class Vocabulary(NamedTuple):
    """The checklist's own words.

    A check or a review's target can be anything that was typed, shown or written by another
    program. It leaves only if the checklist says the same, since the team can read that anyway.
    """

    dimensions: Collection[str] = ()
    checks: Collection[str] = ()


def pseudonym(identity: str) -> str:
    """Stands for the id of an event, catch or session, and cannot be turned back into it."""
    return digest("team", identity)


def facts_of(ledger: Iterable[Event], vocabulary: Vocabulary) -> list[Fact]:
    translator = _Translator(vocabulary)
    candidates: list[Fact] = []
    for event in ledger:
        with suppress(KeyError, TypeError):  # damaged into other JSON, as the tallies also decide
            if event["v"] <= FORMAT:
                candidates += translator.translate(event)
    candidates += translator.catches_and_reviews()
    return list({fact["id"]: fact for fact in map(admitted, candidates) if fact}.values())


def _fact(kind: str, identity: str, **fields: Any) -> Fact:
    return {"id": pseudonym(identity), "type": kind, **fields}


def _name(text: str) -> str:
    return one_line(text, LONGEST_TEXT)


def _day(text: str | None) -> str:
    return text[:10] if text and is_day(text[:10]) else UNDATED


class _Translator:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._dimensions = set(vocabulary.dimensions)  # and every name that has had stats
        self._unfolded = Tallies()  # catches and reviews, under the names they were made with
        self._revisions: Counter[str] = Counter()
        self._adopted = ""  # a digest of all the counts adopted so far
        self._folds = 0

    def translate(self, event: Event) -> Iterator[Fact]:
        identity, day = event["id"], _day(event["at"])
        match event["type"]:
            case "run" | "amend" as kind:
                self._dimensions.update(event["fired"])
                fired = sorted(set(map(_name, event["fired"])))
                if fired or kind == "run":
                    yield _fact(kind, identity, day=day, fired=fired)
            case "shown":
                checks = list(dict.fromkeys(filter(None, map(self._check, event["checks"]))))
                fields = {"dimension": _name(event["dimension"]), "checks": checks}
                # Another branch's checklist may let more of the checks out, so they are in the id.
                identity, watch = digest(identity, checks), pseudonym(event["session"])
                yield _fact("shown", identity, day=day, **fields, watch=watch)
            case "rename":
                self._folds += 1
                names = {"old": _name(event["old"]), "new": _name(event["new"] or "")}
                yield _fact("fold", identity, day=day, **names, turn=self._folds)
            case "adopt":
                yield from self._adoption(event)
            case "catch" | "decision":
                self._revise(event)
            case "review":
                self._unfolded.apply(event)

    def catches_and_reviews(self) -> Iterator[Fact]:
        """A catch leaves as it now stands, and only if it has ever counted."""
        for catch in self._unfolded.catches.values():
            if catch.counted_once:
                standing = {
                    "check": self._check(catch.check),
                    "source": catch.source,
                    "counts": catch.state == RECORDED,
                    "decided": catch.decided,
                    "revision": self._revisions[catch.id],
                }
                yield _fact(
                    "catch",
                    digest(catch.id, standing),
                    day=_day(catch.date),
                    dimension=_name(catch.dimension),
                    catch=pseudonym(catch.id),
                    **standing,
                )
        for review in self._unfolded.reviews:
            if review.target in self._dimensions or self._check(review.target):
                fields = {"day": _day(review.date), "target": _name(review.target)}
                fields["verdict"] = review.verdict
                yield _fact("review", digest(fields), **fields)

    def _check(self, quoted: str) -> str:
        return _name(quoted) if quoted in self._vocabulary.checks else ""

    def _revise(self, event: CatchChange | Decision) -> None:
        def standing() -> tuple[object, ...] | None:
            catch = self._unfolded.catches.get(event["catch"])
            return (catch.state == RECORDED, catch.decided, catch.source) if catch else None

        before = standing()
        self._unfolded.apply(event)
        self._revisions[event["catch"]] += standing() != before

    def _adoption(self, event: Adopt) -> Iterator[Fact]:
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
