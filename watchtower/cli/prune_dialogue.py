"""`prune` for a person: a list or, on a terminal, one question at a time."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

import click
from rich.padding import Padding
from rich.text import Text

from watchtower import clock
from watchtower.audit import answers, verdicts
from watchtower.audit.edits import ChecklistFile, Edit, SourceFile
from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.globs import matches_by_glob
from watchtower.checklist.triggers import Trigger
from watchtower.cli.reading import assessment_of, checklist_to_judge, evidence_of
from watchtower.cli.status_screen import print_checks
from watchtower.cli.terminal import console, print_diff
from watchtower.errors import WatchtowerError, warn
from watchtower.evidence import wording
from watchtower.evidence.assessment import KEEPS_MISSING, Candidate
from watchtower.evidence.model import Evidence
from watchtower.evidence.records import ListRecord
from watchtower.git import guard
from watchtower.git.changes import tracked_paths
from watchtower.git.repo import Repo
from watchtower.history.drafts import unused_name, with_dimension
from watchtower.store import events
from watchtower.store.store import Store
from watchtower.text import counted, one_line

_VERDICTS = {
    "keep": "keep",
    "remove": "removed",
    "trim": "trimmed",
    "paths": "paths-fixed",
    "severity": "severity-changed",
}
_ORPHAN_MENU = "[f]old into a dimension, [d]rop its stats, [s]kip, [q]uit"


class _Quit(Exception):
    pass


@dataclass
class Dialogue:
    repo: Repo
    evidence: Evidence  # read again after every answer that changes it
    team: bool
    share: bool
    asks: bool
    edited: bool = False

    def run(self) -> None:
        with suppress(_Quit):
            for orphan in list(self.evidence.orphans):
                self._settle_orphan(orphan)
            self._settle_candidates()
        if self.edited:
            print("\nThe checklist has changed; commit it when you are ready.")

    def _record(self, new_events: list[events.Event]) -> None:
        Store(self.repo).ledger.append(new_events)

    def _read_again(self) -> None:
        self.evidence = evidence_of(self.repo, checklist_to_judge(self.repo), self.team)

    def _settle_orphan(self, orphan: str) -> None:
        if self.asks and verdicts.was_removed(orphan, self.evidence.tallies):
            return
        print(f"No longer in the checklist: {verdicts.orphan_advice(orphan, self.evidence)}")
        likely = verdicts.likely_new_name(orphan, self.evidence)
        while self.asks and (action := _choose(_ORPHAN_MENU)) != "skip":
            new = click.prompt("Into", default=likely).strip() if action == "fold" else None
            try:
                self._record(verdicts.fold_events(clock.timestamp(), orphan, new, self.evidence))
            except WatchtowerError as error:
                warn(str(error))
            else:
                self._read_again()
                print(f"Folded into {new}." if new else "Dropped. The ledger keeps its history.")
                break
        print()

    def _settle_candidates(self) -> None:
        out, assessment = console(), assessment_of(self.repo, self.evidence)
        print(wording.headline(assessment))
        offered = [*assessment.candidates, *assessment.offers]
        for candidate in filter(None, (one.in_today(self.evidence) for one in offered)):
            title = (one_line(candidate.target), "bold"), wording.label(candidate)
            out.print(Text.assemble("\n", *title, (f"  {', '.join(candidate.reasons)}", "yellow")))
            text = [one_line(candidate.check.text, 300)] if candidate.check else []
            for line in (*text, *wording.numbers(candidate), *wording.findings(candidate)):
                out.print(Padding.indent(one_line(line), 2))
            if self.asks:
                self._settle(candidate)
        if lines := list(wording.set_aside(assessment)):
            out.print("", *lines, sep="\n")
        if offered and not self.asks:
            print("\nDecide with `watchtower prune` on a terminal, or with `watchtower review`.")

    def _settle(self, candidate: Candidate) -> None:
        if not (candidate.check or candidate.problem):
            print_checks(candidate.checks)
        print()
        while (action := _choose(_menu(candidate))) != "skip":
            try:
                if self._decide(candidate, action):
                    return
            except (WatchtowerError, guard.Refused) as error:
                warn(str(error))

    def _decide(self, candidate: Candidate, action: str) -> bool:
        record, check, at = candidate.record, candidate.check, clock.timestamp()
        edits: list[Edit] = []
        new_events: list[events.Event] = []
        if action != "keep":
            file = (ChecklistFile if _is_in_yaml(record) else SourceFile)(self.repo.root, record)
            edits = [self._draft(file, candidate, action)]
            if action == "edit" and check and (new := file.new_wording(edits[0], check)):
                new_events.append(events.link(at, record.target, check.text, record.target, new))
            if action == "narrow" and candidate.trigger:
                edits = self._with_narrower(edits[0], candidate.trigger)
            print_diff([line for edit in edits for line in edit.diff()])
            if not click.confirm("Apply this edit?"):
                return False
        # A repaired problem is gone, and a verdict would only hide the others in its file.
        verdict = None if edits and candidate.problem else _VERDICTS.get(action)
        if verdict:
            note = click.prompt("Note (optional)", default="", show_default=False)
            target = check.text if check else record.target
            new_events.append(events.review(at, target, verdict, note, self.share))
        # The verdict goes first: a lost edit shows in the file, but a lost verdict would not.
        with ExitStack() as stack:
            for edit in reversed(edits):
                stack.enter_context(edit.applied())
            self._record(new_events)
        self.edited |= bool(edits)
        self._read_again()
        print(f"Recorded {verdict} for {one_line(candidate.target)}." if verdict else "Saved.")
        return True

    def _draft(self, file: SourceFile, candidate: Candidate, action: str) -> Edit:
        record, checks, problem = candidate.record, candidate.checks, candidate.problem
        if action == "edit":
            suffix = PurePath(record.file).suffix
            return file.with_content(click.edit(file.content, extension=suffix) or file.content)
        if action == "fix" and problem:
            spelled = record.dimension.spelling(problem.glob).text if record.dimension else ""
            return file.with_glob(spelled or problem.glob, problem.line, problem.replacement[0])
        if action == "trim":
            typed = click.prompt("Checks to remove, such as 2 5-7")
            checks = [checks[number - 1] for number in answers.check_numbers(typed, len(checks))]
            if len(checks) == len(record.checks):
                raise WatchtowerError("a dimension needs one check; to drop them all, remove it")
        if action == "severity" and isinstance(file, ChecklistFile):
            choices = click.Choice(SEVERITIES, case_sensitive=False)
            return file.with_severity(click.prompt("Severity", type=choices))
        if action == "paths" and isinstance(file, ChecklistFile):
            return file.with_paths(_ask_globs(file.dimension.paths, tracked_paths(self.repo)))
        return file.without_checks(checks)

    def _with_narrower(self, removal: Edit, trigger: Trigger) -> list[Edit]:
        """The check leaves its list, and becomes a dimension that fires on its identifiers."""
        root, name = self.repo.root, self.evidence.checklist.file
        taken = [*self.evidence.dimensions, *self.evidence.orphans]
        new = replace(trigger.narrowed, name=unused_name(trigger.narrowed.name, taken))
        if removal.name == name:
            return [replace(removal, content=with_dimension(removal.content, new))]
        source = guard.read(root, name)
        return [Edit(root, name, source, with_dimension(source, new)), removal]


def _menu(candidate: Candidate) -> str:
    problem, record = candidate.problem, candidate.record
    is_whole = not (candidate.check or problem)
    has_paths = _is_in_yaml(record) and not candidate.check
    entries = {
        "[k]eep": True,
        "[n]arrow": candidate.trigger,
        "[f]ix as suggested": problem and problem.glob and len(problem.replacement) == 1,
        "[r]emove": is_whole or (candidate.check and KEEPS_MISSING not in candidate.reasons),
        "[t]rim": is_whole,
        "fix [p]aths": has_paths,
        "se[v]erity": has_paths and is_whole,
        "[e]dit": True,
    }
    return ", ".join([*filter(entries.get, entries), "[s]kip", "[q]uit"])


def _is_in_yaml(record: ListRecord) -> bool:
    return bool(record.dimension and not record.dimension.included)


def _ask_globs(current: tuple[str, ...], tracked: list[str]) -> list[str]:
    print(f"Now: {answers.as_typed(current)}")
    suggested = answers.as_typed(answers.suggested_globs(current, tracked))
    globs = answers.globs(click.prompt("Globs, with spaces between", default=suggested or None))
    matches = matches_by_glob(globs, tracked)
    for glob in globs:
        print(f"  {one_line(glob)} matches {counted(len(matches.get(glob, ())), 'tracked file')}")
    return globs


def _choose(menu: str) -> str:
    while not (action := answers.choice(click.prompt(menu, default="s"), menu)):
        print("Type one of the letters in brackets.")
    if action == "quit":
        raise _Quit
    return action
