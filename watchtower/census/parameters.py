"""Parameters that a function's documentation describes, and that it does not take."""

import re
from collections.abc import Iterator

from watchtower.census import symbols
from watchtower.census.candidates import Gap
from watchtower.census.passages import Setting

_LONGEST = 200  # lines, of a comment or a signature
_BRACED_TYPE = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\} +\[?"
_PHP_TYPE = r"(?:[^$(\s]+(?:(?<=[,:|]) [^$(\s]+)* +)?[&.]*\$"
_NO_TYPE = r"(?![A-Z][a-z]* |.*[$\\])"  # a capital starts a type or a sentence
_TAG = re.compile(
    rf"@param +(?:{_BRACED_TYPE}|{_PHP_TYPE}|{_NO_TYPE})(?!\d)(\w+)(?![\w.\[<])"
    r"|<param name=\"(\w+)|:param (?:\w+ )?(\w+):"
)
# Docstrings in the styles of Google and NumPy list them under a heading.
_HEADING = re.compile(r"( +)[A-Z]\w+(?: \w+)?:?$")
_ENTRY = re.compile(r"( +)([a-z_]\w*)(?: \(.*\))? ?:(?: |$)")
_DEFINITION = re.compile(r"\s*(?:async def|def|class) ")
_COMMENT = re.compile(r"\s*(?:/?\*|//|#(?!\[))")
_KEYWORDS = ("function", "static", "async", "virtual", "override", "abstract")
_TAKES_ANY_NAME = re.compile(r"\*\*|[(,]\s*\*\w|\.\.\.|[(,]\s*[{\[]|\(\s*\)")


def not_taken(lines: list[str], prose_rows: set[int]) -> Iterator[tuple[int, Gap]]:
    if any("@overload" in lines[row] for row in prose_rows):
        return
    for row, name in _described(lines, prose_rows):
        if _COMMENT.match(lines[row]):
            below = range(row, min(len(lines), row + _LONGEST))
            start = next((n for n in below if not _COMMENT.match(lines[n])), row)
        else:
            above = range(row, max(-1, row - _LONGEST), -1)
            # A docstring follows its definition at once; other strings document something else.
            last = next((n for n in above if n not in prose_rows and lines[n].strip()), row)
            heads = (n for n in above if _DEFINITION.match(lines[n]))
            start = next(heads, row) if lines[last].rstrip().endswith(":") else row
        code = symbols.without_attributes("\n".join(lines[start : start + _LONGEST]))
        (setting, function), signature = symbols.declared(code), symbols.signature(code)
        # Before a tuple that is returned, a modifier looks like a function's name.
        is_named = function not in _KEYWORDS and setting is Setting.FUNCTION
        is_known = is_named and signature and start not in prose_rows
        if is_known and not _TAKES_ANY_NAME.search(signature) and not _has(signature, name):
            claim = f"`{function}` is documented with a parameter `{name}` that it does not take."
            seen = f"Line {start + 1} declares `{' '.join(signature.split())[:160]}`."
            yield row, Gap("outdated", 2.2, claim, seen, f"Correct or remove the entry `{name}`.")


def _described(lines: list[str], prose_rows: set[int]) -> Iterator[tuple[int, str]]:
    indent = None  # of the entries under the current heading
    for row in sorted(prose_rows):
        line = lines[row][:400]
        indent = indent if row - 1 in prose_rows else None
        if tag := _TAG.search(line):
            yield row, tag[tag.lastindex or 0]
        elif heading := _HEADING.match(line):
            is_list = line.strip() in ("Args:", "Arguments:", "Parameters")
            indent = len(heading[1]) + 4 * line.endswith(":") if is_list else None
        elif (entry := _ENTRY.match(line)) and len(entry[1]) == indent:
            yield row, entry[2]


def _has(signature: str, name: str) -> bool:
    is_keywords = name in ("opts", "options") and ": " in signature
    taken = {word.strip("_") for word in re.findall(r"\w+", signature.lower())}
    return is_keywords or name.lower().strip("_") in taken
