"""Places where fixes keep landing, as dimensions that ask about what went wrong there."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.resources import files
from posixpath import basename, splitext
from typing import NamedTuple

import yaml

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.history.drafts import Suggestion, name_after
from watchtower.history.past import PastCommit
from watchtower.masking import masked_line
from watchtower.paths import folder_of, is_ci, is_manifest, is_product, is_source
from watchtower.text import one_line
from watchtower.words import content_stems

FEWEST_FIXES = 3
_FOCUSED = 5  # files; a larger fix does not say where the bug was
_LATEST_FIXES = 40
_MOST_FILES = 4
_MOST_CHECKS = 3
_MOST_QUOTED = 3
_QUOTE = 80  # characters
_ONLY_A_LIST = "Try the cases that broke here before"
_MOST_LISTS = 2
_UNUSUAL = 2  # how many times its share of all the project's fixes a failure must have here

_DECORATION = re.compile(r"^(?:[\w./,@()!-]+(?:, [\w./-]+)*: +)+|(?: *\((?:#|[A-Z]+-)\d+\))+$")
_OPENING = re.compile(r"^(?:(?:bug|hot)?fix(?:e[sd]|ing)?\b[\s:/-]*(?:for )?)+", re.IGNORECASE)
_SAYS_WHEN = re.compile(r" (?:when|if|with|without|on|after|for|during|while) ", re.IGNORECASE)
_SAYS_NOTHING = content_stems(
    "fix bug bugfix hotfix issue problem error small minor various several things stuff work "
    "code update change broken wrong crash regression attempt try really last final wip build "
    "good better review feedback"
)


class _Failure(NamedTuple):
    name: str
    words: re.Pattern[str]
    check: Check
    applies_to: Callable[[str], object]


class _Fix(NamedTuple):
    commit: PastCommit
    words: str  # what the subject says went wrong
    failures: list[_Failure]
    files: list[str]


def find_repeats(history: list[PastCommit], uncovered: Iterable[str]) -> list[Suggestion]:
    """`uncovered` are the present files that no dimension looks at."""
    fixes = list(_fixes(history, set(uncovered)))
    usual = Counter(failure for fix in fixes for failure in fix.failures)
    by_place = defaultdict(list)
    for fix in fixes:
        own_files = (path for path in fix.files if not _is_numbered(path))
        for place in {*own_files, *filter(None, map(folder_of, fix.files))}:
            by_place[place].append(fix)
    changes = defaultdict(set)
    for number, commit in enumerate(history):
        for path in commit.paths:
            changes[path].add(number)
            changes[folder_of(path)].add(number)
    drafted = []
    for place, own in sorted(by_place.items()):
        own = own[:_LATEST_FIXES]
        if len(own) < FEWEST_FIXES:
            continue
        counts = Counter(failure for fix in own for failure in fix.failures)
        recurring = [
            failure
            for failure, count in counts.most_common()
            if count > 1 and count / len(own) >= min(0.3, _UNUSUAL * usual[failure] / len(fixes))
        ]
        often = [failure for failure in recurring if counts[failure] >= FEWEST_FIXES]
        if suggestion := _draft(place, own, (often or recurring)[:_MOST_CHECKS], changes):
            drafted.append(suggestion)
    return _without_overlap(drafted)


def _without_overlap(drafted: list[Suggestion]) -> list[Suggestion]:
    """A file and its folder are drafted from the same fixes; the better of the two is kept."""
    kept = []
    paths: set[str] = set()
    fixes: set[PastCommit] = set()
    for one in sorted(drafted, key=lambda one: -one.worth):
        if paths.isdisjoint(one.dimension.paths) and len(fixes & {*one.fixes}) < len(one.fixes) / 2:
            kept.append(one)
            paths.update(one.dimension.paths)
            fixes.update(one.fixes)
    lists = [one for one in kept if one.dimension.checks[0].text.startswith(_ONLY_A_LIST)]
    return [one for one in kept if one not in lists[_MOST_LISTS:]]


def _fixes(history: list[PastCommit], uncovered: set[str]) -> Iterator[_Fix]:
    """Those that say what they fix, once each: a backport repeats its subject."""
    can_fail = cache(lambda path: is_product(path) and not (is_ci(path) or is_manifest(path)))
    seen: set[tuple[str, ...]] = set()
    for commit in history:
        if not commit.is_fix or commit.subject.startswith("Revert"):
            continue
        changed = list(filter(can_fail, commit.paths))
        words = _OPENING.sub("", _DECORATION.sub("", masked_line(commit.subject))).strip(" .")
        is_new = (words, *changed) not in seen
        if is_new and len(changed) <= _FOCUSED and content_stems(words) - _SAYS_NOTHING:
            seen.add((words, *changed))
            failures = [
                one
                for one in _failures()
                if one.words.search(words) and any(map(one.applies_to, changed))
            ]
            yield _Fix(commit, words, failures, [path for path in changed if path in uncovered])


@cache
def _failures() -> list[_Failure]:
    entries = yaml.safe_load(files(__package__).joinpath("failures.yaml").read_bytes())
    return [
        _Failure(
            entry["name"],
            re.compile(rf"(?<![\w.-])(?:{entry['words']})(?![\w-])", re.IGNORECASE),
            Check(entry["tag"], entry["check"]),
            re.compile(entry["files"]).search if "files" in entry else is_source,
        )
        for entry in entries
    ]


def _draft(
    place: str, fixes: list[_Fix], recurring: list[_Failure], changes: dict[str, set[int]]
) -> Suggestion | None:
    """Where no failure recurs, the check can only list what broke before."""
    telling = [fix for fix in fixes if not recurring or set(fix.failures) & set(recurring)]
    chosen = _most_fixed(place, telling)
    landed = [f for f in fixes if any({path, folder_of(path)} & {*chosen} for path in f.files)]
    examples = {one: [fix for fix in landed if one in fix.failures] for one in recurring}
    examples = {failure: own for failure, own in examples.items() if len(own) > 1}
    if len(landed) < FEWEST_FIXES:
        return None
    summary = f"{len(landed)} fixes landed here"
    touched = len(set().union(*(changes[path] for path in chosen)))
    if examples:
        checks = [
            Check(one.check.tag, f"{one.check.text} Fixed here before: {_quotes(own)}.")
            for one, own in examples.items()
        ]
        for failure, own in examples.items():
            summary += f", {len(own)} for {failure.name.replace('-', ' ')}"
        worth = 3 * sum(len(own) - 1.25 for own in examples.values()) / touched**0.25
    else:
        checks = [Check("run", f"{_ONLY_A_LIST}: {_quotes(landed)}.")]
        worth = len(landed) / (touched + 10)
    where = place if chosen[1:] else splitext(chosen[0])[0]
    name = f"{name_after(where)}-{next(iter(examples)).name if len(examples) == 1 else 'fixes'}"
    dimension = Dimension(name, "moderate", tuple(map(path_as_glob, sorted(chosen))), tuple(checks))
    landed.sort(key=lambda fix: examples.keys().isdisjoint(fix.failures))
    commits = tuple(fix.commit for fix in landed)
    evidence = [commit.cited for commit in commits]
    return Suggestion("repeat-offender", dimension, summary, evidence, worth, commits)


def _most_fixed(place: str, fixes: list[_Fix]) -> list[str]:
    fixed = Counter(path for fix in fixes for path in fix.files if place in (path, folder_of(path)))
    if place.endswith("/") and all(map(_is_numbered, fixed)):
        return [place]
    least = 2 if len(fixed) > _MOST_FILES and max(fixed.values()) > 1 else 1
    return [path for path, times in fixed.most_common(_MOST_FILES) if times >= least]


def _is_numbered(path: str) -> bool:
    """As migrations are. The next bug will be in a new file of the same folder."""
    return basename(path)[0].isdigit()


def _quotes(fixes: list[_Fix]) -> str:
    """The latest, preferring those that are short and say when the bug showed."""
    best = sorted(
        fixes, key=lambda fix: (len(fix.words) > _QUOTE, not _SAYS_WHEN.search(fix.words))
    )
    return "; ".join(f"“{one_line(fix.words, _QUOTE)}”" for fix in best[:_MOST_QUOTED])
