"""Gives an episode to the check that exposed it, with certainty, with doubt, or not at all."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import orjson

from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.affinity import Affinity
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.chain import Chain
from watchtower.lens.inference.episodes import Episode, spoken_terms
from watchtower.lens.inference.terms import Terms, stems, terms, union

CERTAIN = 0.6
DOUBTFUL = 0.07
CONTENDERS = 3
ENOUGH_CONTENT = 4.0
_DECLARATION = 2.5  # what the agent's own word adds to the odds of a chain


@dataclass(frozen=True)
class Verdict:
    episode: Episode
    check: ShownCheck
    fix: list[Act]  # the part of the episode's fix that answers this check
    certain: bool


@cache
def weights() -> dict[str, float]:
    return dict(orjson.loads(files(__package__).joinpath("weights.json").read_bytes()))


def weigh(signs: dict[str, float]) -> float:
    return sum(weights()[name] * value for name, value in signs.items() if value)


def shown_in_time(episode: Episode, board: Board) -> list[ShownCheck]:
    return [check for check in board.checks if check.showing.position < episode.exposure.position]


def verdicts(episode: Episode, board: Board) -> Iterator[Verdict]:
    """A check's chance is that the episode is a catch at all, times that it is this check's."""
    affinity = Affinity(episode, board)
    content = {check: weigh(affinity.content(check)) for check in shown_in_time(episode, board)}
    fit = {c: math.exp(content[c] + weigh(affinity.circumstances(c))) for c in content}
    contenders = sorted(fit, key=fit.__getitem__, reverse=True)[:CONTENDERS]
    caught = {
        c: _chance(_odds(episode, c, content[c], affinity.breadth(c), board)) for c in contenders
    }
    second = {
        check: own
        for check in contenders[1:]
        if caught[check] >= CERTAIN
        and (own := _own_changes(episode, check, contenders[0], affinity))
    }
    shared = [c for c in episode.fix if not any(c in own for own in second.values())]
    total = sum(value for check, value in fit.items() if check not in second)
    for check in contenders:
        if check in second:
            apart = second[check] != episode.fix
            yield Verdict(episode, check, second[check], apart and caught[check] >= CERTAIN)
        elif (chance := caught[check] * fit[check] / total) >= DOUBTFUL:
            yield Verdict(episode, check, shared or episode.fix, chance >= CERTAIN)


def backing(episode: Episode, check: ShownCheck, note: str, board: Board) -> float:
    """The chance that the episode is the catch that the agent declared with `note`."""
    if check not in shown_in_time(episode, board):
        return 0
    affinity = Affinity(episode, board)
    content = weigh(affinity.content(check))
    content += len(stems(terms(note)) & (episode.subject | spoken_terms(episode.lead)))
    return _chance(_odds(episode, check, content, affinity.breadth(check), board) + _DECLARATION)


def _odds(
    episode: Episode, check: ShownCheck, content: float, breadth: float, board: Board
) -> float:
    chain = Chain(episode, check, board)
    if chain.is_broken():
        return -math.inf
    return weigh(
        chain.signs() | {"base": 1, "breadth": breadth, "content": min(1, content / ENOUGH_CONTENT)}
    )


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def _own_changes(
    episode: Episode, check: ShownCheck, best: ShownCheck, affinity: Affinity
) -> list[Act]:
    """If the agent spoke of a second problem: the changes for it, or all if that is unclear."""

    def favours(text: Terms) -> bool:
        lead = affinity.overlap(check, text) - affinity.overlap(best, text)
        return lead > 0.5 or f"!check{check.number}" in text

    spoken = [one for one in episode.words if not one.reassures and favours(one.terms)]
    if len(episode.fix) < 2 or not spoken or (check.is_run and not episode.failure):
        return []
    said = stems(union(one.terms for one in spoken))
    own = [c for c in episode.fix[:6] if favours(c.difference) or len(c.subject & said) >= 2]
    return own or episode.fix
