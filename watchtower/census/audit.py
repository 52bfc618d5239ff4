"""A whole census: mine, cross-reference, rank and challenge."""

from dataclasses import dataclass, field
from heapq import nlargest

from watchtower import paths
from watchtower.census import challenge, dismissals, judging, ranking, records, safeguards, scoring
from watchtower.census.candidates import Candidate, Outcome
from watchtower.census.mining import Mined, Progress, mine
from watchtower.census.records import Records
from watchtower.census.scope import Scope
from watchtower.errors import warn
from watchtower.git.changes import untracked_paths
from watchtower.git.repo import Repo
from watchtower.judge.client import Judge
from watchtower.text import counted

_FIRST_FINDINGS = 10  # what a report opens with
_REVIEWED_FOR_A_CANDIDATE = 3_000  # characters
_USUAL_LIMIT = 50


@dataclass
class Census:
    scope: Scope
    mined: Mined
    records: Records
    candidates: list[Candidate] = field(default_factory=list)  # best first
    covered: list[tuple[Candidate, str]] = field(default_factory=list)  # with the record's path
    dismissed: list[tuple[Candidate, dismissals.Entry]] = field(default_factory=list)
    weaker: list[Candidate] = field(default_factory=list)  # past the limit
    judging: str = (
        "Verdicts are heuristic: they rest on wording and on a search for names. Without --judge, "
        "a decision that left no trace in a comment, document or commit is missed."
    )

    @property
    def sources(self) -> list[str]:
        return [name for name in self.scope.sources if name in self.mined.lines]

    @property
    def documents(self) -> list[str]:
        return [name for name in self.scope.documents if name in self.mined.lines]

    @property
    def notes(self) -> list[str]:
        """How far this census can be trusted."""
        notes = [self.judging, *self.mined.notes]
        if self.mined.not_utf8:
            names = ", ".join(self.mined.not_utf8)
            notes.append(f"Not UTF-8, so read with the undecodable bytes replaced: {names}.")
        if self.weaker:
            notes.append("Weaker findings were left out; --limit shows more.")
        return notes

    @property
    def bugs(self) -> list[Candidate]:
        return [one for one in self.candidates if one.verdict.angle == "bug"]

    @property
    def promoted(self) -> list[Candidate]:
        return [one for one in self.candidates if one.tags.promoted]

    def with_outcome(self, outcome: Outcome) -> list[Candidate]:
        return [one for one in self.promoted if one.verdict.outcome == outcome]

    @property
    def tally(self) -> dict[Outcome, int]:
        outcomes: tuple[Outcome, ...] = ("keep", "downgrade", "drop")
        return {outcome: len(self.with_outcome(outcome)) for outcome in outcomes}

    def first(self, outcome: Outcome) -> list[Candidate]:
        """Those with this verdict among the findings that a report opens with."""
        return [one for one in self.candidates[:_FIRST_FINDINGS] if one.verdict.outcome == outcome]


def take(repo: Repo, scope: Scope, limit: int, judge: Judge | None, progress: Progress) -> Census:
    # A record that was written a minute ago counts, although nobody has added it yet.
    names = list(filter(paths.is_own, scope.tracked + untracked_paths(repo)))
    known = records.load(repo.root, names)
    dismissed = dismissals.load(repo)
    scope = scope.without(known.files, "decision records, their indexes and templates")
    census = Census(scope, mine(repo, scope, progress), known)
    surroundings = ranking.Surroundings(census.mined, scope)
    found = ranking.rank(repo, census.mined, surroundings)
    panel = judging.Panel(judge, repo.root, progress) if judge else None
    if panel:
        budget = _REVIEWED_FOR_A_CANDIDATE * max(limit, _USUAL_LIMIT)
        pieces = panel.pieces(census.sources + census.documents, found, budget)
        found = panel.review(pieces, found, surroundings)
    ranked = ranking.spread(ranking.best_first(_not_excluded(census, found, dismissed)))
    census.candidates, census.weaker = ranked[:limit], ranked[limit:]
    safeguards.attach(repo, scope.tracked, known, census.mined.history, census.candidates)
    for one in census.candidates:
        one.verdict = challenge.verdict(one)
    if panel:
        panel.criticise(census.promoted)
        census.judging = _account_of(panel, census)
    census.candidates = _most_pressing_first(census.candidates)
    return census


def _most_pressing_first(candidates: list[Candidate]) -> list[Candidate]:
    """The first are those to act on. What a critic dropped, and a bug, go last."""

    def urgency(one: Candidate) -> tuple[int, float]:
        is_protected = one.verdict.angle == "enforced"
        call = scoring.call_to_act(one.reading, bool(one.surviving_line), is_protected)
        return one.priority, one.score + call

    def is_refuted(one: Candidate) -> bool:
        return one.verdict.outcome == "drop" and one.tags.promoted

    first = nlargest(
        _FIRST_FINDINGS, (c for c in candidates if c.verdict.outcome != "drop"), urgency
    )
    ids = {id(one) for one in first}
    rest = (one for one in candidates if id(one) not in ids)
    return first + sorted(rest, key=lambda one: (is_refuted(one), -one.priority))


def _not_excluded(
    census: Census, found: list[Candidate], dismissed: list[dismissals.Entry]
) -> list[Candidate]:
    """Notes in `census` what a dismissal or a record excludes, and tags the rest."""
    fresh, uses = [], census.mined.vocabulary
    for one in found:
        if entry := dismissals.matching(dismissed, one):
            census.dismissed.append((one, entry))
        elif record := census.records.covering(f"{one.reviewed} {one.passage.text}", uses):
            census.covered.append((one, record.path))
        else:
            one.unsound_citations = census.records.unsound_citations(one.passage.text)
            one.score += scoring.CITES_UNSOUND_RECORD * bool(one.unsound_citations)
            one.tags = one.tags if one.reviewed else challenge.tag(one)
            fresh.append(one)
    return fresh


def _account_of(panel: judging.Panel, census: Census) -> str:
    read = sum(len(piece.rows) for piece in panel.reviewed)
    files = counted(len({piece.file for piece in panel.reviewed}), "file")
    account = (
        f"The judge reviewed {read:,} of {counted(sum(census.mined.lines.values()), 'line')}, in "
        f"{files}; {counted(panel.discarded, 'answer')} did not match the files and went unused."
    )
    if not panel.failure:
        return account
    is_judged = any(one.verdict.source == "judge" for one in census.candidates)
    unanswered = counted(panel.unanswered, "question")
    outcome = f"{unanswered} went unanswered" if is_judged else "verdicts are heuristic"
    warn(f"{outcome}, because {panel.failure}")
    return f"{outcome.capitalize()}, because {panel.failure}. {account}"
