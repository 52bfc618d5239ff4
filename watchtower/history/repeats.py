"""Places where one kind of bug keeps being fixed, as dimensions that ask about that kind."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from posixpath import basename
from typing import NamedTuple

import yaml

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.history.drafts import WEAK, Suggestion, in_prose, name_after
from watchtower.history.fixes import Fix, distinct, quotes
from watchtower.history.past import PastCommit
from watchtower.masking import mask_secrets
from watchtower.paths import folder_of, is_source, with_folders
from watchtower.words import content_stems, split_words

FEWEST_FIXES = 3
MOST_SHOWN = 8  # to a model
_MOST_FILES = 5
_MOST_CHECKS = 3
_MOST_TEXTS = 5
_MOST_HOLD_A_TEXT = 0.5

# A call or a constant with a name of several parts, so neither a keyword nor `len`.
_NAME = re.compile(r"\b[A-Za-z]\w*(?:[._]\w|::\w|[a-z][A-Z])[\w.]*(?=\()|\b[A-Z]+(?:_[A-Z]+)+\b")
_REPORTS = re.compile(r"^get|append|log|print|fmt\.|error|assert|debug|warn|string", re.IGNORECASE)
_UPKEEP = re.compile(
    r"\b(?:docs?|docstrings?|ruff|reapply|tests?|specs?|comments?|warnings?|findings|lint\w*|types?|typings?|message)\b",
    re.IGNORECASE,
)
_SAYS_WHEN = re.compile(r" (?:when|if|with|without|on|after|for|during|while) ", re.IGNORECASE)
_SAYS_NOTHING = content_stems(
    "fix bug bugfix hotfix issue problem error small minor various several few things stuff work "
    "code update change broken wrong crash regression attempt try really last final wip build "
    "good better review feedback"
)


class _Failure(NamedTuple):
    name: str
    words: re.Pattern[str]
    check: Check
    applies_to: Callable[[str], object]
    needs: re.Pattern[str]
    texts: re.Pattern[str] | None
    is_topic: bool
    weight: float


class Repeats:
    def __init__(self, fixes: list[Fix], history: list[PastCommit], most_fires: float) -> None:
        self._fixes, self._most_fires = fixes, most_fires
        self._changes: dict[str, set[int]] = {path: set() for fix in fixes for path in fix.edits}
        for number, commit in enumerate(history):
            for path in self._changes.keys() & commit.paths:
                self._changes[path].add(number)
        self._telling = [
            fix
            for fix in fixes
            if not _UPKEEP.search(fix.words) and content_stems(fix.words) - _SAYS_NOTHING
        ]
        self._of_kind = {failure: list(_of_kind(failure, self._telling)) for failure in _failures()}
        self._kinds = Counter(fix.commit for own in self._of_kind.values() for fix in own)

    def by_kind(self, uncovered: set[str]) -> list[Suggestion]:
        """For each kind of failure, the place among `uncovered` where it recurs most."""
        best = []
        for failure, fixes in self._of_kind.items():
            wanted = {path for fix in fixes for path in fix.edits if failure.applies_to(path)}
            centres = (_centre(failure, own) for own in _by_place(fixes, wanted & uncovered))
            places = (own for own in centres if _recurs(failure, own))
            worths = {self._worth(own, bool(_texts(failure, own))): own for own in places}
            if any(worths):
                best.append(self._draft(failure, worths[max(worths)], max(worths)))
        return _merged(sorted(best, key=lambda one: -one.worth))

    def of_any_kind(self, uncovered: set[str]) -> list[Suggestion]:
        """Files with many fixes and no kind in common, so the check can only list them."""
        by_file = defaultdict(list)
        for fix in self._telling:
            for path in filter(is_source, uncovered.intersection(fix.edits)):
                by_file[path].append(fix._replace(edits={path: fix.edits[path]}))
        drafts = []
        for path, fixes in sorted(by_file.items()):
            if len(distinct(fixes[:MOST_SHOWN])) >= FEWEST_FIXES:
                fixes.sort(key=lambda fix: not _SAYS_WHEN.search(fix.words))
                check = Check("run", f"Try the cases that these fixes were for: {quotes(fixes)}.")
                name = f"{name_after(path)}-regressions".lstrip("-")
                dimension = Dimension(name, "moderate", (path_as_glob(path),), (check,))
                worth = min(WEAK, self._worth(fixes[:MOST_SHOWN], is_narrowed=False) / 5)
                draft = _suggestion(dimension, fixes, "landed here", worth)
                drafts.append(replace(draft, only_lists=True))
        return sorted(drafts, key=lambda one: -one.worth)

    def _worth(self, fixes: list[Fix], is_narrowed: bool) -> float:
        """More for many recent fixes, and less for files that are scattered or always changing."""
        fixed = _most_fixed(fixes)
        fires = len(set().union(*(self._changes[path] for path in fixed)))
        if fires > self._most_fires and not is_narrowed:
            return 0
        fires = max(fires, 5 * len(fixes), 30)  # a file that moved has changed more than it seems
        cost = (fires / (5 if is_narrowed else 1) + 20) * len({*map(folder_of, fixed)})
        worth = float(4 * sum(fix.weight for fix in fixes) ** 0.85 / cost**0.25)
        return worth if is_narrowed else worth * min(1, self._most_fires / 3 / fires)

    def _draft(self, failure: _Failure, fixes: list[Fix], worth: float) -> Suggestion:
        saying = [fix for fix in fixes if failure.words.search(fix.words)]
        saying.sort(key=lambda fix: self._kinds[fix.commit])  # the clearest cases first
        seen = {word.lower(): word for fix in saying for word in failure.words.findall(fix.words)}
        text = failure.check.text.format(seen=in_prose(list(seen.values())[:4]))
        remedy = _remedy(fixes, self._fixes)
        text += f"{remedy} Earlier fixes: {quotes(saying)}."
        places, contains = _most_fixed(fixes), _texts(failure, fixes)
        if basename(places[0])[0].isdigit():  # as migrations are: the next bug is in a new file
            places = [folder_of(places[0]) or places[0]]
        area = "" if contains or places[1:] else name_after(places[0])
        is_named = not area or failure.words.search(places[0].replace("_", " "))
        dimension = Dimension(
            failure.name if is_named else f"{area}-{failure.name}",
            "moderate",
            tuple(map(path_as_glob, sorted(places))),
            (Check(failure.check.tag, text),),
            contains=contains,
        )
        about = f"here were about {failure.name.replace('-', ' ')}"
        fixes = saying + [fix for fix in fixes if fix not in saying]
        return _suggestion(dimension, fixes, about, failure.weight * worth * (1.5 if remedy else 1))


def _suggestion(dimension: Dimension, fixes: list[Fix], about: str, worth: float) -> Suggestion:
    commits = tuple(fix.commit for fix in fixes)
    evidence = [commit.cited for commit in commits]
    summary = f"{len(fixes)} fixes {about}"
    return Suggestion("repeat-offender", dimension, summary, evidence, worth, commits)


@cache
def _failures() -> list[_Failure]:
    entries = yaml.safe_load(files(__package__).joinpath("failures.yaml").read_bytes())
    return [
        _Failure(
            entry["name"],
            _whole_words(entry["words"]),
            Check(entry.get("tag", "run"), entry["check"]),
            re.compile(entry["files"]).search if "files" in entry else is_source,
            re.compile(entry.get("needs", ""), re.IGNORECASE),
            re.compile(entry["texts"], re.IGNORECASE) if "texts" in entry else None,
            entry.get("topic", False),
            entry.get("weight", 1),
        )
        for entry in entries
    ]


def _whole_words(pattern: str) -> re.Pattern[str]:
    without_groups = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern)
    return re.compile(rf"(?<![\w.-])(?:{without_groups})(?![\w-])", re.IGNORECASE)


def _of_kind(failure: _Failure, fixes: list[Fix]) -> Iterator[Fix]:
    for fix in fixes:
        says_so = failure.words.search(fix.words)
        if says_so or (failure.is_topic and all(_is_named_for(failure, one) for one in fix.edits)):
            lines = [line for edit in fix.edits.values() for line in edit.lines]
            if not lines or any(map(failure.needs.search, [fix.words, *fix.edits, *lines])):
                yield fix if says_so else fix._replace(weight=fix.weight / 2)


def _is_named_for(failure: _Failure, path: str) -> bool:
    return bool(failure.words.search(" ".join(split_words(basename(path)))))


def _by_place(fixes: list[Fix], wanted: set[str]) -> Iterator[list[Fix]]:
    """For each file and folder, the fixes to its most fixed files."""
    places = defaultdict(list)
    for fix in fixes:
        own = {path: edit for path, edit in fix.edits.items() if path in wanted}
        for place in sorted({one for path in own for one in ("", *with_folders(path))}):
            edits = {path: edit for path, edit in own.items() if path.startswith(place)}
            places[place].append(fix._replace(edits=edits))
    for there in places.values():
        fixed = set(_most_fixed(there)[:_MOST_FILES])
        yield [fix for fix in there if not fixed.isdisjoint(fix.edits)]


def _centre(failure: _Failure, fixes: list[Fix]) -> list[Fix]:
    """Without files that had such a fix only once, unless a name, text or remedy links them."""
    if _remedy(fixes, fixes) or (len(fixes) >= 2 * FEWEST_FIXES and _texts(failure, fixes)):
        return fixes
    times = Counter(path for fix in fixes for path in fix.edits)
    kept = {path for path in times if times[path] > 1 or _is_named_for(failure, path)}
    own = ({path: edit for path, edit in fix.edits.items() if path in kept} for fix in fixes)
    return [fix._replace(edits=edits) for fix, edits in zip(fixes, own, strict=True) if edits]


def _recurs(failure: _Failure, fixes: list[Fix]) -> bool:
    """Two fixes are enough if they are to one file, and of a kind that is rare by chance."""
    saying = distinct([fix for fix in fixes if failure.words.search(fix.words)])
    fixed = _most_fixed(fixes)
    if len(fixes) < FEWEST_FIXES:
        return len(saying) > 1 and len(fixed) == 1 and failure.weight >= 0.9
    is_scattered = len({*map(folder_of, fixed)}) > len(fixes) / 2
    return len(saying) > 1 and (not is_scattered or bool(_remedy(fixes, fixes)))


def _most_fixed(fixes: list[Fix]) -> list[str]:
    """The fewest files of which every fix changed one, the most fixed first."""
    chosen: list[str] = []
    while fixes:
        chosen.append(Counter(path for fix in fixes for path in fix.edits).most_common(1)[0][0])
        fixes = [fix for fix in fixes if chosen[-1] not in fix.edits]
    return chosen


def _texts(failure: _Failure, fixes: list[Fix]) -> tuple[str, ...]:
    """Those that narrow the dimension to changes of this kind, if most of the fixes held one."""
    if not failure.texts or _is_named_for(failure, _most_fixed(fixes)[0]):
        return ()
    lines = ([line for edit in fix.edits.values() for line in edit.lines] for fix in fixes)
    held = [dict.fromkeys(failure.texts.findall("\n".join(own))) for own in lines]
    common = Counter(text for texts in held for text in texts).most_common(_MOST_TEXTS)
    texts = tuple(text for text, _ in common)
    holding = sum(not one.keys().isdisjoint(texts) for one in held)
    return texts if holding >= _MOST_HOLD_A_TEXT * len(fixes) else ()


def _remedy(fixes: list[Fix], all_fixes: list[Fix]) -> str:
    """A sentence on the call or constant that these fixes kept having to add, if there is one."""
    for name, times in Counter(name for fix in fixes for name in _added(fix)).most_common(3):
        if times < max(FEWEST_FIXES, len(fixes) / 4) or _REPORTS.search(name):
            continue
        edits = (edit for fix in all_fixes for edit in fix.edits.values())
        is_everywhere = sum(name in "".join(edit.added) for edit in edits) > 4 * times
        if not is_everywhere and mask_secrets(name) == name:
            return f" See whether it needs `{name}`, which {times} fixes had to add."
    return ""


def _added(fix: Fix) -> list[str]:
    edits = fix.edits.values()
    added = {name for edit in edits for name in _NAME.findall("\n".join(edit.added))}
    return sorted(added.difference(*(_NAME.findall("\n".join(edit.removed)) for edit in edits)))


def _merged(best_first: list[Suggestion]) -> list[Suggestion]:
    """Each fix argues for one check, and checks with the same trigger share a dimension."""
    kept: dict[object, Suggestion] = {}
    used: set[PastCommit] = set()
    for one in best_first:
        if len(used.intersection(one.fixes)) >= len(one.fixes) / 2:
            continue
        used.update(one.fixes)
        trigger = one.dimension.paths, one.dimension.contains
        first = kept.setdefault(trigger, one)
        has_room = first is not one and len(first.dimension.checks) < _MOST_CHECKS
        if has_room and len(one.fixes) >= FEWEST_FIXES:
            checks = first.dimension.checks + one.dimension.checks
            name = name_after(one.dimension.paths[0])
            kept[trigger] = replace(
                first,
                dimension=replace(first.dimension, name=name, checks=checks),
                summary=f"{first.summary}, {one.summary.replace('fixes here were ', '')}",
                evidence=list(dict.fromkeys(first.evidence + one.evidence)),
                fixes=tuple(dict.fromkeys(first.fixes + one.fixes)),
            )
    return list(kept.values())
