"""Finds where the change of a commit stands today."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from watchtower.census import fixes, scoring, worktree
from watchtower.census.candidates import Candidate
from watchtower.census.history import Edit, edits, gist
from watchtower.census.mining import Mined
from watchtower.census.ranking import Surroundings, best_first
from watchtower.git.repo import Repo
from watchtower.paths import is_translation

_CHECKED_COMMITS = 80
_CHECKED_FOR_A_FILE = 6
_SMALL_CHANGE = 30  # lines


def traced(
    repo: Repo, mined: Mined, surroundings: Surroundings, written: list[Candidate]
) -> Iterator[Candidate]:
    """The commits with the best reasons, and the fixes that came with no test."""
    reasons = _worth_checking(best_first(map(surroundings.candidate, mined.messages)))
    messages = {one.passage.commit: one for one in reasons}
    untested = {one.passage.commit: surroundings.candidate(one) for one in mined.untested_fixes}
    changes = edits(repo, {commit: mined.history.touched[commit] for commit in messages | untested})
    gists = lru_cache(maxsize=64)(lambda file: list(map(gist, worktree.lines(repo.root, file))))
    for commit, one in (messages | untested).items():
        edited = changes.get(commit, {})
        today = {file: gists(file) for file in edited}
        if edited:
            one, share = _placed(surroundings, one, edited, today)
            file, size = one.passage.file, sum(map(len, (e.lines for e in edited.values())))
            is_shipped = not (scoring.is_side_code(file) or is_translation(file) or ".d.ts" in file)
            is_in_force = share >= 0.4 and file in mined.lines and is_shipped
            if commit in untested and is_in_force and size <= _SMALL_CHANGE:
                lines, prose = worktree.lines(repo.root, file), set(mined.prose[file])
                one.gap = fixes.unguarded(one.passage, edited[file], size, lines, prose)
        if one.gap or (commit in messages and not _joins_its_comment(one, edited, today, written)):
            yield one


def _worth_checking(messages: list[Candidate]) -> list[Candidate]:
    """The best, but not all about the busiest file."""
    earlier: Counter[str] = Counter()
    chosen = []
    for one in messages:
        earlier[one.passage.file] += 1
        if earlier[one.passage.file] <= _CHECKED_FOR_A_FILE:
            chosen.append(one)
    return chosen[:_CHECKED_COMMITS]


def _joins_its_comment(
    message: Candidate,
    edited: dict[str, Edit],
    today: dict[str, list[str]],
    written: list[Candidate],
) -> bool:
    """A commit that explains a comment that it wrote is cited by that comment's candidate."""
    for one in (one for one in written if one.passage.file in edited):
        passage, added = one.passage, edited[one.passage.file].added
        own_lines = today[passage.file][(passage.line or 1) - 1 : passage.line_end]
        is_related = len(added) <= _SMALL_CHANGE or len(passage.terms & message.passage.terms) >= 3
        if is_related and added.intersection(own_lines):
            one.commits.append(message.passage)
            if len(one.commits) == 1:
                one.score = max(one.score, message.score) + scoring.EXPLAINED_IN_COMMIT
            return True
    return False


def _placed(
    surroundings: Surroundings,
    message: Candidate,
    edited: dict[str, Edit],
    today: dict[str, list[str]],
) -> tuple[Candidate, float]:
    """On the file where most of its change survives, with the share that does."""
    surviving = {
        file: len(added.intersection(today[file]) if added else removed.difference(today[file]))
        for file, (added, removed, _) in edited.items()
    }
    share = sum(surviving.values()) / max(1, sum(len(edit.lines) for edit in edited.values()))
    # Code that was moved lives on in the file that received it.
    home = max(
        surviving,
        key=lambda f: (bool(surviving[f] and today[f]) > scoring.is_side_code(f), surviving[f]),
    )
    score = message.reading.score - scoring.SINCE_REWRITTEN * (share < 1 / 3)
    reading = replace(message.reading, passage=replace(message.passage, file=home), score=score)
    return surroundings.candidate(reading), share
