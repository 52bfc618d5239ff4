"""After a tool call: notes which files the agent changed, and hands it their checks.

The agent waits for this after every change, so it is part of the lean path: see `lean`.
"""

import os
import sys
import time
from _json import encode_basestring_ascii

from watchtower.checklist import showings
from watchtower.hook import presenting
from watchtower.hook.commands import git_verbs
from watchtower.hook.compiled import Compiled, load_compiled
from watchtower.hook.payload import Payload, read_payload
from watchtower.hook.snapshot import Change, Snapshot
from watchtower.hook.tool_call import ToolCall
from watchtower.hook.worktree import Worktree, worktree_of

INTRODUCTION = (
    "This repository has checks for the files that you are changing. "
    "Go through those that apply before you commit or finish."
)


def main(arguments: list[str] | None = None) -> None:
    try:
        if (payload := read_payload()) and payload.session and (text := _respond(payload)):
            event = encode_basestring_ascii(payload.event or "PostToolUse")
            fields = f'"hookEventName":{event},"additionalContext":{encode_basestring_ascii(text)}'
            print(f'{{"hookSpecificOutput":{{{fields}}}}}', flush=True)
    except Exception as error:
        os.write(2, f"watchtower: after-edit skipped: {error}\n".encode(errors="replace"))
    os._exit(0)  # skips the interpreter's clean-up


def take_baseline(payload: Payload) -> None:
    """What is uncommitted when a session starts is not that session's work."""
    if (worktree := _watched(payload)[:1]) and load_compiled(
        worktree[0].root, worktree[0].data_dir
    ):
        with _Lock(worktree[0]):
            snapshot = Snapshot(worktree[0])
            snapshot.forget_changes()
            snapshot.save()
            showings.note_changes(worktree[0].data_dir, payload.session, "", [], time.time())


def _respond(payload: Payload) -> str:
    now, call = time.time(), ToolCall(payload)
    if files := call.edited_files():
        targets = _by_worktree(files, _watched(payload))
    elif call.may_change_any_file():
        targets = [(worktree, []) for worktree in _watched(payload)]
    else:
        return ""
    for worktree, paths in targets:
        compiled = load_compiled(worktree.root, worktree.data_dir)
        if compiled is None:
            continue
        with _Lock(worktree):
            snapshot = Snapshot(worktree)
            changes = snapshot.claim(paths) if paths else _observe(snapshot, worktree, call, now)
            showings.note_changes(worktree.data_dir, payload.session, call.id, changes, now)
            snapshot.save()
            if isinstance(compiled, str):
                raise ValueError(compiled)
            return _checks_due(worktree, compiled, payload) if changes else ""
    return ""


def _watched(payload: Payload) -> list[Worktree]:
    return list(filter(None, map(worktree_of, payload.places())))


def _by_worktree(files: list[str], watched: list[Worktree]) -> list[tuple[Worktree, list[str]]]:
    """Worktrees can nest. Files in another repository are left out."""
    found: dict[str, tuple[Worktree, list[str]]] = {}
    for file in map(os.path.realpath, files):
        worktree = worktree_of(os.path.dirname(file))
        if worktree and any(worktree.data_dir == one.data_dir for one in watched):
            path = worktree.relative(file)
            if not path.startswith(".git/"):
                found.setdefault(worktree.root, (worktree, []))[1].append(path)
    return list(found.values())


def _observe(snapshot: Snapshot, worktree: Worktree, call: ToolCall, now: float) -> list[Change]:
    began = call.began(now)
    began = began or showings.last_observed(worktree.data_dir, call.payload.session)
    changes = snapshot.claim_changed_since(
        began or 0, bool(began) and "commit" in git_verbs(call.command)
    )
    if began:
        return changes
    # The hooks were added during the session, so nothing says whose the other changes are.
    return [change for change in changes if change[0] in str(call.arguments.fields)]


def _checks_due(worktree: Worktree, compiled: Compiled, payload: Payload) -> str:
    wanted = presenting.unshown(worktree, compiled, payload.session)
    paths = showings.changed_paths(worktree.data_dir, payload.session) if wanted else []
    due = presenting.fired_among(wanted, worktree, compiled, paths)
    if not due:
        return ""
    settings = worktree.settings()
    if settings.get("afteredit", "false" if settings.get("quiet") == "true" else "") == "false":
        return ""
    return presenting.present(due, INTRODUCTION, "after-edit", worktree, payload, settings)


class _Lock:
    """Tools run side by side. On Windows there is none, and a dimension may be shown twice."""

    def __init__(self, worktree: Worktree) -> None:
        self._folder = worktree.data_dir

    def __enter__(self) -> None:
        os.makedirs(self._folder, exist_ok=True)
        self._file = open(os.path.join(self._folder, "after-edit.lock"), "ab")
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(self._file, fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        self._file.close()
