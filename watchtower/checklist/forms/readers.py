"""Each form of rule file: how its name is recognised, and how its own tool scopes it."""

import re
from collections.abc import Callable
from dataclasses import replace

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.forms import claude_rule, coderabbit
from watchtower.checklist.forms.front_matter import Field, read_front_matter
from watchtower.checklist.forms.source import SCOPE_KEYS, Source, is_everything
from watchtower.checklist.model import (
    Dimension,
    Form,
    RuleFile,
)
from watchtower.errors import WatchtowerError

MAX_LINES = 5_000

_MOST_LISTED_EVERY_TIME = 10
# The clients that load each file of instructions for a folder. Claude Code reads AGENTS.md only
# where there is no CLAUDE.md; `include` adds it there, and for a link or an import.
_INSTRUCTIONS = {
    "AGENTS.md": ("codex", "copilot-cli", "cursor", "opencode"),
    "AGENTS.override.md": ("codex",),
    "CLAUDE.md": ("claude-code", "copilot-cli"),
    "CLAUDE.local.md": ("claude-code",),
    ".claude/CLAUDE.md": ("claude-code",),
    "GEMINI.md": ("copilot-cli", "gemini-cli"),
    ".cursorrules": ("cursor",),
    ".github/copilot-instructions.md": ("copilot-cli",),
}


def _cursor_rule(source: Source) -> list[Dimension]:
    globs = source.globs("globs")
    loaded_by = ("cursor",) if source.name.endswith((".mdc", "/RULE.md")) else ()
    if not loaded_by and source.fields.keys() & {"globs", "alwaysApply", "description"}:
        source.ignore(1, "Cursor reads only `.mdc` files here, so it never loads this; rename it")
    if "alwaysApply" in source.fields and source.fields["alwaysApply"].word == "true":
        if loaded_by and not is_everything(globs):
            source.ignore(
                source.fields["globs"].line,
                "Cursor ignores `globs:` under `alwaysApply: true`, so it loads this rule in "
                "every session; remove one of the two",
            )
        return [source.everywhere(*loaded_by)]
    source.note_foreign_keys("Cursor", "globs", "no file attaches this rule")
    if not globs:
        return [replace(source.everywhere(*loaded_by), paths=(), always_on=False)]
    # In a subfolder's rules, people write globs both from that folder and from the root.
    if all(glob.text.lstrip("!").startswith(source.folder) for glob in globs):
        source.folder = ""
    return [source.scoped(globs, *loaded_by)]


def _copilot_instructions(source: Source) -> list[Dimension]:
    loaded_by = ("copilot-cli",) if source.name.endswith(".instructions.md") else ()
    if not loaded_by and "applyTo" in source.fields:
        source.ignore(1, "Copilot reads only `*.instructions.md` files here; rename this one")
    source.note_foreign_keys("Copilot", "applyTo", "this file has no scope")
    return [source.scoped(source.globs("applyTo"), *loaded_by)]


def _instructions(source: Source) -> list[Dimension]:
    return [source.everywhere(*_INSTRUCTIONS[source.name.removeprefix(source.folder)])]


def _for_every_change(source: Source) -> list[Dimension]:
    return [source.everywhere()]


def _markdown(source: Source) -> list[Dimension]:
    """No tool shows it to anyone, so a short one is listed even if it applies to every change."""
    dimension = source.scoped(next(filter(None, map(source.globs, SCOPE_KEYS)), []))
    is_long = len(dimension.checks) > _MOST_LISTED_EVERY_TIME
    return [replace(dimension, always_on=dimension.always_on and is_long)]


_FOLDER = r"(?P<folder>(?:[^/]+/)*?)"
READERS: tuple[tuple[Form, str, Callable[[Source], list[Dimension]]], ...] = (
    ("claude-rule", _FOLDER + r"\.claude/rules/.+\.md", claude_rule.read),
    ("cursor-rule", _FOLDER + r"\.cursor/rules/.+\.mdc?", _cursor_rule),
    ("copilot-instructions", _FOLDER + r"\.github/instructions/.+\.md", _copilot_instructions),
    ("instructions", _FOLDER + f"(?:{'|'.join(map(re.escape, _INSTRUCTIONS))})", _instructions),
    ("bugbot", _FOLDER + r"\.cursor/BUGBOT\.md", _for_every_change),
    ("bugbot", _FOLDER + r"BUGBOT\.md", _for_every_change),
    ("coderabbit", r"(?:.*/)?\.?coderabbit\.ya?ml", coderabbit.read),
    ("template", r"(?i)(?:.*/)?(?:pull|merge)_request_templates?(?:[./].+)?", _for_every_change),
    ("markdown", r".+", _markdown),
)


def reader_of(name: str) -> tuple[Form, str, Callable[[Source], list[Dimension]]]:
    """Its form, the folder that its scope is relative to, and its reader."""
    matches = ((form, re.fullmatch(pattern, name, re.S), read) for form, pattern, read in READERS)
    form, match, read = next((form, match, read) for form, match, read in matches if match)
    return form, match.groupdict().get("folder", ""), read


def read_rule_file(name: str, text: str) -> RuleFile:
    if text.count("\n") > MAX_LINES:
        raise WatchtowerError(f"over the limit of {MAX_LINES:,} lines; split it")
    form, folder, read = reader_of(name)
    source = Source(name, folder, form, text, read_front_matter(text))
    dimensions = tuple(_with_our_keys(dimension, source) for dimension in read(source))
    return RuleFile(name, form, text, dimensions, tuple(source.ignored))


def _with_our_keys(dimension: Dimension, source: Source) -> Dimension:
    """Front matter may also hold keys of the checklist's own, which other tools ignore."""
    severity = source.fields.get("severity", Field(0)).word
    return replace(
        dimension,
        severity=severity if severity in SEVERITIES else dimension.severity,
        contains=tuple(one.text for one in source.fields.get("contains", Field(0)).values()),
        unless_changed=tuple(one.text for one in source.globs("unless_changed")),
    )
