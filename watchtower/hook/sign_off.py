"""Asks an agent to declare its catches in its own message.

Part of the lean path: see `lean`.
"""

import os

from watchtower.checklist import showings
from watchtower.checklist.display import SIGN_OFF_REQUEST


def applies_to_this_run(setting: str) -> bool:
    """For a setting that is `true` (in attended runs), `false` or `always`."""
    attended = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"
    return setting == "always" or (setting != "false" and attended)


def sign_off_request(data_dir: str, session: str, agent: str, settings: dict[str, str]) -> str:
    """Once for each agent of a session. A program may parse an unattended run's answer."""
    if not applies_to_this_run(settings.get("signoff", "true")):
        return ""
    if agent in showings.asked(data_dir, session):
        return ""
    showings.note_asked(data_dir, session, agent)
    return SIGN_OFF_REQUEST
