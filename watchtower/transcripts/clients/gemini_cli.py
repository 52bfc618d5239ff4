"""Gemini CLI: `tmp/PROJECT/chats/session-TIME-ID.jsonl`, with subagents in `chats/SESSION/`."""

import html
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from watchtower.transcripts.client import Client, HookSettings, Part
from watchtower.transcripts.records import Record, mapping, mappings, string, text_of, time_of
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.tools import speaker_of, split_hook_context, tool_steps

_RULE_FILE = re.compile(r"--- Context from: (.{1,4096}) ---\n([\s\S]*?)--- End of Context from: ")
_EXIT_CODE = re.compile(r"^Exit Code: [1-9]", re.MULTILINE)
_SHELL_WRAPPING = re.compile(r"\A(?:<untrusted_context>\n)?Output: |\nProcess Group PGID: [\s\S]*")
_FINISHED = ("success", "error", "cancelled")


class GeminiCli(Client):
    name = "gemini-cli"
    title = "Gemini CLI"
    program = "gemini"
    home_variable = "GEMINI_CLI_HOME"
    home_default = ".gemini"
    transcript_folders = ("tmp",)
    hooks = HookSettings(
        ".gemini/settings.json",
        "groups",
        {
            "SessionStart": "session-start",
            "AfterTool": "after-edit",
            "AfterAgent": "stop",
            "SessionEnd": "session-end",
        },
        changing_tools="write_file|replace|run_shell_command|mcp_.*",
        advice="It runs them only in a folder that you trust.",
    )

    def home(self) -> Path:
        return Path(os.environ.get(self.home_variable) or Path.home()) / self.home_default

    def identify(self, path: Path, record: Record) -> Part | None:
        if "projectHash" not in record or not (session := string(record.get("sessionId"))):
            return None
        began = time_of({"timestamp": record.get("startTime")})
        if record.get("kind") == "subagent":
            return Part(path, path.parent.name, session, began)
        return Part(path, session, began=began, sequel=path.stem)

    def locate(self, session: str) -> Iterable[Path]:
        for chats in self.folders()[0].glob("*/chats"):
            yield from (*chats.glob(f"session-*-{session[:8]}.jsonl"), chats / session)

    def companions(self, part: Part) -> Iterable[Path]:
        chats = part.path.parent.parent if part.agent else part.path.parent
        if re.fullmatch(r"[\w-]+", part.session):
            yield from (*chats.glob(f"session-*-{part.session[:8]}.jsonl"), chats / part.session)

    def starting_directory(self, part: Part) -> str:
        notes = (folder / ".project_root" for folder in part.path.parents[:3])
        note = next(filter(Path.is_file, notes), None)
        return os.fsdecode(note.read_bytes()).strip() if note else ""

    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        """A message is written again whenever it changes. A rewind leaves the files changed."""
        cwd, at = self.starting_directory(part), part.began
        told: set[str] = set()
        for record in records:
            at = time_of(record, at)
            message = Step(Kind.SAY, string(record.get("id")), at, cwd, agent=part.agent)
            text = text_of(record.get("content"))
            if text and message.id not in told:
                told.add(message.id)
                yield from _words(record, replace(message, text=text))
            for call in mappings(record.get("toolCalls")):
                if call.get("status") in _FINISHED and string(call.get("id")) not in told:
                    told.add(string(call.get("id")))
                    yield from _call(call, message)


def _words(record: Record, step: Step) -> Iterator[Step]:
    if record.get("type") == "gemini":
        thoughts = (string(one.get("description")) for one in mappings(record.get("thoughts")))
        if thinking := "\n".join(thoughts):
            yield replace(step, kind=Kind.THINK, text=thinking)
        yield step
    elif step.text.startswith("<session_context>"):
        yield from _rules(step.text, step)
    elif record.get("type") == "user":
        is_summary = step.text.startswith("<state_snapshot>")
        yield replace(step, kind=Kind.SUMMARY if is_summary else speaker_of(step.text))


def _rules(text: str, step: Step) -> Iterator[Step]:
    for path, content in _RULE_FILE.findall(text):
        yield replace(step, kind=Kind.RULES, text=content, path=os.path.join(step.cwd, path))


def _call(call: Record, message: Step) -> Iterator[Step]:
    answers = [
        mapping(mapping(one.get("functionResponse")).get("response"))
        for one in mappings(call.get("result"))
    ]
    whole = "\n".join(string(one.get("output") or one.get("error")) for one in answers)
    output, context = split_hook_context(whole)
    output, _, discovered = output.partition("--- Newly Discovered Project Context ---")
    step = replace(message, id=string(call.get("id")), at=time_of(call, message.at))
    name = string(call.get("name"))
    failed = call.get("status") != "success"
    if name == "run_shell_command":
        failed, output = failed or bool(_EXIT_CODE.search(output)), _SHELL_WRAPPING.sub("", output)
    done = replace(
        step, kind=Kind.TOOL, output=output, failed=failed, began=message.at, reply=message.id
    )
    yield from tool_steps(name, mapping(call.get("args")), done)
    yield from _rules(discovered, step)
    if context:
        yield replace(step, kind=Kind.CONTEXT, text=html.unescape(context))


CLIENT = GeminiCli()
