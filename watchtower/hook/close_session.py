"""What SessionEnd leaves to the background. A daemon, if one runs, retries what fails here."""

import time
from pathlib import Path

from watchtower.daemon.closing import Closing
from watchtower.hook.payload import Payload
from watchtower.hook.progress import progress_path
from watchtower.hook.repositories import repositories
from watchtower.transcripts.client import clients
from watchtower.transcripts.sessions import session_by_id


def main(arguments: list[str]) -> None:
    payload = Payload(
        dict(zip(("session_id", "transcript_path", "cwd", "client"), arguments, strict=False))
    )
    time.sleep(sum(one.lag_seconds for one in clients() if one.name == payload.client))
    session = session_by_id(payload.session, Path(payload.transcript))
    if session is None:  # it ended before its first prompt, or was never saved
        return
    repos, closing = repositories(payload), Closing()
    closing.add(session, repos)
    closing.record()
    for repo in repos:
        progress_path(repo, session).unlink(missing_ok=True)
    closing.judge()
