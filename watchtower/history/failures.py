"""The kinds of bug in `failures.yaml`, and how each shows in words and in code."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from posixpath import basename

import yaml

from watchtower.paths import is_source

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_WORD_START = r"(?-i:(?<![a-z])|(?![a-z]))(?:un|de|re|in)?"


@dataclass(frozen=True)
class Failure:
    name: str
    words: str
    code: str
    cases: dict[str, str] = field(hash=False)
    needs: str = ""
    topic: bool = False
    files: str = ""
    tag: str = "run"
    weight: float = 1

    def is_said_in(self, subject: str) -> bool:
        return matches(rf"(?<![\w.-])(?:{self.words})(?![\w-])", _spelled_out(subject))

    def applies_to(self, path: str) -> bool:
        return matches(self.files, path) if self.files else is_source(path)

    def is_name_of(self, path: str) -> bool:
        return self.topic and self.is_said_in(basename(path).replace("-", " ").partition(".")[0])

    def texts_in(self, code: str) -> list[str]:
        return [found[0] for found in _compiled(self.code).finditer(code)]

    def texts_by_line(self, code: str) -> list[tuple[int, str]]:
        found, line, place = [], 0, 0
        for one in _compiled(self.code).finditer(code):
            line, place = line + code.count("\n", place, one.start()), one.start()
            found.append((line, one[0]))
        return found

    def cases_in(self, text: str) -> list[str]:
        return [
            case for case, sign in self.cases.items() if matches(f"{_WORD_START}(?:{sign})", text)
        ]


@cache
def failures() -> list[Failure]:
    source = files(__package__).joinpath("failures.yaml").read_bytes()
    return [Failure(**entry) for entry in yaml.safe_load(source)]


@lru_cache(4096)
def _spelled_out(subject: str) -> str:
    """So that `CookieJar` and `max_redirects` say their words."""
    apart = _WORD_BREAK.sub(" ", subject)
    return subject if apart == subject else f"{subject}\n{apart}"


def names_a_case(subject: str) -> bool:
    return any(one.is_said_in(subject) and one.cases_in(subject) for one in failures())


def matches(pattern: str, text: str) -> bool:
    return bool(_compiled(pattern).search(text))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)
