"""The vocabulary of `concepts.yaml`, by which an unused import is dead code."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from watchtower.patterns import lazy_pattern


@dataclass(frozen=True, eq=False)
class Concept:
    name: str
    family: str
    found: re.Pattern[str]
    checked: re.Pattern[str]
    suggest: str
    enforce: str


@cache
def concepts() -> list[Concept]:
    families = yaml.safe_load(files(__package__).joinpath("concepts.yaml").read_bytes())
    return [
        Concept(
            name,
            family,
            _compile(entry["found"]),
            _compile(entry["checked"]),
            entry["suggest"],
            entry["enforce"],
        )
        for family, members in families.items()
        for name, entry in members.items()
    ]


def classify(text: str) -> Concept | None:
    return next((concept for concept in concepts() if concept.found.search(text)), None)


def classify_label(label: str) -> Concept | None:
    """For a category such as `missing-docs` or `timezone`, which names a topic, not a fault."""
    return classify(label) or next((one for one in concepts() if one.checked.search(label)), None)


def _compile(patterns: str) -> re.Pattern[str]:
    either = "|".join(patterns.splitlines()).replace(" ... ", r"\b.{0,40}?\b")
    spaced = re.sub(r"(\[[^\]]*\])| ", lambda match: match[1] or "[-_ ]", either)
    return lazy_pattern(rf"(?:(?<!\w)|(?=\.))(?:{spaced})", re.I)
