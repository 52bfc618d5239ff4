"""Follows changes to the end of the session, to know which were taken back."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakSet

from watchtower.lens.inference import outputs, reversals
from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.places import Places
from watchtower.transcripts.shell import Call

_REMEMBERED = 100  # commits, and changes that no finding rests on
_ANCESTOR = re.compile(r"(?:HEAD|@)(?:~(\d{1,6})|([~^]*))")
_REVERTED = re.compile(r'Revert "(.+)"')


@dataclass(eq=False)
class _Commit:
    record: str  # its command, and the line in which git names it
    changes: list[Act] = field(default_factory=list)
    name: str = ""


class Standing:
    """A small model of git's working tree, stash and history. It sets `Act.undone`."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._recent: deque[Act] = deque(maxlen=30)
        self._kept: WeakSet[Act] = WeakSet()
        self._uncommitted: deque[Act] = deque(maxlen=_REMEMBERED)
        self._last_commit = -1  # the position from which changes are uncommitted
        self._last_shown = -1
        self._stashes: deque[list[Act]] = deque(maxlen=5)
        self._commits: deque[_Commit] = deque(maxlen=_REMEMBERED)

    def keep(self, changes: list[Act]) -> None:
        """Follow these for as long as a finding holds them."""
        self._kept.update(changes)

    def takes_back_a_fix(self, changes: list[Act]) -> bool:
        return any(earlier in self._kept for change in changes for earlier in change.reverses)

    def follow(self, act: Act) -> None:
        if act.changes:
            self._compare(act)
            self._recent.append(act)
            self._uncommitted.append(act)
        elif act.may_rewrite_files:
            self._uncommitted.append(act)
        if act.shows:
            self._last_shown = act.position
        # A failed command is taken to have failed in its last call.
        for call in act.calls[:-1] if act.failed else act.calls:
            if call.git:
                self._git(call, act)

    def _compare(self, act: Act) -> None:
        known = (*self._kept, *self._recent)
        same_file = {one for one in known if one.paths and one.paths[0] in act.paths}
        for earlier in sorted(same_file, key=lambda one: one.position):
            if not earlier.undone and reversals.takes_back(act, earlier):
                # To take back the work that the checklist was shown for can be the very fix.
                since_shown = earlier.position > self._last_shown
                act.undoes |= since_shown and reversals.does_nothing_else(act, earlier)
                act.reverses = (*act.reverses, *_undo([earlier]))[:_REMEMBERED]

    def _git(self, call: Call, act: Act) -> None:
        if call.git == "commit":
            self._commit(act, amends="--amend" in call.words)
        elif call.git == "revert" and not {"--abort", "--continue"} & set(call.words):
            self._revert(call, act)
        elif call.git == "reset":
            self._reset(call, act)
        elif call.git == "stash":
            self._stash((call.operands or ["push"])[0], act)
        elif call.git in ("checkout", "restore"):
            self._restore(call)
        elif call.git == "show" and call.written:  # REVISION:PATH > PATH
            revision, _, name = (call.operands or [""])[0].partition(":")
            act.undoes = call.resolve(name) in call.written
            self._put_back(call, [revision], [name] if act.undoes else [])
        elif call.git == "apply" and call.piped and {"-R", "--reverse"} & set(call.words):
            act.undoes = True
            self._put_back(call, [], ["."])

    def _working_tree(self) -> list[Act]:
        older = (act for act in self._kept if act.position > self._last_commit)
        return list(dict.fromkeys((*older, *self._uncommitted)))

    def _clear_working_tree(self, act: Act) -> list[Act]:
        changes = self._working_tree()
        self._uncommitted.clear()
        self._last_commit = act.position
        return changes

    def _commit(self, act: Act, amends: bool) -> None:
        changes = self._commits.pop().changes[:_REMEMBERED] if amends and self._commits else []
        name, subject = outputs.commit_made(act.output) or ("", "")
        changes += self._clear_working_tree(act)
        self._commits.append(_Commit(f"{act.text[:300]} {subject}", changes, name))

    def _revert(self, call: Call, act: Act) -> None:
        """The commit that it makes is a change too, and can be taken back in turn."""
        first, dots, _ = (call.operands or ["HEAD"])[0].partition("..")
        depth, latest = self._depth(first), list(reversed(self._commits))
        if depth is not None:
            commits = latest[:depth] if dots else latest[depth : depth + 1]
        elif subject := _REVERTED.search(act.output):
            commits = [commit for commit in latest if subject[1] in commit.record][:1]
        else:
            commits = latest[:1]
        act.reverses = _undo(change for commit in commits for change in commit.changes)
        name, subject_line = outputs.commit_made(act.output) or ("", "")
        self._commits.append(_Commit(subject_line, [act], name))

    def _reset(self, call: Call, act: Act) -> None:
        hard = "--hard" in call.words or "--keep" in call.words
        depth = self._depth((call.operands or ["HEAD"])[0])
        if depth is None:  # a path, a branch, or a commit that is known only by its subject
            subject = act.output.partition("HEAD is now at ")[2].partition(" ")[2].strip()
            later = [not subject or subject not in one.record for one in reversed(self._commits)]
            depth = (*later, False).index(False) if hard else 0
        for _ in range(min(depth, len(self._commits))):
            self._uncommitted.extend(self._commits.pop().changes)
        if hard:
            _undo(self._clear_working_tree(act))

    def _stash(self, action: str, act: Act) -> None:
        if action in ("pop", "apply"):
            for change in self._stashes.pop() if self._stashes else ():
                change.undone = False
                self._uncommitted.append(change)
        elif action not in ("drop", "clear", "list", "show"):
            self._stashes.append([one for one in self._clear_working_tree(act) if not one.undone])
            for change in self._stashes[-1]:
                change.undone = True

    def _restore(self, call: Call) -> None:
        flags = set(call.words)
        if flags & {"-b", "-B"} or ("--staged" in flags and "--worktree" not in flags):
            return
        sources = [word.partition("=")[2] for word in flags if word.startswith("--source=")]
        names = call.operands
        if len(names) > 1 and (self._depth(names[0]) is not None or "--" in call.words[3:]):
            sources, names = names[:1], names[1:]
        self._put_back(call, sources, names)

    def _put_back(self, call: Call, sources: list[str], names: list[str]) -> None:
        commits = list(reversed(self._commits))[: self._depth(sources[0]) if sources else 0]
        changes = self._working_tree() + [change for one in commits for change in one.changes]
        for target in (self._places.relative(call.resolve(name)) for name in names):
            if target is not None:
                _undo(change for change in changes if _lies_under(change, target))

    def _depth(self, revision: str) -> int | None:
        """How many of this session's commits came after `revision`; None if it is unknown."""
        if ancestor := _ANCESTOR.fullmatch(revision):
            return int(ancestor[1] or len(ancestor[2]))
        names = [commit.name for commit in reversed(self._commits)]
        return names.index(revision[:7]) if revision and revision[:7] in names else None


def _undo(changes: Iterable[Act]) -> tuple[Act, ...]:
    """Undoing a change brings back what it had undone. Returns every change that flipped."""
    flipped: list[Act] = []
    for change in sorted(changes, key=lambda one: -one.position):
        for one in () if change.undone else (change, *change.reverses):
            one.undone = not one.undone
            flipped.append(one)
    return tuple(flipped[:_REMEMBERED])


def _lies_under(change: Act, folder: str) -> bool:
    return not folder or any(f"{path}/".startswith(f"{folder}/") for path in change.paths)
