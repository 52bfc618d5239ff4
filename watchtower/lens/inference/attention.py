"""Cuts a session of any length into the short stretches in which a check may be followed.

The checklist holds the agent's attention for a while after it is shown, spoken of, or one of its
commands is run. The rest of a session is only watched for reverts, which keeps the lens cheap.
"""

from collections import deque
from dataclasses import dataclass

from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.board import Board

_SPAN = 30  # steps
_LONGEST = 8 * _SPAN


@dataclass(frozen=True)
class Stretch:
    acts: list[Act]
    start: int  # the acts before this index are only there as background


class Attention:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._background: deque[Act] = deque(maxlen=_SPAN)
        self._acts: list[Act] = []
        self._until = -1
        self._editing = False  # no run has come since the last change

    def add(self, act: Act) -> Stretch | None:
        """The stretch that has just ended, if one has."""
        if self._board.shown and self._renews(act):
            self._until = act.position + _SPAN
        # Never cut between a fix and the steps that tell whether it worked.
        elif act.changes and self._acts and len(self._acts) < 2 * _SPAN:
            self._until = max(self._until, act.position + 5)
        if act.changes or act.calls:
            self._editing = act.changes or (self._editing and not act.runs and not act.commits)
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
        if act.reminds:
            return True
        checks = self._board.checks if act.failed and not self._editing else ()
        return any(check.asks_for(act) for check in checks)
