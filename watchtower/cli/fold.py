import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.cli.evidence import read_tallies
from watchtower.git.repo import Repo
from watchtower.text import one_line


@click.command(epilog=example("watchtower fold db migrations", "watchtower fold legacy --drop"))
@click.argument("old")
@click.argument("new", required=False)
@click.option("--drop", is_flag=True, help="Take OLD out of the totals instead.")
@json_option
def command(old: str, new: str | None, drop: bool, as_json: bool) -> None:
    """Move a renamed dimension's stats, or drop them.

    OLD is an orphan: it has stats, but is no longer in the checklist. Its fires, showings and
    catches are added to NEW. Either way, the ledger keeps its history.
    """
    from watchtower.audit.verdicts import fold_event
    from watchtower.audit.wording import history_of
    from watchtower.checklist.load import load
    from watchtower.team.view import has_synced

    if drop == (new is not None):
        raise click.UsageError("give either the new name or --drop")
    repo = Repo.current()
    checklist, store = load(repo.root), open_store(repo)
    tallies = store.tallies()
    if old not in tallies.dimensions and has_synced(repo):  # perhaps only teammates have its stats
        tallies = read_tallies(repo, team=True)
    store.record([fold_event(clock.timestamp(), old, new, tallies, checklist)])
    what = f"{one_line(old)} ({history_of(old, tallies)})"
    if as_json:
        print_json({"old": old, "new": new})
    elif drop:
        print(f"Dropped {what} from the totals. The ledger keeps its history.")
    else:
        print(f"Folded {what} into {new}.")
