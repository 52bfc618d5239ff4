"""The checklist as people and agents read it. The lens parses this form back.

The commit waits for this module, so it imports nothing.
"""

# A dimension's name, severity and quoted checks.
Section = tuple[str, str, tuple[str, ...]]

SEVERITIES = ("high", "moderate", "info")
HEADING = "## Change-Impact Checklist"
MOST_SHOWN = 10
SHOWN_EARLIER = "Shown earlier in this session, and still apply:"
CLOSING_LINE = (
    "If a check catches a bug, say so: `watchtower catch DIMENSION/N --note TEXT`, "
    "or the commit trailer `Caught-by: DIMENSION/N note`."
)


def rank(severity: str, matching_files: int) -> tuple[int, int]:
    return SEVERITIES.index(severity), -matching_files


def left_out_line(count: int) -> str:
    dimensions = "dimension" if count == 1 else "dimensions"
    return f"{count} more {dimensions} left out; `watchtower check --all` lists every one."


def render(
    sections: list[Section], already_shown: list[str] | None = None, most: int = MOST_SHOWN
) -> str:
    """The first `most` of the ranked `sections` in full, and `already_shown` by name only."""
    if not sections and not already_shown:
        return ""
    lines = [HEADING]
    for name, severity, checks in sections[:most]:
        lines += ["", f"### {name} (severity: {severity})", *(f"- {check}" for check in checks)]
    lines.append("")
    if len(sections) > most:
        lines.append(left_out_line(len(sections) - most))
    if already_shown:
        lines.append(f"{SHOWN_EARLIER} {', '.join(already_shown)}")
    return "\n".join([*lines, CLOSING_LINE, ""])
