"""The glob language, compiled for `automaton`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from watchtower.checklist.automaton import Automaton, Tables, compose_accents
from watchtower.errors import WatchtowerError

MAX_GLOB_LENGTH = 1_000
MAX_ALTERNATIVES = 256
ANY_CASE = "\0"  # before a glob, tells `compile_globs` that its case does not matter

_TOKEN = re.compile(r"(?:\*{2,}/)+|\*+|.", re.DOTALL)
_LEADING_ROOT = re.compile(r"^(?:\./)+")


class GlobTooLarge(WatchtowerError):
    pass


def alternatives(glob: str) -> list[str]:
    """The rooted, brace-free patterns that `glob` stands for."""
    if len(glob) > MAX_GLOB_LENGTH:
        raise GlobTooLarge(f"a glob is over the limit of {MAX_GLOB_LENGTH:,} characters")
    return list(dict.fromkeys(map(_rooted, expand_braces(compose_accents(glob)))))


def path_as_glob(path: str) -> str:
    """A glob for exactly this path. Globs have no escapes, so `?` stands in for their syntax."""
    glob = "".join(c if c.isprintable() and c not in "*{}\\" else "?" for c in path)
    return re.sub(r"^[ !]| $", "?", glob)


def matches_by_glob(globs: Iterable[str], paths: Iterable[str]) -> dict[str, set[str]]:
    """The paths that each glob matches; a glob that matches none is left out."""
    tables, endings = compile_globs(list(globs))
    matches: dict[str, set[str]] = {}
    for matched, group in Automaton(tables).group(list(paths)).items():
        for glob, ending in endings.items():
            if matched & ending:
                matches.setdefault(glob, set()).update(group)
    return matches


def _rooted(pattern: str) -> str:
    subtree = "**" if pattern.endswith("/") else ""
    pattern = _LEADING_ROOT.sub("", pattern)
    if pattern.startswith("*.") and "/" not in pattern:
        return f"**/{pattern}"
    return pattern.removeprefix("/") + subtree


def expand_braces(glob: str) -> list[str]:
    expanded, waiting = [], [glob]
    while waiting:
        pattern = waiting.pop()
        if choice := _first_choice(pattern):
            before, options, after = choice
            waiting += [before + option + after for option in reversed(options)]
        else:
            expanded.append(pattern)
        if len(expanded) + len(waiting) > MAX_ALTERNATIVES:
            raise GlobTooLarge(f"braces expand past the limit of {MAX_ALTERNATIVES} alternatives")
    return expanded


def _first_choice(pattern: str) -> tuple[str, list[str], str] | None:
    """Split at the leftmost `{a,b}`. Braces without a comma or a partner are ordinary text."""
    open_groups: list[list[int]] = []
    choices = []
    for mark in re.finditer(r"[{,}]", pattern):
        if mark[0] == "{":
            open_groups.append([mark.start()])
        elif open_groups:
            open_groups[-1].append(mark.start())
            if mark[0] == "}" and len(cuts := open_groups.pop()) > 2:
                choices.append(cuts)
    if not choices:
        return None
    cuts = min(choices)
    options = [pattern[start + 1 : end] for start, end in pairwise(cuts)]
    return pattern[: cuts[0]], options, pattern[cuts[-1] + 1 :]


def compile_globs(globs: list[str]) -> tuple[Tables, dict[str, int]]:
    """The automaton's tables, and for each glob the positions that mean it matched."""
    literals: defaultdict[str, int] = defaultdict(int)
    one = star = globstar = optional = starts = ends = 0
    endings = dict.fromkeys(globs, 0)
    position = 1
    for glob in endings:
        any_case = glob.startswith(ANY_CASE)
        for pattern in alternatives(glob.removeprefix(ANY_CASE)):
            starts |= position
            for token in _TOKEN.findall(pattern):
                if token == "*":
                    star |= position
                elif token.endswith("*"):
                    globstar |= position
                elif token.startswith("*"):
                    optional |= position
                    globstar |= position << 1
                    literals["/"] |= position << 1
                    position <<= 2
                elif token == "?":
                    one |= position
                    position <<= 1
                else:
                    for character in (token, token.swapcase()) if any_case else token:
                        literals[character] |= position
                    position <<= 1
            endings[glob] |= position
            ends |= position
            position <<= 1
    return (dict(literals), one, star, globstar, optional, starts, ends), endings
