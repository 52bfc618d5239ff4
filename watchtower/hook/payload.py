"""What an agent's client tells its hooks.

Part of the lean path: see `lean`.
"""

import os
import sys
from _json import make_scanner  # `json` itself imports `re`, which doubles the hook's time

from watchtower.transcripts.vocabulary import first_text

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
        self.session = first_text(fields, "conversation_id", "session_id", "sessionId")
        self.transcript = os.path.expanduser(
            first_text(fields, "transcript_path", "transcriptPath")
        )
        roots = fields.get("workspace_roots")
        first_root = str(roots[0]) if isinstance(roots, list) and roots else ""
        self.cwd = first_text(fields, "cwd") or first_root or os.getcwd()
        self.event = first_text(fields, "hook_event_name")
        self.agent = first_text(fields, "agent_id")  # a subagent; empty for the main agent
        self.client = first_text(fields, "client") or self._recognise_client()
        if self.client == "copilot-cli" and not self.transcript:
            home = os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot")
            self.transcript = os.path.join(home, "session-state", self.session, "events.jsonl")

    def _recognise_client(self) -> str:
        """By what it sends, since Copilot CLI and Cursor also run Claude Code's hooks."""
        if "conversation_id" in self.fields or "cursor_version" in self.fields:
            return "cursor"
        if self.event.startswith("After") or os.environ.get("GEMINI_SESSION_ID") == self.session:
            return "gemini-cli"
        name = os.path.basename(self.transcript)
        if "turn_id" in self.fields or name.startswith("rollout-"):
            return "codex"
        is_copilots = name == "events.jsonl" or (not name and "timestamp" in self.fields)
        return "copilot-cli" if is_copilots else "claude-code"

    def allows_another_turn(self) -> bool:
        """Not after a turn that a Stop hook forced, or that the user interrupted."""
        forced = self.fields.get("stop_hook_active") or self.fields.get("loop_count")
        return not forced and self.fields.get("status") not in ("aborted", "error")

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
