"""A valid checklist, and which of its dimensions a change fires."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Literal, NamedTuple

from watchtower.checklist.automaton import Automaton, Tables
from watchtower.checklist.display import Section, rank
from watchtower.checklist.globs import ANY_CASE, compile_globs
from watchtower.checklist.listing import Loading
from watchtower.checklist.selection import Condition, Groups, Selection, Selector, matching_paths
from watchtower.errors import WatchtowerError
from watchtower.text import counted

if TYPE_CHECKING:
    from watchtower.checklist.selection import ChangedLines

Form = Literal[
    "dimension",  # written in the checklist itself
    "claude-rule",
    "cursor-rule",
    "copilot-instructions",
    "instructions",  # AGENTS.md and its like, for one folder
    "bugbot",
    "coderabbit",
    "template",  # for pull or merge requests
    "markdown",
]

CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Check:
    tag: str
    text: str
    # Its first and last line in the dimension's file, counting from 1, nested items included.
    line: int = field(default=0, compare=False)
    last_line: int = field(default=0, compare=False)

    @property
    def quoted(self) -> str:
        """How a check is shown and stored."""
        return f"[{self.tag}] {self.text}"


class Spelling(NamedTuple):
    """A glob as its file has it."""

    text: str
    line: int


@dataclass(frozen=True)
class Dimension:
    """Its globs are in our language, whichever tool its file was written for.

    A rule file that no path calls up, such as one that Cursor attaches by hand, has no `paths`.
    """

    name: str
    severity: str
    paths: tuple[str, ...]
    checks: tuple[Check, ...]
    exclude: tuple[str, ...] = ()
    line: int = 0
    contains: tuple[str, ...] = ()
    unless_changed: tuple[str, ...] = ()
    file: str = field(default="", compare=False)  # from the root
    form: Form = "dimension"
    always_on: bool = False  # applies to all work, or all work in its folder: named, not listed
    loaded_by: tuple[str, ...] = ()  # the agent clients that give it to the model themselves
    tokens: int = field(default=0, compare=False)  # about how many a rule file costs to load
    spellings: dict[str, Spelling] = field(default_factory=dict, compare=False)

    @property
    def included(self) -> bool:
        return self.form != "dimension"

    def compilable(self, globs: Iterable[str]) -> list[str]:
        """Some of its globs, for `compile_globs`. Claude Code ignores their case."""
        return [ANY_CASE + glob if self.form == "claude-rule" else glob for glob in globs]

    def spelling(self, glob: str) -> Spelling:
        """How to show one of its globs to a person."""
        return self.spellings.get(glob) or Spelling(glob, self.line)

    @property
    def section(self) -> Section:
        return self.name, self.severity, tuple(check.quoted for check in self.checks)


@dataclass(frozen=True)
class Fired:
    dimension: Dimension
    matches: dict[str, str]  # each matching path, and the first glob that it matched


class IgnoredScope(NamedTuple):
    """A scope that the file's own tool does not read as its author meant."""

    line: int
    detail: str
    written: str = ""  # if one word on that line is the cause
    meant: tuple[str, ...] = ()


@dataclass(frozen=True)
class RuleFile:
    name: str
    form: Form
    text: str
    dimensions: tuple[Dimension, ...]  # one without checks is not in the checklist
    ignored_scopes: tuple[IgnoredScope, ...] = ()
    links: tuple[str, ...] = ()  # other included names of the same file


@dataclass(frozen=True)
class Checklist:
    dimensions: dict[str, Dimension]  # its own, then those of the rule files
    include: dict[str, int] = field(default_factory=dict)  # each glob, and its line
    rule_files: dict[str, RuleFile] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # a rule file, and its one warning
    file: str = field(default="", compare=False)

    def fired(
        self, paths: Iterable[str], changed_lines: "ChangedLines | None" = None
    ) -> list[Fired]:
        """The dimensions that apply to one change, most important first.

        Without `changed_lines`, which `git.changes` provides, `contains` is ignored.
        """
        endings = self._compiled[1]
        fired = []
        for index, groups in self._matching(paths, changed_lines).items():
            one = Fired(self.dimensions[self._names[index]], {})
            globs = dict(
                zip(one.dimension.compilable(one.dimension.paths), one.dimension.paths, strict=True)
            )
            for matched, group in groups:
                glob = next(glob for key, glob in globs.items() if matched & endings[key])
                one.matches.update(dict.fromkeys(group, glob))
            fired.append(one)
        return sorted(fired, key=lambda one: rank(one.dimension.severity, len(one.matches)))

    def fired_names(
        self, paths: Iterable[str], changed_lines: "ChangedLines | None" = None
    ) -> list[str]:
        """The names alone, in the file's order: cheaper than `fired` for many paths or calls."""
        return [self._names[index] for index in self._matching(paths, changed_lines)]

    def reachable_names(self, paths: Iterable[str]) -> list[str]:
        """The dimensions that a change to one of `paths` could fire."""
        matching = matching_paths(self._automaton, self._selection, {}, list(paths), None)
        return [self._names[index] for index in matching]

    def live_globs(self, paths: Iterable[str]) -> set[str]:
        """The globs, of every key alike, that match at least one of `paths`."""
        matched = reduce(or_, self._automaton.group(list(paths)), 0)
        endings = self._compiled[1].items()
        return {glob.removeprefix(ANY_CASE) for glob, ending in endings if matched & ending}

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
        every = self.dimensions.values()
        return [(self._ending(one, one.paths), self._ending(one, one.exclude)) for one in every]

    @cached_property
    def conditions(self) -> dict[int, Condition]:
        """By index, for the dimensions that have any."""
        return {
            index: (self._ending(one, one.unless_changed), tuple(map(str.encode, one.contains)))
            for index, one in enumerate(self.dimensions.values())
            if one.unless_changed or one.contains
        }

    @cached_property
    def quoted_checks(self) -> dict[str, tuple[str, ...]]:
        return {name: dimension.section[2] for name, dimension in self.dimensions.items()}

    @property
    def loading(self) -> dict[str, Loading]:
        """For `listed_and_named`."""
        included = (one for one in self.dimensions.values() if one.included)
        return {one.name: (one.always_on, one.loaded_by) for one in included}

    def _ending(self, dimension: Dimension, globs: tuple[str, ...]) -> int:
        return reduce(or_, (self._compiled[1][glob] for glob in dimension.compilable(globs)), 0)

    def _matching(
        self, paths: Iterable[str], changed_lines: "ChangedLines | None"
    ) -> dict[int, Groups]:
        return matching_paths(
            self._automaton, self._selection, self.conditions, list(paths), changed_lines
        )

    @cached_property
    def _names(self) -> list[str]:
        return list(self.dimensions)

    @cached_property
    def _compiled(self) -> tuple[Tables, dict[str, int]]:
        every = (
            one.compilable((*one.paths, *one.exclude, *one.unless_changed))
            for one in self.dimensions.values()
        )
        return compile_globs([glob for globs in every for glob in globs])

    @cached_property
    def _automaton(self) -> Automaton:
        return Automaton(self.tables)

    @cached_property
    def _selection(self) -> Selection:
        return Selection(self.selectors)
