import json
import sys

import pytest

from tests.history.building import grow
from watchtower.judge import choice

# Keeps what it is sent, and gives the answer that the question's schema asks for.
JUDGE = """
import json, sys
question, answers = sys.stdin.read(), json.loads(sys.argv[2])
open(sys.argv[1], "a").write(question)
if sys.argv[3] in question:
    sys.exit("overloaded")
print(json.dumps({key: one for key, one in answers.items() if f'"{key}":' in question}))
"""
CHECK = "Send a mail with no sender."


@pytest.fixture
def fixes(empty_repo):
    grow(empty_repo, "Start", {"digest.py": "draw('summary')"})
    subjects = ("Fix the footer", "Fix the reply address", "Fix the logo")
    return [grow(empty_repo, one, {"mail.py": f"draw('{one[8:]}')"}) for one in subjects]


@pytest.fixture
def judged(empty_repo, tmp_path, fixes):
    def run(names=("Empty sender!",), fails_on="never said", **changed):
        entry = {"check": CHECK, "tag": "run", "paths": ["mail.py"], "contains": [], "fixes": fixes}
        mistakes = [{"name": name, "fixes": fixes, "words": ["draw"]} for name in names]
        answers = json.dumps({"mistakes": ["Be careful.", *mistakes], "entries": [entry | changed]})
        command = [sys.executable, "-c", JUDGE, str(tmp_path / "sent"), answers, fails_on]
        choice.save(empty_repo.repo, choice.Choice(command=command))
        return empty_repo.watchtower("suggest", "--judge", "--json", check=False)

    return run


def drafts(result):
    return json.loads(result.stdout)["suggestions"]


def test_a_model_drafts_from_the_fixes_and_todays_code(judged, tmp_path, fixes):
    (found,) = drafts(judged(fixes=[sha[:8] for sha in fixes[:2]]))
    assert (found["name"], found["checks"]) == ("empty-sender", [f"[run] {CHECK}"])
    assert {line[:10] for line in found["evidence"]} == {sha[:10] for sha in fixes[:2]}
    assert found["fires"] == 3
    sent = (tmp_path / "sent").read_text()
    assert "+draw('logo')" in sent and "Today's digest.py" in sent


def test_nothing_is_sent_without_the_flag(judged, empty_repo, tmp_path):
    judged()
    (tmp_path / "sent").unlink()
    empty_repo.watchtower("suggest")
    assert not (tmp_path / "sent").exists()


def test_paths_and_texts_that_do_not_exist_are_left_out(judged):
    (found,) = drafts(judged(paths=["*.py", "gone/", "\x1b[2J"], contains=["logo", "absent", "\n"]))
    assert (found["paths"], found["contains"], found["fires"]) == (["*.py"], ["logo"], 1)


def test_tests_beside_the_code_are_excluded(judged, empty_repo):
    tests = ["web/fixtures/a.yml", "web/mail_test.go", "web/mail.spec.ts", "web/test_mail.py"]
    grow(empty_repo, "Add tests", dict.fromkeys(tests, "draw()"))
    (found,) = drafts(judged(paths=["mail.py", "web/"]))
    assert found["exclude"] == ["**/*.spec.ts", "**/*_test.go", "**/fixtures/", "**/test_*"]
    assert found["fires"] == 3


@pytest.mark.parametrize(
    "fault",
    [
        {"fixes": ["0000000", "1111111"]},
        {"fixes": [1, 2]},
        {"paths": ["digest.py"]},
        {"paths": []},
        {"contains": ["absent"]},
        {"check": " "},
        {"check": "Try it. " * 100},
        {"tag": "ponder"},
    ],
    ids=lambda fault: str(fault)[:30],
)
def test_a_draft_that_the_repository_does_not_bear_out_is_dropped(judged, fault):
    assert drafts(judged(**fault)) == []


def test_a_question_that_fails_leaves_the_other_answers(judged):
    result = judged(names=["first", "second"], fails_on="The mistake: first")
    assert [one["name"] for one in drafts(result)] == ["second"]
    assert "1 question went unanswered" in result.stderr


def test_a_judge_that_is_down_is_an_error(judged):
    result = judged(fails_on="Fix the logo")
    assert result.returncode and "overloaded" in result.stderr and not result.stdout


def test_fixes_that_a_dimension_looks_at_are_not_sent(judged, empty_repo, tmp_path):
    checklist = "dimensions:\n  mail: {paths: [mail.py], severity: info, checks: [Send one.]}\n"
    empty_repo.write("qa-dimensions.yaml", checklist)
    assert drafts(judged()) == [] and not (tmp_path / "sent").exists()
