"""Each form of rule file: how its name is recognised, and how its own tool scopes it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.document import compose
from watchtower.checklist.forms import dialects
from watchtower.checklist.forms.dialects import Dialect, left_out_by, translate
from watchtower.checklist.forms.front_matter import Field, read_front_matter
from watchtower.checklist.forms.items import as_check, listed_checks, template_checks
from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import (
    CHARACTERS_PER_TOKEN,
    Dimension,
    Form,
    IgnoredScope,
    RuleFile,
    Spelling,
)
from watchtower.checklist.reader import last_line
from watchtower.text import one_line

_SCOPE_KEYS = ("paths", "globs", "applyTo", "path", "glob", "apply_to", "applyto", "appliesTo")
# The clients that load each file of instructions for a folder. Claude Code reads AGENTS.md only
# where there is no CLAUDE.md; `include` adds it where a link or an import makes sure.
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


@dataclass
class Source:
    """A rule file while it is being read."""

    name: str
    folder: str  # the one that its scope is relative to: empty, or ending in a slash
    form: Form
    text: str
    fields: dict[str, Field]
    ignored: list[IgnoredScope] = field(default_factory=list)

    def globs(self, key: str) -> list[Spelling]:
        return self.fields[key].values(split=True) if key in self.fields else []

    def ignore(self, line: int, detail: str) -> None:
        self.ignored.append(IgnoredScope(line, detail))

    def note_foreign_keys(self, tool: str, own: str, outcome: str) -> None:
        """A scope under another tool's key, where the file has none under its own."""
        for key in _SCOPE_KEYS:
            if key != own and not self.globs(own) and not _is_everything(self.globs(key)):
                detail = f"{tool} ignores `{key}:`, so {outcome}; write `{own}:`"
                self.ignore(self.fields[key].line, detail)

    def everywhere(self, *loaded_by: str) -> Dimension:
        """Its checks, for every change in its folder."""
        read = template_checks if self.form == "template" else listed_checks
        return Dimension(
            name=one_line(self.name),
            severity="moderate",
            paths=(path_as_glob(self.folder) + "**",),
            checks=read(self.text),
            line=1,
            file=self.name,
            form=self.form,
            always_on=True,
            loaded_by=loaded_by,
            tokens=len(self.text) // CHARACTERS_PER_TOKEN,
        )

    def scoped(self, globs: list[Spelling], dialect: Dialect, *loaded_by: str) -> Dimension:
        whole = self.everywhere(*loaded_by)
        return whole if _is_everything(globs) else _with_scope(whole, globs, dialect, self.folder)


def _is_everything(globs: list[Spelling]) -> bool:
    return not globs or (
        any(glob.text in ("**", "**/*") for glob in globs)
        and not any(glob.text.startswith("!") for glob in globs)
    )


def _with_scope(
    dimension: Dimension, globs: Iterable[Spelling], dialect: Dialect, folder: str = ""
) -> Dimension:
    paths: dict[str, Spelling] = {}
    exclude: dict[str, Spelling] = {}
    for glob in globs:
        negated = glob.text.startswith("!") and not glob.text.startswith("!(")
        translated = translate(glob.text[1:] if negated else glob.text, dialect, folder)
        (exclude if negated else paths).setdefault(translated, glob)
        if not negated and dialect is not dialects.gitignore and (rest := left_out_by(glob.text)):
            exclude[translate(rest, dialect, folder)] = glob
    everything = dimension.paths if exclude and dialect is not dialects.gitignore else ()
    return replace(
        dimension,
        paths=tuple(paths) or everything,
        exclude=tuple(exclude),
        spellings=exclude | paths,
        always_on=False,
    )


def _claude_rule(source: Source) -> list[Dimension]:
    source.note_foreign_keys("Claude Code", "paths", "it loads this rule in every session")
    return [source.scoped(source.globs("paths"), dialects.gitignore, "claude-code", "copilot-cli")]


def _cursor_rule(source: Source) -> list[Dimension]:
    globs = source.globs("globs")
    loaded_by = ("cursor",) if source.name.endswith((".mdc", "/RULE.md")) else ()
    if not loaded_by and source.fields.keys() & {"globs", "alwaysApply", "description"}:
        source.ignore(1, "Cursor reads only `.mdc` files here, so it never loads this; rename it")
    if "alwaysApply" in source.fields and source.fields["alwaysApply"].word == "true":
        if loaded_by and not _is_everything(globs):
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
    return [source.scoped(globs, dialects.cursor, *loaded_by)]


def _copilot_instructions(source: Source) -> list[Dimension]:
    loaded_by = ("copilot-cli",) if source.name.endswith(".instructions.md") else ()
    if not loaded_by and "applyTo" in source.fields:
        source.ignore(1, "Copilot reads only `*.instructions.md` files here; rename this one")
    source.note_foreign_keys("Copilot", "applyTo", "this file has no scope")
    return [source.scoped(source.globs("applyTo"), dialects.minimatch_by_name, *loaded_by)]


def _instructions(source: Source) -> list[Dimension]:
    return [source.everywhere(*_INSTRUCTIONS[source.name.removeprefix(source.folder)])]


def _for_every_change(source: Source) -> list[Dimension]:
    return [source.everywhere()]


def _coderabbit(source: Source) -> list[Dimension]:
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
        scoped = _with_scope(dimension, [glob], dialects.minimatch)
        found[name] = replace(scoped, always_on=_is_everything([glob]))
    return list(found.values())


def _value(node: Node | None, key: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for name, value in pairs if name.value == key), None)


def _markdown(source: Source) -> list[Dimension]:
    """No tool loads it, so its checks are listed even when they apply to every change."""
    globs = next(filter(None, map(source.globs, _SCOPE_KEYS)), [])
    return [replace(source.scoped(globs, dialects.ours), always_on=False)]


_FOLDER = r"(?P<folder>(?:[^/]+/)*?)"
READERS: tuple[tuple[Form, str, Callable[[Source], list[Dimension]]], ...] = (
    ("claude-rule", _FOLDER + r"\.claude/rules/.+\.md", _claude_rule),
    ("cursor-rule", _FOLDER + r"\.cursor/rules/.+\.mdc?", _cursor_rule),
    ("copilot-instructions", _FOLDER + r"\.github/instructions/.+\.md", _copilot_instructions),
    ("instructions", _FOLDER + f"(?:{'|'.join(map(re.escape, _INSTRUCTIONS))})", _instructions),
    ("bugbot", _FOLDER + r"\.cursor/BUGBOT\.md", _for_every_change),
    ("bugbot", _FOLDER + r"BUGBOT\.md", _for_every_change),
    ("coderabbit", r"(?:.*/)?\.?coderabbit\.ya?ml", _coderabbit),
    ("template", r"(?i)(?:.*/)?(?:pull|merge)_request_templates?(?:[./].+)?", _for_every_change),
    ("markdown", r".+", _markdown),
)


def read_rule_file(name: str, text: str) -> RuleFile:
    matches = ((form, re.fullmatch(pattern, name, re.S), read) for form, pattern, read in READERS)
    form, match, read = next((form, match, read) for form, match, read in matches if match)
    source = Source(name, match.groupdict().get("folder", ""), form, text, read_front_matter(text))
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
