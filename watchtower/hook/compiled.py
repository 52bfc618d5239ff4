"""The checklist and its rule files in a form that loads without a parser.

It is cached until one of those files changes. Part of the lean path: see `lean`.
"""

import marshal
import os
import sys
import time

from watchtower import VERSION
from watchtower.checklist.automaton import Automaton, Tables
from watchtower.checklist.display import Section, rank
from watchtower.checklist.listing import Loading
from watchtower.checklist.location import Place, Stamp, find_checklist, find_files
from watchtower.checklist.selection import Condition, Selection, Selector, matching_paths

# The automaton; each dimension's selector and section; the conditions; the rule files' dimensions;
# and a warning for each rule file that was skipped.
Compiled = tuple[
    Tables, list[Selector], list[Section], dict[int, Condition], dict[str, Loading], list[str]
]
_Key = tuple[str, int, tuple[str, Stamp], dict[str, Stamp] | None]
_Cached = tuple[_Key, list[Place], dict[str, Stamp], Compiled | str]

DIFF_SECONDS = 0.05  # after this, a dimension with `contains` is shown for its paths alone

_SLOTS = 16  # so that worktrees seldom evict each other
_LAYOUT = 2
_COARSEST_FILE_TIME_NS = 2 * 10**9


def load_compiled(root: str, data_dir: str) -> Compiled | str | None:
    """None without a checklist; for a broken one, the message that says why."""
    checklist = find_checklist(root)
    if checklist is None:
        return None
    slot = sum(os.fsencode(os.path.abspath(root))) % _SLOTS
    cache = os.path.join(data_dir, "compiled", str(slot))
    try:
        with open(cache, "rb") as file:
            cached: _Cached = marshal.loads(file.read())
        cached_key, places, found, compiled = cached
        is_same = cached_key == _key(checklist, compiled, data_dir)
        if is_same and (not places or find_files(root, places) == found):
            return compiled
    except (OSError, EOFError, ValueError, TypeError):
        pass
    places, found, compiled = _compile(root)
    if all(map(_will_show_an_edit, (checklist[1], *found.values()))):
        _save(cache, marshal.dumps((_key(checklist, compiled, data_dir), places, found, compiled)))
    return compiled


def fired_sections(
    compiled: Compiled, paths: list[str], root: str | None = None, staged: bool = False
) -> list[Section]:
    """The dimensions that one change fires, most important first.

    `contains` is looked for in the uncommitted or `staged` lines at `root`; without one, ignored.
    """

    def changed_lines(asked: list[str]) -> dict[str, bytes]:
        from watchtower.git.lines import diff_lines, uncommitted_lines

        if root is None:
            return {}
        if staged:
            return diff_lines(root, ("--cached",), asked, DIFF_SECONDS)
        return uncommitted_lines(root, asked, DIFF_SECONDS)

    tables, selectors, sections, conditions = compiled[:4]
    fired = matching_paths(
        Automaton(tables), Selection(selectors), conditions, paths, changed_lines
    )
    ranks = {i: rank(sections[i][1], sum(map(len, groups.values()))) for i, groups in fired.items()}
    return [sections[index] for index in sorted(ranks, key=ranks.__getitem__)]


def sections_for_agent(compiled: Compiled, client: str) -> list[Section]:
    """Without the rule files that `client` loads itself, and those that are always on."""
    left_out = {
        name for name, (always, clients) in compiled[4].items() if always or client in clients
    }
    return [section for section in compiled[2] if section[0] not in left_out]


def _key(checklist: tuple[str, Stamp], compiled: Compiled | str, data_dir: str) -> _Key:
    """A setting can allow a link that was refused, so a warning lasts only as long as those do."""
    warned = isinstance(compiled, str) or compiled[5]
    settings = find_files(os.path.dirname(data_dir), [("config", "")]) if warned else None
    return VERSION, _LAYOUT, checklist, settings


def _will_show_an_edit(stamp: Stamp) -> bool:
    """Where file times are whole seconds, a second edit may leave the stamp as it is."""
    if isinstance(stamp, str) or stamp[1] % 10**9:
        return True
    return abs(time.time_ns() - stamp[1]) > _COARSEST_FILE_TIME_NS


def _compile(root: str) -> tuple[list[Place], dict[str, Stamp], Compiled | str]:
    if sys.flags.no_site:
        import site

        site.main()
    from pathlib import Path

    from watchtower.checklist import include
    from watchtower.checklist.load import BrokenChecklist, parse, read_checklist

    try:
        checklist = parse(*read_checklist(Path(root)))
    except BrokenChecklist as error:
        return [], {}, str(error)
    places = include.places(checklist.include)
    found = find_files(root, places)
    checklist = include.with_rule_files(checklist, Path(root), found)
    compiled = (
        checklist.tables,
        checklist.selectors,
        [dimension.section for dimension in checklist.dimensions.values()],
        checklist.conditions,
        checklist.loading,
        list(checklist.skipped.values()),
    )
    return places, found, compiled


def _save(cache: str, content: bytes) -> None:
    from contextlib import suppress
    from pathlib import Path

    from watchtower.files import write_atomically

    with suppress(OSError):  # slower without it, but no less right
        write_atomically(Path(cache), content)
