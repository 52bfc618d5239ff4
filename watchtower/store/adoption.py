"""Compares the totals on disk with what the ledger says they should be.

Whatever they hold beyond that came from another writer, and becomes ledger events, so that it
survives the loss of the totals.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import cast

from watchtower.store import totals
from watchtower.store.catches import PENDING, RECORDED, REJECTED, SOURCES, Catch
from watchtower.store.declarations import superseded
from watchtower.store.events import Event, digest, header
from watchtower.store.start import Start
from watchtower.store.tallies import Tallies
from watchtower.store.totals import Json
from watchtower.text import one_line


def surplus(found: Json, expected: Tallies, start: Start, now: str) -> list[Event]:
    """Ids come from the content and the place, so two processes that adopt at once agree."""
    bodies = [
        *_counts(found, expected, start),
        *_catches(found, expected),
        *_reviews(found, expected),
    ]
    place = start.cursor.after, expected.runs, sum(t.fires for t in expected.dimensions.values())
    headers = (header(now, digest(place, number, *body)) for number, body in enumerate(bodies))
    return [
        cast(Event, {**head, "type": kind, "adopted": True, **fields})
        for head, (kind, fields) in zip(headers, bodies, strict=True)
    ]


Body = tuple[str, Json]  # an event's type and fields


def _masked(entry: Json) -> Json:
    from watchtower.masking import mask_secrets  # slow to import, and seldom needed

    return {key: mask_secrets(v) if isinstance(v, str) else v for key, v in entry.items()}


def _date(entry: Json) -> str:
    """The day of an ISO time. Any other form is kept whole."""
    text = _text(entry, "date")
    return text[:10] if re.match(r"\d{4}-\d\d-\d\d", text) else text


def _unknown_keys(entry: Json, known: tuple[str, ...]) -> str:
    return json.dumps({key: value for key, value in entry.items() if key not in known})


def _text(entry: Json, key: str) -> str:
    return one_line(str(entry.get(key) or ""))


def _counts(found: Json, expected: Tallies, start: Start) -> Iterator[Body]:
    # Totals that watchtower wrote from another ledger say how many sessions were really watched.
    ours = found.get(totals.OUR_KEY)
    watched = ours.get("shown") if start.other_ledgers and isinstance(ours, dict) else None
    dimensions = []
    for name, entry in found.get("dimensions", {}).items():
        tally = expected.dimension(name)
        fires = shown = max(0, int(entry.get("fires", 0)) - tally.fires)
        if isinstance(watched, dict) and totals.is_count(watched.get(name, 0)):
            shown = max(0, int(watched.get(name, 0)) - tally.shown)
        last_fired = _text(entry, "last_fired")
        extra = _unknown_keys(entry, totals.DIMENSION_KEYS)
        later = last_fired > (tally.last_fired or "")
        if fires or shown or later or extra != tally.extra or name not in expected.dimensions:
            counts = {"fires": fires, "shown": shown, "last_fired": last_fired or None}
            dimensions.append({"name": name, **counts, "extra": extra})
    runs = max(0, int(found.get("runs", 0)) - expected.runs)
    extra = _unknown_keys(found, totals.TOP_KEYS)
    if runs or dimensions or extra != expected.extra:
        includes = {name: list(cursor) for name, cursor in start.other_ledgers.items() if name}
        origin = {"includes": includes, "pulled": start.pulled} if start.other_ledgers else {}
        yield "adopt", {"runs": runs, "dimensions": dimensions, "extra": extra, **origin}


def _catches(found: Json, expected: Tallies) -> Iterator[Body]:
    listed = [
        (name, state, entry)
        for name, dimension in found.get("dimensions", {}).items()
        for heading, state in (("catches", RECORDED), ("retracted", REJECTED))
        for entry in dimension.get(heading) or []
    ]
    matches = _match_catches([(name, entry) for name, _, entry in listed], expected)
    taken = {*expected.catches, *expected.dropped}
    inferred = [c for c in (*expected.recorded(), *expected.pending()) if not c.decided]
    for (name, state, written), known in zip(listed, matches, strict=True):
        if known and (known.forgotten or not _says_more(written, known)):
            continue
        entry = _masked(written)
        content = {"note": _text(entry, "note"), "verbatim": json.dumps(entry)}
        if known is None:
            identity, ours = _new_identity(name, entry, taken)
            fields = {"dimension": name, "check": _text(entry, "check"), "state": state}
            fields |= {"date": _date(entry), **content}
            source = entry["source"] if ours else "declared"
            flags = {"foreign": not ours, "decided": state == REJECTED or source == "declared"}
            if not ours and state == RECORDED and (twin := _take_twin(fields, inferred)):
                fields |= {"sessions": twin.sessions, "evidence": twin.evidence}
                yield "catch", {"catch": twin.id, **superseded(identity, fields["date"])}
            yield "catch", {"catch": identity, **fields, "source": source, **flags}
        elif _says_more(entry, known):
            yield "catch", {"catch": known.id, **content}


def _take_twin(fields: Json, inferred: list[Catch]) -> Catch | None:
    """Our lens's sighting of a catch that another program has now written down too."""
    for catch in inferred:
        if all(getattr(catch, name) == fields[name] for name in ("date", "dimension", "check")):
            inferred.remove(catch)
            return catch
    return None


def _match_catches(entries: list[tuple[str, Json]], expected: Tallies) -> list[Catch | None]:
    """By id; failing that by date, dimension, check and note; failing that, without the note."""
    matches = [expected.catches.get(_text(entry, "id")) for _, entry in entries]
    for width in (4, 3):
        claimed = {match.id for match in matches if match}
        free: defaultdict[tuple[str, ...], list[Catch]] = defaultdict(list)
        for catch in expected.catches.values():
            if catch.counted_once and catch.state != PENDING and catch.id not in claimed:
                known = catch.dimension, catch.date[:10], catch.check, catch.note
                free[known[:width]].append(catch)
        for position, (name, entry) in enumerate(entries):
            if matches[position] is None:
                key = name, _text(entry, "date")[:10], _text(entry, "check"), _text(entry, "note")
                if candidates := free[key[:width]]:
                    matches[position] = candidates.pop(0)
    return matches


def _new_identity(name: str, entry: Json, taken: set[str]) -> tuple[str, bool]:
    """A free id, and whether the entry is one that watchtower wrote."""
    identity = _text(entry, "id")
    ours = identity.isalnum() and entry.get("source") in SOURCES and identity not in taken
    if not ours:
        identity = digest("adopted", name, json.dumps(entry))
    while identity in taken:
        identity = digest(identity)
    taken.add(identity)
    return identity, ours


def _says_more(entry: Json, known: Catch) -> bool:
    written = totals.catch_entry(known)
    if entry == written:
        return False
    kept = {key: entry[key] for key in entry.keys() & written.keys() & {"date", "check", "source"}}
    return json.dumps(written | kept) != json.dumps(written | entry)  # as text: NaN equals NaN


def _reviews(found: Json, expected: Tallies) -> Iterator[Body]:
    known = Counter(json.dumps(totals.review_entry(r), sort_keys=True) for r in expected.reviews)
    for written in found.get("pruning_reviews") or []:
        entry = written if known[json.dumps(written, sort_keys=True)] > 0 else _masked(written)
        known[key := json.dumps(entry, sort_keys=True)] -= 1
        if known[key] < 0:
            fields = {name: _text(entry, name) for name in ("target", "verdict", "note")}
            yield "review", {"date": _date(entry), **fields, "verbatim": json.dumps(entry)}
