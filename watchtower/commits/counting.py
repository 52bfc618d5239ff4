"""The ledger events that one commit gives rise to."""

import re
from collections.abc import Callable, Iterator

from watchtower import clock
from watchtower.checklist.model import Checklist
from watchtower.commits.kinds import Amend, classify
from watchtower.commits.note import Note
from watchtower.errors import WatchtowerError
from watchtower.git.changes import commit_paths
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.declarations import declare
from watchtower.store.events import Event
from watchtower.store.ledger import Snapshot
from watchtower.store.runs import runs_mentioning
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies

# Git only knows trailers in the last paragraph; `-m A -m "Caught-by: …" -m B` is meant too.
_TRAILER = re.compile(r"^caught-by:[ \t]*(.*(?:\n[ \t]+\S.*)*)", re.IGNORECASE | re.MULTILINE)
_ADDRESS = re.compile(r"(.+?/\d+)\b[\s:,–—-]*(.*)", re.DOTALL)


def commit_events(
    store: Store, note: Note, checklist: Checklist, warn: Callable[[str], None]
) -> list[Event]:
    """Nothing for a commit that is already in the ledger, so a note can be read twice."""
    repo, ledger = store.repo, store.ledger.snapshot()
    # A reset and recommit within one second repeats the SHA, but not the reflog that led to it.
    occasion = events.digest(note.reflog or (note.name, note.written))
    earlier = _events_of(ledger, note.head)
    kind = classify(note, lambda sha: repo.text("rev-parse", f"{sha}^@").split())
    if kind is None or any(event.get("occasion") == occasion for event in earlier):
        return []

    at = clock.timestamp(note.written)
    identity = events.digest("commit", note.head, len({event["id"] for event in earlier}))
    origin = events.Origin(commit=note.head, occasion=occasion)
    fired = checklist.fired_names(commit_paths(repo, note.head))
    trailers = _trailers(repo, note.head)
    counted = []
    if not isinstance(kind, Amend):
        counted.append(events.run(at, fired, identity, **origin))
    else:
        inherited = {address for address, _ in _trailers(repo, kind.replaced)}
        trailers = [(address, text) for address, text in trailers if address not in inherited]
        if replaced := _events_of(ledger, kind.replaced):
            change: str = replaced[-1].get("change") or replaced[-1]["id"]
            before = {name for event in runs_mentioning(ledger, change) for name in event["fired"]}
            newly = [name for name in fired if name not in before]
            counted.append(events.amend(at, newly, identity, change, **origin))
    declared = _declared(store.peek(), trailers, checklist, note, warn) if trailers else ()
    # The commit's own event marks the note as done, so it goes last.
    return [*declared, *counted]


def _events_of(ledger: Snapshot, sha: str) -> list[events.Run]:
    return [event for event in runs_mentioning(ledger, sha) if event.get("commit") == sha]


def _trailers(repo: Repo, sha: str) -> list[tuple[str, str]]:
    """The address and note of each `Caught-by:` line."""
    options = ("-1", "--no-show-signature", "--encoding=UTF-8", "--format=%B")
    values = _TRAILER.findall(repo.text("log", *options, sha, "--"))
    parsed = ((value, _ADDRESS.match(value)) for value in values)
    return [(match[1], match[2]) if match else (value.strip(), "") for value, match in parsed]


def _declared(
    tallies: Tallies,
    trailers: list[tuple[str, str]],
    checklist: Checklist,
    note: Note,
    warn: Callable[[str], None],
) -> Iterator[Event]:
    at, how = clock.timestamp(note.written), f"Caught-by trailer of commit {note.head[:10]}"
    for address, text in trailers:
        try:
            dimension, check = checklist.find_check(address)
        except WatchtowerError as error:
            warn(f"the {how} was not recorded: {error}, with `watchtower catch`")
            continue
        event = declare(tallies, dimension.name, check.quoted, text, at, note.session or None, how)
        tallies.apply(event)
        yield event
