import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.tallies import VERDICTS
from watchtower.text import one_line


@click.command(epilog=example('watchtower review auth keep --note "Rare, but costly"'))
@click.argument("target")
@click.argument("verdict", type=click.Choice(VERDICTS, case_sensitive=False), metavar="VERDICT")
@click.option("--note", default="", metavar="TEXT", help="Why, for whoever prunes next.")
@click.option("--share", is_flag=True, help="Let `sync` send the note to the team.")
@json_option
def command(target: str, verdict: str, note: str, share: bool, as_json: bool) -> None:
    """Record a pruning verdict.

    TARGET is a dimension, or one check as DIMENSION/N. VERDICT is removed, trimmed, paths-fixed,
    severity-changed or keep. `prune` leaves the target alone for 90 days after its verdict.

    This only records: it never edits the checklist.
    """
    from watchtower.audit.verdicts import stored_target
    from watchtower.cli.reading import checklist_to_judge, evidence_of

    repo = Repo.current()
    evidence = evidence_of(repo, checklist_to_judge(repo))
    typed, target = one_line(target), stored_target(target, verdict, evidence)
    event = events.review(clock.timestamp(), target, verdict, note, share)
    open_store(repo).record([event])
    if as_json:
        print_json({k: v for k, v in event.items() if k in ("date", "target", "verdict", "note")})
        return
    print(f"Recorded {verdict} for {typed}" + ("." if typed == target else f": {target}"))
    present = [*evidence.dimensions, *(check.text for check in evidence.checks)]
    if verdict == "removed" and target in present:
        print("It is still in the checklist; delete it there.")
