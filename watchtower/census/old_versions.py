"""Comments and documents that speak for a version of the language that is no longer supported."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from watchtower.census import worktree
from watchtower.census.candidates import Gap
from watchtower.census.outdated import Mention, Outdated
from watchtower.paths import is_docs

_NUMBER = r"(\d{1,3}(?:\.\d{1,3}){0,2})"
# For each language, the manifests that give its oldest supported version, and what precedes that.
_MANIFESTS = {
    "Python": (r"pyproject\.toml|setup\.(py|cfg)", r"(?:requires-python|python_requires) *="),
    "Ruby": (r".*\.gemspec", r"required_ruby_version *=(?: Gem::Requirement.new\()?"),
    "PHP": (r"composer\.json", r'"php" *:'),
    "Node": (r"package\.json", r'"node" *:'),
    "Go": (r"go\.mod", r"^go"),
    "Rust": (r"Cargo\.toml", r"^rust-version *="),
}
_OLDER = re.compile(r"(?i)(?:<|before|prior to|until|below|older than|pre-?) *(?:\w+ *)?v?$")
_ONWARDS = re.compile(r"(?i)(?:>=?|since|from|as of|starting \w+|(?:added|new) in) *(?:\w+ *)?$")
_AND_LATER = re.compile(r"[.\dx]*(?:\+| (?:and|or) (?:later|newer|above|higher|up|greater))")
_CATERS = re.compile(
    r"(?i)work.?around|compat|to support|bug|remove|drop\b|fall.?back|polyfill|shim|hack|break|lack"
    r"|needed (?:for|on|in|by)|(?:not|n't) (?:have|provide|available|exist|work|support)|cannot"
    r"|^\W*(?:for |on |in )?\w+ ?<"
)
_REQUIRES = re.compile(
    r"(?i)(?<!no longer )\b(?:requires|supports|works with|you(?:'ll| will)? need)\W+$"
)

# A reference page gives the version for one feature, or for the code that a tool reads.
_ABOUT_THE_WHOLE = re.compile(r"(?i)readme|install|start|intro|index|faq|contribut|develop|setup")


class Language(NamedTuple):
    name: str
    oldest: str  # version that the project supports
    manifest: str


def find(root: Path, tracked: list[str], lines: list[Mention]) -> Iterator[Outdated]:
    """The lines that speak of the same version are one finding."""
    languages = list(_languages(root, tracked))
    places: dict[Gap, list[Mention]] = {}
    for line in lines:
        for gap in filter(None, (_unsupported(line, one) for one in languages)):
            places.setdefault(gap, []).append(line)
    return ((mentions, gap) for gap, mentions in places.items())


def _languages(root: Path, tracked: list[str]) -> Iterator[Language]:
    for language, (name, key) in _MANIFESTS.items():
        for file in (file for file in tracked if "/" not in file and re.fullmatch(name, file)):
            text = worktree.text(root, file)
            if match := re.search(rf"{key}[ \"'>=^~]*{_NUMBER}", text, re.MULTILINE):
                yield Language(language, match[1], file)
                break


def _unsupported(line: Mention, language: Language) -> Gap | None:
    name, oldest, text = language.name, _parts(language.oldest), line.text
    seen = f"{language.manifest} requires {name} {language.oldest}."
    step = "Remove what only the older version needed, or say why it stays."
    named = list(re.finditer(rf"(?i)\b{name}(?:\.?js)? *(?:versions? )?[<>=]* *v?{_NUMBER}", text))
    if not named:
        return None
    if is_docs(line.file):
        if not _ABOUT_THE_WHOLE.search(line.file):
            return None
        before = text[: named[0].start()]
        is_about_today = not re.search(r"\d", before[3:])  # and not about "release 2.5"
        is_promised = is_about_today and _REQUIRES.search(before) and _is_older(named[0], oldest)
        claim = f"It says that {named[0][0]} is enough, and it is not."
        return Gap("outdated", 3.5, claim, seen, "Give that version.") if is_promised else None
    claim = f"It caters for {named[0][0]}, which is no longer supported."
    is_over = _CATERS.search(text) and all(_is_over(one, oldest) for one in named)
    return Gap("outdated", 3.0, claim, seen, step) if is_over else None


def _is_over(match: re.Match[str], oldest: list[int]) -> bool:
    """Whether every version that the words mean is older than `oldest`."""
    before = match.string[max(0, match.start() - 20) : match.start(1)]
    if _OLDER.search(before):
        return _parts(match[1]) <= oldest
    is_onwards = _ONWARDS.search(before) or _AND_LATER.match(match.string, match.end())
    return not is_onwards and _is_older(match, oldest)


def _is_older(match: re.Match[str], oldest: list[int]) -> bool:
    """Python 3 is not older than 3.9."""
    given = match[1].count(".") + 1
    return _parts(match[1])[:given] < oldest[:given]


def _parts(version: str) -> list[int]:
    return [int(part) for part in f"{version}.0.0".split(".")[:3]]
