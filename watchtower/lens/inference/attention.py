"""Cuts a session of any length into the short stretches in which a check may be followed.

The checklist holds the agent's attention for a while after it is shown, spoken of, or one of its
commands is run. The rest of a session is only watched for reverts, which keeps the lens cheap.
"""

from collections import deque
from dataclasses import dataclass

from watchtower.lens.inference.acts import WORDS, Act
from watchtower.lens.inference.board import Board
from watchtower.transcripts.steps import Kind

SPAN = 30  # steps
_LONGEST = 8 * SPAN
_REMINDERS = ("checklist", "チェックリスト", "清单", "чеклист", "чек-лист", "체크리스트")


@dataclass(frozen=True)
class Stretch:
    acts: list[Act]
    start: int  # the acts before this index are only there as background


class Attention:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._background: deque[Act] = deque(maxlen=SPAN)
        self._acts: list[Act] = []
        self._until = -1

    def add(self, act: Act) -> Stretch | None:
        """The stretch that has just ended, if one has."""
        if self._board.shown and self._renews(act):
            self._until = act.position + SPAN
        # Never cut between a fix and the steps that tell whether it worked.
        elif act.changes and self._acts and len(self._acts) < 2 * SPAN:
            self._until = max(self._until, act.position + 5)
        if act.position <= self._until or act.declarations:
            self._acts.append(act)
            return self.finish() if len(self._acts) >= _LONGEST else None
        stretch = self.finish()
        self._background.append(act)
        return stretch

    def finish(self) -> Stretch | None:
        if not self._acts:
            return None
        stretch = Stretch([*self._background, *self._acts], len(self._background))
        self._background.extend(self._acts)
        self._acts = []
        return stretch

    def _renews(self, act: Act) -> bool:
        if act.shows or act.declarations:
            return True
        if act.kind in WORDS or act.kind is Kind.USER:
            return any(map(act.text.lower().__contains__, _REMINDERS))
        return act.failed and any(check.asks_for(act) for check in self._board.checks)
