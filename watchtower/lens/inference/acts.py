"""A step as the lens keeps it: cut to size, placed in the repository, and understood on demand.

Most steps are never looked at again, so everything costly is a cached property.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from watchtower.lens.inference import shell
from watchtower.lens.inference.declarations import Declaration, declared_in
from watchtower.lens.inference.places import Places, is_shipped
from watchtower.lens.inference.terms import Terms, sentences, stems, terms, union
from watchtower.transcripts.steps import Kind, Step

WORDS = (Kind.SAY, Kind.THINK, Kind.REPORT, Kind.DELEGATE)
PROBES = (Kind.COMMAND, Kind.SEARCH, Kind.READ, Kind.TOOL)

_KEPT = 4000  # characters of any one text
_COMPARED = 900  # characters of it that are turned into terms
FAILURE = re.compile(
    r"\b(?:FAIL(?:ED|URES?)?|ERROR|FATAL|MISMATCH|Traceback|panicked|[A-Z]\w+(?:Error|Exception))\b(?![=:] ?0)"
    r"|(?<![\w.=])[1-9]\d* (?:failed|failing|failures?|errors?|problems?|violations?|warnings?"
    r"|offenses?|issues?|vulnerabilit)|\b(?:[Ee]rror|[Ww]arning|WARNING|panic)(?:\[\w+\]| \w+\d)?:"
    r"|(?:[Ff]ail(?:ed|ures)|[Ee]rrors)[:=] *[1-9]|[✗✘✖❌]|^not ok",
    re.MULTILINE,
)
_SUCCESS = re.compile(
    r"\b(?:ok|pass(?:ed|ing|es)?|success\w*|succeeded|clean|no (?:issues|problems|errors|changes))\b"
    r"|\b0 (?:fail|error|problem|offense|warning|issue)|(?:failures|errors|failed): +0|[✓✔✅]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sentence:
    text: str
    terms: Terms

    @property
    def reassures(self) -> bool:
        """It says that something is in order."""
        return "!denial" in self.terms or ("!fine" in self.terms and not self.complains)

    @property
    def complains(self) -> bool:
        return "!problem" in self.terms and "!denial" not in self.terms


@dataclass(eq=False)
class Act:
    kind: Kind
    id: str
    at: float
    position: int
    text: str = ""
    output: str = ""
    old: str = ""
    new: str = ""
    failed: bool = False
    paths: tuple[str, ...] = ()  # read or edited, from the repository's root
    calls: list[shell.Call] = field(default_factory=list)  # those that run in the repository
    shows: set[str] = field(default_factory=set)  # dimensions
    introduces: bool = False  # it shows one of them for the first time
    declarations: Sequence[Declaration] = ()
    changes: bool = False  # it changes files that ship
    undoes: bool = False  # it only takes back an earlier change
    undone: bool = False

    @cached_property
    def commits(self) -> bool:
        return any(call.git == "commit" for call in self.calls)

    @cached_property
    def runs(self) -> list[shell.Call]:
        """The calls that run something, rather than read, write or keep history."""
        return [
            call
            for call in self.calls
            if not (call.piped or call.only_reads or call.git or call.program == "watchtower")
            and (call.redirects or not call.written)
        ]

    @cached_property
    def fails(self) -> bool:
        """A pipe hides the exit status, and a search that finds nothing sets one."""
        if not self.runs and self.kind is not Kind.TOOL:
            return False
        return self.failed or bool(FAILURE.search(clip(self.output, _COMPARED)))

    @cached_property
    def passes(self) -> bool:
        output = clip(self.output, _COMPARED)
        return bool(self.runs) and not self.fails and (not output or bool(_SUCCESS.search(output)))

    @cached_property
    def commands(self) -> list[frozenset[str]]:
        return [shell.pieces(" ".join(call.words[:20])) for call in self.runs]

    def repeats(self, other: "Act") -> bool:
        """It runs one of the other's commands again, or a wider or narrower form of it."""
        return any(_alike(mine, theirs) for mine in self.commands for theirs in other.commands)

    def repeats_all(self, other: "Act") -> bool:
        return all(any(mine >= theirs for mine in self.commands) for theirs in other.commands)

    @property
    def is_go_ahead(self) -> bool:
        """A person's message that brings nothing new."""
        return "!checklist" in self.terms or (
            "!proceed" in self.terms and len(stems(self.terms)) <= 6
        )

    @cached_property
    def complains(self) -> bool:
        return self.kind in WORDS and any(sentence.complains for sentence in self.sentences)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [Sentence(one, terms(one)) for one in sentences(clip(self.text, _COMPARED))]

    @cached_property
    def terms(self) -> Terms:
        if self.kind in WORDS:
            return union(sentence.terms for sentence in self.sentences)
        return terms(clip(self.text, _COMPARED)) | self.path_terms

    @cached_property
    def path_terms(self) -> Terms:
        return terms(" ".join(self.paths))

    @cached_property
    def output_terms(self) -> Terms:
        return terms(clip(self.output, _COMPARED))

    @cached_property
    def added(self) -> list[str]:
        return _lines_only_in(self.new, self.old)

    @cached_property
    def removed(self) -> list[str]:
        return _lines_only_in(self.old, self.new)

    @cached_property
    def difference(self) -> Terms:
        """The terms that a change brings in or takes out."""
        removed, added = self._line_terms
        return removed ^ added

    @cached_property
    def subject(self) -> Terms:
        return union((*self._line_terms, self.path_terms))

    @cached_property
    def surroundings(self) -> Terms:
        return (self.subject | terms(clip(self.old, _COMPARED))) - self.difference

    @cached_property
    def _line_terms(self) -> tuple[Terms, Terms]:
        """Of the lines that it removes, and of those that it adds."""
        if self.kind is Kind.COMMAND:
            return frozenset(), self.terms
        removed, added = ("\n".join(lines)[:_COMPARED] for lines in (self.removed, self.added))
        return terms(removed), terms(added)


