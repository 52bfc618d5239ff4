from dataclasses import replace
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, is_interactive, json_option, open_store, print_json
from watchtower.errors import WatchtowerError, warn
from watchtower.git.repo import Repo
from watchtower.text import one_line

if TYPE_CHECKING:
    from watchtower.checklist.model import Checklist
    from watchtower.history.misses import Account

_NO_CHECK = "none"


@click.command(
    epilog=example(
        "watchtower miss 543a53c --dry-run",
        'watchtower miss 543a53c --check api/2 --note "The bulk update dropped fields"',
    )
)
@click.argument("revision", metavar="[COMMIT]", default="HEAD")
@click.option(
    "--check", "address", metavar="ADDRESS", help="The check that should have stopped it, or none."
)
@click.option("--note", metavar="TEXT", help="What was wrong, in one line.")
@click.option("--introduced-by", metavar="COMMIT", help="Name the faulty commit yourself.")
@click.option("--dismiss", is_flag=True, help="It is no miss: stop counting and suspecting it.")
@click.option("--dry-run", is_flag=True, help="Trace it and record nothing.")
@json_option
def command(
    revision: str,
    address: str | None,
    note: str | None,
    introduced_by: str | None,
    dismiss: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Record a bug that got through, and find where.

    COMMIT is the fix, by default HEAD. Finds the commit that brought the bug in, and says what the
    checklist did for it. A fix is one miss however often it is recorded, so run this again to
    correct it. The commit trailer `Missed-by: ADDRESS note` does the same.
    """
    from watchtower.cli.miss_view import print_account
    from watchtower.history.misses import Misses
    from watchtower.masking import masked_line

    if dismiss and (address or note or introduced_by or dry_run):
        raise click.UsageError("--dismiss goes alone")
    misses = Misses(open_store(Repo.current()))
    fix = misses.commit(revision)
    if dismiss:
        misses.dismiss(fix.sha)
        if as_json:
            print_json({"fix": fix.sha, "dismissed": True})
        else:
            print(f"{fix.sha[:10]} is neither counted nor suspected as a miss.")
        return
    account = misses.account(fix, introduced_by)
    if address is not None:
        account = _naming(address, account, misses.checklist)
    if note is not None:
        account = replace(account, note=masked_line(note))
    if not as_json:
        print_account(account, misses.checklist)
    elif not account.trace.final and not account.trace.introduced_by:
        warn(f"the faulty commit was not found: {account.trace.reason}")
    if not dry_run:
        if address is None and account.dimensions and not as_json and is_interactive():
            account = _ask_for_check(account, misses.checklist)
        misses.record(account)
    if as_json:
        print_json(account.as_json())
    elif dry_run:
        print("\nNothing was recorded.")
    elif account.check:
        print(f"\nRecorded as a miss of {one_line(f'{account.dimension}: {account.check}')}")
    else:
        print("\nRecorded, against no check. `--check ADDRESS` names one that should have held.")


def _naming(address: str, account: "Account", checklist: "Checklist") -> "Account":
    if address.strip().lower() == _NO_CHECK:
        return replace(account, dimension="", check="")
    dimension, check = checklist.find_check(address.strip())
    return replace(account, dimension=dimension.name, check=check.quoted)


def _ask_for_check(account: "Account", checklist: "Checklist") -> "Account":
    question = "\nWhich check should have stopped it? Its address, or none"
    while True:
        address = click.prompt(question, default="" if account.check else _NO_CHECK)
        try:
            return _naming(address, account, checklist) if address else account
        except WatchtowerError as error:
            warn(str(error))
