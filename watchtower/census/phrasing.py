"""What a passage's own words suggest, by weights that were fitted to graded passages.

`cues.py` can name the kind of evidence that it finds. This only says more or less likely, but it
also knows the subjects that decisions tend to have, and the voice of a manual.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise, repeat

from watchtower.census.words import stems

_SHORTNESS = 4  # added to a length, so that one word cannot carry a very short remark


def bags(text: str) -> Iterator[tuple[set[str], float]]:
    """Its words, then its pairs of words, each with the share of its weight that counts."""
    words = stems(text)
    for bag in set(words), set(map(" ".join, pairwise(words))):
        yield bag, (len(bag) + _SHORTNESS) ** -0.5


def weigh(text: str) -> float:
    weights = _fitted()
    # Whole hundredths, because a sum of floats would depend on the order of a set.
    return sum(share * sum(map(weights.get, bag, repeat(0))) for bag, share in bags(text)) / 100


@cache
def _fitted() -> dict[str, int]:
    lines = files(__package__).joinpath("phrasing.txt").read_text("utf-8").splitlines()
    rows = (line.partition(" ") for line in lines if not line.startswith("#"))
    return {phrase: int(weight) for weight, _, phrase in rows}
