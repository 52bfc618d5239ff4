"""An episode is a run of changes, with the steps that led to it and the steps that followed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from watchtower.lens.inference import outputs
from watchtower.lens.inference.actions import (
    AGENT_WORDS,
    LOOKS,
    Action,
    Change,
    Sentence,
    changes_of,
    sentences_of,
)
from watchtower.lens.inference.terms import Terms, stems, union
from watchtower.paths import is_test
from watchtower.transcripts.steps import Kind

REACH = 60  # steps before and after
_LONGEST_LEAD = 12
_SHORT_REPLY = 40  # characters
_LOOKS_ELSEWHERE = re.compile(
    r"\b(?:gh (?:run|api|issue|pr (?:checks|view))|glab|circleci|buildkite|jenkins|sentry-cli"
    r"|az pipelines|(?:heroku|fly|flyctl|vercel|aws|gcloud|kubectl)\b.{0,80} logs?)\b"
    r"|^mcp__[\w-]*(?:sentry|github|gitlab|jira|linear|datadog)"
)


@dataclass(eq=False)
class Episode:
    before: Sequence[Action]
    fix: Sequence[Action]
    after: Sequence[Action]

    @cached_property
    def changes(self) -> list[Change]:
        return changes_of(self.fix)

    @cached_property
    def subject(self) -> Terms:
        return stems(union(change.subject for change in self.changes[:8]))

    @cached_property
    def lead(self) -> list[Action]:
        """What brought the agent to the fix. A new test may be part of looking into something."""
        lead: list[Action] = []
        for index in range(len(self.before) - 1, -1, -1)[:_LONGEST_LEAD]:
            action = self.before[index]
            if action.kind is Kind.USER and not _is_reply(action, self.before[:index]):
                break
            if action.runs or not action.changes:
                lead.append(action)
            if is_work(action) or action.commits or (action.shows and action.kind is not Kind.READ):
                break
        return lead[::-1]

    @cached_property
    def messages(self) -> list[Action]:
        return [action for action in self.lead if action.kind in AGENT_WORDS]

    @cached_property
    def new_tests(self) -> list[Change]:
        return changes_of(self.since(lambda action: is_work(action) or action.shows))

    @cached_property
    def words(self) -> list[Sentence]:
        return sentences_of(self.lead)

    @cached_property
    def looks(self) -> list[Action]:
        return [one for one in self.lead if one.kind in LOOKS and not (one.shows or one.commits)]

    @cached_property
    def failure(self) -> Action | None:
        """The run that went wrong, and did not pass again before the fix."""
        runs = [look for look in self.looks if look.runs or look.fails]
        failures = [
            run
            for index, run in enumerate(runs)
            if run.fails
            and (run.failed or run is runs[-1] or self.reruns_of(run))
            and not any(_clears(later, run) for later in runs[index:])
        ]
        # The agent often narrows a failure down by running a part of it again.
        return next((one for one in failures if one.repeats(failures[-1])), None) or last(failures)

    @cached_property
    def telling_run(self) -> Action | None:
        """The failure, or else a run whose output is different once the fix is in."""
        runs = [look for look in self.looks if look.runs][-2:]
        return self.failure or last(
            run
            for run in runs
            for rerun in self.reruns_of(run)[:1]
            if _says_something_else(rerun, run)
        )

    @cached_property
    def exposure(self) -> Action:
        """The step at which the problem came to light. Later steps have no say in it."""
        failures = [look for look in self.looks if look.fails]
        spoken = [one for one in self.messages if not one.shows]
        return (failures or self.looks or spoken or [self.fix[0]])[-1]

    @property
    def is_reported_from_elsewhere(self) -> bool:
        """By CI, a tracker or a production log."""
        return any(_LOOKS_ELSEWHERE.search(look.text) for look in self.looks)

    @cached_property
    def rest_of_turn(self) -> list[Action]:
        return list(takewhile(lambda action: action.kind is not Kind.USER, self.after))

    @cached_property
    def until_commit(self) -> list[Action]:
        return list(takewhile(lambda action: not action.commits, self.rest_of_turn))

    @cached_property
    def wrap_up(self) -> list[Action]:
        """The part of the turn that is still about this fix."""
        return list(takewhile(lambda action: not is_work(action), self.rest_of_turn[:8]))

    @cached_property
    def account(self) -> list[Sentence]:
        """What the agent says of this fix afterwards, at once or in its final answer."""
        answer = last(action for action in self.rest_of_turn if action.kind is Kind.SAY)
        later = answer.sentences if answer and answer not in self.wrap_up else []
        at_once = sentences_of(self.wrap_up)
        return at_once + [one for one in later if len(one.terms & self.subject) > 1]

    @cached_property
    def tests_latest_change(self) -> bool:
        """The run that failed came straight after a change, as in any round of edit and test."""
        earlier = (
            one for one in self.before if self.failure and one.position <= self.failure.position
        )
        mark = last(one for one in earlier if one.changes or one.shows or one.commits)
        return mark is not None and bool(mark.changes) and not mark.shows

    def spoken_before(self, showing: Action) -> list[Action]:
        before = (one for one in self.before if one.position < showing.position)
        return [one for one in before if one.kind in AGENT_WORDS or one.kind is Kind.USER][-4:]

    def open_when_shown(self, showing: Action) -> list[Action]:
        """The steps just before a showing that no change had answered yet, latest first."""
        earlier = (one for one in reversed(self.before) if one.position <= showing.position)
        return [one for one in takewhile(_has_no_changes, earlier) if not one.shows]

    def reruns_of(self, run: Action) -> list[Action]:
        return [one for one in (*self.fix, *self.after) if one.calls and one.repeats(run)]

    def since(self, mark: Callable[[Action], object]) -> list[Action]:
        """The steps between the latest one with `mark` and the fix."""
        return list(takewhile(lambda action: not mark(action), reversed(self.before)))[::-1]


def find_episodes(actions: Sequence[Action], starts: Iterable[int]) -> Iterator[Episode]:
    """The episodes that begin at any of the indexes `starts`."""
    end = 0
    for start in starts:
        if start < end or not actions[start].changes:
            continue
        end = start + 1
        while end < len(actions) and not (actions[end - 1].shows or actions[end - 1].fails):
            # A client makes the agent read a file before editing it, which does not part two edits.
            step = 2 if actions[end].kind is Kind.READ and end + 1 < len(actions) else 1
            if not actions[end + step - 1].changes:
                break
            end += step
        fix = [action for action in actions[start:end] if action.changes]
        yield Episode(actions[max(0, start - REACH) : start], fix, actions[end : end + REACH])


def infer_unnamed_changes(actions: Sequence[Action], starts: Iterable[int]) -> None:
    """Gives a change to each generator, package manager or other program that must have made one.

    That is so if a failure was gone afterwards or a commit followed, with no edit to explain it.
    """
    for index in starts:
        action = actions[index]
        if action.changes or not action.runs:
            continue
        recent = list(takewhile(_has_no_changes, reversed(actions[max(0, index - 10) : index])))
        ahead = list(takewhile(_has_no_changes, actions[index : index + 6]))
        failures = [one for one in recent if one.fails]
        new = [call for call in action.runs if not any(call in one.runs for one in failures)]
        committed = any(one.commits for one in ahead)
        between_commits = committed and any(one.commits and not one.failed for one in recent)
        cured = any(one.repeats(bad) and not one.fails for bad in failures for one in ahead[:2])
        if any(call.generates for call in new):
            changed = between_commits or (bool(failures) and not action.failed)
        elif any(call.manages_packages for call in new):
            is_pinned = any("@" in word or "==" in word for call in new for word in call.words)
            changed = not action.failed and (
                between_commits or (cured and (committed or is_pinned))
            )
        else:
            is_rerun = len(new) == len(action.runs) and any(map(action.repeats, failures))
            changed = bool(new) and between_commits and cured and not is_rerun
        if changed:
            action.changes = [Change("", new=" ".join(word for one in new for word in one.words))]


def is_work(action: Action) -> bool:
    return bool(action.changes) and not all(is_test(change.path) for change in action.changes)


def last(actions: Iterable[Action]) -> Action | None:
    return next(reversed(list(actions)), None)


def _has_no_changes(action: Action) -> bool:
    return not action.changes


def _clears(run: Action, failure: Action) -> bool:
    return not run.fails and (run.text == failure.text or (run.passes and run.repeats(failure)))


def _says_something_else(rerun: Action, run: Action) -> bool:
    """Not if it was only joined to another command, narrowed, or cut by `| tail`."""
    if rerun.text != run.text:
        whole = all(any(again >= first for again in rerun.commands) for first in run.commands)
        if run.passes or not whole or outputs.end_alike(rerun.output, run.output):
            return False
    return outputs.differ(rerun.output, run.output)


def _is_reply(message: Action, earlier: Sequence[Action]) -> bool:
    """A person says what to do about a problem that the agent has just found."""
    turn = list(takewhile(lambda one: not (one.changes or one.commits), earlier[:-5:-1]))
    found = any(one.fails for one in turn) or any(one.states_problem for one in sentences_of(turn))
    asked = bool(turn) and turn[0].text.endswith(("?", "？"))
    return found and (asked or len(message.text) < _SHORT_REPLY)
