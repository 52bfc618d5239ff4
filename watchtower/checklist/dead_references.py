"""Which of the files, scripts and symbols that rules name are gone.

Rules also name examples and other projects' things, so nothing is reported without a sign that
it belongs here: the repository once had it, or has the folder or the manifest that should.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from watchtower.checklist.dead_symbols import dead_symbols
from watchtower.checklist.mentions import Mention
from watchtower.checklist.project import Project
from watchtower.git.changes import ignored_paths
from watchtower.paths import folder_of, is_generated, is_local


class _Commands(NamedTuple):
    manifest: str
    file_names: str
    definition: str
    makes_up_names: str  # a manifest with this may define what it does not spell out


_COMMANDS = {
    "package script": _Commands("package.json", r"package\.json", '"{}"', "(?!)"),
    "make target": _Commands(
        "Makefile",
        r"(?:GNU)?[Mm]akefile.*|.*\.mk",
        r"(?m)^(?:[^\s#:=][^#:=\n]* )?{}[ :]",
        r"(?m)^(?:[\w-]*%:|\$[({].*:(?!=))",
    ),
}


def dead_references(
    project: Project, named: list[Mention], symbols: bool
) -> Iterator[tuple[Mention, str]]:
    """Each with what to tell the reader."""
    yield from _dead_paths(project, [one for one in named if one.kind in ("link", "path")])
    for kind, commands in _COMMANDS.items():
        if wanted := [one for one in named if one.kind == kind and not one.may_be_invented]:
            yield from _dead_commands(project, commands, wanted)
    if symbols:
        yield from dead_symbols(project, [one for one in named if one.kind == "symbol"])


def _dead_paths(project: Project, named: list[Mention]) -> Iterator[tuple[Mention, str]]:
    paths = _Paths(project)
    missing = [one for one in named if not paths.exists(one)]
    places = {place for one in missing for place in _places(one)}
    ignored = ignored_paths(project.repo, [*places, *(f"{place}/x" for place in places)])
    for one in missing:
        is_ignored = any(ignored & {place, f"{place}/x"} for place in _places(one))
        if not is_ignored and (detail := paths.loss(one)):
            yield one, detail


def _places(mention: Mention) -> list[str]:
    """From the root, and from the file's own folder."""
    starts = ("", folder_of(mention.file))
    joined = (posixpath.normpath(start + mention.name.lstrip("/")) for start in starts)
    return [place for place in dict.fromkeys(joined) if not place.startswith("..")]


def _ending(name: str) -> str:
    return "/" + re.sub(r"^(?:[@~]?/|\.\.?/)+", "", name).rstrip("/")


class _Paths:
    """People leave out leading folders and, in imports, the extension."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._now = self._by_name(project.paths)

    @cached_property
    def _once(self) -> dict[str, list[str]]:
        return self._by_name(self._project.former_paths)

    @staticmethod
    def _by_name(paths: set[str]) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted(paths):
            whole = "/" + path.rstrip("/")
            for form in {whole, posixpath.splitext(whole)[0]}:
                found[posixpath.basename(form)].append(form)
        return found

    @staticmethod
    def _ending_with(paths: dict[str, list[str]], ending: str) -> list[str]:
        return [
            one[1:] for one in paths.get(posixpath.basename(ending), ()) if one.endswith(ending)
        ]

    def exists(self, mention: Mention) -> bool:
        places, project = _places(mention), self._project
        return (
            not places
            or bool(self._ending_with(self._now, _ending(mention.name)))
            or any(is_local(place) or is_generated(place) for place in places)
            or any(place.startswith(f"{one}/") for place in places for one in project.submodules)
            or any(posixpath.lexists(project.repo.root / place) for place in places)
        )

    def loss(self, mention: Mention) -> str | None:
        name, ending = mention.name, _ending(mention.name)
        is_file = bool(re.search(r"\w\.[a-z]{1,5}$", name))
        formerly = self._ending_with(self._once, ending)
        if not is_file or mention.may_be_invented:  # more likely than not a word, or a route
            formerly = [one for one in formerly if one in _places(mention)]
        if not is_file and re.fullmatch(r"/.*|\.[^/]+/?", name):  # a route, or a tool's own folder
            return None
        namesakes = self._ending_with(self._now, "/" + posixpath.basename(ending))
        hint = f"; there is a `{namesakes[0]}`" if len(namesakes) == 1 and is_file else ""
        if formerly:
            return f"`{name}` was deleted or moved{hint}"
        top = name.removeprefix("./").partition("/")[0] + "/"
        belongs = "/" in name and top in self._project.paths
        if is_file and (mention.kind == "link" or (belongs and not mention.may_be_invented)):
            return f"`{name}` does not exist{hint}"
        return None


def _dead_commands(
    project: Project, commands: _Commands, named: list[Mention]
) -> Iterator[tuple[Mention, str]]:
    names = (
        one for one in project.files if re.fullmatch(commands.file_names, posixpath.basename(one))
    )
    manifests = [project.content(name) for name in names]
    text = b"\n".join(manifests).decode(errors="replace")
    if not manifests or not all(manifests) or re.search(commands.makes_up_names, text):
        return
    for one in named:
        if not re.search(commands.definition.format(re.escape(one.name)), text):
            yield one, f"no {commands.manifest} defines `{one.name}`"
