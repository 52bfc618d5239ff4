"""Puts the records of some checklists together with the issues that reviews keep finding."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from watchtower.checklist import load
from watchtower.checklist.markdown import decode
from watchtower.checklist.model import Checklist
from watchtower.errors import warn
from watchtower.evidence import lists
from watchtower.evidence.assessment import Assessment, assess
from watchtower.evidence.model import Evidence
from watchtower.evidence.reading import read_evidence
from watchtower.evidence.records import ENOUGH, CheckRecord, ListRecord
from watchtower.git.changes import tracked_paths
from watchtower.git.repo import Repo
from watchtower.health import issues
from watchtower.health.findings import read_findings
from watchtower.health.gaps import IDEAL_SIZE, Gap, find_gaps, gaps_of_misses
from watchtower.health.issues import Issue
from watchtower.store.tallies import Tallies

if TYPE_CHECKING:
    from watchtower.checklist.problems import Problem


@dataclass(frozen=True)
class Analysis:
    evidence: Evidence
    assessment: Assessment
    checklists: list[ListRecord]
    issues: list[Issue]
    gaps: list[Gap]
    problems: "list[Problem]"

    @cached_property
    def checks(self) -> list[CheckRecord]:
        return [check for one in self.checklists for check in one.checks]

    @property
    def runs(self) -> int:
        return len(self.evidence.log.starts) + len(self.evidence.tallies.watched_sessions)

    @cached_property
    def sufficient(self) -> bool:
        """Runs of other checklists say nothing about these."""
        if any(check.opportunities >= ENOUGH for check in self.checks):
            return True
        runs = (run for check in self.checks for some in check.showings for run in some)
        return len(set(runs)) >= ENOUGH

    @cached_property
    def removable(self) -> list[CheckRecord]:
        analysed = set(self.checks)
        return [check for check in self.assessment.removable if check in analysed]

    @property
    def stale(self) -> list[CheckRecord]:
        """The strongest case first."""
        found = [check for check in self.checks if check.status == "stale"]
        return list(dict.fromkeys([*self.removable, *found]))

    @property
    def uncovered(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.missed or not gap.covered_by]

    @property
    def recurring(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.covered_by and not gap.missed]

    @property
    def miscounted(self) -> list[ListRecord]:
        return [one for one in self.checklists if one.stated_count not in (None, len(one.checks))]

    @property
    def badly_sized(self) -> list[ListRecord]:
        """The longest first. `prune` judges the size of a dimension."""
        found = (one for one in self.checklists if len(one.checks) not in IDEAL_SIZE)
        return sorted((one for one in found if not one.dimension), key=lambda one: -len(one.checks))


def analyse(
    repo: Repo, checklist: Checklist, tallies: Tallies, files: Sequence[Path], today: str
) -> Analysis:
    """Of the named `files`, or else of the usual ones."""
    named = {lists.shown_path(repo.root, path): path for path in map(lists.named_path, files)}
    markdown = {}
    for name, path in named.items():
        if path.suffix not in (".yaml", ".yml"):
            markdown[name] = lists.read_lists(repo.root, path)
        elif name != checklist.file and name not in checklist.rule_files:
            checklist = load.parse(lists.read_file(repo.root, path), name)
    usual = [] if named else lists.read_files(repo.root, lists.agent_files(repo.root))
    evidence = read_evidence(repo, checklist, tallies, files=[*usual, *markdown.values()])
    analysed = [one for one in evidence.lists if one.own_checks]
    wanted = {*named, *(checklist.rule_files if checklist.file in named else ())}
    if named:
        # A file's own headings name its lists better than the dimension that includes it.
        analysed = [
            one
            for one in evidence.lists
            if one.file in wanted and not (one.dimension and markdown.get(one.file))
        ]
    for name in markdown.keys() - {one.file for one in analysed} - evidence.copies.keys():
        warn(
            f"no checklist in {name}: it needs checkboxes, or a list under a heading that says "
            "checklist, outside comments and code blocks"
        )
    found = [*issues.from_events(evidence.log), *issues.from_findings(read_findings(repo.root))]
    gaps = [*gaps_of_misses(evidence), *find_gaps(found, analysed)]
    assessment = assess(evidence, tracked_paths(repo), today)
    problems = _problems(repo, checklist, markdown)
    problems = [one for one in problems if not named or one.file in wanted]
    return Analysis(evidence, assessment, analysed, found, gaps, problems)


def _problems(repo: Repo, checklist: Checklist, named: Collection[str]) -> "list[Problem]":
    """A named file of the repository is examined as if the checklist included it."""
    if not (checklist.file or named):
        return []
    from watchtower.checklist.forms.readers import read_rule_file  # both are slow to import
    from watchtower.checklist.problems import find_problems

    files, dimensions = dict(checklist.rule_files), dict(checklist.dimensions)
    for name in (one for one in named if one not in files and not Path(one).is_absolute()):
        text = decode(lists.read_file(repo.root, repo.root / name), name)
        files[name] = read_rule_file(name, text)
        dimensions |= {one.name: one for one in files[name].dimensions if one.checks}
    examined = replace(checklist, dimensions=dimensions, rule_files=files)
    return find_problems(repo, examined)
