"""What a checklist would have done over past commits."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, reduce
from itertools import combinations, islice
from operator import or_
from typing import NamedTuple

from watchtower.checklist.automaton import Automaton
from watchtower.checklist.display import MOST_SHOWN, rank
from watchtower.checklist.model import Checklist
from watchtower.checklist.selection import Selection, set_bits
from watchtower.git.history import Commit
from watchtower.git.repo import Repo
from watchtower.history.parallel import on_every_core
from watchtower.history.past import SWEEPING
from watchtower.history.texts import Lines, TextSearch
from watchtower.paths import folder_of, is_product

TOGETHER_SHARE = 0.95
TOGETHER_FIRES = 3
MOST_LISTED = 20
_REMEMBERED_PATHS = 100_000
_COMMITS_AT_ONCE = 500


class Fix(NamedTuple):
    commit: str
    subject: str  # not yet masked


class BlindSpot(NamedTuple):
    path: str  # a folder with its trailing slash, or a file at the root
    fixes: int
    files: list[str]  # the most often fixed
    latest: list[Fix]


class Pair(NamedTuple):
    dimensions: tuple[str, str]
    both: int
    either: int


class Load(NamedTuple):
    """Checks listed per commit."""

    mean: float
    median: int
    most: int
    silent_commits: int


class _Matched(NamedTuple):
    """A commit, and the dimensions that it fires if `contains` is left aside."""

    commit: Commit
    fired: int
    by_path: list[int]


def run(repo: Repo, replays: "list[Replay]", commits: Iterator[Commit]) -> None:
    """Gives every replay the same commits."""
    searches = [TextSearch(repo, one.checklist.dimensions.values()) for one in replays]

    def search(work: tuple[int, list[_Matched]]) -> tuple[int, list[_Matched], dict[str, Lines]]:
        index, matched = work
        unsettled = [one.commit.sha for one in matched if one.fired & replays[index].by_text]
        return index, matched, searches[index].find(unsettled)

    batches = iter(lambda: list(islice(commits, _COMMITS_AT_ONCE)), [])
    work = ((index, one.match(batch)) for batch in batches for index, one in enumerate(replays))
    each = on_every_core if any(one.by_text for one in replays) else map
    for index, matched, lines in each(search, work):
        replays[index].add(matched, lines)


class Replay:
    """Commits are kept only as counts by which dimensions fired, one bit for each."""

    def __init__(self, checklist: Checklist, present: list[str]) -> None:
        self.checklist = checklist
        self.bug_fixes = 0
        self.unmatched_fixes = 0  # those that fired nothing but what is always on
        dimensions = list(checklist.dimensions.values())
        self.by_text = sum(1 << index for index, one in enumerate(dimensions) if one.contains)
        self._always_on = sum(1 << index for index, one in enumerate(dimensions) if one.always_on)
        self._present = set(present)
        self._is_product = cache(is_product)
        self._names = list(checklist.dimensions)
        self._automaton = Automaton(checklist.tables)
        self._selection = Selection(checklist.selectors)
        self._commits_by_fired: Counter[int] = Counter()
        # The dimensions that a path fires; above those bits, the ones that it holds back.
        self._effect_by_path: dict[str, int] = {}
        self._globs_seen = 0
        self._live_globs: set[str] = set()
        self._fixes_by_place: Counter[str] = Counter()
        self._fixes_by_file: Counter[str] = Counter()
        self._latest_fixes: defaultdict[str, list[Fix]] = defaultdict(list)

    def match(self, commits: list[Commit]) -> list[_Matched]:
        self._learn({path for commit in commits for path in commit.paths})
        effect_of, width = self._effect_by_path.__getitem__, len(self._names)
        every, matched = (1 << width) - 1, []
        for commit in commits:
            effects = list(map(effect_of, commit.paths))
            effect = reduce(or_, effects, 0)
            matched.append(_Matched(commit, effect & every & ~(effect >> width), effects))
        return matched

    def add(self, matched: list[_Matched], lines: dict[str, Lines]) -> None:
        for commit, fired, by_path in matched:
            fired &= ~self.by_text
            if commit.sha in lines:
                fired = self._fired_with(commit, lines[commit.sha])
            self._commits_by_fired[fired] += 1
            if commit.is_bug_fix:
                self._add_fix(commit, fired & ~self._always_on, by_path)

    def _fired_with(self, commit: Commit, lines: Lines) -> int:
        names = self.checklist.fired_names(
            commit.paths, lambda asked: {path: lines.get(path, b"") for path in asked}
        )
        return sum(1 << self._names.index(name) for name in names)

    def _learn(self, paths: set[str]) -> None:
        if len(self._effect_by_path) > _REMEMBERED_PATHS:
            self._effect_by_path.clear()
        new = [path for path in paths if path not in self._effect_by_path]
        self._effect_by_path |= dict.fromkeys(new, 0)
        for globs, group in self._automaton.group(new).items():
            conditions = self.checklist.conditions.items()
            held_back = sum(1 << index for index, (unless, _) in conditions if globs & unless)
            effect = self._selection.fired(globs) | held_back << len(self._names)
            self._effect_by_path |= dict.fromkeys(group, effect)
            if globs & ~self._globs_seen:
                self._globs_seen |= globs
                self._live_globs |= self.checklist.live_globs(group[:1])

    def _add_fix(self, commit: Commit, fired: int, by_path: list[int]) -> None:
        self.bug_fixes += 1
        self.unmatched_fixes += not fired
        if len(by_path) > SWEEPING:
            return
        unmatched = [
            path
            for path, effect in zip(commit.paths, by_path, strict=True)
            if not effect & fired and path in self._present and self._is_product(path)
        ]
        self._fixes_by_file.update(unmatched)
        for place in set(map(_place, unmatched)):
            self._fixes_by_place[place] += 1
            if len(self._latest_fixes[place]) < MOST_LISTED:
                self._latest_fixes[place].append(Fix(commit.sha, commit.subject))

    @property
    def commits(self) -> int:
        return self._commits_by_fired.total()

    @cached_property
    def _outcomes(self) -> list[tuple[list[str], int]]:
        """Each set of dimensions that fired together, and in how many commits."""
        return [
            ([self._names[place] for place in reversed(set_bits(fired))], commits)
            for fired, commits in self._commits_by_fired.items()
        ]

    @cached_property
    def fires(self) -> dict[str, int]:
        fires = dict.fromkeys(self._names, 0)
        for names, commits in self._outcomes:
            for name in names:
                fires[name] += commits
        return fires

    def dead_globs(self, name: str) -> list[str]:
        """Those that matched no path in these commits, as their file spells them."""
        return self._unmatched_globs(name, self._live_globs)

    def unchanged_globs(self, name: str) -> list[str]:
        """Those of `dead_globs` that do match files, which these commits left alone."""
        dead = self.dead_globs(name)
        fileless = self._unmatched_globs(name, self._globs_with_files) if dead else []
        return [glob for glob in dead if glob not in fileless]

    def _unmatched_globs(self, name: str, live: set[str]) -> list[str]:
        dimension = self.checklist.dimensions[name]
        written = {glob: dimension.spelling(glob).text for glob in dimension.paths}
        matched = {text for glob, text in written.items() if glob in live}
        return [text for text in dict.fromkeys(written.values()) if text not in matched]

    @cached_property
    def _globs_with_files(self) -> set[str]:
        return self.checklist.live_globs(self._present)

    def load(self) -> Load:
        dimensions = self.checklist.dimensions
        commits_by_checks: Counter[int] = Counter()
        for fired, commits in self._outcomes:
            names = self._listed(fired)
            if len(names) > MOST_SHOWN:
                names = sorted(names, key=lambda name: rank(dimensions[name].severity, 0))
            shown = sum(len(dimensions[name].checks) for name in names[:MOST_SHOWN])
            commits_by_checks[shown] += commits
        ordered = sorted(commits_by_checks.elements()) or [0]
        median = ordered[len(ordered) // 2]
        return Load(sum(ordered) / len(ordered), median, ordered[-1], commits_by_checks[0])

    def _listed(self, names: list[str]) -> list[str]:
        """Instructions that are always on are only named."""
        return [name for name in names if not self.checklist.dimensions[name].always_on]

    def together(self) -> list[Pair]:
        """Dimensions that hardly ever fire apart, so that one could hold the checks of both."""
        shared: Counter[tuple[str, str]] = Counter()
        for names, commits in self._outcomes:
            for pair in combinations(self._listed(names), 2):
                shared[pair] += commits
        pairs = (
            Pair(names, both, self.fires[names[0]] + self.fires[names[1]] - both)
            for names, both in shared.most_common()
            if both >= TOGETHER_FIRES
        )
        close = (pair for pair in pairs if pair.both >= TOGETHER_SHARE * pair.either)
        return list(islice(close, MOST_LISTED))

    def blind_spots(self) -> list[BlindSpot]:
        files = _most_first(self._fixes_by_file)
        return [
            BlindSpot(
                place,
                self._fixes_by_place[place],
                list(islice((path for path in files if _place(path) == place), 3)),
                self._latest_fixes[place],
            )
            for place in _most_first(self._fixes_by_place)[:MOST_LISTED]
        ]


def _place(path: str) -> str:
    return folder_of(path) or path


def _most_first(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key))
