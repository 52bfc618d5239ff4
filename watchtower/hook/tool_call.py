"""The tool call that a client reports to `after-edit`.

Part of the lean path: see `lean`.
"""

import os

from watchtower.hook.commands import may_change_files
from watchtower.hook.payload import Payload, parse_object
from watchtower.transcripts import vocabulary
from watchtower.transcripts.vocabulary import first_text

_PATCH_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
_CALL_RECORDS = (
    *(b'"tool_use"', b'"function_call"', b'"custom_tool_call"'),
    *(b'"toolCalls"', b'"tool.execution_start"'),
)
_TRANSCRIPT_TAIL_BYTES = 2**18
_RECORDING_SECONDS = 0.25  # a client may record a call just after it has started the tool
_HOOK_START_SECONDS = 0.5  # between the end of a tool and the start of our code, on a busy machine


class ToolCall:
    def __init__(self, payload: Payload) -> None:
        self.payload = payload
        fields = payload.fields
        self.id = first_text(fields, "tool_use_id")
        self.tool = first_text(fields, "tool_name", "toolName").lower()
        given = fields.get("tool_input") or fields.get("toolArgs")
        if isinstance(given, str):
            given = parse_object(given) or {"patch": given}
        self.arguments: dict[str, object] = given if isinstance(given, dict) else {}
        is_shell = self.tool in vocabulary.SHELL_TOOLS
        self.command = first_text(self.arguments, "command", "cmd") if is_shell else ""

    def edited_files(self) -> list[str]:
        """The absolute paths that an edit tool has changed; none for any other tool."""
        if self.tool not in vocabulary.EDIT_TOOLS or self._has_failed():
            return []
        patch = first_text(self.arguments, *vocabulary.PATCH_FIELDS).split("\n")
        named = [line.partition(": ")[2] for line in patch if line.startswith(_PATCH_HEADERS)]
        names = [first_text(self.arguments, *vocabulary.PATH_FIELDS), *map(str.strip, named)]
        return [os.path.join(self.payload.cwd, name) for name in names if name]

    def may_change_any_file(self) -> bool:
        if self.tool in vocabulary.SHELL_TOOLS:
            return may_change_files(self.command)
        return self.tool not in vocabulary.EDIT_TOOLS and vocabulary.may_write_files(self.tool)

    def began(self, now: float) -> float | None:
        """The latest time that is known to be before the tool's start."""
        bounds = [self._recorded_at()]
        milliseconds = self.payload.fields.get("duration_ms", self.payload.fields.get("duration"))
        if isinstance(milliseconds, int | float):
            bounds.append(now - milliseconds / 1000 - _HOOK_START_SECONDS)
        return max((bound for bound in bounds if bound and bound < now), default=None)

    def _has_failed(self) -> bool:
        response = self.payload.fields.get("tool_response")
        has_error = isinstance(response, dict) and bool(response.get("error"))
        return has_error or self.payload.event.endswith("Failure")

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
        return recorded.timestamp() - _RECORDING_SECONDS

    def _last_lines(self) -> list[bytes]:
        if not os.path.isfile(self.payload.transcript):
            return []
        with open(self.payload.transcript, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TRANSCRIPT_TAIL_BYTES))
            return file.read().split(b"\n")
