import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.git.repo import Repo
from watchtower.store.catches import CAUGHT, RAISED, RECORDED, REJECTED, Catch, Kind
from watchtower.store.declarations import declare
from watchtower.text import one_line


@click.command(epilog=example('watchtower catch data/2 --note "No default for existing rows"'))
@click.argument("address", metavar="DIMENSION/N")
@click.option("--note", required=True, metavar="TEXT", help="What was wrong, in one line.")
@click.option("--raised", is_flag=True, help="The problem was reported, but not fixed.")
@json_option
def command(address: str, note: str, raised: bool, as_json: bool) -> None:
    """Declare that a check caught a real bug.

    N counts the dimension's checks from 1. The commit trailer `Caught-by: DIMENSION/N note` does
    the same, and `Raised-by:` does what --raised does. An agent's catch stays pending until its
    session shows the fix.
    """
    from watchtower.checklist.load import load
    from watchtower.checklist.showings import current_session

    if not note.strip():
        raise click.BadParameter("say what was wrong", param_hint="--note")
    repo = Repo.current()
    checklist = load(repo.root)
    dimension, check = checklist.find_check(address)
    store, now, how = open_store(repo), clock.timestamp(), f"watchtower catch {address}"
    session = current_session(str(repo.data_dir))
    kind: Kind = RAISED if raised else CAUGHT
    store.note_checklist(checklist.quoted_checks)
    with store.catches_lock():
        fields = dimension.name, check.quoted, note, now, session, how
        event = declare(store.tallies(), *fields, kind)
        tallies = store.record([event])
    catch = tallies.dropped.get(event["catch"]) or tallies.find(event["catch"])
    if as_json:
        print_json(catch.as_json() | {"state": catch.state})
    else:
        print(f"{_outcome(catch)}\n  {one_line(catch.dimension)}: {one_line(catch.check)}")


def _outcome(catch: Catch) -> str:
    name = f"{'raised problem' if catch.kind == RAISED else 'catch'} {catch.id}"
    if catch.state == RECORDED:
        return f"Recorded {name}."
    if catch.state == REJECTED:
        return f"A person has rejected {name}, so it does not count."
    return f"Noted {name}. It counts once this session closes with the fix in place."
