import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.git.repo import Repo
from watchtower.store.tallies import VERDICTS


@click.command(epilog=example('watchtower review auth keep --note "Rare, but costly"'))
@click.argument("target")
@click.argument("verdict", type=click.Choice(VERDICTS, case_sensitive=False), metavar="VERDICT")
@click.option("--note", default="", metavar="TEXT", help="Why, for whoever prunes next.")
@json_option
def command(target: str, verdict: str, note: str, as_json: bool) -> None:
    """Record a pruning verdict.

    TARGET is a dimension, or one check as DIMENSION/N. VERDICT is removed, trimmed, paths-fixed,
    severity-changed or keep. `prune` leaves a dimension alone for 90 days after its verdict.

    This only records: it never edits the checklist.
    """
    from watchtower.audit.verdicts import review_event, stored_target
    from watchtower.checklist.load import load

    repo = Repo.current()
    checklist, store = load(repo.root), open_store(repo)
    target = stored_target(target, verdict, store.tallies(), checklist)
    event = review_event(clock.timestamp(), target, verdict, note)
    store.record([event])
    if as_json:
        print_json({k: v for k, v in event.items() if k in ("date", "target", "verdict", "note")})
        return
    print(f"Recorded {verdict} for {target}.")
    if verdict == "removed" and target in checklist.dimensions:
        print("It is still in the checklist; delete it there.")
