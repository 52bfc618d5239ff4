"""Changes that need no runs: rules that have rotted, and triggers that could be narrower."""

from watchtower.checklist.problems import find_problems
from watchtower.checklist.triggers import narrower_triggers
from watchtower.evidence.assessment import DEAD_PATHS, NARROWER, Assessment, Candidate
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import ListRecord
from watchtower.git.repo import Repo


def add_upkeep(repo: Repo, evidence: Evidence, assessment: Assessment) -> Assessment:
    """This reads every file and the recent history, which is too slow for `status`."""
    dimensions = evidence.dimensions
    dead = {one.record for one in assessment.ranked if DEAD_PATHS in one.reasons}
    found = []
    for problem in find_problems(repo, evidence.checklist):
        record = dimensions.get(problem.dimension) or ListRecord(problem.file, problem.file)
        check = record.checks[problem.check - 1] if problem.check else None
        if not (problem.glob and record in dead):
            found.append(Candidate(record, (problem.kind,), check, problem=problem))
    for trigger in narrower_triggers(repo, evidence.checklist):
        record = dimensions[trigger.dimension.name]
        check = record.checks[trigger.check - 1]
        found.append(Candidate(record, (NARROWER,), check, trigger=trigger))
    for candidate in filter(assessment.admit, found):
        (assessment.problems if candidate.problem else assessment.narrower).append(candidate)
    return assessment
