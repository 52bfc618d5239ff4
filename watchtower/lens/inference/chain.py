"""An episode seen from one check: what lay between its showing and the fix."""

import re
from itertools import takewhile

from watchtower.lens.inference import repairs
from watchtower.lens.inference.acts import Act, spoken_terms
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.lazy import cached_property
from watchtower.lens.inference.places import is_changelog, is_test
from watchtower.lens.inference.terms import Terms
from watchtower.transcripts.steps import Kind

_REMOTE_REPORT = re.compile(
    r"\b(?:gh (?:run|api|issue|pr (?:checks|view))|glab|circleci|buildkite|jenkins|sentry-cli"
    r"|az pipelines|(?:heroku|fly|flyctl|vercel|aws|gcloud) log\w*)\b"
    r"|\b(?:kubectl|ssh)\b(?=.{0,200}prod)(?=.{0,200}\b(?:logs?|journalctl)\b)"
    r"|^mcp__[\w-]*(?:sentry|github|gitlab|jira|linear|datadog)"
)
_ABOUT_PROSE = {"@documentation", "@changelog", "@links", "@spelling", "@attribution"}


class Chain:
    def __init__(self, episode: Episode, check: ShownCheck, board: Board) -> None:
        self.episode, self.check, self.board = episode, check, board

    @cached_property
    def since_shown(self) -> list[Act]:
        """From the last showing of the check's dimension to the exposure."""
        exposed = self.episode.exposure.position
        earlier = (act for act in reversed(self.episode.before) if act.position < exposed)
        return list(takewhile(lambda act: self.check.dimension not in act.shows, earlier))[::-1]

    @cached_property
    def people(self) -> list[Act]:
        return [act for act in self.since_shown if act.kind is Kind.USER]

    @cached_property
    def work_since(self) -> list[Act]:
        return [act for act in self.since_shown if act.changes]

    @cached_property
    def unserved_person(self) -> Act | None:
        """Whoever spoke last, if the agent has not yet made a change for them."""
        for act in reversed(self.since_shown):
            if act.changes or act.kind is Kind.SUMMARY:
                break
            if act.kind is Kind.USER:
                return act
        return None

    @cached_property
    def reviewed(self) -> list[Act]:
        """The work that the checklist was shown for."""
        shown = (self.since_shown or [self.episode.exposure])[0].position
        return self.board.work_shown_for(self.check.dimension, before=shown)

    @cached_property
    def before_shown(self) -> list[Act]:
        """The steps up to the check's first showing, latest first."""
        shown = self.check.showing.position
        return [act for act in reversed(self.episode.before) if act.position <= shown]

    @cached_property
    def open_when_shown(self) -> list[Act]:
        """Those of them that no change had answered yet."""
        return list(takewhile(lambda act: not act.changes, self.before_shown))

    @property
    def ran_its_command(self) -> bool:
        """The run that failed is the one that the check spells out."""
        return self.episode.failure is not None and self.check.asks_for(self.episode.failure)

    @property
    def is_about_prose(self) -> bool:
        return not _ABOUT_PROSE.isdisjoint(self.check.terms)

    @property
    def goes_back(self) -> bool:
        """With a person's later request done, the agent returns to the work that was reviewed."""
        return bool(self.people) and not self.unserved_person and self.rewrites(self.reviewed)

    @cached_property
    def hunch(self) -> Terms:
        """What a review check shares with a test written to try the matter, or the words before."""
        tests = [act for act in self.work_since if all(map(is_test, act.paths))]
        if self.check.is_run or not tests or tests != self.work_since:
            return frozenset()
        said = spoken_terms(act for act in self.since_shown if act.position < tests[0].position)
        return self.check.terms & (said if self.people else said | tests[0].difference)

    def rewrites(self, earlier: list[Act]) -> bool:
        return any(repairs.rewrites(change, act) for change in self.episode.fix for act in earlier)

    def is_broken(self) -> bool:
        """What rules a catch out, whatever else speaks for it."""
        return (
            all(map(self._repairs_nothing, self.episode.fix))
            or self._reported_from_afar()
            or self._failed_before_shown()
        )

    def _repairs_nothing(self, change: Act) -> bool:
        remark = repairs.only_comments(change) and not self.is_about_prose
        news = all(map(is_changelog, change.paths or [""])) and not self.is_about_prose
        return remark or news or repairs.silences(change)

    def _reported_from_afar(self) -> bool:
        asked = (act for act in self.episode.probes if act.kind in (Kind.COMMAND, Kind.TOOL))
        return not self.ran_its_command and any(_REMOTE_REPORT.search(act.text) for act in asked)

    def _failed_before_shown(self) -> bool:
        episode, unanswered = self.episode, self.open_when_shown
        for act in unanswered:
            if act.fails and not any(other.clears(act) for other in unanswered):
                if episode.failure:
                    return episode.failure.repeats(act)
                return len(act.output_terms & episode.subject) >= 2 or bool(episode.reruns_of(act))
        return False
