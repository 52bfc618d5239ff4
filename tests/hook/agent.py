"""Changes files for real, and tells the installed `after-edit` hook as Claude Code would."""

import json
import uuid

from tests.transcripts.writing import Conversation


def names(text):
    return [line.split()[1] for line in text.split("\n") if line.startswith("### ")]


class Agent:
    def __init__(self, sandbox, seed="session"):
        self.sandbox = sandbox
        self.talk = Conversation(sandbox, seed).turn({"user": "Go."})
        self.id = self.talk.id

    def start(self):
        assert self.talk.hook("session-start").stdout == ""
        return self

    def write(self, name, content="changed\n", **fields):
        return self.report("Write", file_path=str(self.sandbox.write(name, content)), **fields)

    def shell(self, command, duration=60):
        """By default it claims to have been slow, so that a busy machine changes no result."""
        self.sandbox.run("bash", "-c", command, check=False)
        return self.report("Bash", duration=duration, command=command)

    def report(self, tool, **details):
        """What the hook hands the agent."""
        done = self.call(tool, **details)
        assert done.stderr == ""
        return done.stdout and json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]

    def call(self, tool, event="PostToolUse", duration=None, agent_id=None, **arguments):
        payload = self.talk.payload(
            hook_event_name=event,
            tool_name=tool,
            tool_input=arguments,
            tool_use_id=uuid.uuid4().hex,
            duration_ms=duration and duration * 1000,
            agent_id=agent_id,
        )
        return self.sandbox.run("sh", ".git/watchtower/hooks/run", "after-edit", stdin=payload)
