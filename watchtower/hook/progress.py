"""What a session has changed and seen so far, kept so that each turn reads only its own lines."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from watchtower.checklist.display import HEADING, Section
from watchtower.git.changes import working_paths
from watchtower.git.repo import Repo
from watchtower.hook.shell_changes import changed_by, may_write
from watchtower.transcripts.sessions import Session
from watchtower.transcripts.steps import Kind, Step

VERSION = 1
# A call may have been on disk at the last turn without its result, so start a little earlier.
_REREAD_BYTES = 2**18
_COMMANDS_REMEMBERED = 1000
_MAY_SHOW_CHECKS = (Kind.COMMAND, Kind.CONTEXT, Kind.SAY)
_CALLS = (Kind.COMMAND, Kind.TOOL)


@dataclass
class Progress:
    sizes: dict[str, int] = field(default_factory=dict)  # of each agent's file, as last read
    paths: list[str] = field(default_factory=list)  # from the repository root
    seen: list[str] = field(default_factory=list)  # dimensions that the transcript shows in full
    commands: list[str] = field(default_factory=list)  # the latest ones already looked into
    version: int = VERSION

    @classmethod
    def load(cls, path: Path) -> "Progress":
        try:
            progress = cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()
        return progress if progress.version == VERSION else cls()

    def save(self, path: Path) -> None:
        """Not atomically, which would cost a wait for the disk: a torn file is only a miss."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(vars(self)))

    def advance(self, session: Session, repo: Repo, sections: list[Section], guess: bool) -> None:
        """With `guess`, work out what commands changed, which `after-edit` has not observed."""
        sizes = {part.agent + part.sequel: session.reader.extent(part)[0] for part in session.parts}
        offsets = {agent: _resume_at(self.sizes.get(agent, 0), now) for agent, now in sizes.items()}
        edited: set[str] = set()
        commands: list[Step] = []
        for step in session.steps(offsets):
            if step.kind is Kind.EDIT:
                edited.add(step.path)
            elif step.kind in _MAY_SHOW_CHECKS:
                self._notice_checklist(step.output or step.text, sections)
            if guess and step.kind in _CALLS and step.began:
                step.output = ""
                commands.append(step)
        changed = _inside(repo, edited)
        known = set(self.commands)
        fresh = [command for command in commands if command.id not in known]
        if any(map(may_write, fresh)):
            changed += changed_by(fresh, repo.root, working_paths(repo))
        self.commands = [*self.commands, *(step.id for step in fresh)][-_COMMANDS_REMEMBERED:]
        self.sizes, self.paths = sizes, sorted({*self.paths, *changed})

    def _notice_checklist(self, text: str, sections: list[Section]) -> None:
        """Our hooks note what they show, but not for `watchtower check` or a fork's history."""
        if HEADING in text:
            self.seen += [
                name
                for name, severity, checks in sections
                if name not in self.seen
                and f"### {name} (severity: {severity})" in text
                and all(check in text for check in checks)
            ]


def progress_path(repo: Repo, session: Session) -> Path:
    return repo.data_dir / "progress" / (re.sub(r"[^\w-]", "_", session.id[:100]) + ".json")


def _resume_at(size_before: int, size: int) -> int:
    if size == size_before:
        return size
    return max(0, size_before - _REREAD_BYTES) if size > size_before else 0


def _inside(repo: Repo, paths: set[str]) -> list[str]:
    """The paths that lie in a worktree, each from its root. Worktrees can nest."""
    roots = sorted(repo.worktrees(), key=lambda root: -len(root.parts)) if paths else []
    inside = []
    for name in paths:
        if os.path.isabs(name) and "\0" not in name:
            path = Path(os.path.realpath(os.path.dirname(name)), os.path.basename(name))
            if root := next(filter(path.is_relative_to, roots), None):
                inside.append(path.relative_to(root).as_posix())
    return inside
