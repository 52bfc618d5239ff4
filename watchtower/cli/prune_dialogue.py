"""`prune` for a person: a list or, on a terminal, one question at a time."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import PurePath

import click
from rich.padding import Padding
from rich.text import Text

from watchtower import clock
from watchtower.audit import answers, verdicts
from watchtower.audit.edits import ChecklistFile, Edit, SourceFile
from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.globs import matches_by_glob
from watchtower.cli.common import open_store
from watchtower.cli.reading import assessment_of, checklist_to_judge, evidence_of
from watchtower.cli.status_screen import print_checks
from watchtower.cli.terminal import console
from watchtower.errors import WatchtowerError, warn
from watchtower.evidence import wording
from watchtower.evidence.assessment import Candidate
from watchtower.evidence.counting import Evidence
from watchtower.evidence.records import ListRecord
from watchtower.git.changes import tracked_paths
from watchtower.git.guard import Refused
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.text import counted, one_line

_VERDICTS = {
    "keep": "keep",
    "remove": "removed",
    "trim": "trimmed",
    "paths": "paths-fixed",
    "severity": "severity-changed",
}
_DIMENSION_MENU = "[k]eep, [r]emove, [t]rim, fix [p]aths, se[v]erity, [e]dit, [s]kip, [q]uit"
_RULE_FILE_MENU = "[k]eep, [r]emove its checks, [t]rim, [e]dit, [s]kip, [q]uit"
_CHECK_MENU = "[k]eep, [r]emove, [e]dit, [s]kip, [q]uit"
_ORPHAN_MENU = "[f]old into a dimension, [d]rop its stats, [s]kip, [q]uit"
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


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
        open_store(self.repo).ledger.append(new_events)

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
            title = (one_line(candidate.target), "bold"), f" ({wording.kind_of(candidate.record)})"
            out.print(Text.assemble("\n", *title, (f"  {', '.join(candidate.reasons)}", "yellow")))
            text = [candidate.check.text] if candidate.check else []
            for line in (*text, wording.numbers(candidate), *wording.findings(candidate)):
                out.print(Padding.indent(one_line(line), 2))
            if self.asks:
                self._settle(candidate)
        if lines := list(wording.set_aside(assessment)):
            out.print("", *lines, sep="\n")
        if offered and not self.asks:
            print("\nDecide with `watchtower prune` on a terminal, or with `watchtower review`.")

    def _settle(self, candidate: Candidate) -> None:
        menu = _DIMENSION_MENU if _is_in_yaml(candidate.record) else _RULE_FILE_MENU
        if not candidate.check:
            print_checks(candidate.checks)
        print()
        while (action := _choose(_CHECK_MENU if candidate.check else menu)) != "skip":
            try:
                if self._decide(candidate, action):
                    return
            except (WatchtowerError, Refused) as error:
                warn(str(error))

    def _decide(self, candidate: Candidate, action: str) -> bool:
        record, check, edit = candidate.record, candidate.check, None
        if action != "keep":
            edit = self._draft(candidate, action)
            for line in edit.diff():
                indent = line[: len(line) - len(line[1:].lstrip(" "))]
                text = indent + one_line(line[len(indent) :])
                console().print(text, style=_DIFF_STYLES.get(line[:1]), soft_wrap=True)
            if not click.confirm("Apply this edit?"):
                return False
        new_events: list[events.Event] = []
        at = clock.timestamp()
        if verdict := _VERDICTS.get(action):
            note = click.prompt("Note (optional)", default="", show_default=False)
            target = check.text if check else record.target
            new_events.append(verdicts.review_event(at, target, verdict, note, self.share))
        elif check and edit and (new := edit.new_wording(check)):
            new_events.append(events.link(at, record.target, check.text, record.target, new))
        with edit.applied() if edit else nullcontext():
            self._record(new_events)
        self.edited |= bool(edit)
        self._read_again()
        print(f"Recorded {verdict} for {candidate.target}." if verdict else "Saved.")
        return True

    def _draft(self, candidate: Candidate, action: str) -> Edit:
        record, checks = candidate.record, candidate.checks
        file = (ChecklistFile if _is_in_yaml(record) else SourceFile)(self.repo.root, record)
        if action == "edit":
            suffix = PurePath(record.file).suffix
            return file.with_content(click.edit(file.content, extension=suffix) or file.content)
        if action == "trim":
            typed = click.prompt("Checks to remove, such as 2 5-7")
            checks = [checks[number - 1] for number in answers.check_numbers(typed, len(checks))]
            if len(checks) == len(record.checks):
                raise WatchtowerError("a dimension needs one check; to drop them all, remove it")
        if action in ("remove", "trim"):
            return file.without_checks(checks)
        assert isinstance(file, ChecklistFile)
        if action == "severity":
            choices = click.Choice(SEVERITIES, case_sensitive=False)
            return file.with_severity(click.prompt("Severity", type=choices))
        return file.with_paths(_ask_globs(file.dimension.paths, tracked_paths(self.repo)))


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
