"""Finds the printed checklist in text, however a hook manager indented, prefixed or coloured it."""

import re
from dataclasses import dataclass

from watchtower.checklist.display import CLOSING_LINE, HEADING, SHOWN_EARLIER
from watchtower.lens.inference.places import Places
from watchtower.text import one_line
from watchtower.transcripts import shell
from watchtower.transcripts.steps import Kind, Step

SEVERITY_MARK = "(severity:"

_DIMENSION = re.compile(r"### (.{1,200}?) \(severity: \w+\)")
_RUNS_COMMANDS = re.compile("commit|bash|shell|terminal|exec|output|stdin", re.IGNORECASE)
_QUOTED_LINE = re.compile(r"[-+]#|\s*\d+[\t→]|\S*\d:#")  # of a diff, a listing or a search
_CHECK = re.compile(r"[-*] (?:\[[ x]\] )?(\[(?:run|review)\] .+?)(?: \([^()]+/\d+\))?$")


@dataclass(frozen=True)
class Printed:
    sections: dict[str, tuple[str, ...]]  # each dimension with its quoted checks
    named: list[str]  # dimensions said to have been shown earlier
    rest: str  # the text around the checklist


def may_hold_checklist(text: str) -> bool:
    return SEVERITY_MARK in text or SHOWN_EARLIER in text


def is_showing(step: Step, places: Places) -> bool:
    """Whether a checklist in `step` was put before the agent, for this repository.

    A file, a diff, a search result or a summary that merely contains one is no showing.
    """
    if step.kind is Kind.COMMAND:
        calls = shell.parse(step.text, step.cwd)
        printers = [one for one in calls if one.git == "commit" or one.arguments_of("watchtower")]
        if not printers and not any(_quotes(call) for call in calls if not call.piped):
            printers = [call for call in calls if call.is_run or call.git]
        return bool(printers) and all(places.holds(call.folder) for call in printers)
    if step.kind is Kind.TOOL and not _RUNS_COMMANDS.search(step.text.partition(" ")[0]):
        return False
    return step.kind in (Kind.TOOL, Kind.CONTEXT, Kind.SAY, Kind.USER) and places.holds(step.cwd)


def _quotes(call: shell.Call) -> bool:
    return call.views_files or call.program in ("curl", "wget", "gh", "glab")


def parse(text: str) -> Printed:
    sections: dict[str, list[str]] = {}
    named: list[str] = []
    rest = []
    checks: list[str] | None = None
    for raw in text.split("\n"):
        if SEVERITY_MARK in raw and (heading := _DIMENSION.search(one_line(raw))):
            checks = []
            if not _QUOTED_LINE.match(raw):
                sections[heading[1]] = checks
        elif checks is not None and (check := _CHECK.search(one_line(raw))):
            checks.append(check[1])
        elif SHOWN_EARLIER in raw:
            named += one_line(raw).partition(SHOWN_EARLIER)[2].strip().split(", ")
        elif HEADING not in raw and CLOSING_LINE not in raw:
            rest.append(raw)
            if checks and raw.strip():
                checks = None
    whole = {name: tuple(checks) for name, checks in sections.items() if checks}
    return Printed(whole, named, "\n".join(rest))
