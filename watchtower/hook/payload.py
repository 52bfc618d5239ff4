"""What an agent's client tells its hooks.

Part of the lean path: see `lean`.
"""

import os
import sys
from _json import make_scanner  # `json` itself imports `re`, which doubles the hook's time

MAX_BYTES = 16 * 2**20


class BadPayload(Exception):
    pass


class _Options:
    """What `make_scanner` asks of a decoder."""

    strict = False
    object_hook = object_pairs_hook = array_hook = None
    parse_float = parse_constant = float
    parse_int = int


def parse_object(text: str) -> dict[str, object] | None:
    try:
        value, _ = make_scanner(_Options)(text.lstrip("\ufeff \t\r\n"), 0)  # type: ignore[arg-type]
    except (ValueError, StopIteration, RecursionError, SystemError):
        return None
    return value if isinstance(value, dict) else None


class Payload:
    def __init__(self, fields: dict[str, object]) -> None:
        self.fields = fields
        self.session = self.text("session_id")
        self.transcript = os.path.expanduser(self.text("transcript_path"))
        self.cwd = self.text("cwd") or os.getcwd()
        self.event = self.text("hook_event_name")
        self.agent = self.text("agent_id")  # a subagent; empty for the main agent
        self.continuing = bool(fields.get("stop_hook_active"))  # a Stop hook forced this turn

    def text(self, *names: str) -> str:
        """The first of these fields that holds text."""
        values = map(self.fields.get, names)
        return next((value for value in values if value and isinstance(value, str)), "")

    def places(self) -> list[str]:
        """Where the agent is now, and where it was started."""
        return list(dict.fromkeys(filter(None, (self.cwd, os.environ.get("CLAUDE_PROJECT_DIR")))))


def read_payload() -> Payload | None:
    """None inside a judge, whose own session must not set off another."""
    if os.environ.get("WATCHTOWER_JUDGE"):
        return None
    sent = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(sent) > MAX_BYTES:
        raise BadPayload(f"its input is over the limit of {MAX_BYTES >> 20} MiB")
    fields = parse_object(sent.decode(errors="replace"))
    if fields is None:
        raise BadPayload("it expects the client's JSON object on stdin")
    return Payload(fields)
