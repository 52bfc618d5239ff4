"""Finds a project's own troubles, such as `feature flag`, which no vocabulary could list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from watchtower.health.issues import Issue
from watchtower.health.phrasing import stems
from watchtower.words import stem

# Among hundreds of findings, a few always share a phrase by chance.
MIN_SHARE = 0.04

Phrase = tuple[str, str]


def by_shared_phrase(
    unnamed: Sequence[Issue], every: Sequence[Issue]
) -> list[tuple[str, list[Issue]]]:
    """Groups of `unnamed` issues that share two words across documents."""
    places = _places(every)
    having: dict[Phrase, dict[int, str]] = defaultdict(dict)
    for position, issue in enumerate(unnamed):
        for phrase, spelling in _phrases(issue.title):
            if phrase not in places:
                having[phrase][position] = spelling
    groups = []
    taken: set[int] = set()
    for spellings in sorted(having.values(), key=len, reverse=True):
        free = [position for position in spellings if position not in taken]
        group = [unnamed[position] for position in free]
        spread = len({frozenset(issue.documents) for issue in group}) > 1
        if spread and len(group) >= MIN_SHARE * len(every):
            taken.update(free)
            groups.append((spellings[free[0]], group))
    return groups


def _places(issues: Sequence[Issue]) -> set[Phrase]:
    """A phrase that turns up in faults of a known kind says where they are, not what."""
    return {phrase for one in issues if one.concept for phrase, _ in _phrases(one.title)}


def _phrases(title: str) -> Iterator[tuple[Phrase, str]]:
    prose = re.sub(r"`[^`]*`|\S+[./_]\w\S*|[^\w\s-]", " . ", title.casefold())
    for first, second in pairwise(prose.replace("-", " ").split()):
        if stems(first) and stems(second):
            yield (stem(first), stem(second)), f"{first} {second}"
