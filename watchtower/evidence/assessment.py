"""What the records support. Every command that proposes a change to a checklist asks here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from watchtower.checklist.display import SEVERITIES
from watchtower.clock import days_between
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import ENOUGH, PEOPLE_DECLARE_AT, CheckRecord, Counts, ListRecord

if TYPE_CHECKING:
    from watchtower.checklist.problems import Problem
    from watchtower.checklist.triggers import Trigger

MOST_CHECKS = 8
VERDICT_DAYS = 90
MOST_LISTED = 5

NEVER_FIRED = "never-fired"
NO_CATCHES = "no-catches"
OVERSIZED = "oversized"
DEAD_PATHS = "dead-paths"
KEEPS_MISSING = "keeps-missing"
NARROWER = "narrower-trigger"
# Dead paths are a fact. No catches costs attention, which never firing does not.
_STRENGTH = {DEAD_PATHS: 4, NO_CATCHES: 3, NEVER_FIRED: 2, OVERSIZED: 1}
SET_ASIDE = {
    "still_present": "Has the verdict `removed`, but is still there",
    "recently_reviewed": f"Skipped for a verdict in the last {VERDICT_DAYS} days",
    "protected": "Silent, but high severity or about safety, so kept as cheap insurance",
    "unsettled": "Has pending catches; settle them with `watchtower catches`",
    "partly_dead": "Still working, but with a glob that matches no tracked file",
    "unwatched": f"No catches yet, but shown fewer than {ENOUGH} times (people's commits count "
    f"once people have declared {PEOPLE_DECLARE_AT} catches)",
    "too_new": "Too new to judge",
}


@dataclass(frozen=True)
class Candidate:
    record: ListRecord
    reasons: tuple[str, ...]
    check: CheckRecord | None = None  # None for a whole dimension
    dead_globs: tuple[str, ...] = ()
    problem: "Problem | None" = None
    trigger: "Trigger | None" = None

    @property
    def target(self) -> str:
        return (self.check and self.check.address) or self.record.target

    @property
    def counts(self) -> Counts:
        return self.check or self.record

    @property
    def checks(self) -> list[CheckRecord]:
        return [self.check] if self.check else self.record.checks

    def in_today(self, evidence: Evidence) -> "Candidate | None":
        """The same candidate after an edit, which may have moved it or taken it out."""
        for record in (one for one in evidence.lists if one.target == self.record.target):
            same = (one for one in record.checks if self.check and one.text == self.check.text)
            if (check := next(same, None)) or not self.check:
                return replace(self, record=record, check=check)
        return None if self.record.checks else self


@dataclass
class Assessment:
    runs: int
    sufficient: bool
    ranked: list[Candidate] = field(default_factory=list)  # strongest first
    sharpen: list[Candidate] = field(default_factory=list)
    problems: list[Candidate] = field(default_factory=list)
    narrower: list[Candidate] = field(default_factory=list)
    aside: dict[str, list[str]] = field(default_factory=lambda: {name: [] for name in SET_ASIDE})

    @property
    def candidates(self) -> list[Candidate]:
        return self.ranked[:MOST_LISTED]

    @property
    def offers(self) -> list[Candidate]:
        """Changes other than pruning, as many of each kind as are worth one sitting."""
        kinds = self.sharpen, self.problems, self.narrower
        return [one for kind in kinds for one in kind[:MOST_LISTED]]

    @property
    def held_back(self) -> int:
        return len(self.ranked[MOST_LISTED:])

    @property
    def removable(self) -> list[CheckRecord]:
        """The checks whose removal is proposed because they find nothing."""
        return [check for one in self.ranked if NO_CATCHES in one.reasons for check in one.checks]

    def add(self, candidate: Candidate, settled: set[str]) -> None:
        """`settled` holds the names, and the texts of checks, that have a recent verdict."""
        texts = [candidate.check.text, *candidate.check.other_texts] if candidate.check else []
        if not settled.isdisjoint([candidate.record.target, *texts]):
            if candidate.target not in self.aside["recently_reviewed"]:
                self.aside["recently_reviewed"].append(candidate.target)
        elif candidate.problem:
            self.problems.append(candidate)
        elif candidate.trigger:
            self.narrower.append(candidate)
        else:
            (self.sharpen if KEEPS_MISSING in candidate.reasons else self.ranked).append(candidate)


def assess(
    evidence: Evidence,
    tracked: list[str],
    today: str,
    problems: "Sequence[Problem]" = (),
    triggers: "Sequence[Trigger]" = (),
) -> Assessment:
    checklist, runs = evidence.checklist, evidence.tallies.runs
    tried = any(check.opportunities >= ENOUGH for check in evidence.checks)
    verdicts = _recent_verdicts(evidence, today)
    settled = {target for target, verdict in verdicts.items() if verdict != "removed"}
    result = Assessment(runs, runs >= ENOUGH or tried)
    result.aside["still_present"] = _still_present(evidence, verdicts.keys() - settled)
    reachable, live_globs = set(checklist.reachable_names(tracked)), checklist.live_globs(tracked)
    for record in evidence.lists:
        paths = record.dimension.paths if record.dimension else ()
        dead = tuple(glob for glob in paths if glob not in live_globs)
        reasons = _reasons(record, record.name in reachable) if result.sufficient else ()
        if reasons:
            result.add(Candidate(record, reasons, dead_globs=dead), settled)
        for candidate in _single_checks(record, removed_whole=NO_CATCHES in reasons):
            result.add(candidate, settled)
        if result.sufficient and record.target not in settled:
            result.aside["partly_dead"] += [record.name] if dead and not reasons else []
            _set_aside(record, result, is_candidate=bool(reasons))
    unreachable = {one.record for one in result.ranked if DEAD_PATHS in one.reasons}
    for problem in problems:
        record = evidence.dimensions.get(problem.dimension) or ListRecord(
            problem.file, problem.file
        )
        check = record.checks[problem.check - 1] if problem.check else None
        if not (problem.glob and record in unreachable):
            result.add(Candidate(record, (problem.kind,), check, problem=problem), settled)
    for trigger in triggers:
        check = evidence.dimensions[trigger.dimension.name].checks[trigger.check - 1]
        result.add(Candidate(check.owner, (NARROWER,), check, trigger=trigger), settled)
    result.ranked.sort(key=_strength, reverse=True)
    result.sharpen.sort(key=lambda one: -one.counts.misses)
    return result


def _is_idle(record: ListRecord) -> bool:
    """It could have fired, and neither that nor anything else has happened."""
    has_paths = bool(record.dimension and record.dimension.paths)
    return has_paths and not (record.fires or record.shown or record.has_outcome)


def _reasons(record: ListRecord, reachable: bool) -> tuple[str, ...]:
    if not record.dimension:
        return ()
    dead = bool(record.dimension.paths) and not reachable
    protected = any(check.is_protected for check in record.checks)
    silent = all(check.is_silent for check in record.checks) and not record.has_outcome
    applies = {
        NEVER_FIRED: _is_idle(record) and record.runs >= ENOUGH and (dead or not protected),
        NO_CATCHES: silent and not protected,
        OVERSIZED: len(record.checks) > MOST_CHECKS and not record.is_instruction,
        DEAD_PATHS: dead,
    }
    return tuple(reason for reason in applies if applies[reason])


def _single_checks(record: ListRecord, removed_whole: bool) -> Iterator[Candidate]:
    for check in record.own_checks:
        # Another program counts a dimension's fires, and says nothing of which checks it had.
        tried = check.shown + check.commits >= ENOUGH
        if check.misses_as_worded >= (2 if check.catches else 1):
            yield Candidate(record, (KEEPS_MISSING,), check)
        elif check.is_silent and tried and not (check.is_protected or removed_whole):
            yield Candidate(record, (NO_CATCHES,), check)


def _set_aside(record: ListRecord, result: Assessment, is_candidate: bool) -> None:
    guards = [one for one in record.own_checks if one.is_protected and one.is_silent]
    if _is_idle(record) and not is_candidate:
        result.aside["protected" if record.runs >= ENOUGH else "too_new"].append(record.target)
    elif guards and guards == record.checks:
        result.aside["protected"].append(record.target)
    else:
        result.aside["protected"] += [f"{one.address}" for one in guards]
    if record.opportunities >= ENOUGH and not record.is_instruction:
        untried = (one for one in record.own_checks if one.opportunities < ENOUGH)
        result.aside["too_new"] += [f"{one.address}" for one in untried if not one.has_outcome]
    if record.pending and not record.catches:
        result.aside["unsettled"].append(record.target)
    elif record.opportunities < ENOUGH <= record.fires and not record.has_outcome:
        result.aside["unwatched"] += [] if record.is_instruction else [record.target]


def _strength(candidate: Candidate) -> tuple[int, ...]:
    silent, counts = NO_CATCHES in candidate.reasons, candidate.counts
    return (
        candidate.check is None,
        sum(_STRENGTH[reason] for reason in candidate.reasons),
        not counts.rests_on_commits,
        counts.opportunities if silent else 0,
        SEVERITIES.index(candidate.record.severity or "moderate"),
        len(candidate.checks),
    )


def _recent_verdicts(evidence: Evidence, today: str) -> dict[str, str]:
    latest = {}
    for review in evidence.tallies.reviews:
        # A local date can be a day ahead of UTC.
        if -1 <= days_between(review.date, today) <= VERDICT_DAYS:
            latest[review.folded_into or review.target] = review.verdict
    return latest


def _still_present(evidence: Evidence, removed: set[str]) -> list[str]:
    present = [one.target for one in evidence.lists if one.target in removed]
    # A verdict quotes a check without its list, so it may be about a copy that did go.
    removed = removed - {text for one in evidence.lists for text in one.former}
    return present + [f"{check.address}" for check in evidence.checks if check.text in removed]
