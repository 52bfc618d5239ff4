"""Reads a repository's checklists and runs, and adds up every record."""

import os
from collections.abc import Collection, Mapping
from itertools import chain
from pathlib import PurePosixPath

from watchtower.checklist.load import examine
from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.model import Checklist
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.evidence import lists
from watchtower.evidence.from_ledger import add_ledger
from watchtower.evidence.from_log import add_log
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import ListRecord
from watchtower.evidence.run_log import Log, read_log
from watchtower.evidence.window import latest_runs
from watchtower.git.repo import Repo
from watchtower.store.tallies import UNDATED, Checks, Tallies


def read_evidence(
    repo: Repo,
    checklist: Checklist,
    tallies: Tallies,
    since: str = "",
    files: list[list[ListRecord]] | None = None,
) -> Evidence:
    """For the Markdown checklists of `files`, or else of the agent files, and those in the log."""
    try:
        log = read_log(repo.root)
    except (WatchtowerError, OSError) as error:
        warn(f"skipped {describe(error)}")
        log = Log()
    stems = {kind.checklist.partition("/")[0] for kind in log.runs_of}
    named = {kind.file for kind in log.runs_of if "qa-dimensions/" not in kind.checklist}
    named.update(name for name in checklist.rule_files if PurePosixPath(name).stem in stems)
    # The log comes with the repository, so it must not name a file outside it.
    inside = (name for name in named if (repo.root / name).is_relative_to(repo.root))
    existing = sorted(name for name in inside if os.path.isfile(repo.root / name))
    if files is None:  # without runs, they have nothing to show
        files = lists.read_files(repo.root, lists.agent_files(repo.root) if log.runs_of else [])
    markdown, copies = lists.combine(files)
    read = {one[0].file for one in files if one}
    merged, taken = read - {one.file for one in markdown}, {one.id for one in markdown}
    for one in chain(*lists.read_files(repo.root, (name for name in existing if name not in read))):
        one.has_namesake = one.short_id in taken
        taken.add(one.id)
        markdown.append(one)
    dimensions = lists.dimension_lists(checklist)
    included = {(one.file, check.line): check for one in dimensions for check in one.checks}
    for one in markdown:
        one.checks = [included.get((one.file, check.line), check) for check in one.checks]
    evidence = Evidence(checklist, tallies, log, [*markdown, *dimensions], since, copies)
    return count(evidence, _before_first_note(repo, checklist, tallies), set(existing) - merged)


def count(evidence: Evidence, unnoted: Mapping[str, Checks], files: Collection[str]) -> Evidence:
    window = latest_runs(evidence.log, evidence.tallies)
    add_ledger(evidence, window, unnoted)
    add_log(evidence, window, files)
    for record in [*evidence.lists, *evidence.orphans.values()]:
        every = [*record.checks, *record.former.values()]
        record.shown = max([record.shown, *(check.shown for check in every)])
        record.commits = max((check.commits for check in every), default=0)
        record.catches = sum(check.catches for check in every)
        record.raised = sum(check.raised for check in every)
        record.pending = sum(check.pending for check in every)
        record.misses += sum(check.misses for check in every)
    return evidence


def _before_first_note(repo: Repo, checklist: Checklist, tallies: Tallies) -> dict[str, Checks]:
    """The checklist as git had it when the first run was counted, if that run noted no text."""
    noted, days = tallies.first_seen, +tallies.runs_by_day
    if (noted.runs_before if noted else tallies.runs) <= days.pop(UNDATED, 0) or not days:
        return {}
    from watchtower.git.history import offline  # slow to import, and seldom needed

    repo, until = offline(repo), f"--until={min(days)}T00:00:00Z"
    for options in (("-1", until), ("--reverse",)):
        if commits := repo.run("rev-list", *options, "HEAD", "--", *LOCATIONS).stdout.split():
            blobs = (f"{commits[0].decode()}:{name}" for name in LOCATIONS)
            sources = (repo.run("cat-file", "blob", blob).stdout for blob in blobs)
            checklist = examine(next(filter(None, sources), b""))[0]
            break
    return checklist.quoted_checks
