"""Whether an episode is the chain of a catch: shown, followed, exposed, and really fixed.

Each sign is a number from 0 to 1 that speaks for the chain or against it. They rest on the order
and kind of steps, which hold in any language; words only add to that.
"""

import re
from functools import cached_property
from itertools import takewhile

from watchtower.lens.inference import repairs
from watchtower.lens.inference.acts import WORDS, Act
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.episodes import Episode, spoken_terms
from watchtower.lens.inference.places import is_prose, is_test
from watchtower.lens.inference.terms import Terms, stems, topics, union
from watchtower.transcripts.steps import Kind

_REMOTE_REPORT = re.compile(
    r"\b(?:gh (?:run|api|issue|pr (?:checks|view))|glab|circleci|buildkite|jenkins\S*|sentry\S*"
    r"|az pipelines|(?:heroku|fly|flyctl|vercel|aws|gcloud) log\w*)\b"
    r"|\b(?:kubectl|ssh)\b(?=.*prod)(?=.*\b(?:logs?|journalctl)\b)"
    r"|^mcp__\w*(?:sentry|github|gitlab|jira|linear|datadog)"
)
_ABOUT_PROSE = {"@documentation", "@changelog", "@links"}


class Chain:
    def __init__(self, episode: Episode, check: ShownCheck, board: Board) -> None:
        self._episode, self._check, self._board = episode, check, board

    def is_broken(self) -> bool:
        """What rules a catch out, whatever else speaks for it."""
        fix = self._episode.fix
        about_prose = not _ABOUT_PROSE.isdisjoint(self._check.terms)
        return (
            all(
                repairs.silences(change) or (repairs.only_comments(change) and not about_prose)
                for change in fix
            )
            or self._reported_from_afar()
            or self._failed_before_shown()
        )

    def signs(self) -> dict[str, float]:
        return self._following() | self._origin() | self._reality() | self._answer()

    def _following(self) -> dict[str, float]:
        """Was the agent working through the checklist?"""
        episode, since = self._episode, self._since_shown
        turn = list(takewhile(lambda act: act.kind is not Kind.USER, reversed(since)))
        mentions = [
            sentence
            for act in (*turn[:8], *episode.lead, *self._people[-1:])
            for sentence in (act.sentences if act.kind in (*WORDS, Kind.USER) else ())
            if "!checklist" in sentence.terms
        ]
        run = episode.failure or episode.trial
        return {
            "at_once": not self._people and not self._work_since,
            "work_between": min(1, max(0, len(self._work_since) - 1) / 4),
            "far": min(1, max(0, len(since) - 8) / 20),
            "foreign": self._board.is_foreign(self._check.dimension),
            "nothing_changed": not self._reviewed and not self._ran_before_shown(),
            "checklist_named": bool(mentions) and not any(one.reassures for one in mentions),
            "unled": not episode.words and not episode.probes,
            "onward": "!onward" in spoken_terms(episode.lead),
            "carries_on": self._carries_on(),
            "failure": episode.failure is not None,
            "other_failure": bool(run and run.fails) and not self._calls_for(run),
            "routine": self._is_routine(episode.failure),
            "complaint": episode.complaint is not None,
        }

    def _origin(self) -> dict[str, float]:
        """Did a person find the problem or ask for the change, or did later work cause it?"""
        episode, person = self._episode, self._unserved_person()
        heard = person.terms if person else frozenset()
        echoed = topics(heard) & (episode.subject | spoken_terms(episode.lead) | self._check.terms)
        go_ahead = person and person.is_go_ahead
        by_the_check = episode.failure and self._check.asks_for(episode.failure)
        return {
            "after_person": bool(self._people),
            "person_leads": bool(person) and not go_ahead and not by_the_check,
            "person_echoed": 0 if go_ahead else min(1, len(echoed) / 2),
            "person_complains": not heard.isdisjoint({"!problem", "!outsider", "!repair"}),
            "requested": self._requested(),
            "edit_and_test": self._is_edit_and_test(),
            "mends_later_work": self._mends_later_work(),
            "known_before": self._complained_before_shown(),
            "fixed_already": "!done" in spoken_terms(episode.lead),
            "planned": bool(episode.failure) and "!planned" in spoken_terms(episode.before[-15:]),
        }

    def _reality(self) -> dict[str, float]:
        """Was there a defect in the project at all?"""
        episode = self._episode
        around = spoken_terms([*episode.lead[-4:], *episode.wrap_up])
        last = [act for act in episode.lead if act.kind in WORDS][-1:]
        calmed = any(one.reassures for act in last for one in act.sentences)
        return {
            "environment": "!environment" in around,
            "retracted": "!retraction" in around,
            "came_right": not episode.failure
            and any(act.failed and act.fails for act in episode.probes),
            "calmed": calmed and not episode.failure and not last[0].complains,
            "polish": "!polish" in spoken_terms([*episode.lead[-2:], *episode.wrap_up]),
        }

    def _answer(self) -> dict[str, float]:
        """Does the change mend it, and is it about the work that the checklist was shown for?"""
        episode, reviewed = self._episode, self._reviewed
        lines = sum(len(change.added) for change in episode.fix)
        told = spoken_terms(episode.lead) | union(act.output_terms for act in episode.probes[-3:])
        work = stems(union(change.difference for change in reviewed))
        commit = next((act for act in (*episode.fix, *episode.wrap_up) if act.commits), None)
        last_words = [act for act in episode.sequel if act.kind is Kind.SAY][-1:]
        reply = episode.after[len(episode.sequel) : len(episode.sequel) + 3]
        only_prose = all(map(is_prose, episode.paths or [""]))
        return {
            "same_file": any(path in episode.paths for change in reviewed for path in change.paths),
            "same_lines": any(
                repairs.rewrites(c, old) for c in episode.fix[:6] for old in reviewed
            ),
            "same_matter": _share(work, episode.subject | told, 3) if reviewed else 0.5,
            "answers": _share(told, episode.subject, 2),
            "verified": any(
                not act.fails for act in episode.reruns_of(episode.failure or episode.trial)
            ),
            "still_fails": self._still_fails(),
            "renames": all(map(self._only_renames, episode.fix[:6])),
            "amends": commit is not None and "--amend" in commit.text,
            "keeps_editing": min(1, max(0, episode.further_changes - 1) / 3),
            "large": min(1, max(0, lines - 12) / 30),
            "tests_only": all(map(is_test, episode.paths or [""])),
            "prose_only": only_prose and _ABOUT_PROSE.isdisjoint(self._check.terms),
            "deferred": "!deferral" in spoken_terms([*episode.before[-2:], *last_words]),
            "disowned": "!reversal" in spoken_terms(reply),
        }

    @cached_property
    def _since_shown(self) -> list[Act]:
        """From the last showing of the check's dimension to the exposure."""
        exposed = self._episode.exposure.position
        earlier = (act for act in reversed(self._episode.before) if act.position < exposed)
        return list(takewhile(lambda act: self._check.dimension not in act.shows, earlier))[::-1]

    @cached_property
    def _people(self) -> list[Act]:
        return [act for act in self._since_shown if act.kind is Kind.USER]

    @cached_property
    def _work_since(self) -> list[Act]:
        return [act for act in self._since_shown if act.changes]

    @cached_property
    def _reviewed(self) -> list[Act]:
        shown = (self._since_shown or [self._episode.exposure])[0].position
        return self._board.work_shown_for(self._check.dimension, before=shown)

    def _unserved_person(self) -> Act | None:
        """Whoever spoke last, if the agent has not yet made a change for them."""
        latest = (
            act
            for act in reversed(self._since_shown)
            if act.changes or act.kind in (Kind.USER, Kind.SUMMARY)
        )
        return next((act if act in self._people else None for act in latest), None)

    def _calls_for(self, run: Act) -> bool:
        return self._check.asks_for(run) or not self._check.terms.isdisjoint(run.terms)

    def _is_routine(self, run: Act | None) -> bool:
        """The agent was running this anyway, before any check asked for it."""
        earlier = (
            act for act in self._episode.before if act.position < self._check.showing.position
        )
        return any(run and act.repeats_all(run) for act in earlier)

    def _ran_before_shown(self) -> bool:
        """A command can change files without naming them."""
        return any(act.runs for act in self._open_when_shown)

    def _carries_on(self) -> float:
        """The agent was already about this when the checklist came."""
        episode = self._episode
        pending = [act for act in self._open_when_shown[:6] if not act.shows]
        if not pending or episode.failure:
            return 0
        announced = stems(union(act.terms for act in pending if not act.runs))
        return _share(announced, episode.difference | spoken_terms(episode.lead), 4)

    def _requested(self) -> float:
        """How much of the change a person named, beyond what was done about it already."""
        episode = self._episode
        request = next((act for act in reversed(episode.before) if act.kind is Kind.USER), None)
        if request is None:
            return 0
        done = union(
            act.subject | act.surroundings | act.terms
            for act in episode.before
            if act.position > request.position and (act.commits or act in self._reviewed)
        )
        undone = stems(request.terms) - done
        named = len(undone & episode.subject) + len(undone & spoken_terms(episode.lead)) / 2
        in_parts = request in self._people or "!sequel" in request.terms
        return min(1, named / 2) * (1 if in_parts else 0.5)

    def _is_edit_and_test(self) -> bool:
        """The run that failed only tried out the change before it."""
        failure, since = self._episode.failure, self._since_shown
        if not failure or any(act.fails and act.repeats(failure) for act in self._first_look):
            return False
        for act in reversed(since):
            if act.changes:
                suspected = self._episode.complaint
                return not (suspected and suspected.position < act.position)
            if act.commits or act.passes or act.kind is Kind.USER:
                break
        return False

    @property
    def _first_look(self) -> list[Act]:
        return list(takewhile(lambda act: not act.changes, self._since_shown))

    def _mends_later_work(self) -> bool:
        later = [act for act in self._work_since if act not in self._episode.lead]
        return any(
            repairs.rewrites(change, act) for change in self._episode.fix[:6] for act in later
        )

    def _reported_from_afar(self) -> bool:
        episode = self._episode
        if episode.failure and self._check.asks_for(episode.failure):
            return False
        remote = (act for act in episode.probes if act.kind in (Kind.COMMAND, Kind.TOOL))
        return any(_REMOTE_REPORT.search(act.text) for act in remote)

    @cached_property
    def _open_when_shown(self) -> list[Act]:
        """The steps before the first showing that no change had answered yet, latest first."""
        shown = self._check.showing.position
        earlier = (act for act in reversed(self._episode.before) if act.position <= shown)
        return list(takewhile(lambda act: not act.changes, earlier))

    def _failed_before_shown(self) -> bool:
        episode, open_ = self._episode, self._open_when_shown
        for act in open_:
            if act.fails and not any(other.passes and other.repeats(act) for other in open_):
                if episode.failure:
                    return episode.failure.repeats(act)
                return len(act.output_terms & episode.subject) >= 2 or bool(episode.reruns_of(act))
        return False

    def _complained_before_shown(self) -> float:
        episode = self._episode
        told = episode.subject | stems(spoken_terms(episode.lead))
        complaints = (act for act in self._open_when_shown if act.complains and not act.shows)
        return max((_share(act.terms, told, 3) for act in complaints), default=0)

    def _only_renames(self, change: Act) -> bool:
        """To finish a renaming that the work began is a repair. To begin one is polish."""
        name = repairs.renamed(change)
        begun = (name in act.old + act.text and name not in act.new for act in self._reviewed)
        return bool(name) and not any(begun)

    def _still_fails(self) -> float:
        failure = self._episode.failure
        reruns = self._episode.reruns_of(failure)
        if not failure or not reruns or not all(rerun.fails for rerun in reruns):
            return 0
        was, now = stems(failure.output_terms), stems(reruns[-1].output_terms)
        alike = 2 * len(was & now) >= min(len(was), len(now))
        return alike * (1 if reruns[-1].failed or now <= was else 0.5)


def _share(one: Terms, other: Terms, enough: int) -> float:
    return min(1, len(one & other) / enough)
