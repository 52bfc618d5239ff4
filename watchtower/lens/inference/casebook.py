"""Gathers what each stretch yields, and settles on one finding for each check at the end."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from watchtower.lens.findings import Finding
from watchtower.lens.inference import retelling
from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.attention import Stretch
from watchtower.lens.inference.board import Board, ShownCheck
from watchtower.lens.inference.cutting import episodes_of
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.notes import excerpt
from watchtower.lens.inference.standing import Standing
from watchtower.lens.inference.verdicts import CERTAIN, Verdict, backing, verdicts

_MOST_CASES = 4  # of one check and certainty; the later ones stand in if the first is reverted
_DECLARED_FIX = range(-40, 9)  # steps from a declaration to the fix behind it

_Key = tuple[str, str]  # a dimension and a quoted check


@dataclass(eq=False)
class _Case:
    finding: Finding
    fix: list[Act]

    @property
    def stands(self) -> bool:
        return not self.fix[0].undone and 2 * sum(c.undone for c in self.fix) <= len(self.fix)


class Casebook:
    def __init__(self, board: Board, standing: Standing) -> None:
        self._board, self._standing = board, standing
        self._cases: dict[_Key, list[_Case]] = {}
        self._declared: dict[_Key, Finding] = {}  # each as it is if no fix bears it out
        # The changes that the agent itself gave to a check.
        self._claimed: WeakKeyDictionary[Act, _Key] = WeakKeyDictionary()

    def study(self, stretch: Stretch) -> None:
        acts = stretch.acts
        for episode in episodes_of(acts, stretch.start):
            if not self._standing.takes_back_a_fix(episode.fix):
                for verdict in verdicts(episode, self._board):
                    self._file(verdict)
        for index in range(stretch.start, len(acts)):
            for dimension, number, note in acts[index].declarations:
                if quoted := self._board.addressed(dimension, number):
                    self._declare((dimension, quoted), note, acts, index)

    def findings(self) -> list[Finding]:
        settled = (self._settle(key) for key in self._cases | self._declared)
        return sorted(filter(None, settled), key=lambda finding: finding.at)

    def _file(self, verdict: Verdict) -> None:
        cases = self._cases.setdefault((verdict.check.dimension, verdict.check.quoted), [])
        alike = sum(case.stands and case.finding.certain == verdict.certain for case in cases)
        if alike < _MOST_CASES:
            cases.append(_Case(retelling.finding_of(verdict), verdict.fix))
            self._standing.keep(verdict.fix)
        for fallen in [case for case in cases if not case.stands][:-_MOST_CASES]:
            cases.remove(fallen)

    def _declare(self, key: _Key, note: str, acts: list[Act], index: int) -> None:
        act, check = acts[index], self._board.find(*key)
        evidence = [retelling.link("shown", check.showing, check.quoted)] if check else []
        evidence.append(retelling.link("declared", act, act.text))
        story = retelling.retell(acts[max(0, index - 7) : index + 3], key[0])
        note = excerpt(note)
        declared = Finding(*key, note, act.id, act.at, False, tuple(evidence), True, story)
        self._declared.setdefault(key, declared)
        if check and (episode := self._bearing_out(check, note, acts, act)):
            inferred = (case.fix for case in self._cases.get(key, ()) if case.fix[0] in episode.fix)
            fix = next(inferred, episode.fix)
            self._file(Verdict(episode, check, fix, certain=True))
            if len(episode.fix) == 1 or fix is not episode.fix:
                self._claimed.update(dict.fromkeys(fix, key))

    def _bearing_out(
        self, check: ShownCheck, note: str, acts: list[Act], declaring: Act
    ) -> Episode | None:
        key = check.dimension, check.quoted
        rated = [
            (backing(episode, check, note, self._board), episode)
            for episode in episodes_of(acts, 0)
            if episode.fix[0].position - declaring.position in _DECLARED_FIX
            and any(self._claimed.get(change, key) == key for change in episode.fix)
        ]
        strength, episode = max(rated, key=lambda row: row[0], default=(-1, None))
        return episode if strength >= CERTAIN else None

    def _settle(self, key: _Key) -> Finding | None:
        declared = self._declared.get(key)
        standing = [
            case.finding
            for case in self._cases.get(key, ())
            if case.stands and any(self._claimed.get(change, key) == key for change in case.fix)
        ]
        found = max(standing, key=lambda finding: finding.certain, default=None)
        if not (found and declared):
            return found or declared
        evidence = (*found.evidence, declared.evidence[-1])
        return replace(found, note=declared.note or found.note, evidence=evidence, declared=True)
