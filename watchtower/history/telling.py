"""Finds the text that tells one kind of change to a file from the others."""

import re
from collections import Counter
from collections.abc import Iterator

from watchtower.history.fixes import Edit

_FEWEST = 8  # changes; many texts are tried, so a few would agree by chance
_LEAST_SHARE = 0.65

# What opens a declaration: an option, a key, a call, a decorator or a macro.
_OPENER = re.compile(r"""\w+[ (]["']--|@[\w.]+|^\w+:|\b[A-Za-z][\w.]{3,}\(|^[A-Z]+_[A-Z_]+(?= )""")
# What openers of one sort have in common, such as `Field(` or `@db.`.
_SORT = re.compile(r"(?:Field|Column|Option|Argument)\($|^@\w+\.")
_IN_ANY_CODE = re.compile(r"(?i)err|append|print|format|^(?:else|try|some|func|self|into|derive)\b")


def telling_texts(
    edits: dict[int, list[Edit]], wanted: set[int]
) -> Iterator[tuple[str, list[int]]]:
    """Texts that many `wanted` changes add and few others touch, with the changes that do."""
    code = {
        number: "\n".join(line for one in own for line in one.lines)
        for number, own in edits.items()
    }
    added = Counter(text for number in sorted(wanted) for text in _openers(edits[number]))
    for text, times in sorted(added.items(), key=lambda item: (-item[1], -len(item[0]))):
        if times < max(_FEWEST, len(wanted) / 5):
            break
        holding = sorted(number for number, lines in code.items() if text in lines)
        if len(wanted.intersection(holding)) >= _LEAST_SHARE * len(holding):
            yield text, holding


def _openers(edits: list[Edit]) -> list[str]:
    """Those of which there are more than before."""
    added = Counter(text for one in edits for line in one.added for text in _OPENER.findall(line))
    added.subtract(text for one in edits for line in one.removed for text in _OPENER.findall(line))
    found = {text for text in +added if not _IN_ANY_CODE.search(text)}
    return sorted(found.union(*map(_SORT.findall, found)))
