"""Makes an act of each step that works in the repository."""

from watchtower.lens.inference.acts import Act, clip
from watchtower.lens.inference.declarations import declared_in
from watchtower.lens.inference.places import Places, is_shipped
from watchtower.lens.inference.printed import may_hold_checklist
from watchtower.transcripts import shell
from watchtower.transcripts.steps import Kind, Step

_LONGEST_COMMAND = 20_000  # characters
_MOST_DRAFTS = 200
_TO_DO_LISTS = ("TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "update_plan")
_ON_FILES = {Kind.EDIT, Kind.READ, Kind.SEARCH}


def act_of(step: Step, position: int, places: Places) -> Act | None:
    """None for a step that works outside the repository, or only keeps the client's books."""
    kind = step.kind
    if kind is Kind.TOOL and step.text.startswith(_TO_DO_LISTS):
        return None
    if kind is Kind.CONTEXT and not may_hold_checklist(step.text):
        return None
    act = Act(kind, step.id, step.at, position, clip(step.text), clip(step.output), step.failed)
    if kind is Kind.COMMAND:
        return _with_calls(act, step, places)
    if kind not in _ON_FILES:
        return act
    path = places.relative(step.path or step.cwd)
    if path is None:
        return None
    act.paths = (path,)
    if kind is Kind.EDIT:
        act.old, act.new = clip(step.old), clip(step.new)
        act.changes = not step.failed and is_shipped(path)
    return act


class Drafts:
    """The text of files that the session wrote whole, so that writing one anew shows a change."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def follow(self, change: Act) -> None:
        for path in change.paths:
            known = self._texts.pop(path, None)
            if change.kind is Kind.COMMAND:
                continue
            if not change.old:
                change.old, self._texts[path] = known or "", change.new
            elif known is not None and change.old in known:
                self._texts[path] = clip(known.replace(change.old, change.new, 1))
        if len(self._texts) > _MOST_DRAFTS:
            del self._texts[next(iter(self._texts))]


def _with_calls(act: Act, step: Step, places: Places) -> Act | None:
    command = step.text[:_LONGEST_COMMAND]
    calls = shell.parse(command, step.cwd)
    act.calls = [call for call in calls if places.holds(call.folder)]
    act.commits = any(call.git == "commit" for call in act.calls)
    if act.commits or "catch" in command:
        act.declarations = declared_in(command, act.calls, step.failed)
    written = [path for call in calls for path in call.written]
    if act.calls:
        written += shell.scripted_writes(act.text, act.calls[0].folder)
    if written:
        inside = map(places.relative, written)
        act.paths = tuple(path for path in inside if path is not None and is_shipped(path))[:100]
        act.changes = bool(act.paths)
    return act if act.calls or act.changes else None
