"""Finds the kinds of evidence in a text, by the phrases of `cues.yaml`.

Phrases are looked up by word rather than searched for, which keeps a million lines to seconds.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import yaml

from watchtower.words import stem

STRONG, WEAK = 1.0, 0.3
# Of a decision record, by its number.
CITATION = re.compile(r"(?<![A-Za-z])(?:ADR[-_ ]?#?|DR-|(?:adrs?|decisions)/(?:ADR-)?)(\d{1,8})")

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|[.;:!?](?=\s)")
_INLINE_CODE = re.compile(r"`[^`]{1,80}`|https?://\S+|\b[a-z\d]*+_\w*")
_CONTRACTIONS = {"can't": "cannot", "won't": "will not"}
_OWN_MEANING = ("ordering", "wins", "profiling", "note", "notes", "noted", "noting", "notation")
_GAP = r"(?: [a-z']+){0,6}"
_SHAPES = {
    "warning": re.compile(
        r"(?:NOTE|N\.B|IMPORTANT|WARNING|CRITICAL|MUST|NEVER|NOT|ONLY|SAFETY)\b"
        r"|(?:NB|Note|Important|Warning|Invariant):"
    )
}
_DIGIT = re.compile(r"[0-9]")
_NUMBERED_SHAPES = {
    "incident": re.compile(r"(?<!&)#\d{2,}\b|/(?:issues|pull|bugs?)/\d+|\b(?:CVE|GHSA|JDK|SR)-\w+"),
    "citation": CITATION,
    "standard": re.compile(r"RFC ?\d{3,}"),
    "figure": re.compile(r"\d ?(?:ms|[KMG]i?B|%|seconds|minutes|bytes)(?![a-z])"),
}


class Cue(NamedTuple):
    strength: float
    phrase: str


Cues = dict[str, Cue]  # by kind of evidence


class _Phrase(NamedTuple):
    kind: str
    cue: Cue
    words: frozenset[str]
    pattern: str


def find(text: str) -> Cues:
    """The strongest phrase of each kind in `text`."""
    found: Cues = {}
    for kind, cue in _matches(text):
        if kind not in found or cue.strength > found[kind].strength:
            found[kind] = cue
    return found


def _matches(text: str) -> Iterator[tuple[str, Cue]]:
    english, japanese = _lexicon()
    words = _stems(text)
    present, spaced = set(words), f" {' '.join(words)} "
    for key in sorted(present & english.keys()):
        for phrase in english[key]:
            if phrase.words <= present and _occurs(phrase.pattern, spaced):
                yield phrase.kind, phrase.cue
    if not text.isascii():
        unwrapped = text.replace("\n", "")
        yield from ((kind, cue) for kind, cue in japanese if cue.phrase in unwrapped)
    shapes = _SHAPES | _NUMBERED_SHAPES if _DIGIT.search(text) else _SHAPES
    for kind, shape in shapes.items():
        if match := shape.search(text):
            yield kind, Cue(STRONG, match[0])


def _stems(text: str) -> list[str]:
    """The words and sentence ends of `text`, in order. Code and addresses are not words."""
    plain = text.lower().replace("’", "'")
    if "`" in plain or "_" in plain or "://" in plain:
        plain = _INLINE_CODE.sub(" x ", plain)
    return " ".join(map(_stem, _WORD.findall(plain))).split()


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word in _OWN_MEANING:
        return word
    word = _CONTRACTIONS.get(word, word).replace("n't", " not")
    return " ".join(map(stem, word.replace("'", " '").split()))


def _occurs(pattern: str, spaced: str) -> bool:
    return bool(_compiled(pattern).search(spaced)) if _GAP in pattern else pattern in spaced


_compiled = cache(re.compile)


@cache
def _lexicon() -> tuple[dict[str, list[_Phrase]], list[tuple[str, Cue]]]:
    """English phrases under their longest word, and Japanese ones, which have no word breaks."""
    english, japanese = defaultdict(list), []
    kinds = yaml.safe_load(files(__package__).joinpath("cues.yaml").read_bytes())
    for kind, tiers in kinds.items():
        for tier, phrases in tiers.items():
            for phrase in _spelled_out(phrases):
                cue = Cue(STRONG if tier == "strong" else WEAK, phrase)
                if not phrase.replace("…", "").isascii():
                    japanese.append((kind, cue))
                    continue
                parts = [_stems(part) for part in phrase.split("…")]
                words = [word for part in parts for word in part]
                pattern = _GAP.join(f" {' '.join(part)}" for part in parts) + " "
                english[max(words, key=len)].append(_Phrase(kind, cue, frozenset(words), pattern))
    return dict(english), japanese


def _spelled_out(phrases: str) -> Iterator[str]:
    for phrase in phrases.split(","):
        yield from map(" ".join, product(*(word.split("/") for word in phrase.split())))
