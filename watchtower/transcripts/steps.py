"""What happened in a session, in terms that belong to no client."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    USER = "user"  # text: a person's words
    SAY = "say"  # text: the agent's words
    THINK = "think"  # text: the agent's private reasoning
    CONTEXT = "context"  # text: what a hook or the client put before the agent
    RULES = "rules"  # path, text: a rule file that the client itself gave to the agent
    SUMMARY = "summary"  # text: a compaction summary, which retells and proves nothing
    READ = "read"  # path, output
    SEARCH = "search"  # text: the pattern; path if narrowed; output
    EDIT = "edit"  # path, old, new; `old` is empty for a whole-file write
    COMMAND = "command"  # text: the shell command; output; failed
    DELEGATE = "delegate"  # text: the prompt given to a subagent, whose own steps follow
    REPORT = "report"  # text: what a subagent reported back
    TOOL = "tool"  # text: any other tool's name and arguments; output; failed


@dataclass(slots=True)
class Step:
    kind: Kind
    id: str  # the client's id for the message or call; the same in a fork that copies it
    at: float  # seconds since the epoch; for a tool call, when its result came
    cwd: str
    text: str = ""
    output: str = ""
    path: str = ""  # absolute
    old: str = ""
    new: str = ""
    failed: bool = False
    agent: str = ""  # the subagent that took the step; empty for the main agent
    began: float = 0.0  # when the agent called a tool; 0 for a command that a person typed
    reply: str = ""  # the message that made a call; it makes all its calls before it sees a result
