"""Finds the rule files that a project already has, for `init` to include."""

import json
import re
from dataclasses import replace
from pathlib import Path

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.include import imported_names, places, selected, with_rule_files
from watchtower.checklist.location import find_files
from watchtower.checklist.model import Checklist, RuleFile
from watchtower.paths import is_vendored

# Each is offered if it matches a file, and as `**/GLOB` if a subfolder has one too.
_AT_ANY_DEPTH = (
    ".claude/rules/**/*.md",
    "AGENTS.md",
    "CLAUDE.md",
    "GEMINI.md",
    ".cursor/rules/**/*.mdc",
    ".cursor/rules/**/*.md",
    ".cursor/BUGBOT.md",
)
_AT_THE_ROOT = (
    ".cursorrules",
    ".github/copilot-instructions.md",
    ".github/instructions/**/*.md",
    ".coderabbit.yaml",
    ".coderabbit.yml",
    ".gitlab/merge_request_templates/*.md",
)
_REVIEW_SKILLS = ".{agents,claude}/skills/*review*/**/*checklist*.md"
# Offered by their own names, which vary in case and place.
_BY_NAME = (
    "{,docs/,.github/}{pull_request_template,PULL_REQUEST_TEMPLATE}{,.md,.txt,/*.md}",
    "**/*{review,security}{-,_}checklist*.md",
    "{,docs/,.github/}{,pr-,pr_,qa-,qa_}checklist.md",
    _REVIEW_SKILLS,
)
_SAMPLES = re.compile(r"(?:^|/)(?:testdata|_*fixtures_*|templates?|examples?|archive|skills)/")
_FEWEST_TOKENS = 50


def find_rule_files(root: Path, beside: Checklist | None = None) -> Checklist:
    """A checklist of the rule files that have checks, and that `beside` does not include yet.

    Its `include` holds the globs to write.
    """
    everywhere = [*(f"**/{glob}" for glob in _AT_ANY_DEPTH), *_AT_ANY_DEPTH, *_AT_THE_ROOT]
    wanted = [*places(everywhere), ("", ".md"), (".github/", ""), ("", ".txt")]
    found = find_files(str(root), wanted, untracked=True)
    known = set(selected(beside.include, found)) if beside else set()
    foreign = set(filter(_is_foreign, found))
    foreign -= set(selected([*_AT_ANY_DEPTH, *_AT_THE_ROOT, _REVIEW_SKILLS], found))
    own = [name for name in found if name not in foreign]

    def read(globs: list[str]) -> Checklist:
        return with_rule_files(Checklist({}, dict.fromkeys(globs, 0)), root, found)

    globs = [f"**/{glob}" if _is_nested(glob, own) else glob for glob in _AT_ANY_DEPTH]
    lowered = {name.lower(): name for name in own}
    by_name = selected([glob.lower() for glob in _BY_NAME], lowered)
    globs += [*_AT_THE_ROOT, *(path_as_glob(lowered[name]) for name in by_name)]
    left_out = [f"!{_foreign_folder(name)}" for name in selected(globs, sorted(foreign))]
    files = read([*globs, *left_out]).rule_files.values()
    imports = (name for one in files if one.form == "instructions" for name in imported_names(one))
    globs += [path_as_glob(name) for name in imports if name in own and not selected(globs, [name])]

    checklist = read([*globs, *left_out])
    useful = {one.file for one in checklist.dimensions.values()}
    useful |= {one.name for one in checklist.rule_files.values() if _is_worth_checking(one)}
    useful |= {link for name in useful for link in checklist.rule_files[name].links}
    globs = list(dict.fromkeys(glob for glob in globs if selected([glob], useful - known)))
    left_out = [glob for glob in left_out if selected(globs, selected([glob[1:]], foreign))]
    checklist = read([*globs, *left_out])
    new = {name: one for name, one in checklist.dimensions.items() if one.file not in known}
    return replace(checklist, dimensions=new)


def include_lines(found: Checklist) -> str:
    """The YAML that includes them."""
    rows = (f"  - {json.dumps(glob, ensure_ascii=False)}\n" for glob in found.include)
    return "include:\n" + "".join(rows)


def _is_worth_checking(file: RuleFile) -> bool:
    """Instructions in prose have no checks, but can still name what is gone, or import others."""
    loaded = (one for one in file.dimensions if one.loaded_by or one.form == "bugbot")
    imports = file.form == "instructions" and imported_names(file)
    return bool(file.ignored_scopes or imports) or any(
        one.tokens >= _FEWEST_TOKENS for one in loaded
    )


def _is_nested(glob: str, names: list[str]) -> bool:
    return bool(selected([f"*/**/{glob}"], names))


def _is_foreign(path: str) -> bool:
    """Its rules were written for some other project."""
    return is_vendored(path) or bool(_SAMPLES.search(path))


def _foreign_folder(name: str) -> str:
    folders = (name[: cut + 1] for cut, character in enumerate(name) if character == "/")
    return path_as_glob(next(filter(_is_foreign, folders)))
