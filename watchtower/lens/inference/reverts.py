"""Follows a change through later edits and git commands, to know whether it still stands."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from watchtower.checklist.showings import COMMITTED
from watchtower.lens.inference import outputs
from watchtower.lens.inference.actions import Action, Change
from watchtower.lens.inference.places import Places
from watchtower.transcripts.shell import Call

_MOST_COMMITS = 200
_ANCESTOR = re.compile(r"(?:HEAD|@)(?:~(\d{1,6})|([~^]*))")
_SUBJECT = re.compile(r'Revert "(.+)"|HEAD is now at \w+ (.+)')
_WORD = re.compile(r"\w+")
_TOKEN = re.compile(r"\w+|[^\w\s]")


def takes_back(later: Change, earlier: Change) -> bool:
    """To improve on a change is not to take it back."""
    if later.path != earlier.path:
        return False
    if later.hashes and earlier.hashes and later.hashes[1] == earlier.hashes[0] != COMMITTED:
        return True
    if later.replaces_file:
        gone = bool(earlier.added) and not any(line in later.new for line in earlier.added)
        restored = bool(earlier.old) and all(line in later.new for line in earlier.removed)
        return gone and (restored or not later.new)
    brought, dropped = _traded(earlier)
    if not brought:  # it only removed or reordered
        return bool(earlier.removed) and all(line in later.added for line in earlier.removed)
    given, taken = _traded(later)
    mirrors = len(brought & taken) >= 0.75 * len(brought) and 5 * len(given - dropped) <= len(
        brought
    )
    # The same words may have been taken out of another place in the file.
    place = {pair for pair in pairwise(_WORD.findall(later.old)) if not brought.issuperset(pair)}
    return mirrors and not (place and place.isdisjoint(pairwise(_WORD.findall(earlier.new))))


def _traded(change: Change) -> tuple[set[str], set[str]]:
    """The words and signs that it brings in, and those that it takes out."""
    new, old = set(_TOKEN.findall(change.new)), set(_TOKEN.findall(change.old))
    return new - old, old - new


class _Commit(NamedTuple):
    name: str
    description: str  # its command, and its subject
    has_change: bool


class FollowedChange:
    """Whether one change is in the working tree, in each stash and in each commit made since."""

    def __init__(self, change: Change, action: Action, places: Places) -> None:
        self.change, self.action, self._places = change, action, places
        self.stands = True
        self._next_position = action.position
        self._undone_by: Change | None = None
        self._commits: list[_Commit] = []
        self._stashes: list[bool] = []

    def follow(self, actions: Iterable[Action]) -> None:
        """Actions that it has already followed are skipped."""
        for action in actions:
            if action.position < self._next_position:
                continue
            self._next_position = action.position + 1
            for later in action.changes if action is not self.action else ():
                if self.stands and takes_back(later, self.change):
                    self.stands, self._undone_by = False, later
                elif self._undone_by and takes_back(later, self._undone_by):
                    self.stands, self._undone_by = True, None
                elif later.path == self.change.path and later.restores and not action.commits:
                    self.stands = self._in_commit(0)
            # A failed command is taken to have failed in its last call.
            calls = list(action.calls[:-1] if action.failed else action.calls)
            while action is self.action and any(c.written or c.is_run for c in calls if not c.git):
                calls.pop(0)  # what came before the change
            for call in calls:
                if call.git:
                    self._follow_git(call, action)

    def _follow_git(self, call: Call, action: Action) -> None:
        flags, operands = set(call.words), call.operands
        if call.git == "commit":
            self._commit(action, amends="--amend" in flags)
        elif call.git == "revert" and flags.isdisjoint(("--abort", "--continue")):
            first, is_range, _ = (operands or ["HEAD"])[0].partition("..")
            depth = self._depth(first, action.output)
            after, before = (0, depth) if is_range else (depth, depth + 1)
            if self._in_commit(after) != self._in_commit(before):
                self.stands = self._in_commit(before)
            self._commit(action, amends=False)
        elif call.git == "reset":
            hard = not flags.isdisjoint(("--hard", "--keep"))
            revision = (operands or ["HEAD"])[0]
            if hard or _ANCESTOR.fullmatch(revision):
                del self._commits[
                    max(0, len(self._commits) - self._depth(revision, action.output)) :
                ]
            self.stands = self._in_commit(0) if hard else self.stands
        elif call.git == "stash":
            self._stash(call)
        elif call.git in ("checkout", "restore"):
            self._restore(call)
        elif call.git == "show" and operands and self._covers(call, call.written):
            self.stands = self._in_commit(self._depth(operands[0].partition(":")[0]))
        elif call.git == "apply" and call.piped and flags & {"-R", "--reverse"}:
            self.stands = self._in_commit(0)

    def _commit(self, action: Action, amends: bool) -> None:
        name, subject = outputs.commit_made(action.output) or ("", "")
        if amends or len(self._commits) == _MOST_COMMITS:
            del self._commits[-1:]
        self._commits.append(_Commit(name, f"{action.text[:300]} {subject}", self.stands))

    def _stash(self, call: Call) -> None:
        verb = (call.operands or ["push"])[0]
        paths = call.words[call.words.index("--") + 1 :] if "--" in call.words else call.files
        if verb in ("pop", "apply"):
            self.stands |= bool(self._stashes) and self._stashes.pop()
        elif verb not in ("drop", "clear", "list", "show", "create"):
            takes_it = not paths or self._covers(call, paths)
            self._stashes = [*self._stashes[-9:], takes_it and self.stands]
            self.stands = self._in_commit(0) if takes_it else self.stands

    def _restore(self, call: Call) -> None:
        flags, names, source = set(call.words), call.operands, "HEAD"
        only_unstages = flags & {"--staged", "-S"} and not flags & {"--worktree", "-W"}
        if len(names) > 1 and (_ANCESTOR.fullmatch(names[0]) or "--" in call.words[3:]):
            source, *names = names
        source = next((w.partition("=")[2] for w in flags if w.startswith("--source=")), source)
        if not only_unstages and not flags & {"-b", "-B"} and self._covers(call, names):
            self.stands = self._in_commit(self._depth(source))

    def _covers(self, call: Call, names: list[str]) -> bool:
        folders = (self._places.relative(call.resolve(name)) for name in names)
        return any(one == "" or f"{self.change.path}/".startswith(f"{one}/") for one in folders)

    def _in_commit(self, depth: int) -> bool:
        return depth < len(self._commits) and self._commits[-1 - depth].has_change

    def _depth(self, revision: str, output: str = "") -> int:
        """How many commits came after `revision`. One that is not known is older than all."""
        if ancestor := _ANCESTOR.fullmatch(revision):
            return int(ancestor[1] or len(ancestor[2]))
        said = _SUBJECT.search(output)
        for depth, commit in enumerate(reversed(self._commits)):
            if commit.name == revision[:7] or (said and (said[1] or said[2]) in commit.description):
                return depth
        return len(self._commits)
