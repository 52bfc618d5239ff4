"""The hooks as other clients call them. Cursor's calls follow its documentation."""

import json
import re

import pytest

from tests.sandbox import wait_until
from tests.transcripts.writing import FAULTY, FIXED, MIGRATION, SIGN_OFF, recorded_catches

SESSION = "7b0f6f0e-52a3-4c57-9f45-0d2f4f1f7a11"


class Cursor:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        slug = re.sub(r"[^A-Za-z0-9]+", "-", str(sandbox.root)).strip("-")
        folder = sandbox.home / ".cursor/projects" / slug / "agent-transcripts" / SESSION
        folder.mkdir(parents=True)
        self.path = folder / f"{SESSION}.jsonl"
        self.record("user", {"type": "text", "text": "<user_query>\nAdd a status.\n</user_query>"})

    def record(self, role, block):
        with self.path.open("a") as file:
            file.write(json.dumps({"role": role, "message": {"content": [block]}}) + "\n")

    def hook(self, name, **fields):
        known = {"conversation_id": SESSION, "workspace_roots": [str(self.sandbox.root)], "cwd": ""}
        done = self.sandbox.watchtower("hook", name, stdin=json.dumps(known | fields))
        assert done.stderr == ""
        return json.loads(done.stdout or "{}")

    def write(self, content):
        path = str(self.sandbox.write(MIGRATION, content))
        call = {"type": "tool_use", "name": "Write", "input": {"path": path, "contents": content}}
        self.record("assistant", call)
        return self.hook("after-edit", tool_name="Write", tool_input={"file_path": path})


def test_cursor_is_shown_the_checks_once_and_its_catch_is_recorded(hooked):
    cursor = Cursor(hooked)
    cursor.hook("session-start")
    assert "(data/2)" in cursor.write(FAULTY)["additional_context"]
    assert cursor.write(FIXED) == cursor.hook("stop", loop_count=0, status="completed") == {}
    hooked.git("add", "db")
    assert "Validate the schema." not in hooked.commit(env={"CURSOR_AGENT": "1"}).stderr
    cursor.record("assistant", {"type": "text", "text": SIGN_OFF})
    cursor.hook("session-end", transcript_path=None)
    (catch,) = wait_until(lambda: recorded_catches(hooked))
    assert "existing rows" in catch["check"]


def test_cursors_claim_needs_a_change_after_the_showing(hooked):
    cursor = Cursor(hooked)
    cursor.write(FAULTY)
    cursor.record("assistant", {"type": "text", "text": SIGN_OFF})
    (session,) = hooked.json("backfill")["sessions"]
    assert session["catches"] == []
    assert hooked.json("status")["dimensions"]["data"]["shown"] == 1


def test_cursor_is_never_sent_round_a_loop(hooked):
    hooked.git("config", "watchtower.afterEdit", "false")
    cursor = Cursor(hooked)
    cursor.write(FAULTY)
    assert cursor.hook("stop", loop_count=1) == cursor.hook("stop", status="aborted") == {}
    assert "(data/1)" in cursor.hook("stop", loop_count=0)["followup_message"]
    assert cursor.hook("stop", loop_count=0) == {}


def test_copilot_running_both_sets_of_hooks_is_answered_once_in_its_own_terms(hooked):
    common = {"cwd": str(hooked.root), "timestamp": 1}
    arguments = {"path": str(hooked.write("a.sql", "x"))}
    claudes = {"session_id": SESSION, "tool_name": "Write", "tool_input": arguments}
    own = {"sessionId": SESSION, "toolName": "create", "toolArgs": json.dumps(arguments)}
    first, second = (
        hooked.watchtower("hook", "after-edit", stdin=json.dumps(common | fields)).stdout
        for fields in (claudes, own)
    )
    assert "(data/1)" in json.loads(first)["additionalContext"]
    assert second == ""


@pytest.mark.parametrize("variable", ["GEMINI_CLI", "CURSOR_AGENT", "COPILOT_AGENT_SESSION_ID"])
def test_an_agents_word_is_not_taken_for_a_persons(hooked, variable):
    hooked.watchtower("catch", "data/1", "--note", "No default.", env={variable: "1"})
    hooked.commit("a.sql", message="Add\n\nCaught-by: data/2 Old rows.", env={variable: "1"})
    listed = hooked.json("catches")
    assert (len(listed["catches"]), len(listed["pending"])) == (0, 2)
