"""Follows changes to the end of the session, to know which were taken back."""

import posixpath
import re
from collections import deque
from dataclasses import dataclass, field

from watchtower.lens.inference import outputs
from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.shell import Call
from watchtower.transcripts.steps import Kind

_REMEMBERED = 200  # commits, and changes that no finding rests on
_ANCESTOR = re.compile(r"(?:HEAD|@)(?:~(\d{1,6})|([~^]*))")
_SUBSTITUTION = re.compile(r"(?<![\w/])s([/|#])(.+?)\1(.*?)\1")


@dataclass(eq=False)
class _Commit:
    name: str = ""
    subject: str = ""
    changes: list[Act] = field(default_factory=list)


class Standing:
    """A small model of git's working tree, stash and history. It sets `Act.undone`."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._recent: deque[Act] = deque(maxlen=_REMEMBERED // 4)
        self._kept: dict[str, list[Act]] = {}
        self._uncommitted: deque[Act] = deque(maxlen=_REMEMBERED)
        self._stashes: deque[list[Act]] = deque(maxlen=_REMEMBERED)
        self._commits: deque[_Commit] = deque(maxlen=_REMEMBERED)
        self._kept_uncommitted: list[Act] = []

    def keep(self, changes: list[Act]) -> None:
        """Follow these however long the session goes on."""
        for change in changes:
            for path in change.paths:
                self._kept.setdefault(path, []).append(change)
            if change in self._uncommitted:
                self._kept_uncommitted.append(change)

    def follow(self, act: Act) -> None:
        if act.changes:
            for earlier in self._changes_to(act.paths):
                if not earlier.undone and _takes_back(act, earlier):
                    earlier.undone = True
                    act.undoes = _only_takes_back(act, earlier)
            self._recent.append(act)
            self._uncommitted.append(act)
        for call in act.calls:
            if call.git and not (act.failed and call is act.calls[-1]):
                self._git(call, act)

    def _changes_to(self, paths: tuple[str, ...]) -> list[Act]:
        recent = [act for act in self._recent if act.paths[0] in paths][-8:]
        return recent + [act for path in paths for act in self._kept.get(path, ())]

    def _git(self, call: Call, act: Act) -> None:
        if call.git == "commit":
            self._commit("--amend" in call.words, act.output)
        elif call.git == "revert" and not {"--abort", "--continue"} & set(call.words):
            self._revert(call.operands, act.output)
        elif call.git == "reset":
            self._reset(call, act.output)
        elif call.git == "stash":
            self._stash((call.operands or ["push"])[0])
        elif call.git in ("checkout", "restore"):
            self._restore(call)

    def _take_uncommitted(self) -> list[Act]:
        changes = [*self._kept_uncommitted, *self._uncommitted]
        self._uncommitted.clear()
        self._kept_uncommitted.clear()
        return changes

    def _commit(self, amends: bool, output: str) -> None:
        if not (amends and self._commits):
            self._commits.append(_Commit())
        commit = self._commits[-1]
        commit.changes = (commit.changes + self._take_uncommitted())[-_REMEMBERED:]
        commit.name, commit.subject = outputs.commit_made(output) or ("", "")

    def _revert(self, revisions: list[str], output: str) -> None:
        named = [c for c in self._commits if c.subject and f'Revert "{c.subject}' in output]
        if not named:
            first, dots, _ = (revisions or ["HEAD"])[0].partition("..")
            depth = self._depth(first) or 0
            latest = list(reversed(self._commits))
            named = latest[:depth] if dots else latest[depth : depth + 1]
        for commit in named:
            _mark(commit.changes, undone=True)
        self._commits.append(_Commit())

    def _reset(self, call: Call, output: str) -> None:
        hard = "--hard" in call.words or "--keep" in call.words
        depth = self._depth((call.operands or ["HEAD"])[0])
        if depth is None:
            reached = [c for c in self._commits if c.subject and c.subject in output]
            back = len(self._commits) - (self._commits.index(reached[-1]) + 1 if reached else 0)
            depth = back if hard else 0
        for _ in range(min(depth, len(self._commits))):
            self._uncommitted.extend(self._commits.pop().changes)
        if hard:
            _mark(self._take_uncommitted(), undone=True)

    def _stash(self, action: str) -> None:
        if action in ("pop", "apply") and self._stashes:
            changes = self._stashes.pop()
            _mark(changes, undone=False)
            self._uncommitted.extend(changes)
        elif action not in ("pop", "apply", "drop", "clear", "list", "show"):
            self._stashes.append([act for act in self._take_uncommitted() if not act.undone])
            _mark(self._stashes[-1], undone=True)

    def _restore(self, call: Call) -> None:
        flags = set(call.words)
        if flags & {"-b", "-B"} or ("--staged" in flags and "--worktree" not in flags):
            return
        sources = [word.partition("=")[2] for word in flags if word.startswith("--source=")]
        names = call.operands
        if len(names) > 1 and (self._depth(names[0]) is not None or "--" in call.words[3:]):
            sources, names = names[:1], names[1:]
        depth = self._depth(sources[0]) if sources else 0
        commits = list(reversed(self._commits))[:depth]
        changes = [*self._kept_uncommitted, *self._uncommitted]
        changes += [change for commit in commits for change in commit.changes]
        for name in names:
            target = self._places.relative(call.resolve(name))
            if target is not None:
                _mark([act for act in changes if _lies_under(act.paths[0], target)], undone=True)

    def _depth(self, revision: str) -> int | None:
        """How many of this session's commits came after `revision`; None if it is unknown."""
        if ancestor := _ANCESTOR.fullmatch(revision):
            return int(ancestor[1] or len(ancestor[2]))
        names = [commit.name for commit in reversed(self._commits)]
        return names.index(revision[:7]) if revision and revision[:7] in names else None


