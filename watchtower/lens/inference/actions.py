"""A step as the lens keeps it: cut to size, and placed in the repository.

Most steps are never looked at again, so everything costly is a cached property.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from watchtower.checklist.showings import COMMITTED
from watchtower.lens.inference import outputs
from watchtower.lens.inference.terms import Terms, sentences, terms, union
from watchtower.transcripts import shell
from watchtower.transcripts.steps import Kind

AGENT_WORDS = (Kind.SAY, Kind.THINK, Kind.REPORT, Kind.DELEGATE)
LOOKS = (Kind.COMMAND, Kind.SEARCH, Kind.READ, Kind.TOOL)

_WORDS_FOR_CHECKLIST = ("checklist", "チェックリスト", "清单", "чеклист", "чек-лист", "체크리스트")
_SIGN_OFF = re.compile(r"(?im)^\W{0,9}(?:caught|raised)-by\b.*")  # read by declared.py alone
_KEPT = 16_000  # characters of any one text
_SPOKEN = 4000  # characters of a message that are turned into terms
_COMPARED = 700  # characters of a command, an output or a change that are turned into terms
_END_OF_KEY = re.compile(r"\A(?:(?!-----BEGIN).)*-----END [A-Z ]+-----", re.DOTALL)


@dataclass(frozen=True)
class Sentence:
    text: str
    terms: Terms

    @property
    def states_problem(self) -> bool:
        return "!problem" in self.terms and self.terms.isdisjoint(("!denial", "!planned"))

    @property
    def reassures(self) -> bool:
        return "!denial" in self.terms or ("!fine" in self.terms and not self.states_problem)


@dataclass(eq=False)
class Change:
    """What one step did to one file, as far as is known."""

    path: str  # from the root; empty if a command does not name its files
    old: str = ""
    new: str = ""
    replaces_file: bool = False  # with `new`, or with nothing if it deletes the file
    hashes: tuple[str, str] | None = None  # of the file before and after, if a hook saw it

    @property
    def restores(self) -> bool:
        """It leaves the file as the latest commit has it."""
        return self.hashes is not None and self.hashes[1] == COMMITTED

    @cached_property
    def added(self) -> list[str]:
        return _lines_only_in(self.new, self.old)

    @cached_property
    def removed(self) -> list[str]:
        return _lines_only_in(self.old, self.new)

    @cached_property
    def difference(self) -> Terms:
        """The terms that it brings in or takes out."""
        return self._line_terms[0] ^ self._line_terms[1]

    @cached_property
    def gist(self) -> Terms:
        return self.difference | terms(self.path)

    @cached_property
    def subject(self) -> Terms:
        """The terms of its lines and of its file's name."""
        return union((*self._line_terms, terms(self.path)))

    @cached_property
    def _line_terms(self) -> list[Terms]:
        return [terms("\n".join(lines)[:_COMPARED]) for lines in (self.removed, self.added)]


@dataclass(eq=False)
class Action:
    kind: Kind
    id: str
    at: float
    position: int
    text: str = ""  # for a step that reads a file, its path
    output: str = ""
    failed: bool = False
    by_subagent: bool = False
    calls: Sequence[shell.Call] = ()  # those that run in the repository
    changes: Sequence[Change] = ()
    shows: frozenset[str] = frozenset()  # dimensions

    @cached_property
    def runs(self) -> list[shell.Call]:
        return [call for call in self.calls if call.is_run]

    @property
    def commits(self) -> bool:
        return bool(self.calls) and any(call.git == "commit" for call in self.calls)

    @cached_property
    def fails(self) -> bool:
        """A pipe hides the exit status, and a search that finds nothing sets one."""
        if not self.runs and self.kind is not Kind.TOOL:
            return False
        return self.failed or outputs.reports_failure(clip(self.output, _COMPARED))

    @cached_property
    def passes(self) -> bool:
        output = clip(self.output, _COMPARED)
        return bool(self.runs) and not self.fails and outputs.reports_success(output)

    @cached_property
    def commands(self) -> list[frozenset[str]]:
        return [shell.pieces(" ".join(call.words[:20])) for call in self.runs]

    def repeats(self, other: "Action") -> bool:
        """It runs one of the other's commands again, or a wider or narrower form of it."""
        return any(_alike(mine, theirs) for mine in self.commands for theirs in other.commands)

    @cached_property
    def names_checklist(self) -> bool:
        """Asked of every step, so it makes no terms."""
        is_spoken = self.kind in AGENT_WORDS or self.kind is Kind.USER
        return is_spoken and any(map(self.text.lower().__contains__, _WORDS_FOR_CHECKLIST))

    @cached_property
    def sentences(self) -> list[Sentence]:
        spoken = (
            sentences(_SIGN_OFF.sub("", clip(self.text, _SPOKEN)))
            if self.kind in AGENT_WORDS
            else ()
        )
        return [Sentence(one, terms(one)) for one in spoken]

    @cached_property
    def terms(self) -> Terms:
        if self.kind in AGENT_WORDS:
            return union(sentence.terms for sentence in self.sentences)
        return terms(clip(self.text, _COMPARED))

    @cached_property
    def output_terms(self) -> Terms:
        return terms(clip(self.output.removeprefix("Exit code "), _COMPARED))


def sentences_of(actions: Iterable[Action]) -> list[Sentence]:
    return [sentence for action in actions for sentence in action.sentences]


def changes_of(actions: Iterable[Action]) -> list[Change]:
    return [change for action in actions for change in action.changes]


def clip(text: str, limit: int = _KEPT) -> str:
    """Both ends of a long text, in whole lines, so that masking still recognises every secret."""
    if len(text) <= limit:
        return text
    head, tail = text[: limit // 2], text[-limit // 2 :]
    head = head.rpartition("\n")[0] or head.rpartition(" ")[0]
    tail = tail.partition("\n")[2]
    return f"{head}\n…\n" + (_END_OF_KEY.sub("", tail) if "-----END" in tail else tail)


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other)
    return shared > 0 and (shared == min(len(one), len(other)) or shared >= 0.7 * len(one | other))


def _lines_only_in(text: str, other: str) -> list[str]:
    others = set(map(str.strip, other.split("\n")))
    return [line for line in map(str.strip, text.split("\n")) if line and line not in others]
