"""The latest small bug fixes, with the lines that they changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from posixpath import basename
from typing import NamedTuple

from watchtower import paths
from watchtower.git.history import offline
from watchtower.git.patches import Hunk, literal, patches
from watchtower.git.repo import GitError, Repo
from watchtower.history.past import Past, PastCommit, text_at
from watchtower.masking import masked_line
from watchtower.text import one_line
from watchtower.words import content_stems

_MOST_FIXES = 1_000
_FOCUSED = 5  # files of the product; a larger fix does not say where the bug was
MOST_PATHS = 12
_MOST_LINES = 100  # kept of one file's change
_LONGEST_LINE = 300  # a longer one is data
_MOST_QUOTED = 2
_QUOTE = 90  # characters
_AT_ONCE = 50  # commits
_REWRITTEN = 0.25  # the weight of a fix whose code is gone

# Many projects name the remedy and never say "fix".
_REMEDY = re.compile(
    r"\b(?:avoid|prevent)|\b(?:races?|leaks?|hangs?|panics?|overflow|vulnerab\w+|cve)\b"
    r"|^(?:handle|ensure|guard|reject|escape|protect|make sure|work ?around|never"
    r"|don't|do not|stop|preserve|respect|honou?r|check|close|validate|saniti[sz]e)\b",
    re.IGNORECASE,
)
_DECORATION = re.compile(
    r"^(?:[\w./,@()!-]+(?:, ?[\w./-]+)*: +|\[[^]]*\] *)+"
    r"|(?:[,.]? *(?:\((?:#|[A-Z]+-)\d+\)|\(?(?i:fixes|closes|refs?) #\d+\)?|\[[^]]*\]))+\.?$"
)
_NO_CODE = re.compile(r"$|#(?: |$)|//|/\*|\*(?: |/|$)|<!--|-- |(?:import|from|use|require) ")
_NAME = re.compile(r"[A-Za-z_]\w{3,}")
_UPKEEP = re.compile(r"(?:^|/)(?:_*version_*\.\w+|\.[^/]*|[^/]*baseline[^/]*)$")
_TOOLING = re.compile(
    r"(?:^|/)(?:\.[^/]*|scripts?|tools|hack|dev|bench\w*|examples?|demos?|playgrounds?|dummy\w*)/"
)


class Edit(NamedTuple):
    """What one commit did to one file's code: no comments, imports or indentation."""

    added: list[str]
    removed: list[str]

    @property
    def lines(self) -> list[str]:
        return self.added + self.removed


class Fix(NamedTuple):
    commit: PastCommit
    words: str  # the subject, without its type, area and ticket; empty if it is no fix
    edits: dict[str, Edit]  # by today's path; empty edits if the clone lacks old files
    weight: float  # 1 for the newest commit, less with age, and far less if its code is gone


def read_fixes(repo: Repo, past: Past) -> list[Fix]:
    """Newest first, and once each: a backport repeats its subject."""
    today = cache(_todays_paths(past.present))
    candidates = list(islice(_candidates(past.commits, today), _MOST_FIXES))
    changed = read_edits(repo, [commit for _, commit, _ in candidates])
    fixes = []
    for number, commit, words in candidates:
        edits = changed.get(commit.sha, dict.fromkeys(commit.paths, Edit([], [])))
        own = {now: edit for path, edit in edits.items() if (now := today(path))}
        if own:
            fixes.append(Fix(commit, words, own, 1 - 0.7 * number / len(past.commits)))
    gone = _rewritten(repo, past.tip, fixes)
    return [
        fix._replace(weight=fix.weight * _REWRITTEN) if fix.commit in gone else fix for fix in fixes
    ]


def read_edits(
    repo: Repo, commits: list[PastCommit], within: Iterable[str] = ()
) -> dict[str, dict[str, Edit]]:
    """By hash and path. Commits are left out if the clone lacks their files."""
    found = {}
    for start in range(0, len(commits), _AT_ONCE):
        hashes = [commit.sha for commit in commits[start : start + _AT_ONCE]]
        try:
            batch = patches(offline(repo), ["--no-walk", *hashes], literal(within))
        except GitError:
            break
        found.update({sha: _edits(patch.hunks) for sha, patch in batch.items()})
    return found


