"""The chance that an episode is a catch of each check, from its features and fitted weights.

Four questions are asked apart, since no amount of one makes up for another. `weights.json` is
written by `python -m tests.lens.fit`.
"""

import json
import math
from functools import cache
from importlib.resources import files
from typing import NamedTuple

Values = dict[str, float]


class Features(NamedTuple):
    which_check: Values  # if it is a catch, whose?
    second_problem: Values  # did this check find a problem beside the one that fits best?
    followed: Values  # was the agent following the check?
    real_defect: Values  # was a defect mended, which no person had pointed out?


def chances(rivals: list[Features], weights: dict[str, Values] | None = None) -> list[float]:
    """One for each of the checks that may explain one episode."""
    weights = weights or _fitted_weights()
    scores = [
        [
            sum(weights[question][name] * value for name, value in values.items())
            for question, values in features._asdict().items()
        ]
        for features in rivals
    ]
    best = max(score[0] for score in scores)
    total = sum(math.exp(score[0] - best) for score in scores)
    result = []
    for which_check, second_problem, followed, real_defect in scores:
        share = math.exp(which_check - best) / total
        its_own = share + (1 - share) * _logistic(second_problem)
        result.append(its_own * _logistic(followed) * _logistic(real_defect))
    return result


def _logistic(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


@cache
def _fitted_weights() -> dict[str, Values]:
    weights: dict[str, Values] = json.loads(
        files(__package__).joinpath("weights.json").read_bytes()
    )
    return weights
