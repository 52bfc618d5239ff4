"""How `miss` and `misses` print their findings."""

from collections import Counter

from watchtower.checklist.display import address
from watchtower.checklist.model import Checklist
from watchtower.history.misses import Account
from watchtower.text import counted, one_line

_MOST_SUSPECTED = 10
_MOST_CHECKS = 20
_SUBJECT = 80


def print_account(account: Account, checklist: Checklist) -> None:
    trace = account.trace
    print(f"{'Fix':<15}{account.fix[:10]}  {account.subject}")
    if not trace.introduced_by:
        print(f"{'Introduced by':<15}not found: {one_line(trace.reason)}")
        return
    print(f"{'Introduced by':<15}{trace.introduced_by[:10]}  {account.faulty_subject}")
    doubt = "" if trace.sure else "; `--introduced-by COMMIT` corrects it"
    print(f"{'':<15}{'sure' if trace.sure else 'not sure'}: {trace.reason}{doubt}")
    print(f"{'Checklist':<15}{_what_happened(account)}")
    dimensions = filter(None, map(checklist.dimensions.get, account.shown or account.dimensions))
    rows = [
        f"{check.quoted} ({address(one.name, number)})"
        for one in sorted(dimensions, key=lambda one: one.always_on)
        for number, check in enumerate(one.checks, 1)
    ]
    for row in rows[:_MOST_CHECKS]:
        print(f"  - {one_line(row)}")
    if rows[_MOST_CHECKS:]:
        print(f"  and {len(rows) - _MOST_CHECKS:,} more; `watchtower status --json` has them all")


def print_misses(
    recorded: list[Account],
    suspected: list[Account],
    commits: int,
    checklist: Checklist,
    everything: bool,
) -> None:
    print(f"{counted(len(recorded), 'recorded miss', 'recorded misses')}.")
    for account in recorded:
        _print_briefly(account)
    sure = [one for one in suspected if one.trace.sure]
    print(
        f"\n{len(suspected):,} suspected in {counted(commits, 'commit')}, "
        f"{len(sure):,} of them traced for sure. They count nowhere."
    )
    listed = suspected if everything or len(suspected) <= _MOST_SUSPECTED else sure or suspected
    listed = listed if everything else listed[:_MOST_SUSPECTED]
    for account in listed:
        _print_briefly(account)
    if left_out := len(suspected) - len(listed):
        print(f"  and {left_out:,} more; `--all` lists them")
        _print_summary(sure, checklist)
    if suspected:
        print("\n`watchtower miss FIX` records one, and `watchtower miss FIX --dismiss` drops it.")


def _print_summary(sure: list[Account], checklist: Checklist) -> None:
    general = {name for name, one in checklist.dimensions.items() if one.always_on}
    fired = [[name for name in one.dimensions if name not in general] for one in sure]
    counts = Counter(name for names in fired for name in names or ["no dimension"])
    if counts:
        places = ", ".join(f"{name} {count:,}" for name, count in counts.most_common(8))
        print(f"\nWhat the faulty commits of the sure ones fire: {one_line(places)}.")


def _print_briefly(account: Account) -> None:
    trace = account.trace
    print(f"  {account.fix[:10]}  {one_line(account.subject, _SUBJECT)}")
    if trace.introduced_by:
        origin = f"{trace.introduced_by[:10]}  {one_line(account.faulty_subject, _SUBJECT)}"
        lines = [f"{'from' if trace.sure else 'perhaps from'} {origin}", _what_happened(account)]
    else:
        lines = ["its faulty commit was not found"]
    lines += [f"missed by {account.dimension}: {account.check}"] if account.check else []
    lines += [f"note: {account.note}"] if account.note else []
    for line in lines:
        print(f"{'':<14}{one_line(line)}")


def _what_happened(account: Account) -> str:
    if account.shown:
        return f"its author was shown {one_line(', '.join(account.shown))}, and the bug got past"
    if account.dimensions:
        return f"it fires {one_line(', '.join(account.dimensions))}, but no showing is on record"
    return "it fires no dimension"
