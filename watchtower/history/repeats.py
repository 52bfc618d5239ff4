"""Places where one kind of bug keeps being fixed, as dimensions that ask about that kind."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from posixpath import basename, splitext
from typing import NamedTuple

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.git.repo import Repo
from watchtower.history.drafts import Suggestion, name_after
from watchtower.history.failures import Failure, failures, matches
from watchtower.history.fixes import Fix, can_fail, code_lines, distinct, says_generated
from watchtower.history.past import Past, PastCommit, texts_at
from watchtower.paths import folder_of, is_source
from watchtower.text import counted, one_line

MOST_SHOWN = 8  # to a model
_FEWEST_FIXES = 3
_MOST_FILES = 5
_MOST_READ = 30  # files, for one kind
_MOST_TEXTS = 8
_MOST_CASES = 3
_FEWEST_USES = 3  # of a kind's code in a file; fewer only pass something on
_COMMON_LINE = 20  # characters; a shorter line may be there by chance
_DENSE = 0.05  # uses for each line
_NEAR = 12  # lines
_QUOTE = 100  # characters

_IDENTIFIER = re.compile(r"\b[a-z]{2,}(?:_[a-z]|[A-Z][a-z])\w+")
_SAYS_WHEN = re.compile(r" (?:when|if|with|without|on|after|for|during|while) ", re.IGNORECASE)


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
        self._fixed = Counter(path for fix in fixes if fix.says_so for path in fix.edits)
        self._sources = [path for path in past.present if is_source(path) and can_fail(path)]
        self._code: dict[str, list[str]] = {}

    def by_kind(self, covered: set[str]) -> list[Suggestion]:
        """Best first. Each fix argues for one draft."""
        drafts = filter(None, (self._draft(failure, covered) for failure in failures()))
        kept: list[Suggestion] = []
        used: set[PastCommit] = set()
        for one in sorted(drafts, key=lambda one: -one.worth):
            if len(used.intersection(one.fixes)) < len(one.fixes) / 2:
                used.update(one.fixes)
                kept.append(one)
        return kept

    def unworded(self, covered: set[str]) -> list[Suggestion]:
        """Files with many fixes. They have no check until a model words one."""
        drafts = []
        for path, times in self._fixed.most_common(_MOST_READ):
            if times >= _FEWEST_FIXES and is_source(path) and path not in covered:
                fixes = [fix for fix in self._fixes if fix.says_so and path in fix.edits]
                dimension = Dimension(name_after(path), "moderate", (path_as_glob(path),), ())
                drafts.append(_suggestion(dimension, fixes, "landed here", 1 - 1 / times))
        return drafts

    def _draft(self, failure: Failure, covered: set[str]) -> Suggestion | None:
        fixes, homes = self._of_kind(failure, covered)
        cases = _cases(failure, fixes)
        examples = _examples(failure, fixes, cases)
        if len(examples) < 2 or not any(fix.says_so for fix in examples):
            return None
        if len(fixes) < _FEWEST_FIXES and len({*map(folder_of, homes)}) > 1:
            return None
        paths, contains = self._trigger(failure, fixes, homes, cases[0])
        globs = tuple(path_as_glob(path) for path in sorted(paths) if path not in covered)
        quotes = "; ".join(f"“{one_line(fix.words, _QUOTE)}”" for fix in examples[:2])
        verb = "Test" if failure.tag == "run" else "Confirm"
        check = Check(failure.tag, f"{verb} that {'; that '.join(cases)}. Earlier: {quotes}.")
        dimension = Dimension(failure.name, "moderate", globs, (check,), contains=contains)
        others = [fix for fix in fixes if fix not in examples]
        weight = sum(fix.weight for fix in examples) + 0.3 * sum(fix.weight for fix in others)
        worth = 3 * failure.weight * weight**0.6 / len({*map(folder_of, paths)}) ** 0.25
        worth *= 0.6 + 0.4 * _caught(contains, examples) if contains else 1
        about = f"here were about {failure.name.replace('-', ' ')}"
        return _suggestion(dimension, examples + others, about, worth)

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
        self, failure: Failure, fixes: list[Fix], homes: dict[str, _Home], case: str
    ) -> tuple[list[str], tuple[str, ...]]:
        """Paths and `contains`. Only files that are about nothing else can do without a text."""
        first = next(iter(homes))
        if basename(first)[0].isdigit():  # as migrations are: the next bug is in a new file
            return [folder_of(first) or first], ()
        if all(home.is_whole for home in homes.values()):
            changes = sum(not homes.keys().isdisjoint(one.paths) for one in self._past.commits)
            is_telling = _caught(_texts(failure, fixes, homes), fixes) >= 0.5
            if changes <= self._most_fires * (1 if is_telling else 1.5):
                return list(homes), ()
        if failure.topic:
            homes = self._with_other_homes(failure, homes, case)
        return list(homes), _texts(failure, fixes, homes)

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
        self, failure: Failure, homes: dict[str, _Home], case: str
    ) -> dict[str, _Home]:
        """Code moves, so a topic may now lie in files that its fixes never touched."""
        others = [path for path in _beside(next(iter(homes)), self._sources) if path not in homes]
        others.sort(key=lambda path: (not failure.is_name_of(path), -self._fixed[path]))
        least = max(3 * _FEWEST_USES, max(len(home.texts) for home in homes.values()) / 4)
        found = [
            (path, home)
            for path, home in self._homes(failure, others[:_MOST_READ]).items()
            if len(home.texts) >= least and len(home.texts) >= _DENSE * len(self._code[path])
            if case in failure.cases_in("\n".join(home.near))
        ]
        found.sort(key=lambda pair: -len(pair[1].texts))
        return homes | dict(found[: _MOST_FILES - len(homes)])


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
    """What the fixes were about, most often first, and then what holds for the kind anywhere."""
    scores: defaultdict[str, float] = defaultdict(float)
    for fix in fixes:
        for case in failure.cases_in(fix.words):
            scores[case] += fix.weight
    least = sum(scores.values()) / 10
    said = sorted((case for case in scores if scores[case] > least), key=lambda one: -scores[one])
    return [*said, *(case for case, sign in failure.cases.items() if not sign)][:_MOST_CASES]


def _examples(failure: Failure, fixes: list[Fix], cases: list[str]) -> list[Fix]:
    """The fixes whose subject names one of the cases, the clearest first."""

    def clarity(fix: Fix) -> float:
        signs = (
            (1.5, len(fix.words) <= _QUOTE),
            (1.5, failure.is_said_in(fix.words)),
            (1, fix.says_so),
            (0.5, cases[0] in failure.cases_in(fix.words)),
            (0.7, fix.words.count(" ") >= 4),
            (0.7, matches(failure.code, fix.code)),
            (0.3, _SAYS_WHEN.search(fix.words)),
        )
        return 2 * fix.weight + sum(points for points, holds in signs if holds)

    naming = (fix for fix in fixes if not {*cases}.isdisjoint(failure.cases_in(fix.words)))
    examples = sorted(naming, key=clarity, reverse=True)
    # The second quote says more if it is about another case.
    shown = {case for fix in examples[:1] for case in failure.cases_in(fix.words)}
    examples[1:3] = sorted(examples[1:3], key=lambda fix: {*failure.cases_in(fix.words)} <= shown)
    return examples


def _texts(failure: Failure, fixes: list[Fix], homes: dict[str, _Home]) -> tuple[str, ...]:
    """The kind's code as the files spell it today, first what the fixes changed."""
    today = Counter(text for home in homes.values() for text in home.texts)
    fixed = Counter(text for fix in fixes for text in set(failure.texts_in(fix.code)))
    texts = (text for text in today if not any(one in text for one in today.keys() - {text}))
    return tuple(sorted(texts, key=lambda text: (-fixed[text], -today[text]))[:_MOST_TEXTS])


def _caught(texts: tuple[str, ...], fixes: list[Fix]) -> float:
    """The share of the fixes on which `contains` would have fired."""
    return sum(any(text in fix.code for text in texts) for fix in fixes) / len(fixes)


def _suggestion(dimension: Dimension, fixes: list[Fix], about: str, worth: float) -> Suggestion:
    commits = tuple(fix.commit for fix in fixes)
    evidence = [commit.cited for commit in commits]
    plain = sum(fix.says_so for fix in fixes)
    more = f" and {counted(len(fixes) - plain, 'other small change')}" * (plain < len(fixes))
    summary = f"{counted(plain, 'fix', 'fixes')}{more} {about}"
    return Suggestion("repeat-offender", dimension, summary, evidence, worth, commits)
