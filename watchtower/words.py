"""Reduces text to words that can be compared, whatever their case, accents and endings."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

from watchtower.patterns import lazy_pattern

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai and CJK
_INDIC = "\u0900-\u0963\u0970-\u0dff"  # `\w` leaves out their vowel signs
_ASCII_WORD = lazy_pattern(r"[A-Z]{2,}(?![a-z])|[A-Za-z0-9][a-z0-9]*")
_WORD = lazy_pattern(rf"[A-Z]{{2,}}(?![a-z])|[{_INDIC}]+|[^\W_{_UNSPACED}][^\W_A-Z{_UNSPACED}]*")
# Hiragana is mostly grammar, so it is left out.
_UNSPACED_RUN = lazy_pattern("[\u0e00-\u0e7f\u30a0-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_ENDING = lazy_pattern(r"(?<=\w{3})(?:at(?:ions?|ing|e[sd]?)|ing|ies|ied|e[sd]?|y|(?<![su])s)$")
_DOUBLED = lazy_pattern(r"(?<=\w{2})([bdgmnprt])\1$")

STOP_WORDS = frozenset(
    """a about across after again against all also always an and another any are aren as at be
    because been before being between both but by can cannot could did didn do does doesn doing don
    done during each either every for from had has have having here how i if in inside instead into
    is isn it its just let may me might more most must my never no nor not now of off on one only or
    other our out over own per rather same shall should since so some still such than that the their
    them then there these they this those through to too two under up us use used uses using very
    via was wasn we were what when where whether which while who why will with within without won
    would yet you your""".split()  # noqa: SIM905
)


def split_words(text: str) -> list[str]:
    """The words of `text` as written, in order, with `camelCase` and `snake_case` taken apart.

    Scripts without spaces give each pair of neighbouring characters, after the other words.
    """
    if text.isascii():
        return _ASCII_WORD.findall(text)
    text = unicodedata.normalize("NFKC", text)
    pairs = ["".join(pair) for run in _UNSPACED_RUN.findall(text) for pair in pairwise(run)]
    return _WORD.findall(text) + pairs


def plain(word: str) -> str:
    """In lower case and without accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.casefold())
    unaccented = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return unicodedata.normalize("NFC", unaccented)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """`Migrations`, `migrated` and `migrate` give one stem. It need not be a word."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", plain(word)))


def is_content_word(word: str) -> bool:
    return len(word) > 1 and not word.isdigit() and word.lower() not in STOP_WORDS


def content_stems(text: str) -> frozenset[str]:
    """What `text` is about. A caller with stop words of its own subtracts their stems."""
    return frozenset(stem(word) for word in set(split_words(text)) if is_content_word(word))
