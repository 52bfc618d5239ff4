"""Decides which of today's checks an earlier wording belongs to.

Evidence quotes a check as it stood at the time. Two wordings are one check if a person said so,
or if they read alike and never stood side by side.
"""

import heapq
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache

from watchtower.words import STOP_WORDS, content_stems, split_words, stem

MOST_FOLLOWED = 1000  # each is compared with every other

Wording = tuple[str, str]  # a list's name, and a check's text
Moment = tuple[float, int]  # a time, and the number of runs before it

_DECORATION = re.compile(r"\A\W*\[(?:run|review|[ x])\]|\]\([^()\s]*\)")
# Words that unrelated checks share: "Tests pass", "Lint passes".
_GENERIC = content_stems(
    "add attached check clean complete confirm correct done ensure exists green included keep "
    "left make need new ok passes present ready remains require reviewed run stay succeeds sure "
    "updated verify works written"
)
_SAME_TEXT, _LINKED = 2.0, 3.0  # beside shares of words, which are at most 1
_REWORDED, _MOVED_AND_REWORDED = 0.5, 0.75


@dataclass
class Sightings:
    """Where a wording has been seen. An occasion is a version of its list, or a run, by number."""

    occasions: list[Collection[int]] = field(default_factory=list)
    first: Moment | None = None
    absent: list[Moment] = field(default_factory=list)  # when its list was seen without it


@cache
def key(text: str) -> str:
    """Equal for two spellings of one check or name."""
    plain = _DECORATION.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(re.findall(r"[^\W_]+", plain)) or plain.strip()


@cache
def _subject(text: str) -> frozenset[str]:
    words = {stem(word) for word in split_words(key(text)) if word not in STOP_WORDS}
    return frozenset(words - _GENERIC or words)


def likeness(old: str, new: str) -> float:
    """The share of the shorter text's subject words that the other has too."""
    if key(old) == key(new):
        return _SAME_TEXT
    shorter, longer = sorted((_subject(old), _subject(new)), key=len)
    shared = len(shorter & longer)
    if not shared or (shared == 1 and len(longer) > 3 and key(old) not in key(new)):
        return 0
    return shared / len(shorter)


def follow(
    current: Collection[Wording], seen: Mapping[Wording, Sightings], links: Mapping[str, str]
) -> dict[Wording, Wording]:
    """Each wording that belongs to a current check, with that check's wording.

    `links` is what people have said: an earlier text, and the text that replaced it, if any.
    The likest pair is joined first, so a check is followed through any number of small changes.
    """
    found = {wording: wording for wording in current}
    names = {name for name, _ in current}
    unknown = [wording for wording in seen if wording not in found][-MOST_FOLLOWED:]
    occasions: dict[Wording, set[int]] = {}
    queue: list[tuple[float, bool, int, Wording, Wording]] = []

    def occasions_of(wording: Wording) -> set[int]:
        if wording not in occasions:
            occasions[wording] = set().union(*seen.get(wording, Sightings()).occasions)
        return occasions[wording]

    def offer(new: Wording) -> None:
        for old in unknown:
            moved = old[0] != new[0]
            if old[1] in links:
                score = _LINKED if links[old[1]] == new[1] else 0
            elif moved and _was_there_already(seen.get(new), seen[old]):
                continue
            else:
                score = likeness(old[1], new[1])
            if score > (_MOVED_AND_REWORDED if moved and old[0] in names else _REWORDED):
                unshared = len(_subject(old[1]) ^ _subject(new[1]))
                heapq.heappush(queue, (-score, moved, unshared, old, found[new]))

    for wording in current:
        offer(wording)
    while queue:
        score, _, _, old, check = heapq.heappop(queue)
        if old in found:
            continue
        if -score == _LINKED or occasions_of(check).isdisjoint(occasions_of(old)):
            found[old] = check
            occasions_of(check).update(occasions_of(old))
            offer(old)
    return found


def _was_there_already(new: Sightings | None, old: Sightings) -> bool:
    if not (new and new.first and old.first):
        return False
    return new.first <= old.first and not any(new.first < one <= old.first for one in new.absent)
