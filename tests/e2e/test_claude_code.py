import json
import time

import pytest

from tests.e2e.play_claude import play
from tests.sandbox import wait_until
from tests.transcripts.writing import (
    FAULTY,
    FIXED,
    MIGRATION,
    REALISATION,
    SIGN_OFF,
    recorded_catches,
)
from watchtower.daemon import control

pytestmark = pytest.mark.e2e

CHECK = "[review] Confirm that a migration handles existing rows."


def call(tool, *words, **arguments):
    return {"blocks": [*({"text": text} for text in words), {"tool": tool, "input": arguments}]}


def write(project):
    return call("Write", file_path=str(project.root / MIGRATION), content=FAULTY)


def fix(project):
    path = str(project.root / MIGRATION)
    return call("Edit", REALISATION, file_path=path, old_string=FAULTY, new_string=FIXED)


def commit_and_fix(project, pipe=""):
    return [
        write(project),
        call("Bash", command=f"git add -A && git commit -m 'Add order status' {pipe}"),
        fix(project),
        call("Bash", command="git commit -am 'Give existing orders a status'"),
    ]


def times_shown(project):
    """In the longest request, which holds the whole conversation."""
    requests = (project.home / "requests.jsonl").read_text().splitlines()
    return max(json.dumps(json.loads(request)["messages"]).count(CHECK) for request in requests)


def test_with_only_read_and_edit_it_gets_the_checks_and_signs_off_in_no_extra_turn(hooked):
    path = str(hooked.write(MIGRATION, "-- status"))
    turns = [
        call("Read", file_path=path),
        call("Edit", file_path=path, old_string="-- status", new_string=FAULTY),
        call("Edit", file_path=path, old_string=FAULTY, new_string=FIXED),
        {"blocks": [{"text": SIGN_OFF}]},
    ]
    hooked.git("config", "watchtower.signOff", "always")
    hooked.git("config", "watchtower.stopHook", "always")
    play(hooked, turns, "--allow", "Read,Edit")
    ended = time.monotonic()
    (catch,) = wait_until(lambda: recorded_catches(hooked))
    print(f"recorded {time.monotonic() - ended:.1f} s after the client's exit")
    assert (catch["check"], catch["source"]) == (CHECK, "declared")
    requests = (hooked.home / "requests.jsonl").read_text().splitlines()
    assert [request.count(f"{CHECK} (data/2)") for request in requests] == [0, 0, 1, 1]


@pytest.mark.parametrize("pipe", ["", "2>&1 | tail -1"])
def test_a_catch_of_the_commit_hooks_checklist_is_recorded(hooked, pipe):
    hooked.git("config", "watchtower.afterEdit", "false")
    play(hooked, commit_and_fix(hooked, pipe))
    (catch,) = wait_until(lambda: recorded_catches(hooked))
    assert catch["check"] == CHECK
    assert times_shown(hooked) == (0 if pipe else 1)
    assert hooked.json("status")["runs"] == 2
    assert control.running_pid() is None


def test_the_daemon_records_the_catch_of_a_killed_client(project):
    project.watchtower("init", env={"WATCHTOWER_IDLE_SECONDS": "3"})
    try:
        kill = call("Bash", command='sleep 0.5; kill -9 "$CLAUDE_PID"')
        assert play(project, [*commit_and_fix(project), kill], check=False).returncode == 137
        (catch,) = wait_until(lambda: recorded_catches(project))
        assert catch["check"] == CHECK
        wait_until(lambda: "closed 1 of 1 idle session" in control.log_path().read_text())
    finally:
        control.stop()


def test_without_after_edit_the_stop_hook_shows_the_checklist_once(hooked):
    hooked.git("config", "watchtower.afterEdit", "false")
    hooked.git("config", "watchtower.stopHook", "always")
    play(hooked, [write(hooked), {"blocks": [{"text": "Added."}]}, fix(hooked)])
    assert times_shown(hooked) == 1
    assert wait_until(lambda: recorded_catches(hooked))[0]["check"] == CHECK
    play(hooked, [call("Bash", command="echo x > other.sql")], "--", "--continue")
    assert times_shown(hooked) == 1


def test_an_unattended_run_gets_the_checks_for_a_script_and_is_not_asked_to_sign_off(hooked):
    play(hooked, [call("Bash", command="echo x > a.sql; exit 1")])
    assert times_shown(hooked) == 1
    assert "Caught-by" not in (hooked.home / "requests.jsonl").read_text()
