"""What our hooks have shown to each agent session, and which files they saw it change.

A transcript can lose the checklist to `| tail` or a long output, and does not say what a script
wrote; these notes do. Each session has a file of tab-separated lines in two folders:

- `shown/`: time, hook, name, severity, checks. Loading a checklist turns tabs and line breaks into
  spaces. `root`, then a path, names the worktree, which may be gone when the session is closed.
  `asked`, then a subagent or nothing, says who was asked to sign off.
- `changed/`: time, tool call, digest before, digest after, path.

The commit waits for this module, so it imports only `os`.
"""

import os

from watchtower.checklist.display import Section

# The variable that marks each client's shell, and whether it holds the session's id.
_CLIENT_VARIABLES = {
    "claude-code": ("CLAUDE_CODE_SESSION_ID", True),
    "codex": ("CODEX_SESSION_ID", True),
    "copilot-cli": ("COPILOT_AGENT_SESSION_ID", True),
    "opencode": ("OPENCODE_SESSION_ID", True),  # set by our plugin
    "gemini-cli": ("GEMINI_CLI", False),
    "cursor": ("CURSOR_AGENT", False),
}

# When (seconds since the epoch), by which hook, and what.
Noted = tuple[float, str, Section]
# When, by which tool call, the path from the worktree's root, and its digest before and after.
Changed = tuple[float, str, str, str, str]

# Two digests are equal when the contents are. These two stand for content that was not read.
COMMITTED = "committed"  # as in HEAD, or not there if HEAD lacks it
ABSENT = "absent"


def current_client() -> str:
    """The agent client whose shell this process runs in; empty for a person's."""
    present = (
        name for name, (variable, _) in _CLIENT_VARIABLES.items() if os.environ.get(variable)
    )
    return next(present, "")


def current_session(data_dir: str = "") -> str | None:
    """Where the client does not say which, the one that our hooks last heard from."""
    if not (client := current_client()):
        return None
    variable, holds_id = _CLIENT_VARIABLES[client]
    if holds_id:
        return os.environ[variable]
    path = os.path.join(data_dir, "active", client)
    if not data_dir or not os.path.isfile(path):
        return client  # still an agent, whose word is not a person's
    with open(path, "rb") as file:
        return file.read().decode(errors="replace").strip() or client


def note_active(data_dir: str, client: str, session: str) -> None:
    if not _CLIENT_VARIABLES.get(client, ("", True))[1]:
        os.makedirs(os.path.join(data_dir, "active"), exist_ok=True)
        with open(os.path.join(data_dir, "active", client), "wb") as file:
            file.write(f"{session}\n".encode(errors="replace"))


def _file(data_dir: str, session: str, folder: str = "shown") -> str:
    name = "".join(c if c.isalnum() or c == "-" else "_" for c in session[:100])
    return os.path.join(data_dir, folder, name)


def _rows(data_dir: str, session: str, folder: str = "shown") -> list[list[str]]:
    try:
        with open(_file(data_dir, session, folder), "rb") as file:
            lines = file.read().decode(errors="replace").split("\n")
    except OSError:
        return []
    # A whole line ends in a tab, so one cut short by a full disk is recognised.
    return [line.split("\t")[:-1] for line in lines if line.endswith("\t")]


def _append(path: str, rows: list[tuple[str, ...]]) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "ab") as file:
        file.write("".join("\n" + "\t".join(row) + "\t" for row in rows).encode(errors="replace"))


def _is_time(field: str) -> bool:
    return field.replace(".", "", 1).isdecimal()


def noted(data_dir: str, session: str) -> list[Noted]:
    return [
        (float(row[0]), row[1], (row[2], row[3], tuple(row[4:])))
        for row in _rows(data_dir, session)
        if len(row) > 4 and _is_time(row[0])
    ]


def roots(data_dir: str, session: str) -> list[str]:
    return ["\t".join(row[1:]) for row in _rows(data_dir, session) if row[0] == "root"]


def note(
    data_dir: str, session: str, hook: str, sections: list[Section], now: float, root: str = ""
) -> None:
    rows: list[tuple[str, ...]] = [("root", root)] if root else []
    rows += [(f"{now:.3f}", hook, name, severity, *checks) for name, severity, checks in sections]
    _append(_file(data_dir, session), rows)


def asked(data_dir: str, session: str) -> list[str]:
    return [row[-1] for row in _rows(data_dir, session) if row[0] == "asked"]


def note_asked(data_dir: str, session: str, agent: str) -> None:
    _append(_file(data_dir, session), [("asked", agent)])


def changes(data_dir: str, session: str) -> list[Changed]:
    return [
        (float(row[0]), row[1], "\t".join(row[4:]), row[2], row[3])
        for row in _rows(data_dir, session, "changed")
        if len(row) > 4 and _is_time(row[0])
    ]


def call_times(data_dir: str, session: str) -> dict[str, float]:
    """When each tool call that changed a file ended."""
    return {call: at for at, call, *_ in changes(data_dir, session)}


def changed_paths(data_dir: str, session: str) -> list[str]:
    """Less those that the session has put back as they were committed."""
    latest = {path: after for _, _, path, _, after in changes(data_dir, session)}
    return [path for path, digest in latest.items() if digest != COMMITTED]


def note_changes(
    data_dir: str, session: str, call: str, changed: list[tuple[str, str, str]], now: float
) -> None:
    """With no change, this still notes that the hook has looked."""
    rows: list[tuple[str, ...]] = [
        (f"{now:.3f}", call, *digests, path) for path, *digests in changed
    ]
    _append(_file(data_dir, session, "changed"), rows or [(f"{now:.3f}", call)])


def observed_times(data_dir: str, session: str) -> list[float]:
    """When the hooks looked at the working tree for this session, in order."""
    return [float(row[0]) for row in _rows(data_dir, session, "changed") if _is_time(row[0])]
