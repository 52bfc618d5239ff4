"""Files that do one job for different platforms or backends, and so have the same bugs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import combinations, product
from posixpath import basename, commonpath, splitext

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.git.repo import Repo
from watchtower.history.drafts import Suggestion, name_after, varied
from watchtower.history.fixes import (
    MOST_PATHS,
    Edit,
    Fix,
    can_fail,
    code_lines,
    is_tidying,
    says_generated,
)
from watchtower.history.past import Past, PastCommit, texts_at
from watchtower.paths import folder_of, is_source
from watchtower.text import counted, in_prose
from watchtower.words import content_stems, split_words

_FEWEST_FIXES = 2
_FEWEST_TOGETHER = 5  # commits, of which a fix counts twice
_LEAST_SHARE = 0.25  # of the changes to the file that has fewer
_LEAST_LIKENESS = 0.3
_SOME_LIKENESS, _ALONG = 0.15, 0.6  # for a file that is in this share of the others' commits
_FOLLOWS_WITHIN = 10  # fixes
_MOST_FILES = 8
_MOST_PAIRS, _MOST_GROUPS, _MOST_RELATIVES = 200, 12, 40
_MOST_FIRES = 10  # for each change to more than one file
_SHORTEST_LINE = 12  # shorter ones, such as `return nil`, are alike by chance
_FEWEST_LINES = 20  # a shorter file is measured as if it had these

_VARIANT = re.compile(
    r"(?<![a-z])(?:unix|posix|win(?:dows|32)?|linux|darwin|macos|[a-z]*bsd|solaris|aix|android|ios"
    r"|x11|wayland|m[sy]sql2?|postgres(?:ql)?|sqlite3?|oracle(?:db)?"
    r"|bash|zsh|fish|h(?:ttp)?[123]1?)(?![a-z])"
)

Pair = tuple[str, str]


def find_siblings(repo: Repo, past: Past, fixes: list[Fix]) -> list[Suggestion]:
    search = _Search(repo, past, [fix for fix in fixes if fix.says_so])
    return varied(list(filter(None, map(search.draft, search.groups()))), lambda one: one.kind, 0.8)


class _Search:
    def __init__(self, repo: Repo, past: Past, fixes: list[Fix]) -> None:
        self._repo, self._past = repo, past
        self._fixes = {fix.commit for fix in fixes}
        self._late = list(_fixed_one_after_another(fixes))
        self._lines: dict[str, set[str]] = {}
        self._present = {
            path
            for path in past.present
            if can_fail(path) and (is_source(path) or path.endswith((".bash", ".zsh", ".fish")))
        }
        self._work = [
            one
            for one in past.commits
            if len(one.paths) <= MOST_PATHS and not (one.is_routine or is_tidying(one.subject))
        ]
        self._age = {one: number / len(self._work) for number, one in enumerate(self._work)}

    def groups(self) -> Iterator[list[str]]:
        pairs = self._often_together()
        self._read(path for pair in pairs for path in pair)
        groups: list[set[str]] = []
        for pair in (pair for pair in pairs if self._are_alike(*pair)):
            group = next((one for one in groups if one.intersection(pair)), None)
            if not group:
                groups.append(set(pair))
            elif all(self._is_like_all(path, group) for path in pair):
                group.update(pair)
        taken: set[str] = set()
        for group in groups[:_MOST_GROUPS]:
            whole = self._with_relatives(group)
            if len(whole) <= _MOST_FILES and taken.isdisjoint(whole):
                taken.update(whole)
                yield sorted(whole)

    def _often_together(self) -> list[Pair]:
        changes: Counter[str] = Counter()
        together: Counter[Pair] = Counter()
        for commit in self._work:
            own = sorted(self._present.intersection(commit.paths))
            changes.update(own)
            together.update(dict.fromkeys(combinations(own, 2), 1 + (commit in self._fixes)))
        together.update(dict.fromkeys((pair for pair, _, _ in self._late), 2))
        scores = {
            pair: times / fewer**0.5
            for pair, times in together.items()
            if times >= _FEWEST_TOGETHER
            and times >= _LEAST_SHARE * (fewer := min(changes[path] for path in pair) or 1)
            and _are_related(*pair)
        }
        return nlargest(_MOST_PAIRS, scores, key=scores.__getitem__)

    def _read(self, paths: Iterable[str]) -> None:
        unread = sorted(set(paths).difference(self._lines))
        self._lines.update({path: set() for path in unread})
        for path, text in texts_at(self._repo, self._past.tip, unread):
            if not says_generated(text):
                self._lines[path] = _telling(code_lines(text.splitlines()))

    def _likeness(self, one: str, other: str) -> float:
        """The share of their lines that both have today."""
        own, others = self._lines[one], self._lines[other]
        return len(own & others) / max(_FEWEST_LINES, float((len(own) * len(others)) ** 0.5))

    def _are_alike(self, one: str, other: str) -> bool:
        if _are_variants(one, other):
            return min(len(self._lines[one]), len(self._lines[other])) >= _FEWEST_LINES / 2
        return self._likeness(one, other) >= _LEAST_LIKENESS

    def _is_like_all(self, path: str, group: set[str]) -> bool:
        return all(path == one or self._are_alike(path, one) for one in group)

    def _with_relatives(self, group: set[str]) -> set[str]:
        """The file that no commit has changed with the others is the likeliest to be forgotten."""
        first = min(group)
        relatives = sorted(path for path in self._present - group if _are_related(first, path))
        relatives.sort(key=lambda path: not _common_name([first, path]))
        self._read(relatives := relatives[:_MOST_RELATIVES])
        both = self._changing_several(group)
        along = Counter(path for commit in both for path in commit.paths)
        return group.union(
            path
            for path in relatives
            if self._is_like_all(path, group)
            or (
                along[path] >= max(_FEWEST_TOGETHER, _ALONG * len(both))
                and self._likeness(path, first) > _SOME_LIKENESS
            )
        )

    def _changing_several(self, files: set[str]) -> list[PastCommit]:
        return [one for one in self._work if len(files.intersection(one.paths)) > 1]

    def draft(self, files: list[str]) -> Suggestion | None:
        own = set(files)
        both = self._changing_several(own)
        late = {later: earlier for pair, later, earlier in self._late if own.issuperset(pair)}
        fires = sum(not own.isdisjoint(one.paths) for one in self._past.commits)
        fixes = [one for one in both if one in self._fixes]
        fewest = 1 if all(_are_variants(files[0], path) for path in files) else _FEWEST_FIXES
        if len(fixes) + len(late) < fewest or fires > _MOST_FIRES * (len(both) + len(late)):
            return None
        summary = f"{counted(len(both), 'commit')} changed more than one of these files"
        summary += f", {counted(len(fixes), 'bug fix', 'bug fixes')} among them" if fixes else ""
        if late:
            summary += f"; {counted(len(late), 'time')} one file was fixed only later"
        evidence = [f"{one.cited} (repeats {earlier.sha[:10]})" for one, earlier in late.items()]
        evidence += [one.cited for one in dict.fromkeys(fixes + both)]
        weight = sum((1 - 0.8 * self._age[one]) * (1 if one in fixes else 0.4) for one in both)
        worth = 2.5 * (weight + 2 * len(late)) ** 0.5
        # Files that are named alike are more surely one design.
        worth *= 1 if _common_name(files) else 0.8
        return Suggestion("siblings", _dimension(files), summary, evidence, worth)


def _are_variants(one: str, other: str) -> bool:
    return _VARIANT.sub("*", one) == _VARIANT.sub("*", other)


def _are_related(one: str, other: str) -> bool:
    """In one language, and in one folder or with a word of their names in common."""
    if _are_variants(one, other):
        return True
    if splitext(one)[1][-2:] != splitext(other)[1][-2:]:
        return False
    return folder_of(one) == folder_of(other) or bool(_common_name([one, other]))


def _common_name(files: list[str]) -> str:
    words = [split_words(basename(path).partition(".")[0]) for path in files]
    return "-".join(word for word in words[0] if all(word in other for other in words)).lower()


def _telling(lines: Iterable[str]) -> set[str]:
    return {line for line in lines if len(line) >= _SHORTEST_LINE}


def _fixed_one_after_another(fixes: list[Fix]) -> Iterator[tuple[Pair, PastCommit, PastCommit]]:
    """Two files that got the same lines from two fixes, with the later fix and the earlier."""
    lines = [{path: _new_lines(edit) for path, edit in fix.edits.items()} for fix in fixes]
    for later, own in enumerate(lines):
        for earlier, before in enumerate(lines[later + 1 : later + _FOLLOWS_WITHIN], later + 1):
            for one, other in product(own.keys() - before.keys(), before.keys() - own.keys()):
                shared = len(own[one] & before[other])
                if shared > 0.4 * max(len(own[one]), len(before[other])) and (
                    content_stems(fixes[later].words) & content_stems(fixes[earlier].words)
                ):
                    pair = min(one, other), max(one, other)
                    yield pair, fixes[later].commit, fixes[earlier].commit


def _new_lines(edit: Edit) -> set[str]:
    return _telling(edit.added).difference(edit.removed)


def _dimension(files: list[str]) -> Dimension:
    folder = commonpath(files)
    names = in_prose([f"`{path.removeprefix(folder).lstrip('/')}`" for path in files])
    others = "others need" if files[2:] else "other needs"
    text = f"{names} often need the same change: see whether the {others} this one."
    name = f"{_common_name(files) or name_after(folder) or name_after(files[0])}-parity"
    return Dimension(name, "moderate", tuple(map(path_as_glob, files)), (Check("review", text),))
