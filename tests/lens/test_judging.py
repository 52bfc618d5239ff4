import shlex
import time

import pytest

from tests.lens.closing_story import (
    CAUGHT,
    CHECK,
    DIAGNOSIS,
    NO,
    REVERTED,
    SHOWN,
    SMALL_TALK,
    YES,
    ScriptedJudge,
    Story,
    doubt_everything,
    ledger,
    states,
)
from watchtower.judge.client import CommandJudge
from watchtower.lens.judging import last_setback, retry_judgements
from watchtower.lens.questions import Question, open_questions
from watchtower.store import events
from watchtower.store.catches import Catch
from watchtower.store.tallies import Tallies


@pytest.fixture
def judge(project):
    return ScriptedJudge(project).says(YES)


@pytest.fixture
def doubtful(project, monkeypatch):
    doubt_everything(monkeypatch)
    return Story(project, CAUGHT)


def test_nothing_is_sent_without_a_doubtful_episode(project, judge):
    judge.turn_on()
    Story(project, CAUGHT).close()
    Story(project, [*SHOWN, {"bash": "watchtower catch data/1 --note Trust me"}], "bare").close()
    retry_judgements(project.repo)
    assert (judge.prompts, states(project)) == ([], ["pending", "recorded"])


def test_nothing_is_sent_while_the_judge_is_off_or_in_a_dry_run(project, judge, doubtful):
    judge.turn_on()
    doubtful.close(dry_run=True)
    project.watchtower("judge", "off")
    doubtful.close()
    retry_judgements(project.repo)
    assert (judge.prompts, states(project)) == ([], ["pending"])


@pytest.mark.parametrize("answer, state", [(YES, "recorded"), (NO, "withdrawn")])
def test_a_verdict_is_kept_and_never_asked_for_twice(project, judge, doubtful, answer, state):
    judge.turn_on().says(answer)
    closed = doubtful.close()
    assert [catch.source for catch in closed.catches] == ["judged"] * answer["caught"]
    before = ledger(project)
    doubtful.resume(SMALL_TALK).close()
    assert ledger(project) == before
    doubtful.fork().resume(SMALL_TALK).close()
    retry_judgements(project.repo)
    assert (len(judge.prompts), states(project)) == (1, [state])


def test_a_judged_catch_is_withdrawn_when_its_fix_is_reverted(project, judge, doubtful):
    judge.turn_on()
    doubtful.close()
    assert doubtful.resume(REVERTED).close().catches == []


def test_after_a_failure_the_catch_waits_and_is_tried_later(
    project, judge, doubtful, monkeypatch, capsys
):
    judge.turn_on().rambles()
    assert len(doubtful.close().pending) == 1
    assert "stay pending" in capsys.readouterr().err
    assert "It depends" in project.json("judge", "status")["last_error"]

    judge.says(YES)
    doubtful.save().unlink()
    retry_judgements(project.repo)
    assert states(project) == ["pending"]
    later = last_setback(project.repo).retry_at
    monkeypatch.setattr(time, "time", lambda: later)
    retry_judgements(project.repo)
    assert (states(project), last_setback(project.repo).failures) == (["recorded"], 0)


def test_a_person_who_decides_while_the_judge_thinks_has_the_last_word(
    project, judge, doubtful, monkeypatch
):
    def ask(*_):
        (waiting,) = project.store.peek().pending()  # so it was recorded before the judge was asked
        project.store.record([events.decision("2026-12-02T00:00:00Z", waiting.id, "recorded")])
        return {"answers": [NO]}

    judge.turn_on()
    monkeypatch.setattr(CommandJudge, "ask", ask)
    assert [catch.source for catch in doubtful.close().catches] == ["inferred"]


def test_preview_is_exactly_what_is_then_sent(project, judge, doubtful):
    assert "nothing would be sent" in project.watchtower("judge", "preview").stdout
    doubtful.close()
    previewed = project.watchtower("judge", "preview").stdout
    project.watchtower("judge", "on", "--command", shlex.join(judge.command))
    assert judge.prompts == []
    assert "found 1 catch" in project.watchtower("judge", "run").stdout
    assert previewed.split("\n", 1)[1] == judge.prompts[0] + "\n"


def case(identity, fix, state="pending"):
    details = {"by": "session", "episode": f"Agent: {DIAGNOSIS}"}
    evidence = [{"role": "fixed", "at": "2026-12-01T12:00:00Z", "text": fix}]
    return Catch(identity, "data", CHECK, "", state, "inferred", "", evidence, details=details)


@pytest.mark.parametrize(
    "answers",
    [
        "yes",
        [None],
        [YES | {"case": 2}],
        [YES | {"case": 0}],
        [YES | {"caught": "false"}],
        [YES | {"quote": "words that were never shown"}],
        [YES | {"quote": "a migration handles existing rows"}],
        [YES | {"quote": ""}],
        [YES, NO],
    ],
    ids=str,
)
def test_an_answer_that_does_not_fit_what_was_shown_is_not_believed(answers):
    assert Question([case("a", "fix")]).verdicts({"answers": answers}) == []


def test_one_fix_earns_one_catch():
    question = Question([case("a", "fix"), case("b", "fix"), case("c", "another fix")])
    verdicts = question.verdicts({"answers": [YES | {"case": n} for n in (1, 2, 3)]})
    assert [verdict.caught for verdict in verdicts] == [True, False, True]


def test_a_fix_that_already_counts_is_not_put_to_the_judge_for_another_check():
    catches = [case("a", "fix", "recorded"), case("b", "fix"), case("c", "another fix")]
    tallies = Tallies(catches={catch.id: catch for catch in catches})
    assert open_questions(tallies) == [Question(catches[2:])]
