"""How likely a passage is to hold a decision that matters.

A score is about 4 plus the natural logarithm of the odds that an audit would choose the passage.
The weights here are set by hand; those of `weights.yaml` and `phrasing.txt` are fitted.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import sqrt

import yaml

from watchtower.census import cues as lexicon
from watchtower.census import features, phrasing
from watchtower.census.cues import STRONG, Cues
from watchtower.census.features import Features
from watchtower.census.passages import PROSE, Passage

EXPLAINED_IN_COMMIT = 0.3
SINCE_REWRITTEN = 1.5
REPEATED = 0.3
CITES_UNSOUND_RECORD = 2.0
FOUND_BY_JUDGE = 4.0

_LASTS = 0.7  # stored data and public promises are the hardest to take back
# One strong phrase of any of these kinds makes a candidate.
_TELLING = {
    "admonition": 1.7,
    "public": 1.6,
    "persisted": 1.5,
    "deliberate": 1.4,
    "security": 1.4,
    "agreement": 1.3,
    "incident": 1.3,
    "structure": 1.2,
    "reason": 1.0,
    "consequence": 1.0,
    "concurrency": 1.0,
    "policy": 1.0,
    "measured": 0.9,
    "ordering": 0.9,
    "rule": 0.8,
    "verb": 0.8,
    "counterfactual": 0.8,
    "invariant": 0.7,
    "workaround": 0.6,
    "alternative": 0.5,
    "monolith": 0.5,
    "bug": 0.5,
}
_SUPPORTING = {
    "citation": 0.8,
    "warning": 0.5,
    "standard": 0.5,
    "negation": 0.3,
    "contrast": 0.4,
    "figure": 0.3,
    "voice": 0.2,
}
_WEIGHTS = _TELLING | _SUPPORTING
_AGAINST = {"usage": 0.9, "unsettled": 0.5}
_ENOUGH_WITHOUT_A_STRONG_PHRASE = 1.1
_EACH_FURTHER_KIND = 0.9  # a long text meets many kinds by chance
# What a finding loses to better ones.
_BESIDE_A_BETTER = 1.0
_NEARBY_LINES = 4
_ANOTHER_PARAGRAPH = 0.2
_ANOTHER_COMMIT = 2.5
_SAME_WORDS = 6
_ALIKE_BY_CHANCE = 0.3
# What the code under a comment does, as the kind of stake that it shows.
_CODE_SIGNS = {
    "persisted": re.compile(
        r"VERSION|MAGIC|HASH|SCHEMA|SEED|[mM]agic\b|CREATE TABLE|PRAGMA |serde\(|repr\(|json:\""
        r"|json\.dump|CodingKey|UserDefaults|f(?:data)?sync|os\.(?:[rR]ename|replace)|fs::rename"
    ),
    "public": re.compile(
        r"\benviron\b|[gs]etenv|[GS]etenv|process\.env|env::|[eE]xit_?[cC]ode|EXIT_|\.[eE]xit\("
        r"|add_parser|non_exhaustive"
    ),
}


@dataclass(frozen=True, slots=True)
class Reading:
    """What a passage says by itself, before its place in the repository is known."""

    passage: Passage
    cues: Cues
    signs: tuple[str, ...]  # kinds of stake that the code under it shows
    score: float

    def says(self, *kinds: str) -> list[str]:
        """Those of `kinds` that a strong phrase shows."""
        return _stated(self.cues, kinds)

    def shows(self, *kinds: str) -> list[str]:
        """Those of `kinds` that a strong phrase or the code shows."""
        return [kind for kind in kinds if kind in self.signs or self.says(kind)]

    @property
    def is_candidate(self) -> bool:
        return self.score >= _ENOUGH_WITHOUT_A_STRONG_PHRASE or bool(
            self.says("citation", *_TELLING)
        )


def read(passage: Passage) -> Reading:
    in_code = passage.is_comment
    # In a comment the verbs describe run time; and nearly every commit cites an issue or a bug.
    idle = ("verb",) if in_code else ("incident", "workaround", "bug") if passage.commit else ()
    cues = {kind: cue for kind, cue in lexicon.find(passage.text).items() if kind not in idle}
    signs = tuple(k for k, sign in _CODE_SIGNS.items() if in_code and sign.search(passage.context))
    score = weigh(measure(passage, cues, signs)) + phrasing.weigh(passage.text)
    lasts = in_code and bool(signs or _stated(cues, _CODE_SIGNS))
    return Reading(passage, cues, signs, score + _LASTS * lasts)


def _stated(cues: Cues, kinds: Iterable[str]) -> list[str]:
    return [kind for kind in kinds if kind in cues and cues[kind].strength == STRONG]


def measure(passage: Passage, cues: Cues, signs: tuple[str, ...]) -> Features:
    measured = features.of_wording(passage, _evidence(cues), len(cues))
    return measured | features.of_code(passage, bool(signs)) if passage.is_comment else measured


def weigh(measured: Features) -> float:
    weights = _fitted()
    return sum(weights[name] * value for name, value in measured.items())


def _evidence(cues: Cues) -> float:
    weights = sorted((_WEIGHTS.get(k, 0) * cue.strength for k, cue in cues.items()), reverse=True)
    against = sum(weight * cues[kind].strength for kind, weight in _AGAINST.items() if kind in cues)
    return sum(weight * _EACH_FURTHER_KIND**n for n, weight in enumerate(weights)) - against


@cache
def _fitted() -> Features:
    weights: Features = yaml.safe_load(files(__package__).joinpath("weights.yaml").read_bytes())
    return weights


def repetition(words: frozenset[str], better: list[frozenset[str]]) -> float:
    """The cost of saying in other sentences what a `better` finding says."""
    likeness = (len(words & one) / sqrt((len(words) + 3) * (len(one) + 3)) for one in better)
    return _SAME_WORDS * max(0, max(likeness, default=0) - _ALIKE_BY_CHANCE)


def crowding(passage: Passage, better: list[Passage]) -> float:
    """The cost of following the `better` findings of its file, which may say the same."""
    alike = [one for one in better if bool(one.commit) == bool(passage.commit)]
    if passage.commit:
        return _ANOTHER_COMMIT * bool(alike)
    beside = any(passage.overlaps(one, _NEARBY_LINES) for one in alike)
    paragraphs = min(len(alike), 8) * (passage.setting in PROSE)
    return _BESIDE_A_BETTER * beside + _ANOTHER_PARAGRAPH * paragraphs
