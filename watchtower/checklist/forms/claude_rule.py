"""`.claude/rules`, as Claude Code was seen to read them. tests/e2e compares the two."""

import re
from contextlib import suppress

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from watchtower.checklist.document import Fault, compose
from watchtower.checklist.forms.dialects import split_at_commas
from watchtower.checklist.forms.front_matter import FRONT_MATTER
from watchtower.checklist.forms.source import Source, is_everything
from watchtower.checklist.model import Dimension, Spelling

_ALWAYS = "it loads this rule in every session"
_VALUE_WITH_SYNTAX = re.compile(
    r"^([\w-]+:)[ \t]+(?!([\"']).*\2[ \t]*$)(.*(?:[{}\[\]*&#!|>%@`]|: ).*)$", re.M
)
_NAMES_FILES = re.compile(r"\.[\w{},]+$|/\*$")


def read(source: Source) -> list[Dimension]:
    source.note_foreign_keys("Claude Code", "paths", _ALWAYS)
    meant, globs = source.globs("paths"), _paths(source.text)
    if not is_everything(meant) and {one.text for one in meant} != {one.text for one in globs}:
        outcome = "it reads other globs than these" if globs else _ALWAYS
        source.ignore(
            source.fields["paths"].line,
            f"Claude Code cannot read this front matter as a YAML list, so {outcome}; "
            'start the file with `---`, and write each glob on a line of its own: `- "GLOB"`',
        )
    for glob in [glob for glob in globs if _leaves_out_nothing(glob.text, globs)]:
        globs.remove(glob)
        source.ignore(
            glob.line,
            f"Claude Code still loads this rule for `{glob.text[1:]}`: `!` leaves out only files, "
            "and only from globs for files; end every glob with a file pattern, as in `**/*.ts`",
        )
    return [source.scoped(globs, "claude-code", "copilot-cli")]


def _paths(text: str) -> list[Spelling]:
    block = FRONT_MATTER.match(text) if text.startswith("---") else None
    settings = _parse(block[1]) if block else None
    pairs = settings.value if isinstance(settings, MappingNode) else ()
    value = next((value for key, value in pairs if key.value == "paths"), None)
    return [
        Spelling(glob, node.start_mark.line + 2)
        for node in (value.value if isinstance(value, SequenceNode) else [value])
        if isinstance(node, ScalarNode) and not node.tag.endswith(":null")
        for glob in split_at_commas(node.value)
    ]


def _parse(yaml: str) -> Node | None:
    """If it is not YAML, the client tries once more with each `key: value` in quotes."""

    def quoted(row: re.Match[str]) -> str:
        with suppress(Fault):
            if row[3].startswith("[") and compose(row[3].encode()):
                return row[0]
        value = row[3].replace("'", "''")
        return f"{row[1]} '{value}'"

    for attempt in (yaml, _VALUE_WITH_SYNTAX.sub(quoted, yaml.replace("\t", "  "))):
        with suppress(Fault):
            return compose(attempt.encode())
    return None


def _leaves_out_nothing(text: str, globs: list[Spelling]) -> bool:
    """As in `.gitignore`, `!` cannot undo a match of a folder above, nor reach into a folder."""
    wanted = [glob.text for glob in globs if not glob.text.startswith("!")]
    if not text.startswith("!") or not wanted or any(one.endswith("/*") for one in wanted):
        return False
    return not (_NAMES_FILES.search(text) and any(map(_NAMES_FILES.search, wanted)))
