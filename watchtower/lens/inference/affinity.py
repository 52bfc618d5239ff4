"""How strongly an episode points at one check rather than another."""

from collections.abc import Iterable
from itertools import dropwhile, takewhile

from watchtower.lens.inference.acts import WORDS, Act, Sentence
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.episodes import Episode, summary_terms
from watchtower.lens.inference.lazy import cached_property
from watchtower.lens.inference.terms import Terms, union
from watchtower.transcripts.steps import Kind

# Any text of more terms than this meets a check by chance, so each term counts for less.
_USUAL_TERMS = 25
# A term that the agent used before it saw the check is little sign of following the check.
_FAMILIAR = 0.25


class Affinity:
    def __init__(self, episode: Episode, board: Board) -> None:
        self._episode, self._board = episode, board

    def overlap(self, check: ShownCheck, text: Terms, usual: int = _USUAL_TERMS) -> float:
        """Several shared terms count for more than one, but not in proportion."""
        common = check.terms & text
        if not common:
            return 0
        familiar = check.familiar_terms
        shared = sum(self._board.rarity(t) * (_FAMILIAR if t in familiar else 1) for t in common)
        return float(shared**0.7 * min(1, usual / max(1, len(text))) ** 0.5)

    def content(self, check: ShownCheck) -> dict[str, float]:
        """What was said, run, seen and changed, each compared with the check."""
        run = self._episode.failure or self._episode.trial
        signs = {name: self.overlap(check, text) for name, text in self._channels.items()}
        signs["distinct"] = self.overlap(check, self._gist, usual=3 * _USUAL_TERMS)
        # Of several commands in one step, the one that is run again is the one that failed.
        runs = [run, *self._episode.reruns[:1]] if run and len(run.runs) > 1 else [run]
        signs["asked_for"] = all(one and check.asks_for(one) for one in runs)
        signs["numbered"] = f"!check{check.number}" in self._channels["said"]
        return signs

    def breadth(self, check: ShownCheck) -> float:
        """One word, met again and again, can be chance. Several different ones rarely are."""
        shared = check.terms & self._gist - check.familiar_terms
        return min(1, max(0, len(shared) - 1) / 3)

    def vouched_for(self, check: ShownCheck) -> float:
        overlaps = (self.overlap(check, sentence.terms) for sentence in self._reassurances)
        return min(1, max(overlaps, default=0) / 2)

    def circumstances(self, check: ShownCheck) -> dict[str, float]:
        """What makes a check likelier than its neighbours, whatever the episode is about."""
        episode = self._episode
        failure, trial = episode.failure, episode.trial
        asked = [act for act in self._runs_since_shown if check.is_run and check.asks_for(act)]
        latest = next((act.shows for act in reversed(episode.before) if act.shows), frozenset())
        doubtful = None if failure else episode.inconclusive
        return {
            "passed": bool(asked) and not {failure, trial, doubtful} & set(asked),
            "inconclusive": doubtful in asked,
            "run_again": bool(asked) and any(map(check.asks_for, self._runs_after)),
            "vouched_for": self.vouched_for(check),
            "run_failed": check.is_run and failure is not None and not episode.new_tests,
            "run_absent": check.is_run and not failure and not trial,
            "other_command": check.spells_command and not asked,
            "covers": check.dimension in self._covering,
            "fresh": check.dimension in latest,
            "named": not check.dimension_terms.isdisjoint(self._channels["said"]),
        }

    @cached_property
    def _runs_since_shown(self) -> list[Act]:
        recent = takewhile(lambda act: not act.introduces, reversed(self._episode.before))
        return [act for act in recent if act.runs]

    @cached_property
    def _runs_after(self) -> list[Act]:
        return [act for act in (*self._episode.fix, *self._episode.wrap_up) if act.runs]

    @cached_property
    def _gist(self) -> Terms:
        return union(self._channels[name] for name in ("said", "probed", "changed", "retold"))

    @cached_property
    def _covering(self) -> list[str]:
        return self._board.checklist.fired_names(self._episode.paths)

    @cached_property
    def _reassurances(self) -> list[Sentence]:
        return [sentence for sentence in self._episode.words if sentence.reassures]

    @cached_property
    def _channels(self) -> dict[str, Terms]:
        episode = self._episode
        # What came before the last run that passed was about another check.
        backwards = dropwhile(self._is_settled, reversed(episode.lead))
        thread = list(takewhile(lambda act: not self._is_settled(act), backwards))
        probes = [act for act in episode.probes if act in thread][-3:]
        probes += filter(None, [episode.failure])
        tried = union(test.difference for test in episode.new_tests)
        changes, run = episode.fix[:6], episode.failure or episode.trial
        return {
            "said": _spoken([act for act in thread if act.kind in WORDS][:2]),
            "mused": _spoken(episode.lead) | summary_terms(episode.lead),
            "probed": union(act.terms for act in probes) | tried,
            "seen": union(act.output_terms for act in probes),
            "reported": run.output_terms if run else frozenset(),
            "changed": episode.difference,
            "around": union(change.surroundings for change in changes),
            "retold": _retold(episode),
        }

    def _is_settled(self, act: Act) -> bool:
        if not act.runs or act.fails or act in (self._episode.trial, self._episode.inconclusive):
            return False
        return act.passes or any(one.is_run and one.asks_for(act) for one in self._board.checks)


def _spoken(acts: Iterable[Act]) -> Terms:
    sentences = (sentence for act in acts if act.kind in WORDS for sentence in act.sentences)
    return union(sentence.terms for sentence in sentences if not sentence.reassures)


def _retold(episode: Episode) -> Terms:
    """The message of the commit that holds the fix, and what the agent says it repaired."""
    told = [act.terms for act in episode.wrap_up if act.commits][:1]
    for act in episode.wrap_up:
        if act.kind in WORDS and act.kind is not Kind.DELEGATE:
            told += [
                sentence.terms
                for sentence in act.sentences
                if sentence.complains
                or "!repair" in sentence.terms
                or (sentence.terms & episode.subject and not sentence.reassures)
            ]
    return union(told)
