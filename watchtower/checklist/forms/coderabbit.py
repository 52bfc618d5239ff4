"""`.coderabbit.yaml`: one dimension for each entry of `reviews.path_instructions`."""

from dataclasses import replace

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from watchtower.checklist.document import compose
from watchtower.checklist.forms.items import as_check, listed_checks
from watchtower.checklist.forms.source import Source, is_everything, with_scope
from watchtower.checklist.model import (
    CHARACTERS_PER_TOKEN,
    Dimension,
    Spelling,
)
from watchtower.checklist.reader import last_line
from watchtower.text import one_line


def read(source: Source) -> list[Dimension]:
    settings = compose(source.text.encode())
    if misplaced := _value(settings, "path_instructions"):
        detail = "CodeRabbit ignores `path_instructions` here; indent it under `reviews:`"
        source.ignore(misplaced.start_mark.line + 1, detail)
    entries = _value(_value(settings, "reviews"), "path_instructions")
    found: dict[str, Dimension] = {}
    for entry in entries.value if isinstance(entries, SequenceNode) else ():
        path, text = _value(entry, "path"), _value(entry, "instructions")
        if not isinstance(path, ScalarNode) or not isinstance(text, ScalarNode):
            continue
        first, last = text.start_mark.line + 1, last_line(text)
        checks = listed_checks(text.value, first)
        if text.style != "|":  # the lines of the text are not those of the file
            checks = tuple(replace(check, line=first, last_line=last) for check in checks)
        if not checks and text.value.strip():
            checks = (as_check(text.value, first, last),)
        name = one_line(f"{source.name}#{path.value}")
        if earlier := found.get(name):
            found[name] = replace(earlier, checks=earlier.checks + checks)
            continue
        glob = Spelling(path.value.strip(), path.start_mark.line + 1)
        dimension = Dimension(
            name=name,
            severity="moderate",
            paths=("**",),
            checks=checks,
            line=entry.start_mark.line + 1,
            file=source.name,
            form="coderabbit",
            tokens=len(text.value) // CHARACTERS_PER_TOKEN,
        )
        scoped = with_scope(dimension, [glob])
        found[name] = replace(scoped, always_on=is_everything([glob]))
    return list(found.values())


def _value(node: Node | None, key: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for name, value in pairs if name.value == key), None)
