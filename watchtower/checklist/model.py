"""A valid checklist, and which of its dimensions a change fires."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from watchtower.checklist.automaton import Automaton, Tables
from watchtower.checklist.display import Section, rank
from watchtower.checklist.globs import compile_globs
from watchtower.checklist.selection import Selection, Selector, set_bits
from watchtower.errors import WatchtowerError
from watchtower.text import counted


@dataclass(frozen=True)
class Check:
    tag: str
    text: str

    @property
    def quoted(self) -> str:
        """How a check is shown and stored."""
        return f"[{self.tag}] {self.text}"


@dataclass(frozen=True)
class Dimension:
    name: str
    severity: str
    paths: tuple[str, ...]
    checks: tuple[Check, ...]
    exclude: tuple[str, ...] = ()
    line: int = 0

    @property
    def section(self) -> Section:
        return self.name, self.severity, tuple(check.quoted for check in self.checks)


@dataclass(frozen=True)
class Fired:
    dimension: Dimension
    matches: dict[str, str]  # each matching path, and the first glob that it matched


@dataclass(frozen=True)
class Checklist:
    dimensions: dict[str, Dimension]

    def fired(self, paths: Iterable[str]) -> list[Fired]:
        """The dimensions that apply to `paths`, most important first."""
        every = [Fired(dimension, {}) for dimension in self.dimensions.values()]
        endings = self._compiled[1]
        for matched, group in self._automaton.group(list(paths)).items():
            for one in map(every.__getitem__, set_bits(self._selection.fired(matched))):
                glob = next(glob for glob in one.dimension.paths if matched & endings[glob])
                one.matches.update(dict.fromkeys(group, glob))
        fired = (one for one in every if one.matches)
        return sorted(fired, key=lambda one: rank(one.dimension.severity, len(one.matches)))

    def fired_names(self, paths: Iterable[str]) -> list[str]:
        """The names alone, in the file's order: cheaper than `fired` for many paths or calls."""
        groups = self._automaton.group(list(paths))
        fired = reduce(or_, map(self._selection.fired, groups), 0)
        return [self._names[index] for index in reversed(set_bits(fired))]

    def live_globs(self, paths: Iterable[str]) -> set[str]:
        """The globs, of `paths` and `exclude` alike, that match at least one of `paths`."""
        matched = reduce(or_, self._automaton.group(list(paths)), 0)
        return {glob for glob, ending in self._compiled[1].items() if matched & ending}

    def find_check(self, address: str) -> tuple[Dimension, Check]:
        """The check that `DIMENSION/N` names."""
        name, _, number = address.rpartition("/")
        if address in self.dimensions or not name:
            raise WatchtowerError(f"{address!r} names no check; write DIMENSION/N, counting from 1")
        if name not in self.dimensions:
            known = ", ".join(list(self.dimensions)[:20])
            raise WatchtowerError(f"the checklist has no dimension {name!r}; use one of: {known}")
        checks = self.dimensions[name].checks
        numbered = {str(position): check for position, check in enumerate(checks, 1)}
        if number not in numbered:
            raise WatchtowerError(
                f"{name} has {counted(len(checks), 'check')}, so {address} names none; count from 1"
            )
        return self.dimensions[name], numbered[number]

    @property
    def tables(self) -> Tables:
        return self._compiled[0]

    @cached_property
    def selectors(self) -> list[Selector]:
        """One for each dimension, in order."""

        def ending(globs: tuple[str, ...]) -> int:
            return reduce(or_, (self._compiled[1][glob] for glob in globs), 0)

        return [(ending(one.paths), ending(one.exclude)) for one in self.dimensions.values()]

    @cached_property
    def _names(self) -> list[str]:
        return list(self.dimensions)

    @cached_property
    def _compiled(self) -> tuple[Tables, dict[str, int]]:
        every = self.dimensions.values()
        return compile_globs([glob for one in every for glob in (*one.paths, *one.exclude)])

    @cached_property
    def _automaton(self) -> Automaton:
        return Automaton(self.tables)

    @cached_property
    def _selection(self) -> Selection:
        return Selection(self.selectors)
