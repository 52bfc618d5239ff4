"""The checklist that a person means by the name they typed."""

from collections.abc import Sequence
from pathlib import Path

from rapidfuzz import process, utils

from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo, split_paths
from watchtower.health.locations import Warn, readable
from watchtower.health.matching import Directory
from watchtower.health.model import Checklist
from watchtower.health.sources import read_definitions
from watchtower.health.words import key


def find_checklist(repo: Repo, name: str, file: Path | None, warn: Warn) -> Checklist:
    """The checklist in `file`, or else in the usual files, or else in a file with its stem."""
    checklists = read_definitions(repo.root, [file] if file else [], warn).checklists
    if not file and not _called(checklists, name):
        checklists = _in_files_called(repo, name, warn) or checklists
    return _choose(checklists, name)


def _in_files_called(repo: Repo, name: str, warn: Warn) -> list[Checklist]:
    listed = split_paths(repo.output("ls-files", "-zco", "--exclude-standard"))
    parts = set(map(key, name.split("/")))
    paths = {repo.root / path for path in listed if path.lower().endswith(".md")}
    called = readable(repo.root, (path for path in paths if key(path.stem) in parts), warn)
    return read_definitions(repo.root, called, lambda _: None).checklists if called else []


def _called(checklists: Sequence[Checklist], name: str) -> list[Checklist]:
    return Directory(checklists).named(name) or [
        one for one in checklists if key(name) in (key(one.name), key(one.agent))
    ]


def _choose(checklists: Sequence[Checklist], name: str) -> Checklist:
    found = _called(checklists, name)
    if len(found) > 1:
        ids = ", ".join(one.id for one in found[:10])
        raise WatchtowerError(f"{name!r} could be several checklists; name one of: {ids}")
    if not found:
        known = [one.id for one in checklists if one.form != "dimension"]
        near = process.extractOne(name, known, processor=utils.default_process, score_cutoff=60)
        guess = f"did you mean {near[0]!r}? " if near else ""
        raise WatchtowerError(
            f"no checklist {name!r}; {guess}the report of `watchtower health [FILE]` has the ids"
        )
    if found[0].form == "dimension":
        raise WatchtowerError(
            f"{found[0].name} is a dimension, whose runs are counted for you; "
            f"declare a hit with `watchtower catch {found[0].name}/N --note TEXT`"
        )
    return found[0]
