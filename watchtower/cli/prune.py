from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, is_interactive, json_option, print_json, team_option
from watchtower.git.repo import Repo

if TYPE_CHECKING:
    from watchtower.evidence.assessment import Candidate


@click.command(epilog=example("watchtower prune", "watchtower prune --list --team"))
@click.option("--list", "only_list", is_flag=True, help="Ask nothing, even on a terminal.")
@click.option("--share", is_flag=True, help="Let `sync` send the notes of your verdicts.")
@team_option
@json_option
def command(only_list: bool, share: bool, team: bool, as_json: bool) -> None:
    """Decide what should leave the checklist, or change.

    Lists up to five dimensions or checks that never fire, catch nothing, are too long or match no
    file; then checks that let bugs through, rules that have rotted, and triggers that could be
    narrower. On a terminal it asks about each, shows the edit as a diff, and applies it only on a
    yes.
    """
    from watchtower.audit.edits import remove_leftovers
    from watchtower.audit.verdicts import likely_new_name
    from watchtower.cli.reading import assessment_of, checklist_to_judge, evidence_of

    repo = Repo.current()
    evidence = evidence_of(repo, checklist_to_judge(repo), team)
    remove_leftovers(repo.root, {evidence.checklist.file, *(one.file for one in evidence.lists)})
    if not as_json:
        from watchtower.cli.prune_dialogue import Dialogue

        Dialogue(repo, evidence, team, share, asks=is_interactive() and not only_list).run()
        return
    assessment = assessment_of(repo, evidence)
    print_json(
        {
            "runs": assessment.runs,
            "sufficient": assessment.sufficient,
            "candidates": list(map(_as_json, assessment.candidates)),
            "held_back": assessment.held_back,
            "sharpen": list(map(_as_json, assessment.sharpen)),
            "problems": [asdict(one.problem) for one in assessment.problems if one.problem],
            "narrower": list(map(_trigger_as_json, assessment.narrower)),
            "orphans": list(evidence.orphans),
            "likely_new_names": {old: likely_new_name(old, evidence) for old in evidence.orphans},
            **assessment.aside,
        }
    )


def _trigger_as_json(candidate: "Candidate") -> dict[str, object]:
    fields = "contains", "fires", "touches", "commits"
    return {"target": candidate.target} | {one: getattr(candidate.trigger, one) for one in fields}


def _as_json(candidate: "Candidate") -> dict[str, object]:
    return {
        "target": candidate.target,
        "text": candidate.check.text if candidate.check else None,
        "reasons": candidate.reasons,
        "severity": candidate.record.severity,
        "checks": len(candidate.checks),
        "fires": candidate.record.fires,
        **candidate.counts.reported,
        "weaker_evidence": any(check.rests_on_commits for check in candidate.checks),
        "dead_globs": candidate.dead_globs,
        "may_be_insurance": any(check.is_protected for check in candidate.checks),
    }
