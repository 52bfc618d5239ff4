"""SessionStart: notes what is uncommitted, and revives the daemon. The agent reads any output."""

from watchtower.daemon import control, registry
from watchtower.hook.after_edit import take_baseline
from watchtower.hook.payload import read_payload
from watchtower.hook.repositories import repositories
from watchtower.processes import start_detached


def main(arguments: list[str]) -> None:
    payload = read_payload()
    if payload is None:
        return
    known = [registry.refresh(repo) for repo in repositories(payload)]
    if any(one and one.autostart for one in known) and control.is_needed():
        start_detached("daemon", "start")
    if payload.session:
        take_baseline(payload)
