"""Whether an episode is the chain of a catch: shown, followed, exposed, and really fixed.

Each sign is a number from 0 to 1 that speaks for the chain or against it. They rest on the order
and kind of steps, which hold in any language; words only add to that.
"""

import re
from functools import cached_property
from itertools import takewhile

from watchtower.lens.inference.acts import WORDS, Act
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.places import is_prose, is_test
from watchtower.lens.inference.terms import Terms, stems, union
from watchtower.transcripts.steps import Kind

_COMMENT = re.compile(
    r"""#(?![\[!]|include|define|if|pragma)|//|/\*|\* |-- |<!--|<%#|\{[#/]|\"\"\"|;;"""
)
_SILENCER = re.compile(
    r"noqa|nosec|nolint|NOLINT|[-: ]disable\b|ts-(?:ignore|expect-error|nocheck)|type: ?ignore"
    r"|Suppress|#\[(?:allow|ignore)|[.@:]skip|\.Skip|xfail|\bxit\b|@(?:Ignore|Disabled)|-ignore\b"
    r"|ignore:|TODO|FIXME|continue-on-error|allow_failure|[Ff]laky|Skip ?="
)
_IGNORE_LIST = re.compile(r"baseline|suppress|(?<!git)(?<!docker)ignore$|known[-_]|flak|todo", re.I)
_REMOTE_REPORT = re.compile(
    r"\b(?:gh (?:run|pr|api|issue)|glab|circleci|buildkite|bk|jenkins\S*|sentry\S*|git push"
    r"|az pipelines|(?:heroku|fly|flyctl|vercel|aws|gcloud) log\w*|kubectl\b.*\bprod\S*.* logs"
    r"|kubectl\b.* logs .*\bprod)\b|^mcp__\w*(?:sentry|github|gitlab|jira|linear|datadog)"
)

WEIGHTS = {
    "failure": 0.8,
    "verified": 0.6,
    "complaint": 0.8,
    "checklist_named": 1.2,
    "prompt": 1.2,
    "reworks": 0.6,
    "amends": 0.5,
    "far": -1.5,
    "large": -1.5,
    "foreign": -2.5,
    "unled": -0.5,
    "after_person": -2.0,
    "person_complains": -3.0,
    "requested": -2.5,
    "own_new_work": -1.5,
    "known_before": -5.0,
    "reported_from_afar": -6.0,
    "planned": -4.0,
    "environment": -2.5,
    "retracted": -2.5,
    "polish": -1.5,
    "onward": -1.5,
    "tests_only": -1.5,
    "silences": -5.0,
    "comments_only": -3.0,
    "still_fails": -5.0,
    "deferred": -1.0,
    "disowned": -3.0,
}


