"""Gives an episode to the check that exposed it, with certainty, with doubt, or not at all."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from watchtower.lens.inference.acts import Act, spoken_terms
from watchtower.lens.inference.affinity import Affinity
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.chain import Chain
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.signs import Signs, signs_of
from watchtower.lens.inference.terms import Terms, stems, terms, union
from watchtower.lens.inference.weights import weigh

CERTAIN = 0.6
DOUBTFUL = 0.05
_DOUBTFUL_BESIDE_CATCH = 0.12  # for another check, once the episode is certain for one
_CONTENDERS = 3
_ENOUGH_CONTENT = 4.0
_DECLARATION = 2.5  # what the agent's own word adds to the odds of a chain
# These only guess at whether a check was being followed, which a declaration states.
_ANSWERED_BY_DECLARING = (
    *("far", "work_between", "foreign", "nothing_changed", "unled", "onward", "routine"),
    *("after_person", "person_leads", "person_echoed", "requested", "keeps_editing", "large"),
    *("other_failure", "tests_only", "prose_only", "fixed_already"),
)


@dataclass(frozen=True)
class Verdict:
    episode: Episode
    check: ShownCheck
    fix: list[Act]  # the part of the episode's fix that answers this check
    certain: bool


def shown_in_time(episode: Episode, board: Board) -> list[ShownCheck]:
    return [check for check in board.checks if check.showing.position < episode.exposure.position]


def candidates(episode: Episode, board: Board) -> list[ShownCheck]:
    """In the thick of other work, only the failure of a check's own command is worth weighing."""
    checks = shown_in_time(episode, board)
    foreign = {name for name in board.shown if board.is_foreign(name)}
    busy = episode.is_mid_task or episode.follows_new_task
    if not busy and not foreign:
        return checks
    failure = None if episode.tries_last_change else episode.failure
    return [
        check
        for check in checks
        if not (busy or check.dimension in foreign) or (failure and check.asks_for(failure))
    ]


def verdicts(episode: Episode, board: Board) -> Iterator[Verdict]:
    """A check's chance is that the episode is a catch at all, times that it is this check's."""
    checks = candidates(episode, board)
    if not checks:
        return
    affinity = Affinity(episode, board)
    content = {check: weigh(affinity.content(check)) for check in checks}
    fit = {c: math.exp(content[c] + weigh(affinity.circumstances(c))) for c in checks}

    @cache
    def caught(check: ShownCheck) -> float:
        chain = Chain(episode, check, board)
        if chain.is_broken():
            return 0
        return _chance(weigh(_signs(chain, content[check], affinity.breadth(check))))

    best, *rivals = sorted(fit, key=fit.__getitem__, reverse=True)[:_CONTENDERS]
    if 0 < caught(best) < DOUBTFUL:  # the others' chains differ little, and fit worse
        return
    rest = episode.fix
    for rival in list(rivals):
        if (own := _own_changes(episode, rival, best, affinity)) and caught(rival) >= CERTAIN:
            yield Verdict(episode, rival, own, certain=own != episode.fix and not episode.failure)
            rest = [change for change in rest if change not in own] or rest
            rivals.remove(rival)
            del fit[rival]
    least = DOUBTFUL
    for check in (best, *rivals):
        share = fit[check] / sum(fit.values())
        if share * (caught(best) or 1) >= least and (chance := share * caught(check)) >= least:
            yield Verdict(episode, check, rest, chance >= CERTAIN)
            least = _DOUBTFUL_BESIDE_CATCH if chance >= CERTAIN else least


def backing(episode: Episode, check: ShownCheck, note: str, board: Board) -> float:
    """The chance that the episode is the catch that the agent declared with `note`."""
    if check not in shown_in_time(episode, board):
        return 0
    affinity, chain = Affinity(episode, board), Chain(episode, check, board)
    content = weigh(affinity.content(check))
    content += len(stems(terms(note)) & (episode.subject | spoken_terms(episode.lead)))
    signs = _signs(chain, content, affinity.breadth(check))
    related = content >= _ENOUGH_CONTENT / 2 or (content > 0 and signs["same_lines"])
    if related and not signs["person_complains"]:
        signs |= dict.fromkeys(_ANSWERED_BY_DECLARING, 0)
    return 0 if chain.is_broken() else _chance(weigh(signs) + _DECLARATION)


def _signs(chain: Chain, content: float, breadth: float) -> Signs:
    about = {"content": min(1, content / _ENOUGH_CONTENT), "breadth": breadth}
    return signs_of(chain) | about | {"base": 1}


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def _own_changes(
    episode: Episode, check: ShownCheck, best: ShownCheck, affinity: Affinity
) -> list[Act]:
    """If the agent spoke of a second problem: the changes for it, or all if that is unclear."""
    if len(episode.fix) < 2 or (check.is_run and not episode.failure):
        return []

    def favours(text: Terms) -> bool:
        lead = affinity.overlap(check, text) - affinity.overlap(best, text)
        return lead > 0.5 or f"!check{check.number}" in text

    spoken = [one for one in episode.words if not one.reassures and favours(one.terms)]
    if not spoken:
        return episode.fix if "!several" in spoken_terms(episode.lead) else []
    own = [change for change in episode.fix if favours(change.difference)]
    if not own and episode.complaint:
        said = stems(union(one.terms for one in spoken))
        own = [change for change in episode.fix if len(change.subject & said) >= 2] or episode.fix
    return own
