"""What a checklist would have done over past commits."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations, islice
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
    commits: list[Commit]
    fired: list[int]  # by each commit, if `contains` is left aside
    effects: dict[str, int]  # of their paths


def run(repo: Repo, replays: "list[Replay]", commits: Iterator[Commit]) -> None:
    """Gives every replay the same commits."""
    searches = {one: TextSearch(repo, one.checklist.dimensions.values()) for one in replays}

    def search(work: tuple[Replay, _Matched]) -> tuple[Replay, _Matched, dict[str, Lines]]:
        replay, matched = work
        pairs = zip(matched.commits, matched.fired, strict=True)
        unsettled = [commit.sha for commit, fired in pairs if fired & replay.by_text]
        return replay, matched, searches[replay].find(unsettled)

    batches = iter(lambda: list(islice(commits, _COMMITS_AT_ONCE)), [])
    work = ((one, one.match(batch)) for batch in batches for one in replays)
    each = on_every_core if any(one.by_text for one in replays) else map
    for replay, matched, lines in each(search, work):
        replay.add(matched, lines)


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
        self._place_of = cache(lambda path: _place(path) if is_product(path) else "")
        self._names = list(checklist.dimensions)
        self._automaton = Automaton(checklist.tables)
        self._selection = Selection(checklist.selectors)
        self._commits_by_fired: Counter[int] = Counter()
        # The dimensions that a path fires; above those bits, the ones that it holds back.
        self._effect_by_path: dict[str, int] = {}
        self._globs_seen = 0
        self._live_globs: set[str] = set()
        self._fixes_by_place: defaultdict[str, int] = defaultdict(int)
        self._fixes_by_file: defaultdict[str, int] = defaultdict(int)
        self._latest_fixes: defaultdict[str, list[Fix]] = defaultdict(list)

    def match(self, commits: list[Commit]) -> _Matched:
        self._learn({path for commit in commits for path in commit.paths})
        effects, width = self._effect_by_path, len(self._names)
        every, fired = (1 << width) - 1, []
        for commit in commits:
            effect = 0
            for path in commit.paths:
                effect |= effects[path]
            fired.append(effect & every & ~(effect >> width))
        return _Matched(commits, fired, effects)

    def add(self, matched: _Matched, lines: dict[str, Lines]) -> None:
        commits, outcomes, effects = matched
        if self.by_text:
            outcomes = [
                self._fired_with(one, lines[one.sha]) if one.sha in lines else fired & ~self.by_text
                for one, fired in zip(commits, outcomes, strict=True)
            ]
        self._commits_by_fired.update(outcomes)
        for commit, fired in zip(commits, outcomes, strict=True):
            if commit.is_bug_fix:
                self._add_fix(commit, fired & ~self._always_on, effects)

    def _fired_with(self, commit: Commit, lines: Lines) -> int:
        names = self.checklist.fired_names(
            commit.paths, lambda asked: {path: lines.get(path, b"") for path in asked}
        )
        return sum(1 << self._names.index(name) for name in names)

    def _learn(self, paths: set[str]) -> None:
        if len(self._effect_by_path) > _REMEMBERED_PATHS:
            self._effect_by_path = {}  # a batch that waits for its search keeps the old one
        new = list(paths.difference(self._effect_by_path))
        self._effect_by_path |= dict.fromkeys(new, 0)
        for globs, group in self._automaton.group(new).items():
            conditions = self.checklist.conditions.items()
            held_back = sum(1 << index for index, (unless, _) in conditions if globs & unless)
            effect = self._selection.fired(globs) | held_back << len(self._names)
            self._effect_by_path |= dict.fromkeys(group, effect)
            if globs & ~self._globs_seen:
                self._globs_seen |= globs
                self._live_globs |= self.checklist.live_globs(group[:1])

    def _add_fix(self, commit: Commit, fired: int, effects: dict[str, int]) -> None:
        self.bug_fixes += 1
        self.unmatched_fixes += not fired
        places = set()
        for path in commit.paths if len(commit.paths) <= SWEEPING else ():
            is_unmatched = not effects[path] & fired and path in self._present
            if is_unmatched and (place := self._place_of(path)):
                self._fixes_by_file[path] += 1
                places.add(place)
        for place in places:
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
                list(islice((path for path in files if self._place_of(path) == place), 3)),
                self._latest_fixes[place],
            )
            for place in _most_first(self._fixes_by_place)[:MOST_LISTED]
        ]


def _place(path: str) -> str:
    return folder_of(path) or path


def _most_first(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key))
