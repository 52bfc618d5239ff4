import click

from watchtower import clock
from watchtower.checklist.showings import current_session
from watchtower.cli.catch_display import SETTLING_HINT, print_catches, print_chain
from watchtower.cli.common import example, is_interactive, json_option, open_store, print_json
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.catches import PENDING, RECORDED, REJECTED, WITHDRAWN, Catch, State
from watchtower.store.tallies import Tallies
from watchtower.text import counted, one_line

_OUTCOMES = {
    "confirm": "Confirmed {}; it counts.",
    "reject": "Rejected {}; it does not count.",
    "forget": "Erased the note and evidence of {}.",
}


@click.command(epilog=example("watchtower catches", "watchtower catches confirm 3fa9c1d2"))
@click.argument("action", required=False, type=click.Choice(["show", *_OUTCOMES]))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="List rejected and withdrawn ones too.")
@json_option
def command(action: str | None, ids: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """List, explain and settle catches.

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
    if action in ("confirm", "reject") and current_session() and not is_interactive():
        raise WatchtowerError(f"only a person can {action} a catch; run this in your own terminal")
    store = open_store(Repo.current())
    tallies = store.tallies()
    chosen = list(dict.fromkeys(_find(tallies, prefix).id for prefix in ids))
    if action == "forget":
        for identity in chosen:
            tallies = store.forget(identity)
    elif action in _OUTCOMES:
        state: State = RECORDED if action == "confirm" else REJECTED
        tallies = store.record(events.decision(clock.timestamp(), one, state) for one in chosen)

    catches = [tallies.catches[identity] for identity in chosen or tallies.catches]
    if as_json:
        print_json(_as_json(catches, with_retracted=everything or bool(chosen)))
    elif action:
        _report(action, catches)
    else:
        _list(tallies, everything)


def _find(tallies: Tallies, prefix: str) -> Catch:
    matches = [c for c in tallies.catches.values() if prefix and c.id.startswith(prefix.lower())]
    if prefix in tallies.catches:
        return tallies.catches[prefix]
    if not matches:
        raise WatchtowerError(
            f"no catch has the id {prefix!r}; `watchtower catches --all` lists them"
        )
    if len(matches) > 1:
        raise WatchtowerError(f"{len(matches)} catches start with {prefix!r}; give more of the id")
    return matches[0]


def _as_json(catches: list[Catch], with_retracted: bool) -> dict[str, object]:
    groups = {"catches": [RECORDED], "pending": [PENDING]}
    if with_retracted:
        groups["retracted"] = [REJECTED, WITHDRAWN]
    return {
        name: [catch.as_json() for catch in catches if catch.state in states]
        for name, states in groups.items()
    }


def _report(action: str, catches: list[Catch]) -> None:
    for catch in catches:
        if action == "show":
            print_chain(catch)
        else:
            print(_OUTCOMES[action].format(f"{catch.id} ({one_line(catch.dimension)})"))


def _list(tallies: Tallies, everything: bool) -> None:
    recorded, pending = tallies.recorded(), tallies.pending()
    print(f"{counted(len(recorded), 'catch', 'catches')}, {len(pending):,} pending.")
    print_catches("Catches", recorded)
    print_catches("Pending", pending)
    for state in (REJECTED, WITHDRAWN) if everything else ():
        print_catches(state.title(), [c for c in tallies.catches.values() if c.state == state])
    if pending:
        print(SETTLING_HINT)
    elif not tallies.catches:
        print("`watchtower backfill` looks through past sessions; `watchtower catch` declares one.")
