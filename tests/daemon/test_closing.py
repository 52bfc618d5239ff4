import json
import os
import shutil
import signal
import time

import pytest

from tests.lens.closing_story import CAUGHT, YES, ScriptedJudge, Story, doubt_everything, states
from tests.sandbox import CHECKLIST, Sandbox, wait_until
from tests.transcripts.writing import (
    CATCH,
    FAULTY,
    FIXED,
    MIGRATION,
    Conversation,
    recorded_catches,
)
from watchtower.daemon import control, registry
from watchtower.daemon.concern import Concerns
from watchtower.daemon.schedule import Schedule
from watchtower.daemon.state import State
from watchtower.daemon.tailer import Tailer
from watchtower.settings import state_dir


def wait_for_catches(sandbox, count):
    wait_until(lambda: len(recorded_catches(sandbox)) == count, f"{count} catches")


def test_an_idle_session_is_closed_in_a_folder_that_comes_and_goes(served):
    control.start()
    Conversation(served).turn(*CATCH)
    wait_for_catches(served, 1)
    shutil.rmtree(served.home / ".claude")
    Conversation(served, "second").turn(*CATCH)
    wait_for_catches(served, 2)


def test_a_clock_that_was_ahead_hides_no_session(served):
    State(caught_up_to=time.time() + 3600).save()
    Conversation(served).turn(*CATCH)
    control.start()
    wait_for_catches(served, 1)


def test_a_resumed_session_is_closed_again(served):
    control.start()
    talk = Conversation(served).turn(*CATCH)
    wait_for_catches(served, 1)
    talk.turn({"user": "Undo that."}, {"edit": MIGRATION, "old": FIXED, "new": FAULTY})
    wait_for_catches(served, 0)


@pytest.mark.parametrize("state", [None, b"{", b'{"version": 2}'])
def test_it_catches_up_after_being_killed_and_counts_once(served, state):
    Conversation(served).turn(*CATCH)
    pid = control.start()
    wait_for_catches(served, 1)
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: control.running_pid() is None)
    if state:
        (state_dir() / "daemon-state.json").write_bytes(state)
    os.utime(Conversation(served, "missed").turn(*CATCH).path, (1e9, 1e9))
    control.start()
    wait_for_catches(served, 2)
    assert len(served.json("catches")["catches"]) == 2


def test_an_open_session_outlives_a_restart(served, monkeypatch):
    talk = Conversation(served).turn(*CATCH)
    monkeypatch.setenv("WATCHTOWER_IDLE_SECONDS", "1800")
    control.start()
    wait_until(lambda: control.running().open_sessions)
    control.stop()
    assert recorded_catches(served) == []
    stored = json.loads((path := state_dir() / "daemon-state.json").read_bytes())
    assert stored["sessions"][talk.id]["offsets"] == {str(talk.path): talk.path.stat().st_size}
    path.write_text(json.dumps(stored | {"caught_up_to": 1e12}))
    monkeypatch.setenv("WATCHTOWER_IDLE_SECONDS", "0.4")
    control.start()
    wait_for_catches(served, 1)


def test_other_repositories_leave_no_trace_and_bad_ones_do_no_harm(served, tmp_path, sealed):
    stranger, deleted = (Sandbox.create(tmp_path / name, sealed) for name in ("repo2", "deleted"))
    stranger.write("qa-dimensions.yaml", CHECKLIST)
    registry.register(deleted.repo, autostart=False)
    Conversation(deleted, "orphan").turn(*CATCH)
    shutil.rmtree(deleted.root)
    foreign = Conversation(stranger, "foreign").turn(*CATCH)
    (foreign.folder / "noise.jsonl").write_bytes(bytes(range(256)) * 100)
    os.mkfifo(foreign.folder / "pipe.jsonl")
    Conversation(served).turn(*CATCH)
    control.start()
    wait_for_catches(served, 1)
    control.stop()
    kept = "".join(path.read_text() for path in state_dir().rglob("*") if path.is_file())
    assert foreign.id not in kept
    assert str(stranger.root) not in kept
    assert not stranger.repo.data_dir.exists()


def test_a_close_that_fails_is_reported_and_tried_again(served):
    served.write("qa-dimensions.yaml", "dimensions: [")
    Conversation(served).turn(*CATCH)
    control.start()
    assert "cannot close 1 session" in wait_until(control.problems)[0][0]
    served.write("qa-dimensions.yaml", CHECKLIST)
    wait_for_catches(served, 1)
    wait_until(lambda: not control.problems())


def test_a_repository_registered_later_is_served_with_its_own_folder(served, monkeypatch):
    control.start()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(served.home / "work"))
    talk = Conversation(served, folder=served.home / "work/projects/slug").turn(*CATCH)
    assert "does not see the transcripts" in control.problems()[0][0]
    talk.hook("session-start", env={"CLAUDE_CONFIG_DIR": str(served.home / "work")})
    wait_for_catches(served, 1)
    assert control.problems() == []


def test_the_judge_is_asked_about_what_waits(served, monkeypatch):
    doubt_everything(monkeypatch)
    assert Story(served, CAUGHT).close().pending
    ScriptedJudge(served).says(YES).turn_on()
    control.start()
    wait_until(lambda: states(served) == ["recorded"], "the judge")


def test_a_session_is_not_idle_while_it_grows_unnoticed(served):
    talk, state = Conversation(served).turn(*CATCH), State()
    os.utime(talk.path, (100, 100))
    Tailer(state.sessions).tail(str(talk.path), Concerns(registry.registrations()), now=100)
    os.utime(talk.turn({"say": "More."}).path, (150, 150))
    schedule = Schedule(state.sessions, idle_seconds=60)
    schedule.advance(now=170)
    assert not schedule.is_closing()
    schedule.advance(now=211)
    assert schedule.is_closing()
    schedule.stop()


def test_a_session_becomes_ours_when_it_comes_to_our_repository(served, tmp_path):
    talk, state = Conversation(served), State()
    tailer, concerns = Tailer(state.sessions), Concerns(registry.registrations())
    talk.repo = tmp_path / "repo-next-door"
    assert not tailer.tail(str(talk.turn(*CATCH).path), concerns, 0)
    talk.turn({"bash": f"cd {served.root} && git commit"})
    assert tailer.tail(str(talk.path), concerns, 0)
    assert list(state.sessions) == [talk.id]
