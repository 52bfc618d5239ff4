"""How likely a passage is to hold a decision.

The weights are plain judgement, checked by reading reports. Only their order means anything.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import log2, sqrt

from watchtower.census import cues as lexicon
from watchtower.census.cues import STRONG, Cues
from watchtower.census.passages import PROSE, Passage, Setting
from watchtower.paths import is_ci, is_manifest

EXPLAINED_IN_COMMIT = 0.3
SINCE_REWRITTEN = 2.0
REPEATED = 0.3
HELPER_SCRIPT = 1.5  # in a project that is mostly something else
CITES_UNSOUND_RECORD = 2.0
JUDGED_PRIORITY = 2.0  # for each of a reviewer's five steps

_LASTS = 0.7  # stored data and public promises are the hardest to take back
# One strong phrase of any of these kinds makes a candidate.
TELLING = {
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
    "ordering": 0.9,
    "measured": 0.9,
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
_WEIGHTS = TELLING | _SUPPORTING
_AGAINST = {"usage": 0.9, "unsettled": 0.5}
_EACH_FURTHER_KIND = 0.9
_ENOUGH_WITHOUT_A_STRONG_PHRASE = 1.3
_SETTINGS = {
    Setting.CONSTANT: 1.6,
    Setting.TYPE: 1.4,
    Setting.FUNCTION: 1.3,
    Setting.STATEMENT: 1.4,
    Setting.MODULE: 1.1,
    Setting.NAMING: 1.0,
    Setting.LINTS: 2.2,
    Setting.DESIGN_DOCUMENT: 2.2,
    Setting.CONFIGURATION: 1.1,
    Setting.MANUAL: 0.7,
    Setting.COMMIT: 0.0,
}
_EXPORTED = re.compile(r"^\s*(?:pub |public |export |func (?:\(.*?\) )?[A-Z])", re.MULTILINE)
# Only near the top and outside `src`, since `src/tools` and `com/example` are the product itself.
_SIDE_CODE = re.compile(
    r"^((?!src/|com/|org/)[^/]*/){0,2}(examples?|samples?|demos?|bench(es|marks?)?|fuzz\w*|man)/"
    r"|^(scripts?|tools?|xtask|contrib|docs?|website|playground|snippets)/"
    r"|(^|/)\d{4}[^/]*$|(^|/)migrations/\d"  # a migration, which nobody edits again
    r"|^\.|^(nox|gulp|grunt)file\.|^(example|sample|demo|bench)\w*\.\w+$"
    r"|^[^/]*\.config\.\w+$|(^|/)(jest|vite|webpack|rollup|babel|eslint)[^/]*\.config\.\w+$",
    re.IGNORECASE,
)
_NEARBY_LINES = 4


@dataclass(frozen=True, slots=True)
class Reading:
    """What a passage says by itself, before its place in the repository is known."""

    passage: Passage
    cues: Cues
    score: float

    def says(self, *kinds: str) -> list[str]:
        """Those of `kinds` that a strong phrase shows."""
        return _stated(self.cues, kinds)

    @property
    def is_candidate(self) -> bool:
        return self.score >= _ENOUGH_WITHOUT_A_STRONG_PHRASE or bool(
            self.says("citation", *TELLING)
        )


def read(passage: Passage) -> Reading:
    in_code = passage.is_comment
    # In a comment the verbs describe run time; and nearly every commit cites an issue or a bug.
    idle = ("verb",) if in_code else ("incident", "workaround", "bug") if passage.commit else ()
    cues = {kind: cue for kind, cue in lexicon.find(passage.text).items() if kind not in idle}
    score = _SETTINGS[passage.setting] + _of_wording(passage, cues)
    if in_code:
        score += _LASTS * bool(_stated(cues, ("persisted", "public")))
        score -= _as_api_documentation(passage)
    return Reading(passage, cues, score)


def _stated(cues: Cues, kinds: Iterable[str]) -> list[str]:
    return [kind for kind in kinds if kind in cues and cues[kind].strength == STRONG]


def _of_wording(passage: Passage, cues: Cues) -> float:
    """People explain at length what is not obvious, though a very long text only covers much."""
    weights = sorted((_WEIGHTS.get(k, 0) * cue.strength for k, cue in cues.items()), reverse=True)
    against = sum(weight * cues[kind].strength for kind, weight in _AGAINST.items() if kind in cues)
    evidence = sum(weight * _EACH_FURTHER_KIND**n for n, weight in enumerate(weights)) - against
    length = max(15, len(passage.text) * (1 if passage.text.isascii() else 1.6))
    doublings = min(1.5, log2(length / 100))
    return (
        (0.6 if passage.is_comment else 0.2 if passage.commit else 0.35) * evidence
        + (0.7 if passage.commit else 0.4) * doublings
        + 0.25 * log2(1 + len(cues))
    )


def _as_api_documentation(passage: Passage) -> float:
    declares = passage.setting in (Setting.FUNCTION, Setting.TYPE)
    # Go marks a doc comment only by opening it with the name.
    is_doc = passage.is_doc_comment or passage.text.startswith(f"{passage.symbol} ")
    return 0.6 * is_doc + 0.3 * (declares and bool(_EXPORTED.search(passage.context)))


def is_side_code(name: str) -> bool:
    return bool(_SIDE_CODE.search(name)) or is_manifest(name) or is_ci(name)


def of_company(passage: Passage, neighbours: int, vocabulary: Counter[str]) -> float:
    """A remark stands out in a file that has few, and by words that the others do not use."""
    rare = sum(vocabulary[term] <= 2 for term in passage.terms)
    return 0.15 * log2(1 + rare) - 0.13 * log2(1 + neighbours) * passage.is_comment


def of_file(name: str, lines: int, changes: int, most_changes: int) -> float:
    """The files that people work on matter most."""
    # Nobody here writes thousands of lines in a commit or two: it is another project's file.
    is_copied = most_changes > 20 and lines > 1_000 * (changes + 1)
    activity = log2(1 + changes) / log2(2 + most_changes)
    return 1.2 * activity - 1.5 * bool(_SIDE_CODE.search(name)) - 4 * is_copied


def repetition(words: frozenset[str], better: list[frozenset[str]]) -> float:
    """The cost of saying in other sentences what a `better` finding says."""
    likeness = (len(words & one) / sqrt((len(words) + 3) * (len(one) + 3)) for one in better)
    return 6 * max(0, max(likeness, default=0) - 0.3)


def crowding(passage: Passage, better: list[Passage]) -> float:
    """The cost of following the `better` findings of its file, which may say the same."""
    alike = [one for one in better if bool(one.commit) == bool(passage.commit)]
    if passage.commit:
        return 2.5 * bool(alike)
    beside = any(passage.overlaps(one, _NEARBY_LINES) for one in alike)
    return beside + 0.2 * min(len(alike), 8) * (passage.setting in PROSE)
