"""The events that bring the ledger into line with one reading of a session."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from watchtower import clock
from watchtower.lens.findings import Finding, Reading
from watchtower.lens.matching import catch_id, is_from, sightings
from watchtower.lens.views import Claim, Credit, View, credit_of
from watchtower.store import events
from watchtower.store.catches import (
    PENDING,
    PRIVATE_FIELDS,
    RAISED,
    RECORDED,
    WITHDRAWN,
    Catch,
    CatchFields,
    Evidence,
)
from watchtower.store.declarations import superseded
from watchtower.store.events import Event
from watchtower.store.tallies import Tallies


@dataclass(frozen=True)
class Reconciler:
    session: str
    reading: Reading
    view: View
    family: list[View]
    now: str

    def catch_events(self, tallies: Tallies) -> Iterator[Event]:
        unmatched = tallies.catches | {k: c for k, c in tallies.dropped.items() if c.kind != RAISED}
        found = {(finding.dimension, finding.check) for finding in self.reading.findings}
        for finding in self.reading.findings:
            others = found - {(finding.dimension, finding.check)}  # two dimensions can share a text
            free = (c for c in unmatched.values() if (c.dimension, c.check) not in others)
            known = [unmatched.pop(c.id) for c in sightings(finding, self.session, self.view, free)]
            if not known:
                yield from self._create(finding)
            elif known[0].id not in tallies.dropped:
                yield from self._change(known[0], self._revised(known[0], finding))
                yield from self._merge(known[0], known[1:])
        for catch in unmatched.values():
            if catch.id not in tallies.dropped and self._no_longer_holds(catch):
                yield from self._change(catch, self._withdrawn(catch))

    def raised_events(self, tallies: Tallies) -> Iterator[Event]:
        """A raised problem rests on the agent's word, and stands until the session fixes it."""
        fixed = self.reading.raised_then_fixed
        for finding in (*self.reading.raised, *fixed):
            identity = events.digest(RAISED, finding.step_id, finding.dimension, finding.check)
            same_check = (one for one in tallies.raised.values() if one.check == finding.check)
            known = next(
                (c for c in same_check if c.id == identity or self.session in c.sessions), None
            )
            problem = known or Catch(identity, "", "", "", source="", kind=RAISED)
            fields = CatchFields(sessions=list(dict.fromkeys([*problem.sessions, self.session])))
            if not known:
                fields.update(CatchFields(dimension=finding.dimension, check=finding.check))
                fields.update(CatchFields(source="declared", note=finding.note, date=_day(finding)))
                fields["evidence"] = _evidence(finding)
            if finding in fixed and problem.state != WITHDRAWN:
                link = Evidence(
                    role="withdrawn", at=self.now, text="The session went on to fix it."
                )
                fields["evidence"] = [*_evidence(finding), link]
                fields["state"] = WITHDRAWN
            elif finding.certain and problem.state == PENDING:
                fields["state"] = RECORDED
            if identity not in tallies.dropped and not problem.decided:
                yield from self._change(problem, fields)

    def _create(self, finding: Finding) -> Iterator[Event]:
        if not self._is_overruled(finding):
            blank = Catch(catch_id(finding), finding.dimension, finding.check, "", source="")
            fields = CatchFields(dimension=blank.dimension, check=blank.check)
            fields.update(self._described(blank, finding))
            fields["sessions"] = [self.session]
            yield events.catch(self.now, blank.id, **fields)

    def _change(self, catch: Catch, fields: CatchFields) -> Iterator[Event]:
        if changed := _differences(catch, fields):
            yield events.catch(self.now, catch.id, catch.kind, **changed)

    def _merge(self, kept: Catch, others: list[Catch]) -> Iterator[Event]:
        for other in others:
            if other.state in (RECORDED, PENDING) and not other.decided:
                yield events.catch(self.now, other.id, **superseded(kept.id, self.now))

    def _revised(self, catch: Catch, finding: Finding) -> CatchFields:
        fields = CatchFields(sessions=list(dict.fromkeys([*catch.sessions, self.session])))
        if not self._may_revise(catch, finding):
            return fields
        described = self._described(catch, finding)
        if catch.decided:
            return fields | {"evidence": described["evidence"], "details": described["details"]}
        return fields | described

    def _may_revise(self, catch: Catch, finding: Finding) -> bool:
        if catch.decided:
            return not catch.details
        held, offered = _credit_held(catch), _credit_offered(catch, finding)
        if offered < held:
            return self._may_weaken(catch)
        if self._is_overruled(finding):
            return False
        if offered > held:
            return True
        if catch.source == "judged" and catch.details.get("episode") in (None, finding.episode):
            return False  # the judge has answered this very question
        return catch.details.get("by") in (None, self.session)

    def _is_overruled(self, finding: Finding) -> bool:
        """Another view saw all that this one did and more, or saw the same fix fall."""
        claim, mine = self.view.claim(finding), self.view.steps
        return any(
            mine < other.steps
            or (not other.steps <= mine and other.credit(claim.check) < credit_of(finding))
            for other in self.family
            if other.witnessed(claim)
        )

    def _may_weaken(self, catch: Catch) -> bool:
        """Only new steps can count against a catch, and only in a view that saw it happen."""
        if "steps" in catch.details:
            claim = Claim(catch.check, catch.details["at"], frozenset(catch.details["steps"]))
        elif catch.forgotten and (catch.source != "declared" or catch.state == RECORDED):
            claim = Claim(catch.check, self.view.shown.get(catch.check, 0), frozenset())
        else:
            return False  # a bare declaration, which waits for a fix or a person
        offered = max(
            (credit_of(f) for f in self.reading.findings if f.check == catch.check), default=0
        )
        return self.view.witnessed(claim) and not any(
            self.view.steps <= other.steps and other.credit(claim.check) > offered
            for other in self.family
        )

    def _no_longer_holds(self, catch: Catch) -> bool:
        standing = not catch.decided and _credit_held(catch) > Credit.NONE
        return standing and is_from(catch, self.session, self.view) and self._may_weaken(catch)

    def _withdrawn(self, catch: Catch) -> CatchFields:
        text = "The session went on, and no longer shows a fix that stands."
        return {
            "state": WITHDRAWN,
            "evidence": [*catch.evidence, {"role": "withdrawn", "at": self.now, "text": text}],
            "details": catch.details | {"credit": Credit.NONE, "episode": ""},
        }

    def _described(self, catch: Catch, finding: Finding) -> CatchFields:
        """What somebody declared keeps its source, its words and its place in the evidence."""
        declared = catch.source == "declared"
        stated = [link for link in catch.evidence if link["role"] == "declared"]
        links = [link for link in _evidence(finding) if not (stated and link["role"] == "declared")]
        credit = _credit_offered(catch, finding)
        # No judge can supply the fix that a declaration lacks.
        judgeable = credit == Credit.DOUBTFUL and not (declared or finding.declared)
        return {
            "state": RECORDED if credit == Credit.CERTAIN else PENDING,
            "source": "declared" if declared or finding.declared else "inferred",
            "date": _day(finding),
            "note": catch.note if declared and catch.note else finding.note,
            "evidence": [*links, *stated],
            "details": {
                "by": self.session,
                "at": finding.at,
                "steps": sorted(self.view.claim(finding).steps),
                "credit": credit,
                "episode": finding.episode if judgeable else "",
            },
        }


