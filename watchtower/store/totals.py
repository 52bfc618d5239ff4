"""`checklist-stats.json`, schema 1: the view of the tallies that other programs read and write.

It is read and written with the standard `json`, because orjson would refuse or round values that
other writers produce: a BOM, half an emoji, a 65-bit integer.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from watchtower.store.catches import RECORDED, Catch
from watchtower.store.ledger import Cursor
from watchtower.store.tallies import UNDATED, Review, Tallies

SCHEMA_VERSION = 1
OUR_KEY = "watchtower"
TOP_KEYS = ("schema_version", "runs", "dimensions", "pruning_reviews", OUR_KEY)
DIMENSION_KEYS = ("fires", "last_fired", "catches", "retracted")

Json = dict[str, Any]


class Unusable(Exception):
    pass


class NewerSchema(Exception):
    pass


@dataclass
class Shortfall:
    """Counts that the ledger has and the totals, as another program left them, do not."""

    runs: int = 0
    fires: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, found: Json, expected: Tallies) -> "Shortfall":
        entries = found.get("dimensions", {})
        missing = {
            name: tally.fires - int(entries.get(name, {}).get("fires", 0))
            for name, tally in expected.dimensions.items()
        }
        runs = max(0, expected.runs - int(found.get("runs", 0)))
        return cls(runs, {name: fires for name, fires in missing.items() if fires > 0})

    def __bool__(self) -> bool:
        return bool(self.runs or self.fires)

    def subtract_from(self, tallies: Tallies) -> Tallies:
        tallies.runs_by_day[UNDATED] -= self.runs
        for name in self.fires.keys() & tallies.dimensions.keys():
            tallies.dimensions[name].fires_by_day[UNDATED] -= self.fires[name]
        return tallies


def parse(content: bytes) -> Json:
    try:
        totals = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"is not JSON ({error})") from None
    if not isinstance(totals, dict):
        raise Unusable("is not a JSON object")
    version = str(totals.get("schema_version", SCHEMA_VERSION))
    if (major := version.partition(".")[0]).isdecimal() and int(major[:9]) > SCHEMA_VERSION:
        raise NewerSchema(version)
    for what, holds in _requirements(totals):
        if not holds:
            raise Unusable(f"has the wrong shape ({what})")
    return totals


def _requirements(totals: Json) -> Iterator[tuple[str, bool]]:
    """In order: each may rely on those before it."""
    yield "no runs or dimensions", bool(totals.keys() & {"runs", "dimensions"})
    yield "runs is not a count", is_count(totals.get("runs", 0))
    yield "pruning_reviews is not a list of objects", _is_entries(totals.get("pruning_reviews"))
    yield "dimensions is not an object", isinstance(totals.get("dimensions", {}), dict)
    for name, entry in totals.get("dimensions", {}).items():
        yield "a name is not Unicode", not any("\ud800" <= letter <= "\udfff" for letter in name)
        yield f"{name} is not an object", isinstance(entry, dict)
        yield f"{name}.fires is not a count", is_count(entry.get("fires", 0))
        yield f"{name}.last_fired is not a date", isinstance(entry.get("last_fired"), str | None)
        for key in ("catches", "retracted"):
            yield f"{name}.{key} is not a list of objects", _is_entries(entry.get(key))


def is_count(value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return value % 1 == 0 and 0 <= value < 2**53


def _is_entries(value: object) -> bool:
    return value is None or (isinstance(value, list) and all(isinstance(v, dict) for v in value))


def cursor_of(marker: object) -> Cursor | None:
    match marker:
        case {"offset": int(offset), "after": str(after)} if is_count(offset) and after.isascii():
            return Cursor(offset, after)
    return None


def cursors_in(totals: Json) -> dict[str, Cursor]:
    """How far the totals reach into each ledger: their writer's first, then those it adopted."""
    marker = totals.get(OUR_KEY)
    if not isinstance(marker, dict):
        return {}
    others = marker.get("includes")
    named = [
        (marker.get("ledger", ""), marker),
        *(others.items() if isinstance(others, dict) else ()),
    ]
    return {
        name: cursor
        for name, entry in named
        if isinstance(name, str) and name.isascii() and (cursor := cursor_of(entry))
    }


def catch_entry(catch: Catch) -> Json:
    known = {"date": catch.date, "check": catch.check, "note": catch.note}
    theirs: Json = json.loads(catch.verbatim) if catch.verbatim else {}
    if catch.foreign:
        return theirs if catch.verbatim else known
    return theirs | known | {"id": catch.id, "source": catch.source}


def review_entry(review: Review) -> Json:
    fields = {name: getattr(review, name) for name in ("date", "target", "verdict", "note")}
    return dict(json.loads(review.verbatim)) if review.verbatim else fields


def render(tallies: Tallies, ledger_name: str, cursor: Cursor, shortfall: Shortfall) -> bytes:
    """The cursor is inside the file so that it and the counts are replaced together."""
    dimensions: Json = {
        name: {"fires": tally.fires - shortfall.fires.get(name, 0)}
        | {"last_fired": tally.last_fired, "catches": []}
        | json.loads(tally.extra)
        for name, tally in tallies.dimensions.items()
    }
    for catch in tallies.catches.values():
        if catch.counted_once:
            heading = "catches" if catch.state == RECORDED else "retracted"
            dimensions[catch.dimension].setdefault(heading, []).append(catch_entry(catch))
    shown = {name: tally.shown for name, tally in tallies.dimensions.items() if tally.shown}
    marker = {**cursor._asdict(), "shown": shown, "ledger": ledger_name}
    if tallies.includes:
        marker["includes"] = {name: one._asdict() for name, one in tallies.includes.items()}
    totals = {
        "schema_version": SCHEMA_VERSION,
        "runs": tallies.runs - shortfall.runs,
        "dimensions": dimensions,
        "pruning_reviews": [review_entry(review) for review in tallies.reviews],
        **json.loads(tallies.extra),
        OUR_KEY: marker,
    }
    # For a lone surrogate, Python's backslash escape is also JSON's.
    text = json.dumps(totals, indent=2, ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


def without_notes(content: bytes, notes: set[str]) -> bytes:
    """The bytes of a totals file, which need not parse, with these notes emptied."""
    for note in notes:
        for escaped in (True, False):
            written = json.dumps(note, ensure_ascii=escaped).encode(errors="backslashreplace")
            content = re.sub(rb'("note"\s*:\s*)' + re.escape(written), rb'\1""', content)
    return content
