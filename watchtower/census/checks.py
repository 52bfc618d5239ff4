"""The checks that a critic drafted, as checklist entries for a person to adopt."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from textwrap import indent

import yaml

from watchtower.census.candidates import Candidate
from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.load import load
from watchtower.errors import WatchtowerError
from watchtower.words import split_words

_MOST_PATHS = 6
_FEW_USERS = 4


def entries(candidates: Iterable[Candidate], adopted: Collection[str]) -> dict[str, str]:
    """By candidate id, YAML that goes under `dimensions:`. `adopted` names what is there."""
    taken, drafted = set(adopted), {}
    for one in filter(_needs_a_check, candidates):
        # Release 0.1.0 ended a dimension's name with the id.
        if one.draft and not any(name.endswith(f"-{one.id}") for name in adopted):
            name = "-".join(split_words(one.draft.name)[:5]).lower()
            if name and name not in taken:
                taken.add(name)
                drafted[one.id] = _entry(one, name, one.draft.check)
    return drafted


def adopted(root: Path) -> Collection[str]:
    """The dimensions of the checklist. A census has no need of a sound one."""
    with suppress(WatchtowerError, OSError):
        return load(root).dimensions.keys()
    return ()


def _needs_a_check(one: Candidate) -> bool:
    if not one.line or one.passage.evidence == "document":
        return False  # neither says which code it binds
    return one.verdict.outcome != "drop" and one.verdict.angle in ("none", "reader")


def _entry(one: Candidate, name: str, check: str) -> str:
    users = one.users if len(one.users) <= _FEW_USERS else []
    files = list(dict.fromkeys([one.passage.file, *one.named, *users]))
    dimension = {
        "paths": [path_as_glob(file) for file in files[:_MOST_PATHS]],
        "severity": "high" if one.tags.reversibility == "low" else "moderate",
        "checks": [{"tag": "review", "check": check}],
    }
    text = yaml.safe_dump({name: dimension}, sort_keys=False, allow_unicode=True, width=1_000)
    return indent(text, "  ")
