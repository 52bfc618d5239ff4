"""Stop: hands an agent the checks for its changes that no other hook has shown it."""

from pathlib import Path

from watchtower.checklist import showings
from watchtower.checklist.display import Section
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.hook import presenting, replies
from watchtower.hook.compiled import load_compiled
from watchtower.hook.lock import HookLock
from watchtower.hook.payload import Payload, read_payload
from watchtower.hook.progress import Progress, progress_path
from watchtower.hook.repositories import repositories
from watchtower.hook.sign_off import applies_to_this_run
from watchtower.hook.worktree import Worktree
from watchtower.transcripts.sessions import session_by_id
from watchtower.transcripts.vocabulary import HOOK_OPENING

_INTRODUCTION = f"{HOOK_OPENING} changed. Go through those that apply before you finish."


def main(arguments: list[str]) -> None:
    payload = read_payload()
    if payload is None or not payload.allows_another_turn():
        return
    for repo in repositories(payload):
        worktree = Worktree(str(repo.root), str(repo.git_dir))
        settings = worktree.settings()
        if not _is_wanted(settings.get("stophook", "true")):
            continue
        with HookLock(worktree.data_dir):
            if due := _due(repo, worktree, payload):
                text = presenting.present(due, _INTRODUCTION, "stop", worktree, payload, settings)
                print(replies.as_another_turn(payload, text))
                return


def _is_wanted(setting: str) -> bool:
    if setting not in ("true", "false", "always"):
        raise WatchtowerError(
            f"git config watchtower.stopHook is {setting!r}; use true, false or always"
        )
    return applies_to_this_run(setting)


def _due(repo: Repo, worktree: Worktree, payload: Payload) -> list[Section]:
    """Only high and moderate dimensions are worth the turn that this costs."""
    compiled = load_compiled(worktree.root, worktree.data_dir)
    if isinstance(compiled, str):
        raise WatchtowerError(compiled)
    if compiled is None:
        return []
    unshown = [one for one in presenting.unshown(worktree, compiled, payload) if one[1] != "info"]
    if not unshown:
        return []
    observed = showings.changed_paths(worktree.data_dir, payload.session)
    progress = Progress()
    if session := session_by_id(payload.session, Path(payload.transcript)):
        progress = Progress.load(path := progress_path(repo, session))
        progress.advance(session, repo, unshown, guess=not observed)
        progress.save(path)
    wanted = [section for section in unshown if section[0] not in progress.seen]
    return presenting.fired_among(wanted, worktree, compiled, sorted({*observed, *progress.paths}))
