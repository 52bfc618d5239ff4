"""What a checklist would have done over past commits."""

from collections import Counter
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

from watchtower.checklist.automaton import Automaton
from watchtower.checklist.display import MOST_SHOWN, rank
from watchtower.checklist.model import Checklist
from watchtower.checklist.selection import Selection, set_bits
from watchtower.git.history import Commit
from watchtower.git.messages import is_bug_fix
from watchtower.history.places import BORROWED, PROSE, TESTS, folder_of, without

TOGETHER_SHARE = 0.95
TOGETHER_FIRES = 3
SWEEPING_FIX = 30  # paths; a larger fix does not say where the bug was
MOST_LISTED = 20
_REMEMBERED_PATHS = 100_000


class BlindSpot(NamedTuple):
    path: str  # a folder with its trailing slash, or a file at the root
    fixes: int
    files: list[str]  # the most often fixed


class Pair(NamedTuple):
    dimensions: tuple[str, str]
    both: int
    either: int


class Load(NamedTuple):
    """Checks shown per commit."""

    mean: float
    median: int
    most: int
    silent_commits: int


class Replay:
    """Commits are kept only as counts by which dimensions fired, one bit for each."""

    def __init__(self, checklist: Checklist, present: list[str]) -> None:
        self.checklist = checklist
        self.bug_fixes = 0
        self.unmatched_fixes = 0  # those that fired nothing
        working = without([*BORROWED, *TESTS, *PROSE], present)
        self._places = {path: folder_of(path) or path for path in working}
        self._names = list(checklist.dimensions)
        self._automaton = Automaton(checklist.tables)
        self._selection = Selection(checklist.selectors)
        self._commits_by_fired: Counter[int] = Counter()
        self._fired_by_path: dict[str, int] = {}
        self._globs_seen = 0
        self._live_globs: set[str] = set()
        self._fixes_by_place: Counter[str] = Counter()
        self._fixes_by_file: Counter[str] = Counter()

    def add(self, commits: list[Commit]) -> None:
        self._learn({path for _, paths in commits for path in paths})
        fired_by = self._fired_by_path
        for subject, paths in commits:
            fired = 0
            for path in paths:
                fired |= fired_by[path]
            self._commits_by_fired[fired] += 1
            if is_bug_fix(subject):
                self._add_fix([path for path in paths if not fired_by[path]], len(paths))

    def _learn(self, paths: set[str]) -> None:
        if len(self._fired_by_path) > _REMEMBERED_PATHS:
            self._fired_by_path.clear()
        new = [path for path in paths if path not in self._fired_by_path]
        self._fired_by_path |= dict.fromkeys(new, 0)
        for globs, group in self._automaton.group(new).items():
            fired = self._selection.fired(globs)
            self._fired_by_path |= dict.fromkeys(group, fired)
            if globs & ~self._globs_seen:
                self._globs_seen |= globs
                self._live_globs |= self.checklist.live_globs(group[:1])

    def _add_fix(self, unmatched: list[str], size: int) -> None:
        self.bug_fixes += 1
        self.unmatched_fixes += len(unmatched) == size
        places = set()
        for path in unmatched if size <= SWEEPING_FIX else ():
            if place := self._places.get(path):
                self._fixes_by_file[path] += 1
                places.add(place)
        for place in places:
            self._fixes_by_place[place] += 1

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
        paths = self.checklist.dimensions[name].paths
        return [glob for glob in dict.fromkeys(paths) if glob not in self._live_globs]

    def load(self) -> Load:
        dimensions = self.checklist.dimensions
        commits_by_checks: Counter[int] = Counter()
        for names, commits in self._outcomes:
            if len(names) > MOST_SHOWN:
                names = sorted(names, key=lambda name: rank(dimensions[name].severity, 0))
            shown = sum(len(dimensions[name].checks) for name in names[:MOST_SHOWN])
            commits_by_checks[shown] += commits
        ordered = sorted(commits_by_checks.elements()) or [0]
        median = ordered[len(ordered) // 2]
        return Load(sum(ordered) / len(ordered), median, ordered[-1], commits_by_checks[0])

    def together(self) -> list[Pair]:
        """Dimensions that hardly ever fire apart, so that one could hold the checks of both."""
        shared: Counter[tuple[str, str]] = Counter()
        for names, commits in self._outcomes:
            for pair in combinations(names, 2):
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
                list(islice((path for path in files if self._places[path] == place), 3)),
            )
            for place in _most_first(self._fixes_by_place)[:MOST_LISTED]
        ]


def _most_first(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key))
