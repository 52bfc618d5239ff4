"""The record of a check, and of the dimension or Markdown checklist that holds it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from watchtower.checklist.model import Dimension
from watchtower.evidence.identity import key
from watchtower.patterns import lazy_pattern

ENOUGH = 10  # runs, or showings of one check, before silence means anything
PEOPLE_DECLARE_AT = 3  # catches declared by people, after which their silence means something
WINDOW = 20  # the number of latest runs that count as recent

Status = Literal["active", "stale", "safety-critical", "no-data"]

# Harms that are rare and hard to undo. "Security" is absent on purpose: handoff notes, role
# statements and reading lists all mention it.
_SERIOUS_HARM = lazy_pattern(
    r"\b(?:safety[- ]critical|last resort"
    r"|secrets?\b|credentials?|passwords?|(?:api|private|signing|access|secret)[ _-](?:key|token)"
    r"|(?<!dependency )injection|xss|csrf|ssrf|idor|path traversal|parameteri[sz]ed quer"
    r"|cross[- ]site|request forgery|open redirect|(?:remote|arbitrary) code|timing attack"
    r"|(?:quer(?:y|ies)|sql)\b.{0,30}parameteri[sz]ed|saniti[sz]|untrusted|attacker|malicious"
    r"|inputs?\b.{0,20}validat|validat\w+ (?:\w+ ){0,2}inputs?"
    r"|user[- ](?:supplied|provided|controlled|input)"
    r"|auth[nz]?\b|authenticat|authori[sz]|access control|privilege|permission check"
    r"|tenant isolation|encrypt|cves?\b|exploit|(?:npm|pip|cargo)[ -]audit|owasp"
    r"|vulnerab|critical security"
    r"|security (?:scan|audit|patch|header|advisor|hole|risk|flaw|issue|impli)"
    r"|pii\b|(?:personal|sensitive) (?:data|info)|data[- ](?:loss|corruption)|lose data"
    r"|back(?:ed )?ups?\b|roll ?back|irreversible|destructive|interlock|emergency stop"
    r"|fail[- ]safe)",
    re.I,
)
_NOTE_KEEPING = re.compile(r"memory\.md|lessons learned|\b(?:the|your) notes\b", re.I)


@dataclass(eq=False, kw_only=True)
class Counts:
    shown: int = 0  # watched sessions and recorded runs
    adopted: int = 0  # another program's fires; for a dimension they are part of `shown`
    commits: int = 0  # people's commits that printed it, if people here declare catches
    catches: int = 0
    raised: int = 0
    misses: int = 0
    pending: int = 0

    @property
    def reported(self) -> dict[str, int]:
        names = "shown", "commits", "catches", "raised", "misses"
        return {name: getattr(self, name) for name in names}

    @property
    def opportunities(self) -> int:
        """Adopted fires and commits are weaker evidence, used only where they settle the matter.

        A catch that nobody watched still proves that the check had its chance.
        """
        every = self.shown + self.adopted + self.commits
        return max(every if self.shown < ENOUGH <= every else self.shown, self.catches)

    @property
    def rests_on_commits(self) -> bool:
        return self.commits > 0 and self.shown < ENOUGH <= self.opportunities

    @property
    def has_outcome(self) -> bool:
        return bool(self.catches or self.raised or self.misses or self.pending)


@dataclass(eq=False)
class CheckRecord(Counts):
    owner: "ListRecord"
    number: int  # from 1; 0 for a check that has left the list
    text: str
    line: int = 0
    last_line: int = 0
    other_texts: list[str] = field(default_factory=list)  # by which evidence has quoted it
    first_seen: str | None = None
    false_alarms: int = 0
    misses_as_worded: int = 0
    showings: list[Collection[int | str]] = field(default_factory=list)  # run numbers, session ids
    shown_lately: bool = False
    found_lately: bool = False  # a catch or a raised problem

    def add_showings(self, runs: Collection[int | str], is_recent: bool) -> None:
        self.showings.append(runs)
        self.shown += len(runs)
        self.shown_lately |= is_recent

    @property
    def address(self) -> str | None:
        return f"{self.owner.target}/{self.number}" if self.number else None

    @property
    def earlier(self) -> list[str]:
        """Its earlier wordings, without those that differ only in tag or punctuation."""
        return [text for text in self.other_texts if key(text) != key(self.text)]

    @cached_property
    def names_serious_harm(self) -> bool:
        text = "" if _NOTE_KEEPING.search(self.text) else self.text
        return bool(_SERIOUS_HARM.search(f"{text}\n{self.owner.name}"))

    @property
    def is_protected(self) -> bool:
        """Silence is what a guard against a rare, costly bug looks like."""
        return self.owner.severity == "high" or self.names_serious_harm

    @property
    def is_silent(self) -> bool:
        """It has had enough chances for no outcome at all to mean something."""
        return self.opportunities >= ENOUGH and not (self.has_outcome or self.owner.is_instruction)

    @property
    def is_quiet(self) -> bool:
        """It has found nothing lately."""
        tried = self.shown_lately or self.is_silent
        return tried and not (self.found_lately or self.owner.is_instruction)

    @property
    def status(self) -> Status:
        if not (self.shown_lately or self.catches or self.raised or self.is_silent):
            return "no-data"
        if self.names_serious_harm or (self.is_protected and self.is_silent):
            return "safety-critical"
        return "stale" if self.is_quiet else "active"


@dataclass(eq=False)
class ListRecord(Counts):
    name: str
    file: str = ""  # empty for a dimension that has left the checklist
    line: int = 0
    form: Literal["dimension", "list", "table"] = "dimension"
    dimension: Dimension | None = None
    type: str | None = None  # DO-CONFIRM or READ-DO, if the title says
    stated_count: int | None = None
    has_namesake: bool = False  # in another file with this stem, such as SKILL.md
    checks: list[CheckRecord] = field(default_factory=list)
    former: dict[str, CheckRecord] = field(default_factory=dict)  # checks that have left, by text
    runs: int = 0  # since it has existed
    fires: int = 0
    last_fired: str | None = None

    @property
    def agent(self) -> str:
        return "qa-dimensions" if self.form == "dimension" else PurePosixPath(self.file).stem

    @property
    def short_id(self) -> str:
        return f"{self.agent}/{self.name}"

    @property
    def full_id(self) -> str:
        return f"{PurePosixPath(self.file).parent}/{self.short_id}"

    @property
    def id(self) -> str:
        return self.full_id if self.has_namesake else self.short_id

    @property
    def target(self) -> str:
        """Its name in an address or a verdict."""
        return self.name if self.form == "dimension" else self.id

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def severity(self) -> str | None:
        return self.dimension.severity if self.dimension else None

    @property
    def is_instruction(self) -> bool:
        """Another tool loads it. What it prevents or finds there is never recorded."""
        one = self.dimension
        return bool(
            one and (one.loaded_by or one.form not in ("dimension", "template", "markdown"))
        )

    @property
    def tokens(self) -> int:
        return self.dimension.tokens if self.dimension else 0

    @property
    def listed_checks(self) -> list[CheckRecord]:
        """Its checks, then those that have left it with an outcome."""
        return [*self.checks, *(check for check in self.former.values() if check.has_outcome)]

    @property
    def own_checks(self) -> list[CheckRecord]:
        """A list in an included file shares its checks with that file's dimension."""
        return [check for check in self.checks if check.owner is self]
