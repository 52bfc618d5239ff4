"""Claude Code: `projects/SLUG/SESSION.jsonl`, with subagents and large outputs in `SESSION/`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from watchtower.transcripts.client import Client, HookSettings, Part
from watchtower.transcripts.records import (
    Record,
    mapping,
    mappings,
    string,
    text_of,
    time_of,
)
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.tools import tool_steps

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SAVED_OUTPUT = re.compile(r"saved to: [^\n]*[/\\]([\w.-]+)\n")
_LARGEST_SAVED_OUTPUT = 2**22
_DELEGATING_TOOLS = ("Agent", "Task")
# The client's own side conversations, which replay the session and do no work.
_HOUSEKEEPING_AGENTS = ("acompact-", "aprompt_suggestion-", "aside_question-")
_CLIENT_TEXT = ("<system-reminder>", "<local-command-", "<ide_", "Stop hook feedback")


class ClaudeCode(Client):
    name = "claude-code"
    title = "Claude Code"
    home_variable = "CLAUDE_CONFIG_DIR"
    home_default = ".claude"
    transcript_folders = ("projects",)
    program = "claude"
    hooks = HookSettings(
        ".claude/settings.local.json",
        "groups",
        {
            "SessionStart": "session-start",
            "PostToolUse": "after-edit",
            "PostToolUseFailure": "after-edit",
            "Stop": "stop",
            "SessionEnd": "session-end",
        },
        changing_tools="Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell|mcp__.*",
        windows_has_sh=True,
        from_main_worktree=True,
    )

    def wants_hooks(self, root: Path) -> bool:
        """Always: the file is local, and Copilot CLI and Cursor run these hooks too."""
        return True

    def identify(self, path: Path, record: Record) -> Part | None:
        if record.get("type") not in ("user", "assistant", "attachment", "progress", "system"):
            return None
        session = string(record.get("sessionId"))
        if not session and not mapping(record.get("message")):
            return None
        if record.get("isSidechain") and session and not _UUID.fullmatch(path.stem):
            agent = string(record.get("agentId")) or path.stem.removeprefix("agent-")
            return Part(path, session, agent, time_of(record))
        return Part(path, path.stem if _UUID.fullmatch(path.stem) else session or path.stem)

    def locate(self, session: str) -> Iterable[Path]:
        for project in self.folders()[0].glob("*/"):
            yield from (project / f"{session}.jsonl", project / session / "subagents")

    def companions(self, part: Part) -> Iterable[Path]:
        folder = _side_folder(part)
        yield from (folder.with_name(f"{folder.name}.jsonl"), folder / "subagents")
        yield from folder.parent.glob("agent-*.jsonl")  # where versions before 2.1 put them

    def side_files(self, part: Part) -> Iterable[Path]:
        return [] if part.agent else filter(_is_plain, _side_folder(part).glob("tool-results/*"))

    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        if part.agent.startswith(_HOUSEKEEPING_AGENTS):
            return iter(())
        return _Reader(part, parts).read(records)


def _side_folder(part: Part) -> Path:
    above = (folder.parent for folder in part.path.parents if folder.name == "subagents")
    beside = part.path.parent / (part.session if _UUID.fullmatch(part.session) else part.path.stem)
    return next(above, beside) if part.agent else beside


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and not path.parent.is_symlink()


def _tagged(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].rpartition(f"</{tag}>")[0]


class _Reader:
    """Pairs each tool call with its result. The fields describe the record being read."""

    def __init__(self, part: Part, parts: Sequence[Part]) -> None:
        self.part, self.parts = part, parts
        self.agents_with_files = {other.agent for other in parts}
        self.calls: dict[str, tuple[str, Record, Step]] = {}
        self.typed_command = ""
        self.id = self.cwd = self.agent = ""
        self.at = part.began

    def read(self, records: Iterable[Record]) -> Iterator[Step]:
        for record in records:
            kind = record.get("type")
            if kind in ("assistant", "user", "attachment"):
                inline = "sidechain" if record.get("isSidechain") else ""
                yield from self._record(record, self.part.agent or inline)
            elif kind == "progress":
                # Some versions echo a subagent's messages here, which may be all that is left.
                data = mapping(record.get("data"))
                agent = string(data.get("agentId"))
                if agent and agent not in self.agents_with_files:
                    yield from self._record(mapping(data.get("message")), agent)
        for name, arguments, step in self.calls.values():
            if name == "Bash":  # the client was killed, but the command did run
                step.at, step.failed = self.at, True
                yield from tool_steps(name, arguments, step)

    def _record(self, record: Record, agent: str) -> Iterator[Step]:
        self.id, self.agent = string(record.get("uuid")), agent
        self.at = time_of(record, self.at)
        self.cwd = string(record.get("cwd")) or self.cwd
        kind, message = record.get("type"), mapping(record.get("message"))
        content = message.get("content")
        if kind == "attachment":
            yield from self._attachment(mapping(record.get("attachment")))
        elif kind == "user":
            for block in mappings(content):
                if block.get("type") == "tool_result":
                    yield from self._result(block, mapping(record.get("toolUseResult")))
            if text := text_of(content):
                yield from self._user_text(text, record)
        elif not record.get("isApiErrorMessage"):
            blocks = mappings(content) or [{"text": content}]
            yield from self._assistant(blocks, string(message.get("id")))

    def _step(self, kind: Kind, text: str) -> Step:
        return Step(kind, self.id, self.at, self.cwd, text, agent=self.agent)

    def _assistant(self, content: list[Record], reply: str) -> Iterator[Step]:
        for block in content:
            if block.get("type") == "tool_use":
                name, arguments = string(block.get("name")), mapping(block.get("input"))
                call = string(block.get("id"))
                step = Step(Kind.TOOL, call, self.at, self.cwd, agent=self.agent, began=self.at)
                step.reply = reply
                self.calls[call] = name, arguments, step
                if name in _DELEGATING_TOOLS:
                    yield self._step(Kind.DELEGATE, string(arguments.get("prompt")))
            elif text := string(block.get("text")):
                yield self._step(Kind.SAY, text)
            elif text := string(block.get("thinking")):
                yield self._step(Kind.THINK, text)

    def _result(self, block: Record, details: Record) -> Iterator[Step]:
        call = self.calls.pop(string(block.get("tool_use_id")), None)
        if call is None:
            return
        name, arguments, step = call
        step.at, step.failed = self.at, bool(block.get("is_error"))
        step.output = self._in_full(text_of(block.get("content")))
        if name not in _DELEGATING_TOOLS:
            yield from tool_steps(name, arguments, step)
        elif not details.get("isAsync") and not step.output.startswith("Async agent launched"):
            step.kind, step.text, step.output = Kind.REPORT, step.output, ""
            yield step

    def _in_full(self, output: str) -> str:
        """Follow a preview to its file, which is looked for in the session's own folder only."""
        if output.startswith("<persisted-output>") and (
            name := _SAVED_OUTPUT.search(output[:5000])
        ):
            for folder in dict.fromkeys(map(_side_folder, self.parts)):
                if _is_plain(path := folder / "tool-results" / name[1]):
                    return _both_ends(path).decode(errors="replace")
        return output

    def _attachment(self, attachment: Record) -> Iterator[Step]:
        kind = attachment.get("type")
        if kind == "queued_command":
            yield from self._user_text(text_of(attachment.get("prompt")), {})
        elif kind == "instructions":
            yield from map(self._rules, mappings(attachment.get("files")))
        elif kind == "nested_memory":
            yield self._rules(attachment | mapping(attachment.get("content")))
        elif kind in ("hook_additional_context", "hook_success") and (
            text := text_of(attachment.get("content"))
        ):
            yield self._step(Kind.CONTEXT, self._in_full(text))

    def _rules(self, file: Record) -> Step:
        step = self._step(Kind.RULES, string(file.get("content")))
        step.path = string(file.get("path"))
        return step

    def _user_text(self, text: str, record: Record) -> Iterator[Step]:
        if record.get("isCompactSummary"):
            yield self._step(Kind.SUMMARY, text)
        elif text.startswith("<bash-input>"):
            self.typed_command = _tagged(text, "bash-input")
        elif text.startswith("<bash-stdout>"):
            step = self._step(Kind.COMMAND, self.typed_command)
            step.output = f"{_tagged(text, 'bash-stdout')}\n{_tagged(text, 'bash-stderr')}".strip()
            yield step
        elif text.startswith("<task-notification>"):
            report = _tagged(text, "result")
            yield self._step(Kind.REPORT, report) if report else self._step(Kind.CONTEXT, text)
        elif record.get("isMeta") or (text.startswith(_CLIENT_TEXT) and _has_no_prompt(text)):
            yield self._step(Kind.CONTEXT, text)
        elif text:
            yield self._step(Kind.USER, text)


def _has_no_prompt(text: str) -> bool:
    """The client may put a tagged note of its own in front of what the person typed."""
    return not text.startswith("<") or text.rstrip().endswith(">")


def _both_ends(path: Path) -> bytes:
    half = _LARGEST_SAVED_OUTPUT // 2
    with path.open("rb") as file:
        start = file.read(half)
        file.seek(max(len(start), path.stat().st_size - half))
        return start + file.read(half)


CLIENT = ClaudeCode()
