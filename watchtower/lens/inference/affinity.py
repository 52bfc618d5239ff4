"""How strongly an episode points at one check rather than another."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from watchtower.lens.inference.acts import WORDS, Act, Sentence
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.terms import Terms, union
from watchtower.transcripts.steps import Kind

# Any text of more terms than this meets a check by chance, so each term counts for less.
_USUAL_TERMS = 25

WEIGHTS = {
    "said": 1.0,
    "mused": 0.4,
    "probed": 0.8,
    "seen": 0.5,
    "changed": 0.9,
    "around": 0.3,
    "retold": 0.6,
    "asked_for": 3.0,
    "numbered": 2.0,
    "cleared": -1.5,
    "run_failed": 1.0,
    "run_absent": -1.2,
    "covers": 0.4,
    "fresh": 0.8,
}


class Affinity:
    def __init__(self, episode: Episode, board: Board) -> None:
        self._episode, self._board = episode, board

    def overlap(self, check: ShownCheck, text: Terms) -> float:
        """Several shared terms count for more than one, but not in proportion."""
        shared = sum(self._board.rarity(term) for term in check.terms & text)
        return float(shared**0.7 * min(1, _USUAL_TERMS / max(1, len(text))) ** 0.5)

    def content(self, check: ShownCheck) -> dict[str, float]:
        """What was said, run, seen and changed, each compared with the check."""
        failure = self._episode.failure
        signs = {name: self.overlap(check, text) for name, text in self._channels.items()}
        signs["asked_for"] = bool(failure and check.asks_for(failure))
        signs["numbered"] = f"!check{check.number}" in self._channels["said"]
        return signs

    def circumstances(self, check: ShownCheck) -> dict[str, float]:
        """What makes a check likelier than its neighbours, whatever the episode is about."""
        episode = self._episode
        passed = any(act.passes and check.asks_for(act) for act in episode.probes)
        vouched = max((self.overlap(check, one.terms) for one in self._reassurances), default=0)
        ran = any(act.runs and not act.passes for act in episode.probes)
        latest = next((act.shows for act in reversed(episode.before) if act.shows), set())
        return {
            "cleared": 0 if episode.failure else max(passed, min(1, vouched / 2)),
            "run_failed": check.is_run and episode.failure is not None,
            "run_absent": check.is_run and not ran,
            "covers": check.dimension in self._covering,
            "fresh": check.dimension in latest,
        }

    @cached_property
    def _covering(self) -> list[str]:
        return self._board.checklist.fired_names(self._episode.paths)

    @cached_property
    def _reassurances(self) -> list[Sentence]:
        return [sentence for sentence in self._episode.words if sentence.reassures]

    @cached_property
    def _channels(self) -> dict[str, Terms]:
        episode = self._episode
        # What came before the last passing run was about another check.
        recent = list(takewhile(_may_be_related, reversed(_without_final_passes(episode.lead))))
        probes = [episode.failure] if episode.failure else []
        probes += [act for act in episode.probes if act in recent and act is not episode.failure][
            -3:
        ]
        changes = episode.fix[:6]
        return {
            "said": _spoken(recent[:4]),
            "mused": _spoken(episode.lead),
            "probed": union(act.terms for act in probes),
            "seen": union(act.output_terms for act in probes),
            "changed": union(change.difference for change in changes),
            "around": union(change.surroundings for change in changes),
            "retold": _retold(episode),
        }


def weigh(signs: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in signs.items())


def _may_be_related(act: Act) -> bool:
    return not act.passes


def _without_final_passes(lead: list[Act]) -> list[Act]:
    end = len(lead)
    while end and lead[end - 1].passes:
        end -= 1
    return lead[:end]


def _spoken(acts: Iterable[Act]) -> Terms:
    sentences = (sentence for act in acts if act.kind in WORDS for sentence in act.sentences)
    return union(sentence.terms for sentence in sentences if not sentence.reassures)


def _retold(episode: Episode) -> Terms:
    """The message of the commit that holds the fix, and what the agent says it repaired."""
    own = list(takewhile(lambda act: not act.changes, episode.sequel[:8]))
    told = [act.terms for act in own if act.commits][:1]
    for act in own:
        if act.kind in WORDS and act.kind is not Kind.DELEGATE:
            told += [
                sentence.terms
                for sentence in act.sentences
                if sentence.complains
                or "!repair" in sentence.terms
                or (sentence.terms & episode.subject and not sentence.reassures)
            ]
    return union(told)
