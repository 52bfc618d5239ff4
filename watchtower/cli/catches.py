import click

from watchtower.checklist.showings import current_session
from watchtower.cli.catch_display import SETTLING_HINT, print_catches, print_chain
from watchtower.cli.common import (
    example,
    is_interactive,
    json_option,
    open_store,
    print_json,
    read_tallies,
    team_option,
)
from watchtower.git.repo import Repo
from watchtower.store import settling
from watchtower.store.catches import CAUGHT, PENDING, RAISED, RECORDED, REJECTED, WITHDRAWN, Catch
from watchtower.text import counted, one_line

_OUTCOMES = {
    "confirm": "Confirmed {}; it counts.",
    "reject": "Rejected {}; it does not count.",
    "forget": "Erased the note and evidence of {}.",
}
_GROUPS = {
    "catches": (CAUGHT, [RECORDED]),
    "pending": (CAUGHT, [PENDING]),
    "raised": (RAISED, [RECORDED]),
    "raised_pending": (RAISED, [PENDING]),
    "retracted": (CAUGHT, [REJECTED, WITHDRAWN]),
    "raised_retracted": (RAISED, [REJECTED, WITHDRAWN]),
}


@click.command(epilog=example("watchtower catches", "watchtower catches confirm 3fa9c1d2"))
@click.argument("action", required=False, type=click.Choice(["show", *_OUTCOMES]))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="List rejected and withdrawn ones too.")
@team_option
@json_option
def command(
    action: str | None, ids: tuple[str, ...], everything: bool, team: bool, as_json: bool
) -> None:
    """List, explain and settle catches and raised problems.

    \b
    show     print a catch's chain of evidence
    confirm  count it; no later close changes that
    reject   stop counting it; no later close changes that
    forget   erase its note and evidence, and keep its count

    The first few characters of an ID are enough.
    """
    if action and not ids:
        raise click.UsageError(
            f"`{action}` needs the ID of a catch; `watchtower catches` lists them"
        )
    if team and action in _OUTCOMES:
        raise click.UsageError(f"you can {action} only this clone's catches; leave out --team")
    repo = Repo.current()
    tallies = read_tallies(repo, team)
    # A dropped dimension's catches are no longer listed, but their notes can still be erased.
    known = tallies.catches | tallies.raised | (tallies.dropped if action == "forget" else {})
    chosen = {one.id: one for one in (settling.find(known.values(), prefix) for prefix in ids)}
    if action == "forget":
        tallies = settling.forget(open_store(repo), tallies, chosen.values())
    elif action in _OUTCOMES:
        by_agent = bool(current_session(str(repo.data_dir))) and not is_interactive()
        tallies = settling.decide(open_store(repo), chosen.values(), action == "confirm", by_agent)

    now = tallies.dropped | tallies.catches | tallies.raised
    catches = [now[identity] for identity in chosen or known]
    groups = {
        name: [catch for catch in catches if catch.kind == kind and catch.state in states]
        for name, (kind, states) in _GROUPS.items()
        if everything or chosen or REJECTED not in states
    }
    if as_json:
        print_json({name: list(map(_as_json, group)) for name, group in groups.items()})
    elif not action:
        _list(catches, groups, everything)
    else:
        for catch in catches:
            if action == "show":
                print_chain(catch)
            else:
                print(_OUTCOMES[action].format(f"{catch.id} ({one_line(catch.dimension)})"))


def _as_json(catch: Catch) -> dict[str, object]:
    return catch.as_json() | ({"teammate": True} if catch.teammate else {})


def _list(catches: list[Catch], groups: dict[str, list[Catch]], everything: bool) -> None:
    recorded, raised = groups["catches"], groups["raised"]
    pending = groups["pending"] + groups["raised_pending"]
    also = f"{len(raised):,} raised, " if raised else ""
    print(f"{counted(len(recorded), 'catch', 'catches')}, {also}{len(pending):,} pending.")
    print_catches("Catches", recorded)
    print_catches("Raised and not fixed", raised)
    print_catches("Pending", pending)
    for state in (REJECTED, WITHDRAWN) if everything else ():
        print_catches(state.title(), [catch for catch in catches if catch.state == state])
    if pending:
        print(SETTLING_HINT)
    elif not catches:
        print("`watchtower backfill` looks through past sessions; `watchtower catch` declares one.")
