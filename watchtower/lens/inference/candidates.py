"""Finds the episodes that may have come of a check, and keeps those that the model believes in.

The guards here come from the definition of a catch, or keep long sessions free of false ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from watchtower.lens.findings import Finding
from watchtower.lens.inference import model, outputs, repairs
from watchtower.lens.inference.actions import AGENT_WORDS, Action, Change, changes_of
from watchtower.lens.inference.checks import ShownCheck, ShownChecks
from watchtower.lens.inference.episodes import (
    Episode,
    find_episodes,
    infer_unnamed_changes,
    is_work,
)
from watchtower.lens.inference.evidence import inferred_finding
from watchtower.lens.inference.features import Comparison
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.reverts import FollowedChange, takes_back
from watchtower.transcripts.steps import Kind

CERTAIN = 0.6
DOUBTFUL = 0.15
_SPAN = 30  # steps for which a reminder of the checklist lasts
_BUSY = 3  # steps that change files
_REMINDERS = ("checklist", "チェックリスト", "清单", "чеклист", "чек-лист", "체크리스트")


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
        for check, chance in zip(comparison.checks, chances, strict=True):
            if chance >= DOUBTFUL and (fix := fix_for(check, comparison, places)):
                finding = inferred_finding(comparison.episode, check, fix, chance >= CERTAIN)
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
    if _failed_before_shown(episode, check):
        return []
    if not check.is_about_docs and all(map(repairs.only_comments_or_layout, episode.changes)):
        return []
    steps = {change: action for action in episode.fix for change in action.changes}
    return [FollowedChange(one, steps[one], places) for one in comparison.changes_for(check)[:8]]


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
    if action.shows:
        return True
    checks = shown.all.values()
    if action.kind in AGENT_WORDS or action.kind is Kind.USER:
        text = action.text.lower()
        cited = (check.is_cited_in(action.text) for check in checks if check.must_be_cited)
        return any(word in text for word in _REMINDERS) or any(cited)
    return action.failed and any(not one.must_be_cited and one.asks_for(action) for one in checks)


def _possible_checks(episode: Episode, shown: ShownChecks) -> list[ShownCheck]:
    """In the middle of other work, only a check that is cited or whose own command failed."""
    is_busy = _is_mid_task(episode)
    words = [action.text for action in episode.lead if action.kind in AGENT_WORDS]

    def is_possible(check: ShownCheck) -> bool:
        if not (check.must_be_cited or is_busy) and shown.applies(check.dimension):
            return True
        if check.must_be_cited:
            return any(map(check.is_cited_in, words))
        failure = None if episode.tests_latest_change else episode.failure
        return failure is not None and check.asks_for(failure)

    in_time = (
        c for c in shown.all.values() if c.first_showing.position < episode.exposure.position
    )
    return list(filter(is_possible, in_time))


def _is_mid_task(episode: Episode) -> bool:
    """Many changes came since the checklist was last in view, or follow before the next commit."""
    if any(
        "checklist" in action.text.lower() for action in episode.lead if action.kind in AGENT_WORDS
    ):
        return False
    earlier = episode.since(lambda action: action.shows)
    later = takewhile(lambda action: not action.commits, episode.rest_of_turn[:16])
    return sum(map(is_work, earlier)) >= _BUSY or sum(map(is_work, later)) >= _BUSY


def _is_ruled_out(episode: Episode) -> bool:
    failure = episode.failure
    if episode.is_reported_from_elsewhere:
        return True
    if failure:
        said = (one for one in episode.before[-15:] if one.kind in (*AGENT_WORDS, Kind.USER))
        if outputs.blames_the_machine(failure.output) or any("!planned" in a.terms for a in said):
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