def _differences(catch: Catch, fields: CatchFields) -> CatchFields:
    """Those of `fields` that would make a difference. What was forgotten is not written again."""
    changed = {
        name: value
        for name, value in fields.items()
        if value != getattr(catch, name) and not (catch.forgotten and name in PRIVATE_FIELDS)
    }
    return cast(CatchFields, changed)


def _evidence(finding: Finding) -> list[Evidence]:
    return [
        Evidence(role=link.role, at=clock.timestamp(link.at), text=link.text)
        for link in finding.evidence
    ]


def _day(finding: Finding) -> str:
    return clock.timestamp(finding.at)[:10]


def _credit_held(catch: Catch) -> int:
    """What the lens itself last made of the catch, whatever a judge then said."""
    by_state = {RECORDED: Credit.CERTAIN, PENDING: Credit.DOUBTFUL}.get(catch.state, Credit.NONE)
    otherwise = Credit.DOUBTFUL if catch.source == "judged" else by_state
    return int(catch.details.get("credit", otherwise))


def _credit_offered(catch: Catch, finding: Finding) -> Credit:
    """A declaration that the transcript does not show still names the check; a fix confirms it."""
    named_elsewhere = catch.source == "declared" and not finding.declared
    fixed = any(link.role == "fixed" for link in finding.evidence)
    return Credit.CERTAIN if named_elsewhere and fixed else credit_of(finding)
