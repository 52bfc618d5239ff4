"""How likely a passage is to hold a decision that matters. Every weight is in this file."""

import re
from dataclasses import dataclass
from math import log2

from watchtower.census import cues as lexicon
from watchtower.census.cues import STRONG, Cues
from watchtower.census.passages import PROSE, Passage, Setting

EXPLAINED_IN_COMMIT = 0.3
SINCE_REWRITTEN = 2.0
REPEATED = 0.3
CITES_UNSOUND_RECORD = 2.0
FOUND_BY_JUDGE = 4.0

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
_SETTINGS = {
    Setting.LINTS: 2.2,
    Setting.CONSTANT: 1.0,
    Setting.MODULE: 0.6,
    Setting.TYPE: 0.3,
    Setting.DESIGN_DOCUMENT: 1.0,
    Setting.CONFIGURATION: 0.8,
    Setting.FUNCTION: -0.15,
    Setting.MANUAL: -0.2,
    Setting.COMMIT: -0.5,
}
_TELLING_SETTINGS = (Setting.CONSTANT, Setting.MODULE, Setting.LINTS)  # even with no phrase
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
_CODE_SIGN = 0.9
# Only near the top and outside `src`, since `src/tools` and `com/example` are the product itself.
_PERIPHERAL = re.compile(
    r"^((?!src/|com/|org/)[^/]*/){0,2}(examples?|samples?|demos?|bench(es|marks?)?|fuzz\w*)/"
    r"|^(scripts?|tools?|xtask|contrib|docs?|website|playground|snippets)/|^[^/]*\.config\.\w+$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a passage says by itself, before its place in the repository is known."""

    passage: Passage
    cues: Cues
    signs: tuple[str, ...]  # kinds of stake that the code under it shows
    score: float

    def says(self, *kinds: str) -> list[str]:
        """Those of `kinds` that a strong phrase shows."""
        return [kind for kind in kinds if kind in self.cues and self.cues[kind].strength == STRONG]

    def shows(self, *kinds: str) -> list[str]:
        """Those of `kinds` that a strong phrase or the code shows."""
        return [kind for kind in kinds if kind in self.signs or self.says(kind)]

    @property
    def is_candidate(self) -> bool:
        return self.score >= _ENOUGH_WITHOUT_A_STRONG_PHRASE or bool(
            self.says("citation", *_TELLING)
        )


def read(passage: Passage) -> Reading:
    in_code = passage.setting not in (*PROSE, Setting.COMMIT)
    # In a comment the verbs describe run time; and nearly every commit cites an issue or a bug.
    idle = ("verb",) if in_code else ("incident", "workaround", "bug") if passage.commit else ()
    cues = {kind: cue for kind, cue in lexicon.find(passage.text).items() if kind not in idle}
    if not cues and (passage.setting not in _TELLING_SETTINGS or len(passage.text) < 25):
        return Reading(passage, cues, (), 0)
    signs = tuple(k for k, sign in _CODE_SIGNS.items() if in_code and sign.search(passage.context))
    weights = sorted((_WEIGHTS.get(k, 0) * cue.strength for k, cue in cues.items()), reverse=True)
    score = sum(weight * _EACH_FURTHER_KIND**n for n, weight in enumerate(weights))
    score -= sum(weight * cues[kind].strength for kind, weight in _AGAINST.items() if kind in cues)
    score += _effort(passage) + _SETTINGS.get(passage.setting, 0) + _CODE_SIGN * bool(signs)
    return Reading(passage, cues, signs, score)


def _effort(passage: Passage) -> float:
    """People explain at length what is not obvious. A long commit message only does many things."""
    text = passage.text
    doublings = log2(max(50, len(text) * (1 if text.isascii() else 1.6)) / 100)
    return -0.8 * max(0, doublings - 1) if passage.commit else 0.5 * min(doublings, 1.5)


def standing(file: str, lines: int, importers: int, changes: int, most_changes: int) -> float:
    """What a file's place in the repository adds to its passages."""
    if _PERIPHERAL.search(file):
        return -1.5
    # Nobody here writes thousands of lines in a commit or two: it is another project's file.
    if most_changes > 20 and lines > 1_000 * (changes + 1):
        return -3
    activity = log2(1 + changes) / log2(2 + most_changes)
    return 0.08 * min(4, log2(1 + importers)) + 1.1 * activity


def crowding(setting: Setting, earlier: int) -> float:
    """The cost of being one more finding from the same file, or from commits."""
    return (0.28 if setting in (*PROSE, Setting.COMMIT) else 0.09) * min(earlier, 8)
