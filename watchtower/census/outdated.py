"""Comments and documents that name a symbol or a file that is no longer there."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from posixpath import basename, dirname, join, normpath, splitext
from typing import NamedTuple

from watchtower import paths
from watchtower.census import parameters, symbols
from watchtower.census.candidates import Gap
from watchtower.census.history import History
from watchtower.census.languages import is_source
from watchtower.census.links import FILE_NAME, Links, distinctive_names
from watchtower.git.changes import ignored_paths
from watchtower.git.history import offline
from watchtower.git.repo import Repo
from watchtower.words import split_words

_LONGEST = 400  # characters that are read of a line
_MOST_NAMES = 300  # that are sought in old commits
_MOST_MENTIONS = 4  # that are kept, of one name
_SHORTEST_MISSPELLED, _NEARLY_THE_SAME = 9, 0.92

_NOT_ABOUT_TODAY = re.compile(
    r"\b(?:removed|deprecat|renamed|replaced|previously|former|legacy|no longer|migrat|upgrad"
    r"|(?<!is )(?<!be )(?<!are )used to|old(?:er)?\b|based on|e\.g\."
    r"|originally|pre-fix|(?:copied|adapted|taken|ported) from)",
    re.IGNORECASE,
)
# Defined by an example or by code that is commented out, or part of a path.
_MADE_UP = re.compile(
    r"(\w+)(?: +:?= |/|\": )"
    r"|(?:/|\b(?:def|class|struct|enum|impl|func(?: \(.*?\))?|function|fun|fn|as|import) )(\w+)"
)
_DEAD_CODE = re.compile(r"""(?:[)?];|[)}'"]\)?,)\s*$|\w = \w+\(.*\)\s*$""")
_VERSION_NOTE = re.compile(r"( *)\.\. (?:version-?(?:added|changed|removed)|deprecated)::")
_DECLARING_TAG = re.compile(r"@!?(?:method|prop|attr|typedef|callback|template|\w+-type)")
_GO_DOC = re.compile(
    r"^(?<=\n\n)// (\w+) [a-z]+s\b.*\n(?://.*\n)*+(?:func(?: \(.*?\))?|type|const|var) (\w+)", re.M
)
_VERSION = re.compile(r"(?i)\b(?:python|ruby|php|node|go|rust)[\w.]{0,3} ?.{0,12}\d")
_ADDRESS = re.compile(r"\w+://\S+")
_LINK = re.compile(r"\]\(([^():#?\s]+)[#)]")


class Mention(NamedTuple):
    file: str
    line: int
    text: str


Outdated = tuple[list[Mention], Gap]
Sign = tuple[str, Gap]  # that a name is wrong


@dataclass
class Mentions:
    """Is told about every file that is read."""

    names: defaultdict[str, list[Mention]] = field(default_factory=lambda: defaultdict(list))
    files: defaultdict[str, list[Mention]] = field(default_factory=lambda: defaultdict(list))
    declared: set[str] = field(default_factory=set)  # by a tag in a comment
    versions: list[Mention] = field(default_factory=list)  # lines that may speak of one
    contradicted: list[Outdated] = field(default_factory=list)  # by the code beside them

    def add(self, file: str, lines: list[str], prose_rows: set[int]) -> None:
        rows = _outside_version_notes(lines, prose_rows)
        texts = {row: _ADDRESS.sub("", lines[row][:_LONGEST]) for row in rows}
        made_up = {"".join(groups) for groups in _MADE_UP.findall("\n".join(texts.values()))}
        for row, gap in (*parameters.not_taken(lines, prose_rows), *_misnamed(file, lines)):
            self.contradicted.append(([Mention(file, row + 1, lines[row][:_LONGEST].strip())], gap))
        for row, text in texts.items():
            mention = Mention(file, row + 1, lines[row][:_LONGEST].strip())
            if _VERSION.search(text) and "@deprecated" not in text:
                self.versions.append(mention)
            if _DECLARING_TAG.search(text):
                self.declared.update(distinctive_names(text))
            names, files = set(distinctive_names(text)) - made_up, _files(mention, text)
            around = (texts.get(number, "") for number in (row - 1, row, row + 1))
            if not (names or files) or _NOT_ABOUT_TODAY.search(" ".join(around)):
                continue
            if is_source(file) and _DEAD_CODE.search(text):
                continue
            for known, found in ((self.names, names), (self.files, files)):
                for name in sorted(found):
                    known[name] = [*known[name], mention][:_MOST_MENTIONS]


