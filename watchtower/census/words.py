"""Reduces a text to words that can be compared."""

import re
from functools import cache, lru_cache

# Of a decision record, by its number.
CITATION = re.compile(r"(?<![A-Za-z])(?:ADR[-_ ]?#?|DR-|(?:adrs?|decisions)/(?:ADR-)?)(\d{1,8})")

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|[.;:!?](?=\s)")
_INLINE_CODE = re.compile(r"`[^`]{1,80}`|https?://\S+|\b[a-z\d]*+_\w*")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|e|y|(?<![su])s)$")
_CONTRACTIONS = {"can't": "cannot", "won't": "will not"}
_OWN_MEANING = ("ordering", "wins", "profiling", "note", "notes", "noted", "noting")
_JAPANESE_TERM = re.compile(r"[一-鿿]{2,}|[ァ-ヶー]{3,}")
_COMMON = """the and for not are was with that this these those from have has had will would
    should must can cannot may our use using used all any each every one only also than then
    when where which what why how into out over but because since instead rather never
    always there their they them its does been being more most some such just other same
    here adr decision record choose chose chosen adopt make need keep"""


@lru_cache(maxsize=2)  # a passage is measured in several ways, one after the other
def stems(text: str) -> tuple[str, ...]:
    """The words of `text` without their endings. Code and addresses are not words."""
    plain = text.lower().replace("’", "'")
    if "`" in plain or "_" in plain or "://" in plain:
        plain = _INLINE_CODE.sub(" x ", plain)
    return tuple(" ".join(map(_stem, _WORD.findall(plain))).split())


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word in _OWN_MEANING:
        return word
    word = _CONTRACTIONS.get(word, word).replace("n't", " not")
    return " ".join(_ENDING.sub("", part) for part in word.replace("'", " '").split())


@lru_cache(maxsize=2)
def terms(text: str) -> frozenset[str]:
    """The words that say what a text is about."""
    words = {word for word in stems(text.replace("`", " ").replace("_", " ")) if len(word) > 2}
    if not text.isascii():
        words.update(_JAPANESE_TERM.findall(text))
    return frozenset(words - _common_stems())


@cache
def _common_stems() -> set[str]:
    return set(stems(_COMMON))
