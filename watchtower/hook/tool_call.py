"""The tool call that a client reports to `after-edit`.

Part of the lean path: see `lean`.
"""

import os

from watchtower.hook.commands import may_change_files
from watchtower.hook.payload import Payload, parse_object

_EDIT_TOOLS = ("edit", "multiedit", "write", "notebookedit", "apply_patch")
_SHELL_TOOLS = ("bash", "powershell", "shell", "exec_command")
_READING_VERBS = ("get", "list", "read", "search", "find", "fetch", "view", "query")
_PATH_FIELDS = ("file_path", "notebook_path", "path")
_PATCH_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
_CALL_RECORDS = (b'"tool_use"', b'"function_call"', b'"custom_tool_call"')
_TRANSCRIPT_TAIL_BYTES = 2**18
_HOOK_START_SECONDS = 0.5  # between the end of a tool and the start of our code, on a busy machine
FILE_CLOCK_SECONDS = 0.02  # file times come from a coarser clock


def is_writing_mcp_tool(name: str) -> bool:
    return name.startswith("mcp__") and not name.rpartition("__")[2].startswith(_READING_VERBS)


class ToolCall:
    def __init__(self, payload: Payload) -> None:
        self.payload = payload
        self.id = payload.text("tool_use_id")
        self.tool = payload.text("tool_name").lower()
        given = payload.fields.get("tool_input")
        self.arguments = Payload(given if isinstance(given, dict) else {})
        self.command = self.arguments.text("command", "cmd") if self.tool in _SHELL_TOOLS else ""

    def edited_files(self) -> list[str]:
        """The absolute paths that an edit tool has changed; none for any other tool."""
        if self.tool not in _EDIT_TOOLS or self.payload.event == "PostToolUseFailure":
            return []
        patch = self.arguments.text("command", "input").split("\n")
        named = [line.partition(": ")[2] for line in patch if line.startswith(_PATCH_HEADERS)]
        names = filter(None, [self.arguments.text(*_PATH_FIELDS), *map(str.strip, named)])
        return [os.path.join(self.payload.cwd, name) for name in names]

    def may_change_any_file(self) -> bool:
        return is_writing_mcp_tool(self.tool) or may_change_files(self.command)

    def began(self, now: float) -> float | None:
        """The latest time that is known to be before the tool's start."""
        bounds = [self._recorded_at()]
        if isinstance(milliseconds := self.payload.fields.get("duration_ms"), int | float):
            bounds.append(now - milliseconds / 1000 - _HOOK_START_SECONDS)
        return max(filter(None, bounds), default=None)

    def _recorded_at(self) -> float | None:
        calls = [line for line in self._last_lines() if any(map(line.__contains__, _CALL_RECORDS))]
        # The transcript can lag, and a script's tools come late in it: an earlier call will do.
        own = [line for line in calls if self.id and self.id.encode() in line][:1] or calls[-1:]
        record = parse_object(own[0].decode(errors="replace")) if own else None
        if not record:
            return None
        from datetime import datetime

        try:
            recorded = datetime.fromisoformat(str(record.get("timestamp")))
        except ValueError:
            return None
        return recorded.timestamp() - FILE_CLOCK_SECONDS

    def _last_lines(self) -> list[bytes]:
        if not os.path.isfile(self.payload.transcript):
            return []
        with open(self.payload.transcript, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TRANSCRIPT_TAIL_BYTES))
            return file.read().split(b"\n")
