"""What watchtower needs to know about a coding-agent client."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from watchtower.transcripts.records import Record
from watchtower.transcripts.steps import Step


class Part(NamedTuple):
    """One transcript file of a session."""

    path: Path
    session: str
    agent: str = ""  # empty for the main agent's file
    began: float = 0.0


class Client(ABC):
    name: str  # as it is stored
    title: str  # as people write it
    home_variable: str
    home_default: str  # inside the user's home
    transcript_folders: tuple[str, ...]  # inside `home()`
    hook_settings: str  # from the repository root; a file in Claude Code's hook format
    hook_events: Mapping[str, str] = MappingProxyType(  # and which of our hooks each one calls
        {
            "SessionStart": "session-start",
            "PostToolUse": "after-edit",
            "Stop": "stop",
            "SessionEnd": "session-end",
        }
    )
    changing_tools: str  # a pattern for the names of the tools that can change a file
    hook_advice = ""  # what the user must still do before the hooks run

    def home(self) -> Path:
        return Path(os.environ.get(self.home_variable) or Path.home() / self.home_default)

    def folders(self) -> list[Path]:
        return [self.home() / name for name in self.transcript_folders]

    def wants_hooks(self, root: Path) -> bool:
        """Whether `init` should add hooks for this client to the worktree `root`."""
        return True

    def stop_reply(self, text: str) -> Record:
        """What a Stop hook prints to put `text` before the agent for one more turn."""
        return {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": text}}

    @abstractmethod
    def identify(self, path: Path, record: Record) -> Part | None:
        """What `path` is, if this record from near its start shows that the client wrote it."""

    @abstractmethod
    def locate(self, session: str) -> Iterable[Path]:
        """Where the client's own folders may hold the files of a session."""

    @abstractmethod
    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        """The steps in `records`, which come from `part`, one of the session's `parts`."""

    def companions(self, part: Part) -> Iterable[Path]:
        """Files and folders that may hold the session's other parts."""
        return ()

    def side_files(self, part: Part) -> Iterable[Path]:
        """Files with tool output that was too large for the transcript."""
        return ()

    def directory(self, cwd: str) -> str:
        """The path that a `cwd` field stands for."""
        return cwd


@cache
def clients() -> list[Client]:
    """The `CLIENT` of every module in `clients/`."""
    modules = sorted(Path(__file__).with_name("clients").glob("[a-z]*.py"))
    return [import_module(f"{__package__}.clients.{module.stem}").CLIENT for module in modules]
