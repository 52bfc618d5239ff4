"""Which of the dimensions that fire are printed in full, and which are only named.

The commit waits for this module, so it imports only `display`.
"""

from watchtower.checklist.display import Section

# The most checks printed at once from rule files, which were not written to be short.
MOST_INCLUDED_CHECKS = 30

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


def named_line(named: list[Section], most: int = 8) -> str:
    files = [
        f"{name} ({len(checks)} check{'s' * (len(checks) != 1)})"
        for name, _, checks in named[:most]
    ]
    rest = f" and {len(named) - most} more" if len(named) > most else ""
    return f"Rules that also apply: {', '.join(files)}{rest}."
