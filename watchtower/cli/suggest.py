import click

from watchtower.cli.common import example, is_interactive, json_option, print_json
from watchtower.errors import warn
from watchtower.git.repo import Repo


@click.command(epilog=example("watchtower suggest", "watchtower suggest --judge --limit 3"))
@click.argument("revisions", metavar="[RANGE]", default="HEAD")
@click.option(
    "-n",
    "--last",
    type=click.IntRange(1, 100_000),
    default=10_000,
    show_default=True,
    metavar="N",
    help="Read only N commits.",
)
@click.option(
    "--limit", type=click.IntRange(1, 100), default=10, show_default=True, help="Draft this many."
)
@click.option("--judge", is_flag=True, help="Send past fixes to a model, to draft checks.")
@json_option
def command(revisions: str, last: int, limit: int, judge: bool, as_json: bool) -> None:
    """Draft dimensions from this repository's history.

    Finds files that change together, files that get the same fixes, and bugs that keep coming back.
    On a terminal it offers each as a diff, and adds it on a yes. Elsewhere it changes nothing.
    """
    from watchtower.checklist.load import load_if_present
    from watchtower.checklist.model import Checklist
    from watchtower.cli import suggest_view
    from watchtower.cli.terminal import progress
    from watchtower.git.history import lacking_history
    from watchtower.history.past import read_past
    from watchtower.history.suggest import Drafter
    from watchtower.judge.asking import Asker
    from watchtower.judge.choice import for_command

    repo = Repo.current()
    checklist = load_if_present(repo.root) or Checklist({})
    model = Asker(for_command(repo), progress) if judge else None
    past = read_past(repo, revisions, last)
    if lacking := lacking_history(repo):
        warn(f"there may be more to learn: {lacking}")
    found = Drafter(repo, past).suggest(checklist, limit, model)
    if as_json:
        print_json({"commits": len(past.commits), "suggestions": [one.as_json() for one in found]})
    elif found and is_interactive():
        suggest_view.offer(repo, found, len(past.commits))
    else:
        suggest_view.print_all(found, len(past.commits))
