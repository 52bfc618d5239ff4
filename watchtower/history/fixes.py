"""The latest small bug fixes, with the lines that they changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from posixpath import basename, splitext
from typing import NamedTuple

from watchtower import paths
from watchtower.git.history import offline
from watchtower.git.patches import Hunk, literal, patches
from watchtower.git.repo import GitError, Repo
from watchtower.history.failures import names_a_case
from watchtower.history.past import Past, PastCommit, texts_at
from watchtower.masking import masked_line
from watchtower.words import content_stems

_MOST_FIXES = 1_500
_FOCUSED = 5  # files of the product; a larger fix does not say where the bug was
MOST_PATHS = 12
_MOST_LINES = 100  # kept of one file's change
_LONGEST_LINE = 300  # a longer one is data
_HEADER_WITHIN = 500  # characters
_AT_ONCE = 50  # commits
_REWRITTEN = 0.25  # the weight of a fix whose code is gone

# Many projects name the remedy and never say "fix".
_REMEDY = re.compile(
    r"\b(?:avoid|prevent)|\b(?:races?|leaks?|hangs?|panics?|overflow|deadlocks?|vulnerab\w+|cve|ghsa)\b"
    r"|\b(?:(?:in)?correctly|properly|no longer|should(?: not|n't))\b"
    r"|^(?:handle|ensure|guard|reject|escape|protect|make sure|work ?around|never"
    r"|don't|do not|stop|preserve|respect|honou?r|check|close|validate|saniti[sz]e)\b",
    re.IGNORECASE,
)
_OTHER_TYPE = re.compile(r"\W?(?:feat|chore|refactor|perf|style)", re.IGNORECASE)
_NEW_WORK = re.compile(
    r"^(?:add|support|implement|introduce|initial|new|move|remove"
    r"|expose|enable|provide|extract|switch|update|upgrade|bump|rewr|rework|tidy|merge|import|wip"
    r"|allow|use|log|display|show|creat|review|replace|split|groundwork|skip|improve)",
    re.IGNORECASE,
)
_TIDYING = re.compile(
    r"\b(?:docs?|document\w*|docstrings?|ruff|reapply|tests?|specs?|comments?|warnings?|findings"
    r"|\w*lint\w*|typings?|type (?:hints?|annotations?|errors?|checks?)|mypy|phpstan|clippy|typos?"
    r"|wording|(?:error|log|debug|exception|panic) (?:messages?|msg|info\w*)|logging|deprecat\w+"
    r"|refactor\w*|clean.?ups?|renam(?:e|ed)|simplif\w+|optimi[sz]\w+|unnecessary|unused"
    r"|redundant|compil(?:e|ation)|build|coding standards?|cs|py(?:thon)? ?[23]|revert\w*)\b",
    re.IGNORECASE,
)
_REVERT = re.compile(r"(?:\S+: )?revert", re.IGNORECASE)
_DECORATION = re.compile(
    r"^(?:[\w./,@()!-]+(?:, ?[\w./-]+)*: +|\[[^]]*\] *)+"
    r"|(?:[,.]? *(?:\((?:#|[A-Z]+-)\d+\)|\(?(?i:fixes|closes|refs?) #\d+\)?|\[[^]]*\]))+\.?$"
)
_SAYS_GENERATED = re.compile(
    r"do not (?:edit|modify)|auto.?generated|@generated|generated (?:by|from|with)|made by GNU",
    re.IGNORECASE,
)
_SAYS_WHEN = re.compile(r" (?:when|if|with|without|on|after|for|during|while) ", re.IGNORECASE)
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
    words: str  # the subject, without its type, area and ticket
    edits: dict[str, Edit]  # by today's path; empty edits if the clone lacks old files
    weight: float  # 1 for the newest commit, less with age, and far less if its code is gone
    says_so: bool = True  # or else it is a small change that adds no feature

    @property
    def code(self) -> str:
        return "\n".join(line for edit in self.edits.values() for line in edit.lines)


def read_fixes(repo: Repo, past: Past) -> list[Fix]:
    """Newest first, and once each: a backport repeats its subject."""
    today = cache(_todays_paths(past.present))
    candidates = list(islice(_candidates(past.commits, today), _MOST_FIXES))
    changed = read_edits(repo, [commit for _, commit, _, _ in candidates])
    fixes = []
    for number, commit, words, says_so in candidates:
        edits = changed.get(commit.sha, dict.fromkeys(commit.paths, Edit([], [])))
        own = {now: edit for path, edit in edits.items() if (now := today(path))}
        if own:
            weight = (1 - 0.7 * number / len(past.commits)) * (1 if says_so else 0.6)
            fixes.append(Fix(commit, words, own, weight, says_so))
    gone = _rewritten(repo, past.tip, fixes)
    return [
        fix._replace(weight=fix.weight * _REWRITTEN) if fix.commit in gone else fix for fix in fixes
    ]


def read_edits(
    repo: Repo, commits: list[PastCommit], within: Iterable[str] = ()
) -> dict[str, dict[str, Edit]]:
    """By hash and path, by default the product's. Without commits whose files the clone lacks."""
    found = {}
    for start in range(0, len(commits), _AT_ONCE):
        some = commits[start : start + _AT_ONCE]
        specs = literal(within or filter(can_fail, {path for one in some for path in one.paths}))
        try:
            batch = patches(offline(repo), ["--no-walk", *(one.sha for one in some)], specs)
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


