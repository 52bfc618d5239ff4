import click

from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.errors import warn
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line


@click.command(epilog=example("watchtower sync --dry-run", "watchtower sync upstream"))
@click.argument("name", metavar="[REMOTE]", default="origin")
@click.option("--dry-run", is_flag=True, help="Print exactly what would be sent; contact nobody.")
@json_option
def command(name: str, dry_run: bool, as_json: bool) -> None:
    """Share evidence with your team through a git remote.

    Publishes this clone's counts, dates, checks and verdicts to a ref of its own under
    refs/watchtower/, and fetches everyone else's. Paths and transcripts never leave, and neither
    does a note, unless you gave it to `review --share`. REMOTE is a name or a URL; the default is
    origin.

    Afterwards, `--team` on status, catches, prune, health and report includes the team's evidence.
    """
    from watchtower.checklist.load import load_if_present
    from watchtower.team.facts import as_line
    from watchtower.team.remote import Remote
    from watchtower.team.sync import Sync

    repo = Repo.current()
    remote, checklist = Remote.named(repo, name), load_if_present(repo.root)
    sync = Sync(open_store(repo), checklist.quoted_checks if checklist else {}, warn)
    label = one_line(remote.label)
    targets = one_line(" and ".join(target.label for target in remote.push_targets()))
    if dry_run and as_json:
        facts = list(sync.preview(remote))
        print_json({"remote": label, "sent": len(facts), "received": 0, "facts": facts})
    elif dry_run:
        sent = 0
        for fact in sync.preview(remote):
            print(as_line(fact).decode(), end="")
            sent += 1
        print(f"Would send {counted(sent, 'fact')} to {targets}. Nothing was sent or fetched.")
    elif as_json:
        done = sync.run(remote)
        counts = {"sent": done.sent, "received": done.received, "clones": len(done.clones)}
        print_json({"remote": label, **counts})
    else:
        done = sync.run(remote)
        received = f"{done.received:,} from {counted(len(done.clones), 'other clone')}"
        print(f"Sent {counted(done.sent, 'fact')} to {targets}, and received {received}.")
        if done.received:
            print("`watchtower status --team` includes them.")
