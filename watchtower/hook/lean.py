"""The only Python that a commit waits for: it prints the checklist for the staged paths.

The shim starts it with `-I -S`. Importing `re`, `json`, `pathlib` or `typing` would each add
about as much as the rest of the hook takes, so this module and those it imports use none of
them, not even `contextlib.suppress`. A test pins the list.
"""

import os
import sys
import time

from watchtower.checklist import showings
from watchtower.checklist.display import CLOSING_LINE, MOST_SHOWN
from watchtower.checklist.listing import listed_and_named, render_with_named
from watchtower.checklist.location import Listings
from watchtower.hook.compiled import fired_sections, load_compiled

NOTICE_FILE = "notice"  # a warning from the detached process, which has nobody to tell


def main() -> None:
    """Stdin: the value of `watchtower.quiet`, then the paths, each ending in NUL.

    Pathspecs and git's listing of them may follow, each after one more NUL.
    """
    try:
        quiet, _, rest = os.fsdecode(sys.stdin.buffer.read()).partition("\0")
        paths, *search = ("\0" + rest).split("\0\0")
        listings = {tuple(search[0].split("\0")): search[1]} if len(search) == 2 else {}
        _show(sys.argv[2], list(filter(None, paths.split("\0"))), listings, quiet.strip() == "true")
    except Exception as error:
        _warn(f"the checklist was skipped ({error!r}); run `watchtower doctor`")
    os._exit(0)  # skips the interpreter's clean-up


def _show(data_dir: str, paths: list[str], listings: Listings, quiet: bool) -> None:
    compiled = load_compiled(".", data_dir, listings)
    if isinstance(compiled, str):
        _warn(f"CHECKLIST BROKEN, nothing shown or counted: {compiled}")
        return
    _pass_on_notice(os.path.join(data_dir, NOTICE_FILE))
    if compiled is None:
        return
    if skipped := compiled.skipped:
        more = f" ({len(skipped) - 1} more: `watchtower validate`)" if skipped[1:] else ""
        _warn(skipped[0] + more)
    if quiet:
        return
    fired = fired_sections(compiled, paths, ".", staged=True)
    sections, named = listed_and_named(fired, compiled.loading, showings.current_client())
    session = showings.current_session(data_dir) if sections else None
    earlier = {section for _, _, section in showings.noted(data_dir, session)} if session else set()
    fresh = [section for section in sections if section not in earlier]
    again = [section[0] for section in sections if section in earlier]
    closing = _closing(data_dir, session) if fresh else ""
    sys.stdout.buffer.write(render_with_named(fresh, named, closing, again).encode())
    sys.stdout.buffer.flush()
    try:
        if session and fresh:
            showings.note(
                data_dir, session, "pre-commit", fresh[:MOST_SHOWN], time.time(), os.getcwd()
            )
        elif fresh:
            _note_printed(data_dir, [section[0] for section in fresh[:MOST_SHOWN]])
    except OSError:
        return  # post-commit gives the one warning about a folder that cannot be written


def _note_printed(data_dir: str, names: list[str]) -> None:
    """What a person was shown. Post-commit cannot tell, since `--no-verify` skips this hook."""
    folder = os.path.join(data_dir, "printed")
    os.makedirs(folder, exist_ok=True)
    with open(os.path.join(folder, str(os.getpid())), "wb") as file:
        file.write("\n".join(names).encode(errors="replace"))


def _closing(data_dir: str, session: str | None) -> str:
    """An agent is asked to sign off, once. Anyone else is offered the command and the trailer."""
    if not session:
        return CLOSING_LINE
    if showings.asked(data_dir, session):
        return ""
    from watchtower.hook.sign_off import sign_off_request
    from watchtower.hook.worktree import Worktree

    settings = Worktree(".", os.path.dirname(data_dir)).settings()
    try:
        return sign_off_request(data_dir, session, "", settings) or CLOSING_LINE
    except OSError:
        return CLOSING_LINE


def _pass_on_notice(path: str) -> None:
    try:
        with open(path, "rb") as file:
            notice = file.read().decode(errors="replace")
        os.unlink(path)
    except OSError:
        return
    _warn(notice)


def _warn(message: str) -> None:
    os.write(2, f"watchtower: {message}\n".encode(errors="replace"))