def code_lines(lines: Iterable[str]) -> Iterator[str]:
    """No comments, imports, indentation or data."""
    stripped = map(str.strip, lines)
    return (line for line in stripped if len(line) <= _LONGEST_LINE and not _NO_CODE.match(line))


@lru_cache(4096)
def can_fail(path: str) -> bool:
    """Whether a bug in this file would be one in what the project ships."""
    is_upkeep = paths.is_manifest(path) or is_tooling(path) or _UPKEEP.search(path)
    return paths.is_product(path) and not is_upkeep


def without_longer_forms(texts: Collection[str]) -> list[str]:
    """Without those that hold another, which a search for the other finds too."""
    return [text for text in texts if not any(one != text and one in text for one in texts)]


def says_generated(text: str) -> bool:
    return bool(_SAYS_GENERATED.search(text, 0, _HEADER_WITHIN))


def says_when(subject: str) -> bool:
    """Whether it gives the condition under which the bug showed."""
    return bool(_SAYS_WHEN.search(subject))


def is_tidying(subject: str) -> bool:
    return bool(_TIDYING.search(subject))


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
    for path, text in texts_at(repo, tip, added):
        for commit, names in added[path]:
            remains[commit] |= sum(name in text for name in names) >= 0.75 * len(names)
    return {commit for commit, is_there in remains.items() if not is_there}


def _edits(hunks: list[Hunk]) -> dict[str, Edit]:
    edits: defaultdict[str, Edit] = defaultdict(lambda: Edit([], []))
    for hunk in hunks:
        for kept, lines in zip(edits[hunk.path], (hunk.added, hunk.removed), strict=True):
            kept += islice(code_lines(lines), _MOST_LINES - len(kept))
    return {path: edit for path, edit in edits.items() if any(edit)}


def _candidates(
    history: list[PastCommit], today: Callable[[str], str | None]
) -> Iterator[tuple[int, PastCommit, str, bool]]:
    seen = set()
    reverts = ""  # the later ones
    for number, commit in enumerate(history):
        if _REVERT.match(commit.subject):
            reverts += f"{commit.subject}\n"
        if commit.is_routine or len(commit.paths) > MOST_PATHS:
            continue
        own = set(filter(None, map(today, commit.paths)))
        words = _DECORATION.sub("", commit.subject).strip(" .;")
        if not 0 < len(own) <= _FOCUSED or (words, *sorted(own)) in seen or is_tidying(words):
            continue
        is_new_work = _OTHER_TYPE.match(commit.subject) or _NEW_WORK.match(words)
        is_security = "security" in commit.subject.removesuffix(words).lower()
        is_remedy = _REMEDY.search(words) and not _OTHER_TYPE.match(commit.subject)
        says_so = commit.is_fix or is_security or bool(is_remedy)
        is_wanted = says_so or (not is_new_work and len(own) < 3 and names_a_case(words))
        if is_wanted and words not in reverts:
            seen.add((words, *sorted(own)))
            yield number, commit, masked_line(words), says_so


def _name(path: str) -> str:
    return splitext(basename(path))[0] if paths.is_source(path) else basename(path)


def _todays_paths(present: list[str]) -> Callable[[str], str | None]:
    """Where a file of the product is now. One that moved is known by its name, in any language."""
    existing = set(present)
    by_name = defaultdict(list)
    for path in present:
        if can_fail(path):
            by_name[_name(path)].append(path)

    def today(path: str) -> str | None:
        same = [path] if path in existing else by_name.get(_name(path), [])
        if same[1:]:
            same = [other for other in same if other.split("/")[-2:] == path.split("/")[-2:]]
        return same[0] if len(same) == 1 and can_fail(path) and can_fail(same[0]) else None

    return today
