"""Turns text in any language into a set of terms that can be compared.

A term is a word stem, a pair of CJK characters, a software concept (`@rollback`) or a cue about
what the speaker is doing (`!problem`). concepts.txt and cues.txt list the words for the last two.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

Terms = frozenset[str]

_STEM_LENGTH = 6
_OPENS_PHRASE = "_"  # marks a word's terms until the next word has been looked at
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_INDIC = "\u0900-\u0963\u0970-\u0dff"  # `\w` leaves out their vowel signs
_WORD = re.compile(rf"[A-Z]{{2,}}(?![a-z])|[{_INDIC}]+|[^\W_{_UNSPACED}][^\W_A-Z{_UNSPACED}]*")
_ASCII_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Za-z0-9][a-z0-9]*")
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}\u2600-\u27bf]+")
# Hiragana is mostly grammar, so it makes no pairs.
_CONTENT_RUN = re.compile("[\u0e00-\u0e7f\u30a0-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ies|es|(?<!s)s|e|y|[aoаыиеуя])$")
_NUMBERED = re.compile(r"(\d) ?(?:つ目|番目|項目|点目|번)|(?:第|項目) ?(\d)")
_SENTENCE_END = re.compile(
    r"(?<=[.!?;])\s+|(?<=[。！？；])|\n+|, (?=but |pero |mas |mais |aber |ma |но )"
    r"|(?<=が)、|，(?=但)"
)


class _Vocabulary:
    """An entry is `word`, `prefix*`, `two_words`, `two_prefix*`, or unspaced script."""

    def __init__(self) -> None:
        self.tags: dict[str, set[str]] = {}
        for sigil, name in (("@", "concepts.txt"), ("!", "cues.txt")):
            for tag, entry in _entries(name):
                key = entry if _UNSPACED_RUN.match(entry) else _folded(entry)
                self.tags.setdefault(key, set()).add(sigil + tag)
        # For each first word of a phrase, how its second words begin.
        self.openers: dict[str, set[str]] = {}
        for first, _, second in (entry.partition("_") for entry in self.tags if "_" in entry):
            self.openers.setdefault(first, set()).add(second[:2])
        unspaced = sorted(filter(_UNSPACED_RUN.match, self.tags), key=len, reverse=True)
        self.unspaced: dict[str, list[str]] = {}
        for entry in unspaced:
            self.unspaced.setdefault(entry[0], []).append(entry)

    def look_up(self, word: str, shortest: int = 2) -> set[str]:
        prefixes = (word[:end] + "*" for end in range(shortest, min(len(word), 30) + 1))
        keys = (word, word.removesuffix("s") if len(word) > 3 else "", *prefixes)
        return {tag for key in keys for tag in self.tags.get(key, ())}

    def scan(self, run: str) -> Iterator[str]:
        """The longest entry wins, so that "no problem" does not also say "problem"."""
        position = 0
        while position < len(run):
            entries = self.unspaced.get(run[position], ())
            entry = next((one for one in entries if run.startswith(one, position)), "")
            yield from self.tags.get(entry, ())
            position += len(entry) or 1


def terms(text: str) -> Terms:
    runs = [] if text.isascii() else _UNSPACED_RUN.findall(text)
    if runs:
        text = _NUMBERED.sub(lambda match: f" item {int(match[1] or match[2])} ", text)
    words = (_ASCII_WORD if text.isascii() else _WORD).findall(text)
    each = list(map(_word_terms, words))
    found: set[str] = set().union(*each)
    if _OPENS_PHRASE in found:
        found.remove(_OPENS_PHRASE)
        for own, first, second in zip(each, words, words[1:], strict=False):
            if _OPENS_PHRASE in own:
                found |= _phrase_terms(first, second)
    for run in runs:
        found.update(_vocabulary().scan(run))
        for content in _CONTENT_RUN.findall(run):
            found.update(map("".join, pairwise(content)))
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
    word = _folded(word[:40])
    found = _vocabulary().look_up(word)
    if "!filler" in found:
        found.remove("!filler")
    elif len(word) > 2 or (len(word) == 2 and word.isdigit()):
        found.add(_ENDING.sub("", word)[:_STEM_LENGTH])
    if word in _vocabulary().openers:
        found.add(_OPENS_PHRASE)
    return frozenset(found)


@lru_cache(maxsize=50_000)
def _phrase_terms(first: str, second: str) -> Terms:
    first, second = _folded(first), _folded(second[:40])
    if second[:2] not in _vocabulary().openers.get(first, ()):
        return frozenset()
    return frozenset(_vocabulary().look_up(f"{first}_{second}", len(first) + 2))


def _folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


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
