"""`prune` on a terminal: one question at a time, and no edit without a yes."""

from contextlib import AbstractContextManager, nullcontext, suppress

import click

from watchtower import clock
from watchtower.audit import answers, wording
from watchtower.audit.candidates import assess
from watchtower.audit.edits import ChecklistFile, Edit
from watchtower.audit.orphans import likely_new_name, was_removed
from watchtower.audit.places import matches_by_glob
from watchtower.audit.summary import summarise
from watchtower.audit.verdicts import fold_event, review_event
from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.load import load, locate
from watchtower.checklist.model import Dimension
from watchtower.cli import prune_view
from watchtower.cli.common import open_store
from watchtower.cli.evidence import read_tallies
from watchtower.errors import WatchtowerError, warn
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line

_VERDICTS = {
    "keep": "keep",
    "remove": "removed",
    "trim": "trimmed",
    "paths": "paths-fixed",
    "severity": "severity-changed",
}
_CANDIDATE_MENU = "[k]eep, [r]emove, [t]rim, fix [p]aths, se[v]erity, [s]kip, [q]uit"
_ORPHAN_MENU = "[f]old into a dimension, [d]rop its stats, [s]kip, [q]uit"


class _Quit(Exception):
    pass


class Dialogue:
    def __init__(self, repo: Repo, team: bool, tracked: list[str]) -> None:
        self._repo, self._team, self._tracked = repo, team, tracked
        self._store = open_store(repo)
        self._recorded: list[str] = []

    def run(self, orphans: list[str]) -> None:
        with suppress(_Quit):
            # Orphans go first: until one is folded, its new name seems never to have fired.
            for orphan in orphans:
                self._settle_orphan(orphan)
            self._settle_candidates()
        if set(self._recorded) - {"keep"}:
            print("\nThe checklist has changed; commit it when you are ready.")

    def _settle_orphan(self, orphan: str) -> None:
        tallies, checklist = read_tallies(self._repo, self._team), load(self._repo.root)
        if orphan not in tallies.dimensions or was_removed(orphan, tallies):
            return
        likely = likely_new_name(orphan, tallies, checklist)
        history = wording.history_of(orphan, tallies)
        print(f"{one_line(orphan)} has stats ({history}), but is no longer in the checklist.")
        if likely:
            print(f"It was probably renamed to {likely}.")
        while (action := _choose(_ORPHAN_MENU)) != "skip":
            new = click.prompt("Into", default=likely).strip() if action == "fold" else None
            try:
                self._store.record([fold_event(clock.timestamp(), orphan, new, tallies, checklist)])
            except WatchtowerError as error:
                warn(str(error))
            else:
                print(f"Folded into {new}." if new else "Dropped. The ledger keeps its history.")
                break
        print()

    def _settle_candidates(self) -> None:
        tallies, checklist = read_tallies(self._repo, self._team), load(self._repo.root)
        assessment = assess(tallies, checklist, self._tracked, clock.today())
        rows = {row.name: row for row in summarise(tallies, checklist, clock.today()).rows}
        prune_view.print_opening(assessment)
        for number, candidate in enumerate(assessment.candidates, 1):
            place = f"{number}/{len(assessment.candidates)}  "
            prune_view.print_candidate(candidate, assessment.runs, place)
            prune_view.print_checks(rows[candidate.target])
            self._settle(candidate.dimension)
        prune_view.print_set_aside(assessment)

    def _settle(self, dimension: Dimension) -> None:
        while (action := _choose(_CANDIDATE_MENU)) != "skip":
            try:
                if self._decide(dimension, action):
                    return
            except WatchtowerError as error:
                warn(str(error))

    def _decide(self, dimension: Dimension, action: str) -> bool:
        applying: AbstractContextManager[None] = nullcontext()
        if action != "keep":
            file = ChecklistFile(locate(self._repo.root))
            file.require_unchanged(dimension)
            edit = self._draft(file, dimension, action)
            prune_view.print_diff(edit.diff(file.path.relative_to(self._repo.root).as_posix()))
            if not click.confirm("Apply this edit?"):
                return False
            applying = file.applying(edit)
        note = click.prompt("Note (optional)", default="", show_default=False)
        verdict = review_event(clock.timestamp(), dimension.name, _VERDICTS[action], note)
        with applying:
            self._store.ledger.append([verdict])
        self._store.tallies()  # brings the totals up to date
        self._recorded.append(action)
        print(f"Recorded {_VERDICTS[action]} for {dimension.name}.")
        return True

    def _draft(self, file: ChecklistFile, dimension: Dimension, action: str) -> Edit:
        name = dimension.name
        if action == "remove":
            return file.without_dimension(name)
        if action == "trim":
            typed = click.prompt("Checks to remove, such as 2 5-7")
            return file.without_checks(name, answers.check_numbers(typed, len(dimension.checks)))
        if action == "severity":
            choices = click.Choice(SEVERITIES, case_sensitive=False)
            return file.with_severity(name, click.prompt("Severity", type=choices))
        return file.with_paths(name, self._ask_globs(dimension))

    def _ask_globs(self, dimension: Dimension) -> list[str]:
        print(f"Now: {answers.as_typed(dimension.paths)}")
        suggested = answers.as_typed(answers.suggested_globs(dimension.paths, self._tracked))
        globs = answers.globs(click.prompt("Globs, with spaces between", default=suggested or None))
        matches = matches_by_glob(globs, self._tracked)
        for glob in globs:
            print(
                f"  {one_line(glob)} matches {counted(len(matches.get(glob, ())), 'tracked file')}"
            )
        return globs


def _choose(menu: str) -> str:
    while not (action := answers.choice(click.prompt(menu, default="s"), menu)):
        print("Type one of the letters in brackets.")
    if action == "quit":
        raise _Quit
    return action
