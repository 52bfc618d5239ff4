"""From a fix to the commit that brought its bug in, and how sure that is."""

import json
import math
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from watchtower.git import history
from watchtower.git.history import Commit
from watchtower.git.messages import blamed_in
from watchtower.git.patches import Patch, patches
from watchtower.git.repo import GitError, Repo
from watchtower.history.suspects import Clues, find_suspects

SURE_FROM = 0.75
_IGNORED_REVISIONS = ".git-blame-ignore-revs"
_MOST_NAMES_TRIED = 3
_MOSTLY = 0.75
_RESTORED = "it removed code that the fix puts back"


class Trace(NamedTuple):
    introduced_by: str | None
    sure: bool
    reason: str  # why that commit, or why none
    final: bool = True  # False if a clone with more history could do better


class Tracer:
    """Threads may share one."""

    def __init__(self, repo: Repo) -> None:
        self._repo = history.offline(repo)
        self._lacking = history.lacking_history(repo)
        shallow = repo.common_dir / "shallow"
        self._oldest = set(shallow.read_text().split()) if shallow.exists() else set()
        listed = self._repo.run("cat-file", "blob", f"HEAD:{_IGNORED_REVISIONS}").stdout
        self._ignored = {sha.decode() for sha in re.findall(rb"(?m)^[0-9a-f]{40,64}", listed)}

    def trace(self, fix: Commit) -> Trace:
        sha = fix.sha
        try:
            if named := self._named(sha, fix.message):
                return Trace(named, True, "the fix's message names it")
            suspects = self.suspects(sha, self.patch(sha))
        except GitError as error:
            return Trace(None, False, self._lacking or str(error), final=False)
        found = likeliest(suspects, weights())
        # The oldest commit of a shallow clone seems to have written everything before it.
        if self._lacking and self._oldest & {sha, found.introduced_by}:
            return Trace(None, False, self._lacking, final=False)
        return found._replace(final=self._oldest.isdisjoint(suspects))

    def patch(self, sha: str) -> Patch:
        return patches(self._repo, ["--no-walk", sha])[sha]

    def suspects(self, sha: str, fix: Patch) -> dict[str, Clues]:
        return find_suspects(self._repo, sha, fix, self._ignored)

    def _named(self, sha: str, message: str) -> str | None:
        repo = self._repo
        for name in blamed_in(message)[:_MOST_NAMES_TRIED]:
            named = self._pull_request(name, sha) if name[0] == "#" else repo.resolve(name)
            if named and not repo.run("merge-base", "--is-ancestor", named, f"{sha}^").returncode:
                return named
        return None

    def _pull_request(self, number: str, before: str) -> str | None:
        """The commit that squashed or merged it."""
        forms = (f"({number})", f"Merge pull request {number} ")
        search = ("--format=%H %s", "--fixed-strings", *(f"--grep={form}" for form in forms))
        for line in self._repo.text("log", *search, before, "--").split("\n"):
            sha, _, subject = line.partition(" ")
            if sha != before and (subject.endswith(forms[0]) or subject.startswith(forms[1])):
                return sha
        return None


@cache
def weights() -> dict[str, float]:
    """Fitted by tests/benchmarks/misses_tracing.py."""
    fitted: dict[str, float] = json.loads(files(__package__).joinpath("tracing.json").read_bytes())
    return fitted


def likeliest(suspects: Mapping[str, Clues], weight: Mapping[str, float]) -> Trace:
    if not suspects:
        return Trace(None, False, "the fix changes no text that was there before")
    for sha, clues in suspects.items():
        # Too rare to be fitted, and plain enough not to need it.
        if clues.fix_only_adds and clues.removed_what_the_fix_restores >= _MOSTLY:
            return Trace(sha, True, _RESTORED)
    odds = {
        sha: math.exp(sum(weight[name] * value for name, value in clues._asdict().items()))
        for sha, clues in suspects.items()
    }
    best = max(odds, key=odds.__getitem__)
    chance = odds[best] / (1 + sum(odds.values()))  # the 1 stands for a commit that is no suspect
    clues = suspects[best]
    if clues.wrote_changed_lines:
        return Trace(best, chance >= SURE_FROM, "it wrote code that the fix changes")
    if clues.removed_what_the_fix_restores:
        return Trace(best, chance >= SURE_FROM, _RESTORED)
    if clues.blamed:
        return Trace(best, False, "it wrote the lines around the fix")
    return Trace(best, False, "it was among the last to change the same files")
