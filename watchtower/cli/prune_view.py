"""How `prune` prints candidates, checks and diffs."""

from rich.padding import Padding
from rich.text import Text

from watchtower.audit import wording
from watchtower.audit.candidates import Assessment, Candidate
from watchtower.audit.summary import Row
from watchtower.checklist.model import Checklist
from watchtower.cli.terminal import console, table
from watchtower.store.tallies import Tallies
from watchtower.text import counted, one_line

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def print_assessment(assessment: Assessment, tallies: Tallies, checklist: Checklist) -> None:
    if not assessment.sufficient:
        print(wording.too_few_runs(assessment.runs))
        return
    print_opening(assessment)
    for candidate in assessment.candidates:
        print_candidate(candidate, assessment.runs)
    print_set_aside(assessment)
    if assessment.orphans:
        console().print("\nOrphans: stats whose dimension has left the checklist", style="bold")
    for orphan in assessment.orphans:
        advice = wording.orphan_advice(orphan, tallies, checklist)
        print(f"  {one_line(orphan)} ({wording.history_of(orphan, tallies)}). {advice}")
    if assessment.candidates:
        print(
            "\nDecide with `watchtower prune` on a terminal, or `watchtower review NAME VERDICT`."
        )


def print_opening(assessment: Assessment) -> None:
    found = len(assessment.candidates)
    what = counted(found, "pruning candidate") if found else "Nothing to prune"
    order = ", strongest first" if found > 1 else ""
    print(f"{what} after {counted(assessment.runs, 'run')}{order}.")


def print_candidate(candidate: Candidate, runs: int, place: str = "") -> None:
    out = console()
    title = (candidate.target, "bold"), f" (severity: {candidate.dimension.severity})"
    out.print(Text.assemble("\n", place, *title, (f"  {', '.join(candidate.reasons)}", "yellow")))
    for line in (wording.numbers(candidate, runs), *wording.findings(candidate)):
        out.print(Padding.indent(line, 2))


def print_checks(row: Row) -> None:
    checks = table("#", "Check", "Shown", "Catches", numeric=("#", "Shown", "Catches"))
    for number, check in enumerate((check for check in row.checks if check.address), 1):
        checks.add_row(str(number), check.text, f"{check.shown:,}", f"{check.catches:,}")
    console().print("", Padding.indent(checks, 2), "", sep="")


def print_set_aside(assessment: Assessment) -> None:
    if lines := list(wording.set_aside(assessment)):
        console().print("", *lines, sep="\n")


def print_diff(lines: list[str]) -> None:
    for line in lines:
        indent = line[: len(line) - len(line[1:].lstrip(" "))]
        text = indent + one_line(line[len(indent) :])
        console().print(text, style=_DIFF_STYLES.get(line[:1]), soft_wrap=True)
