"""What our hooks have shown to each agent session.

A transcript can lose the checklist to `| tail` or a long output; this record does not. One file
a session, one tab-separated line a dimension: time, hook, name, severity, checks. Loading a
checklist turns tabs and line breaks into spaces.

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


def noted(data_dir: str, session: str) -> list[Noted]:
    try:
        with open(_file(data_dir, session), "rb") as file:
            lines = file.read().decode(errors="replace").split("\n")
    except OSError:
        return []
    # A whole line ends in a tab, so one cut short by a full disk is recognised.
    rows = [line.split("\t")[:-1] for line in lines if line.endswith("\t")]
    return [
        (float(row[0]), row[1], (row[2], row[3], tuple(row[4:])))
        for row in rows
        if len(row) > 4 and row[0].replace(".", "", 1).isdecimal()
    ]


def note(data_dir: str, session: str, hook: str, sections: list[Section], now: float) -> None:
    path = _file(data_dir, session)
    rows = ((f"{now:.3f}", hook, name, severity, *checks) for name, severity, checks in sections)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "ab") as file:
        file.write("".join("\n" + "\t".join(row) + "\t" for row in rows).encode())
