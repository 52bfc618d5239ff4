"""What our hooks have shown to each agent session.

A transcript can lose the checklist to `| tail` or a long output; this record does not. One file
a session, one tab-separated line a dimension: time, hook, name, severity, checks. Loading a
checklist turns tabs and line breaks into spaces. A line `root`, then a path, names the worktree,
which may be gone by the time that the session is closed.

The commit waits for this module, so it imports only `os`.
"""

import os

from watchtower.checklist.display import Section

SESSION_VARIABLES = ("CLAUDE_CODE_SESSION_ID", "CODEX_SESSION_ID")

# When (seconds since the epoch), by which hook, and what.
Noted = tuple[float, str, Section]


def current_session() -> str | None:
    """The agent session that this process runs under."""
    return next(filter(None, map(os.environ.get, SESSION_VARIABLES)), None)


def _file(data_dir: str, session: str) -> str:
    name = "".join(c if c.isalnum() or c == "-" else "_" for c in session[:100])
    return os.path.join(data_dir, "shown", name)


def _rows(data_dir: str, session: str) -> list[list[str]]:
    try:
        with open(_file(data_dir, session), "rb") as file:
            lines = file.read().decode(errors="replace").split("\n")
    except OSError:
        return []
    # A whole line ends in a tab, so one cut short by a full disk is recognised.
    return [line.split("\t")[:-1] for line in lines if line.endswith("\t")]


def noted(data_dir: str, session: str) -> list[Noted]:
    return [
        (float(row[0]), row[1], (row[2], row[3], tuple(row[4:])))
        for row in _rows(data_dir, session)
        if len(row) > 4 and row[0].replace(".", "", 1).isdecimal()
    ]


def roots(data_dir: str, session: str) -> list[str]:
    return ["\t".join(row[1:]) for row in _rows(data_dir, session) if row[0] == "root"]


def note(
    data_dir: str, session: str, hook: str, sections: list[Section], now: float, root: str = ""
) -> None:
    path = _file(data_dir, session)
    rows: list[tuple[str, ...]] = [("root", root)] if root else []
    rows += [(f"{now:.3f}", hook, name, severity, *checks) for name, severity, checks in sections]
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "ab") as file:
        file.write("".join("\n" + "\t".join(row) + "\t" for row in rows).encode(errors="replace"))
