"""The checks that a session has been shown, and when."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from watchtower.checklist.model import Checklist
from watchtower.errors import WatchtowerError
from watchtower.lens.findings import Shown
from watchtower.lens.inference.actions import Action, Change
from watchtower.lens.inference.showings import Sections, letters
from watchtower.lens.inference.terms import Terms, terms, topics
from watchtower.transcripts.shell import pieces
from watchtower.transcripts.steps import Kind

_MOST_CHECKS = 5000
_LONGEST_CHECKLIST = 30  # checks in one dimension that an agent can go through
_SHORTEST_QUOTE = 30  # letters, unless it is the whole check
_ABOUT_DOCS = {"@documentation", "@changelog", "@links", "@spelling", "@attribution"}
_QUOTE = re.compile(r'["“«„「](.+?)["”»“」]')
_CODE_SPAN = re.compile(r"`([^`]+)`")


@dataclass(eq=False)
class ShownCheck:
    dimension: str
    number: int
    quoted: str
    first_showing: Action
    # A standing instruction, or one of a very long list. So many of those resemble any change
    # that only the agent's own mention of one ties it to a fix.
    must_be_cited: bool

    @property
    def is_run(self) -> bool:
        return self.quoted.startswith("[run]")

    @property
    def text(self) -> str:
        return self.quoted.partition("] ")[2]

    @cached_property
    def terms(self) -> Terms:
        return topics(terms(self.text))

    @property
    def is_about_docs(self) -> bool:
        return not _ABOUT_DOCS.isdisjoint(self.terms)

    @cached_property
    def commands(self) -> list[frozenset[str]]:
        """Those that it spells out in backticks."""
        parts = (part for span in _CODE_SPAN.findall(self.quoted) for part in span.split("&&"))
        commands = (pieces(part) for part in parts if self.is_run or " " in part.strip())
        return [command for command in commands if command]

    def asks_for(self, action: Action) -> bool:
        """Whether `action` runs a command that this check spells out, in backticks or not."""
        if self.commands or not self.is_run:
            asked = product(self.commands, action.commands)
            return any(len(command & ran) >= 0.8 * len(command) for command, ran in asked)
        for call in action.runs:
            operands = [word for word in call.operands[:2] if "/" not in word]
            if (command := pieces(" ".join([call.program, *operands]))) and command <= self._words:
                return True
        return False

    @cached_property
    def _words(self) -> frozenset[str]:
        return pieces(self.text)

    @cached_property
    def _opening(self) -> str:
        return letters(self.text)[:_SHORTEST_QUOTE]

    def is_cited_in(self, text: str) -> bool:
        """Whether `text` names it by address, or quotes it."""
        address = f"{self.dimension}/{self.number}"
        if address in text and re.search(rf"{re.escape(address)}\b", text):
            return True
        return len(self._opening) > _SHORTEST_QUOTE // 2 and self._opening in letters(text)


class ShownChecks:
    def __init__(self, checklist: Checklist) -> None:
        self.checklist = checklist
        self.all: dict[tuple[str, str], ShownCheck] = {}
        self.listed: list[ShownCheck] = []
        self.in_background: list[ShownCheck] = []  # those that must be cited
        self._first: dict[str, Shown] = {}
        self._numbered: Sections = {}  # the lists as the session last saw them whole
        self._handed_over: set[str] = set()  # by a hook or the client, not opened by the agent
        self._changed_paths: set[str] = set()
        self._fired: set[str] = set()
        self._spread: Counter[str] = Counter()

    def add(self, action: Action, sections: Sections, printed: bool) -> None:
        """Sets `action.shows`."""
        for name in sections.keys() & self.checklist.dimensions.keys():
            dimension, checks = self.checklist.dimensions[name], sections[name]
            known = self._numbered.get(name, ()) + dimension.section[2]
            if action.kind is Kind.SAY:  # the agent often adds its result to each line
                checks = tuple(max(filter(c.startswith, known), key=len, default=c) for c in checks)
            if printed:
                self._numbered[name] = checks
            if printed or action.kind is Kind.RULES:
                self._handed_over.add(name)
            loaded = dimension.included and not printed
            self._first.setdefault(name, Shown(name, checks, action.id, action.at, loaded))
            in_background = loaded or len(checks) > _LONGEST_CHECKLIST
            listing = checks if printed else known
            for quoted in checks[: _MOST_CHECKS - len(self.all)]:
                new = ShownCheck(name, listing.index(quoted) + 1, quoted, action, in_background)
                self.all.setdefault((name, quoted), new).must_be_cited &= in_background
            if not in_background:
                action.shows |= {name}
        self.listed = [one for one in self.all.values() if not one.must_be_cited]
        self.in_background = [one for one in self.all.values() if one.must_be_cited]
        self._spread = Counter(term for check in self.listed for term in check.terms)

    def note_loaded(self, dimension: str, text: str) -> None:
        """An address counts the rules as they were loaded, and the file may have changed since."""
        from watchtower.checklist.forms.readers import read_rule_file  # slow to import

        file = self.checklist.rule_files[self.checklist.dimensions[dimension].file]
        if file.text.strip() not in text:
            with suppress(WatchtowerError):
                for one in read_rule_file(file.name, text).dimensions:
                    self._numbered[one.name] = one.section[2]

    def note_changes(self, changes: Iterable[Change]) -> None:
        self._changed_paths.update(change.path for change in changes)
        if len(self._changed_paths) > 1000:
            self._match_changes()

    def applies(self, dimension: str) -> bool:
        """Whether the session changed a file that the dimension covers, or may have."""
        self._match_changes()
        return dimension in self._fired or "" in self._fired

    def shown(self) -> list[Shown]:
        """To open the checklist file counts only for the dimensions that the work falls under."""
        self._match_changes()
        counted = self._handed_over | self._fired
        return sorted((one for one in self._first.values() if one.dimension in counted), key=_order)

    def at_address(self, address: str) -> tuple[str, str] | None:
        """The dimension and quoted text of `DIMENSION/N`, as the session last saw it if it did."""
        name, _, number = address.rpartition("/")
        if name not in self.checklist.dimensions:
            return None
        lists = (self._numbered.get(name, ()), self.checklist.dimensions[name].section[2])
        found = (checks[int(number) - 1] for checks in lists if 0 < int(number) <= len(checks))
        return next(((name, quoted) for quoted in found), None)

    def quoted_in(self, note: str) -> tuple[str, str] | None:
        """The dimension and quoted text of the one check that `note` quotes, whole or in part."""
        quotes = [letters(quote) for quote in _QUOTE.findall(note)]
        quotes = [quote for quote in quotes if len(quote) >= _SHORTEST_QUOTE // 2]
        found = [
            key
            for key, check in self.all.items()
            if check.is_cited_in(note) or any(quote in letters(check.text) for quote in quotes)
        ]
        # Two files, such as CLAUDE.md and AGENTS.md, may hold the very same rule.
        return found[0] if len({quoted for _, quoted in found}) == 1 else None

    def overlap(self, check: ShownCheck, text: Terms) -> float:
        """How far `text` shares the check's terms. Rare terms and short texts count for more."""
        if not (shared := check.terms & text):
            return 0
        weight = sum(max(1, self._spread[term]) ** -0.5 for term in shared)
        return float(weight**0.7 * min(1, 25 / len(text)) ** 0.5)

    def _match_changes(self) -> None:
        if self._changed_paths:
            self._fired.update(self.checklist.reachable_names(self._changed_paths))
            self._fired.update(self._changed_paths & {""})
            self._changed_paths.clear()


def _order(shown: Shown) -> tuple[float, str]:
    return shown.at, shown.dimension
