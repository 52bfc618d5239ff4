"""What an agent's client tells its hooks."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from watchtower.errors import WatchtowerError
from watchtower.git.repo import NotARepository, Repo

MAX_BYTES = 16 * 2**20


class Payload(NamedTuple):
    session: str
    transcript: str
    cwd: str
    continuing: bool = False  # this turn was itself forced by a Stop hook

    def repositories(self) -> list[Repo]:
        """Where the agent is now, and where it was started."""
        found = []
        places = (self.cwd, os.environ.get("CLAUDE_PROJECT_DIR"))
        for place in dict.fromkeys(filter(None, places)):
            with suppress(NotARepository):
                found.append(Repo.at(Path(place)))
        return list(dict.fromkeys(found))


def read_payload() -> Payload | None:
    """None inside a judge, whose own session must not set off another."""
    if os.environ.get("WATCHTOWER_JUDGE"):
        return None
    sent = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(sent) > MAX_BYTES:
        raise WatchtowerError(f"its input is over the limit of {MAX_BYTES >> 20} MiB")
    try:
        fields = {name: value for name, value in json.loads(sent).items() if value}
    except (ValueError, AttributeError, RecursionError):
        raise WatchtowerError("it expects the client's JSON object on stdin") from None
    return Payload(
        str(fields.get("session_id", "")),
        str(fields.get("transcript_path", "")),
        str(fields.get("cwd") or os.getcwd()),
        "stop_hook_active" in fields,
    )
