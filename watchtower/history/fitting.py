"""Finds where a topic lives in a repository, and says so in few globs."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from watchtower import paths as kinds
from watchtower.checklist.globs import alternatives, matches_by_glob, path_as_glob
from watchtower.paths import folder_of

Topic = dict[str, Any]  # an entry of topics.yaml

MOST_GLOBS = 12
_LONGEST_GLOB = 200
_MOST_SPELT_OUT = 2  # with more places than this, the pattern says it better
_MOST_FILES_READ = 300
_SHORTENED = re.compile(r"^\*\*/(?=\*\.[^/]*$)|(?<=/)\*\*$")
_TEST_AFFIX = re.compile(r"^test[-_]|(?:[._-][a-z\d]+|[A-Z][a-zT]+)\.\w+$")
_WORD = re.compile(r"OAuth2?|[A-Z]?[a-z]+2?|[A-Z]+(?![a-z])")


class Tree:
    """A repository's files, matched in one pass against every glob that `topics` mention."""

    def __init__(
        self, paths: list[str], topics: Iterable[Topic], read: Callable[[str], str]
    ) -> None:
        self.read = read
        self.own = set(filter(_by_parts(_is_own), paths))
        self.strays = set(paths) - self.own
        self.working = set(filter(_by_parts(lambda path: not kinds.is_docs(path)), self.own))
        self.sources = set(filter(kinds.is_source, self.working))
        globs = _each_alternative(glob for topic in topics for glob in _globs_in(topic))
        self._matches = matches_by_glob(globs, self.own)

    def by_glob(self, globs: Iterable[str], among: set[str]) -> dict[str, set[str]]:
        known = filter(self._matches.__contains__, _each_alternative(globs))
        return {glob: paths for glob in known if (paths := self._matches[glob] & among)}

    def matching(self, globs: Iterable[str]) -> set[str]:
        return set().union(*(self._matches.get(glob, ()) for glob in _each_alternative(globs)))

    def meets(self, entry: Topic) -> bool:
        return "when" not in entry or bool(self.by_glob(entry["when"], self.working))


def _is_own(path: str) -> bool:
    return kinds.is_own(path) and not kinds.is_example(path)


def _by_parts(holds: Callable[[str], bool]) -> Callable[[str], bool]:
    """Asks about each folder and each name once, which is much quicker in a large tree."""
    holds = cache(holds)

    def of_path(path: str) -> bool:
        folder, slash, name = path.rpartition("/")
        return holds(f"{folder}{slash}x.{name.rpartition('.')[2]}") and holds(name)

    return of_path


def _each_alternative(globs: Iterable[str]) -> list[str]:
    """Without braces, and in the short spelling: `*.md` and `docs/`."""
    return [_SHORTENED.sub("", pattern) for glob in globs for pattern in alternatives(glob)]


def _globs_in(entry: Topic) -> Iterator[str]:
    for key in ("files", "folders", "unless", "when"):
        yield from entry.get(key, ())
    yield from entry.get("holding", {}).get("files", ())
    for key in ("checks", "also", "owners"):
        for inner in entry.get(key, ()):
            yield from _globs_in(inner)


def by_owner(topic: Topic, tree: Tree) -> Iterator[tuple[str, Topic]]:
    """A topic for the files of each tool that the repository uses, then one for the rest."""
    taken = list(topic.get("unless", ()))
    for owner in filter(tree.meets, topic.get("owners", ())):
        checks = [{"tag": "run", "check": owner["check"]}, *topic["checks"]]
        yield owner["name"], topic | owner | {"checks": checks, "unless": [*taken]}
        taken += owner["files"]
    yield "other", topic | {"unless": taken}


def exclusions(strays: set[str]) -> tuple[str, ...]:
    """Globs that leave out these tests, examples, and vendored and generated files."""
    return tuple(_widest(sorted(set(map(_stray_glob, strays))), strays))


def _stray_glob(path: str) -> str:
    *folders, name = path.split("/")
    ending = name.rpartition(".")[2]
    for depth, folder in enumerate(folders, 1):
        if not _is_own(f"src/{folder}/x.{ending}"):
            return f"**/{_literal(folder)}/"
        if not _is_own(f"{'/'.join(folders[:depth])}/x.{ending}"):
            return _literal("/".join(folders[:depth])) + "/"
    if affix := _TEST_AFFIX.search(name):
        shape = f"{affix[0]}*" if affix.start() == 0 and "." not in affix[0] else f"*{affix[0]}"
        if not _is_own(shape.replace("*", "x.py" if shape.endswith("*") else "x")):
            return f"**/{shape}"
    return f"**/{_literal(name)}"


