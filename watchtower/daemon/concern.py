"""Which initialised repositories a transcript has to do with.

This errs towards yes: the lens decides whose work a catch is.
"""

import json
import os
import re
from pathlib import Path

from watchtower.checklist import showings
from watchtower.daemon.registry import Registration
from watchtower.transcripts.client import Client, Part
from watchtower.transcripts.sessions import directories_in


class Concerns:
    def __init__(self, registrations: list[Registration]) -> None:
        self._repositories = [known.common_dir for known in registrations]
        self._owners = {
            root: known.common_dir for known in registrations for root in known.worktrees()
        }
        self._mentions = {root: _mention(root) for root in self._owners}

    def of(self, client: Client, part: Part, offset: int = 0) -> dict[str, Path | None]:
        """Each repository's common folder, with the worktree in which the session last worked.

        A session concerns a repository that it ran in, named, or was shown a checklist by.
        """
        found: dict[str, Path | None] = {
            common_dir: None
            for common_dir in self._repositories
            if showings.noted(os.path.join(common_dir, "watchtower"), part.session)
        }
        seen: set[str] = set()
        if root := self._worktree_holding(client.starting_directory(part)):
            found[self._owners[root]] = root
        for block in client.blocks(part, offset):
            for directory in set(directories_in(block, client)) - seen:
                seen.add(directory)
                if root := self._worktree_holding(directory):
                    found[self._owners[root]] = root
            for root, common_dir in self._owners.items():
                if common_dir not in found and self._mentions[root].search(block):
                    found[common_dir] = root
        return found

    def _worktree_holding(self, directory: str) -> Path | None:
        if not os.path.isabs(directory) or "\0" in directory:
            return None
        path = Path(os.path.realpath(directory))
        return next((folder for folder in (path, *path.parents) if folder in self._owners), None)


def _mention(root: Path) -> re.Pattern[bytes]:
    in_json = os.fsencode(json.dumps(str(root), ensure_ascii=False)[1:-1])
    return re.compile(re.escape(in_json) + rb"[/\\\"' ;]")
