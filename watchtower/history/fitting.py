"""Finds where a topic lives in a repository, and says so in few globs."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from watchtower.history.places import (
    BORROWED,
    PROSE,
    TESTS,
    each_alternative,
    folder_of,
    matches_by_glob,
)

Topic = dict[str, Any]  # an entry of topics.yaml

MOST_GLOBS = 12
_LONGEST_GLOB = 200
_MOST_SPELT_OUT = 2  # with more places than this, the pattern says it better
_SOURCE = re.compile(
    r"\.(?:py|go|rs|[cm]?[jt]s|java|kt|scala|rb|php|cs|exs?|swift|dart|c|cc|cpp|clj|hs|lua)$"
)
_SYNTAX = re.compile(r"[{,}*!\\“‘]|^ | $")
_WORD = re.compile(r"OAuth2?|[A-Z]?[a-z]+2?|[A-Z]+(?![a-z])")


class Tree:
    """A repository's files, matched in one pass against every glob that `topics` mention."""

    def __init__(self, paths: list[str], topics: Iterable[Topic]) -> None:
        globs = [glob for topic in topics for glob in _globs_in(topic)]
        self._matches = matches_by_glob(
            each_alternative([*BORROWED, *TESTS, *PROSE, *globs]), paths
        )
        self.strays = self.matching([*BORROWED, *TESTS])
        self.own = set(paths) - self.strays
        self.working = self.own - self.matching(PROSE)
        self.sources = set(filter(_SOURCE.search, self.working))

    def by_glob(self, globs: Iterable[str], among: set[str]) -> dict[str, set[str]]:
        known = filter(self._matches.__contains__, each_alternative(globs))
        return {glob: paths for glob in known if (paths := self._matches[glob] & among)}

    def matching(self, globs: Iterable[str]) -> set[str]:
        return set().union(*(self._matches.get(glob, ()) for glob in each_alternative(globs)))

    def meets(self, entry: Topic) -> bool:
        return "when" not in entry or bool(self.by_glob(entry["when"], self.working))


def _globs_in(entry: Topic) -> Iterator[str]:
    for key in ("files", "folders", "unless", "when"):
        yield from entry.get(key, ())
    for inner in (*entry.get("checks", ()), *entry.get("also", ())):
        yield from _globs_in(inner)


def fitted_globs(topic: Topic, tree: Tree) -> list[str]:
    """Where the topic lives; nothing if the repository does not have it."""
    files = (tree.own if topic.get("prose") else tree.working) - tree.matching(
        topic.get("unless", ())
    )
    sources = files & tree.sources
    found = tree.by_glob(topic.get("folders", ()), sources)
    for entry in filter(tree.meets, (topic, *topic.get("also", ()))):
        found |= tree.by_glob(entry.get("files", ()), files)
    globs = [glob for pattern, paths in found.items() for glob in _narrowed(pattern, paths)]
    named = _named_after(set(topic["words"]), sources) if "words" in topic else []
    among = set().union(*found.values(), sources if named else ())
    return _widest([glob for glob in (*globs, *named) if len(glob) <= _LONGEST_GLOB], among)


def _widest(globs: list[str], files: set[str]) -> list[str]:
    """Each glob that is kept matches a file that no wider one does."""
    covered: set[str] = set()
    kept = []
    matches = matches_by_glob(globs, files)
    for glob in sorted(matches, key=lambda glob: -len(matches[glob])):
        if not matches[glob] <= covered:
            covered |= matches[glob]
            kept.append(glob)
    return sorted(kept[:MOST_GLOBS])


def _narrowed(pattern: str, paths: set[str]) -> list[str]:
    """`**/api/` as the folders it found, so that an unrelated `api` added later fires nothing."""
    tail = pattern.removeprefix("**/")
    if tail == pattern or "**" in tail:
        return [pattern]
    places = paths
    if tail.endswith("/"):
        places = {path[: f"/{path}".index(f"/{tail}") + len(tail)] for path in paths}
    if len(places) <= _MOST_SPELT_OUT and not tail.startswith("*"):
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
    """Globs have no escapes, so `?` stands in for a character that would be syntax."""
    return _SYNTAX.sub("?", "".join(c if c.isprintable() else "?" for c in path))


def _is_plain(name: str) -> bool:
    return _literal(name) == name