def fitted_globs(topic: Topic, tree: Tree) -> list[str]:
    """Where the topic lives; nothing if the repository does not have it."""
    files = (tree.own if topic.get("prose") else tree.working) - tree.matching(
        topic.get("unless", ())
    )
    sources = files & tree.sources
    found = tree.by_glob(topic.get("folders", ()), sources)
    if about := topic.get("about"):
        found = {glob: paths for glob, paths in found.items() if _are_about(about, paths, tree)}
    telling = set(filter(re.compile(topic.get("named", "")).search, files))
    for entry in filter(tree.meets, (topic, *topic.get("also", ()))):
        found |= tree.by_glob(entry.get("files", ()), telling)
    if holding := topic.get("holding"):
        for glob, paths in tree.by_glob(holding["files"], files).items():
            read = sorted(paths)[:_MOST_FILES_READ]
            if held := {path for path in read if re.search(holding["text"], tree.read(path))}:
                found[glob] = held
    globs = [glob for pattern, paths in found.items() for glob in _narrowed(pattern, paths)]
    named = _named_after(set(topic["words"]), sources) if "words" in topic else []
    among = set().union(*found.values(), sources if named else ())
    return _widest([glob for glob in (*globs, *named) if len(glob) <= _LONGEST_GLOB], among)


def _are_about(pattern: str, paths: set[str], tree: Tree) -> bool:
    texts = list(filter(None, map(tree.read, sorted(paths)[:_MOST_FILES_READ])))
    return sum(bool(re.search(pattern, text)) for text in texts) >= len(texts) / 5


def _widest(globs: list[str], files: set[str]) -> list[str]:
    """Each glob that is kept matches a file that no wider one does."""
    covered: set[str] = set()
    kept = []
    matches = matches_by_glob(globs, files)
    for glob in sorted(filter(matches.__contains__, globs), key=lambda glob: -len(matches[glob])):
        if not matches[glob] <= covered:
            covered |= matches[glob]
            kept.append(glob)
    return sorted(kept[:MOST_GLOBS])


def _narrowed(pattern: str, paths: set[str]) -> list[str]:
    """`**/api/` as the folders it found, so that an unrelated `api` added later fires nothing."""
    tail = pattern.removeprefix("**/")
    if tail == pattern:
        return [pattern]
    if "/**/" in tail:
        folder, _, rest = tail.partition("**/")
        return [f"{one}**/{rest}" for one in _narrowed(f"**/{folder}", paths)]
    places = paths
    if tail.endswith("/"):
        places = {path[: f"/{path}".index(f"/{tail}") + len(tail)] for path in paths}
    if len(places) <= _MOST_SPELT_OUT and "*" not in tail:
        return sorted(map(_literal, places))
    parents = {"/".join(place.split("/")[: -tail.count("/") - 1]) for place in places}
    shared = posixpath.commonpath(list(parents))
    return [posixpath.join(_literal(shared), tail if parents == {shared} else pattern)]


def _named_after(words: set[str], sources: set[str]) -> list[str]:
    """The outermost folders, or else the files, whose names have one of `words`."""
    names = {name for path in sources for name in path.split("/")}
    openings = {name: opening for name in names if (opening := _through_word(name, words))}
    folders: defaultdict[str, set[str]] = defaultdict(set)
    siblings: defaultdict[str, set[str]] = defaultdict(set)
    for path in sources:
        *parents, file = path.split("/")
        if folder := next(filter(openings.__contains__, parents), None):
            folders[folder].add(path)
        elif file in openings:
            siblings[folder_of(path)].add(file)
    globs = []
    for name in filter(_is_plain, _largest(folders)):
        globs += _narrowed(f"**/{name}/", folders[name])
    for folder in _largest(siblings):
        options = set(map(_literal, siblings[folder]))
        if len(options) > _MOST_SPELT_OUT:
            options = {_literal(openings[name]) + "*" for name in siblings[folder]}
        choice = ",".join(sorted(options)[:MOST_GLOBS])
        globs.append(_literal(folder) + (f"{{{choice}}}" if "," in choice else choice))
    return globs


def _through_word(name: str, words: set[str]) -> str:
    """`user_auth_` for `user_auth_form.py`: the extra character keeps `author` out."""
    ends = (word.end() for word in _WORD.finditer(name) if word[0].lower() in words)
    return next((name[: end + 1] for end in ends), "")


def _largest(groups: dict[str, set[str]]) -> list[str]:
    return sorted(groups, key=lambda name: (-len(groups[name]), name))[:MOST_GLOBS]


def _literal(path: str) -> str:
    """It may go between braces, where a comma is syntax too."""
    return path_as_glob(path).replace(",", "?")


def _is_plain(name: str) -> bool:
    return _literal(name) == name
