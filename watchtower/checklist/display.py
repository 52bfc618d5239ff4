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
SIGN_OFF_REQUEST = (
    "End your final message with one line for each thing that you fixed or added because a check "
    "pointed to it, be it code, a test, a doc or a changelog line: `Caught-by: DIMENSION/N`, then "
    "a plain sentence that tells the user what would have been wrong or missing. Name one check "
    "for each problem. Use `Raised-by:` instead for a real problem that you leave for the user to "
    "decide. Write no line for a check that found nothing, for work that was asked for, or for a "
    "problem that you knew of before you saw the check."
)


def rank(severity: str, matching_files: int) -> tuple[int, int]:
    return SEVERITIES.index(severity), -matching_files


def left_out_line(count: int) -> str:
    dimensions = "dimension" if count == 1 else "dimensions"
    return f"{count} more {dimensions} left out; `watchtower check --all` lists every one."


def address(dimension: str, number: int) -> str:
    return f"{dimension}/{number}"


def render(
    sections: list[Section],
    already_shown: list[str] | None = None,
    most: int = MOST_SHOWN,
    closing: str = CLOSING_LINE,
) -> str:
    """The first `most` of the ranked `sections` in full, and `already_shown` by name only."""
    if not sections and not already_shown:
        return ""
    lines = [HEADING]
    for name, severity, checks in sections[:most]:
        lines += ["", f"### {name} (severity: {severity})"]
        lines += [f"- {check} ({address(name, n)})" for n, check in enumerate(checks, 1)]
    lines.append("")
    if len(sections) > most:
        lines.append(left_out_line(len(sections) - most))
    if already_shown:
        lines.append(f"{SHOWN_EARLIER} {', '.join(already_shown)}")
    return "\n".join([*lines, closing]).rstrip("\n") + "\n"
