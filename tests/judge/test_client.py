import json
import os
import sys
from pathlib import Path

import pytest

from watchtower.judge.client import ClaudeJudge, CommandJudge, JudgeError

SCHEMA = {"type": "object", "required": ["caught"]}


def printing(output, status=0):
    return "sh", "-c", f'printf %s "$0"; exit {status}', output


def test_the_prompt_is_masked_and_the_judge_runs_outside_the_repository(project, monkeypatch):
    monkeypatch.chdir(project.root)
    monkeypatch.setenv("GIT_DIR", ".git")
    echo = "import json,os,sys; print(json.dumps({'caught': sys.stdin.read(), **os.environ, 'in': os.getcwd()}))"  # noqa: E501
    judge, material = CommandJudge((sys.executable, "-c", echo)), "héllo password=hunter22"
    answer = judge.ask("Decide.", material, SCHEMA)
    assert answer["caught"] == judge.preview("Decide.", material, SCHEMA)
    assert answer["caught"].endswith("héllo password=[masked]\n")
    assert (answer["WATCHTOWER_JUDGE"], "GIT_DIR" in answer) == ("1", False)
    assert not Path(answer["in"]).is_relative_to(project.root)


@pytest.mark.parametrize("output", ['{"caught": true}', 'Sure!\n```json\n{"caught": true}\n```\n'])
def test_plain_and_fenced_json_are_answers(output):
    assert CommandJudge(printing(output)).ask("", "x" * 200_000, SCHEMA) == {"caught": True}


@pytest.mark.parametrize(
    "command, cause",
    [
        (printing("I think so."), "did not answer with a JSON object"),
        (printing("[true]"), "did not answer with a JSON object"),
        (printing('{"verdict": true}'), "answered without caught"),
        (printing('{"caught": true}', 3), "exit status 3"),
        (("no-such-judge",), "could not start"),
    ],
)
def test_anything_else_is_an_error_that_names_the_cause(command, cause):
    with pytest.raises(JudgeError, match=cause):
        CommandJudge(command).ask("", "", SCHEMA)


def test_a_timeout_ends_the_judge_and_its_children(tmp_path):
    os.mkfifo(pipe := tmp_path / "held-by-the-child")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    judge = CommandJudge(("sh", "-c", f"sleep 600 > '{pipe}' & wait"), seconds=0.3)
    with pytest.raises(JudgeError, match=r"no answer in 0\.3 s"):
        judge.ask("", "", SCHEMA)
    os.set_blocking(reader, True)
    with open(reader) as ended:
        assert ended.read() == ""


@pytest.mark.parametrize(
    "result, status, cause",
    [
        ({"is_error": True, "subtype": "success", "result": "API Error: 401"}, 1, "401"),
        ({"is_error": True, "errors": ["No valid output"]}, 1, "No valid output"),
        ({"is_error": False, "result": "Done."}, 0, "prose"),
    ],
)
def test_claudes_failures_are_errors_whatever_it_calls_them(result, status, cause):
    with pytest.raises(JudgeError, match=cause):
        ClaudeJudge(printing(json.dumps(result), status)).ask("", "", SCHEMA)
