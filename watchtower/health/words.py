"""Compares wording while ignoring markup, case, punctuation and word endings."""

import re
import unicodedata

_DECORATION = re.compile(r"\A\W*\[(?:run|review|[ x])\]|\]\([^()\s]*\)")
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ing|ies|ied|e[sd]?|y|(?<!s)s)$")
_FILLER = frozenset(
    """a about across after all also an and any are as at be been before being both but by can
    could do does during each every for from has have if in inside instead into is it its may more
    must no not of on one only or other our over per should so some still than that the their them
    then there these they this those to too two under up use used uses using very via was were
    when where which while will with within without would
    add added bug bugs check checks code consider critical error errors file files finding fix
    fixed found function high issue issues lack lacks line lines low major medium minor missing
    need needs new possible potential problem remove risk warning wrong""".split()  # noqa: SIM905
)


def key(text: str) -> str:
    """Equal for two spellings of one item or name."""
    plain = _DECORATION.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(_WORD.findall(plain)) or plain.strip()


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def is_telling(word: str) -> bool:
    return word not in _FILLER and len(word) > 1 and not word.isdigit()


def stems(text: str) -> frozenset[str]:
    """What `text` is about."""
    return frozenset(stem(word) for word in key(text).split() if is_telling(word))
