"""Groups issues by type, and asks of each type whether an item covers it and where one could go."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from watchtower.evidence.identity import key
from watchtower.evidence.lists import Directory
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import CheckRecord, ListRecord
from watchtower.health.concepts import Concept, classify, concepts
from watchtower.health.issues import Issue
from watchtower.health.phrasing import stems
from watchtower.health.shared_phrases import by_shared_phrase

IDEAL_SIZE = range(5, 10)
MAX_WORDS = 9
MAX_TYPES = 200

# Lists that prepare, hand over or offer a choice. They are not where work gets verified.
_NOT_VERIFYING = re.compile(
    r"sign in|non normal|hand ?off|receiving|(?:type|kind)s? of|change type"
)


@dataclass
class Gap:
    issue_type: str
    issues: list[Issue]
    concept: Concept | None = None
    covered_by: list[CheckRecord] = field(default_factory=list)
    suggestion: str = ""  # a new item
    home: ListRecord | None = None  # where that item belongs, if there is one
    judged: bool = False
    missed: bool = False  # made of confirmed misses
    by_wording: bool = False  # its findings only share a phrase, which is weak evidence

    @property
    def count(self) -> int:
        return sum(issue.count for issue in self.issues)

    @property
    def documents(self) -> int:
        return len({name for issue in self.issues for name in issue.documents})

    @property
    def escaped(self) -> bool:
        """Got past a recorded run of some checklist."""
        return any(issue.missed_by for issue in self.issues)

    @property
    def recurs(self) -> bool:
        return self.escaped or self.count > 1 or self.documents > 1

    @property
    def keywords(self) -> frozenset[str]:
        """Words that mean this issue wherever they all stand. A concept knows better than one."""
        words = stems(self.issue_type)
        return words if not self.concept or (self.escaped and len(words) > 1) else frozenset()

    @property
    def is_worth_an_item(self) -> bool:
        return self.escaped or self.count >= (3 if self.by_wording else 2)


def find_gaps(issues: Iterable[Issue], checklists: Sequence[ListRecord]) -> list[Gap]:
    gaps, directory = ranked(_group(issues)), Directory(checklists)
    verifying = (check for one in checklists if gaps and verifies(one) for check in one.checks)
    checks = {check: stems(check.text) for check in verifying}
    for gap in gaps:
        gap.covered_by = _covering(gap, checks)
        is_new = _wording(gap) not in (one.suggestion for one in gaps)
        if is_new and gap.is_worth_an_item and not gap.covered_by:
            gap.suggestion, gap.home = _wording(gap), _home(gap, checklists, directory)
    return gaps


def gaps_of_misses(evidence: Evidence) -> list[Gap]:
    """A person has said which check should have stopped each bug, or that none would have."""
    gaps: dict[str, Gap] = {}
    for miss in evidence.tallies.recorded_misses():
        check = evidence.check_of.get((miss.dimension, miss.check))
        concept = None if check else classify(miss.note)
        home = next(filter(None, map(evidence.dimensions.get, miss.dimensions)), None)
        where = f"{f'in {home.name} that no check' if home else 'that no dimension'} covers"
        what = f"that got past {check.address}" if check else where
        name = f"{concept.name if concept else 'bugs'} {what}"
        gap = gaps.setdefault(name, Gap(name, [], concept, [check] if check else [], missed=True))
        citation = f"fix {miss.fix[:10]}" if miss.fix else "a teammate's miss"
        gap.issues.append(Issue(miss.note or f"Recorded on {miss.date}", concept, [citation]))
        if concept and home:
            gap.suggestion, gap.home = concept.suggest, home
    return sorted(gaps.values(), key=_rank)


def ranked(gaps: Iterable[Gap]) -> list[Gap]:
    """Those that recur, the surest and most frequent first."""
    recurring = (gap for gap in gaps if gap.recurs)
    return sorted(recurring, key=_rank)[:MAX_TYPES]


def _rank(gap: Gap) -> tuple[bool, int, int, str]:
    return gap.by_wording, -gap.count, -gap.documents, gap.issue_type


def verifies(checklist: ListRecord) -> bool:
    return checklist.form != "table" and not _NOT_VERIFYING.search(key(checklist.name))


def _group(issues: Iterable[Issue]) -> Iterator[Gap]:
    """A type that someone recorded keeps their name for it, and gathers the findings like it."""
    issues = list(issues)
    recorded = ranked(Gap(one.title, [one], one.concept) for one in issues if one.missed_by)
    labels = [(gap.keywords, gap) for gap in recorded]
    by_concept = {gap.concept: gap for gap in reversed(recorded) if gap.concept}
    unnamed: list[Issue] = []
    for issue in (one for one in issues if not one.missed_by):
        words = stems(issue.title)
        gap = next((gap for label, gap in labels if label and label <= words), None)
        if gap is None and (concept := issue.concept):
            gap = by_concept.setdefault(concept, Gap(concept.name, [], concept))
        (gap.issues if gap else unnamed).append(issue)
    yield from recorded
    yield from (gap for gap in by_concept.values() if not gap.escaped)
    for phrase, group in by_shared_phrase(unnamed, issues):
        yield Gap(phrase, group, by_wording=True)


def _wording(gap: Gap) -> str:
    if gap.concept:
        return gap.concept.suggest
    topic = re.sub(r"[-_]", " ", gap.issue_type).split()[: MAX_WORDS - 3]
    return f"Checked for {' '.join(topic)} problems"


def _covering(gap: Gap, checks: dict[CheckRecord, frozenset[str]]) -> list[CheckRecord]:
    """Items that name the issue itself come before those that only touch on it."""
    label = gap.keywords
    named = [check for check, words in checks.items() if label and label <= words]
    related = [check for check in checks if gap.concept and gap.concept.checked.search(check.text)]
    return list(dict.fromkeys([*named, *related]))


def _home(gap: Gap, checklists: Sequence[ListRecord], directory: Directory) -> ListRecord | None:
    """The checklist that let it through, or else the one with room that is most about it."""
    for name in (name for issue in gap.issues for name in issue.missed_by):
        if found := directory.named(name):
            return found[0]

    def fit(checklist: ListRecord) -> tuple[bool, bool, int, int]:
        families = _families(checklist)
        kin = families[gap.concept.family] if gap.concept else 0
        return verifies(checklist), len(checklist.checks) < IDEAL_SIZE[-1], kin, families.total()

    return max(checklists, key=fit, default=None)


@cache
def _families(checklist: ListRecord) -> Counter[str]:
    """How many of its items concern each family of concepts."""
    families: Counter[str] = Counter()
    for check in checklist.checks:
        families.update({one.family for one in concepts() if one.checked.search(check.text)})
    return families
