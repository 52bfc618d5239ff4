import json
import sys

import pytest

from tests.census.samples import FORMAT
from watchtower.judge import choice

# Answers the reviewer from a file, and gives every candidate the same verdict.
JUDGE = """
import json, re, sys
prompt, script = sys.stdin.read(), json.load(open(sys.argv[1]))
ids = re.findall(r"^id: (\\w+)", prompt, re.M)
if ids:
    verdict = script["verdict"]
    print(json.dumps({"verdicts": verdict and [verdict | {"id": one} for one in ids]}))
else:
    print(json.dumps({"findings": script["findings"]}))
"""
SOURCE = FORMAT + "\ndef stop():\n    raise SystemExit(130)\n"
UNCOMMENTED = {
    "line": 5,
    "line_end": 6,
    "quote": "SystemExit(130)",
    "summary": "Exit code 130 is a public promise.",
    "impact": "H",
    "reversibility": "low",
    "documented": "No",
    "incomplete_contract": False,
}
VERDICT = {"verdict": "downgrade", "angle": "enforced", "rationale": "See a.py:3."}


@pytest.fixture
def judged(repo, tmp_path):
    repo.add({"a.py": SOURCE})
    script = tmp_path / "script.json"
    choice.save(repo.repo, choice.Choice(command=[sys.executable, "-c", JUDGE, str(script)]))

    def run(findings, verdict=VERDICT):
        script.write_text(json.dumps({"findings": findings, "verdict": verdict}))
        done = repo.watchtower("census", "--judge", "--json")
        return json.loads(done.stdout), done.stderr

    return run


def test_the_reviewer_reaches_a_decision_without_a_comment_and_the_critic_decides(judged):
    result, warnings = judged([UNCOMMENTED])
    by_line = {one["line"]: one for one in result["candidates"]}
    assert (by_line[5]["evidence"], by_line[5]["summary"]) == ("naming", UNCOMMENTED["summary"])
    verdicts = {(one["verdict"], one["verdict_source"]) for one in by_line.values()}
    assert (verdicts, warnings) == ({("downgrade", "judge")}, "")


def test_a_finding_on_a_comment_takes_that_comments_lines(judged):
    result, _ = judged([UNCOMMENTED | {"line": 2, "line_end": 6}])
    assert [(one["line"], one["line_end"]) for one in result["candidates"]] == [(1, 2)]


def test_what_the_files_do_not_bear_out_goes_unused(judged):
    false = [
        UNCOMMENTED | {"quote": "SystemExit(2)"},
        UNCOMMENTED | {"line": 1, "line_end": 3},
        UNCOMMENTED | {"line_end": 7},
        UNCOMMENTED | {"line": "5"},
        UNCOMMENTED | {"impact": ["H"]},
        UNCOMMENTED | {"summary": "As in ../script.json:1"},
        None,
    ]
    result, _ = judged(false, VERDICT | {"rationale": "Enforced at a.py:99."})
    (one,) = result["candidates"]
    assert (one["line"], one["verdict"], one["verdict_source"]) == (1, "keep", "heuristic")
    assert "8 answers did not match" in result["notes"][0]


def test_a_judge_that_fails_late_leaves_the_offline_result_and_one_warning(judged, repo):
    result, warnings = judged([UNCOMMENTED], verdict=None)
    assert result["candidates"] == repo.census()["candidates"]
    assert warnings.count("\n") == 1
    assert "verdicts are heuristic, because the judge" in warnings
