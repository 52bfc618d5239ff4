"""Chooses the checks that an agent has yet to see, words them and notes that it saw them.

Part of the lean path: see `lean`.
"""

import os
import time

from watchtower.checklist import showings
from watchtower.checklist.display import MOST_SHOWN, Section, render
from watchtower.hook.compiled import Compiled, fired_sections, sections_for_agent
from watchtower.hook.payload import Payload
from watchtower.hook.sign_off import sign_off_request
from watchtower.hook.worktree import Worktree

_MOST_BYTES = 9_500  # the clients cut what is over 10,000 characters, or bytes
_MOST_PATHS_PER_CALL = 200  # keeps a command line short enough for Windows


def unshown(worktree: Worktree, compiled: Compiled, payload: Payload) -> list[Section]:
    shown = {section[0] for _, _, section in showings.noted(worktree.data_dir, payload.session)}
    return [
        section
        for section in sections_for_agent(compiled, payload.client)
        if section[0] not in shown
    ]


def fired_among(
    wanted: list[Section], worktree: Worktree, compiled: Compiled, paths: list[str]
) -> list[Section]:
    """Most important first. Files that git ignores fire nothing."""
    names = {section[0] for section in wanted}

    def fired(paths: list[str], root: str | None) -> list[Section]:
        return [one for one in fired_sections(compiled, paths, root) if one[0] in names]

    # Git is asked only if the paths alone leave something to show.
    return fired(paths, None) and fired(_not_ignored(worktree, paths), worktree.root)


def _not_ignored(worktree: Worktree, paths: list[str]) -> list[str]:
    ignored: set[str] = set()
    for start in range(0, len(paths), _MOST_PATHS_PER_CALL):
        batch = [f"./{path}" for path in paths[start : start + _MOST_PATHS_PER_CALL]]
        # A tracked file is never ignored, but reading a large index to learn that is slow.
        if worktree.git("check-ignore", "--no-index", "--", *batch):
            listing = worktree.git("-c", "core.quotePath=false", "check-ignore", "--", *batch)
            ignored.update(os.fsdecode(listing).split("\n"))
    return [path for path in paths if f"./{path}" not in ignored]


def request_for_loaded_rules(
    worktree: Worktree, compiled: Compiled, payload: Payload, paths: list[str]
) -> str:
    """Names the rules that the client loads itself, which it does only when a file is read."""
    loaded = [
        one
        for one in compiled.sections
        if payload.client in compiled.loading.get(one[0], (False, ()))[1]
    ]
    if not loaded or payload.agent in showings.asked(worktree.data_dir, payload.session):
        return ""
    names = [section[0] for section in fired_among(loaded, worktree, compiled, paths)]
    settings = worktree.settings() if names else {}
    if not names or not shows_after_edit(settings):
        return ""
    request = sign_off_request(worktree.data_dir, payload.session, payload.agent, settings)
    return request and (
        f"The rules in {', '.join(names[:MOST_SHOWN])} apply to what you are changing, and count "
        "as checks; read any that you have not been given. "
        f"A rule's DIMENSION/N is its file and its place among that file's top-level list items; "
        f"you may quote the rule instead. {request}"
    )


def shows_after_edit(settings: dict[str, str]) -> bool:
    default = "false" if settings.get("quiet") == "true" else "true"
    return settings.get("afteredit", default) != "false"


def present(
    due: list[Section],
    introduction: str,
    hook: str,
    worktree: Worktree,
    payload: Payload,
    settings: dict[str, str],
) -> str:
    """As much of `due` as the client passes on whole. The other dimensions stay due."""
    closing = sign_off_request(worktree.data_dir, payload.session, payload.agent, settings)

    def text(sections: list[Section]) -> str:
        return f"{introduction}\n\n{render(sections, closing=closing)}"

    def fits(sections: list[Section]) -> bool:
        return len(text(sections).encode(errors="replace")) <= _MOST_BYTES

    sections, left_out = due[:MOST_SHOWN], ""
    while len(sections) > 1 and not fits(sections):
        sections.pop()
    while len(sections[0][2]) > 1 and not fits(sections):
        name, severity, checks = sections[0]
        sections[0] = name, severity, checks[:-1]
        left_out = "That dimension has more checks; `watchtower check` lists them.\n"
    # Noted first: what cannot be noted would be shown again at every call.
    showings.note(worktree.data_dir, payload.session, hook, sections, time.time(), worktree.root)
    return text(sections) + left_out
