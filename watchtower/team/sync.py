"""One exchange with a remote: fetch everyone's refs, publish what ours lacks, and read theirs."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.files import locked, write_atomically
from watchtower.store.runs import ChecksByDimension
from watchtower.store.store import Store
from watchtower.team import batches, pool
from watchtower.team.facts import Fact
from watchtower.team.outgoing import Translator, Vocabulary
from watchtower.team.remote import AUTHOR_SETTING, PushFailed, Remote
from watchtower.text import counted, one_line

LAYOUT = 1
_CLONE_REF = re.compile(r"v([1-9]\d{0,8})/.+")
_OWN_REF = re.compile(rf"v{LAYOUT}/[0-9a-f]{{16}}")
_AUTHOR = re.compile(r"(?:(?P<name>[^<>]+?) *<)?(?P<address>[^<>\s]+@[^<>\s]+)>?")
_MOST_WARNINGS = 5


@dataclass
class Exchange:
    sent: int = 0
    received: int = 0
    clones: set[str] = field(default_factory=set)  # the refs of the others


class Sync:
    def __init__(
        self, store: Store, checklist: ChecksByDimension, warn: Callable[[str], None]
    ) -> None:
        self._repo, self._warn = store.repo, warn
        self._folder = pool.folder_of(store.repo)
        # Reading the tallies also adopts another program's totals into the ledger.
        self._words = Vocabulary.of(checklist, store.tallies())
        self._ledger = store.ledger.snapshot()

    def preview(self, remote: Remote) -> Iterator[Fact]:
        """What a sync would send if the remote is as it was last time."""
        target = remote.push_targets()[0]
        with pool.opened(self._folder) as known:
            translator, sent = self._resume(known, target, target.tips().get(self._own_ref() or ""))
        facts = translator.new_facts(self._ledger, self._words)
        return (fact for fact in facts if hash(fact["id"]) not in sent)

    def run(self, remote: Remote) -> Exchange:
        exchange, targets, failure = Exchange(), remote.push_targets(), None
        with locked(self._folder / "sync.lock", timeout=120):
            remote.fetch()
            try:
                for target in targets:
                    if target != remote:
                        target.fetch()
                    exchange.sent = max(exchange.sent, self._send(target))
            except WatchtowerError as error:
                failure = error  # a clone that may not push still gets the team's evidence
            for source in dict.fromkeys([remote, *targets]):
                self._receive(source, exchange)
        if failure:
            raise failure
        exchange.clones.discard(self._own_ref() or "")
        return exchange

    def _receive(self, remote: Remote, exchange: Exchange) -> None:
        """Add what was fetched to the pool, and count what this clone did not know."""
        problems = []
        with pool.opened(self._folder, keep=True) as facts:
            already_read = facts.tips()
            for ref, tip in remote.tips().items():
                if _layout_of(ref) == LAYOUT:
                    exchange.clones.add(ref)
                since, name = already_read.get(f"{remote.key}/{ref}"), one_line(ref, 80)
                if since == tip:
                    continue
                try:
                    exchange.received += facts.add(reader := _reader(remote, ref, tip, since))
                except batches.Unreadable as reason:
                    problems.append(f"skipped refs/watchtower/{name}: {reason}")
                    continue
                facts.note_tip(f"{remote.key}/{ref}", tip)
                if reader.skipped:
                    problems.append(
                        f"skipped {counted(reader.skipped, 'entry', 'entries')} in refs/watchtower/"
                        f"{name}, malformed or from a newer release; the rest was read"
                    )
        for problem in problems[:_MOST_WARNINGS]:
            self._warn(problem)
        if len(problems) > _MOST_WARNINGS:
            more = counted(len(problems) - _MOST_WARNINGS, "more ref")
            self._warn(f"and {more} with such problems")

    def _send(self, remote: Remote) -> int:
        try:
            return self._publish(remote)
        except PushFailed:
            remote.fetch()  # a copy of this clone may have won a race for the ref
            if not self._is_shared_with_a_copy(remote):
                raise
        return self._publish(remote)

    def _publish(self, remote: Remote) -> int:
        """Our facts enter the pool on the way, so the ledger is translated only once."""
        ref = self._own_ref()
        if self._is_shared_with_a_copy(remote):
            ref = None
            self._warn(
                "a copy of this clone has published under the same name, so this one takes a new "
                "name; the evidence that they share counts once"
            )
        ref = ref or self._take_new_ref()
        parent, key = remote.tips().get(ref), f"{remote.key}/{ref}"
        with pool.opened(self._folder, keep=True) as known:
            translator, sent = self._resume(known, remote, parent)
            facts = known.passing(translator.new_facts(self._ledger, self._words))
            unsent = (fact for fact in facts if hash(fact["id"]) not in sent)
            trees, count = batches.write_trees(self._repo, unsent)
            known.save_translator(pool.LATEST, translator)
        if tip := self._push(remote, trees, parent, ref) if trees else parent:
            with pool.opened(self._folder, keep=True) as known:
                known.save_translator(remote.key, translator, tip)
                if parent in (None, known.tips().get(key)):  # the pool holds all that the ref does
                    known.note_tip(key, tip)
        return count

    def _push(self, remote: Remote, trees: list[str], parent: str | None, ref: str) -> str:
        def push_as(author: str) -> str:
            remote.push(tip := batches.write_commits(self._repo, trees, parent, author), ref)
            return tip

        if chosen := self._repo.config(AUTHOR_SETTING):
            return push_as(_as_author(chosen, AUTHOR_SETTING))
        try:
            return push_as(batches.ANONYMOUS)
        except PushFailed:
            if not (address := self._repo.env.get("GIT_COMMITTER_EMAIL")):
                raise
        tip = push_as(_as_author(address, "GIT_COMMITTER_EMAIL"))
        self._warn(f"{remote.label} refused anonymous commits, so they name {one_line(address)}")
        return tip

    def _resume(
        self, known: pool.Pool, remote: Remote, tip: str | None
    ) -> tuple[Translator, set[int]]:
        """A translator, and hashes of the ids that it need not send again.

        Judged from the remote's own ref, so one that lost it is sent everything again.
        """
        if translator := known.translator(remote.key, self._ledger, self._words, tip or ""):
            return translator, set()
        with suppress(batches.Unreadable):
            published = batches.Reader(self._repo, tip) if tip else ()
            return Translator(), {hash(fact["id"]) for fact in published}
        return Translator(), set()

    def _is_shared_with_a_copy(self, remote: Remote) -> bool:
        tip = remote.tips().get(self._own_ref() or "")
        return tip is not None and not remote.was_sent_from_here(tip)

    @property
    def _own_ref_path(self) -> Path:
        return self._folder / "ref"

    def _own_ref(self) -> str | None:
        path = self._own_ref_path
        ref = path.read_text(errors="replace").strip() if path.exists() else ""
        return ref if _OWN_REF.fullmatch(ref) else None

    def _take_new_ref(self) -> str:
        """Random, so that it tells nothing about the person or the machine."""
        ref = f"v{LAYOUT}/{os.urandom(8).hex()}"
        write_atomically(self._own_ref_path, f"{ref}\n".encode())
        return ref


def _as_author(text: str, setting: str) -> str:
    if not (match := _AUTHOR.fullmatch(one_line(text))):
        raise WatchtowerError(f"{setting} is not an address; write `Name <you@example.com>`")
    return f"{match['name'] or 'watchtower'} <{match['address']}>"


def _layout_of(ref: str) -> int:
    match = _CLONE_REF.fullmatch(ref)
    return int(match[1]) if match else 0


def _reader(remote: Remote, ref: str, tip: str, since: str | None) -> batches.Reader:
    if _layout_of(ref) > LAYOUT:
        raise batches.Unreadable("it is from a newer release; upgrade watchtower to include it")
    if _layout_of(ref) != LAYOUT or not tip:
        raise batches.Unreadable(
            f"it is not a clone's evidence; delete it from {remote.label} if nobody needs it"
        )
    return batches.Reader(remote.repo, tip, since)
