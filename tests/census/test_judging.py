import json
import sys

import pytest

from tests.census.samples import FORMAT
from watchtower.census.symbols import cut_between_definitions
from watchtower.checklist.load import parse
from watchtower.judge import choice

# Answers the reviewer from a file, and gives every candidate the same verdict.
JUDGE = """
import json, pathlib, re, sys, time, uuid
prompt, script = sys.stdin.read(), json.load(open(sys.argv[1]))
asked = pathlib.Path(sys.argv[1]).with_name("asked")
(asked / uuid.uuid4().hex).write_text(prompt)
if "FAIL_HERE" in prompt:
    sys.exit("overloaded")
deadline = time.time() + 30
while "WAIT_FOR_ANOTHER" in prompt and len(list(asked.iterdir())) < 2:
    assert time.time() < deadline
    time.sleep(0.01)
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
    (tmp_path / "asked").mkdir()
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


def asked(tmp_path):
    return [path.read_text() for path in (tmp_path / "asked").iterdir()]


def test_a_critic_that_fails_leaves_the_reviewers_findings_and_one_warning(judged):
    result, warnings = judged([UNCOMMENTED], verdict=None)
    sources = {one["line"]: one["verdict_source"] for one in result["candidates"]}
    assert sources == {1: "heuristic", 5: "heuristic"}
    assert warnings.count("\n") == 1
    assert "verdicts are heuristic, because the judge" in warnings


def test_one_failed_question_costs_no_other_answer(judged, repo):
    repo.add({"b.py": "FAIL_HERE = 1\n"})
    result, warnings = judged([UNCOMMENTED])
    assert [one["verdict_source"] for one in result["candidates"]] == ["judge", "judge"]
    assert "1 question went unanswered" in warnings


def test_a_judge_that_is_down_is_not_asked_everything(judged, repo, tmp_path):
    repo.add({f"m{n}.py": "FAIL_HERE = 1\n" for n in range(20)} | {"a.py": "FAIL_HERE = 1\n"})
    _, warnings = judged([])
    assert len(asked(tmp_path)) < 8
    assert warnings.count("\n") == 1


def test_questions_go_out_side_by_side(judged, repo):
    repo.add(dict.fromkeys(["a.py", "b.py"], "WAIT_FOR_ANOTHER = 1\n"))
    assert judged([])[1] == ""


def test_documents_are_reviewed_and_the_critic_sees_tests_and_records(judged, repo, tmp_path):
    test = "def test_version():\n    assert FORMAT_VERSION == 2\n"
    record = "# Releases\n\nRaising FORMAT_VERSION needs a major release.\n"
    repo.add({"README.md": "Hello.\n", "tests/test_a.py": test, "docs/adr/0001-a.md": record})
    judged([])
    (critic,) = (prompt for prompt in asked(tmp_path) if "\nid: " in prompt)
    assert "2|     assert FORMAT_VERSION == 2" in critic
    assert "3| Raising FORMAT_VERSION needs a major release." in critic
    assert any("File: README.md\n1| Hello." in prompt for prompt in asked(tmp_path))


def test_an_excerpt_that_starts_inside_a_private_key_does_not_send_it(judged, repo, tmp_path):
    body = "MIIEowIBAAKCAQEAq7BFUpkGp3aQzyAkYdOWJ0vbsJ\n" * 12
    key = f"-----BEGIN RSA PRIVATE KEY-----\n{body}-----END RSA PRIVATE KEY-----"
    repo.add({"tests/test_a.py": f'KEY = """{key}"""\nassert FORMAT_VERSION\n'})
    judged([])
    assert "15| assert FORMAT_VERSION" in "".join(asked(tmp_path))
    assert "MIIEow" not in "".join(asked(tmp_path))


CHECK = "The header is still little-endian."
DRAFTED = VERDICT | {
    "verdict": "keep",
    "angle": "none",
    "check_name": "Header order",
    "check": CHECK,
}


def test_the_critics_check_fires_on_the_files_concerned_until_adopted(judged, repo):
    repo.add({"{b,c}.py": "print(FORMAT_VERSION)\n", "b.py": ""})
    entry = repo.report(judged([], DRAFTED)[0]).partition("```yaml\n")[2].partition("```")[0]
    (fired,) = parse(entry.encode()).fired(["a.py", "{b,c}.py", "b.py"])
    assert list(fired.matches) == ["a.py", "{b,c}.py"]
    assert (fired.dimension.name, fired.dimension.checks[0].text) == ("header-order", CHECK)
    repo.write("qa-dimensions.yaml", entry)
    assert judged([], DRAFTED)[0]["candidates"][0]["check"] is None


def test_a_check_that_was_adopted_under_its_old_name_is_not_offered_again(judged, repo):
    name = f"a-{repo.census()['candidates'][0]['id']}"
    dimension = "{paths: [a.py], severity: high, checks: [Confirm it.]}"
    repo.write("qa-dimensions.yaml", f"dimensions:\n  {name}: {dimension}\n")
    assert judged([], DRAFTED)[0]["candidates"][0]["check"] is None


def test_a_long_file_is_cut_between_definitions():
    method = ["    # Why.", "    def f(self):", "        a()", "", "        b()", ""]
    lines = ["class A:", *method * 40]
    pieces = list(cut_between_definitions(lines, 500))
    assert [row for piece in pieces for row in piece] == list(range(len(lines)))
    assert {lines[piece.start] for piece in pieces[1:]} == {"    # Why."}
    assert max(len("\n".join(lines[piece.start : piece.stop])) for piece in pieces) <= 500


def test_a_defect_with_a_step_opens_the_report_and_a_refuted_finding_does_not(judged, repo):
    defect = VERDICT | {"verdict": "drop", "angle": "bug", "next_step": "Exit with 1."}
    opening = repo.report(judged([UNCOMMENTED], defect)[0]).partition("## Summary")[0]
    assert "Fix a bug: a.py:5-6" in opening
    opening = repo.report(judged([UNCOMMENTED], defect | {"angle": "reader"})[0])
    assert "a.py:" not in opening.partition("## Summary")[0]
