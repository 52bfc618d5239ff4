"""After a tool call: notes which files the agent changed, and hands it their checks.

The agent waits for this after every change, so it is part of the lean path: see `lean`.
"""

import os
import time

from watchtower.checklist import showings
from watchtower.hook import presenting, replies
from watchtower.hook.commands import git_verbs
from watchtower.hook.compiled import Compiled, load_compiled
from watchtower.hook.lock import HookLock
from watchtower.hook.payload import Payload, read_payload
from watchtower.hook.snapshot import FILE_CLOCK_SECONDS, Change, Snapshot
from watchtower.hook.tool_call import ToolCall
from watchtower.hook.worktree import Worktree, worktree_of
from watchtower.transcripts.vocabulary import HOOK_OPENING, unnamed_call_prefix

_INTRODUCTION = (
    f"{HOOK_OPENING} are changing. Go through those that apply before you commit or finish."
)
_AT_WORK_SECONDS = 600


def main(arguments: list[str] | None = None) -> None:
    try:
        if (payload := read_payload()) and payload.session and (text := _respond(payload)):
            os.write(1, replies.with_tool_result(payload, text).encode(errors="replace"))
    except Exception as error:
        os.write(2, f"watchtower: after-edit skipped: {error}\n".encode(errors="replace"))
    os._exit(0)  # skips the interpreter's clean-up


def take_baseline(payload: Payload) -> None:
    """What is uncommitted when a session starts is not that session's work."""
    for worktree in _watched(payload)[:1]:
        if load_compiled(worktree.root, worktree.data_dir) is not None:
            with HookLock(worktree.data_dir):
                snapshot = Snapshot(worktree, payload.session)
                snapshot.forget_changes()
                snapshot.save()
                showings.note_changes(worktree.data_dir, payload.session, "", [], time.time())
                showings.note_active(worktree.data_dir, payload.client, payload.session)


def _respond(payload: Payload) -> str:
    now, call = time.time(), ToolCall(payload)
    if payload.client == "gemini-cli" and "commit" in git_verbs(call.command):
        _count_commits(call, now)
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
        with HookLock(worktree.data_dir):
            changes = _note_changes(worktree, paths, call, now)
            if isinstance(compiled, str):
                raise ValueError(compiled)
            return _checks_due(worktree, compiled, payload) if changes else ""
    return ""


def _count_commits(call: ToolCall, now: float) -> None:
    """Gemini CLI turns git's hooks off in its shell."""
    from watchtower.processes import start_detached

    for worktree in _watched(call.payload)[:1]:
        if began := _began(worktree, call, now):
            start_detached(
                "hook", "count-unhooked", worktree.root, call.payload.session, str(began)
            )


def _note_changes(worktree: Worktree, paths: list[str], call: ToolCall, now: float) -> list[Change]:
    data_dir, payload = worktree.data_dir, call.payload
    snapshot = Snapshot(worktree, payload.session)
    if paths:
        changes = snapshot.claim(paths, showings.changed_paths(data_dir, payload.session))
    else:
        changes = _observe(snapshot, worktree, call, now)
    identity = call.id
    if payload.client == "cursor":
        if not changes:  # Cursor reports a call to its own hooks and to Claude Code's
            return []
        prefix = unnamed_call_prefix(
            payload.session, call.command or os.path.basename("".join(paths[:1]))
        )
        earlier = showings.call_times(data_dir, payload.session)
        identity = f"{prefix}{sum(one.startswith(prefix) for one in earlier)}"
    showings.note_changes(data_dir, payload.session, identity, changes, now)
    showings.note_active(data_dir, payload.client, payload.session)
    snapshot.save()
    return changes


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


def _began(worktree: Worktree, call: ToolCall, now: float) -> float | None:
    if began := call.began(now):
        return began
    observed = showings.observed_times(worktree.data_dir, call.payload.session)
    return observed[-1] - FILE_CLOCK_SECONDS if observed else None


def _observe(snapshot: Snapshot, worktree: Worktree, call: ToolCall, now: float) -> list[Change]:
    named = str(call.arguments)
    if began := _began(worktree, call, now):
        session = call.payload.session
        theirs = _changed_by_sessions_at_work(snapshot, worktree.data_dir, session, now)
        unnamed = {path for path in theirs if os.path.basename(path) not in named}
        return snapshot.claim_changed_since(began, "commit" in git_verbs(call.command), unnamed)
    # The hooks were added during the session, so nothing says whose the other changes are.
    return [change for change in snapshot.claim_changed_since(0) if change[0] in named]


def _changed_by_sessions_at_work(
    snapshot: Snapshot, data_dir: str, session: str, now: float
) -> list[str]:
    """Such a session may just have changed its file again, and its own hook be yet to run."""
    others = set(snapshot.last_changed_by.values()) - {session}
    if not others:
        return []
    since = max([now - _AT_WORK_SECONDS, *showings.observed_times(data_dir, session)[:1]])
    at_work = {
        one for one in others if max(showings.observed_times(data_dir, one), default=0) > since
    }
    return [path for path, one in snapshot.last_changed_by.items() if one in at_work]


def _checks_due(worktree: Worktree, compiled: Compiled, payload: Payload) -> str:
    wanted = presenting.unshown(worktree, compiled, payload)
    paths = showings.changed_paths(worktree.data_dir, payload.session)
    due = wanted and presenting.fired_among(wanted, worktree, compiled, paths)
    if not due:
        return presenting.request_for_loaded_rules(worktree, compiled, payload, paths)
    settings = worktree.settings()
    if not presenting.shows_after_edit(settings):
        return ""
    return presenting.present(due, _INTRODUCTION, "after-edit", worktree, payload, settings)
