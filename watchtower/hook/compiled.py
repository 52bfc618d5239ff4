"""The checklist in a form that loads without PyYAML, cached by its exact bytes.

Part of the lean path: see `lean`.
"""

import marshal
import os
import sys

from watchtower import VERSION
from watchtower.checklist.automaton import Automaton, Tables
from watchtower.checklist.display import Section, rank
from watchtower.checklist.location import LOCATIONS, MAX_BYTES

# The tables, and for each dimension the positions that include and exclude a path.
Compiled = tuple[Tables, list[tuple[Section, int, int]]]

_SLOTS = 16  # so that worktrees with different checklists seldom evict each other


def load_compiled(root: str, data_dir: str) -> Compiled | str | None:
    """None without a checklist; for a broken one, the message that says why."""
    name = next((name for name in LOCATIONS if os.path.isfile(os.path.join(root, name))), None)
    if name is None:
        return None
    with open(os.path.join(root, name), "rb") as file:
        source = file.read(MAX_BYTES + 1)
    key = VERSION, name, source
    cache = os.path.join(data_dir, "compiled", str(len(source) % _SLOTS))
    try:
        with open(cache, "rb") as file:
            cached: tuple[object, Compiled | str] = marshal.loads(file.read())
        if cached[0] == key:
            return cached[1]
    except (OSError, EOFError, ValueError, TypeError, LookupError):
        pass
    compiled = _compile(source, name)
    _save(cache, marshal.dumps((key, compiled)))
    return compiled


def fired_sections(compiled: Compiled, paths: list[str]) -> list[Section]:
    """The dimensions that apply, most important first."""
    tables, dimensions = compiled
    sizes = [(matched, len(group)) for matched, group in Automaton(tables).group(paths).items()]
    fired = [
        (section, sum(n for matched, n in sizes if matched & included and not matched & excluded))
        for section, included, excluded in dimensions
    ]
    fired.sort(key=lambda pair: rank(pair[0][1], pair[1]))
    return [section for section, files in fired if files]


def _compile(source: bytes, name: str) -> Compiled | str:
    if sys.flags.no_site:
        import site

        site.main()
    from watchtower.checklist.load import BrokenChecklist, parse

    try:
        checklist = parse(source, name)
    except BrokenChecklist as error:
        return str(error)
    selectors = [(one.section, paths, exclude) for one, paths, exclude in checklist.selectors]
    return checklist.tables, selectors


def _save(cache: str, content: bytes) -> None:
    from contextlib import suppress
    from pathlib import Path

    from watchtower.files import write_atomically

    with suppress(OSError):  # slower without it, but no less right
        write_atomically(Path(cache), content)
