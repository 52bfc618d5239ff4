"""Turns a session's steps into actions, with each showing at the point where the agent saw it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from watchtower.checklist.display import SHOWN_EARLIER
from watchtower.checklist.showings import Changed, Noted
from watchtower.lens.inference.actions import Action, clip
from watchtower.lens.inference.changes import ChangeReader
from watchtower.lens.inference.checks import ShownChecks
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.showings import is_put_before_agent, parse_printed, read_in_files
from watchtower.transcripts import shell
from watchtower.transcripts.steps import Kind, Step

_LONGEST_COMMAND = 50_000  # characters
_TO_DO_LISTS = ("TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "update_plan")
_MAY_CHANGE_FILES = {Kind.EDIT, Kind.COMMAND, Kind.TOOL}
_ONLY_LOOKS = {Kind.READ, Kind.SEARCH}
_FROM_THE_CLIENT = {Kind.CONTEXT, Kind.RULES}


class Timeline:
    def __init__(
        self,
        shown: ShownChecks,
        places: Places,
        noted: Sequence[Noted],
        noted_changes: Iterable[Changed],
    ) -> None:
        self._shown, self._places = shown, places
        self._noted = deque(sorted(noted, key=lambda one: one[0]))
        self._changes = ChangeReader(places, noted_changes)
        self._printed_at: dict[str, float] = {}
        self._position = 0

    def actions(self, steps: Iterable[Step]) -> Iterator[tuple[Action, Step | None]]:
        """Each action, with the whole step that it was cut from if there is one."""
        waiting: list[Step] = []  # what hooks added to the results of the model's latest reply
        reply = ""
        for step in steps:
            if step.kind is Kind.CONTEXT:
                waiting += [step] if len(waiting) < 100 else []
                continue
            # The calls of one reply were all written before the model saw any result.
            if (waiting or self._noted) and not (step.reply and step.reply == reply):
                yield from self._hook_showings(waiting, until=step.began or step.at)
                waiting = []
            reply = step.reply or (reply if step.kind is Kind.RULES else "")
            if action := self._action(step):
                yield action, step
        yield from self._hook_showings(waiting, until=float("inf"))

    def _hook_showings(self, steps: list[Step], until: float) -> Iterator[tuple[Action, None]]:
        """Those in the transcript, then those that it lost and only the hook's notes have."""
        for step in steps:
            if (action := self._action(step)) and action.shows:
                yield action, None
        while self._noted and self._noted[0][0] <= until:
            at, hook, _ = self._noted[0]
            sections = {}
            while self._noted and self._noted[0][0] == at:
                name, _, checks = self._noted.popleft()[2]
                if self._printed_at.get(name, 0) < at - 1:
                    sections[name] = checks
            if sections:
                action = Action(Kind.CONTEXT, f"{hook}@{at:.3f}", at, self._position)
                self._position += 1
                self._shown.add(action, sections, printed=True)
                yield action, None

    def _action(self, step: Step) -> Action | None:
        """None for a step that works outside the repository, or only keeps the client's books."""
        kind, places = step.kind, self._places
        # What a file holds is compared and never quoted, so less of it is kept.
        output = step.output[:700] if kind is Kind.READ else clip(step.output)
        action = Action(
            kind,
            step.id,
            step.at,
            self._position,
            clip(step.text),
            output,
            step.failed,
            bool(step.agent),
        )
        calls: Sequence[shell.Call] = ()
        if kind is Kind.COMMAND:
            calls = shell.parse(step.text[:_LONGEST_COMMAND], step.cwd)
            action.calls = [call for call in calls if places.holds(call.folder)]
        if kind in _MAY_CHANGE_FILES and (changes := self._changes.read(step, calls)):
            action.changes = changes
            self._shown.note_changes(changes)
        text = step.output or step.text
        if "severity:" in text or SHOWN_EARLIER in text or self._shown.checklist.rule_files:
            self._find_showings(action, step, calls)
        if kind in _ONLY_LOOKS:
            path = places.relative(step.path or step.cwd)
            action.text, is_kept = action.text or path or "", path is not None
        elif kind in _MAY_CHANGE_FILES:
            is_tool = kind is Kind.TOOL and not step.text.startswith(_TO_DO_LISTS)
            is_kept = is_tool or bool(action.calls or action.changes)
        else:
            is_kept = kind not in _FROM_THE_CLIENT or bool(action.shows)
        self._position += is_kept or kind is Kind.RULES
        return action if is_kept else None

    def _find_showings(self, action: Action, step: Step, calls: Sequence[shell.Call]) -> None:
        in_output = step.kind in (Kind.COMMAND, Kind.TOOL)
        if printed := parse_printed(step.output if in_output else step.text):
            # The checks' own words must not be taken for the agent's, or for a tool's complaint.
            setattr(action, "output" if in_output else "text", clip(printed.rest))
            if is_put_before_agent(step, calls, self._places):
                self._shown.add(action, printed.sections, printed=True)
                action.shows |= frozenset(printed.named)
                self._printed_at.update(dict.fromkeys(printed.sections, step.at))
        elif sections := read_in_files(step, calls, self._shown.checklist, self._places):
            for dimension in sections if step.kind is Kind.RULES else ():
                self._shown.note_loaded(dimension, step.text)
            self._shown.add(action, sections, printed=False)
            action.output = ""  # nor is the file a tool's complaint
