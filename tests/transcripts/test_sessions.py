import json
import os
import shutil
from types import SimpleNamespace

import pytest

from tests.transcripts.writing import RECORDED, Conversation
from watchtower.transcripts.sessions import all_sessions, find_sessions, session_by_id

DELEGATION = [
    {"user": "go"},
    {"agent": "look", "steps": [{"bash": "ls", "out": "a"}], "result": "seen"},
    {"say": "done"},
]


@pytest.fixture
def talk(tmp_path):
    return Conversation(SimpleNamespace(root=tmp_path / "repo", home=tmp_path / "home"))


def story(session):
    return [(step.kind, step.text) for step in session.steps()]


def test_naming_either_file_brings_the_whole_session(talk):
    talk.turn(*DELEGATION)
    (subagent,) = talk.folder.rglob("agent-*.jsonl")
    for named in ([talk.path], [subagent], [talk.folder], [subagent.parent], [talk.path] * 2):
        (session,) = find_sessions(named)
        assert (session.id, session.files) == (talk.id, (talk.path, subagent))


@pytest.mark.parametrize("same_time", [False, True])
def test_a_subagent_works_between_its_launch_and_its_report(talk, same_time):
    talk.play(DELEGATION)
    for record in (one for records in talk.records.values() for one in records if same_time):
        record["timestamp"] = "2026-12-01T12:00:00Z"
    assert story(*find_sessions([talk.turn().path])) == [
        ("user", "go"),
        ("delegate", "look"),
        ("command", "ls"),
        ("say", "seen"),
        ("report", "seen"),
        ("say", "done"),
    ]


def test_a_subagent_belongs_to_its_parent_when_the_parent_is_gone(talk):
    talk.turn(*DELEGATION).path.unlink()
    (session,) = all_sessions()
    assert session.id == talk.id
    assert story(session) == [("delegate", "look"), ("command", "ls"), ("say", "seen")]


def test_an_older_client_kept_subagents_beside_every_session(talk):
    other = Conversation(talk.sandbox, "other").turn(*DELEGATION)
    talk.turn(*DELEGATION)
    for path in list(talk.folder.rglob("agent-*.jsonl")):
        path.rename(talk.folder / path.name)
    for one in (talk, other):
        (session,) = find_sessions([one.path])
        assert [part.session for part in session.parts] == [one.id] * 2


def test_many_subagents_are_not_all_open_at_once(talk):
    talk.turn(*[{"agent": "look", "result": "seen"}] * 100)
    (session,) = all_sessions()
    before = len(os.listdir("/dev/fd"))
    assert max(len(os.listdir("/dev/fd")) for _ in session.steps()) < before + 5


def test_copies_under_another_name_are_one_session(talk, tmp_path):
    for number in range(3):
        copy = tmp_path / f"copies/{number % 2}{number}/full.jsonl"
        copy.parent.mkdir(parents=True)
        copy.write_bytes(talk.turn({"say": str(number)}).path.read_bytes())
    (session,) = find_sessions([tmp_path / "copies"])
    assert session.id == talk.id
    assert [text for _, text in story(session)] == ["0", "1", "2"]


def test_other_files_are_passed_over(talk, tmp_path):
    talk.turn({"user": "go"})
    history = {"display": "go", "sessionId": talk.id}
    (talk.folder / "history.jsonl").write_text(json.dumps(history))
    (talk.folder / "payloads.jsonl").write_text(talk.payload())
    (talk.folder / "empty.jsonl").touch()
    (talk.folder / "binary.jsonl").write_bytes(bytes(range(256)))
    (talk.folder / "dangling.jsonl").symlink_to("nowhere")
    os.mkfifo(talk.folder / "pipe.jsonl")
    assert [session.files for session in find_sessions([tmp_path])] == [(talk.path,)]


def test_a_moved_transcript_is_found_by_its_id(talk):
    talk.turn(*DELEGATION)
    (moved := talk.folder.with_name("worktree")).mkdir()
    talk.path.rename(moved / talk.path.name)
    assert len(session_by_id(talk.id, talk.path).files) == 2
    assert session_by_id("unknown") is None
    assert session_by_id("../*") is None


def test_the_clients_folders_follow_their_variables(tmp_path, monkeypatch):
    shutil.copytree(RECORDED / "sigkill", tmp_path / "a/projects/slug")
    shutil.copytree(RECORDED / "codex-code-mode", tmp_path / "b/sessions/2026/12/25")
    assert all_sessions() == []
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "a"))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "b"))
    assert [session.client for session in all_sessions()] == ["claude-code", "codex"]
    assert [session_by_id(session.id) for session in all_sessions()] == all_sessions()


def test_a_marker_is_found_across_a_block_boundary(talk):
    talk.turn({"user": "go"})
    with talk.path.open("ab") as file:
        file.write(b" " * (2**18 - talk.path.stat().st_size - 3) + b"needle\n")
    (session,) = all_sessions()
    assert session.mentions([b"absent", b"needle"])
    assert not session.mentions([b"absent"])


def test_directories_are_those_of_records_and_not_of_quoted_text(talk, tmp_path):
    talk.turn({"bash": "cat x", "out": '{"cwd":"/quoted"}'})
    talk.repo = tmp_path / 'é "x"'
    talk.turn({"say": "moved"})
    assert all_sessions()[0].directories() == {str(tmp_path / "repo"), str(talk.repo)}
