"""Finds the episodes that may have come of a check, and keeps those that the model believes in.

The guards here come from the definition of a catch, or keep long sessions free of false ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from watchtower.lens.findings import Finding
from watchtower.lens.inference import model, outputs, repairs
from watchtower.lens.inference.actions import AGENT_WORDS, Action, Change, changes_of, sentences_of
from watchtower.lens.inference.checks import ShownCheck, ShownChecks
from watchtower.lens.inference.episodes import (
    Episode,
    find_episodes,
    infer_unnamed_changes,
    is_work,
    last,
)
from watchtower.lens.inference.evidence import inferred_finding
from watchtower.lens.inference.features import Comparison
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.reverts import FollowedChange, takes_back
from watchtower.lens.inference.terms import stems, union
from watchtower.transcripts.steps import Kind

CERTAIN = 0.6
DOUBTFUL = 0.15
_SPAN = 40  # steps for which a reminder of the checklist lasts
_LARGEST_FIX = 3  # changes
_LONG_MESSAGE = 70  # characters


@dataclass(eq=False)
class Candidate:
    finding: Finding
    fix: list[FollowedChange]

    @property
    def key(self) -> tuple[str, str]:
        return self.finding.dimension, self.finding.check

    @property
    def certain(self) -> bool:
        return self.finding.certain

    @property
    def stands(self) -> bool:
        return fix_stands(self.fix)


def find_candidates(
    actions: Sequence[Action], new: range, shown: ShownChecks, places: Places
) -> Iterator[Candidate]:
    fixes: list[Change] = []
    for comparison in comparisons(actions, new, shown):
        if _takes_back(comparison.episode, fixes):
            continue
        chances = model.chances([comparison.features(check) for check in comparison.checks])
        ranked = sorted(zip(comparison.checks, chances, strict=True), key=lambda pair: -pair[1])
        for check, chance in ranked[: max(2, len(comparison.episode.changes))]:
            if chance >= DOUBTFUL and (fix := fix_for(check, comparison, places)):
                certain = chance >= CERTAIN and not is_in_doubt(check, comparison)
                finding = inferred_finding(comparison.episode, check, fix, certain)
                fixes += (one.change for one in fix)
                yield Candidate(finding, fix)


def comparisons(actions: Sequence[Action], new: range, shown: ShownChecks) -> Iterator[Comparison]:
    """For the episodes that begin at the indexes `new`."""
    starts = list(_after_reminders(actions, new, shown)) if shown.all else []
    infer_unnamed_changes(actions, starts)
    for episode in find_episodes(actions, starts):
        checks = _possible_checks(episode, shown)
        if checks and not _is_ruled_out(episode):
            yield Comparison(episode, checks, shown)


def fix_for(check: ShownCheck, comparison: Comparison, places: Places) -> list[FollowedChange]:
    """The changes that answer this check; none if it cannot have been first to find the problem."""
    episode = comparison.episode
    if _failed_before_shown(episode, check) and not comparison.adds_forgotten_docs(check):
        return []
    if not check.is_about_docs and all(map(repairs.only_comments_or_layout, episode.changes)):
        return []
    steps = {change: action for action in episode.fix for change in action.changes}
    return [FollowedChange(one, steps[one], places) for one in comparison.changes_for(check)[:8]]


def is_in_doubt(check: ShownCheck, comparison: Comparison) -> bool:
    """In real work, such an episode too often resembles a check by chance to be recorded."""
    episode, failure = comparison.episode, comparison.episode.failure
    if comparison.is_cited(check) or any(action.names_checklist for action in episode.lead):
        return False
    if (failure and check.asks_for(failure)) or (
        check.first_showing.kind is Kind.CONTEXT and comparison.adds_forgotten_docs(check)
    ):
        return False
    about = stems(union([episode.subject, *(one.terms for one in episode.words)]))
    agent = (one for one in episode.spoken_before(check.first_showing) if not one.shows)
    was_known = any(s.states_problem and len(s.terms & about) > 2 for s in sentences_of(agent))
    is_unrelated = failure and not check.is_run and check.terms.isdisjoint(failure.terms)
    previous = last(one for one in episode.before if one.kind is not Kind.CONTEXT)
    goes_on_editing = previous and previous.changes and not episode.words and not episode.looks
    is_large = len(episode.changes) > _LARGEST_FIX and not failure
    is_busy = _is_mid_task(episode, most_rounds=1, most_steps=10) or len(episode.until_commit) > 8
    is_faint = comparison.is_faint(check)
    return any((was_known, is_unrelated, goes_on_editing, is_large, is_busy, is_faint))


def fix_stands(fix: Sequence[FollowedChange]) -> bool:
    return fix[0].stands and 2 * sum(change.stands for change in fix) >= len(fix)


def _after_reminders(actions: Sequence[Action], new: range, shown: ShownChecks) -> Iterator[int]:
    until = -1
    for index in range(max(0, new.start - _SPAN), new.stop):
        if index <= until and index in new:
            yield index
        if _reminds(actions[index], shown):
            until = index + _SPAN


def _reminds(action: Action, shown: ShownChecks) -> bool:
    """It shows the checklist, speaks of it, or is a check's own command that failed."""
    if action.shows or action.names_checklist:
        return True
    if action.kind in AGENT_WORDS:
        return any(check.is_cited_in(action.text) for check in shown.in_background)
    return action.failed and any(check.asks_for(action) for check in shown.listed)


