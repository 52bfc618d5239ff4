"""Places where one kind of bug keeps being fixed, as dimensions that ask about that kind."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from posixpath import basename, splitext
from typing import NamedTuple

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.git.repo import Repo
from watchtower.history.drafts import Suggestion, repeat_offender
from watchtower.history.failures import Failure, failures, matches
from watchtower.history.fixes import (
    Fix,
    can_fail,
    code_lines,
    distinct,
    says_generated,
    says_when,
    without_longer_forms,
)
from watchtower.history.past import Past, lines_holding, texts_at
from watchtower.paths import folder_of

_FEWEST_FIXES = 3
_MOST_FILES = 5
_MOST_READ = 30  # files, for one kind
_MOST_TEXTS = 8
_MOST_CASES = 3
_FEWEST_USES = 3  # of a kind's code in a file; fewer only pass something on
_COMMON_LINE = 20  # characters; a shorter line may be there by chance
_NEAR = 12  # lines

_IDENTIFIER = re.compile(r"\b[a-z]{2,}(?:_[a-z]|[A-Z][a-z])\w+")


class _Home(NamedTuple):
    """What a file holds of one kind's code today."""

    code: str
    texts: list[str]
    near: set[str]  # the lines around them
    is_whole: bool  # it is about little else


class Repeats:
    def __init__(self, repo: Repo, past: Past, fixes: list[Fix], most_fires: float) -> None:
        self._repo, self._past, self._most_fires = repo, past, most_fires
        self._fixes = fixes
        self._fixed = {path for fix in fixes if fix.says_so for path in fix.edits}
        self._code: dict[str, list[str]] = {}

    def by_kind(self, covered: set[str]) -> list[Suggestion]:
        return list(filter(None, (self._draft(failure, covered) for failure in failures())))

    def _draft(self, failure: Failure, covered: set[str]) -> Suggestion | None:
        fixes, homes = self._of_kind(failure, covered)
        cases = _cases(failure, fixes)
        examples = _examples(failure, fixes, cases)
        if len(examples) < 2 or not any(fix.says_so for fix in examples):
            return None
        if len(fixes) < _FEWEST_FIXES and len({*map(folder_of, homes)}) > 1:
            return None
        paths, contains = self._trigger(failure, fixes, homes)
        caught = _caught(contains, examples) if contains else 1
        if not caught and any(fix.code for fix in fixes):
            return None  # it would have fired on none of the fixes that it is about
        globs = tuple(path_as_glob(path) for path in sorted(paths) if path not in covered)
        check = Check(failure.tag, _wording(failure, cases))
        dimension = Dimension(failure.name, "moderate", globs, (check,), contains=contains)
        others = [fix for fix in fixes if fix not in examples]
        weight = sum(fix.weight for fix in examples) + 0.3 * sum(fix.weight for fix in others)
        worth = 3 * failure.weight * weight**0.6 / len({*map(folder_of, homes)}) ** 0.25
        worth *= 0.6 + 0.4 * caught
        about = f"here were about {failure.name.replace('-', ' ')}"
        return repeat_offender(dimension, examples + others, about, worth)

    def _of_kind(self, failure: Failure, covered: set[str]) -> tuple[list[Fix], dict[str, _Home]]:
        """The fixes whose words and lines both show it, in the files that had most of them."""
        named = set(filter(failure.is_name_of, self._fixed))
        fixes = [
            fix
            for fix in self._fixes
            if failure.is_said_in(fix.commit.subject)
            or (not named.isdisjoint(fix.edits) and failure.cases_in(fix.words))
        ]
        if sum(bool(failure.cases_in(fix.words)) for fix in fixes) < 2:
            return [], {}
        often = Counter(path for fix in fixes for path in fix.edits if path not in covered)
        homes = self._homes(failure, [path for path, _ in often.most_common(_MOST_READ)])
        fixes = distinct([own for fix in fixes if (own := _within(failure, fix, homes)).edits])
        paths = _most_fixed([fix for fix in fixes if failure.cases_in(fix.words)], homes)
        there = [fix for fix in fixes if not fix.edits.keys().isdisjoint(paths)]
        return there, {path: homes[path] for path in paths}

    def _trigger(
        self, failure: Failure, fixes: list[Fix], homes: dict[str, _Home]
    ) -> tuple[list[str], tuple[str, ...]]:
        """Paths and `contains`. Only files that are about nothing else can do without a text."""
        first = next(iter(homes))
        if basename(first)[0].isdigit():  # as migrations are: the next bug is in a new file
            return [folder_of(first) or first], ()
        texts = _texts(failure, fixes, homes)
        if all(home.is_whole for home in homes.values()):
            changes = sum(not homes.keys().isdisjoint(one.paths) for one in self._past.commits)
            is_telling = _caught(texts, fixes) >= 0.5
            if changes <= self._most_fires * (1 if is_telling else 1.5):
                return list(homes), ()
        return self._with_other_homes(failure, homes, texts), texts

    def _homes(self, failure: Failure, paths: list[str]) -> dict[str, _Home]:
        """Those of `paths` that hold enough of the kind's code today."""
        paths = list(filter(failure.applies_to, paths))
        unread = [path for path in paths if path not in self._code]
        self._code.update({path: [] for path in unread})
        for path, text in texts_at(self._repo, self._past.tip, unread):
            if not says_generated(text):
                self._code[path] = list(code_lines(text.splitlines()))
        homes = {}
        for path in paths:
            lines = self._code[path]
            code = "\n".join(lines)
            found = failure.texts_by_line(code)
            is_named = failure.is_name_of(path)
            is_enough = len(found) >= (1 if is_named else _FEWEST_USES)
            if is_enough and matches(failure.needs, code):
                near = {n for at, _ in found for n in range(max(0, at - _NEAR), at + _NEAR)}
                is_whole = is_named or (failure.topic and len(near) > 0.75 * len(lines))
                around = {line for number, line in enumerate(lines) if number in near}
                homes[path] = _Home(code, [text for _, text in found], around, is_whole)
        return homes

    def _with_other_homes(
        self, failure: Failure, homes: dict[str, _Home], texts: tuple[str, ...]
    ) -> list[str]:
        """Code moves, so the kind may now lie in files that its fixes never touched."""
        uses = lines_holding(self._repo, self._past.tip, texts, splitext(next(iter(homes)))[1])
        least = max(2 * _FEWEST_USES, max(uses[path] for path in homes) / 3)
        others = [
            path
            for path, count in uses.most_common()
            if count >= least and path not in homes and can_fail(path)
        ]
        # A text that many other files hold does not tell where the kind lies.
        found = self._homes(failure, others) if len(others) <= _MOST_FILES else {}
        return [*homes, *found]


