"""Distinct issues: a finding with its repeats in later documents, or a type found after runs."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from watchtower.evidence.identity import key
from watchtower.evidence.run_log import EVENTS, Log
from watchtower.health.concepts import Concept, classify, classify_label
from watchtower.health.findings import DEBT, Finding
from watchtower.health.phrasing import CARRIED, stems
from watchtower.masking import masked_line
from watchtower.text import one_line
from watchtower.words import stem

_FILE = re.compile(r"(?<![\w./-])[\w./-]*?([\w-][\w.-]*\.[a-z]{1,5})(?![\w(/]|\.\w)")
_CODE = re.compile(r"`[^`]*`|\b\w+\(\)|\b[a-z]+[A-Z_]\w+")
_ADVICE = re.compile(r"\b(?:fix|recommend\w*|solution):", re.I)
_CATEGORY = re.compile(r"\b(?:Type|Category): ((?:(?!\w+:)\S+ ?){1,4})")
_COMPARED = 30  # earlier findings looked at for each word, which keeps the search linear


@dataclass
class Issue:
    title: str
    concept: Concept | None
    citations: list[str]
    documents: set[str] = field(default_factory=set)
    count: int = 1
    missed_by: list[str] = field(default_factory=list)  # checklists; empty if from a review


class _Traits:
    """What tells one finding from another of its kind."""

    def __init__(self, finding: Finding, register: dict[str, frozenset[str]]) -> None:
        self.id, self.document, self.is_gate = finding.id, finding.file, finding.gate
        title, where = CARRIED.sub(" ", finding.title), _ADVICE.split(finding.detail[:300])[0]
        self.concept = concept = _concept(title, finding.detail)
        self.files = frozenset(_FILE.findall(title) or _FILE.findall(where))
        prose = _FILE.sub("", title)
        spans = (re.findall(r"\w+", code) for code in _CODE.findall(prose))
        self.names = frozenset(parts[-1] for parts in spans if parts)  # of functions and the like
        generic = " ".join(match[0] for match in concept.found.finditer(title)) if concept else ""
        self.words = stems(_CODE.sub(" ", prose)) - stems(generic)
        self.carried = bool(CARRIED.search(f"{finding.title} {finding.detail}"))
        # An id of the debt register means the same in every document.
        self.registered = not stems(finding.title).isdisjoint(register.get(finding.id, ()))


def from_findings(findings: Sequence[Finding]) -> list[Issue]:
    issues: list[Issue] = []
    seen: list[tuple[_Traits, Issue]] = []
    index: dict[str, list[int]] = defaultdict(list)
    register = {one.id: stems(one.title) for one in findings if one.file == DEBT and one.id}
    for finding in findings:
        traits = _Traits(finding, register)
        handles = {*traits.words, *traits.files, *traits.names, finding.id} - {""}
        nearby = sorted({n for handle in handles for n in index[handle][-_COMPARED:]})
        repeated = [seen[n][1] for n in nearby if _repeats(traits, seen[n][0])]
        issue = repeated[0] if repeated else Issue(finding.title, traits.concept, [])
        if not repeated:
            issues.append(issue)
        issue.concept = issue.concept or traits.concept
        if finding.file not in issue.documents:
            issue.documents.add(finding.file)
            issue.citations.append(f"{finding.file}:{finding.line} {finding.id}".strip())
        for handle in handles:
            index[handle].append(len(seen))
        seen.append((traits, issue))
    return issues


def from_events(log: Log) -> list[Issue]:
    """Each type counts once in a run, on however many of its lines it stands."""
    kinds = defaultdict(list)
    for kind in sorted((one for one in log.runs_of if one.missed), key=lambda one: one.missed):
        kinds[tuple(map(stem, key(kind.missed).split()))].append(kind)
    run_ids = list(log.run_numbers) if kinds else []
    issues = []
    for group in kinds.values():
        runs = {run for kind in group for run in log.runs_of[kind]}
        latest = heapq.nlargest(3, ((log.starts[run], run_ids[run]) for run in runs))
        checklists: Counter[str] = Counter()
        for kind in group:
            checklists[kind.checklist] += len(log.runs_of[kind])
        label = masked_line(group[0].missed, 80)
        citations = [f"{EVENTS} run {one_line(run, 60)}" for _, run in latest]
        missed_by = sorted(checklists, key=lambda name: (-checklists[name], name))
        issues.append(
            Issue(label, classify_label(label), citations, {EVENTS}, len(runs), missed_by)
        )
    return issues


def _concept(title: str, detail: str) -> Concept | None:
    """The title decides, unless it says too little: details mention much else in passing."""
    category = _CATEGORY.search(detail)
    clues = title, detail[:200] if len(stems(title)) <= 2 else "", category[1] if category else ""
    return next(filter(None, map(classify, clues)), None)


def _repeats(new: _Traits, old: _Traits) -> bool:
    if new.id and new.id == old.id and _keeps_its_id(new, old):
        return True
    if new.document == old.document and new.id:
        return not old.id and _reads_alike(new, old)
    restates_gate = new.document == old.document and old.is_gate and new.concept is not None
    return (restates_gate and new.concept is old.concept) or _reads_alike(new, old)


def _keeps_its_id(new: _Traits, old: _Traits) -> bool:
    """Most reviews number their findings afresh, so a shared id needs something besides."""
    if new.registered and old.registered:
        return True
    if new.concept and old.concept and new.concept is not old.concept:
        return False
    if new.document == old.document:
        return not _differ(new.files, old.files)
    return new.carried and (new.concept is old.concept or not _differ(new.words, old.words))


def _reads_alike(new: _Traits, old: _Traits) -> bool:
    if new.concept is not old.concept:
        return False
    if _differ(new.files, old.files) or _differ(new.names, old.names):
        return False
    shared, same_file = len(new.words & old.words), bool(new.files & old.files)
    if new.names & old.names:
        return bool(new.concept or shared)
    if new.carried and (same_file or shared):
        return True
    if shared >= 3 and shared == min(len(new.words), len(old.words)):
        return True
    every = len(new.words | old.words)
    return shared >= (0.5 if same_file else 0.7) * every and (every > 0 or same_file)


def _differ(some: frozenset[str], others: frozenset[str]) -> bool:
    return bool(some and others) and some.isdisjoint(others)
