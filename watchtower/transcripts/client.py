"""What watchtower needs to know about a coding-agent client."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from shutil import which
from typing import Literal, NamedTuple

from watchtower.transcripts import records
from watchtower.transcripts.records import Record
from watchtower.transcripts.steps import Step


class Part(NamedTuple):
    """What one agent of a session did: a transcript file, or some rows of a database."""

    path: Path
    session: str
    agent: str = ""  # empty for the main agent
    began: float = 0.0
    sequel: str = ""  # names a file that continues the agent's earlier one and is no copy of it


class HookSettings(NamedTuple):
    """Where a client takes hooks, and in what form."""

    file: str  # from a worktree's root
    form: Literal["groups", "list", "plugin"]  # Claude Code's, Cursor's, or a script of ours
    events: Mapping[str, str]  # which of our hooks each of its events calls
    changing_tools: str = ""  # a pattern for the tools that can change a file; empty for all
    command_field: str = "command"
    windows_field: str = ""  # where it takes a second command, for PowerShell or cmd
    windows_has_sh: bool = False
    from_main_worktree: bool = False  # it reads the main worktree's file in linked ones too
    advice: str = ""  # what the user must still do before the hooks run


class Client(ABC):
    name: str  # as it is stored
    title: str  # as people write it
    program: str
    home_variable: str
    home_default: str  # inside the user's home
    transcript_folders: tuple[str, ...]  # inside `home()`
    hooks: HookSettings
    records_times = True
    lag_seconds = 0.0  # how long after a session's end its transcript may still be written

    def home(self) -> Path:
        return Path(os.environ.get(self.home_variable) or Path.home() / self.home_default)

    def folders(self) -> list[Path]:
        return [self.home() / name for name in self.transcript_folders]

    def wants_hooks(self, root: Path) -> bool:
        """Whether `init` should add hooks for this client to the worktree `root`."""
        return self.home().is_dir() or which(self.program) is not None

    def identify(self, path: Path, record: Record) -> Part | None:
        """What `path` is, if this record from near its start shows that the client wrote it."""
        return None

    def parts_in_database(self, path: Path, since: float) -> Iterable[Part]:
        """At least those that have changed `since`."""
        return ()

    @abstractmethod
    def locate(self, session: str) -> Iterable[Path]:
        """Where the client's own folders may hold the files of a session."""

    @abstractmethod
    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        """The steps in `records`, which come from `part`, one of the session's `parts`."""

    def records(self, part: Part, offset: int = 0) -> Iterator[Record]:
        return records.records(part.path, offset)

    def blocks(self, part: Part, offset: int = 0) -> Iterator[bytes]:
        """The part as raw JSON, to search."""
        return records.blocks(part.path, offset)

    def extent(self, part: Part) -> tuple[int, float]:
        """An offset past all that the part holds now, and when it last changed."""
        status = part.path.stat()
        return status.st_size, status.st_mtime

    def companions(self, part: Part) -> Iterable[Path]:
        """Files and folders that may hold the session's other parts."""
        return ()

    def side_files(self, part: Part) -> Iterable[Path]:
        """Files with tool output that was too large for the transcript."""
        return ()

    def directory(self, cwd: str) -> str:
        """The path that a `cwd` field stands for."""
        return cwd

    def starting_directory(self, part: Part) -> str:
        """For a client whose records have no `cwd`."""
        return ""


@cache
def clients() -> list[Client]:
    """The `CLIENT` of every module in `clients/`."""
    modules = sorted(Path(__file__).with_name("clients").glob("[a-z]*.py"))
    return [import_module(f"{__package__}.clients.{module.stem}").CLIENT for module in modules]
