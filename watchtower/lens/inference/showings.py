"""Which checks a session was shown: printed, in the checklist file, or in a loaded rule file."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from watchtower.checklist import display
from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.model import Checklist, Dimension
from watchtower.lens.inference.places import Places
from watchtower.text import one_line
from watchtower.transcripts.shell import Call
from watchtower.transcripts.steps import Kind, Step

_SEVERITY_MARK = "(severity:"
_DIMENSION = re.compile(r"### (.{1,400}?) \(severity: \w+\)")
_CHECK = re.compile(r"[-*] (?:\[[ x]\] )?(\[(?:run|review)\] .+)")
_OUR_OTHER_LINES = (display.HEADING, "DIMENSION/N")
_QUOTED_LINE = re.compile(r"[-+]#|\s*\d+[\t→]|\S*\d:#")  # of a diff, a listing or a search
_RUNS_COMMANDS = re.compile("commit|bash|shell|terminal|exec|output|stdin", re.IGNORECASE)
_NOT_LETTERS = re.compile(r"[\W\d_]+")

Sections = dict[str, tuple[str, ...]]  # each dimension with its quoted checks


class Printed(NamedTuple):
    sections: Sections
    named: list[str]  # dimensions said to have been shown earlier
    rest: str  # the text around the checklist


def parse_printed(text: str) -> Printed | None:
    """The checklist in `text`, however a hook manager indented, prefixed or coloured it."""
    if _SEVERITY_MARK not in text and display.SHOWN_EARLIER not in text:
        return None
    sections: dict[str, list[str]] = {}
    named, rest = [], []
    name, checks = "", None
    for raw in text.split("\n"):
        if _SEVERITY_MARK in raw and (heading := _DIMENSION.search(one_line(raw))):
            name, checks = heading[1], list[str]()
            if not _QUOTED_LINE.match(raw):
                sections[name] = checks
        elif checks is not None and (check := _CHECK.search(one_line(raw))):
            checks.append(re.sub(rf" \({re.escape(name)}/\d+\).*", "", check[1]))
        elif display.SHOWN_EARLIER in raw:
            named += one_line(raw).partition(display.SHOWN_EARLIER)[2].strip().split(", ")
        elif not any(line in raw for line in _OUR_OTHER_LINES):
            rest.append(raw)
            if checks and raw.strip():
                checks = None
    whole = {name: tuple(checks) for name, checks in sections.items() if checks}
    return Printed(whole, named, "\n".join(rest))


def is_put_before_agent(step: Step, calls: Sequence[Call], places: Places) -> bool:
    """Whether a checklist in `step` was printed for this repository.

    A file, a diff, a search result or a summary that merely contains one is no showing.
    """
    if step.kind is Kind.COMMAND:
        printers = [one for one in calls if one.git == "commit" or one.arguments_of("watchtower")]
        if not printers and not any(_quotes(call) for call in calls if not call.piped):
            printers = [call for call in calls if call.is_run or call.git]
        return bool(printers) and all(places.holds(call.folder) for call in printers)
    if step.kind is Kind.TOOL and not _RUNS_COMMANDS.search(step.text.partition(" ")[0]):
        return False
    return step.kind in (Kind.TOOL, Kind.CONTEXT, Kind.SAY, Kind.USER) and places.holds(step.cwd)


def read_in_files(
    step: Step, calls: Sequence[Call], checklist: Checklist, places: Places
) -> Sections:
    """The checks that came before the agent as part of the file in which they are written."""
    text = step.text if step.kind is Kind.RULES else step.output
    if step.kind is Kind.COMMAND:
        viewers = [call for call in calls if call.views_files]
        names = [call.resolve(name) for call in viewers for name in call.operands]
        if viewers and "severity:" in text and "qa-dimensions.yaml" in text:  # among many files
            names.append(viewers[0].resolve("qa-dimensions.yaml"))
    else:
        names = [step.path] if step.kind in (Kind.READ, Kind.RULES) else []
    paths = {path for name in names if (path := places.relative(name))}
    written = (one for path in paths for one in _written_in(path, checklist))
    dimensions = [one for one in written if one.included or step.kind is not Kind.RULES]
    if not dimensions:
        return {}
    text = letters.__wrapped__(text)  # too large to keep
    found = {
        one.name: tuple(check.quoted for check in one.checks if letters(check.text)[:60] in text)
        for one in dimensions
    }
    return {name: checks for name, checks in found.items() if checks}


@lru_cache(maxsize=2000)
def letters(text: str) -> str:
    """What is left of a check's text whatever the quoting, line breaks and line numbers."""
    return _NOT_LETTERS.sub("", text).casefold()


def _written_in(path: str, checklist: Checklist) -> Iterator[Dimension]:
    if path in LOCATIONS or ("*" in path and any(fnmatchcase(one, path) for one in LOCATIONS)):
        yield from (one for one in checklist.dimensions.values() if not one.included)
    elif checklist.rule_files:
        names = [name for name, file in checklist.rule_files.items() if path in (name, *file.links)]
        yield from (one for one in checklist.dimensions.values() if one.file in names)


def _quotes(call: Call) -> bool:
    return call.views_files or call.program in ("curl", "wget", "gh", "glab")
