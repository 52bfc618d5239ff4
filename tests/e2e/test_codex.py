import pytest

from tests.e2e.play_codex import play
from tests.sandbox import wait_until
from tests.transcripts.writing import FAULTY, FIXED, MIGRATION, SIGN_OFF, recorded_catches

pytestmark = pytest.mark.e2e

PATCHES = [
    [{"patch": f"Add File: {MIGRATION}\n+{FAULTY}"}],
    [{"patch": f"Update File: {MIGRATION}\n@@\n-{FAULTY}\n+{FIXED}"}],
]
COMMANDS = [
    [{"command": f'mkdir -p db/migrations; echo "{FAULTY}" > {MIGRATION}'}],
    [{"command": f'echo "{FIXED}" > {MIGRATION}'}],
]


def times_shown(project):
    requests = (project.home / "requests.jsonl").read_text().splitlines()
    return [request.count("Validate the schema.") for request in requests]


@pytest.fixture(autouse=True)
def codex_is_set_up(project):
    (project.home / ".codex").mkdir()
    project.watchtower("init", "--no-daemon")


@pytest.mark.parametrize("changes", [PATCHES, COMMANDS], ids=["patches", "commands"])
def test_in_its_sandbox_it_gets_the_checks_with_its_first_change_and_signs_off(project, changes):
    play(project, [*changes, [{"text": SIGN_OFF}]])
    assert times_shown(project) == [0, 1, 1]
    (catch,) = wait_until(lambda: recorded_catches(project))
    assert catch["source"] == "declared"


def test_without_after_edit_the_stop_hook_asks_for_one_more_turn(project):
    project.git("config", "watchtower.afterEdit", "false")
    play(project, [PATCHES[0], [{"text": "Added."}], PATCHES[1], [{"text": SIGN_OFF}]])
    assert times_shown(project) == [0, 0, 1, 1]
    assert len(wait_until(lambda: recorded_catches(project))) == 1
