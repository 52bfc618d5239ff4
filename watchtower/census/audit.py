"""A whole census: mine, cross-reference, rank and challenge."""

from dataclasses import dataclass, field, replace

from watchtower.census import challenge, dismissals, judging, ranking, records, scoring
from watchtower.census.candidates import Candidate, Outcome
from watchtower.census.mining import Mined, Progress, mine
from watchtower.census.records import Records
from watchtower.census.scope import Scope, is_own
from watchtower.errors import warn
from watchtower.git.changes import untracked_paths
from watchtower.git.repo import Repo
from watchtower.judge.client import Judge, JudgeError
from watchtower.text import counted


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
        "Verdicts are heuristic. Without --judge, a decision that left no trace in a comment, "
        "document or commit is missed."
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


def take(repo: Repo, scope: Scope, limit: int, judge: Judge | None, progress: Progress) -> Census:
    # A record that was written a minute ago counts, although nobody has added it yet.
    known = records.load(repo.root, list(filter(is_own, scope.tracked + untracked_paths(repo))))
    dismissed = dismissals.load(repo)
    scope = scope.without(known.files, "decision records, their indexes and templates")
    mined = mine(repo, scope, progress)
    surroundings = ranking.Surroundings(mined, scope)
    found = ranking.rank(repo, mined, surroundings)
    heuristic = _settle(Census(scope, mined, known), found, dismissed, limit)
    if not judge:
        return heuristic
    try:
        panel = judging.Panel(judge, repo.root, progress)
        files = _files_to_review(heuristic)
        found = panel.review(files, found, surroundings)
        judged = _settle(Census(scope, mined, known), found, dismissed, limit)
        panel.criticise(judged.promoted)
    except JudgeError as error:
        warn(f"verdicts are heuristic, because {error}")
        heuristic.judging = f"Verdicts are heuristic, because {error}."
        return heuristic
    judged.judging = (
        f"The judge reviewed {len(files)} of {counted(len(scope.sources), 'source file')}; "
        f"{counted(panel.discarded, 'answer')} did not match the files and went unused."
    )
    judged.candidates = _drops_last(judged.candidates)
    return judged


def _settle(
    census: Census, found: list[Candidate], dismissed: list[dismissals.Entry], limit: int
) -> Census:
    """Fills `census` from copies of `found`, which can then be settled again."""
    fresh, uses = [], census.mined.vocabulary
    for one in map(replace, found):
        if entry := dismissals.matching(dismissed, one):
            census.dismissed.append((one, entry))
        elif record := census.records.covering(f"{one.reviewed} {one.passage.text}", uses):
            census.covered.append((one, record.path))
        else:
            one.unsound_citations = census.records.unsound_citations(one.passage.text)
            one.score += scoring.CITES_UNSOUND_RECORD * bool(one.unsound_citations)
            one.tags = one.tags if one.reviewed else challenge.tag(one)
            fresh.append(one)
    ranked = ranking.spread(ranking.best_first(fresh))
    challenge.challenge_all(ranked)
    census.candidates, census.weaker = _drops_last(ranked[:limit]), ranked[limit:]
    return census


def _drops_last(candidates: list[Candidate]) -> list[Candidate]:
    """What its challenge refuted goes last; the rest stay in the order of their evidence."""
    return sorted(ranking.best_first(candidates), key=lambda one: one.verdict.refutes)


def _files_to_review(census: Census) -> list[str]:
    """Those with the best findings, then the largest."""
    sources = census.sources
    promising = [one.passage.file for one in census.candidates if one.passage.file in sources]
    return list(dict.fromkeys(promising + sources))[: judging.MAX_FILES]