def _outside_version_notes(lines: list[str], prose_rows: set[int]) -> Iterator[int]:
    """Sphinx's notes on past versions rightly name what is gone."""
    inside = None  # the indentation of the lines of the current note
    for row in sorted(prose_rows):
        if note := _VERSION_NOTE.match(lines[row]):
            inside = f"{note[1]} "
        elif not inside or (lines[row].strip() and not lines[row].startswith(inside)):
            inside = None
            yield row


def _misnamed(file: str, lines: list[str]) -> Iterator[tuple[int, Gap]]:
    """In Go, a comment opens with the name of what it documents."""
    text = "\n".join(lines) if file.endswith(".go") else ""
    for match in _GO_DOC.finditer(text):
        (said, name), comment = match.groups(), match[0].rpartition("\n")[0].lower()
        is_name = any(distinctive_names(said)) and get_close_matches(said, [name], 1, 0.5)
        if not is_name or name.lower() in re.findall(r"\w+", comment):
            continue
        is_parameter = re.search(rf"[(,]\s*{said}\b", text[match.end() :].partition("\n")[0])
        is_shortened = name[0].islower() and name.startswith(said)
        if not (is_parameter or is_shortened):
            first, last = (text.count("\n", 0, offset) for offset in match.span())
            claim = f"The comment on `{name}` describes `{said}`."
            seen = f"Line {last + 1} declares `{name}`."
            yield first, Gap("outdated", 3.0, claim, seen, f"Make it describe `{name}`.")


def _files(mention: Mention, text: str) -> set[str]:
    files = set(FILE_NAME.findall(text))
    if not is_source(mention.file):  # in a manual, a bare name is most often an example
        files = {name for name in files if "/" in name and f"`{name}`" in text}
        files |= {normpath(join(dirname(mention.file), link)) for link in _LINK.findall(text)}
    return files


def gone_files(
    repo: Repo, mentions: Mentions, history: History, tracked: list[str]
) -> Iterator[Outdated]:
    gone = {name: old for old in history.removed for name in (basename(old), old)}
    # A file that was deleted and is now ignored is one that a tool writes.
    written = ignored_paths(repo, {gone[name] for name in mentions.files if name in gone})
    for name, places in mentions.files.items():
        old = None if gone.get(name) in written else gone.get(name)
        is_project_file = "/" in name or not is_source(places[0].file) or len(split_words(name)) > 2
        if old and is_project_file and not any(f"/{path}".endswith(f"/{name}") for path in tracked):
            commit, successor = history.removed[old]
            is_moved = successor in tracked
            fate = f"renamed it; it is now {successor}" if is_moved else "deleted it"
            step = f"Point to {successor}." if is_moved else "Correct or remove the reference."
            claim = f"It refers to {name}, which does not exist."
            yield places, Gap("outdated", 3.4, claim, f"Commit {commit} {fate}.", step)


def gone_names(
    repo: Repo, mentions: Mentions, history: History, links: Links, read: dict[str, int]
) -> Iterator[Outdated]:
    """A name that no code has may be a library's, so there must be a sign that it means ours."""
    absent = [
        name
        for name in mentions.names
        if not (any(map(links.users, _public_or_private(name))) or name in mentions.declared)
    ]
    absent.sort(key=lambda name: not is_source(mentions.names[name][0].file))
    del absent[_MOST_NAMES:]
    signs = {
        **dict(_misspelled(absent, mentions, links)),
        **dict(_once_declared(repo, absent, mentions, history, read)),
    }
    for file, _, name in _search(repo, list(signs), "--"):
        if file not in read and not paths.is_docs(file):
            signs.pop(name, None)
    return ((mentions.names[name], gap) for name, gap in signs.items())


