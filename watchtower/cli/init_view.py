"""The end of `init`'s screen: what it has learned, and what is worth doing."""

import time
from itertools import takewhile

from watchtower.checklist.discovery import include_lines
from watchtower.checklist.model import Checklist
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.git.repo import Repo
from watchtower.history.survey import Survey
from watchtower.masking import masked_line
from watchtower.store.store import Store
from watchtower.text import counted, one_line

_SECONDS_FOR_SESSIONS = 3


def print_findings(repo: Repo, survey: Survey) -> None:
    """The set-up is done by now, so a failure here is only a warning."""
    try:
        _print_findings(repo, survey)
    except (WatchtowerError, OSError) as error:
        warn(f"the look at rules, history and past sessions was cut short: {describe(error)}")


def _print_findings(repo: Repo, survey: Survey) -> None:
    found = {
        "Rules": survey.about_rules(),
        "History": survey.about_history(),
        "Sessions": _about_sessions(repo, survey.checklist),
    }
    if lines := [f"{subject:<13}{text}" for subject, text in found.items() if text]:
        print("", *lines, sep="\n", flush=True)
    if things := survey.things_to_do():
        print("\nWorth doing", *(f"  - {masked_line(one, 220)}" for one in things), sep="\n")
    rules = survey.rules_to_include()
    if rules.include:
        files = counted(len({one.file for one in rules.dimensions.values()}), "more rule file")
        header, *rows = include_lines(rules).splitlines()
        where = "under `include:` in" if survey.checklist.include else "to"
        print(f"\nTo measure {files}, add this {where} {survey.checklist.file}:\n")
        rows = [f"  {one_line(row)}" for row in rows]
        print(*(rows if survey.checklist.include else [header, *rows]), sep="\n")


def _about_sessions(repo: Repo, checklist: Checklist) -> str | None:
    """Reads as many as it can in a few seconds, and records nothing."""
    from watchtower.lens.close import Closer
    from watchtower.lens.history import sessions_in
    from watchtower.transcripts.sessions import all_sessions

    deadline = time.monotonic() + _SECONDS_FOR_SESSIONS
    in_time = takewhile(lambda _: time.monotonic() < deadline, all_sessions())
    closed = Closer(Store(repo), checklist, dry_run=True).close(sessions_in(repo, in_time))
    unfinished = time.monotonic() >= deadline
    if not closed:
        return "too many to read now; `watchtower backfill` reads them" if unfinished else None
    catches = {catch.id for one in closed for catch in one.catches}
    text = f"{'at least ' * unfinished}{counted(len(closed), 'past session')} here"
    text += f", with {counted(len(catches), 'catch', 'catches')}" if catches else ""
    return f"{text}; `watchtower backfill` records what they were shown and caught"
