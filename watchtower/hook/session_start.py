"""SessionStart: revives the daemon. It prints nothing, since the agent would read it."""

from watchtower.daemon import control, registry
from watchtower.hook.payload import read_payload
from watchtower.processes import start_detached


def main(arguments: list[str]) -> None:
    payload = read_payload()
    known = [registry.refresh(repo) for repo in payload.repositories()] if payload else []
    if any(one and one.autostart for one in known) and control.is_needed():
        start_detached("daemon", "start")
