"""A possible decision, with its tags and its verdict."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from watchtower.census import cues
from watchtower.census.passages import Passage
from watchtower.census.scoring import Reading
from watchtower.masking import mask_secrets
from watchtower.text import one_line

Outcome = Literal["keep", "downgrade", "drop"]
Angle = Literal["reader", "enforced", "frozen", "monolith", "bug", "none"]

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\b\d\.)\s+|(?<=。)|\n\s*\n")
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_SUMMARY_LENGTH = 220
_HEADINGS = {
    "bug": "Fix a bug",
    "outdated": "Out of date",
    "fix": "Unguarded fix",
    "keep": "Write a decision record",
}


class Tags(NamedTuple):
    impact: str  # H, M or L
    reversibility: str  # high, medium or low
    documented: str  # Yes, Partial or No
    incomplete_contract: bool

    @property
    def promoted(self) -> bool:
        return self.incomplete_contract or (self.impact == "H" and self.reversibility != "high")


class Verdict(NamedTuple):
    outcome: Outcome
    angle: Angle  # the challenge that decided it
    rationale: str
    next_step: str = ""
    source: Literal["heuristic", "judge"] = "heuristic"


class Safeguard(NamedTuple):
    """A line elsewhere that may already protect or record a decision."""

    kind: str  # test, type, lint or record
    file: str
    line: int
    link: str = ""  # what ties it to the finding, if enough to cite; a critic is shown any


class Gap(NamedTuple):
    """Something for a maintainer to do, with the evidence for it."""

    kind: Literal["outdated", "fix"]
    weight: float
    claim: str  # where the finding's own words do not show the fault
    seen: str
    step: str
    line: int | None = None  # where a commit's change stands


class Draft(NamedTuple):
    name: str
    check: str


_UNTAGGED = Tags("L", "high", "No", incomplete_contract=False)
_UNCHALLENGED = Verdict("drop", "none", "")


@dataclass
class Candidate:
    reading: Reading
    score: float
    file_lines: int
    users: list[str]  # other files that name the comment's symbol
    named: list[str]  # other files that its text names, or that repeat it
    repeats: list[Passage] = field(default_factory=list)  # the same words elsewhere
    commits: list[Passage] = field(default_factory=list)  # messages that explain it
    unsound_citations: list[str] = field(default_factory=list)  # records missing or superseded
    reviewed: str = ""  # a judge's summary
    gap: Gap | None = None
    subject: str = ""  # its symbol, or the definition that it stands in
    safeguards: list[Safeguard] = field(default_factory=list)
    priority: int = 2  # a critic's, from 1 to 5
    draft: Draft | None = None  # a critic's check
    tags: Tags = _UNTAGGED
    verdict: Verdict = _UNCHALLENGED

    @property
    def passage(self) -> Passage:
        return self.reading.passage

    @property
    def line(self) -> int | None:
        return (self.gap and self.gap.line) or self.passage.line

    @property
    def place(self) -> str:
        is_traced = self.line != self.passage.line
        return f"{self.passage.file}:{self.line}" if is_traced else self.passage.place

    @property
    def heading(self) -> str:
        kinds = (self.verdict.angle, self.gap.kind if self.gap else "", self.verdict.outcome)
        return next(
            (_HEADINGS[kind] for kind in kinds if kind in _HEADINGS), "Add a comment or a test"
        )

    @property
    def is_called_for(self) -> bool:
        """Whether there is evidence, or a critic's word, that its next step is worth taking."""
        verdict = self.verdict
        if verdict.source != "judge":
            return bool(self.gap)
        return bool(verdict.next_step) and (verdict.outcome != "drop" or verdict.angle == "bug")

    @cached_property
    def id(self) -> str:
        return fingerprint(self.passage)

    @cached_property
    def quote(self) -> str:
        return shown(self.passage.text, 600)

    @property
    def evidence(self) -> str:
        return ", ".join(passage.evidence for passage in (self.passage, *self.commits[:3]))

    @property
    def summary(self) -> str:
        return self.reviewed or (self.gap and self.gap.claim) or self._extract

    @cached_property
    def _extract(self) -> str:
        """The first sentence, which names the subject, and the most telling one."""
        if self.passage.commit:  # its reason most often comes first
            subject, _, body = self.passage.text.partition("\n")
            reason = _CODE_BLOCK.sub("", body.replace(f"* {subject}", "")).strip()
            return shown(f"{subject.rstrip('. ')}. {reason}", 2 * _SUMMARY_LENGTH)
        parts = _SENTENCE_END.split(mask_secrets(self.passage.text))
        said = [one_line(part) for part in parts if part.strip()]
        whole = " ".join(said)
        if len(whole) <= _SUMMARY_LENGTH:
            return whole
        best = max(said, key=lambda s: sum(cue.strength for cue in cues.find(s).values()))
        lead = "" if best is said[0] else _cut(said[0], 90).rstrip("… ") + " … "
        return _cut(lead + best, _SUMMARY_LENGTH + 60)


def fingerprint(passage: Passage) -> str:
    """Stored in dismissals. It survives moved lines, a renamed file and a rebase."""
    wording = "".join(re.findall(r"\w+", passage.text.lower()))
    return hashlib.sha256(wording.encode()).hexdigest()[:8]


def shown(text: str, limit: int) -> str:
    return _cut(mask_secrets(text), limit)


def _cut(text: str, limit: int) -> str:
    """On one line, and cut between words where the language has spaces."""
    return re.sub(r" [\x21-\x7e]{1,20}…$", " …", one_line(text, limit))
