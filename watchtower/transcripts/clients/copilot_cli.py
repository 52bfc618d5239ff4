"""Copilot CLI: `session-state/SESSION/events.jsonl`, which holds its subagents' steps too."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from watchtower.transcripts.client import Client, HookSettings, Part
from watchtower.transcripts.records import Record, mapping, mappings, string, time_of
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.tools import as_arguments, speaker_of, tool_steps

_HOOK_CONTEXT = re.compile(r'\n\nTool "[^"\n]*" \w+\. Additional guidance from \w+ hooks:\n')


class CopilotCli(Client):
    name = "copilot-cli"
    title = "Copilot CLI"
    program = "copilot"
    home_variable = "COPILOT_HOME"
    home_default = ".copilot"
    transcript_folders = ("session-state",)
    lag_seconds = 1.0
    hooks = HookSettings(
        ".github/hooks/watchtower.json",
        "list",
        {
            "sessionStart": "session-start",
            "postToolUse": "after-edit",
            "agentStop": "stop",
            "sessionEnd": "session-end",
        },
        command_field="bash",
        windows_field="powershell",
        advice="It runs them only in a folder that you trust.",
    )

    def identify(self, path: Path, record: Record) -> Part | None:
        session = string(mapping(record.get("data")).get("sessionId"))
        return Part(path, session) if session and record.get("type") == "session.start" else None

    def locate(self, session: str) -> Iterable[Path]:
        return [self.folders()[0] / session / "events.jsonl"]

    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        calls: dict[str, tuple[Record, float]] = {}
        replies: dict[str, str] = {}
        cwd, at = "", part.began
        for record in records:
            kind, data, at = record.get("type"), mapping(record.get("data")), time_of(record, at)
            cwd = (
                string(mapping(data.get("context") or data.get("input") or data).get("cwd")) or cwd
            )
            agent = string(record.get("agentId") or data.get("parentToolCallId"))
            text, call = string(data.get("content")), string(data.get("toolCallId"))
            step = Step(Kind.SAY, string(record.get("id")), at, cwd, text, agent=agent)
            if kind == "user.message" and text:
                yield replace(step, kind=speaker_of(text))
            elif kind == "assistant.message":
                requests = mappings(data.get("toolRequests"))
                replies |= {string(one.get("toolCallId")): step.id for one in requests}
                if thinking := string(data.get("reasoningText")):
                    yield replace(step, kind=Kind.THINK, text=thinking)
                if text:
                    yield step
            elif kind == "system.message" and "<custom_instruction>" in text:
                yield from _root_rules(step)
            elif kind == "tool.execution_start":
                calls[call] = data, at
            elif kind == "tool.execution_complete" and call in calls:
                start, began = calls.pop(call)
                step = replace(step, id=call, began=began, reply=replies.pop(call, ""))
                yield from _call(start, data, step)


def _root_rules(step: Step) -> Iterator[Step]:
    """The prompt holds these files' text without their names."""
    text = step.text.partition("<custom_instruction>")[2].rpartition("</custom_instruction>")[0]
    for name in (".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"):
        yield replace(step, kind=Kind.RULES, text=text, path=os.path.join(step.cwd, name))


def _call(start: Record, end: Record, step: Step) -> Iterator[Step]:
    answer = mapping(end.get("result")).get("content") or mapping(end.get("error")).get("message")
    output, *context = _HOOK_CONTEXT.split(string(answer), maxsplit=1)
    failed = not end.get("success") or bool(mapping(end.get("shellExecution")).get("exitCode"))
    done = replace(step, kind=Kind.TOOL, text="", output=output, failed=failed)
    yield from tool_steps(string(start.get("toolName")), as_arguments(start.get("arguments")), done)
    for text in context:
        yield Step(Kind.CONTEXT, step.id, step.at, step.cwd, text, agent=step.agent)


CLIENT = CopilotCli()
