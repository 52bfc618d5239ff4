import click

from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.errors import warn
from watchtower.git.repo import Repo

_DEFAULT_COMMITS = 5_000


@click.command(epilog=example("watchtower misses --last 200", "watchtower misses v2.0..HEAD"))
@click.argument("revisions", metavar="[RANGE]", required=False)
@click.option("-n", "--last", type=click.IntRange(1, 10**9), metavar="N", help="Only N commits.")
@click.option("--all", "everything", is_flag=True, help="List every suspected miss.")
@json_option
def command(revisions: str | None, last: int | None, everything: bool, as_json: bool) -> None:
    """List the bugs that got through, recorded and suspected.

    Traces each bug fix in RANGE, by default the last 5,000 commits, to the commit that brought its
    bug in. What history suggests counts nowhere until `watchtower miss` records it. Traces are
    kept, so a later or interrupted run does only the rest.
    """
    from watchtower.cli.terminal import progress
    from watchtower.git import history
    from watchtower.history.misses import Misses, trace_recorded

    repo = Repo.current()
    bounds = history.resolve_range(repo, "HEAD" if revisions is None else revisions)
    most = last or (_DEFAULT_COMMITS if revisions is None else None)
    store = open_store(repo)
    trace_recorded(store)
    misses = Misses(store)
    suspected = misses.suspected(
        history.commits(repo, bounds, most),
        lambda traces, total: progress(traces, "Tracing fixes", total),
    )
    hashes = history.hashes(repo, bounds, most)
    recorded = misses.recorded()
    if revisions or last:
        recorded = [one for one in recorded if one.fix in hashes]
    # A partial clone stays one by name after it has fetched everything.
    unfinished = repo.is_shallow() or not all(one.trace.final for one in (*recorded, *suspected))
    if unfinished and (lacking := history.lacking_history(repo)):
        warn(f"some fixes may not be traced: {lacking}")
    if as_json:
        groups = {"misses": recorded, "suspected": suspected}
        print_json({name: [one.as_json() for one in own] for name, own in groups.items()})
    else:
        from watchtower.cli.miss_view import print_misses

        print_misses(recorded, suspected, len(hashes), misses.checklist, everything)
