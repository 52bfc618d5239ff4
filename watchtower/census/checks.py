"""Turns an invariant that no tool enforces into a checklist entry, for a person to adopt."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from textwrap import indent

import yaml

from watchtower.census.candidates import Candidate
from watchtower.census.challenge import stake
from watchtower.census.worktree import is_inside
from watchtower.checklist.load import load
from watchtower.checklist.location import LOCATIONS
from watchtower.errors import WatchtowerError
from watchtower.text import one_line

# What a reviewer is to confirm, for each stake that a later edit can break unawares.
_QUESTIONS = {
    "persisted": "Confirm that data stored by earlier versions is still read correctly",
    "public": "Confirm that nothing users or older versions rely on has changed",
    "security": "Confirm that this protection holds on every new path",
    "agreement": "Confirm that the places which have to agree still do",
    "ordering": "Confirm that the order is preserved",
    "concurrency": "Confirm that this is still safe when run concurrently",
}
_GENERAL_QUESTION = "Confirm that this still holds"


def entries(candidates: Iterable[Candidate], adopted: Collection[str]) -> dict[str, str]:
    """By candidate id, YAML that goes under `dimensions:`. `adopted` names what is there."""
    wanted = (one for one in candidates if _needs_a_check(one) and _name(one) not in adopted)
    return {one.id: _entry(one) for one in wanted}


def adopted(root: Path) -> Collection[str]:
    """The dimensions of the checklist. A census has no need of a sound one."""
    with suppress(WatchtowerError, OSError):
        if all(is_inside(root, name) for name in LOCATIONS):
            return load(root).dimensions.keys()
    return ()


def _needs_a_check(candidate: Candidate) -> bool:
    if not candidate.passage.line or candidate.passage.evidence == "document":
        return False  # neither says which code it binds
    outcome, angle = candidate.verdict[:2]
    local_invariant = angle == "reader" and candidate.reading.says("agreement", "ordering")
    return outcome == "keep" or (outcome == "downgrade" and bool(local_invariant))


def _name(candidate: Candidate) -> str:
    words = re.findall(r"[a-z\d]+", PurePosixPath(candidate.passage.file).stem.lower())
    return f"{'-'.join(words[:4]) or 'decision'}-{candidate.id}"


def _entry(candidate: Candidate) -> str:
    question = _QUESTIONS.get(stake(candidate) or "", _GENERAL_QUESTION)
    dimension = {
        "paths": [_glob(file) for file in candidate.files[:6]],
        "severity": "high" if candidate.tags.reversibility == "low" else "moderate",
        "checks": [{"tag": "review", "check": one_line(f"{question}: {candidate.summary}")}],
    }
    text = yaml.safe_dump(
        {_name(candidate): dimension}, sort_keys=False, allow_unicode=True, width=1_000
    )
    return indent(text, "  ")


def _glob(file: str) -> str:
    """Globs have no escapes, so `?` stands for whatever would not be literal."""
    return "".join(c if c.isprintable() and c not in "*{}\\" else "?" for c in file)
