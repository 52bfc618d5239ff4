"""The checklist and the evidence, as the commands that present them read them."""

from contextlib import suppress

from watchtower import clock
from watchtower.checklist.load import find, load, load_if_present
from watchtower.checklist.model import Checklist
from watchtower.cli.common import read_tallies
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.evidence.assessment import Assessment, assess
from watchtower.evidence.model import Evidence
from watchtower.evidence.reading import read_evidence
from watchtower.evidence.run_log import EVENTS
from watchtower.git.changes import tracked_paths
from watchtower.git.repo import Repo
from watchtower.store.store import Store


def usable_checklist(repo: Repo) -> Checklist:
    """An empty one stands in for a checklist that is absent or, with a warning, broken."""
    try:
        return load_if_present(repo.root) or Checklist({})
    except (WatchtowerError, OSError) as error:
        warn(describe(error))
        return Checklist({})


def checklist_to_judge(repo: Repo) -> Checklist:
    """A project that only records Markdown checklists needs none."""
    only_markdown = not find(repo.root) and (repo.root / EVENTS).exists()
    return Checklist({}) if only_markdown else load(repo.root)


def evidence_of(repo: Repo, checklist: Checklist, team: bool = False, since: str = "") -> Evidence:
    tallies = read_tallies(repo, team)
    if tallies.adoptions and not tallies.versions:
        # Adopted runs have no dates. They belong to today's checks, and to none added later.
        with suppress(OSError):
            Store(repo).note_checklist(checklist.quoted_checks)
    return read_evidence(repo, checklist, tallies, since)


def assessment_of(repo: Repo, evidence: Evidence) -> Assessment:
    """This reads every file and the recent history, which is too slow for `status`."""
    from watchtower.checklist.problems import find_problems
    from watchtower.checklist.triggers import narrower_triggers

    problems = find_problems(repo, evidence.checklist)
    triggers = narrower_triggers(repo, evidence.checklist)
    return assess(evidence, tracked_paths(repo), clock.today(), problems, triggers)
