"""What the agent itself says that a check caught or raised, and the changes that bear it out."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from watchtower.declarations import Declaration, Outcome, read_declarations
from watchtower.lens.findings import Finding
from watchtower.lens.inference import evidence
from watchtower.lens.inference.actions import Action, Change
from watchtower.lens.inference.checks import ShownCheck, ShownChecks
from watchtower.lens.inference.episodes import last
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.reverts import FollowedChange, takes_back
from watchtower.lens.inference.terms import Terms, stems, terms, topics
from watchtower.masking import masked_line
from watchtower.store.catches import NOTE_LIMIT
from watchtower.transcripts.shell import Call
from watchtower.transcripts.steps import Kind, Step

_MOST_CHANGES = 3  # behind one declaration


@dataclass(eq=False)
class Declared:
    key: tuple[str, str]  # the dimension and the quoted check
    check: ShownCheck | None  # None if the session had not been shown it
    outcome: Outcome
    note: str
    action: Action
    fix: list[FollowedChange] = field(default_factory=list)

    @property
    def is_borne_out(self) -> bool:
        if self.outcome is Outcome.RAISED:
            return self.check is not None
        return any(change.stands for change in self.fix)

    def is_same_problem(self, other: "Declared") -> bool:
        mine, theirs = stems(terms(self.note)), stems(terms(other.note))
        return self.key == other.key and 2 * len(mine & theirs) >= min(len(mine), len(theirs))

    def finding(self) -> Finding:
        chain = (
            [evidence.link("shown", self.check.first_showing, self.key[1])] if self.check else []
        )
        chain += evidence.fixed_links([change for change in self.fix if change.stands])
        words = self.action.text if self.action.calls else f"In the agent's message: {self.note}"
        chain.append(evidence.link("declared", self.action, words))
        step = self.action.id, self.action.at
        return Finding(*self.key, self.note, *step, self.is_borne_out, tuple(chain), declared=True)


def declared_in(step: Step, action: Action, shown: ShownChecks) -> Iterator[Declared]:
    """A command declares even if it was refused or failed: a sandbox often makes it so."""
    names = shown.checklist.dimensions
    if step.kind in (Kind.SAY, Kind.REPORT):
        found = read_declarations(step.text, names)
    else:
        found = [one for call in action.calls for one in _in_call(call, names)]
    for outcome, addresses, note in found:
        key = next(filter(None, map(shown.at_address, addresses)), None)
        key = key or (None if addresses else shown.quoted_in(note))
        if key and outcome is not Outcome.MISSED:
            yield Declared(key, shown.all.get(key), outcome, masked_line(note, NOTE_LIMIT), action)


def find_fix(
    declared: Declared, actions: Sequence[Action], shown: ShownChecks, places: Places
) -> list[FollowedChange]:
    """Of the changes made after the check was shown, those that the declaration is most about."""
    if not (check := declared.check):
        return []
    later = [action for action in actions if action.position > check.first_showing.position]
    note = topics(terms(declared.note))
    rated: list[tuple[float, Change, Action]] = []
    earlier: list[Change] = []
    person: Action | None = None
    for action in later:
        if action.kind is Kind.USER:
            person = action
        is_next_turn = person is not None and person.position > declared.action.position
        for change in action.changes or _possible_changes(action):
            score = len(note & change.subject) + shown.overlap(check, change.subject)
            # Once a person has spoken, a change that shares no word may be for another task.
            is_related = score > (1 if is_next_turn else 0) or (action.changes and not person)
            same_file = [one for one in earlier[-50:] if one.path == change.path]
            restores = change.restores and not action.commits
            if is_related and not any(restores or takes_back(change, one) for one in same_file):
                rated.append((score, change, action))
            earlier.append(change)
    rated.sort(key=lambda row: -row[0])
    best = [row for row in rated[:_MOST_CHANGES] if row[0] >= 0.8 * rated[0][0]]
    if not best or _person_found_it(note, [a for a in later if a.position < best[0][2].position]):
        return []
    return [FollowedChange(change, action, places) for _, change, action in best]


def _possible_changes(action: Action) -> list[Change]:
    """A generator or a package manager does not say which files it writes."""
    writers = [call for call in action.runs if call.generates or call.manages_packages]
    words = " ".join(word for call in writers for word in call.words)
    return [Change("", new=f"{words}\n{action.output}")] if writers and not action.failed else []


def _person_found_it(note: Terms, before_fix: list[Action]) -> bool:
    """A person described the problem, and the agent had not spoken of it since the showing."""
    about = stems(note)
    person = last(action for action in before_fix if action.kind is Kind.USER)
    if not person or "!problem" not in person.terms or len(about & person.terms) < 2:
        return False
    said = (one for one in before_fix if one.kind is Kind.SAY and one.position < person.position)
    told = (sentence for action in said for sentence in action.sentences)
    return not any(one.states_problem and len(about & one.terms) >= 2 for one in told)


def _in_call(call: Call, names: Collection[str]) -> list[Declaration]:
    if call.git == "commit":
        message = "\n".join([*call.words, call.here_document]).replace("\\n", "\n")
        return read_declarations(message.replace("--trailer=", "\n"), names)
    arguments = call.arguments_of("watchtower")
    if arguments[:1] != ["catch"] or not {"-h", "--help"}.isdisjoint(arguments):
        return []
    note, address = "", ""
    remaining = iter(arguments[1:])
    for argument in remaining:
        if argument.partition("=")[0] == "--note":
            note = argument.partition("=")[2] or next(remaining, "")
        elif not argument.startswith("-"):
            address = address or argument
    key = "Raised-by" if "--raised" in arguments else "Caught-by"
    return [one._replace(note=note) for one in read_declarations(f"{key}: {address}", names)]
