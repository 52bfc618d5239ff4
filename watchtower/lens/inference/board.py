"""The checks that a session has been shown, and when."""

import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from watchtower.checklist.model import Checklist
from watchtower.lens.findings import Shown
from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.lazy import cached_property
from watchtower.lens.inference.terms import Terms, stems, terms, topics, union
from watchtower.transcripts.shell import Call, pieces
from watchtower.transcripts.steps import Kind

_MOST_CHECKS = 1000
_MOST_COMMANDS = 1000
_CODE_SPAN = re.compile(r"`([^`]+)`")
_WORK_KEPT = 12  # changes


@dataclass(eq=False)
class ShownCheck:
    dimension: str
    number: int
    quoted: str
    showing: Act  # the first
    earlier: list[Act]  # what the agent had been saying and changing until then

    @property
    def is_run(self) -> bool:
        return self.quoted.startswith("[run]")

    @property
    def spells_command(self) -> bool:
        return self.is_run and bool(self._commands)

    @cached_property
    def terms(self) -> Terms:
        return topics(terms(self.quoted.partition("] ")[2]))

    @cached_property
    def familiar_terms(self) -> Terms:
        used = (stems(act.terms) if act.changes else act.terms for act in self.earlier)
        return self.terms & union(used)

    @cached_property
    def dimension_terms(self) -> Terms:
        return topics(terms(self.dimension))

    def asks_for(self, act: Act) -> bool:
        """Whether `act` runs a command that this check spells out, in backticks or not."""
        if self._commands or not self.is_run:
            asked = product(self._commands, act.commands)
            return any(len(command & ran) >= 0.8 * len(command) for command, ran in asked)
        named = (pieces(" ".join([call.program, *call.operands[:2]])) for call in act.runs)
        flagged = any(self._flags <= ran for ran in act.commands)
        return flagged and any(command and command <= self._words for command in named)

    @cached_property
    def _flags(self) -> frozenset[str]:
        return pieces(
            " ".join(word for word in self.quoted.split() if word[0] == "@" or word[:2] == "--")
        )

    @cached_property
    def _words(self) -> frozenset[str]:
        return pieces(self.quoted)

    @cached_property
    def _commands(self) -> list[frozenset[str]]:
        parts = (part for span in _CODE_SPAN.findall(self.quoted) for part in span.split("&&"))
        commands = (pieces(part) for part in parts if self.is_run or " " in part.strip())
        return [command for command in commands if command]


class Board:
    def __init__(self, checklist: Checklist) -> None:
        self.checklist = checklist
        self.shown: dict[str, Shown] = {}
        self._checks: dict[tuple[str, str], ShownCheck] = {}
        self._latest: dict[str, tuple[str, ...]] = {}
        self._changed: set[str] = set()
        self._fired: set[str] = set()
        self._work: deque[Act] = deque(maxlen=_WORK_KEPT)  # since the commit before
        self._committed = False
        self._changed_unnamed = False  # since a person spoke, a command changed unknown files
        self._first_runs: dict[str, int] = {}
        self._words: deque[Act] = deque(maxlen=6)
        self._reviewed: dict[str, deque[Act]] = {}
        self._spread: Counter[str] | None = None

    @property
    def checks(self) -> Iterable[ShownCheck]:
        return self._checks.values()

    def show(self, act: Act, sections: dict[str, tuple[str, ...]], named: Iterable[str]) -> None:
        """Sets `act.shows`. A dimension that is only named reminds; it cannot be shown first."""
        ours = {name: sections[name] for name in sections if name in self.checklist.dimensions}
        if act.kind is Kind.SAY:
            ours = {name: self._without_remarks(name, checks) for name, checks in ours.items()}
        words = [earlier for earlier in (*self._words, *self._work) if earlier is not act]
        for name, checks in ours.items():
            act.introduces |= name not in self.shown
            self.shown.setdefault(name, Shown(name, checks, act.id, act.at))
            self._latest[name] = checks
            for number, quoted in enumerate(checks, 1):
                if (name, quoted) not in self._checks and len(self._checks) < _MOST_CHECKS:
                    self._checks[name, quoted] = ShownCheck(name, number, quoted, act, words)
                    self._spread = None
        act.shows = frozenset(ours.keys() | (self.shown.keys() & named))
        if self._changed_unnamed:
            self._fired |= act.shows
        for name in act.shows:
            reviewed = self._reviewed.setdefault(name, deque(maxlen=4 * _WORK_KEPT))
            reviewed.extend([change for change in self._work if change not in reviewed])

    def addressed(self, dimension: str, number: int) -> str | None:
        """The quoted text of `DIMENSION/N`, as the session last saw it if it did."""
        if dimension not in self.checklist.dimensions:
            return None
        current = self.checklist.dimensions[dimension].section[2]
        lists = (self._latest.get(dimension, ()), current)
        return next((checks[number - 1] for checks in lists if 0 < number <= len(checks)), None)

    def find(self, dimension: str, quoted: str) -> ShownCheck | None:
        return self._checks.get((dimension, quoted))

    def follow(self, act: Act) -> None:
        if act.kind in (Kind.SAY, Kind.THINK):
            self._words.append(act)
        elif act.kind is Kind.USER:
            latest = (said for said in self._words if said.position + 1 == act.position)
            act.answers = any(said.text.endswith(("?", "？")) for said in latest)
            self._changed_unnamed = False
        elif act.changes:
            if self._committed:
                self._work.clear()
            self._work.append(act)
            self._changed.update(act.paths)
            self._changed_unnamed |= any(not path or "*" in path for path in act.paths)
            if len(self._changed) > 1000:
                self._match_changes()
        for call in act.calls:
            if call.is_run:
                self._note_run(call, act.position)
        self._committed = act.commits or (self._committed and not act.changes)

    def work_shown_for(self, dimension: str, before: int) -> list[Act]:
        """The changes that made the dimension show."""
        return [act for act in self._reviewed[dimension] if act.position < before][-_WORK_KEPT:]

    def is_foreign(self, dimension: str) -> bool:
        """The session has changed files, and none that this dimension covers."""
        self._match_changes()
        return bool(self._work) and dimension not in self._fired

    def ran_before(self, run: Act, position: int) -> bool:
        return all(self._first_runs.get(_habit(call), position) < position for call in run.runs)

    def rarity(self, term: str) -> float:
        """A term that several checks share says less about which one is meant."""
        if self._spread is None:
            self._spread = Counter(term for check in self.checks for term in check.terms)
        return float(self._spread[term] ** -0.5)

    def _without_remarks(self, dimension: str, lines: tuple[str, ...]) -> tuple[str, ...]:
        """An agent that repeats the checklist often adds its result to each line."""
        known = (*self._latest.get(dimension, ()), *self.checklist.dimensions[dimension].section[2])
        return tuple(max(filter(line.startswith, known), key=len, default=line) for line in lines)

    def _note_run(self, call: Call, position: int) -> None:
        self._changed_unnamed |= call.manages_packages
        if len(self._first_runs) < _MOST_COMMANDS:
            self._first_runs.setdefault(_habit(call), position)

    def _match_changes(self) -> None:
        if self._changed:
            self._fired.update(self.checklist.fired_names(self._changed))
            self._changed.clear()


def _habit(call: Call) -> str:
    return " ".join(call.words)[:200]
