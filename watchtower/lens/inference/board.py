"""The checks that a session has been shown, and when."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from watchtower.checklist.model import Checklist
from watchtower.lens.findings import Shown
from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.terms import Terms, terms

_MOST_CHECKS = 1000
_CODE_SPAN = re.compile(r"`([^`]+)`")
_PIECE = re.compile(r"[a-z0-9]+")
_LAUNCHERS = frozenset("npx bunx uv uvx poetry pipenv bundle exec run python python3 m bin".split())


@dataclass(eq=False)
class ShownCheck:
    dimension: str
    number: int
    quoted: str
    showing: Act  # the first

    @property
    def is_run(self) -> bool:
        return self.quoted.startswith("[run]")

    @cached_property
    def terms(self) -> Terms:
        found = terms(self.quoted.partition("] ")[2])
        return frozenset(term for term in found if term[0] != "!")

    def asks_for(self, act: Act) -> bool:
        """Whether `act` runs a command that this check spells out."""
        for call in act.runs:
            ran = _pieces(" ".join(call.words[:20]))
            if any(len(command & ran) >= 0.8 * len(command) for command in self._commands):
                return True
            named = _pieces(" ".join([call.program, *call.operands[:2]]))
            if self.is_run and not self._commands and named and named <= self._words:
                return True
        return False

    @cached_property
    def _words(self) -> frozenset[str]:
        return _pieces(self.quoted)

    @cached_property
    def _commands(self) -> list[frozenset[str]]:
        spans = _CODE_SPAN.findall(self.quoted)
        parts = (part for span in spans for part in span.split("&&"))
        commands = (_pieces(part) for part in parts if self.is_run or " " in part.strip())
        return [command for command in commands if command]


def _pieces(command: str) -> frozenset[str]:
    return frozenset(_PIECE.findall(command.lower())) - _LAUNCHERS


class Board:
    def __init__(self, checklist: Checklist) -> None:
        self.checklist = checklist
        self.shown: dict[str, Shown] = {}
        self._checks: dict[tuple[str, str], ShownCheck] = {}
        self._latest: dict[str, tuple[str, ...]] = {}
        self._changed: set[str] = set()
        self._fired: set[str] = set()
        self._has_changes = False
        self._spread: Counter[str] | None = None

    @property
    def checks(self) -> Iterable[ShownCheck]:
        return self._checks.values()

    def show(self, act: Act, sections: dict[str, tuple[str, ...]], named: Iterable[str]) -> None:
        """Sets `act.shows`. A dimension that is only named reminds; it cannot be shown first."""
        ours = {name: sections[name] for name in sections if name in self.checklist.dimensions}
        for name, checks in ours.items():
            self.shown.setdefault(name, Shown(name, checks, act.id, act.at))
            self._latest[name] = checks
            for number, quoted in enumerate(checks, 1):
                if (name, quoted) not in self._checks and len(self._checks) < _MOST_CHECKS:
                    self._checks[name, quoted] = ShownCheck(name, number, quoted, act)
                    self._spread = None
        act.shows |= ours.keys() | (self.shown.keys() & named)

    def addressed(self, dimension: str, number: int) -> str | None:
        """The quoted text of `DIMENSION/N`, as the session last saw it if it did."""
        if dimension not in self.checklist.dimensions:
            return None
        current = self.checklist.dimensions[dimension].section[2]
        lists = (self._latest.get(dimension, ()), current)
        return next((checks[number - 1] for checks in lists if 0 < number <= len(checks)), None)

    def find(self, dimension: str, quoted: str) -> ShownCheck | None:
        return self._checks.get((dimension, quoted))

    def note_changes(self, paths: Iterable[str]) -> None:
        self._has_changes = True
        self._changed.update(paths)
        if len(self._changed) > 1000:
            self._match_changes()

    def is_foreign(self, dimension: str) -> bool:
        """The session has changed files, and none that this dimension covers."""
        self._match_changes()
        return self._has_changes and dimension not in self._fired

    def rarity(self, term: str) -> float:
        """A term that several checks share says less about which one is meant."""
        if self._spread is None:
            self._spread = Counter(term for check in self.checks for term in check.terms)
        return float(self._spread[term] ** -0.5)

    def _match_changes(self) -> None:
        if self._changed:
            self._fired.update(self.checklist.fired_names(self._changed))
            self._changed.clear()
