"""Turns text in any language into a set of terms that can be compared.

A term is a word's stem, a software concept (`@rollback`) or a cue about what the speaker is doing
(`!problem`). concepts.txt and cues.txt list the words for the last two.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from watchtower.words import is_content_word, plain, split_words, stem

Terms = frozenset[str]

_STEM_LENGTH = 6  # drops the endings of languages that the stemmer does not know
_UNSPACED = re.compile("[\u0e00-\u0e7f\u2600-\u27bf\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])|\n+|, (?=but )")


def terms(text: str) -> Terms:
    words = split_words(text)
    found: set[str] = set().union(*map(_word_terms, words))
    first_words = _vocabulary().first_words
    for first, second in pairwise(words):
        if first.lower() in first_words or not first.isascii():
            found |= _phrase_terms(first, second)
    for run in () if text.isascii() else _UNSPACED.findall(text):
        found.update(_vocabulary().scan(run))
    return frozenset(found)


def union(sets: Iterable[Terms]) -> Terms:
    return frozenset().union(*sets)


def stems(found: Terms) -> Terms:
    """Without concepts and cues: what the text itself says."""
    return frozenset(term for term in found if term[0] not in "@!")


def topics(found: Terms) -> Terms:
    """Without cues: what the text is about."""
    return frozenset(term for term in found if term[0] != "!")


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]


@lru_cache(maxsize=50_000)
def _word_terms(word: str) -> Terms:
    if _UNSPACED.match(word):
        return frozenset([word])
    word = plain(word[:40])
    found = _vocabulary().look_up(word, shortest_prefix=2)
    if "!filler" not in found and len(word) > 2 and is_content_word(word):
        found.add(stem(word)[:_STEM_LENGTH])
    return frozenset(found - {"!filler"})


@lru_cache(maxsize=50_000)
def _phrase_terms(first: str, second: str) -> Terms:
    first = plain(first)
    if first not in _vocabulary().first_words:
        return frozenset()
    return frozenset(_vocabulary().look_up(f"{first}_{plain(second[:40])}", len(first) + 2))


class _Vocabulary:
    """An entry is `word`, `prefix*`, `two_words`, `two_prefix*`, or unspaced script."""

    def __init__(self) -> None:
        self._tags: dict[str, set[str]] = {}
        for sign, name in (("@", "concepts.txt"), ("!", "cues.txt")):
            for tag, entry in _entries(name):
                self._tags.setdefault(plain(entry), set()).add(sign + tag)
        self.first_words = {entry.partition("_")[0] for entry in self._tags if "_" in entry}
        self._unspaced: dict[str, list[str]] = {}
        for entry in sorted(filter(_UNSPACED.match, self._tags), key=len, reverse=True):
            self._unspaced.setdefault(entry[0], []).append(entry)

    def look_up(self, word: str, shortest_prefix: int) -> set[str]:
        prefixes = (word[:end] + "*" for end in range(shortest_prefix, min(len(word), 30) + 1))
        keys = (word, word.removesuffix("s") if len(word) > 3 else "", *prefixes)
        return {tag for key in keys for tag in self._tags.get(key, ())}

    def scan(self, run: str) -> Iterator[str]:
        """The longest entry wins, so that "no problem" does not also say "problem"."""
        position = 0
        while position < len(run):
            entries = self._unspaced.get(run[position], ())
            entry = next((one for one in entries if run.startswith(one, position)), "")
            yield from self._tags.get(entry, ())
            position += len(entry) or 1


def _entries(name: str) -> Iterator[tuple[str, str]]:
    tag = ""
    for line in files(__package__).joinpath(name).read_text("utf-8").splitlines():
        if line.startswith("["):
            tag = line.strip("[]")
        elif not line.startswith("#"):
            yield from ((tag, entry) for entry in line.split())


@cache
def _vocabulary() -> _Vocabulary:
    return _Vocabulary()
