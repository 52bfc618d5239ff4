"""Groups issues by type, and asks of each type whether an item covers it and where one could go."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from watchtower.health.concepts import Concept, concepts
from watchtower.health.issues import Issue
from watchtower.health.matching import Directory
from watchtower.health.model import IDEAL_SIZE, Checklist, ItemRef
from watchtower.health.shared_phrases import by_shared_phrase
from watchtower.health.words import key, stems

MAX_WORDS = 9
MAX_TYPES = 200

# Lists that prepare, hand over or offer a choice. They are not where work gets verified.
_NOT_VERIFYING = re.compile(
    r"sign in|non normal|hand ?off|receiving|(?:type|kind)s? of|change type"
)


@dataclass(frozen=True)
class Suggestion:
    checklist: Checklist
    text: str


@dataclass
class Gap:
    issue_type: str
    issues: list[Issue]
    concept: Concept | None = None
    covered_by: list[ItemRef] = field(default_factory=list)
    suggestion: Suggestion | None = None
    judged: bool = False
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


def find_gaps(issues: Iterable[Issue], checklists: Sequence[Checklist]) -> list[Gap]:
    gaps = ranked(_group(issues))
    shelf = _Shelf(checklists)
    suggested = set()
    for gap in gaps:
        gap.covered_by = shelf.covering(gap)
        wanted = not gap.covered_by and gap.is_worth_an_item
        if wanted and (text := _wording(gap)) not in suggested and (home := shelf.home(gap)):
            gap.suggestion = Suggestion(home, text)
            suggested.add(text)
    return gaps


def ranked(gaps: Iterable[Gap]) -> list[Gap]:
    """Those that recur, the surest and most frequent first."""
    recurring = (gap for gap in gaps if gap.recurs)
    return sorted(recurring, key=_rank)[:MAX_TYPES]


def _rank(gap: Gap) -> tuple[bool, int, int, str]:
    return gap.by_wording, -gap.count, -gap.documents, gap.issue_type


def verifies(checklist: Checklist) -> bool:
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


class _Shelf:
    """The checklists, as places that may already guard against an issue or could."""

    def __init__(self, checklists: Sequence[Checklist]) -> None:
        self._checklists = checklists
        self._directory = Directory(checklists)

    @cached_property
    def _items(self) -> list[tuple[ItemRef, frozenset[str]]]:
        return [
            (ItemRef(one, index), stems(item.text))
            for one in self._checklists
            if verifies(one)
            for index, item in enumerate(one.items)
        ]

    @cached_property
    def _families(self) -> dict[str, Counter[str]]:
        """For each checklist, how many of its items concern each family of concepts."""
        families: dict[str, Counter[str]] = defaultdict(Counter)
        for item, _ in self._items:
            touched = {one.family for one in concepts() if one.checked.search(item.text)}
            families[item.checklist.id].update(touched)
        return families

    def covering(self, gap: Gap) -> list[ItemRef]:
        """Items that name the issue itself come before those that only touch on it."""
        label = gap.keywords
        named = [item for item, words in self._items if label and label <= words]
        checked = gap.concept.checked if gap.concept else None
        related = [item for item, _ in self._items if checked and checked.search(item.text)]
        return list({item.address: item for item in [*named, *related]}.values())

    def home(self, gap: Gap) -> Checklist | None:
        """The checklist that let it through, or else the one with room that is most about it."""
        for name in (name for issue in gap.issues for name in issue.missed_by):
            if found := self._directory.named(name):
                return found[0]

        def fit(checklist: Checklist) -> tuple[bool, bool, int, int]:
            families = self._families[checklist.id]
            kin = families[gap.concept.family] if gap.concept else 0
            return verifies(checklist), len(checklist.items) < IDEAL_SIZE[-1], kin, families.total()

        return max(self._checklists, key=fit, default=None)
