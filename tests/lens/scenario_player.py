"""Writes a scenario (see scenarios/README.md) as the files Claude Code would have written.

session = Session(dimensions, repo, seed="any name").play(steps)
transcript = session.save(folder)
"""

import json
import random
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml

from watchtower.checklist.display import render

SCENARIOS = Path(__file__).with_name("scenarios")


def load_project(file):
    """A scenario file: its `project` name, `dimensions` and `scenarios`."""
    return yaml.load(Path(file).read_bytes(), yaml.CSafeLoader)


def quote(check):
    return f"[{check['tag']}] {check['check']}"


def checklist_text(dimensions, names):
    sections = [
        (name, dimensions[name]["severity"], tuple(map(quote, dimensions[name]["checks"])))
        for name in names
    ]
    return render(sections)


class Session:
    """Plays steps into a main transcript and one transcript per subagent."""

    def __init__(self, dimensions, repo, seed):
        self.dimensions = dimensions
        self.repo = repo
        self.random = random.Random(seed)
        self.id = self._uuid()
        self.clock = datetime(2026, 12, 1, 12, tzinfo=UTC)
        self.records = {None: []}
        self.launches = {}
        self.agent = None

    def play(self, steps):
        for step in steps:
            self._step(step)
        return self

    def save(self, folder):
        """Write every transcript under `folder`, and return the main one."""
        main = folder / f"{self.id}.jsonl"
        for agent, records in self.records.items():
            path = folder / self.id / "subagents" / f"agent-{agent}.jsonl" if agent else main
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"".join(map(encode, records)))
            if agent:
                meta = {"agentType": "general-purpose", "toolUseId": self.launches[agent]}
                path.with_suffix(".meta.json").write_text(json.dumps(meta))
        return main

    def _step(self, step):
        match step:
            case {"user": text}:
                self._message("user", text)
            case {"say": text}:
                self._message("assistant", [{"type": "text", "text": text}])
            case {"think": text}:
                self._message("assistant", [{"type": "thinking", "thinking": text}])
            case {"read": path}:
                lines = enumerate(step.get("out", "").split("\n"), 1)
                text = "\n".join(f"{number}\t{line}" for number, line in lines)
                self._tool("Read", {"file_path": str(self.repo / path)}, text)
            case {"grep": pattern}:
                self._tool("Grep", {"pattern": pattern}, step.get("out") or "No matches found")
            case {"edit": path, "old": old, "new": new}:
                file = str(self.repo / path)
                change = {"file_path": file, "old_string": old, "new_string": new}
                self._tool("Edit", change, f"The file {file} has been updated successfully.")
            case {"write": path}:
                file = str(self.repo / path)
                change = {"file_path": file, "content": step.get("content", "")}
                self._tool("Write", change, f"File created successfully at: {file}")
            case {"bash": command}:
                self._bash(command, step.get("out", ""), step.get("fail", False))
            case {"commit": subject}:
                names = step.get("surfaces")
                shown = checklist_text(self.dimensions, names) if names else ""
                amend = " --amend" if step.get("amend") else ""
                command = f"git add -A && git commit{amend} -m {json.dumps(subject)}"
                self._bash(command, f"{shown}[main {self._hex(7)}] {subject}", False)
            case {"surface": names, "via": via}:
                self._surface(checklist_text(self.dimensions, names), via)
            case {"agent": prompt}:
                self._subagent(prompt, step.get("steps", []), step.get("result", ""))
            case {"compact": summary}:
                self._record("system", subtype="compact_boundary", content="Conversation compacted")
                self._message("user", f"Summary:\n{summary}", isCompactSummary=True)
            case _:
                raise ValueError(f"unknown step: {step}")

    def _surface(self, text, via):
        if via == "command":
            self._bash("watchtower check", text, False)
        elif via == "agent":
            self._step({"say": text})
        else:
            context = {"type": "hook_additional_context", "content": [text], "hookEvent": "Stop"}
            self._record("attachment", attachment=context)

    def _subagent(self, prompt, steps, result):
        call = self._call("Agent", {"prompt": prompt, "subagent_type": "general-purpose"})
        parent, agent = self.agent, "a" + self._hex(16)
        self.agent, self.records[agent], self.launches[agent] = agent, [], call
        self.play([{"user": prompt}, *steps, {"say": result}])
        self.agent = parent
        done = {"status": "completed", "agentId": agent}
        self._result(call, [{"type": "text", "text": result}], False, toolUseResult=done)

    def _bash(self, command, output, failed):
        text = f"Exit code 1\n{output}" if failed else output
        self._result(self._call("Bash", {"command": command}), text, failed)

    def _tool(self, name, arguments, output):
        self._result(self._call(name, arguments), output, False)

    def _call(self, name, arguments):
        call = "toolu_" + self._hex(24)
        block = {"type": "tool_use", "id": call, "name": name, "input": arguments}
        self._message("assistant", [block])
        return call

    def _result(self, call, content, failed, **extra):
        block = {"tool_use_id": call, "type": "tool_result", "content": content, "is_error": failed}
        self._message("user", [block], **extra)

    def _message(self, role, content, **extra):
        message = {"role": role, "content": content}
        if role == "assistant":
            message["id"] = "msg_" + self._hex(24)
        self._record(role, message=message, **extra)

    def _record(self, kind, **fields):
        records = self.records[self.agent]
        self.clock += timedelta(seconds=5)
        records.append(
            {
                "parentUuid": records[-1]["uuid"] if records else None,
                "isSidechain": self.agent is not None,
                **({"agentId": self.agent} if self.agent else {}),
                "type": kind,
                **fields,
                "uuid": self._uuid(),
                "timestamp": self.clock.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
                "userType": "external",
                "cwd": str(self.repo),
                "sessionId": self.id,
                "version": "2.1.358",
                "gitBranch": "main",
            }
        )

    def _uuid(self):
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def _hex(self, digits):
        return f"{self.random.getrandbits(4 * digits):0{digits}x}"


def encode(record):
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