def act_of(step: Step, position: int, places: Places) -> Act | None:
    """None for a step that works on something outside the repository."""
    act = Act(step.kind, step.id, step.at, position, clip(step.text), clip(step.output))
    act.failed = step.failed
    if step.kind is Kind.COMMAND:
        return _with_calls(act, step, places)
    if step.kind in (Kind.EDIT, Kind.READ, Kind.SEARCH):
        path = places.relative(step.path or step.cwd)
        if path is None or (step.failed and step.kind is Kind.EDIT):
            return None
        act.paths, act.old, act.new = (path,), clip(step.old), clip(step.new)
        act.changes = step.kind is Kind.EDIT and is_shipped(path)
    return act


def clip(text: str, limit: int = _KEPT) -> str:
    """Both ends of a long text, in whole words so that no secret is cut beyond recognition."""
    if len(text) <= limit:
        return text
    head, tail = text[: limit // 2], text[-limit // 2 :]
    if " " not in head or " " not in tail:
        return head if not text.isascii() else head.rpartition(" ")[0]
    return f"{head.rpartition(' ')[0]}\n…\n{tail.partition(' ')[2]}"


def _with_calls(act: Act, step: Step, places: Places) -> Act | None:
    calls = shell.parse(step.text[: 5 * _KEPT], step.cwd)
    act.calls = [call for call in calls if places.holds(call.folder)]
    written = [path for call in calls for path in call.written]
    if act.runs:
        written += shell.scripted_writes(act.text, act.runs[0].folder)
    inside = (places.relative(path) for path in written)
    act.paths = tuple(path for path in inside if path is not None and is_shipped(path))
    act.changes = bool(act.paths)
    act.declarations = declared_in(step.text, act.calls, step.failed)
    return act if act.calls or act.changes else None


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other)
    return shared > 0 and (shared == min(len(one), len(other)) or shared >= 0.7 * len(one | other))


def _lines_only_in(text: str, other: str) -> list[str]:
    others = set(map(str.strip, other.split("\n")))
    return [line for line in map(str.strip, text.split("\n")) if line and line not in others]
