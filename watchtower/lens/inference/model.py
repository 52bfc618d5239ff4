"""The chance that an episode is a catch of each check, from its features and fitted weights.

`weights.json` is written by `python -m tests.lens.fit`. It has the weights for four questions:

- `which_check`: if one check explains the whole episode, which is it?
- `whole_episode`: did following that check lead to the episode?
- `one_item`: or did the check lead to one item in a batch of changes?
- `real_defect`: either way, was a defect mended that nobody had pointed out?
"""

import json
import math
from functools import cache
from importlib.resources import files

Features = dict[str, float]


def chances(rivals: list[Features]) -> list[float]:
    """One for each of the checks that may explain one episode."""
    fits = [_score("which_check", features) for features in rivals]
    odds = [math.exp(fit - max(fits)) for fit in fits]
    result = []
    for features, its_odds in zip(rivals, odds, strict=True):
        whole = its_odds / sum(odds) * _chance("whole_episode", features)
        followed = whole + (1 - whole) * _chance("one_item", features)
        result.append(followed * _chance("real_defect", features))
    return result


def _chance(question: str, features: Features) -> float:
    return (1 + math.tanh(_score(question, features) / 2)) / 2  # the logistic function


def _score(question: str, features: Features) -> float:
    return sum(weight * features[name] for name, weight in _weights()[question].items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(files(__package__).joinpath("weights.json").read_bytes()))