class Chain:
    def __init__(self, episode: Episode, check: ShownCheck, board: Board) -> None:
        self._episode, self._check, self._board = episode, check, board

    def signs(self) -> dict[str, float]:
        return self._following() | self._origin() | self._reality() | self._repair()

    def strength(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.signs().items())

    def _following(self) -> dict[str, float]:
        """Was the agent working through the checklist?"""
        episode, since = self._episode, self._since_shown
        worked = any(act.changes and act not in episode.lead for act in since)
        turn = list(takewhile(lambda act: act.kind is not Kind.USER, reversed(since)))
        told = _cues([*turn[:8], *episode.lead, *episode.sequel[:6], *self._people[-1:]])
        return {
            "failure": episode.failure is not None,
            "verified": any(not rerun.fails for rerun in episode.reruns),
            "complaint": episode.complaint is not None,
            "checklist_named": "!checklist" in told,
            "prompt": not self._people and (0.5 if worked else 1),
            "far": min(1, max(0, len(since) - 8) / 20),
            "foreign": self._board.is_foreign(self._check.dimension),
            "unled": not episode.words and not episode.probes,
            "onward": "!onward" in _cues(episode.lead),
        }

    def _origin(self) -> dict[str, float]:
        """Did somebody or something else find the problem, or ask for the change?"""
        episode = self._episode
        people = union(act.terms for act in self._people[-1:])
        return {
            "after_person": bool(self._people),
            "person_complains": bool(people & {"!problem", "!outsider", "!repair"}),
            "requested": self._requested(),
            "own_new_work": self._mends_later_work(),
            "known_before": self._known_before(),
            "reported_from_afar": any(_REMOTE_REPORT.search(act.text) for act in self._sources),
            "planned": bool(episode.failure) and "!planned" in _cues(episode.before),
        }

    def _reality(self) -> dict[str, float]:
        """Was there a defect in the project at all?"""
        episode = self._episode
        around = _cues([*episode.lead[-4:], *self._own_sequel])
        return {
            "environment": "!environment" in around
            and episode.complaint is not None
            or "!environment" in around,
            "retracted": "!retraction" in around or self._came_right_by_itself(),
            "polish": "!polish" in _cues(episode.lead[-2:]),
            "tests_only": all(map(is_test, episode.paths or [""])),
        }

    def _repair(self) -> dict[str, float]:
        """Does the change mend it?"""
        episode = self._episode
        lines = sum(len(change.added) for change in episode.fix)
        earlier = {path for act in episode.before if act.changes for path in act.paths}
        next_commit = next((act for act in self._own_sequel if act.commits), None)
        last_words = [act for act in episode.sequel if act.kind is Kind.SAY][-1:]
        reply = episode.after[len(episode.sequel) : len(episode.sequel) + 3]
        return {
            "reworks": not earlier.isdisjoint(episode.paths),
            "amends": next_commit is not None and "--amend" in next_commit.text,
            "large": min(1, max(0, lines - 12) / 30),
            "silences": all(map(_silences, episode.fix)),
            "comments_only": all(map(_only_comments, episode.fix)),
            "still_fails": self._still_fails(),
            "deferred": "!deferral" in _cues([*episode.lead[-2:], *last_words]),
            "disowned": "!reversal" in _cues(reply),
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
    def _own_sequel(self) -> list[Act]:
        return list(takewhile(lambda act: not act.changes, self._episode.sequel[:8]))

    @property
    def _sources(self) -> list[Act]:
        episode = self._episode
        if episode.failure and self._check.asks_for(episode.failure):
            return []
        return [act for act in episode.probes if "git push" not in act.text or act.fails]

    def _requested(self) -> float:
        """How much of the change a person named, beyond what was done about it already."""
        episode = self._episode
        request = next((act for act in reversed(episode.before) if act.kind is Kind.USER), None)
        if request is None or request.position > episode.exposure.position:
            return 0
        done = (act for act in episode.before if act.position > request.position)
        open_ = stems(request.terms) - union(
            act.subject | act.surroundings | act.terms for act in done if act.changes or act.commits
        )
        spoken = union(act.terms for act in episode.lead if not act.shows)
        named = len(open_ & episode.subject) + len(open_ & (spoken - episode.subject)) / 2
        parts = 1 if self._people or "!sequel" in request.terms else 0.4
        return parts * min(1, named / 2)

    def _mends_later_work(self) -> bool:
        """The trouble is in what was written since the showing: the ordinary round of work."""
        written = [act for act in self._since_shown if act.changes]
        if self._episode.failure and any(
            act.fails and act.repeats(self._episode.failure) for act in self._since_shown
        ):
            return False
        paths = {path for act in written for path in act.paths}
        return bool(self._episode.failure and written) and not paths.isdisjoint(self._episode.paths)

    def _known_before(self) -> float:
        episode, shown = self._episode, self._check.showing.position
        earlier = [act for act in episode.before if act.position <= shown]
        unanswered = list(takewhile(lambda act: not act.changes, reversed(earlier)))
        topic = episode.subject | stems(union(one.terms for one in episode.words))
        for act in unanswered:
            if act.fails and not any(o.passes and o.repeats(act) for o in unanswered):
                again = episode.failure and episode.failure.repeats(act)
                if again or len(act.output_terms & topic) >= 2 or not episode.failure:
                    return 1
            if act.complains and len(act.terms & episode.subject) >= 2:
                return 1 if act.kind in WORDS else 0.5
        return 0

    def _came_right_by_itself(self) -> bool:
        return not self._episode.failure and any(act.fails for act in self._episode.probes)

    def _still_fails(self) -> bool:
        failure, reruns = self._episode.failure, self._episode.reruns
        if not failure or not reruns or not all(rerun.fails for rerun in reruns):
            return False
        was, now = stems(failure.output_terms), stems(reruns[-1].output_terms)
        return 2 * len(was & now) >= min(len(was), len(now))


def _cues(acts: list[Act]) -> Terms:
    return union(act.terms for act in acts if act.kind in WORDS or act.kind is Kind.USER)


def _silences(change: Act) -> bool:
    if any(_IGNORE_LIST.search(path) for path in change.paths):
        return True
    if change.kind is Kind.COMMAND:
        return bool(_IGNORE_LIST.search(change.text) and not change.paths)
    marked = [line for line in change.added if _SILENCER.search(line)]
    return (
        bool(marked) and len(change.added) <= len(marked) + 2 and not _SILENCER.search(change.old)
    )


def _only_comments(change: Act) -> bool:
    lines = change.added + change.removed
    in_code = change.kind is Kind.EDIT and not is_prose(change.paths[0])
    return in_code and all(_COMMENT.match(line) for line in lines)
