"""The forms of a fired checklist other than the hook's: with reasons, as Markdown, as JSON."""

import re
from itertools import islice

from watchtower.checklist.display import CLOSING_LINE, HEADING, left_out_line
from watchtower.checklist.model import Fired
from watchtower.text import counted, markdown_text, one_line

_PATHS_NAMED = 5
_CODE_SPAN = re.compile(r"(`[^`]+`)")
_MENTION = re.compile(r"(?<!\w)@(?=\w)")


def nothing_applies(files: int) -> str:
    return f"No checks apply to {counted(files, 'changed file')}." if files else "No changes."


def as_json(fired: Fired) -> dict[str, object]:
    name, severity, checks = fired.dimension.section
    matches = [{"path": path, "glob": glob} for path, glob in sorted(fired.matches.items())]
    return {"name": name, "severity": severity, "checks": checks, "matches": matches}


def reasons(fired: list[Fired], every_path: bool) -> str:
    lines = [""]
    for one in fired:
        lines.append(f"{one.dimension.name} applies because")
        named = sorted(one.matches.items())[: None if every_path else _PATHS_NAMED]
        lines += [f"  {one_line(path)} matches {one_line(glob)}" for path, glob in named]
        if rest := len(one.matches) - len(named):
            lines.append(f"  and {rest:,} more (--all lists them)")
    return "\n".join([*lines, ""])


def as_markdown(fired: list[Fired], files: int, most: int) -> str:
    """For a pull request comment or a job summary."""
    lines = [HEADING, ""]
    for one in fired[:most]:
        lines.append(f"### {_inert(one.dimension.name)} (severity: {one.dimension.severity})")
        lines += [f"- [ ] [{check.tag}] {_inert(check.text)}" for check in one.dimension.checks]
        named = [_code(path) for path in islice(sorted(one.matches), _PATHS_NAMED)]
        rest = len(one.matches) - len(named)
        lines += ["", f"Changed: {', '.join(named)}{f' and {rest:,} more' if rest else ''}", ""]
    if len(fired) > most:
        lines += [left_out_line(len(fired) - most), ""]
    return "\n".join([*lines, CLOSING_LINE if fired else nothing_applies(files), ""])


def _inert(text: str) -> str:
    """Literal text that notifies nobody. A check's `code` stays code, which is literal too."""
    if "``" in text:
        return _MENTION.sub("@\u200b", markdown_text(text))
    parts = _CODE_SPAN.split(text)
    for index, part in enumerate(parts[::2]):
        escaped = _MENTION.sub("@\u200b", markdown_text(part))
        parts[2 * index] = part.replace(part.strip(), escaped, 1) if escaped else part
    return "".join(parts)


def _code(text: str) -> str:
    line = one_line(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"