def _possible_checks(episode: Episode, shown: ShownChecks) -> list[ShownCheck]:
    """In the middle of other work, only a check that is cited or whose own command failed."""
    is_busy = _is_mid_task(episode, most_rounds=2)
    if is_busy and not shown.in_background and not any(look.fails for look in episode.looks):
        return []
    words = [action.text for action in episode.messages]

    def is_possible(check: ShownCheck) -> bool:
        if not (check.must_be_cited or is_busy) and shown.applies(check.dimension):
            return True
        if check.must_be_cited:
            has_problem = episode.failure or any(one.states_problem for one in episode.words)
            return any(map(check.is_cited_in, words)) and bool(has_problem)
        failure = None if episode.tests_latest_change else episode.failure
        return failure is not None and check.asks_for(failure)

    in_time = (
        c for c in shown.all.values() if c.first_showing.position < episode.exposure.position
    )
    return list(filter(is_possible, in_time))


def _is_mid_task(episode: Episode, most_rounds: int, most_steps: int = _SPAN) -> bool:
    """A new task or more work came since the checklist was last in view, or more work follows."""
    if any(action.names_checklist for action in episode.lead):
        return False
    since = episode.since(lambda action: action.shows or action.names_checklist)
    requests = (one for one in since if one.kind is Kind.USER and len(one.text) > _LONG_MESSAGE)
    if len(since) > most_steps or any(request not in episode.lead for request in requests):
        return True
    return max(_rounds_of_work(since), _rounds_of_work(episode.until_commit[:16])) > most_rounds


def _rounds_of_work(actions: Sequence[Action]) -> int:
    return sum(changes for changes, _ in groupby(actions, is_work))


def _is_ruled_out(episode: Episode) -> bool:
    failure = episode.failure
    if episode.is_reported_from_elsewhere:
        return True
    if failure:
        said = (one for one in episode.before[-15:] if one.kind in (*AGENT_WORDS, Kind.USER))
        if any("!planned" in action.terms for action in said):
            return True
        if any(call.views_files for call in failure.calls) and not failure.failed:
            return False  # the words may be a file's
        if outputs.blames_the_machine(failure.output):
            return True
        reruns = episode.reruns_of(failure)
        if reruns and all(
            one.fails and not outputs.differ(one.output, failure.output) for one in reruns
        ):
            return True
    elif any(look.failed and look.fails for look in episode.looks):
        return True  # it passed again with no change
    # To take back the work that the checklist was shown for can be the very fix.
    return _takes_back(episode, changes_of(episode.since(lambda action: action.shows)))


def _takes_back(episode: Episode, earlier: list[Change]) -> bool:
    return all(any(takes_back(change, one) for one in earlier) for change in episode.changes)


def _failed_before_shown(episode: Episode, check: ShownCheck) -> bool:
    runs = (one for one in episode.open_when_shown(check.first_showing) if one.fails)
    if failure := episode.failure:
        return any(failure.repeats(run) for run in runs)
    return any(
        len(run.output_terms & episode.subject) > 1 or episode.reruns_of(run) for run in runs
    )
