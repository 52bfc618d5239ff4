import pytest

from tests.e2e.play_codex import play
from tests.sandbox import wait_until
from tests.transcripts.writing import FAULTY, FIXED, MIGRATION, REALISATION, recorded_catches

pytestmark = pytest.mark.e2e


def test_codex_is_shown_the_checklist_once_and_its_catch_is_recorded(project):
    (project.home / ".codex").mkdir()
    project.watchtower("init", "--no-daemon")
    turns = [
        [{"patch": f"Add File: {MIGRATION}\n+{FAULTY}"}],
        [{"text": "Added."}],
        [{"text": REALISATION}, {"patch": f"Update File: {MIGRATION}\n@@\n-{FAULTY}\n+{FIXED}"}],
        [{"command": "git status"}],
    ]
    play(project, turns)
    requests = (project.home / "requests.jsonl").read_text().splitlines()
    assert [request.count("Validate the schema.") for request in requests] == [0, 0, 1, 1, 1]
    assert len(wait_until(lambda: recorded_catches(project))) == 1