def _mark(changes: list[Act], undone: bool) -> None:
    for change in changes:
        change.undone = undone


def _lies_under(path: str, target: str) -> bool:
    return not target or posixpath.commonpath([path, target]) == target


def _takes_back(later: Act, earlier: Act) -> bool:
    if later.kind is Kind.COMMAND:
        return _deletes(later, earlier) or _substitutes_back(later, earlier)
    if earlier.kind is Kind.COMMAND:
        return any(
            before in later.new and after in later.old and after not in later.new
            for before, after in _substitutions(earlier)
        )
    if not earlier.added:
        return bool(earlier.removed) and all(line in later.new for line in earlier.removed)
    if not later.old:
        return bool(earlier.old) and not any(line in later.new for line in earlier.added)
    gone = [line for line in earlier.added if line in later.old and line not in later.new]
    if 2 * len(gone) <= len(earlier.added):
        return _swaps_back(later.old, later.new, earlier)
    if earlier.removed:
        return all(line in later.new for line in earlier.removed)
    return len(later.added) < len(gone) or not later.added


def _swaps_back(old: str, new: str, earlier: Act) -> bool:
    """Replacing `old` with `new` in what `earlier` wrote gives what was there before."""
    return bool(old) and earlier.new.replace(old, new).split() == earlier.old.split()


def _only_takes_back(later: Act, earlier: Act) -> bool:
    return later.kind is Kind.COMMAND or len(later.added) <= len(earlier.removed)


def _deletes(later: Act, earlier: Act) -> bool:
    removals = [call for call in later.calls if "rm" in (call.program, call.git)]
    deleted = (path for call in removals for path in call.written)
    return any(path.endswith("/" + earlier.paths[0]) for path in deleted)


def _substitutes_back(later: Act, earlier: Act) -> bool:
    swaps = _substitutions(later)
    if earlier.kind is Kind.COMMAND:
        return any((after, before) in swaps for before, after in _substitutions(earlier))
    return any(_swaps_back(before, after, earlier) for before, after in swaps)


def _substitutions(act: Act) -> list[tuple[str, str]]:
    scripts = _SUBSTITUTION.findall(act.text)
    return [(before.replace("\\", ""), after.replace("\\", "")) for _, before, after in scripts]
