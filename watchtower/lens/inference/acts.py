"""A step as the lens keeps it: cut to size, placed in the repository, and understood on demand.

Most steps are never looked at again, so everything costly is a cached property.
"""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from watchtower.lens.inference import outputs
from watchtower.lens.inference.declarations import Declaration
from watchtower.lens.inference.lazy import cached_property
from watchtower.lens.inference.terms import Terms, sentences, stems, terms, union
from watchtower.transcripts import shell
from watchtower.transcripts.steps import Kind

WORDS = (Kind.SAY, Kind.THINK, Kind.REPORT, Kind.DELEGATE)
PROBES = (Kind.COMMAND, Kind.SEARCH, Kind.READ, Kind.TOOL)

_SPEECH = {*WORDS, Kind.USER, Kind.SUMMARY}
_REMINDERS = ("checklist", "チェックリスト", "清单", "чеклист", "чек-лист", "체크리스트")
_KEY_CHARACTERS = string.ascii_letters + string.digits + "_+/=-"
_KEPT = 4000  # characters of any one text
_COMPARED = 700  # characters of it that are turned into terms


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
        return "!problem" in self.terms and self.terms.isdisjoint(("!denial", "!planned"))


@dataclass(eq=False)
class Act:
    kind: Kind
    id: str
    at: float
    position: int
    text: str = ""
    output: str = ""
    failed: bool = False
    old: str = ""
    new: str = ""
    paths: tuple[str, ...] = ()  # read or edited, from the repository's root
    calls: Sequence[shell.Call] = ()  # those that run in the repository
    shows: frozenset[str] = frozenset()  # dimensions
    introduces: bool = False  # it shows one of them for the first time
    declarations: Sequence[Declaration] = ()
    answers: bool = False  # a person replies to the agent's question
    commits: bool = False
    changes: bool = False  # it changes files that ship
    undoes: bool = False  # it only takes back an earlier change
    reverses: tuple["Act", ...] = ()  # the changes that it took back, or brought back
    undone: bool = False

    @cached_property
    def runs(self) -> list[shell.Call]:
        return [call for call in self.calls if call.is_run]

    @property
    def may_rewrite_files(self) -> bool:
        calls = self.runs if self.calls else ()
        return any(call.generates or call.manages_packages for call in calls)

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

    def repeats(self, other: "Act") -> bool:
        """It runs one of the other's commands again, or a wider or narrower form of it."""
        return any(_alike(mine, theirs) for mine in self.commands for theirs in other.commands)

    def clears(self, failure: "Act") -> bool:
        """It runs what had failed, and this time nothing goes wrong."""
        same = self.text == failure.text and not self.fails
        return same or (self.passes and self.repeats(failure))

    def repeats_all(self, other: "Act") -> bool:
        return all(any(mine >= theirs for mine in self.commands) for theirs in other.commands)

    @property
    def reminds(self) -> bool:
        """It brings the checklist to mind. Asked of every step, so it makes no terms."""
        if self.shows or self.declarations:
            return True
        text = self.text.lower() if self.kind in _SPEECH else ""
        return bool(text) and any(map(text.__contains__, _REMINDERS))

    @property
    def is_go_ahead(self) -> bool:
        """A person's message that brings nothing new."""
        length = len(stems(self.terms))
        chooses = self.answers and length <= 4 and self.terms.isdisjoint(("!refusal", "!deferral"))
        return chooses or "!checklist" in self.terms or ("!proceed" in self.terms and length <= 6)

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
        return terms(clip(self.output, _COMPARED * 2 // 3))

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
            writing = [call for call in self.calls if call.written or call.generates]
            if (
                len(writing) == len(self.calls)
                or "<<" in self.text
                or any(c.piped for c in writing)
            ):
                return frozenset(), self.terms
            words = " ".join(word for call in writing for word in call.words)
            return frozenset(), terms(clip(words, _COMPARED)) or self.terms
        removed, added = ("\n".join(lines)[:_COMPARED] for lines in (self.removed, self.added))
        return terms(removed), terms(added)


def spoken_terms(acts: Iterable[Act]) -> Terms:
    return union(act.terms for act in acts if act.kind in WORDS or act.kind is Kind.USER)


def clip(text: str, limit: int = _KEPT) -> str:
    """Both ends of a long text, in whole words so that no secret is cut beyond recognition."""
    if len(text) <= limit:
        return text
    head, tail = text[: limit // 2].rstrip(_KEY_CHARACTERS), text[-limit // 2 :]
    return f"{head}\n…\n" + (tail.partition("\n")[2] or tail.lstrip(_KEY_CHARACTERS))


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other)
    return shared > 0 and (shared == min(len(one), len(other)) or shared >= 0.7 * len(one | other))


def _lines_only_in(text: str, other: str) -> list[str]:
    others = set(map(str.strip, other.split("\n")))
    return [line for line in map(str.strip, text.split("\n")) if line and line not in others]
