"""Which of the dimensions that fire are printed in full, and which are only named.

The commit waits for this module, so it imports only `display`.
"""

from watchtower.checklist.display import HEADING, MOST_SHOWN, Section, render

# The most checks printed at once from rule files, which were not written to be short.
MOST_INCLUDED_CHECKS = 30
_MOST_NAMED = 8

# Of a rule file's dimension: whether it is always on, and the clients that load it themselves.
Loading = tuple[bool, tuple[str, ...]]


def listed_and_named(
    sections: list[Section], included: dict[str, Loading], client: str = ""
) -> tuple[list[Section], list[Section]]:
    """What `client` loads itself is in neither list."""
    listed, named = [], []
    room = MOST_INCLUDED_CHECKS
    for section in sections:
        name, _, checks = section
        if name not in included:
            listed.append(section)
        elif client in included[name][1]:
            continue
        elif included[name][0] or len(checks) > room:
            named.append(section)
        else:
            listed.append(section)
            room -= len(checks)
    return listed, named


def named_line(named: list[Section]) -> str:
    files = [
        f"{name} ({len(checks)} {'check' if len(checks) == 1 else 'checks'})"
        for name, _, checks in named[:_MOST_NAMED]
    ]
    rest = f" and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    return f"These rules also apply (`watchtower check --all` lists them): {', '.join(files)}{rest}"


def render_with_named(
    listed: list[Section],
    named: list[Section],
    closing: str,
    already_shown: list[str] | None = None,
    most: int = MOST_SHOWN,
) -> str:
    if not named:
        return render(listed, already_shown, most, closing)
    ending = f"{named_line(named)}\n{closing}"
    return render(listed, already_shown, most, ending) or f"{HEADING}\n\n{named_line(named)}\n"
