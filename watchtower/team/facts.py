"""The allowlist: every field that can leave a clone, and every field believed from another.

A fact is what remains of a ledger event once everything private is left out. Facts never change
and mean the same in any order, so a team's evidence is simply their union by id.
"""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

import orjson

from watchtower.store.catches import SOURCES
from watchtower.store.tallies import UNDATED, VERDICTS
from watchtower.text import one_line

Fact = dict[str, Any]
Test = Callable[[Any], bool]

LONGEST_TEXT = 4000
_LARGEST_COUNT = 10**9
_MOST_ITEMS = 10_000
_DIGEST = re.compile(r"[0-9a-f]{20}")


def _is_digest(value: object) -> bool:
    return isinstance(value, str) and _DIGEST.fullmatch(value) is not None


def _are_digests(values: object) -> bool:
    return isinstance(values, list) and _are_names(values) and all(map(_is_digest, values))


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= _LARGEST_COUNT


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


class _Texts:
    """Remembers what has passed `test`: the same few days and names recur endlessly."""

    def __init__(self, test: Callable[[str], bool]) -> None:
        self._test = test
        self._passed: set[str] = set()

    def holds(self, value: object) -> bool:
        if not isinstance(value, str):
            return False
        if value not in self._passed and len(value) <= LONGEST_TEXT and self._test(value):
            self._passed.add(value)
        return value in self._passed

    def holds_each_once(self, values: object) -> bool:
        if not isinstance(values, list) or len(values) > _MOST_ITEMS:
            return False
        try:
            distinct = set(values)
        except TypeError:
            return False
        known = distinct <= self._passed
        return len(distinct) == len(values) and (known or all(map(self.holds, distinct)))


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


is_day = _Texts(lambda text: text == UNDATED or _is_date(text)).holds
_is_text = _Texts(lambda text: text == one_line(text)).holds
_NAMES = _Texts(lambda text: text == one_line(text) != "")
_is_name, _are_names = _NAMES.holds, _NAMES.holds_each_once

_CATCH: dict[str, Test] = {
    "day": is_day,
    "dimension": _is_name,
    "check": _is_text,
    "catch": _is_digest,
    "source": SOURCES.__contains__,
    "counts": _is_flag,
    "decided": _is_flag,
    "revision": _is_count,
}
_REVIEW: dict[str, Test] = {"day": is_day, "target": _is_name, "verdict": VERDICTS.__contains__}

# The types that every release reads.
FIRST_FIELDS: dict[str, dict[str, Test]] = {
    "run": {"day": is_day, "fired": _are_names},
    "amend": {"day": is_day, "fired": _are_names},
    "shown": {"day": is_day, "dimension": _is_name, "checks": _are_names, "watch": _is_digest},
    "catch": _CATCH,
    "review": _REVIEW,
    "fold": {"day": is_day, "old": _is_name, "new": _is_text, "turn": _is_count},
    "adopted-runs": {"runs": _is_count},
    "adopted-fires": {"day": is_day, "dimension": _is_name, "fires": _is_count, "shown": _is_count},
}
FIELDS: dict[str, dict[str, Test]] = FIRST_FIELDS | {
    "raised": _CATCH,
    "review-note": _REVIEW | {"note": _is_name},
    "version": {"day": is_day, "turn": _is_count, "dimension": _is_name, "checks": _are_names},
    "miss": {
        "day": is_day,
        "miss": _is_digest,
        "dimensions": _are_names,
        "shown": _are_names,
        "dimension": _is_text,
        "check": _is_text,
        "sure": _is_flag,
        "counts": _is_flag,
        "revision": _is_count,
    },
    "link": {
        "day": is_day,
        "turn": _is_count,
        "dimension": _is_name,
        "old": _is_name,
        "new_dimension": _is_text,
        "new": _is_text,
    },
}
_RUN: dict[str, Test] = {
    "work": _is_digest,
    "backfilled": _is_flag,
    "noted": _is_flag,
    "shown": _are_digests,
}
OPTIONAL_FIELDS: dict[str, dict[str, Test]] = {
    "run": _RUN,
    "amend": _RUN,
    "shown": {"loaded": _is_flag},
    "catch": {"agent": _is_flag, "trailer": _is_digest},
    "raised": {"agent": _is_flag, "trailer": _is_digest},
    "miss": {"trailer": _is_digest},
}


def admitted(candidate: object) -> Fact | None:
    """`candidate` rebuilt from the allowed fields alone; None unless each is sound."""
    if not isinstance(candidate, dict) or not _is_digest(candidate.get("id")):
        return None
    kind = candidate.get("type")
    if not isinstance(kind, str) or kind not in FIELDS:
        return None
    fact = {"id": candidate["id"], "type": kind}
    for name, is_sound in FIELDS[kind].items():
        if not is_sound(value := candidate.get(name)):
            return None
        fact[name] = value
    for name, is_sound in OPTIONAL_FIELDS.get(kind, {}).items():
        if (value := candidate.get(name)) and is_sound(value):
            fact[name] = value
    return fact


def parse(content: bytes) -> tuple[list[Fact], int]:
    """The sound facts in a published file, and how many of its lines were not."""
    facts, lines = [], content.splitlines()
    for line in lines:
        try:
            if fact := admitted(orjson.loads(line)):
                facts.append(fact)
        except orjson.JSONDecodeError:
            continue
    return facts, len(lines) - len(facts)


def as_line(fact: Fact) -> bytes:
    return orjson.dumps(fact, option=orjson.OPT_APPEND_NEWLINE)
