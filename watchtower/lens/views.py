"""What each close saw of a conversation.

One conversation reaches the lens in many shapes: resumed, forked, copied, or as a subagent's file
alone, and in any order. Which of two readings knows more is decided by the steps they hold, never
by a clock, so every order of closing ends in the same catches.
"""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from watchtower.files import write_atomically
from watchtower.lens.findings import Finding, Reading
from watchtower.store.events import digest

FORMAT = 1


class Credit(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    CERTAIN = 2


class Claim(NamedTuple):
    """That `check` exposed a problem at a time, as these steps show."""

    check: str
    at: float
    steps: frozenset[str]


def mark(identity: str) -> str:
    return digest(identity)[:12]


def credit_of(finding: Finding) -> Credit:
    return Credit.CERTAIN if finding.certain else Credit.DOUBTFUL


@dataclass(frozen=True)
class View:
    session: str  # this, `origin` and `steps` are marks
    origin: str  # the first step, which a fork shares
    steps: frozenset[str]
    shown: dict[str, float]  # when each check was first shown
    credits: dict[str, int]  # by check

    @classmethod
    def of(cls, session: str, step_ids: Collection[str], reading: Reading) -> "View":
        latest_first = sorted(reading.shown, key=lambda shown: -shown.at)
        weakest_first = sorted(reading.findings, key=credit_of)
        return cls(
            mark(session),
            mark(next(iter(step_ids), session)),
            frozenset(map(mark, step_ids)),
            {check: shown.at for shown in latest_first for check in shown.checks},
            {finding.check: credit_of(finding) for finding in weakest_first},
        )

    @property
    def name(self) -> str:
        return f"{self.origin}-{self.session}-{mark(''.join(sorted(self.steps)))}.json"

    def claim(self, finding: Finding) -> Claim:
        chain = [link.step_id for link in finding.evidence if link.role != "shown"]
        steps = frozenset(map(mark, [finding.step_id, *chain])) & self.steps
        return Claim(finding.check, finding.at, steps)

    def credit(self, check: str) -> int:
        return self.credits.get(check, Credit.NONE)

    def witnessed(self, claim: Claim) -> bool:
        """Whether this view saw enough for its silence on `claim` to mean anything."""
        return self.shown.get(claim.check, float("inf")) <= claim.at and claim.steps <= self.steps


class Views:
    """The folder of views. Changes stay in memory until `save`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names = set(os.listdir(folder)) if folder.is_dir() else set()
        self._unsaved: dict[str, View] = {}
        self._superseded: set[str] = set()

    def add(self, view: View) -> None:
        """The same steps never earn less than they once did, whatever became of the checklist."""
        own = [other for other in self.family(view) if other.session == view.session]
        for other in own:
            if other.steps == view.steps:
                checks = view.credits | other.credits
                credits = {check: max(view.credit(check), other.credit(check)) for check in checks}
                view = replace(view, shown=view.shown | other.shown, credits=credits)
            elif other.steps < view.steps:
                self._names.remove(other.name)
                self._unsaved.pop(other.name, None)
                self._superseded.add(other.name)
        if view not in own and not any(view.steps < other.steps for other in own):
            self._names.add(view.name)
            self._unsaved[view.name] = view

    def family(self, view: View) -> list[View]:
        """The views of the same session and of its forks."""
        names = [name for name in self._names if view.origin in name or view.session in name]
        return [other for name in names if (other := self._unsaved.get(name) or self._load(name))]

    def save(self) -> None:
        for name, view in self._unsaved.items():
            content = {"version": FORMAT, **vars(view), "steps": sorted(view.steps)}
            write_atomically(self._folder / name, json.dumps(content).encode())
        for name in self._superseded:
            (self._folder / name).unlink(missing_ok=True)

    def _load(self, name: str) -> View | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            content = json.loads((self._folder / name).read_bytes())
            if content.pop("version") == FORMAT and name.endswith(".json"):
                return View(**content | {"steps": frozenset(content["steps"])})
        return None
