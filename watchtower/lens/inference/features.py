"""What speaks for an episode being a catch of one check, and against it, as numbers.

Most rest on the order and kind of steps, which hold in any language. Words add to that.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from watchtower.lens.inference import repairs
from watchtower.lens.inference.actions import AGENT_WORDS, Action, Change, changes_of, sentences_of
from watchtower.lens.inference.checks import ShownCheck, ShownChecks
from watchtower.lens.inference.episodes import Episode, last
from watchtower.lens.inference.model import Features
from watchtower.lens.inference.terms import Terms, stems, terms, topics, union
from watchtower.paths import is_docs, is_test
from watchtower.transcripts.steps import Kind

_LIST_ITEM = re.compile(r"^\s*(?:[-*•|]\s|\**\(?\d[.)、）])|\s\(?[12]\)\s", re.MULTILINE)
_PLACES_IN_LIST = {1: "!first", 2: "!second", 3: "!third"}


class Comparison:
    """One episode beside the checks that may explain it."""

    def __init__(self, episode: Episode, checks: list[ShownCheck], shown: ShownChecks) -> None:
        self.episode, self.checks, self._shown = episode, checks, shown
        self._changes = episode.changes[:12]
        self._courses: dict[tuple[str, Action], Features] = {}

    def features(self, check: ShownCheck) -> Features:
        episode, run = self.episode, self.episode.telling_run
        if (key := (check.dimension, check.first_showing)) not in self._courses:
            self._courses[key] = self._course_since_shown(check)
        shared = check.terms & self._gist
        said_earlier = union(one.terms for one in episode.spoken_before(check.first_showing))
        since = episode.since(lambda action: action is check.first_showing)[-30:]
        its_runs = [one for one in since if check.is_run and one.runs and check.asks_for(one)]
        looks = (one for one in episode.looks if one.runs and not one.passes)
        was_tried = (
            run
            or any(check.asks_for(one) for one in episode.fix if any(c.generates for c in one.runs))
            or any(len(stems(check.terms & (one.terms | one.output_terms))) > 1 for one in looks)
        )
        own_paths = [change.path for change in self.changes_for(check)]
        asks_for_tests = not check.is_run and not check.terms.isdisjoint(("@tests", "@coverage"))
        fits = {name: self._shown.overlap(check, text) for name, text in self._texts.items()}
        return (
            self._of_episode
            | self._courses[key]
            | fits
            | {
                "shared_terms": len(shared) ** 0.5,
                "shared_terms_used_before_shown": len(shared & said_earlier) ** 0.5,
                "shared_words": len(stems(shared)) ** 0.5,
                "fits_one_change": max(
                    self._shown.overlap(check, one.gist) for one in self._changes
                ),
                "has_own_sentence": min(
                    2, max((self._lead(check, t) for t in self._said), default=0)
                ),
                "cited": self.is_cited(check),
                "dimension_named": bool(topics(terms(check.dimension)) & self._texts["fits_words"]),
                "names_changed_file": any(_names(check.text, one.path) for one in self._changes),
                "asks_for_forgotten_docs": self.adds_forgotten_docs(check),
                "covers_the_fix": check.dimension in self._covering or "" in own_paths,
                "its_command_failed": run is not None and check.asks_for(run),
                "its_command_passed": bool(its_runs)
                and its_runs[-1] not in (run, last(episode.looks)),
                "its_command_not_run": check.is_run and bool(check.commands) and not its_runs,
                "run_check_and_a_failure": check.is_run
                and bool(episode.failure)
                and not episode.new_tests,
                "run_check_not_tried": check.is_run and not was_tried,
                "only_tests": not asks_for_tests and all(map(is_test, own_paths)),
                "only_docs": not check.is_about_docs
                and all(is_docs(c.path) for c in self._changes),
            }
        )

    def changes_for(self, check: ShownCheck) -> list[Change]:
        """Those that fit it better than any other check, best first; or else all of them."""
        leads = {one: self._lead(check, one.gist) for one in self._changes}
        own = [change for change in leads if leads[change] > 0]
        return sorted(own, key=leads.__getitem__, reverse=True) or self._changes

    def is_faint(self, check: ShownCheck) -> bool:
        """So much was said and changed that a term or two would meet any check."""
        return len(self._gist) > 60 and len(check.terms & self._gist) < 3

    def is_cited(self, check: ShownCheck) -> bool:
        by_place = _PLACES_IN_LIST.get(check.number) in union(self._said)
        spoken = (one for one in self.episode.messages if not one.shows)
        return by_place or any(check.is_cited_in(action.text) for action in spoken)

    def _course_since_shown(self, check: ShownCheck) -> Features:
        episode = self.episode
        since = episode.since(lambda action: check.dimension in action.shows)
        earlier = episode.before[
            : len(episode.before) - len(episode.lead if check.must_be_cited else since)
        ]
        reviewed = changes_of(earlier)[-12:]
        said = union(one.terms for one in episode.words)
        seen = union((episode.subject, said, *(look.output_terms for look in self._looks)))
        request = last(action for action in episode.before if action.kind is Kind.USER)
        done = union([*(one.subject for one in reviewed), *(a.terms for a in earlier if a.commits)])
        not_done = stems(request.terms) - done if request else frozenset()
        open_steps = episode.open_when_shown(check.first_showing)
        open_steps = [one for one in open_steps if not (one.runs or one.commits)]
        under_way = stems(union(one.terms for one in open_steps[:6]))
        work = stems(union(change.difference for change in reviewed[-4:]))
        return {
            "rewrites_reviewed_lines": _rewrites(self._changes, reviewed),
            "same_subject_as_reviewed": _ramp(len(work & seen), 0, 3),
            "requested": _ramp(len(not_done & episode.subject) + len(not_done & said) / 2, 0, 3),
            "under_way_when_shown": _ramp(len(under_way & (episode.subject | said)), 0, 4),
        }

    @cached_property
    def _of_episode(self) -> Features:
        episode, failed = self.episode, self.episode.failure is not None
        turn = episode.since(lambda one: one.commits or one.shows or one.kind is Kind.SUMMARY)
        person = last(one for one in turn if one.kind is Kind.USER and one not in episode.lead)
        is_first = person is not None and not changes_of(turn[turn.index(person) :])
        # With a loaded rule, the latest message may be the request for the very work in hand.
        is_news = is_first or len(turn) < len(episode.before)
        heard = topics(person.terms) if person and is_news else frozenset()
        is_list = any(len(_LIST_ITEM.findall(one.text)) > 1 for one in episode.messages[-2:])
        paths = [change.path for change in self._changes if change.path]
        return {
            "bias": 1,
            "many_checks": math.log(min(12, len(self.checks))) / 2,
            "many_changes": _ramp(len(episode.changes), 2, 6),
            "says_several": is_list or "!several" in union(one.terms for one in episode.words),
            "after_a_failure": failed,
            "edit_and_test": episode.tests_latest_change,
            "look_named_the_file": any(
                path in one.output for one in episode.looks for path in paths
            ),
            "no_word_or_look_first": not episode.words and not episode.looks,
            "no_repair": all(repairs.repairs_nothing(one, failed) for one in self._changes),
            "agent_dismisses_it": not failed and _is_dismissed(episode),
            "first_change_after_a_person": is_first and len(stems(heard)) > 1,
            "shares_the_persons_words": _ramp(
                len(heard & union([episode.subject, *self._said])), 0, 2
            ),
        }

    @cached_property
    def _said(self) -> list[Terms]:
        return [one.terms for one in self.episode.words if not one.reassures][-10:]

    @cached_property
    def _looks(self) -> set[Action]:
        episode = self.episode
        doubtful = [one for one in episode.looks if not one.passes or one is episode.telling_run]
        return {*doubtful[-3:], *filter(None, [episode.failure])}

    @cached_property
    def _texts(self) -> dict[str, Terms]:
        episode, changes = self.episode, self._changes[:6]
        said = (one.terms for one in sentences_of(episode.messages[-2:]) if not one.reassures)
        tried = (change.difference for change in episode.new_tests)
        return {
            "fits_words": union(said),
            "fits_looks": union([*(look.terms for look in self._looks), *tried]),
            "fits_changes": union(change.difference for change in changes),
            "fits_their_context": union(one.subject | terms(one.old[:700]) for one in changes),
        }

    @cached_property
    def _gist(self) -> Terms:
        """All that was said, run and changed, and what the agent then reported of it."""
        episode = self.episode
        commit = [action.terms for action in episode.wrap_up if action.commits][:1]
        told = (s.terms for s in episode.account if s.terms & episode.subject or s.states_problem)
        deeds = (self._texts[name] for name in ("fits_looks", "fits_changes"))
        return union((*self._said, *deeds, *commit, *told))

    @cached_property
    def _covering(self) -> list[str]:
        return self._shown.checklist.reachable_names(one.path for one in self._changes)

    def adds_forgotten_docs(self, check: ShownCheck) -> bool:
        """The fix changes a document that the check speaks of, and nobody had named or opened."""
        if check.is_run or not check.is_about_docs:
            return False
        shown_at = check.first_showing.position
        before = [one for one in self.episode.before if one.position <= shown_at and not one.shows]
        known = " ".join([*(one.text for one in before), *(c.path for c in changes_of(before))])
        docs = (one.path for one in self._changes if is_docs(one.path))
        return any(check.terms & terms(path) and not _names(known, path) for path in docs)

    def _lead(self, check: ShownCheck, text: Terms) -> float:
        """By how much `text` fits this check better than every other."""
        if not (own := self._shown.overlap(check, text)):
            return 0
        rivals = (self._shown.overlap(other, text) for other in self.checks if other is not check)
        return max(0, own - max(rivals, default=0))


def _is_dismissed(episode: Episode) -> bool:
    """The agent's last word before the fix, or its first after it, is that nothing was wrong.

    A mild word such as "rename" counts only where the agent states no problem beside it.
    """
    after = [one for one in episode.wrap_up if one.kind in AGENT_WORDS and len(one.text) < 400]
    messages = [*episode.messages[-1:], *after[:1]]
    for sentence in reversed(sentences_of(messages)):
        if not sentence.terms.isdisjoint(("!denial", "!no_defect")):
            return True
        if sentence.states_problem:
            return False
    commits = [one for one in episode.wrap_up if one.commits]
    return any("!polish" in one.terms for one in (*messages, *commits[:1]))


def _names(text: str, path: str) -> bool:
    name = PurePosixPath(path).stem.lower()
    return (
        len(name) > 3
        and name in text.lower()
        and bool(re.search(rf"(?i)\b{re.escape(name)}\b", text))
    )


def _rewrites(changes: Iterable[Change], earlier: Sequence[Change]) -> bool:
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
