"""Acts out the sample session, writing it down line by line as Claude Code would."""

import re
import uuid
from datetime import UTC, datetime
from typing import Any

import orjson

from watchtower.demo.scratch import Scratch
from watchtower.files import append_lines


class SampleAgent:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._session = str(uuid.uuid4())
        slug = re.sub(r"[^A-Za-z0-9]", "-", str(scratch.root))[:200]
        self._transcript = scratch.home / ".claude/projects" / slug / f"{self._session}.jsonl"

    def play(self, step: dict[str, Any]) -> str:
        """Returns the step as an onlooker sees it."""
        root = self._scratch.root
        match step:
            case {"user": text}:
                self._line("user", text)
                return f"user: {text}"
            case {"say": text}:
                self._line("assistant", [{"type": "text", "text": text}])
                return f"agent: {text}"
            case {"write": name, "content": content}:
                self._scratch.write(name, content)
                checks = self._edit("Write", {"file_path": str(root / name), "content": content})
                return f"agent writes {name}: {content}{checks}"
            case {"edit": name, "old": old, "new": new}:
                self._scratch.write(name, (root / name).read_text().replace(old, new))
                change = {"file_path": str(root / name), "old_string": old, "new_string": new}
                return f"agent edits {name}: {new}{self._edit('Edit', change)}"
            case {"commit": subject}:
                command = f'git commit -m "{subject}"'
                output = self._scratch.commit(subject, self._session)
            case _:
                command, output = step["run"], step["output"]
        self._tool("Bash", {"command": command}, output, step.get("failed", False))
        return f"$ {command}\n{output}"

    def _edit(self, tool: str, arguments: dict[str, str]) -> str:
        """Returns what the real `after-edit` hook adds to the tool's result."""
        self._tool(tool, arguments)
        payload = {"session_id": self._session, "tool_name": tool, "tool_input": arguments}
        reply = self._scratch.watchtower("hook", "after-edit", stdin=orjson.dumps(payload).decode())
        if not reply:
            return ""
        checks: str = orjson.loads(reply)["hookSpecificOutput"]["additionalContext"]
        attachment = {"type": "hook_additional_context", "content": [checks]}
        self._record({"type": "attachment", "attachment": attachment})
        return f"\nhook, with that result: {checks}"

    def _tool(
        self, name: str, arguments: dict[str, str], output: str = "", failed: bool = False
    ) -> None:
        call = f"toolu_{uuid.uuid4().hex}"
        self._line(
            "assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}]
        )
        result = {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": failed}
        self._line("user", [result])

    def _line(self, role: str, content: object) -> None:
        self._record({"type": role, "message": {"role": role, "content": content}})

    def _record(self, fields: dict[str, object]) -> None:
        record = fields | {
            "uuid": str(uuid.uuid4()),
            "timestamp": datetime.now(UTC),
            "cwd": str(self._scratch.root),
            "sessionId": self._session,
        }
        options = orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE
        append_lines(self._transcript, orjson.dumps(record, option=options))
