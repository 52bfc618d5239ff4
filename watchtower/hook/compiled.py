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
from watchtower.checklist.selection import Selection, Selector, set_bits

Compiled = tuple[Tables, list[Selector], list[Section]]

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
    tables, selectors, sections = compiled
    selection = Selection(selectors)
    alike: dict[int, int] = {}  # how many paths fire each combination of dimensions
    for matched, group in Automaton(tables).group(paths).items():
        combination = selection.fired(matched)
        alike[combination] = alike.get(combination, 0) + len(group)
    files = [0] * len(sections)
    for combination, count in alike.items():
        for index in set_bits(combination):
            files[index] += count
    fired = [index for index, count in enumerate(files) if count]
    return [sections[i] for i in sorted(fired, key=lambda i: rank(sections[i][1], files[i]))]


def _compile(source: bytes, name: str) -> Compiled | str:
    if sys.flags.no_site:
        import site

        site.main()
    from watchtower.checklist.load import BrokenChecklist, parse

    try:
        checklist = parse(source, name)
    except BrokenChecklist as error:
        return str(error)
    sections = [dimension.section for dimension in checklist.dimensions.values()]
    return checklist.tables, checklist.selectors, sections


def _save(cache: str, content: bytes) -> None:
    from contextlib import suppress
    from pathlib import Path

    from watchtower.files import write_atomically

    with suppress(OSError):  # slower without it, but no less right
        write_atomically(Path(cache), content)
