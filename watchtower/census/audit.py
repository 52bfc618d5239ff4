"""A whole census: mine, cross-reference, rank and challenge."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest

from watchtower import paths
from watchtower.census import (
    challenge,
    dismissals,
    judging,
    old_versions,
    outdated,
    ranking,
    records,
    safeguards,
    scoring,
    tracing,
)
from watchtower.census.candidates import Candidate, Outcome, shown
from watchtower.census.mining import Mined, mine
from watchtower.census.passages import Passage, Setting
from watchtower.census.records import Records
from watchtower.census.scope import Scope
from watchtower.errors import warn
from watchtower.git.changes import untracked_paths
from watchtower.git.repo import Repo
from watchtower.judge.asking import Asker, Progress
from watchtower.judge.client import Judge
from watchtower.text import counted

_POOL = 1_200  # candidates that are compared with each other
_FEWEST_CHALLENGED = 40  # of the best, whatever the limit
_FIRST_FINDINGS = 10  # what a report opens with
_EACH_IN_A_FILE = 0.4  # what a gap loses for each stronger one in its file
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
        """Those that `to_do` does not list."""
        listed = self.to_do
        return [one for one in self.candidates if one.verdict.angle == "bug" and one not in listed]

    @property
    def promoted(self) -> list[Candidate]:
        return [one for one in self.candidates if one.tags.promoted]

    def with_outcome(self, outcome: Outcome) -> list[Candidate]:
        return [one for one in self.promoted if one.verdict.outcome == outcome]

    @property
    def tally(self) -> dict[Outcome, int]:
        outcomes: tuple[Outcome, ...] = ("keep", "downgrade", "drop")
        return {outcome: len(self.with_outcome(outcome)) for outcome in outcomes}

    @property
    def to_do(self) -> list[Candidate]:
        """Of the first findings, those with something to do."""
        first = self.candidates[:_FIRST_FINDINGS]
        return [one for one in first if one.is_called_for]

    @property
    def to_record(self) -> list[Candidate]:
        listed = {one.id for one in self.to_do}
        return [one for one in self.with_outcome("keep") if one.id not in listed]


def take(repo: Repo, scope: Scope, limit: int, judge: Judge | None, progress: Progress) -> Census:
    # A record that was written a minute ago counts, although nobody has added it yet.
    names = list(filter(paths.is_own, scope.tracked + untracked_paths(repo)))
    known = records.load(repo.root, names)
    dismissed = dismissals.load(repo)
    scope = scope.without(known.files, "decision records, their indexes and templates")
    census = Census(scope, mine(repo, scope, progress), known)
    surroundings = ranking.Surroundings(census.mined, scope)
    found = _found(repo, census, surroundings)
    panel = judging.Panel(Asker(judge, progress), repo.root) if judge else None
    if panel:
        budget = _REVIEWED_FOR_A_CANDIDATE * max(limit, _USUAL_LIMIT)
        pieces = panel.pieces(census.sources + census.documents, found, budget)
        found = panel.review(pieces, found, surroundings)
    ranked = ranking.spread(ranking.best_first(_not_excluded(census, found, dismissed)))
    gaps = _strongest_gaps(ranked)
    first = gaps[:_FIRST_FINDINGS]
    asked = _before(gaps[: 2 * _FIRST_FINDINGS], ranked[: max(limit, _FEWEST_CHALLENGED)])
    safeguards.attach(repo, scope.tracked, known, census.mined.history, asked)
    for one in asked:
        one.tags = one.tags if one.reviewed else challenge.tag(one)
        one.verdict = challenge.verdict(one)
    if panel:
        panel.criticise([one for one in asked if one.tags.promoted or one.reviewed])
        census.judging = _account_of(panel, census, asked)
        pressing = [one for one in asked if one.is_called_for]
        first = nlargest(_FIRST_FINDINGS, pressing, key=lambda one: one.priority)
    rest = sorted(ranked[:limit], key=lambda one: (_is_refuted(one), -one.priority))
    ordered = _before(first, rest + ranked[limit:])
    census.candidates, census.weaker = ordered[:limit], ordered[limit:]
    return census


def _before(first: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    return list({id(one): one for one in (*first, *others)}.values())


def _is_refuted(one: Candidate) -> bool:
    return one.verdict.outcome == "drop" and one.tags.promoted


def _found(repo: Repo, census: Census, surroundings: ranking.Surroundings) -> list[Candidate]:
    written = ranking.best_first(map(surroundings.candidate, census.mined.written))
    written += list(_with_outdated(repo, census, surroundings, written))
    pool = _before(written[:_POOL], [one for one in written if one.gap])
    messages = list(tracing.traced(repo, census.mined, surroundings, pool))
    return ranking.merge_repeats(pool + messages)


def _with_outdated(
    repo: Repo, census: Census, surroundings: ranking.Surroundings, written: list[Candidate]
) -> Iterator[Candidate]:
    """Marks those of `written` that are out of date, and gives a candidate for any other line."""
    mined, by_file = census.mined, defaultdict(list)
    for candidate in written:
        by_file[candidate.passage.file].append(candidate)
    for mentions, gap in (
        *outdated.gone_names(repo, mined.mentions, mined.history, mined.links, mined.lines),
        *outdated.gone_files(repo, mined.mentions, mined.history, census.scope.tracked),
        *old_versions.find(repo.root, census.scope.tracked, mined.mentions.versions),
        *mined.mentions.contradicted[:_POOL],
    ):
        setting = Setting.MANUAL if mentions[0].file in census.documents else Setting.STATEMENT
        here, *others = (Passage(file, line, line, text, setting) for file, line, text in mentions)
        one = next((one for one in by_file[here.file] if one.passage.overlaps(here)), None)
        if not one:
            yield (one := surroundings.candidate(scoring.read(here)))
        if not one.gap:
            one.gap = gap._replace(seen=f"Line {here.line}: “{shown(here.text, 160)}” {gap.seen}")
            one.repeats += others


def _strongest_gaps(ranked: list[Candidate]) -> list[Candidate]:
    """What is out of date first, since it is surer. Then the strongest, not all from one file."""
    found = sorted(((one.gap.weight, one) for one in ranked if one.gap), key=lambda p: -p[0])
    earlier: Counter[str] = Counter()
    weights = {}
    for weight, one in found:
        is_outdated = bool(one.gap and one.gap.kind == "outdated")
        weights[id(one)] = is_outdated, weight - _EACH_IN_A_FILE * earlier[one.passage.file]
        earlier[one.passage.file] += 1
    return sorted((one for _, one in found), key=lambda one: weights[id(one)], reverse=True)


def _not_excluded(
    census: Census, found: list[Candidate], dismissed: list[dismissals.Entry]
) -> list[Candidate]:
    """Notes in `census` what a dismissal or a record excludes, and gives the rest."""
    fresh, uses = [], census.mined.vocabulary
    for one in found:
        said = f"{one.reviewed} {one.passage.text}"
        if entry := dismissals.matching(dismissed, one):
            census.dismissed.append((one, entry))
        elif not one.gap and (record := census.records.covering(said, uses)):
            census.covered.append((one, record.path))
        else:
            one.unsound_citations = census.records.unsound_citations(one.passage.text)
            one.score += scoring.CITES_UNSOUND_RECORD * bool(one.unsound_citations)
            fresh.append(one)
    return fresh


def _account_of(panel: judging.Panel, census: Census, asked: list[Candidate]) -> str:
    asker, read = panel.asker, sum(len(piece.rows) for piece in panel.reviewed)
    files = counted(len({piece.file for piece in panel.reviewed}), "file")
    account = (
        f"The judge reviewed {read:,} of {counted(sum(census.mined.lines.values()), 'line')}, in "
        f"{files}; {counted(asker.discarded, 'answer')} did not match the files and went unused."
    )
    if not asker.failure:
        return account
    is_judged = any(one.verdict.source == "judge" for one in asked)
    unanswered = counted(asker.unanswered, "question")
    outcome = f"{unanswered} went unanswered" if is_judged else "verdicts are heuristic"
    warn(f"{outcome}, because {asker.failure}")
    return f"{outcome.capitalize()}, because {asker.failure}. {account}"
