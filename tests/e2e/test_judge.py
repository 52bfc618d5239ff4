"""The real Claude Code as the judge, against the scripted API."""

import json
import shlex
import sys

import pytest

from tests.e2e.play_claude import PROJECT_ROOT, installed
from tests.lens.closing_story import CAUGHT, NO, YES, Story, doubt_everything, states
from tests.sandbox import WATCHTOWER
from watchtower.lens.questions import INSTRUCTIONS

pytestmark = pytest.mark.e2e


def answering(*answers):
    return {"blocks": [{"tool": "StructuredOutput", "input": {"answers": answers}}]}


def ask(project, *turns):
    """`watchtower judge run`, started by the player so that it has only the scripted API."""
    command = f"#!/bin/sh\nexec {shlex.quote(WATCHTOWER)} judge run\n"
    program = project.write(project.home / "judge-run", command, executable=True)
    script = project.write(project.home / "turns.json", json.dumps(turns))
    where = ("--repo", project.root, "--home", project.home, "--script", script)
    player = (sys.executable, "-m", "tests.e2e.play_claude", "--claude", program, *where)
    return project.run(*player, cwd=PROJECT_ROOT, check=False)


@pytest.fixture
def waiting(project, monkeypatch):
    """A repository with one doubtful catch, and the judge on."""
    installed("claude")
    doubt_everything(monkeypatch)
    Story(project, CAUGHT).close()
    project.watchtower("judge", "on")
    return project


def test_claude_settles_a_catch_seeing_nothing_else_and_leaving_no_session(waiting):
    waiting.write("CLAUDE.md", "A secret of the project")
    hook = {"hooks": [{"type": "command", "command": f"touch {waiting.home}/hook-ran"}]}
    settings = {"hooks": {"SessionStart": [hook], "SessionEnd": [hook]}}
    waiting.write(waiting.home / ".claude/settings.json", json.dumps(settings))
    transcripts = set(waiting.home.glob(".claude/projects/*/*.jsonl"))

    done = ask(waiting, answering(YES))
    assert "found 1 catch" in done.stdout, done.stderr
    assert [catch["source"] for catch in waiting.json("catches")["catches"]] == ["judged"]
    sent = (waiting.home / "requests.jsonl").read_text()
    assert INSTRUCTIONS in sent
    assert "A secret of the project" not in sent
    assert str(waiting.root) not in sent
    tools = json.loads(sent.split("\n")[0])["tools"]
    assert {tool["name"] for tool in tools} <= {"StructuredOutput", "DeferredToolPlaceholder"}
    assert set(waiting.home.glob(".claude/projects/*/*.jsonl")) == transcripts
    assert not (waiting.home / "hook-ran").exists()


@pytest.mark.parametrize(
    "turn, cause",
    [
        ({"status": 401, "error": "authentication_error"}, "401"),
        ({"status": 429, "error": "rate_limit_error"}, "429"),
        ({"blocks": [{"text": "Probably a catch."}]}, "prose"),
        (answering(YES | {"quote": "words it was never shown"}), "does not fit"),
    ],
)
def test_a_failure_leaves_the_catch_pending_for_a_later_try(waiting, turn, cause):
    failed = ask(waiting, turn)
    assert (failed.returncode, cause in failed.stderr) == (1, True), failed.stderr
    assert states(waiting) == ["pending"]
    ask(waiting, answering(NO))
    assert states(waiting) == ["withdrawn"]


def test_a_slow_model_times_out(waiting):
    waiting.watchtower("judge", "on", "--timeout", "3")
    assert "no answer in 3 s" in ask(waiting, answering(YES) | {"delay": 60}).stderr
    assert states(waiting) == ["pending"]
