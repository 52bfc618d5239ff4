"""Everything that `validate` reports."""

from typing import NamedTuple

from watchtower.checklist.dead_globs import unmatched
from watchtower.checklist.include import with_rule_files
from watchtower.checklist.load import examine
from watchtower.checklist.model import Checklist
from watchtower.git.repo import Repo


class Remark(NamedTuple):
    file: str
    line: int
    message: str


class Validation(NamedTuple):
    checklist: Checklist
    faults: list[Remark]
    warnings: list[Remark]


def validate(source: bytes, name: str, repo: Repo | None) -> Validation:
    """Outside a repository there are no rule files to read, and no files for globs to match."""
    checklist, faults, doubts = examine(source, name)
    warnings = [Remark(name, doubt.line, doubt.message) for doubt in doubts]
    if repo and not faults:
        checklist = with_rule_files(checklist, repo.root)
        line = min(checklist.include.values(), default=1)
        warnings += [Remark(name, line, warning) for warning in checklist.skipped.values()]
        for file in checklist.rule_files.values():
            warnings += [Remark(file.name, one.line, one.detail) for one in file.ignored_scopes]
        warnings += map(Remark._make, unmatched(repo, checklist))
    warnings.sort(key=lambda one: (one.file != name, one.file, one.line))
    return Validation(checklist, [Remark(name, one.line, one.message) for one in faults], warnings)
