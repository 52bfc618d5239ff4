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
from watchtower.checklist.location import (
    Listings,
    Place,
    Stamp,
    find_checklist,
    find_files,
    pathspecs_for,
)
from watchtower.checklist.selection import Condition, Selection, Selector, matching_paths

# The arguments of `Compiled`, which `marshal` can store; or the message for a broken checklist.
_Stored = (
    tuple[
        Tables, list[Selector], list[Section], dict[int, Condition], dict[str, Loading], list[str]
    ]
    | str
)
_Key = tuple[str, int, tuple[str, Stamp], dict[str, Stamp] | None]
_Cached = tuple[_Key, list[Place], dict[str, Stamp], _Stored]

DIFF_SECONDS = 0.05  # after this, a dimension with `contains` is shown for its paths alone

_SLOTS = 16  # so that worktrees seldom evict each other
_LAYOUT = 2
_COARSEST_FILE_TIME_NS = 2 * 10**9


class Compiled:
    """These parts of a `Checklist`."""

    def __init__(
        self,
        tables: Tables,
        selectors: list[Selector],
        sections: list[Section],
        conditions: dict[int, Condition],
        loading: dict[str, Loading],
        skipped: list[str],
    ) -> None:
        self.tables, self.selectors, self.sections = tables, selectors, sections
        self.conditions, self.loading, self.skipped = conditions, loading, skipped


def load_compiled(
    root: str, data_dir: str, listings: Listings | None = None
) -> Compiled | str | None:
    """None without a checklist; for a broken one, the message that says why."""
    checklist = find_checklist(root)
    stored = _cached_or_compiled(root, data_dir, checklist, listings) if checklist else None
    return Compiled(*stored) if isinstance(stored, tuple) else stored


def _cached_or_compiled(
    root: str, data_dir: str, checklist: tuple[str, Stamp], listings: Listings | None
) -> _Stored:
    slot = sum(os.fsencode(os.path.abspath(root))) % _SLOTS
    cache = os.path.join(data_dir, "compiled", str(slot))
    try:
        with open(cache, "rb") as file:
            cached: _Cached = marshal.loads(file.read())
        cached_key, places, found, compiled = cached
        is_same = cached_key == _key(checklist, compiled, data_dir)
        if is_same and (not places or find_files(root, places, listings=listings) == found):
            return compiled
    except (OSError, EOFError, ValueError, TypeError):
        pass
    places, found, compiled = _compile(root)
    if all(map(_will_show_an_edit, (checklist[1], *found.values()))):
        _save(cache, marshal.dumps((_key(checklist, compiled, data_dir), places, found, compiled)))
        lines = "".join(f"{pathspec}\n" for pathspec in pathspecs_for(root, places))
        _save(os.path.join(data_dir, "compiled", "pathspecs"), os.fsencode(lines))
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

    automaton, selection = Automaton(compiled.tables), Selection(compiled.selectors)
    fired = matching_paths(automaton, selection, compiled.conditions, paths, changed_lines)
    sections = compiled.sections
    ranks = {
        index: rank(sections[index][1], sum(len(group) for _, group in groups))
        for index, groups in fired.items()
    }
    return [sections[index] for index in sorted(ranks, key=ranks.__getitem__)]


def sections_for_agent(compiled: Compiled, client: str) -> list[Section]:
    """Without the rule files that `client` loads itself, and those that are always on."""
    left_out = {
        name for name, (always, clients) in compiled.loading.items() if always or client in clients
    }
    return [section for section in compiled.sections if section[0] not in left_out]


def _key(checklist: tuple[str, Stamp], stored: _Stored, data_dir: str) -> _Key:
    """A setting can allow a link that was refused, so a warning lasts only as long as those do."""
    warned = isinstance(stored, str) or stored[-1]
    settings = find_files(os.path.dirname(data_dir), [("config", "")]) if warned else None
    return VERSION, _LAYOUT, checklist, settings


def _will_show_an_edit(stamp: Stamp) -> bool:
    """Where file times are whole seconds, a second edit may leave the stamp as it is."""
    if isinstance(stamp, str) or stamp[1] % 10**9:
        return True
    return abs(time.time_ns() - stamp[1]) > _COARSEST_FILE_TIME_NS


def _compile(root: str) -> tuple[list[Place], dict[str, Stamp], _Stored]:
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
