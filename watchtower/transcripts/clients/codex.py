"""Codex CLI: `sessions/YYYY/MM/DD/rollout-TIME-THREAD.jsonl`, compressed when a week old."""

import html
import os
import re
import shlex
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from watchtower.git import guard
from watchtower.transcripts.client import Client, HookSettings, Part
from watchtower.transcripts.patches import diff_edits, patch_edits
from watchtower.transcripts.records import Record, mapping, parse_record, string, text_of, time_of
from watchtower.transcripts.steps import Kind, Step

_SHELL_TOOLS = ("exec_command", "write_stdin", "shell", "shell_command", "local_shell")
_EXIT_CODE = re.compile(r"(?:Process exited with code|Exit code:) (-?\d+)")
_CLIENT_TEXT = re.compile(r"<[a-z_]+[ >]|# AGENTS\.md")
_HOOK_PROMPT = re.compile(r"<hook_prompt[^>]*>(.*)</hook_prompt>", re.DOTALL)
_DAY = 86400
_THREAD = re.compile(r"[\w-]{1,200}")
_RULE_FILE = re.compile(r"# AGENTS\.md instructions for (.+)")
_HOUSEKEEPING = "housekeeping-"  # a thread such as the approval reviewer's, which only retells


class Codex(Client):
    name = "codex"
    title = "Codex"
    home_variable = "CODEX_HOME"
    home_default = ".codex"
    transcript_folders = ("sessions", "archived_sessions")
    program = "codex"
    hooks = HookSettings(
        ".codex/hooks.json",
        "groups",
        {
            "SessionStart": "session-start",
            "PostToolUse": "after-edit",
            "Stop": "stop",
            "SessionEnd": "session-end",
        },
        changing_tools="apply_patch|Bash|mcp__.*",
        windows_field="commandWindows",
        from_main_worktree=True,
        advice="Codex runs them only once you trust them: type /hooks there.",
    )

    def wants_hooks(self, root: Path) -> bool:
        import tomllib

        for folder, name in ((root, ".codex/config.toml"), (self.home(), "config.toml")):
            with suppress(OSError, ValueError):
                content = (
                    guard.read(folder, name) if folder == root else (folder / name).read_bytes()
                )
                features = mapping(tomllib.loads(content.decode("utf-8-sig")).get("features"))
                if (allowed := features.get("hooks", features.get("codex_hooks"))) is not None:
                    return bool(allowed)
        return (root / ".codex").is_dir() or super().wants_hooks(root)

    def identify(self, path: Path, record: Record) -> Part | None:
        meta = mapping(record.get("payload"))
        if record.get("type") != "session_meta" or not (thread := string(meta.get("id"))):
            return None
        subagent = mapping(meta.get("source")).get("subagent")
        spawn = mapping(mapping(subagent).get("thread_spawn"))
        # After an earlier message is edited, the thread goes on in a new file.
        sequel = str(time_of(record)) if meta.get("history_base") else ""
        if parent := string(spawn.get("parent_thread_id") or meta.get("parent_thread_id")):
            root = string(meta.get("session_id"))
            agent = _HOUSEKEEPING + thread if "other" in mapping(subagent) else thread
            return Part(
                path, parent if root in ("", thread) else root, agent, time_of(record), sequel
            )
        return Part(path, thread, "", time_of(record) if sequel else 0.0, sequel)

    def locate(self, session: str) -> Iterable[Path]:
        return (path for folder in self.folders() for path in folder.rglob(f"*-{session}*.jsonl*"))

    def companions(self, part: Part) -> Iterable[Path]:
        """A subagent's rollout is told only by its content: try those begun during the session."""
        threads = sorted(self.locate(part.session)) if _THREAD.fullmatch(part.session) else []
        own = threads[0] if threads and (part.agent or part.sequel) else part.path
        last = time.strftime(
            "rollout-%Y-%m-%dU",
            time.gmtime(max(path.stat().st_mtime for path in (own, *threads)) + _DAY),
        )
        dated = re.search(r"(.*)/\d{4}/\d\d/\d\d$", own.parent.as_posix())
        nearby = Path(dated[1]).glob("*/*/*/rollout-*") if dated else own.parent.glob("rollout-*")
        return (path for path in nearby if own.name[:27] <= path.name <= last)

    def directory(self, cwd: str) -> str:
        return _path(cwd)

    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        return iter(()) if part.agent.startswith(_HOUSEKEEPING) else _Reader(part).read(records)


def _path(location: str) -> str:
    if not location.startswith("file://"):
        return location
    return unquote(re.sub(r"^file://(?:/(?=[A-Za-z]:))?", "", location))


def _script(command: object) -> str:
    """`git status` from `["bash", "-lc", "git status"]`."""
    if type(command) is not list:
        return string(command)
    words = [string(word) for word in command]
    return words[2] if len(words) == 3 and words[1] in ("-lc", "-c") else shlex.join(words)