def distinct(fixes: list[Fix]) -> list[Fix]:
    """Without those whose subject repeats an earlier one's."""
    kept: list[tuple[Fix, frozenset[str]]] = []
    for fix in fixes:
        stems = content_stems(fix.words)
        if all(len(stems & other) < 0.8 * len(stems) for _, other in kept):
            kept.append((fix, stems))
    return [fix for fix, _ in kept]


def quotes(fixes: list[Fix]) -> str:
    """The first few subjects that still apply, fit and say enough."""
    best = sorted(
        fixes,
        key=lambda fix: (
            fix.weight <= _REWRITTEN,
            len(fix.words) > _QUOTE,
            fix.words.count(" ") < 4,
        ),
    )
    return "; ".join(f"“{one_line(fix.words, _QUOTE)}”" for fix in distinct(best)[:_MOST_QUOTED])


def can_fail(path: str) -> bool:
    """Whether a bug in this file would be one in what the project ships."""
    is_upkeep = paths.is_manifest(path) or is_tooling(path) or _UPKEEP.search(path)
    return paths.is_product(path) and not is_upkeep


def is_tooling(path: str) -> bool:
    """For working on the project, and not part of what it ships."""
    return bool(_TOOLING.search(path))


def _rewritten(repo: Repo, tip: str, fixes: list[Fix]) -> set[PastCommit]:
    """The fixes of which no file still has most of the names in the added lines."""
    added = defaultdict(list)
    for fix in fixes:
        for path, edit in fix.edits.items():
            if names := set(_NAME.findall("\n".join(edit.added))):
                added[path].append((fix.commit, names))
    remains: defaultdict[PastCommit, bool] = defaultdict(bool)
    for path, own in added.items():
        text = text_at(repo, tip, path)
        for commit, names in own:
            remains[commit] |= sum(name in text for name in names) >= 0.75 * len(names)
    return {commit for commit, is_there in remains.items() if not is_there}


def _edits(hunks: list[Hunk]) -> dict[str, Edit]:
    edits: defaultdict[str, Edit] = defaultdict(lambda: Edit([], []))
    for hunk in hunks:
        for kept, lines in zip(edits[hunk.path], (hunk.added, hunk.removed), strict=True):
            code = (line for line in map(str.strip, lines) if not _NO_CODE.match(line))
            kept += islice(
                (one for one in code if len(one) <= _LONGEST_LINE), _MOST_LINES - len(kept)
            )
    return {path: edit for path, edit in edits.items() if any(edit)}


def _candidates(
    history: list[PastCommit], today: Callable[[str], str | None]
) -> Iterator[tuple[int, PastCommit, str]]:
    seen = set()
    for number, commit in enumerate(history):
        if (
            commit.is_routine
            or len(commit.paths) > MOST_PATHS
            or "revert" in commit.subject.lower()
        ):
            continue
        words = _DECORATION.sub("", commit.subject).strip(" .;")
        is_other_work = commit.subject.startswith(("feat", "chore", "refactor", "perf"))
        if commit.is_fix or (_REMEDY.search(words) and not is_other_work):
            own = set(filter(None, map(today, commit.paths)))
            if 0 < len(own) <= _FOCUSED and (words, *sorted(own)) not in seen:
                seen.add((words, *sorted(own)))
                yield number, commit, masked_line(words)


def _todays_paths(present: list[str]) -> Callable[[str], str | None]:
    """Where a file of the product is now. One that moved is known by its name."""
    existing = set(present)
    by_name = defaultdict(list)
    for path in present:
        if can_fail(path):
            by_name[basename(path)].append(path)

    def today(path: str) -> str | None:
        same = [path] if path in existing else by_name.get(basename(path), [])
        if same[1:]:
            same = [other for other in same if other.split("/")[-2:] == path.split("/")[-2:]]
        return same[0] if len(same) == 1 and can_fail(path) and can_fail(same[0]) else None

    return today
