"""What speaks for an episode being a catch of one check, and against it, as numbers.

Most rest on the order and kind of steps, which hold in any language. Words add to that.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from watchtower.lens.inference import repairs
from watchtower.lens.inference.actions import AGENT_WORDS, Action, Change, changes_of, sentences_of
from watchtower.lens.inference.checks import ShownCheck, ShownChecks
from watchtower.lens.inference.episodes import Episode, is_work, last
from watchtower.lens.inference.model import Features, Values
from watchtower.lens.inference.terms import Terms, stems, terms, topics, union
from watchtower.paths import is_docs, is_test
from watchtower.transcripts.steps import Kind

_LIST_ITEM = re.compile(r"^\s*(?:[-*•|]\s|\**\(?\d[.)、）])|\s\(?[12]\)\s", re.MULTILINE)
_PLACES_IN_LIST = {1: "!first", 2: "!second", 3: "!third"}


class Comparison:
    """One episode beside the checks that may explain it."""

    def __init__(self, episode: Episode, checks: list[ShownCheck], shown: ShownChecks) -> None:
        self.episode, self.checks, self._shown = episode, checks, shown
        self._course: dict[tuple[str, Action], Values] = {}

    def features(self, check: ShownCheck) -> Features:
        return Features(
            self._which_check(check),
            self._second_problem(check),
            self._followed(check),
            self._real_defect(check),
        )

    def changes_for(self, check: ShownCheck) -> list[Change]:
        """Those that fit it better than any other check, best first; or else all of them."""
        changes = self.episode.changes
        leads = {one: self._lead(check, _gist(one)) for one in changes[:12]}
        own = [change for change in leads if leads[change] > 0]
        return sorted(own, key=leads.__getitem__, reverse=True) or changes

    def _which_check(self, check: ShownCheck) -> Values:
        episode, run = self.episode, self.episode.telling_run
        since = episode.since(lambda action: action is check.first_showing)[-30:]
        its_runs = [one for one in since if check.is_run and one.runs and check.asks_for(one)]
        runs_after = [one for one in (*episode.fix, *episode.wrap_up) if one.runs]
        return {name: self._shown.overlap(check, text) for name, text in self._texts.items()} | {
            "shared_terms": len(check.terms & self._gist) ** 0.5,
            "terms_used_before_shown": len(check.terms & self._gist & self._familiar(check)) ** 0.5,
            "cited": self._is_cited(check),
            "its_command_passed": bool(its_runs) and its_runs[-1] not in (run, last(episode.looks)),
            "its_command_run_again": bool(its_runs) and any(map(check.asks_for, runs_after)),
            "its_command_is_the_fix": check.is_run and any(map(check.asks_for, episode.fix)),
            "its_command_not_run": check.is_run and bool(check.commands) and not its_runs,
            "run_check_and_a_failure": check.is_run
            and bool(episode.failure)
            and not self._new_tests,
            "run_check_and_no_run": check.is_run and not run,
        }

    def _second_problem(self, check: ShownCheck) -> Values:
        episode = self.episode
        problems = (one.terms for one in episode.account if one.states_problem)
        messages = [action for action in episode.lead if action.kind in AGENT_WORDS][-2:]
        is_list = any(len(_LIST_ITEM.findall(message.text)) > 1 for message in messages)
        return {
            "bias": 1,
            "has_own_sentence": self._best_lead(check, self._said),
            "has_own_reported_problem": self._best_lead(check, problems),
            "has_own_change": self._best_lead(check, map(_gist, episode.changes[:12])),
            "several_changes": _ramp(len(episode.changes), 1, 3),
            "says_several": is_list or "!several" in union(one.terms for one in episode.words),
            "run_check": check.is_run,
            "after_a_failure": episode.failure is not None,
        }

    def _followed(self, check: ShownCheck) -> Values:
        episode, failure = self.episode, self.episode.failure
        key = check.dimension, check.first_showing
        if key not in self._course:
            self._course[key] = self._course_since_shown(check)
        paths = [change.path for change in episode.changes]
        ties_to_failure = failure and (check.terms & failure.terms or check.asks_for(failure))
        return self._course[key] | {
            "bias": 1,
            "shared_words": len(stems(check.terms & self._gist)) ** 0.5,
            "fits_a_change": max(
                self._shown.overlap(check, _gist(c)) for c in episode.changes[:12]
            ),
            "cited": self._is_cited(check),
            "asks_for_these_docs": check.is_about_docs and any(map(is_docs, paths)),
            "covers_the_fix": check.dimension in self._covering or not all(paths),
            "its_command_failed": failure is not None and check.asks_for(failure),
            "look_named_the_file": any(
                p and p in look.output for look in episode.looks for p in paths
            ),
            "no_word_or_look_first": not episode.words and not episode.looks,
            "unrelated_failure": bool(failure) and not ties_to_failure,
        }

    def _course_since_shown(self, check: ShownCheck) -> Values:
        episode = self.episode
        since = episode.since(lambda action: check.dimension in action.shows)
        since = episode.lead if check.must_be_cited else since
        earlier = episode.before[: len(episode.before) - len(since)]
        reviewed = changes_of(earlier)[-12:]
        later_work = changes_of(filter(is_work, since))
        said = union(one.terms for one in episode.words)
        seen = episode.subject | said | self._texts["fits_outputs"]
        request = last(action for action in episode.before if action.kind is Kind.USER)
        done = union([*(one.subject for one in reviewed), *(a.terms for a in earlier if a.commits)])
        not_done = stems(request.terms) - done if request else frozenset()
        under_way = [one for one in episode.open_when_shown(check.first_showing) if not one.runs]
        work = stems(union(change.difference for change in reviewed[-4:]))
        return {
            "rewrites_reviewed_lines": _rewrites(episode.changes, reviewed),
            "same_subject_as_reviewed": _ramp(len(work & seen), 0, 3),
            "rewrites_later_work": _rewrites(episode.changes, later_work),
            "requested": _ramp(len(not_done & episode.subject) + len(not_done & said) / 2, 0, 3),
            "under_way_when_shown": _ramp(
                len(stems(union(one.terms for one in under_way[:6])) & (episode.subject | said)),
                0,
                4,
            ),
            "steps_since_shown": _ramp(len(since), 8, 28),
        }

    def _real_defect(self, check: ShownCheck) -> Values:
        episode = self.episode
        asks_for_tests = not check.is_run and not check.terms.isdisjoint(("@tests", "@coverage"))
        only_tests = all(is_test(change.path) for change in self.changes_for(check))
        since = episode.since(lambda one: one.changes or one.shows or one.kind is Kind.SUMMARY)
        person = last(one for one in since if one.kind is Kind.USER and one not in episode.lead)
        heard = topics(person.terms) if person and "!checklist" not in person.terms else frozenset()
        said = union(one.terms for one in episode.words)
        remarks = [
            *episode.words,
            *sentences_of(one for one in episode.wrap_up if len(one.text) < 400),
        ]
        remarked = union(one.terms for one in remarks)
        has_problem = episode.failure or any(one.states_problem for one in remarks)
        return {
            "bias": 1,
            "a_run_changed": episode.telling_run is not None,
            "says_no_defect": "!no_defect" in remarked,
            "says_polish": "!polish" in remarked and not has_problem,
            "only_tests": only_tests and not asks_for_tests,
            "no_repair": all(
                repairs.repairs_nothing(c, bool(episode.failure)) for c in episode.changes
            ),
            "first_change_after_a_person": len(stems(heard)) > 1,
            "shares_the_persons_words": _ramp(len(heard & (episode.subject | said)), 0, 2),
        }

    @cached_property
    def _said(self) -> list[Terms]:
        return [one.terms for one in self.episode.words if not one.reassures][-10:]

    @cached_property
    def _new_tests(self) -> list[Change]:
        return changes_of(self.episode.since(lambda action: is_work(action) or action.shows))

    @cached_property
    def _texts(self) -> dict[str, Terms]:
        episode = self.episode
        open_looks = [one for one in episode.looks if not one.passes or one is episode.telling_run]
        looks = {*open_looks[-3:], *filter(None, [episode.failure])}
        messages = [action for action in episode.lead if action.kind in AGENT_WORDS][-2:]
        tried = union(change.difference for change in self._new_tests)
        return {
            "fits_words": union(one.terms for one in sentences_of(messages) if not one.reassures),
            "fits_looks": union(look.terms for look in looks) | tried,
            "fits_outputs": union(look.output_terms for look in looks),
            "fits_changes": union(change.difference for change in episode.changes[:6]),
        }

    @cached_property
    def _gist(self) -> Terms:
        """All that was said, run and changed, and what the agent then reported of it."""
        episode = self.episode
        commit = [action.terms for action in episode.wrap_up if action.commits][:1]
        told = (
            one.terms
            for one in episode.account
            if one.terms & episode.subject or one.states_problem
        )
        deeds = (self._texts[name] for name in ("fits_looks", "fits_changes"))
        return union((*self._said, *deeds, *commit, *told))

    @cached_property
    def _covering(self) -> list[str]:
        return self._shown.checklist.reachable_names(one.path for one in self.episode.changes)

    def _familiar(self, check: ShownCheck) -> Terms:
        before = (one for one in self.episode.before if one.position < check.first_showing.position)
        spoken = [one for one in before if one.kind in (*AGENT_WORDS, Kind.USER)]
        return union(action.terms for action in spoken[-4:])

    def _is_cited(self, check: ShownCheck) -> bool:
        spoken = (one for one in self.episode.lead if one.kind in AGENT_WORDS and not one.shows)
        by_place = _PLACES_IN_LIST.get(check.number) in union(self._said)
        return by_place or any(check.is_cited_in(action.text) for action in spoken)

    def _lead(self, check: ShownCheck, text: Terms) -> float:
        """By how much `text` fits this check better than every other."""
        if not (own := self._shown.overlap(check, text)):
            return 0
        rivals = (self._shown.overlap(other, text) for other in self.checks if other is not check)
        return max(0, own - max(rivals, default=0))

    def _best_lead(self, check: ShownCheck, texts: Iterable[Terms]) -> float:
        return min(2, max((self._lead(check, text) for text in texts), default=0))


def _gist(change: Change) -> Terms:
    return change.difference | terms(change.path)


def _rewrites(changes: Sequence[Change], earlier: Sequence[Change]) -> bool:
    """One of `changes` alters lines that one of `earlier` wrote."""
    return any(
        not change.old or any(len(line) > 3 and line.strip() in one.new for line in lines)
        for change in changes
        for lines in [change.removed or change.old.split("\n")]
        for one in earlier
        if one.path == change.path
    )


def _ramp(count: float, none: int, full: int) -> float:
    """0 up to `none`, and 1 from `full`."""
    return min(1, max(0, count - none) / (full - none))
