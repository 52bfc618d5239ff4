"""Stop: hands an agent that has not committed the checks for the files it changed."""

import json
import os
import time
from pathlib import Path

from watchtower.checklist import showings
from watchtower.checklist.display import MOST_SHOWN, Section, render
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo, split_paths
from watchtower.hook.compiled import Compiled, fired_sections, load_compiled
from watchtower.hook.payload import read_payload
from watchtower.hook.progress import Progress, progress_path
from watchtower.transcripts.sessions import Session, session_by_id

SETTING = "watchtower.stopHook"
_INTRODUCTION = (
    "This repository's checklist has checks for the files you changed. "
    "Before you finish, go through those that apply.\n\n"
)
_MOST_CHARACTERS = 9_500  # beyond 10,000 the clients pass on only a preview


def main(arguments: list[str]) -> None:
    payload = read_payload()
    if payload is None or payload.continuing:
        return
    repos = list(filter(_is_wanted, payload.repositories()))
    session = repos and session_by_id(payload.session, Path(payload.transcript).expanduser())
    if not session:
        return
    for repo in repos:
        if due := _due(repo, session):
            count = _how_many_fit(due)
            # Noted first: what cannot be noted would be shown again on every turn.
            showings.note(
                str(repo.data_dir), session.id, "stop", due[:count], time.time(), str(repo.root)
            )
            print(json.dumps(session.reader.stop_reply(_INTRODUCTION + render(due, most=count))))
            return


def _is_wanted(repo: Repo) -> bool:
    setting = (repo.config(SETTING, "--type=bool-or-str") or "true").lower()
    if setting not in ("true", "false", "always"):
        raise WatchtowerError(f"git config {SETTING} is {setting!r}; use true, false or always")
    attended = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"
    return setting == "always" or (setting == "true" and attended)


def _due(repo: Repo, session: Session) -> list[Section]:
    """The high and moderate dimensions that the session's changes fire and it has not seen."""
    compiled = load_compiled(str(repo.root), str(repo.data_dir))
    if isinstance(compiled, str):
        raise WatchtowerError(compiled)
    if compiled is None:
        return []
    shown = {section[0] for _, _, section in showings.noted(str(repo.data_dir), session.id)}
    unshown = [one for one in compiled[2] if one[1] != "info" and one[0] not in shown]
    if not unshown:
        return []
    path = progress_path(repo, session)
    progress = Progress.load(path)
    progress.advance(session, repo, unshown)
    wanted = {section for section in unshown if section[0] not in progress.seen}
    if _fired(compiled, progress.paths, wanted):
        progress.paths = _not_ignored(repo, progress.paths)
    progress.save(path)
    return _fired(compiled, progress.paths, wanted)


def _fired(compiled: Compiled, paths: list[str], wanted: set[Section]) -> list[Section]:
    return [section for section in fired_sections(compiled, paths) if section in wanted]


def _not_ignored(repo: Repo, paths: list[str]) -> list[str]:
    listed = b"".join(b"./" + os.fsencode(path) + b"\0" for path in paths)
    ignored = set(split_paths(repo.run("check-ignore", "-z", "--stdin", stdin=listed).stdout))
    return [path for path in paths if f"./{path}" not in ignored]


def _how_many_fit(sections: list[Section]) -> int:
    """The rest are shown after a later turn."""
    counts = range(min(len(sections), MOST_SHOWN), 1, -1)
    return next((n for n in counts if len(render(sections, most=n)) <= _MOST_CHARACTERS), 1)
