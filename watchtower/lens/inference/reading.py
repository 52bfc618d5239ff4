"""Reads one session, in one pass and bounded memory, for its showings and catches."""

from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path

from watchtower.checklist.model import Checklist
from watchtower.checklist.showings import Noted
from watchtower.lens.findings import Reading
from watchtower.lens.inference import printed
from watchtower.lens.inference.acts import Act, clip
from watchtower.lens.inference.attention import Attention
from watchtower.lens.inference.board import Board
from watchtower.lens.inference.casebook import Casebook
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.placing import Drafts, act_of
from watchtower.lens.inference.standing import Standing
from watchtower.transcripts.steps import Kind, Step

# A transcript with neither is not parsed. Each costs a pass over every byte, so `Caught-by:` is not
# one: with no showing its catch can only be pending, which post-commit has already recorded.
MARKERS: tuple[bytes, ...] = (printed.SEVERITY_MARK.encode(), b"watchtower catch")


def read_session(
    steps: Iterable[Step], checklist: Checklist, roots: Sequence[Path], noted: Sequence[Noted] = ()
) -> Reading:
    """`roots` are the repository's worktrees; `noted` is what our hooks say they showed."""
    reader = _Reader(checklist, Places(roots), noted)
    for step in steps:
        reader.read(step)
    return reader.finish()


def _runs_a_hook(step: Step) -> bool:
    return step.kind is Kind.CONTEXT or (step.kind is Kind.COMMAND and "commit" in step.text)


class _Reader:
    def __init__(self, checklist: Checklist, places: Places, noted: Sequence[Noted]) -> None:
        self._places = places
        self._noted = deque(sorted(noted, key=lambda one: one[0]))
        self._board = Board(checklist)
        self._standing = Standing(places)
        self._attention = Attention(self._board)
        self._casebook = Casebook(self._board, self._standing)
        self._drafts = Drafts()
        self._position = 0

    def read(self, step: Step) -> None:
        # A hook prints while its command runs, and the command's time is that of its result.
        if self._noted and not _runs_a_hook(step):
            self._show_noted(step.at)
        if act := act_of(step, self._position, self._places):
            if act.changes:
                self._drafts.follow(act)
            self._board.follow(act)
            self._look_for_checklist(step, act)
            self._take(act)
        if self._noted:
            self._show_noted(step.at)

    def finish(self) -> Reading:
        self._show_noted(float("inf"))
        if stretch := self._attention.finish():
            self._casebook.study(stretch)
        return Reading(list(self._board.shown.values()), self._casebook.findings())

    def _take(self, act: Act) -> None:
        self._position += 1
        if self._board.shown and (act.changes or act.calls or act.shows):
            self._standing.follow(act)
        if stretch := self._attention.add(act):
            self._casebook.study(stretch)

    def _look_for_checklist(self, step: Step, act: Act) -> None:
        in_output = step.kind in (Kind.COMMAND, Kind.TOOL)
        text = step.output if in_output else step.text
        if not printed.may_hold_checklist(text):
            return
        found = printed.parse(text)
        # The checks' own words must not be taken for the agent's, or for a tool's complaint.
        if in_output:
            act.output = clip(found.rest)
        else:
            act.text = clip(found.rest)
        if printed.is_showing(step, self._places):
            self._board.show(act, found.sections, found.named)

    def _show_noted(self, until: float) -> None:
        while self._noted and self._noted[0][0] <= until:
            at, hook, _ = self._noted[0]
            sections = {}
            while self._noted and self._noted[0][0] == at:
                name, _, checks = self._noted.popleft()[2]
                sections[name] = checks
            act = Act(Kind.CONTEXT, f"{hook}@{at:.3f}", at, self._position)
            self._board.show(act, sections, ())
            self._take(act)
