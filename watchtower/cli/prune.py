from typing import TYPE_CHECKING

import click

from watchtower import clock
from watchtower.cli.common import example, is_interactive, json_option, print_json, team_option
from watchtower.cli.evidence import read_tallies
from watchtower.git.changes import tracked_paths
from watchtower.git.repo import Repo

if TYPE_CHECKING:
    from watchtower.audit.candidates import Assessment


@click.command(epilog=example("watchtower prune", "watchtower prune --list --team"))
@click.option("--list", "only_list", is_flag=True, help="Ask nothing, even on a terminal.")
@team_option
@json_option
def command(only_list: bool, team: bool, as_json: bool) -> None:
    """Decide what should leave the checklist.

    Lists up to five dimensions that never fire, catch nothing, have too many checks or match no
    file. On a terminal it asks for a verdict on each, shows the edit as a diff, and applies it
    only on a yes.
    """
    from watchtower.audit.candidates import assess
    from watchtower.audit.orphans import likely_new_name
    from watchtower.checklist.load import load

    repo = Repo.current()
    checklist, tallies = load(repo.root), read_tallies(repo, team)
    tracked = tracked_paths(repo)
    assessment = assess(tallies, checklist, tracked, clock.today())
    if as_json:
        renamed = {old: likely_new_name(old, tallies, checklist) for old in assessment.orphans}
        print_json(_as_json(assessment) | {"likely_new_names": renamed})
    elif assessment.sufficient and is_interactive() and not only_list:
        from watchtower.cli.prune_dialogue import Dialogue

        Dialogue(repo, team, tracked).run(assessment.orphans)
    else:
        from watchtower.cli.prune_view import print_assessment

        print_assessment(assessment, tallies, checklist)


def _as_json(assessment: "Assessment") -> dict[str, object]:
    return {
        "runs": assessment.runs,
        "sufficient": assessment.sufficient,
        "candidates": [
            {
                "target": candidate.target,
                "reasons": candidate.reasons,
                "severity": candidate.dimension.severity,
                "checks": len(candidate.dimension.checks),
                "fires": candidate.fires,
                "shown": candidate.shown,
                "catches": candidate.catches,
                "dead_globs": candidate.dead_globs,
                "may_be_insurance": candidate.may_be_insurance,
            }
            for candidate in assessment.candidates
        ],
        "orphans": assessment.orphans,
        "recently_reviewed": assessment.recently_reviewed,
        "held_back": assessment.held_back,
        "unsettled": assessment.unsettled,
        "unwatched": assessment.unwatched,
        "partly_dead": assessment.partly_dead,
    }
