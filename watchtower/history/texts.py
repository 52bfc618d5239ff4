"""Looks through past commits for the texts that dimensions name in `contains`."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable

from watchtower.checklist.globs import alternatives
from watchtower.checklist.model import Dimension
from watchtower.git import history
from watchtower.git.patches import patches
from watchtower.git.repo import GitError, Repo

Lines = dict[str, bytes]  # the added and removed lines of each path


class TextSearch:
    """Git does the searching, so that only the files which hold a text are printed and read."""

    def __init__(self, repo: Repo, dimensions: Iterable[Dimension]) -> None:
        self._repo = history.offline(repo)
        wanted = [one for one in dimensions if one.contains]
        texts = dict.fromkeys(text for one in wanted for text in one.contains)
        self._one_search = len({one.contains for one in wanted}) == 1
        self._all_texts = "\n".join(texts).encode()
        self._pattern = "|".join(re.sub(r"[.\[\\()*+?{|^$]", r"\\\g<0>", text) for text in texts)
        self._specs = pathspecs(glob for one in wanted for glob in one.paths)

    def find(self, hashes: list[str]) -> dict[str, Lines]:
        """By commit. Other files and commits change no line that holds a text."""
        if not hashes:
            return {}
        if self._one_search:  # then it does not matter which text a file holds
            changing = history.changing_text(self._repo, hashes, self._pattern, self._specs)
            return {sha: dict.fromkeys(paths, self._all_texts) for sha, paths in changing.items()}
        try:
            found = patches(self._repo, ["--no-walk", f"-G{self._pattern}", *hashes], self._specs)
        except GitError as error:
            raise history.explained(self._repo, error) from None
        by_commit: dict[str, Lines] = {}
        for sha, patch in found.items():
            lines: defaultdict[str, list[str]] = defaultdict(list)
            for hunk in patch.hunks:
                for path in {hunk.path, hunk.old_path or hunk.path}:
                    lines[path] += hunk.removed + hunk.added
            by_commit[sha] = {path: os.fsencode("\n".join(own)) for path, own in lines.items()}
        return by_commit


def pathspecs(globs: Iterable[str]) -> list[str]:
    """For git: they match at least what the globs do."""
    return sorted({_pathspec(pattern) for glob in globs for pattern in alternatives(glob)})


def _pathspec(pattern: str) -> str:
    """Git's plain kind, where `*` crosses folders. It is matched faster than a `:(glob)`."""
    escaped = re.sub(r"[\\[]", r"\\\g<0>", pattern)
    return ":(top)" + re.sub(r"(?:\*\*/|[*?])+", "*", escaped)
