"""What an item's counts say about it."""

import re
from dataclasses import dataclass
from typing import Literal

from watchtower.health.evidence import SUFFICIENT_RUNS, Counts
from watchtower.health.model import ItemRef

Status = Literal["active", "stale", "safety-critical", "no-data"]

# Harms that are rare and hard to undo. "Security" is absent on purpose: handoff notes, role
# statements and reading lists all mention it.
_LAST_RESORT = re.compile(
    r"\b(?:safety[- ]critical|last resort"
    r"|secrets?\b|credentials?|passwords?|(?:api|private|signing|access|secret)[ _-](?:key|token)"
    r"|(?<!dependency )injection|xss|csrf|ssrf|idor|path traversal|parameteri[sz]ed quer"
    r"|(?:quer(?:y|ies)|sql)\b.{0,30}parameteri[sz]ed|saniti[sz]|untrusted"
    r"|inputs?\b.{0,20}validat|validat\w+ (?:\w+ ){0,2}inputs?"
    r"|auth[nz]?\b|authenticat|authori[sz]|access control|privilege|permission check"
    r"|tenant isolation|encrypt|cves?\b|exploit|(?:npm|pip|cargo)[ -]audit"
    r"|(?:no|known|critical|dependenc\w+|scan\w*|check\w*|patch\w*)\b.{0,30}vulnerab"
    r"|vulnerab\w+ (?:scan|check|respon|patch|fix|resolved|addressed)"
    r"|security (?:scan|audit|patch|header|advisor)|critical security"
    r"|pii\b|(?:personal|sensitive) data|data[- ](?:loss|corruption)|lose data|back(?:ed )?ups?\b"
    r"|roll ?back|irreversible|destructive|interlock|emergency stop|fail[- ]safe)",
    re.I,
)


@dataclass(frozen=True)
class Rated:
    item: ItemRef
    counts: Counts
    safety_critical: bool

    @property
    def quiet(self) -> bool:
        """Had opportunities in the latest runs, and no confirmed hit in them."""
        return self.counts.recent_opportunities > 0 and not self.counts.recent_hits

    @property
    def status(self) -> Status:
        if not self.counts.recent_opportunities and not self.counts.hits:
            return "no-data"
        if self.safety_critical:
            return "safety-critical"
        return "stale" if self.quiet else "active"

    @property
    def noisy(self) -> bool:
        return self.counts.false_alarms >= 3 and self.counts.false_alarms > self.counts.hits

    @property
    def removable(self) -> bool:
        """Stale, and tried often enough without ever a hit for that to mean something."""
        tried = self.counts.opportunities >= SUFFICIENT_RUNS
        return self.status == "stale" and tried and not self.counts.hits


def rate(item: ItemRef, counts: Counts) -> Rated:
    guarded = _LAST_RESORT.search(item.text) or _LAST_RESORT.search(item.checklist.name)
    return Rated(item, counts, bool(guarded))