def _within(failure: Failure, fix: Fix, homes: dict[str, _Home]) -> Fix:
    """Only its edits to the kind's code. It counts for less if its lines or names are gone."""
    edits, remains = {}, False
    for path, edit in fix.edits.items():
        if home := homes.get(path):
            is_near = any(line in home.near for line in edit.added if len(line) > _COMMON_LINE)
            is_unknown = not edit.lines  # the clone lacks them
            if is_near or is_unknown or home.is_whole or failure.texts_in("\n".join(edit.lines)):
                edits[path] = edit
                remains |= is_near or is_unknown or home.is_whole
    names = _IDENTIFIER.findall(fix.words)
    remains &= all(any(name in homes[path].code for path in edits) for name in names)
    return fix._replace(edits=edits, weight=fix.weight * (1 if remains else 0.5))


def _most_fixed(fixes: list[Fix], homes: dict[str, _Home]) -> list[str]:
    """Files that are about the kind alone, if they had most of the fixes."""
    weights: defaultdict[str, float] = defaultdict(float)
    for fix in fixes:
        for path in fix.edits:
            weights[path] += fix.weight / len(fix.edits)
    if not weights:
        return []
    ranked = sorted(weights, key=lambda path: -weights[path])
    paths = [path for path in _beside(ranked[0], ranked) if weights[path] >= weights[ranked[0]] / 5]
    whole = [path for path in paths if homes[path].is_whole]
    is_most = sum(weights[path] for path in whole) >= 0.6 * sum(weights[path] for path in paths)
    return (whole if is_most else paths)[:_MOST_FILES]


def _beside(first: str, paths: Iterable[str]) -> list[str]:
    """Those in the same language."""
    return [path for path in paths if splitext(path)[1][:3] == splitext(first)[1][:3]]


def _cases(failure: Failure, fixes: list[Fix]) -> list[str]:
    """What the fixes were about, most often first. One small change is not enough for a case."""
    about: defaultdict[str, list[Fix]] = defaultdict(list)
    for fix in fixes:
        for case in failure.cases_in(fix.words):
            about[case].append(fix)
    scores = {
        case: sum(fix.weight for fix in own)
        for case, own in about.items()
        if own[1:] or own[0].says_so
    }
    least = sum(scores.values()) / 8
    said = (case for case in scores if scores[case] > least)
    return sorted(said, key=lambda case: -scores[case])[:_MOST_CASES]


def _wording(failure: Failure, cases: list[str]) -> str:
    if failure.tag == "run":
        return f"Test {'these cases' if cases[1:] else 'this case'}: {'; '.join(cases)}."
    return f"Confirm that {'; that '.join(cases)}."


def _examples(failure: Failure, fixes: list[Fix], cases: list[str]) -> list[Fix]:
    """The fixes whose subject names one of the cases, the clearest first."""

    def clarity(fix: Fix) -> float:
        signs = (
            (1.5, failure.is_said_in(fix.words)),
            (1, fix.says_so),
            (0.5, cases[0] in failure.cases_in(fix.words)),
            (0.7, fix.words.count(" ") >= 4),
            (0.7, matches(failure.code, fix.code)),
            (0.3, says_when(fix.words)),
        )
        return 2 * fix.weight + sum(points for points, holds in signs if holds)

    naming = (fix for fix in fixes if not {*cases}.isdisjoint(failure.cases_in(fix.words)))
    return sorted(naming, key=clarity, reverse=True)


def _texts(failure: Failure, fixes: list[Fix], homes: dict[str, _Home]) -> tuple[str, ...]:
    """The kind's code as the files spell it today, first what the fixes changed."""
    today = Counter(text for home in homes.values() for text in home.texts)
    fixed = Counter(text for fix in fixes for text in set(failure.texts_in(fix.code)))
    texts = without_longer_forms(today)
    return tuple(sorted(texts, key=lambda text: (-fixed[text], -today[text]))[:_MOST_TEXTS])


def _caught(texts: tuple[str, ...], fixes: list[Fix]) -> float:
    """The share of the fixes on which `contains` would have fired."""
    return sum(any(text in fix.code for text in texts) for fix in fixes) / len(fixes)
