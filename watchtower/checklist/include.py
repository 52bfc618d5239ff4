"""Finds the rule files that a checklist includes, and makes them its dimensions."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from watchtower.checklist.document import Fault
from watchtower.checklist.globs import alternatives, matches_by_glob
from watchtower.checklist.location import MAX_BYTES, Place, Stamp, find_files
from watchtower.checklist.model import Checklist, Dimension, RuleFile
from watchtower.checklist.reader import MAX_DIMENSIONS, MAX_GLOB_CHARACTERS
from watchtower.errors import WatchtowerError
from watchtower.git import guard
from watchtower.git.spawn import git_output
from watchtower.paths import folder_of
from watchtower.text import one_line

MAX_RULE_FILES = 300
MAX_TOTAL_BYTES = 2 * 1024 * 1024

# Gives a file's bytes, and its name with links followed.
Opener = Callable[[], tuple[bytes, str]]

_CLAUDES_OWN = ("CLAUDE.md", ".claude/CLAUDE.md")  # with neither, Claude Code reads AGENTS.md
_CODE = re.compile(r"(?ms)^[ \t]*```.*?^[ \t]*```|`[^`\n]*`")
_IMPORT = re.compile(r"(?<!\S)@([\w./-]*\w)")


def places(include: Iterable[str]) -> list[Place]:
    """Where to look for these globs' files. More may be found there than the globs match."""
    patterns = [one for glob in include if glob[0] != "!" for one in alternatives(glob)]
    # What `**/` matches at the root is found even if git ignores it.
    patterns += [one[3:] for one in patterns if re.match(r"\*\*/[^*?]", one)]
    found = []
    for pattern in patterns:
        start, *rest = re.split(r"(?:\*\*/|[*?])+", pattern)
        found.append((folder_of(f"{start}x"), "*".join(rest)) if rest else (pattern, ""))
    found += [(name, "") for name in _CLAUDES_OWN if found]
    return [place for place in dict.fromkeys(found) if ".." not in place[0].split("/")]


def selected(include: Iterable[str], names: Iterable[str]) -> list[str]:
    """In the order of the globs. One that starts with `!` leaves files out."""
    globs = list(include)
    matches = matches_by_glob((glob.removeprefix("!") for glob in globs), names)
    left_out = {name for glob in globs if glob[0] == "!" for name in matches.get(glob[1:], ())}
    ordered = (name for glob in globs for name in sorted(matches.get(glob, ())))
    return [name for name in dict.fromkeys(ordered) if name not in left_out]


def with_rule_files(
    checklist: Checklist, root: Path, found: dict[str, Stamp] | None = None
) -> Checklist:
    """With the included files as they are in the working tree at `root`."""
    if not checklist.include:
        return checklist
    if found is None:
        found = find_files(str(root), places(checklist.include), untracked=True)
    openers = {name: partial(open_file, root, name, stamp) for name, stamp in found.items()}
    return assemble(checklist, openers)


def open_file(root: Path, name: str, stamp: Stamp) -> tuple[bytes, str]:
    if isinstance(stamp, str):
        return read_blob(root, name, stamp), name
    real = Path(os.path.relpath(guard.resolve(root, name), os.path.realpath(root))).as_posix()
    return guard.read(root, name, MAX_BYTES), real


def read_blob(root: Path, name: str, blob: str) -> bytes:
    size = git_output(str(root), ("cat-file", "-s", blob))
    if size and int(size) > MAX_BYTES:
        raise guard.TooLarge(name, f"larger than {MAX_BYTES // 1024} KiB; make it smaller")
    content = size and git_output(str(root), ("cat-file", "blob", blob))
    if content is None:
        raise guard.Refused(name, "git does not have its content; fetch it")
    return content


