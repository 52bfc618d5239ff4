"""What a line of code declares, told by its shape in any language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from watchtower.census.passages import Setting

_NESTED = r"(?:[^()\[\]]|[(\[](?:[^()\[\]]|[(\[][^()\[\]]*+[)\]])*+[)\]])*+"
# `#[a]`, `[A]`, `[[a]]`, `@a`, `@a(…)`, `__attribute__(…)`, and lines that only prepare the next.
_ATTRIBUTES = re.compile(
    rf"(?:\s*+(?:(?:#!?\[|\[(?=[A-Z\[]|return:)){_NESTED}\]"
    rf"|(?:@(?!interface)[\w.]++(?::\w+)?|__attribute__ ?|__declspec)(?:\({_NESTED}\))?+(?! *[=|])"
    r"|(?:#\s*(?:if|else|endif|pragma)|template ?<|sig \{).*))*+"
)
_MODIFIERS = (
    r"\s*(?:(?:pub(?:\(\w+\))?|public|private|protected|internal|fileprivate|open|export|default"
    r"|static|final|abstract|async|unsafe|override|mutating|extern|inline|declare|sealed|partial"
    r"|readonly|data|suspend|actual|expect)\s+)*+"
)
_NO_KEYWORD = (
    r"(?!(?:if|elif|else|elsif|unless|for|foreach|while|switch|match|case|when|catch|except|with"
    r"|using|lock|synchronized|return|yield|await|throw|raise|new|go|defer|assert|not|and|or)\b)"
)
_SQL = r"(?i:create (?:or replace |unique )?(?:{}) (?:if not exists )?)[\w.\"]*?(\w+)\b(?![.\"]\w)"
_SHAPES = [
    (setting, re.compile(shape))
    for setting, shapes in {
        Setting.TYPE: [
            _MODIFIERS + r"(?:(?:enum )?class|struct|enum|trait|interface|protocol|type|actor"
            r"|module|object|record|impl(?:<.*?>)?(?: .* for)?) (?:\w+::)*(\w++)"
            r"(?! (?!func\()\**\w+ ?[(=;])",
            r"typedef .*?(\w+)\W*$",
            _SQL.format("table|type|view|index"),
        ],
        Setting.FUNCTION: [
            _MODIFIERS + r"(?:(?:const )?fn|func|fun|defp?|function|sub) "
            r"(?:\(.*?\) |<.*?> )?(?:\w+\.)*&?(\w+)",
            _MODIFIERS + r"(init|constructor)\(",
            r"\s*(?:public|private|protected|internal|static)\s[^=(]*?(\w+)(?:<.*>)? ?\(",
            rf"\s*+{_NO_KEYWORD}(?:[\w<>\[\]?:]++[ *&]++)++(\w+)(?:<.*>)? ?\([^;]*$",
            rf"\s*+{_NO_KEYWORD}(\w+) ?\([^()]*\)(?:: .*)? \{{$",
            r"static [\w *]+()$",
            r"(?:export )?const (\w+) = (?:async )?(?:<.*>)?\(",
            _SQL.format("function|procedure|trigger"),
        ],
        Setting.CONSTANT: [
            r"#\s*define (\w+)",
            r"(?:export |pub(?:\(\w+\))? )?(?:const|var|let|static)\b"
            r"[^=:;]*?(\w+)(?:\[.*\])? *[=:;]",
            r"\s*(?:\w+ ){0,2}(?:static (?:final|let|readonly)|final static|(?<=\w )const)\b"
            r"[^=:;]*?(\w+) *[=:;]",
            _MODIFIERS + r"(?:const |let |val )*(_*[A-Z][A-Z\d_]{2,})\b(?::[^=]*)? *=",
        ],
    }.items()
    for shape in shapes
]
_LOOKED_BACK = 300  # lines


class Declared(NamedTuple):
    setting: Setting = Setting.STATEMENT
    name: str = ""


def without_attributes(code: str) -> str:
    attributes = _ATTRIBUTES.match(code)
    if not (attributes and attributes.end()):
        return code
    indent = code[: len(code) - len(code.lstrip(" \t"))]
    return indent + code[attributes.end() :].lstrip()


def declared(code: str) -> Declared:
    """What `code` opens with, once its attributes, annotations and decorators are passed."""
    head = without_attributes(code).partition("\n")[0][:200]
    for setting, shape in _SHAPES:
        if match := shape.match(head):
            return Declared(setting, match[1] or "")
    return Declared()


def introduces(line: str, name: str) -> bool:
    """Whether the line declares `name`, if only as a field, or reads an option of that name."""
    member = rf"^\s+{name}(?: += | +[\w*\[\]]*[*\[.]\S+$)"
    option = rf"^\s*+[^*/#].*\[[\"':]{name}[\"']?\]"
    return declared(line).name == name or bool(re.search(f"{member}|{option}", line))


def signature(code: str) -> str:
    """The first name in `code` that a bracketed list follows, with that list."""
    match = re.match(rf"[^(\n]*?(\w+(?:<[^(]*>)? ?\({_NESTED}\))", code)
    return match[1] if match else ""


def enclosing(lines: list[str], row: int) -> str:
    """The name of the definition that line `row`, counted from 0, is indented under."""
    depth = _indent(lines[row])
    for line in reversed(lines[max(0, row - _LOOKED_BACK) : row]):
        if line.strip()[:1] not in ")]{#/*" and _indent(line) < depth:
            depth = _indent(line)
            if name := declared(line).name:
                return name
    return ""


def cut_between_definitions(lines: list[str], size: int) -> Iterator[range]:
    """Runs of lines of at most `size` characters, each ending where the next is least indented."""
    start = used = 0
    for row, line in enumerate(lines):
        if used + len(line) > size and row > start:
            end = min(
                range(row, start + (row - start) // 4, -1),
                key=lambda n: (
                    bool(lines[n - 1].strip() or not lines[n].strip()),
                    _indent(lines[n]),
                ),
            )
            yield range(start, end)
            start, used = end, sum(len(one) + 1 for one in lines[end:row])
        used += len(line) + 1
    yield range(start, len(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