class _Reader:
    """Most things are written twice, as a completed item and as a response item.

    Tools called from JavaScript show only in the former; older versions wrote only the latter.
    """

    def __init__(self, part: Part) -> None:
        self.agent, self.at, self.cwd = part.agent, part.began, ""
        self.calls: dict[str, tuple[Record, float]] = {}
        self.last_words: tuple[Kind, str] | None = None

    def read(self, records: Iterable[Record]) -> Iterator[Step]:
        for record in records:
            kind, payload = record.get("type"), mapping(record.get("payload"))
            self.at = time_of(record, self.at)
            if kind in ("session_meta", "turn_context"):
                self.cwd = _path(string(payload.get("cwd"))) or self.cwd
            elif kind == "compacted":
                yield from self._words(Kind.SUMMARY, string(payload.get("message")), payload)
            elif kind == "response_item":
                yield from self._response(payload)
            elif payload.get("type") == "item_completed":
                yield from self._item(mapping(payload.get("item")), payload.get("started_at_ms"))

    def _step(self, kind: Kind, source: Record, text: str = "") -> Step:
        identity = string(source.get("call_id") or source.get("id")) or f"{kind}@{self.at}"
        return Step(kind, identity, self.at, self.cwd, text, agent=self.agent)

    def _words(self, kind: Kind, text: str, source: Record) -> Iterator[Step]:
        if kind is Kind.USER and (hook := _HOOK_PROMPT.fullmatch(text)):
            kind, text = Kind.CONTEXT, html.unescape(hook[1])
        elif kind is Kind.USER and _CLIENT_TEXT.match(text) and text.rstrip().endswith(">"):
            kind = Kind.CONTEXT
        if text and (kind, text) != self.last_words:
            self.last_words = kind, text
            step = self._step(kind, source, text)
            if kind is Kind.CONTEXT and (rules := _RULE_FILE.match(text)):
                yield from _rule_files(rules[1], step)
            else:
                yield step

    def _item(self, item: Record, started_ms: object) -> Iterator[Step]:
        kind = item.get("type")
        if kind in ("UserMessage", "AgentMessage"):
            speaker = Kind.USER if kind == "UserMessage" else Kind.SAY
            yield from self._words(speaker, text_of(item.get("content")), item)
        elif kind == "Reasoning":
            yield from self._words(Kind.THINK, text_of(item.get("summary_text")), item)
        elif kind in ("CommandExecution", "FileChange"):
            # In a script, the item has an id of its own and the call is the script.
            calls = self.calls.pop(string(item.get("id")), None), *self.calls.values()
            began = [call[1] for call in calls if call][-1:] or [self.at]
            if type(started_ms) is int:
                began.append(started_ms / 1000)
            self.last_words = None
            yield from self._command(item, min(began)) if "command" in item else self._change(item)

    def _command(self, item: Record, began: float) -> Iterator[Step]:
        step = self._step(Kind.COMMAND, item, _script(item["command"]))
        step.cwd, step.began = _path(string(item.get("cwd"))) or self.cwd, began
        step.output = string(item.get("aggregated_output"))
        step.failed = bool(item.get("exit_code")) or item.get("status") in ("failed", "declined")
        yield step

    def _change(self, item: Record) -> Iterator[Step]:
        if item.get("status") in ("failed", "declined"):
            return
        for path, value in mapping(item.get("changes")).items():
            change = mapping(value)
            content = string(change.get("content"))
            whole = (content, "") if change.get("type") == "delete" else ("", content)
            edits = list(diff_edits(string(change.get("unified_diff")))) or [whole]
            if moved := string(change.get("move_path")):
                yield self._edit(item, path, "", "")
            yield from (self._edit(item, moved or path, *edit) for edit in edits)

    def _edit(self, source: Record, path: str, old: str, new: str) -> Step:
        path = os.path.join(self.cwd, _path(path))
        return replace(self._step(Kind.EDIT, source), path=path, old=old, new=new)

    def _response(self, item: Record) -> Iterator[Step]:
        kind, call_id = string(item.get("type")), string(item.get("call_id"))
        if kind == "message":
            speakers = {"user": Kind.USER, "assistant": Kind.SAY}
            speaker = speakers.get(string(item.get("role")), Kind.CONTEXT)
            yield from self._words(speaker, text_of(item.get("content")), item)
        elif kind == "reasoning":
            yield from self._words(Kind.THINK, text_of(item.get("summary")), item)
        elif kind.endswith("_call") and call_id:
            self.calls[call_id] = item, self.at
        elif kind.endswith("_call_output") and call_id in self.calls:
            self.last_words = None
            yield from self._call(*self.calls.pop(call_id), text_of(item.get("output")))

    def _call(self, call: Record, began: float, answer: str) -> Iterator[Step]:
        """A call for which no completed item came."""
        name = string(call.get("name")) or "local_shell"
        if name in ("exec", "wait"):  # a script, whose tools have had their own items
            return
        given = string(call.get("arguments") or call.get("input"))
        arguments = parse_record(given) or mapping(call.get("action"))
        command = _script(arguments.get("cmd") or arguments.get("command"))
        step = self._step(Kind.TOOL, call, f"{name} {given}")
        step.output, step.failed = _outcome(answer)
        if name in _SHELL_TOOLS:
            step.kind, step.text, step.began = Kind.COMMAND, command, began
            step.cwd = os.path.normpath(os.path.join(self.cwd, string(arguments.get("workdir"))))
        if "apply_patch" in (name, command[:11]) and "Success" in step.output[:200]:
            patch = command or string(arguments.get("input")) or given
            yield from (self._edit(call, *edit) for edit in patch_edits(patch))
        else:
            yield step


def _rule_files(folder: str, step: Step) -> Iterator[Step]:
    """One message joins the files from the root down to `folder`, without their names."""
    for above in (Path(folder), *Path(folder).parents):
        yield replace(step, kind=Kind.RULES, path=str(above / "AGENTS.md"))


def _outcome(answer: str) -> tuple[str, bool]:
    """A tool's own output and whether it failed, from either of the client's wrappers."""
    if "metadata" in (wrapped := parse_record(answer)):
        return string(wrapped.get("output")), bool(mapping(wrapped["metadata"]).get("exit_code"))
    header, found, output = answer.partition("\nOutput:\n")
    status = _EXIT_CODE.search(header)
    return output if found else answer, bool(status and status[1] != "0")


CLIENT = Codex()
