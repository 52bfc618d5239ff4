"""Whether one change takes back another, judged by their text."""

import re
from collections import Counter
from itertools import pairwise

from watchtower.lens.inference.acts import Act
from watchtower.transcripts.steps import Kind

_SUBSTITUTION = re.compile(r"(?<![\w/])s([/|#])(.+?)\1(.*?)\1")
_WORD = re.compile(r"\w+")
_SMALL = 300  # characters


def takes_back(later: Act, earlier: Act) -> bool:
    """Both change the same file. To improve on a change is not to take it back."""
    if later.kind is Kind.COMMAND:
        return _deletes(later, earlier) or _substitutes_back(later, earlier)
    if earlier.kind is Kind.COMMAND:
        return any(
            before in later.new and after in later.old and after not in later.new
            for before, after in _substitutions(earlier)
        )
    if not earlier.added:
        moved = later.position == earlier.position + 1
        return bool(earlier.removed) and not moved and _restores(later, earlier)
    touched = [line for line in earlier.added if line in later.old or not later.old]
    gone = [line for line in touched if line not in later.new]
    if 2 * len(gone) <= len(earlier.added):
        return _swaps_back(later.old, later.new, earlier) or _mirrors(later, earlier)
    if earlier.removed:
        return _restores(later, earlier)
    return len(later.added) < len(gone) if later.old else bool(earlier.old)


def does_nothing_else(later: Act, earlier: Act) -> bool:
    return later.kind is Kind.COMMAND or not later.old or len(later.added) <= len(earlier.removed)


def _restores(later: Act, earlier: Act) -> bool:
    return all(line in later.new for line in earlier.removed)


def _swaps_back(old: str, new: str, earlier: Act) -> bool:
    """Replacing `old` with `new` in what `earlier` wrote gives what was there before."""
    if not old or old not in earlier.new:
        return False
    return earlier.new.replace(old, new).split() == earlier.old.split()


def _mirrors(later: Act, earlier: Act) -> bool:
    """Two small edits that quote different surroundings, and trade the very same words."""
    if not 0 < len(later.old) < _SMALL or len(later.new + earlier.old + earlier.new) > 2 * _SMALL:
        return False
    before, fixed, found, after = (
        _WORD.findall(text) for text in (earlier.old, earlier.new, later.old, later.new)
    )
    brought = Counter(fixed) - Counter(before)
    if not brought or Counter(before + found) != Counter(fixed + after):
        return False
    return any(brought.keys() & pair for pair in set(pairwise(fixed)) & set(pairwise(found)))


def _deletes(later: Act, earlier: Act) -> bool:
    removals = [call for call in later.calls if "rm" in (call.program, call.git)]
    deleted = (path for call in removals for path in call.written)
    return any(path.endswith("/" + earlier.paths[0]) for path in deleted)


def _substitutes_back(later: Act, earlier: Act) -> bool:
    swaps = _substitutions(later)
    if earlier.kind is Kind.COMMAND:
        return any((after, before) in swaps for before, after in _substitutions(earlier))
    return any(_swaps_back(before, after, earlier) for before, after in swaps)


def _substitutions(act: Act) -> list[tuple[str, str]]:
    scripts = _SUBSTITUTION.findall(act.text)
    return [(before.replace("\\", ""), after.replace("\\", "")) for _, before, after in scripts]
