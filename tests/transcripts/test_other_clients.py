import json
import sqlite3
from contextlib import closing

import pytest

from tests.transcripts.test_clients import write
from tests.transcripts.writing import RECORDED, opencode_database
from watchtower.transcripts.sessions import all_sessions, find_sessions, session_by_id
from watchtower.transcripts.steps import Kind

FILE = "/home/dev/shop/db/a.sql"


@pytest.mark.parametrize("client", ["gemini-cli", "copilot-cli", "opencode"])
def test_the_same_session_reads_the_same_from_each_client(client, tmp_path):
    place = opencode_database(tmp_path) if client == "opencode" else RECORDED / client
    (session,) = find_sessions([place])
    steps = list(session.steps())
    work = [step for step in steps if step.kind not in (Kind.RULES, Kind.CONTEXT)]
    assert (session.client, session.directories()) == (client, {"/home/dev/shop"})
    assert [(step.kind, step.path, step.old, step.new, step.failed) for step in work] == [
        ("user", "", "", "", False),
        ("say", "", "", "", False),
        ("edit", FILE, "", "one\n", False),
        ("read", FILE, "", "", False),
        ("edit", FILE, "one", "two", False),
        ("tool", FILE, "", "", True),
        ("command", "", "", "", True),
        ("command", "", "", "", False),
        ("say", "", "", "", False),
    ]
    assert [step.at for step in steps] == sorted(step.at for step in steps)
    assert [step.text for step in steps if step.kind is Kind.CONTEXT] == ["From a hook."] * 5
    assert not any("From a hook." in step.output for step in steps)
    rules = [step for step in steps if step.kind is Kind.RULES]
    assert any(one.path.endswith(("AGENTS.md", "GEMINI.md")) and "- " in one.text for one in rules)


def test_opencodes_subagent_belongs_to_its_parent_and_reading_leaves_no_file(tmp_path):
    path = opencode_database(tmp_path / "home/.local/share/opencode")
    (parent,) = all_sessions()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO session VALUES ('ses_child', ?, '/r', 1, 1)", [parent.id])
        database.execute("INSERT INTO session VALUES ('ses_other', NULL, '/r', 1, 1)")
    assert [part.agent for part in session_by_id(parent.id).parts] == ["", "ses_child"]
    assert len(all_sessions()) == 2
    assert session_by_id("ses_unknown", path) is None
    assert list(path.parent.iterdir()) == [path]


def test_a_damaged_database_costs_one_warning(tmp_path, capsys):
    (tmp_path / "opencode.db").write_text("not a database")
    assert find_sessions([tmp_path]) == []
    assert capsys.readouterr().err.count("OpenCode's database") == 1


def rollout(second, text, **meta):
    at = {"timestamp": f"2026-12-01T12:00:0{second}Z"}
    message = {"type": "message", "role": "assistant", "content": text}
    return [
        at | {"type": "session_meta", "payload": {"id": "t", "cwd": "/r"} | meta},
        at | {"type": "response_item", "payload": message},
    ]


def test_codex_goes_on_in_a_second_file_after_a_revert_and_its_reviewer_is_no_session(tmp_path):
    folder = tmp_path / "home/.codex/sessions/2026/12/01"
    reviewer = {"id": "g", "parent_thread_id": "t", "source": {"subagent": {"other": "guardian"}}}
    name = "rollout-2026-12-01T12-00-0{}.jsonl".format
    first = write(folder / name("1-t"), rollout(1, "before " * 99))
    second = write(folder / name("2-t_r"), rollout(2, "after", history_base={"thread_id": "t"}))
    write(folder / name("3-g"), rollout(3, "retold", **reviewer))
    for session in (*all_sessions(), session_by_id("t", first), session_by_id("t", second)):
        assert [step.text[:6] for step in session.steps()] == ["before", "after"]


def test_cursors_patch_and_words_are_read_without_its_folder(tmp_path):
    patch = "*** Begin Patch\n*** Update File: /r/a.py\n@@\n-one\n+two\n*** End Patch"
    blocks = [
        {"type": "text", "text": "Fixing.\n\n[REDACTED]"},
        {"type": "tool_use", "name": "ApplyPatch", "input": patch},
        {"type": "tool_use", "name": "Shell", "input": {"command": "make"}},
    ]
    path = tmp_path / "chat.jsonl"
    path.write_text(json.dumps({"role": "assistant", "message": {"content": blocks}}))
    said, edit, command = find_sessions([path])[0].steps()
    assert (said.text, edit.path, edit.new, command.cwd) == ("Fixing.", "/r/a.py", "two", "/r")