def _public_or_private(name: str) -> tuple[str, ...]:
    """A reader still finds a name that has become the one or the other."""
    return name, name[0].swapcase() + name[1:], f"_{name}"


def _sign(name: str, weight: float, seen: str, step: str) -> Sign:
    return name, Gap("outdated", weight, f"It names `{name}`, which no code has.", seen, step)


def _misspelled(absent: list[str], mentions: Mentions, links: Links) -> Iterator[Sign]:
    for name in (name for name in absent if len(name) >= _SHORTEST_MISSPELLED):
        place = mentions.names[name][0]
        is_quoted = re.search(rf"`[\w:.#]*{name}(?:\(\))?`", place.text)
        for near in get_close_matches(name, links.starting_with(name[:4]), 1, _NEARLY_THE_SAME):
            letters, right = (one.lower().replace("_", "") for one in (name, near))
            users = links.users(near)
            is_same_word = letters.startswith(right) or (right == f"{letters}s" and not is_quoted)
            is_same_word |= split_words(near)[:-1] == split_words(name)
            last, near_last = split_words(name)[-1], split_words(near)[-1]
            is_another = name.endswith("_") or (last != near_last and near_last.endswith(last))
            is_another |= set(split_words(near)) < set(split_words(name))
            if not (is_same_word or is_another) and (is_quoted or place.file in users):
                yield _sign(name, 2.4, f"{users[0]} has `{near}`.", f"Write `{near}`.")


def _once_declared(
    repo: Repo, absent: list[str], mentions: Mentions, history: History, read: dict[str, int]
) -> Iterator[Sign]:
    suffixes = sorted({f"*{splitext(name)[1]}" for name in read if is_source(name)})
    snapshots = history.snapshots(sum(read.values()))[::-1]  # the newest is given last
    sought = absent if snapshots and suffixes else []
    for place, line, name in _search(repo, sought, *snapshots, "--", *suffixes):
        commit, _, home = place.partition(":")
        # The same line may have been an example, or commented out since.
        is_its_line = any(line.strip() in mention.text for mention in mentions.names[name])
        is_ours = not is_its_line and _may_mean(mentions.names[name][0], name, home, read)
        is_ours &= "override" not in line  # then a library named it
        if is_ours and paths.is_product(home) and symbols.introduces(line, name):
            seen = f"At commit {commit}, {home} still had `{line.strip()[:100]}`."
            step = f"Name what replaced it (`git log -S {name}`), or remove what is said about it."
            yield _sign(name, 3.5, seen, step)


def _may_mean(mention: Mention, name: str, home: str, read: dict[str, int]) -> bool:
    """Whether it is about what `home` declared, and not a library's name that is spelled alike."""
    package = re.search(rf"\b([a-z]+)\.{name}", mention.text) if home.endswith(".go") else None
    if package and len(package[1]) > 3 and name[0].isupper() and package[1] not in home:
        return False
    if is_source(mention.file):
        return dirname(home) == dirname(mention.file) or basename(home) == basename(mention.file)
    # A manual also covers other objects' members, and files that became a package of their own.
    is_member = name[0].islower() and re.search(rf"[.>]{name}|{name}:", mention.text)
    return home in read and not is_member


def _search(repo: Repo, names: list[str], *where: str) -> Iterator[tuple[str, str, str]]:
    """The place, the line and the name of each match."""
    options = ("-zIw", "--no-line-number", "--no-column", "--no-recurse-submodules", "-E")
    found = offline(repo).run("grep", *options, "|".join(names), *where).stdout if names else b""
    wanted = set(names)
    for match in os.fsdecode(found).split("\n"):
        place, _, line = match.partition("\0")
        for name in sorted(wanted.intersection(distinctive_names(line[:_LONGEST]))):
            yield place, line[:_LONGEST], name
