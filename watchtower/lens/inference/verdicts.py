"""Gives an episode to the check that exposed it, with certainty, with doubt, or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass

from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.affinity import Affinity, weigh
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.chain import Chain
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.terms import stems, terms

CERTAIN = 3.0
DOUBTFUL = 1.2
LEAST_CONTENT = 0.9
CLEAR_MARGIN = 0.7
MOST_CONTENT = 3.0
DECLARED = 2.0


@dataclass(frozen=True)
class Verdict:
    episode: Episode
    check: ShownCheck
    fix: list[Act]  # the part of the episode's fix that answers this check
    certain: bool


def verdicts(episode: Episode, board: Board) -> Iterator[Verdict]:
    affinity = Affinity(episode, board)
    content = {check: weigh(affinity.content(check)) for check in _shown_in_time(episode, board)}
    fit = {check: content[check] + weigh(affinity.circumstances(check)) for check in content}
    if not fit:
        return
    best, *others = sorted(fit, key=fit.__getitem__, reverse=True)
    strength = Chain(episode, best, board).strength() + min(MOST_CONTENT, content[best])
    if strength < DOUBTFUL:
        return
    separate = {
        other: own for other in others[:3] if (own := _own_changes(episode, other, best, affinity))
    }
    rivals = [o for o in others[:2] if o not in separate and fit[best] - fit[o] < CLEAR_MARGIN]
    certain = strength >= CERTAIN and content[best] >= LEAST_CONTENT and not rivals
    taken = [change for own in separate.values() for change in own]
    yield Verdict(episode, best, [c for c in episode.fix if c not in taken] or episode.fix, certain)
    for other, own in separate.items():
        yield Verdict(episode, other, own, strength >= CERTAIN and content[other] >= 2)
    if strength >= CERTAIN - 1:
        yield from (Verdict(episode, rival, episode.fix, False) for rival in rivals[:1])


def backing(episode: Episode, check: ShownCheck, note: str, board: Board) -> float:
    """How well the episode bears out a declaration: 0 or more if it is enough."""
    if check.showing.position >= episode.fix[0].position:
        return float("-inf")
    content = weigh(Affinity(episode, board).content(check))
    told = episode.subject.union(*(sentence.terms for sentence in episode.words))
    content += len(stems(terms(note)) & told) / 2
    strength = Chain(episode, check, board).strength() + min(MOST_CONTENT, content)
    return strength + DECLARED - CERTAIN


def _shown_in_time(episode: Episode, board: Board) -> list[ShownCheck]:
    return [check for check in board.checks if check.showing.position < episode.exposure.position]


def _own_changes(
    episode: Episode, check: ShownCheck, best: ShownCheck, affinity: Affinity
) -> list[Act]:
    """The changes that mend a second problem, which the agent also spoke of apart."""
    if len(episode.fix) < 2:
        return []

    def favours(text: frozenset[str]) -> bool:
        return affinity.overlap(check, text) > affinity.overlap(best, text) + 0.5

    spoken = [
        one
        for one in episode.words
        if not one.reassures and (favours(one.terms) or f"!check{check.number}" in one.terms)
    ]
    if not spoken:
        return []
    said = stems(frozenset().union(*(one.terms for one in spoken)))
    own = [c for c in episode.fix[:6] if favours(c.subject) or len(c.difference & said) >= 2]
    return own if len(own) < len(episode.fix) else []
