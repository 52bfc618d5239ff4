"""One exchange with a remote: fetch everyone's facts, then publish what our ref lacks."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from watchtower.files import locked, write_atomically
from watchtower.team import batches, pool
from watchtower.team.facts import Fact
from watchtower.team.remote import PushFailed, Remote
from watchtower.team.view import folder_of
from watchtower.text import counted, one_line

LAYOUT = 1
_CLONE_REF = re.compile(r"v([1-9]\d{0,8})/.+")
_OWN_REF = re.compile(rf"v{LAYOUT}/[0-9a-f]{{16}}")
_MOST_WARNINGS = 5

Warn = Callable[[str], None]


@dataclass
class Exchange:
    sent: list[Fact] = field(default_factory=list)
    received: int = 0
    clones: int = 0  # others that publish to the remote


def preview(remote: Remote, own: list[Fact]) -> list[Fact]:
    """What a sync would send if the remote is as it was last time."""
    return _unpublished(remote, own, remote.tips().get(_own_ref(remote) or ""))


def sync(remote: Remote, own: list[Fact], warn: Warn) -> Exchange:
    folder = folder_of(remote.repo)
    with locked(folder / "sync.lock", timeout=120):
        remote.fetch()
        exchange = Exchange(received=_receive(remote, own, warn))
        try:
            exchange.sent = _publish(remote, own, warn)
        except PushFailed:
            # A copy of this clone may have won a race for the ref; anything else is a refusal.
            remote.fetch()
            if not _is_shared_with_a_copy(remote):
                raise
            exchange.received += _receive(remote, own, warn)
            exchange.sent = _publish(remote, own, warn)
        others = remote.tips().keys() - {_own_ref(remote)}
        exchange.clones = sum(_layout_of(ref) == LAYOUT for ref in others)
    return exchange


def _receive(remote: Remote, own: list[Fact], warn: Warn) -> int:
    """Add what was fetched to the pool, and count what this clone did not know."""
    received, problems = 0, []
    with pool.opened(folder_of(remote.repo), writing=True) as facts:
        facts.add(own)
        already_read = facts.tips()
        for ref, tip in remote.tips().items():
            since = already_read.get(f"{remote.key}/{ref}")
            if since == tip:
                continue
            try:
                harvest = _harvest(remote, ref, tip, since)
            except batches.Unreadable as reason:
                problems.append(f"skipped refs/watchtower/{one_line(ref, 80)}: {reason}")
                continue
            received += facts.add(harvest.facts)
            facts.note_tip(f"{remote.key}/{ref}", tip)
            if harvest.skipped:
                problems.append(
                    f"skipped {counted(harvest.skipped, 'entry', 'entries')} in refs/watchtower/"
                    f"{one_line(ref, 80)}, malformed or from a newer release; the rest was read"
                )
    for problem in problems[:_MOST_WARNINGS]:
        warn(problem)
    if len(problems) > _MOST_WARNINGS:
        warn(f"and {counted(len(problems) - _MOST_WARNINGS, 'more ref')} with such problems")
    return received


def _layout_of(ref: str) -> int:
    match = _CLONE_REF.fullmatch(ref)
    return int(match[1]) if match else 0


def _harvest(remote: Remote, ref: str, tip: str, since: str | None) -> batches.Harvest:
    if _layout_of(ref) > LAYOUT:
        raise batches.Unreadable("it is from a newer release; upgrade watchtower to include it")
    if _layout_of(ref) != LAYOUT or not tip:
        raise batches.Unreadable(
            f"it is not a clone's evidence; delete it from {remote.label} if nobody needs it"
        )
    return batches.read(remote.repo, tip, since)


def _publish(remote: Remote, own: list[Fact], warn: Warn) -> list[Fact]:
    ref = _own_ref(remote)
    if _is_shared_with_a_copy(remote):
        ref = None
        warn(
            "a copy of this clone has published under the same name, so this one takes a new "
            "name; the evidence that they share counts once"
        )
    ref = ref or _take_new_ref(remote)
    tip = remote.tips().get(ref)
    if facts := _unpublished(remote, own, tip):
        remote.push(batches.write(remote.repo, facts, tip), ref)
    return facts


def _unpublished(remote: Remote, own: list[Fact], tip: str | None) -> list[Fact]:
    """Judged from the remote's own ref, so one that lost it is sent everything again."""
    published: set[str] = set()
    if tip:
        with suppress(batches.Unreadable):
            published = {fact["id"] for fact in batches.read(remote.repo, tip).facts}
    return [fact for fact in own if fact["id"] not in published]


def _is_shared_with_a_copy(remote: Remote) -> bool:
    tip = remote.tips().get(_own_ref(remote) or "")
    return tip is not None and not remote.was_sent_from_here(tip)


def _own_ref_path(remote: Remote) -> Path:
    return folder_of(remote.repo) / "ref"


def _own_ref(remote: Remote) -> str | None:
    path = _own_ref_path(remote)
    ref = path.read_text(errors="replace").strip() if path.exists() else ""
    return ref if _OWN_REF.fullmatch(ref) else None


def _take_new_ref(remote: Remote) -> str:
    """Random, so that it tells nothing about the person or the machine."""
    ref = f"v{LAYOUT}/{os.urandom(8).hex()}"
    write_atomically(_own_ref_path(remote), f"{ref}\n".encode())
    return ref
