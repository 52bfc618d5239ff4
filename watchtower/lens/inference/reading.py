"""Reads one session for its showings and catches, in one pass and bounded memory.

steps → actions and showings → episodes → features → chances → findings
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from pathlib import Path

from watchtower.checklist.model import Checklist
from watchtower.checklist.showings import Changed, Noted
from watchtower.declarations import Outcome
from watchtower.lens.findings import Finding, Reading
from watchtower.lens.inference.actions import Action
from watchtower.lens.inference.candidates import Candidate, find_candidates
from watchtower.lens.inference.checks import ShownChecks
from watchtower.lens.inference.declared import Declared, declared_in, find_fix
from watchtower.lens.inference.episodes import REACH
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.timeline import Timeline
from watchtower.transcripts.steps import Kind, Step

# Unless the checklist includes rule files, a transcript with neither of these is not parsed. The
# first is in the checklist file and in its printed form. Each costs a pass over every byte.
MARKERS = (b"severity:", b"watchtower catch")

_BATCH = 400  # steps that are read before they are looked into
_MOST_REMEMBERED = 300  # changes and messages of a person, from earlier batches
_MOST_KEPT = 4  # findings of one check; the later ones stand in if the first is reverted

_MAY_DECLARE = re.compile("[Cc]a(?:ught|tch)|[Rr]aised|CAUGHT|RAISED")

_Key = tuple[str, str]  # a dimension and a quoted check


def read_session(
    steps: Iterable[Step],
    checklist: Checklist,
    roots: Sequence[Path],
    noted: Sequence[Noted] = (),
    noted_changes: Sequence[Changed] = (),
) -> Reading:
    """`roots` are the repository's worktrees. The rest is what our hooks noted, if they ran."""
    shown, places = ShownChecks(checklist), Places(roots)
    found = _Found(shown, places)
    actions: list[Action] = []
    start = 0  # of the actions that have not been looked into
    for action, step in Timeline(shown, places, noted, noted_changes).actions(steps):
        actions.append(action)
        if step and _MAY_DECLARE.search(step.text):
            found.waiting += declared_in(step, action, shown)
        if len(actions) == start + _BATCH + REACH:
            found.look_into(actions, range(start, len(actions) - REACH))
            older = [one for one in actions[: -2 * REACH] if _matters_later(one)]
            actions = older[-_MOST_REMEMBERED:] + actions[-2 * REACH :]
            start = len(actions) - REACH
    found.look_into(actions, range(start, len(actions)))
    return found.reading()


def _matters_later(action: Action) -> bool:
    return bool(action.changes) or action.kind is Kind.USER or any(c.git for c in action.calls)


class _Found:
    def __init__(self, shown: ShownChecks, places: Places) -> None:
        self._shown, self._places = shown, places
        self.waiting: list[Declared] = []
        self._declared: dict[tuple[_Key, Outcome], list[Declared]] = {}
        self._inferred: dict[_Key, list[Candidate]] = {}

    def look_into(self, actions: Sequence[Action], new: range) -> None:
        if not new:
            return
        for candidate in find_candidates(actions, new, self._shown, self._places):
            self._inferred.setdefault(candidate.key, []).append(candidate)
        while self.waiting and self.waiting[0].action.position <= actions[new[-1]].position:
            declared = self.waiting.pop(0)
            same = self._declared.setdefault((declared.key, declared.outcome), [])
            del same[_MOST_KEPT - 1 :]
            same.append(declared)
            if declared.outcome is Outcome.CAUGHT:
                declared.fix = find_fix(declared, actions, self._shown, self._places)
            self._drop_rivals(declared, actions)
        fixes = [one.fix for group in self._inferred.values() for one in group]
        fixes += [one.fix for group in self._declared.values() for one in group]
        for change in chain.from_iterable(fixes):
            change.follow(actions)
        for candidates in self._inferred.values():
            candidates.sort(key=lambda one: (not one.stands, not one.certain))
            del candidates[_MOST_KEPT:]

    def _drop_rivals(self, declared: Declared, actions: Sequence[Action]) -> None:
        """The agent knows best which check a change was for, and a sign-off covers its turn.

        One that only raises a problem says less, so it leaves the turn's other fixes in doubt.
        """
        position, claimed = declared.action.position, [one.change for one in declared.fix]
        people = (one.position for one in actions if one.kind is Kind.USER)
        turn = range(max((start for start in people if start < position), default=0), position)
        is_sign_off = declared.action.kind is Kind.SAY and not declared.action.by_subagent
        is_raised = declared.outcome is Outcome.RAISED

        def is_covered(candidate: Candidate) -> bool:
            first = candidate.fix[0]
            return first.change in claimed or (is_sign_off and first.action.position in turn)

        for key, candidates in self._inferred.items():
            if is_raised and key != declared.key:
                for candidate in filter(is_covered, candidates):
                    candidate.finding = replace(candidate.finding, certain=False)
            elif is_raised or key != declared.key:
                candidates[:] = filterfalse(is_covered, candidates)

    def reading(self) -> Reading:
        caught = self._best_declared(Outcome.CAUGHT)
        inferred = {key: some[0] for key, some in self._inferred.items() if some and some[0].stands}
        findings = [_merged(caught.get(key), inferred.get(key)) for key in inferred | caught]
        reading = Reading(self._shown.shown(), sorted(findings, key=lambda finding: finding.at))
        for key, raised in self._best_declared(Outcome.RAISED).items():
            fixed = any(
                one.is_borne_out
                and one.action.position > raised.action.position
                and one.is_same_problem(raised)
                for one in self._declared.get((key, Outcome.CAUGHT), ())
            )
            (reading.raised_then_fixed if fixed else reading.raised).append(raised.finding())
        return reading

    def _best_declared(self, outcome: Outcome) -> dict[_Key, Declared]:
        """One for each check. The same words under two checks are one problem, for the first."""
        best: dict[_Key, Declared] = {}
        for (key, its_outcome), group in self._declared.items():
            one = max(group, key=lambda declared: declared.is_borne_out)
            is_repeat = one.note and any(one.note == other.note for other in best.values())
            if its_outcome is outcome and not is_repeat:
                best[key] = one
        return best


def _merged(declared: Declared | None, inferred: Candidate | None) -> Finding:
    """A declaration gives the note. What was inferred adds how the problem came to light."""
    if declared and inferred and (inferred.certain or declared.is_borne_out):
        said, seen = declared.finding(), inferred.finding
        links = (*seen.evidence, said.evidence[-1])
        note = said.note or seen.note
        return replace(seen, note=note, evidence=links, certain=True, declared=True, episode="")
    if declared:
        return declared.finding()
    assert inferred
    return inferred.finding
