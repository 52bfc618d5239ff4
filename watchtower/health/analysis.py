"""Reads a repository's checklists, runs and reviews, and puts them together."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from watchtower.health import issues
from watchtower.health.events import BadLine, read_log
from watchtower.health.evidence import Evidence, gather
from watchtower.health.gaps import Gap, Suggestion, find_gaps, verifies
from watchtower.health.issues import Issue
from watchtower.health.locations import EVENTS, Warn, writable
from watchtower.health.model import IDEAL_SIZE, Checklist, ItemRef
from watchtower.health.reviews import read_findings
from watchtower.health.sources import read_definitions
from watchtower.health.status import Rated, rate
from watchtower.store.tallies import Tallies


@dataclass(frozen=True)
class Analysis:
    checklists: list[Checklist]
    copies: dict[str, str]
    evidence: Evidence
    ratings: dict[str, list[Rated]]  # by checklist id
    issues: list[Issue]
    gaps: list[Gap]
    bad_lines: list[BadLine]
    bad_line_count: int
    only_hits: bool  # so the log hides the runs in which an item caught nothing

    @property
    def items(self) -> list[Rated]:
        return [rated for group in self.ratings.values() for rated in group]

    @property
    def stale(self) -> list[Rated]:
        """The strongest case first."""
        found = (rated for rated in self.items if rated.status == "stale")
        return sorted(found, key=lambda one: (not one.removable, -one.counts.recent_opportunities))

    @property
    def uncovered(self) -> list[Gap]:
        return [gap for gap in self.gaps if not gap.covered_by]

    @property
    def recurring(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.covered_by]

    @property
    def suggestions(self) -> list[tuple[Gap, Suggestion]]:
        return [(gap, gap.suggestion) for gap in self.gaps if gap.suggestion]

    @property
    def miscounted(self) -> list[Checklist]:
        return [one for one in self.checklists if one.miscounted]

    @property
    def oversized(self) -> list[Checklist]:
        found = (one for one in self.checklists if len(one.items) > IDEAL_SIZE[-1])
        return sorted(found, key=lambda one: (not verifies(one), -len(one.items)))

    @property
    def undersized(self) -> list[Checklist]:
        """A dimension is shown beside others, so a short one is as it should be."""
        short = (one for one in self.checklists if len(one.items) < IDEAL_SIZE[0])
        return [one for one in short if one.form != "dimension"]


def analyse(root: Path, files: Sequence[Path], tallies: Tallies, warn: Warn) -> Analysis:
    log = read_log(writable(root, EVENTS))
    definitions = read_definitions(root, files, warn)
    checklists, copies = definitions.checklists, definitions.copies
    merged = copies.keys() - {one.file for one in checklists}
    evidence = gather(
        checklists, log, tallies, lambda file: file not in merged and os.path.exists(root / file)
    )
    ratings = {
        one.id: [rate(ItemRef(one, n), evidence.counts[one.id, n]) for n in range(len(one.items))]
        for one in checklists
    }
    found = [*issues.from_events(log), *issues.from_findings(read_findings(root, warn))]
    return Analysis(
        checklists,
        copies,
        evidence,
        ratings,
        found,
        find_gaps(found, checklists),
        log.bad_lines,
        log.bad_line_count,
        only_hits=bool(log.runs_of) and all(kind.hit for kind in log.runs_of),
    )
