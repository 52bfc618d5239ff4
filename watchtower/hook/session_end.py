"""SessionEnd: the client allows a second and a half, so a detached process does the closing."""

from watchtower.hook.payload import read_payload
from watchtower.processes import start_detached


def main(arguments: list[str]) -> None:
    if payload := read_payload():
        start_detached(
            "hook",
            "close-session",
            payload.session,
            payload.transcript,
            payload.cwd,
            payload.client,
        )