def assemble(checklist: Checklist, openers: Mapping[str, Opener]) -> Checklist:
    """A file that cannot be used is set aside with a warning, and the others still count."""
    skipped: dict[str, str] = {}
    files = _read_files(selected(checklist.include, openers), openers, skipped)
    if "AGENTS.md" in files and not any(name in openers for name in _CLAUDES_OWN):
        files["AGENTS.md"] = _also_loaded_by(files["AGENTS.md"], ["claude-code"])
    _follow_imports(files)
    dimensions = dict(checklist.dimensions)
    glob_characters = 0
    for name, file in list(files.items()):
        usable = {one.name: one for one in file.dimensions if one.checks}
        glob_characters += sum(map(_glob_characters, usable.values()))
        if usable.keys() & dimensions.keys():
            skipped[name] = f"{name}: the checklist has a dimension of that name; rename it"
        elif len(dimensions) + len(usable) > MAX_DIMENSIONS:
            skipped[name] = f"{name}: past the limit of {MAX_DIMENSIONS:,} dimensions; merge some"
        elif glob_characters > MAX_GLOB_CHARACTERS:
            limit = f"{MAX_GLOB_CHARACTERS:,} characters"
            skipped[name] = f"{name}: the rule files' globs pass the limit of {limit}; use fewer"
        else:
            dimensions |= usable
            continue
        glob_characters -= sum(map(_glob_characters, usable.values()))
        del files[name]
    warnings = {name: one_line(f"skipped {reason}") for name, reason in skipped.items()}
    return replace(checklist, dimensions=dimensions, rule_files=files, skipped=warnings)


def _read_files(
    names: list[str], openers: Mapping[str, Opener], skipped: dict[str, str]
) -> dict[str, RuleFile]:
    from watchtower.checklist.forms.readers import read_rule_file  # loads the Markdown parser
    from watchtower.checklist.markdown import decode

    by_real_name: dict[str, list[RuleFile]] = {}
    total = 0
    for number, name in enumerate(names):
        if number >= MAX_RULE_FILES or total > MAX_TOTAL_BYTES:
            limit = f"{MAX_RULE_FILES} files or {MAX_TOTAL_BYTES >> 20} MiB"
            which = f"{name} and all after it ({len(names) - number:,} in all)"
            skipped[name] = f"{which}: past the limit of {limit}; include fewer"
            break
        try:
            content, real = openers[name]()
            total += len(content)
            file = read_rule_file(name, decode(content, "it"))
            sum(map(_glob_characters, file.dimensions))  # raises for a glob past its limits
            by_real_name.setdefault(real, []).append(file)
        except OSError as error:
            skipped[name] = f"{name}: {error.strerror}"
        except Fault as fault:
            skipped[name] = f"{name}:{fault.line}: {fault.message}"
        except WatchtowerError as error:
            skipped[name] = f"{name}: {error}"
    merged = (_as_one(real, same) for real, same in by_real_name.items())
    return {file.name: file for file in merged}


def _as_one(real: str, same: list[RuleFile]) -> RuleFile:
    """A file under several names, as when CLAUDE.md is a link to AGENTS.md, counts once.

    The name nearest the root has the widest scope.
    """
    kept = min(
        same, key=lambda one: (one.form == "markdown", one.name.count("/"), one.name != real)
    )
    links = [file for file in same if file is not kept]
    clients = [client for file in links for one in file.dimensions for client in one.loaded_by]
    return replace(_also_loaded_by(kept, clients), links=tuple(file.name for file in links))


def imported_names(file: RuleFile) -> list[str]:
    """What `@path` brings into the instructions, from the root."""
    folder = posixpath.dirname(file.name)
    written = _IMPORT.findall(_CODE.sub("", file.text))
    return [posixpath.normpath(posixpath.join(folder, path)) for path in written]


def _follow_imports(files: dict[str, RuleFile]) -> None:
    """A file that the instructions import is loaded with them, and applies where they do."""
    waiting = [file for file in files.values() if file.form == "instructions"]
    while waiting:
        importer = waiting.pop()
        (scope,) = files[importer.name].dimensions
        clients = {"claude-code", "copilot-cli", "gemini-cli"}.intersection(scope.loaded_by)
        for name in imported_names(importer):
            file = files.get(name)
            if file is None or file.form not in ("instructions", "markdown"):
                continue
            if not clients.issubset(file.dimensions[0].loaded_by):
                if file.form == "markdown":
                    always = replace(file.dimensions[0], paths=scope.paths, always_on=True)
                    file = replace(file, dimensions=(always,))
                files[name] = _also_loaded_by(file, clients)
                waiting.append(file)


def _also_loaded_by(file: RuleFile, clients: Iterable[str]) -> RuleFile:
    dimensions = (
        replace(one, loaded_by=tuple(sorted({*one.loaded_by, *clients}))) for one in file.dimensions
    )
    return replace(file, dimensions=tuple(dimensions))


def _glob_characters(dimension: Dimension) -> int:
    globs = (*dimension.paths, *dimension.exclude, *dimension.unless_changed)
    return sum(len(pattern) + 1 for glob in globs for pattern in alternatives(glob))
