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
_SUMMARY_LENGTH = 220


class Reach(NamedTuple):
    """What the repository shows about how far a decision extends."""

    importers: int = 0
    users: tuple[str, ...] = ()  # other files that name the comment's symbol
    named: tuple[str, ...] = ()  # files that the text names, or that repeat it
    companions: tuple[str, ...] = ()  # files that usually change with this one
    lines: int = 0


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
    name: str  # that it shares with the finding
    is_close: bool  # enough to cite offline; a critic is shown the others too
    commit: str = ""  # that added both it and the finding


class Draft(NamedTuple):
    name: str
    check: str


_UNTAGGED = Tags("L", "high", "No", incomplete_contract=False)
_UNCHALLENGED = Verdict("drop", "none", "")


@dataclass
class Candidate:
    reading: Reading
    score: float
    reach: Reach
    repeats: list[Passage] = field(default_factory=list)  # the same words elsewhere
    commits: list[Passage] = field(default_factory=list)  # messages that explain it
    unsound_citations: list[str] = field(default_factory=list)  # records missing or superseded
    reviewed: str = ""  # a judge's summary
    surviving_line: int | None = None  # of a commit's small change, where no comment is near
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
        return self.passage.line or self.surviving_line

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
    def explanations(self) -> list[str]:
        return [f"Commit {one.commit}: {shown(one.text, 300)}" for one in self.commits[:3]]

    @property
    def summary(self) -> str:
        return self.reviewed or self._extract

    @cached_property
    def _extract(self) -> str:
        """The first sentence, which names the subject, and the most telling one."""
        said = sentences(self.passage.text)
        whole = " ".join(said)
        if len(whole) <= _SUMMARY_LENGTH:
            return whole
        best = max(said, key=lambda s: sum(cue.strength for cue in cues.find(s).values()))
        lead = "" if best is said[0] else _cut(said[0], 90).rstrip("… ") + " … "
        return _cut(lead + best, _SUMMARY_LENGTH + 60)

    @property
    def files(self) -> list[str]:
        """The files that a change to this decision concerns."""
        reach = self.reach
        users = reach.users if len(reach.users) <= 4 else ()
        return list(dict.fromkeys([self.passage.file, *reach.named, *users, *reach.companions]))


def sentences(text: str) -> list[str]:
    return [one_line(one) for one in _SENTENCE_END.split(mask_secrets(text)) if one.strip()]


def fingerprint(passage: Passage) -> str:
    """Stored in dismissals. It survives moved lines, a renamed file and a rebase."""
    wording = "".join(re.findall(r"\w+", passage.text.lower()))
    return hashlib.sha256(wording.encode()).hexdigest()[:8]


def shown(text: str, limit: int) -> str:
    return _cut(mask_secrets(text), limit)


def _cut(text: str, limit: int) -> str:
    """On one line, and cut between words where the language has spaces."""
    return re.sub(r" [\x21-\x7e]{1,20}…$", " …", one_line(text, limit))
