import os

import click

from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.cli.evidence import vocabulary_of
from watchtower.errors import WatchtowerError, warn
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line


@click.command(epilog=example("watchtower sync --dry-run", "watchtower sync upstream"))
@click.argument("name", metavar="[REMOTE]", default="origin")
@click.option("--dry-run", is_flag=True, help="Print exactly what would be sent; contact nobody.")
@json_option
def command(name: str, dry_run: bool, as_json: bool) -> None:
    """Share evidence with your team through a git remote.

    Publishes this clone's counts, dates, checks and verdicts to a ref of its own under
    refs/watchtower/, and fetches everyone else's. Notes, paths and transcripts never leave.
    REMOTE is a name or a URL; the default is origin.

    Afterwards, `--team` on status, prune, health and report includes the team's evidence.
    """
    from watchtower.team.facts import as_line
    from watchtower.team.outgoing import facts_of
    from watchtower.team.remote import Remote
    from watchtower.team.sync import Exchange, preview, sync

    repo = Repo.current()
    store = open_store(repo)
    store.tallies()  # adopts another program's totals into the ledger
    own = facts_of(store.ledger.snapshot().events(), vocabulary_of(repo))
    remote = Remote(repo, _resolve(repo, name))
    exchange = Exchange(preview(remote, own)) if dry_run else sync(remote, own, warn)
    label, sent = one_line(remote.label), counted(len(exchange.sent), "fact")
    if as_json:
        counts = {"sent": len(exchange.sent), "received": exchange.received}
        facts = {"facts": exchange.sent} if dry_run else {"clones": exchange.clones}
        print_json({"remote": label, **counts, **facts})
    elif dry_run:
        print(b"".join(map(as_line, exchange.sent)).decode(), end="")
        print(f"Would send {sent} to {label}. Nothing was sent or fetched.")
    else:
        others = counted(exchange.clones, "other clone")
        print(f"Sent {sent} to {label}, and received {exchange.received:,} from {others}.")
        if exchange.received:
            print("`watchtower status --team` shows the whole.")


def _resolve(repo: Repo, name: str) -> str:
    """A remote's name or URL as it is; a folder by its full path, as git runs from the root."""
    remotes = repo.text("remote").split()
    if name in remotes or ":" in name:
        return name
    if os.path.exists(name):
        return os.path.abspath(name)
    remedy = f"use one of: {', '.join(remotes)}" if remotes else "add one with `git remote add`"
    raise WatchtowerError(f"there is no remote {name!r}; {remedy}")
