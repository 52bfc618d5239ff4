"""Stop: hands an agent the checks for its changes that no other hook has shown it."""

import json
from pathlib import Path

from watchtower.checklist import showings
from watchtower.checklist.display import Section
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.hook import presenting
from watchtower.hook.compiled import load_compiled
from watchtower.hook.payload import read_payload
from watchtower.hook.progress import Progress, progress_path
from watchtower.hook.repositories import repositories
from watchtower.hook.sign_off import applies_to_this_run
from watchtower.hook.worktree import Worktree
from watchtower.transcripts.sessions import Session, session_by_id

_INTRODUCTION = (
    "This repository has checks for the files that you changed. "
    "Go through those that apply before you finish."
)


def main(arguments: list[str]) -> None:
    payload = read_payload()
    if payload is None or payload.continuing:
        return
    for repo in repositories(payload):
        worktree = Worktree(str(repo.root), str(repo.git_dir))
        settings = worktree.settings()
        if not _is_wanted(settings.get("stophook", "true")):
            continue
        session = session_by_id(payload.session, Path(payload.transcript))
        if session and (due := _due(repo, worktree, session)):
            text = presenting.present(due, _INTRODUCTION, "stop", worktree, payload, settings)
            print(json.dumps(session.reader.stop_reply(text)))
            return


def _is_wanted(setting: str) -> bool:
    if setting not in ("true", "false", "always"):
        raise WatchtowerError(
            f"git config watchtower.stopHook is {setting!r}; use true, false or always"
        )
    return applies_to_this_run(setting)


def _due(repo: Repo, worktree: Worktree, session: Session) -> list[Section]:
    """Only high and moderate dimensions are worth the turn that this costs."""
    compiled = load_compiled(worktree.root, worktree.data_dir)
    if isinstance(compiled, str):
        raise WatchtowerError(compiled)
    if compiled is None:
        return []
    unshown = [
        one for one in presenting.unshown(worktree, compiled, session.id) if one[1] != "info"
    ]
    if not unshown:
        return []
    observed = showings.changed_paths(worktree.data_dir, session.id)
    path = progress_path(repo, session)
    progress = Progress.load(path)
    progress.advance(session, repo, unshown, guess=not observed)
    progress.save(path)
    wanted = [section for section in unshown if section[0] not in progress.seen]
    return presenting.fired_among(wanted, worktree, compiled, sorted({*observed, *progress.paths}))
