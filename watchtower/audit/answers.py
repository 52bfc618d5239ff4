"""Reads what a person types into `prune`, and suggests what they might."""

import re
from collections.abc import Iterable

from watchtower.checklist.globs import matches_by_glob
from watchtower.errors import WatchtowerError
from watchtower.text import one_line

_MENU_ENTRY = re.compile(r"(\w*)\[(\w)\](\w*)")
_GLOB = re.compile(r"""\[?["“]([^"”]*)["”][\],]*|\[?'([^']*)'[\],]*|(\S+?),?(?=\s|$)""")
_NUMBERS = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")


def choice(typed: str, menu: str) -> str | None:
    """The word of a menu such as `[k]eep, se[v]erity`, given its letter or the word itself."""
    answer = typed.strip().lower().removeprefix("fix ")
    for before, letter, after in _MENU_ENTRY.findall(menu):
        word: str = before + letter + after
        if answer == letter or answer.startswith(word):
            return word
    return None


def check_numbers(typed: str, count: int) -> set[int]:
    """`2, 5-7` as the numbers that it names."""
    numbers: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", typed).replace(",", " ").split() or [""]:
        span = _NUMBERS.fullmatch(part)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= count:
            raise WatchtowerError(f"{part!r} names no check; use numbers from 1 to {count}")
        numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return numbers


def globs(typed: str) -> list[str]:
    """Bare, quoted, or pasted as a YAML list."""
    found = ("".join(groups).strip() for groups in _GLOB.findall(one_line(typed)))
    if result := [glob for glob in dict.fromkeys(found) if glob not in ("", ",", "[", "]")]:
        return result
    raise WatchtowerError("a dimension needs a glob; give at least one")


def as_typed(globs: Iterable[str]) -> str:
    return " ".join(f'"{one_line(glob)}"' if " " in glob else one_line(glob) for glob in globs)


def suggested_globs(current: tuple[str, ...], tracked: list[str]) -> list[str]:
    """The globs that work, and for a dead one the same folder or file wherever it is now."""
    options = {glob: _loosened(glob) for glob in current}
    live = matches_by_glob([one for group in options.values() for one in group], tracked)
    found = (next(filter(live.__contains__, group), None) for group in options.values())
    return list(dict.fromkeys(filter(None, found)))


def _loosened(glob: str) -> list[str]:
    """`a/b/**` may have become `**/a/b/**` or `**/b/**`, but `**/**` would match anything."""
    parts = [] if "{" in glob else glob.removeprefix("./").split("/")
    tails = ["/".join(parts[n:]) for n, part in enumerate(parts) if part and "*" not in part]
    return [glob, *(f"**/{tail}" for tail in tails[-5:])]
