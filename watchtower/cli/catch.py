import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.git.repo import Repo
from watchtower.store.catches import RECORDED, REJECTED, Catch
from watchtower.store.declarations import declare
from watchtower.text import one_line


@click.command(epilog=example('watchtower catch data/2 --note "No default for existing rows"'))
@click.argument("address", metavar="DIMENSION/N")
@click.option("--note", required=True, metavar="TEXT", help="What was wrong, in one line.")
@json_option
def command(address: str, note: str, as_json: bool) -> None:
    """Declare that a check caught a real bug.

    N counts the dimension's checks from 1. The commit trailer `Caught-by: DIMENSION/N note` does
    the same. An agent's declaration stays pending until its session shows the fix.
    """
    from watchtower.checklist.load import load
    from watchtower.checklist.showings import current_session

    if not note.strip():
        raise click.BadParameter("say what was wrong", param_hint="--note")
    repo = Repo.current()
    dimension, check = load(repo.root).find_check(address)
    store, now, how = open_store(repo), clock.timestamp(), f"watchtower catch {address}"
    with store.catches_lock():
        tallies = store.tallies()
        event = declare(tallies, dimension.name, check.quoted, note, now, current_session(), how)
        catch = store.record([event]).catches[event["catch"]]
    if as_json:
        print_json(catch.as_json() | {"state": catch.state})
    else:
        print(f"{_outcome(catch)}\n  {one_line(catch.dimension)}: {one_line(catch.check)}")


def _outcome(catch: Catch) -> str:
    if catch.state == RECORDED:
        return f"Recorded catch {catch.id}."
    if catch.state == REJECTED:
        return f"A person has rejected catch {catch.id}, so it does not count."
    return f"Noted catch {catch.id}. It counts once this session closes with the fix in place."
