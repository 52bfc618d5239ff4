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
from watchtower.lens.inference.pairs import Pair
from watchtower.lens.inference.signs import signs_of
from watchtower.lens.inference.terms import stems, terms
from watchtower.lens.inference.weights import Signs, chance, chance_of_catch, weigh

CERTAIN = 0.55
DOUBTFUL = 0.08
_CONTENDERS = 4
_ENOUGH_CONTENT = 4.0
_TELLING_CONTENT = 0.8
_UNRIVALLED = 0.9
_DECLARATION = 2.5  # what the agent's own word adds to the odds of a chain
# These only guess at whether a check was being followed, which a declaration states.
_ANSWERED_BY_DECLARING = (
    *("far", "work_between", "foreign", "nothing_changed", "unled", "onward", "routine"),
    *("after_person", "person_leads", "person_echoed", "requested", "keeps_editing", "large"),
    *("other_failure", "tests_only", "prose_only", "fixed_already", "person_open", "unrun"),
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
    chains = {check: Chain(episode, check, board) for check in checks}
    signs = cache(signs_of)
    if not any(_may_be_a_catch(signs(chains[check])) for check in _likeliest(episode, checks)):
        return
    affinity = Affinity(episode, board)
    content = {check: weigh(affinity.content(check)) for check in checks}
    fit = {c: math.exp(content[c] + weigh(affinity.circumstances(c))) for c in checks}

    @cache
    def caught(check: ShownCheck) -> float:
        chain = chains[check]
        if chain.is_broken():
            return 0
        return chance_of_catch(signs(chain) | _aboutness(chain, affinity, content[check]))

    best, *rivals = sorted(fit, key=fit.__getitem__, reverse=True)[:_CONTENDERS]
    if 0 < caught(best) < DOUBTFUL:  # the others' chains differ little, and fit worse
        return
    pair = Pair(episode, affinity, best, rivals[0]) if rivals else None
    two = chance(weigh(pair.signs(_sufficiency(content[rivals[0]])))) if pair else 0
    for check in (best, *rivals):
        share = _share(check, fit, two)
        if share * (caught(best) or 1) >= DOUBTFUL and share * caught(check) >= DOUBTFUL:
            fix = pair.changes_for(check) if pair and two >= CERTAIN else episode.fix
            # A check that wins on a stray word may have a neighbour that words cannot reach.
            told_apart = content[check] >= _TELLING_CONTENT or share >= _UNRIVALLED
            yield Verdict(episode, check, fix, told_apart and share * caught(check) >= CERTAIN)


def _likeliest(episode: Episode, checks: list[ShownCheck]) -> Iterator[ShownCheck]:
    """Within a dimension, chains differ mostly by whether the check asks for what failed."""
    yield from (check for check in checks if episode.failure and check.asks_for(episode.failure))
    by_dimension = {check.dimension: check for check in checks}
    yield from (by_dimension | {c.dimension: c for c in checks if not c.is_run}).values()


def _may_be_a_catch(signs: Signs) -> bool:
    """Even if its words fit a check perfectly. Comparing them is what takes the time."""
    return chance_of_catch(signs | {"content": 1, "breadth": 1, "cleared": 0}) >= DOUBTFUL


def _share(check: ShownCheck, fit: dict[ShownCheck, float], two: float) -> float:
    """The chance that the check fits best, or next best when there are two problems."""
    total = sum(fit.values())
    after = (fit[one] / max(total - fit[one], fit[check]) for one in fit if one is not check)
    return fit[check] / total * (1 + two * sum(after))


def backing(episode: Episode, check: ShownCheck, note: str, board: Board) -> float:
    """The chance that the episode is the catch that the agent declared with `note`."""
    if check not in shown_in_time(episode, board):
        return 0
    affinity, chain = Affinity(episode, board), Chain(episode, check, board)
    content = weigh(affinity.content(check))
    content += len(stems(terms(note)) & (episode.subject | spoken_terms(episode.lead)))
    signs = signs_of(chain) | _aboutness(chain, affinity, content)
    related = content >= _ENOUGH_CONTENT / 2 or (content > 0 and signs["same_lines"])
    if related and not signs["person_complains"]:
        signs |= dict.fromkeys(_ANSWERED_BY_DECLARING, 0)
    return 0 if chain.is_broken() else chance_of_catch(signs, _DECLARATION)


def _aboutness(chain: Chain, affinity: Affinity, content: float) -> Signs:
    check, episode = chain.check, chain.episode
    unchallenged = not episode.complaint and not episode.failure
    return {
        "content": _sufficiency(content),
        "breadth": affinity.breadth(check),
        "cleared": unchallenged * affinity.vouched_for(check),
    }


def _sufficiency(content: float) -> float:
    return min(1, content / _ENOUGH_CONTENT)
