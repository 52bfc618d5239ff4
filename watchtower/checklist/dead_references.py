"""Which of the files, scripts and symbols that rules name are gone.

Rules also name examples and other projects' things, so nothing is reported without a sign that
it belongs here: the repository once had it, or has the folder or the manifest that should.
"""

import posixpath
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from watchtower.checklist.mentions import Mention
from watchtower.checklist.project import Project
from watchtower.git.patches import blame
from watchtower.git.repo import GitError, split_paths
from watchtower.paths import folder_of, is_docs, is_generated, is_local, is_product

# A file, what it names, and what to tell the reader.
DeadReference = tuple[str, Mention, str]

_SYMBOL_SECONDS = 10
_RULES = re.compile(r"\.mdc$|\.cursorrules$|(?:qa-dimensions|coderabbit)\.ya?ml$")
_WORDS_ONLY = re.sub(rb"\W", b" ", bytes(range(256)))


def dead_references(
    project: Project, named: list[tuple[str, Mention]], symbols: bool
) -> Iterator[DeadReference]:
    paths = _Paths(project)
    missing = [
        (file, one)
        for file, one in named
        if one.kind in ("link", "path") and not paths.exists(file, one)
    ]
    places = (
        place + end for file, one in missing for place in _places(file, one) for end in ("", "/x")
    )
    ignored = {place.removesuffix("/x") for place in project.ignored(places)}
    for file, one in missing:
        if not ignored.intersection(_places(file, one)) and (detail := paths.loss(file, one)):
            yield file, one, detail
    yield from _dead_commands(project, named)
    if symbols:
        yield from _dead_symbols(project, [pair for pair in named if pair[1].kind == "symbol"])


def _places(file: str, mention: Mention) -> list[str]:
    """From the root, and from the file's own folder."""
    starts = ("", folder_of(file))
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

    def exists(self, file: str, mention: Mention) -> bool:
        places, project = _places(file, mention), self._project
        return (
            not places
            or bool(self._ending_with(self._now, _ending(mention.name)))
            or any(is_local(place) or is_generated(place) for place in places)
            or any(place.startswith(f"{one}/") for place in places for one in project.submodules)
            or any(posixpath.lexists(project.repo.root / place) for place in places)
        )

    def loss(self, file: str, mention: Mention) -> str | None:
        name, ending = mention.name, _ending(mention.name)
        is_file = bool(re.search(r"\w\.[a-z]{1,5}$", name))
        formerly = self._ending_with(self._once, ending)
        if not is_file or mention.may_be_invented:  # more likely than not a word, or a route
            formerly = [one for one in formerly if one in _places(file, mention)]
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


def _dead_commands(project: Project, named: list[tuple[str, Mention]]) -> Iterator[DeadReference]:
    for kind, manifests, definition, where in (
        ("package script", r"package\.json", '"{}"', "package.json"),
        (
            "make target",
            r"(?:GNU)?[Mm]akefile[^/]*|[^/]*\.mk",
            r"(?m)^(?:[^\s#:=][^#:=\n]* )?{}[ :]",
            "Makefile",
        ),
    ):
        wanted = [(file, one) for file, one in named if one.kind == kind]
        names = (name for name in project.files if re.fullmatch(manifests, name.rpartition("/")[2]))
        text = b"\n".join(map(project.content, names)).decode(errors="replace") if wanted else ""
        # A Makefile can make up targets, or get them from a file that is not here.
        if not text or (
            kind == "make target" and re.search(r"(?m)^(?:[\w-]*%:|\$[({].*:(?!=))", text)
        ):
            continue
        for file, one in wanted:
            if not one.may_be_invented and not re.search(
                definition.format(re.escape(one.name)), text
            ):
                yield file, one, f"no {where} defines `{one.name}`"


def _dead_symbols(project: Project, named: list[tuple[str, Mention]]) -> Iterator[DeadReference]:
    """Those that the code had when the line was written, and has no longer."""
    absent = {one.name.encode() for _, one in named if one.name.isascii() and len(one.name) >= 4}
    for name in project.files:
        if absent and not is_docs(name) and not _RULES.search(name):
            absent.difference_update(
                (f"{name} ".encode(errors="replace") + project.content(name))
                .translate(_WORDS_ONLY)
                .split()
            )
    by_file: dict[str, list[Mention]] = defaultdict(list)
    for file, one in named:
        if one.name.encode() in absent:
            by_file[file].append(one)
    deadline = time.monotonic() + _SYMBOL_SECONDS
    by_commit: dict[str, list[tuple[str, Mention]]] = defaultdict(list)
    for file, listed in by_file.items():
        for one, commit in (
            _written_in(project, file, listed) if time.monotonic() < deadline else ()
        ):
            by_commit[commit].append((file, one))
    for commit, pairs in by_commit.items():
        if time.monotonic() > deadline:
            return
        words = "|".join({one.name for _, one in pairs})
        search = ("grep", "-zIow", "--no-line-number", "--no-column", "-E", words, commit)
        fields = split_paths(project.repo.run(*search, "--").stdout.replace(b"\n", b"\0"))
        places = (place.partition(":")[2] for place in fields[::2])
        homes = {
            word: place
            for word, place in zip(fields[1::2], places, strict=False)
            if is_product(place) and not _RULES.search(place)
        }
        for file, one in pairs:
            if home := homes.get(one.name):
                yield file, one, f"`{one.name}` is no longer in the code; `{home}` had it"


def _written_in(project: Project, file: str, named: list[Mention]) -> list[tuple[Mention, str]]:
    """Each with the commit that wrote its line. The file may have been edited since."""
    try:
        lines = blame(project.repo, "HEAD", file, ()).values()
    except GitError:
        return []
    first = ((one, next((ln.commit for ln in lines if one.name in ln.text), "")) for one in named)
    return [(one, commit) for one, commit in first if commit]
