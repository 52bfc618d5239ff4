import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.git.repo import Repo
from watchtower.text import one_line


@click.command(
    epilog=example(
        "watchtower fold db migrations",
        "watchtower fold legacy --drop",
        "watchtower fold 'old words of a check' api/2",
        "watchtower fold api/2 --drop",
    )
)
@click.argument("old")
@click.argument("new", required=False)
@click.option("--drop", is_flag=True, help="Take OLD out of the totals, or off its check.")
@json_option
def command(old: str, new: str | None, drop: bool, as_json: bool) -> None:
    """Move the stats of a renamed dimension or reworded check.

    OLD is an orphan, which has stats but has left the checklist, and NEW the dimension that takes
    them. Or OLD is part of a check's earlier wording, and NEW the check that it became. With a
    check as OLD, --drop says that its earlier wordings were other checks. The ledger keeps all
    history.
    """
    from watchtower.audit.verdicts import fold_events, history_of
    from watchtower.cli.reading import checklist_to_judge, evidence_of
    from watchtower.team.view import has_synced

    if drop == (new is not None):
        raise click.UsageError("give either the new name or --drop")
    repo = Repo.current()
    evidence = evidence_of(repo, checklist_to_judge(repo))
    if old not in evidence.orphans and has_synced(repo):  # perhaps only teammates have its stats
        evidence = evidence_of(repo, evidence.checklist, team=True)
    events = fold_events(clock.timestamp(), old, new, evidence)
    open_store(repo).record(events)
    what = f"{one_line(old)} ({history_of(old, evidence.tallies)})"
    if as_json:
        print_json({"old": old, "new": new})
    elif links := [one_line(event["old"]) for event in events if event["type"] == "link"]:
        print(f"Now counted for {new or 'no check'}:", *links, sep="\n  ")
    elif drop:
        print(f"Dropped {what} from the totals. The ledger keeps its history.")
    else:
        print(f"Folded {what} into {new}.")
