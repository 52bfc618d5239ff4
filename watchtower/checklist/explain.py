"""The forms of a fired checklist other than the hook's: with reasons, as Markdown, as JSON."""

from itertools import islice

from watchtower.checklist.display import CLOSING_LINE, HEADING, Section, address, left_out_line
from watchtower.checklist.listing import named_line
from watchtower.checklist.model import Fired
from watchtower.text import counted, markdown_code, markdown_text, one_line

# GitHub refuses a comment of more than 65,536 characters. The rest is for the closing lines.
MAX_MARKDOWN_BYTES = 60_000

_PATHS_NAMED = 5
_LONGEST_PATH_SHOWN = 200


def nothing_applies(files: int) -> str:
    return f"No checks apply to {counted(files, 'changed file')}." if files else "No changes."


def as_json(fired: Fired) -> dict[str, object]:
    dimension = fired.dimension
    name, severity, checks = dimension.section
    matches = [
        {"path": path, "glob": dimension.spelling(glob).text}
        for path, glob in sorted(fired.matches.items())
    ]
    fields: dict[str, object] = {
        "name": name,
        "severity": severity,
        "checks": checks,
        "matches": matches,
    }
    if dimension.included:
        fields |= {"file": dimension.file, "form": dimension.form, "always_on": dimension.always_on}
    return fields


def reasons(fired: list[Fired], every_path: bool, has_diff: bool) -> str:
    lines = [""]
    for one in fired:
        dimension = one.dimension
        if dimension.always_on:
            folder = dimension.paths[0].removesuffix("**")
            lines.append(f"{dimension.name} applies to every change{folder and f' in {folder}'}")
            continue
        lines.append(f"{dimension.name} applies because")
        named = sorted(one.matches.items())[: None if every_path else _PATHS_NAMED]
        lines += [
            f"  {one_line(path)} matches {one_line(dimension.spelling(glob).text)}"
            for path, glob in named
        ]
        if rest := len(one.matches) - len(named):
            lines.append(f"  and {rest:,} more (--all lists them)")
        if texts := one_line(" or ".join(dimension.contains)):
            holds = "and its changed lines hold" if has_diff else "and a real change must also hold"
            lines.append(f"  {holds} {texts}")
        if globs := one_line(" or ".join(dimension.unless_changed)):
            lines.append(f"  and no changed path matches {globs}")
    return "\n".join([*lines, ""])


def as_markdown(listed: list[Fired], named: list[Section], files: int, most: int) -> str:
    """For a pull request comment or a job summary."""
    lines = [HEADING, ""]
    room, shown = MAX_MARKDOWN_BYTES, 0
    for one in listed[:most]:
        section = _task_list(one, room)
        if not section:
            break
        lines += section
        room -= _size(section)
        shown += 1
    if len(listed) > shown:
        lines += [left_out_line(len(listed) - shown), ""]
    if named:
        lines += [markdown_text(one_line(named_line(named), 1_000), keep_code=True), ""]
    return "\n".join([*lines, CLOSING_LINE if listed or named else nothing_applies(files), ""])


def _task_list(fired: Fired, room: int) -> list[str]:
    """With as many of the checks as fit; nothing if none does."""
    name, severity = fired.dimension.name, fired.dimension.severity
    paths = islice(sorted(fired.matches), _PATHS_NAMED)
    named = [markdown_code(one_line(path, _LONGEST_PATH_SHOWN)) for path in paths]
    rest = len(fired.matches) - len(named)
    heading = f"### {markdown_text(name, keep_code=True)} (severity: {severity})"
    changed = ["", f"Changed: {', '.join(named)}{f' and {rest:,} more' if rest else ''}", ""]
    room -= _size([heading, *changed])
    boxes = []
    for number, check in enumerate(fired.dimension.checks, 1):
        text = markdown_text(check.text, keep_code=True)
        box = f"- [ ] [{check.tag}] {text} ({markdown_text(address(name, number))})"
        if (room := room - _size([box])) < 0:
            break
        boxes.append(box)
    if cut := len(fired.dimension.checks) - len(boxes):
        changed = ["", f"{counted(cut, 'more check')} left out for lack of room.", *changed]
    return [heading, *boxes, *changed] if boxes else []


def _size(lines: list[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)
