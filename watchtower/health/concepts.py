"""The vocabulary of `concepts.yaml`, by which an unused import is dead code."""

import re
from functools import cache
from importlib.resources import files

import yaml

from watchtower.patterns import lazy_pattern


class Concept:
    def __init__(self, name: str, family: str, entry: dict[str, str]) -> None:
        self.name, self.family = name, family
        self.found, self.checked = _compile(entry["found"]), _compile(entry["checked"])
        self.suggest, self.enforce = entry["suggest"], entry["enforce"]


@cache
def concepts() -> list[Concept]:
    families = yaml.safe_load(files(__package__).joinpath("concepts.yaml").read_bytes())
    return [
        Concept(name, family, entry)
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
