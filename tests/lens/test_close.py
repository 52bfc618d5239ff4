import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from tests.lens.closing_story import (
    BROKEN,
    CAUGHT,
    CHECK,
    DAY,
    EXPOSED,
    FILE,
    FIXED,
    REVERTED,
    SHOWN,
    SMALL_TALK,
    Story,
    ledger,
    states,
)
from tests.sandbox import CHECKLIST, Sandbox
from watchtower.checklist import showings
from watchtower.checklist.load import load
from watchtower.lens import close
from watchtower.store import events
from watchtower.transcripts.sessions import Session, find_sessions

AT = f"{DAY}T18:00:00Z"
DELEGATED = [
    {"user": "Add a status column to orders"},
    {"agent": "Add the status migration", "steps": CAUGHT[1:], "result": "Added."},
]


def files_of(sandbox):
    return {path: path.read_bytes() for path in sandbox.root.rglob("*") if path.is_file()}


def test_a_catch_is_recorded_with_its_day_its_showing_and_its_evidence(project):
    story = Story(project, CAUGHT)
    (session,) = project.json("close", story.save())["sessions"]
    (catch,) = session["catches"]
    assert (session["session_id"], session["pending"]) == (story.id, [])
    assert (catch["dimension"], catch["check"], catch["date"]) == ("data", CHECK, DAY)
    assert {"shown", "exposed", "fixed"} <= {link["role"] for link in catch["evidence"]}
    assert [c["id"] for c in project.totals()["dimensions"]["data"]["catches"]] == [catch["id"]]
    assert project.store.peek().dimension("data").shown == 1


def test_a_dry_run_reports_the_same_and_writes_nothing(project):
    path, before = Story(project, CAUGHT).save(), files_of(project)
    rehearsed = project.json("close", "--dry-run", path)
    assert files_of(project) == before
    assert rehearsed == project.json("close", path)


def test_a_session_that_saw_no_checklist_is_listed_but_not_parsed(project, monkeypatch):
    monkeypatch.delattr(Session, "steps")
    story = Story(project, SMALL_TALK)
    assert story.close() == close.Closed(story.id)
    assert not project.repo.data_dir.exists()


def test_closing_again_resuming_compacting_moving_and_forking_add_nothing(project):
    story = Story(project, CAUGHT)
    story.close()
    before = ledger(project)
    story.close()
    story.resume([{"compact": "The checklist caught a missing default."}, *SMALL_TALK]).close()
    story.copy("moved").close()
    assert ledger(project) == before

    assert len(story.fork().resume(SMALL_TALK).close().catches) == 1
    assert (states(project), project.store.peek().dimension("data").shown) == (["recorded"], 1)


def test_the_same_bug_in_two_sessions_is_two_catches(project):
    Story(project, CAUGHT, "one").close()
    Story(project, CAUGHT, "two").close()
    assert states(project) == ["recorded", "recorded"]


def test_closes_at_once_record_one_catch(project):
    story = Story(project, CAUGHT)
    paths = [story.save(), story.fork().save()] * 2
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda path: project.watchtower("close", path), paths))
    assert len(project.totals()["dimensions"]["data"]["catches"]) == 1
    assert ledger(project).count(b'"state"') == ledger(project).count(b'"type":"shown"') == 1


def test_a_revert_after_a_resume_withdraws_the_catch(project):
    story = Story(project, CAUGHT)
    story.close()
    assert story.resume(REVERTED).close().catches == []
    data = project.totals()["dimensions"]["data"]
    assert (len(data["catches"]), len(data["retracted"])) == (0, 1)


def test_a_fix_that_comes_back_restores_its_catch(project):
    story = Story(project, [*SHOWN, *EXPOSED, FIXED[0], FIXED[2]])
    story.close()
    assert story.resume([{"bash": "git stash"}]).close().catches == []
    story.resume([{"bash": "git stash pop"}]).close()
    assert states(project) == ["recorded"]


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_a_revert_stands_whatever_order_forks_and_old_copies_close_in(project, order):
    original = Story(project, CAUGHT)
    sides = [original.copy("backup"), original.fork().resume(REVERTED)]
    sides.append(original.resume(SMALL_TALK * 9))  # it goes on longest, knowing of no revert
    for position in order:
        sides[position].close()
    assert "recorded" not in states(project)
    before = ledger(project)
    assert [side.close().catches for side in sides] == [[], [], []]
    assert ledger(project).count(b'"state"') == before.count(b'"state"')


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_copies_and_forks_from_before_the_fix_cannot_take_it_away(project, order):
    original = Story(project, SHOWN + EXPOSED)
    sides = [original.copy("backup"), original.fork().resume(SMALL_TALK * 9)]
    sides.append(original.resume(FIXED))
    for position in order * 2:
        sides[position].close()
    assert states(project) == ["recorded"]


def test_a_fork_and_its_original_in_one_close_leave_no_trace_of_a_reverted_catch(project):
    original = Story(project, CAUGHT)
    original.save()
    original.fork().resume(REVERTED).save()
    project.watchtower("close", original.folder)
    assert states(project) == []


@pytest.mark.parametrize("ending, counted", [(SMALL_TALK, 1), (REVERTED, 0)])
@pytest.mark.parametrize("alone_first", [True, False])
def test_a_subagents_file_alone_never_outranks_its_whole_session(
    project, ending, counted, alone_first
):
    whole = Story(project, DELEGATED + ending)
    whole.save()
    alone = shutil.copytree(whole.folder / whole.id, project.home / "alone" / whole.id)
    for path in (alone, whole.folder, alone)[0 if alone_first else 1 :]:
        project.watchtower("close", path)
    assert states(project).count("recorded") == counted


def test_a_showing_that_only_the_hook_noted_counts_and_a_fork_without_it_has_no_say(project):
    story = Story(project, [*SHOWN[:2], {"commit": "Add order status"}])
    section, now = ("data", "high", (CHECK,)), story.session.clock.timestamp() - 1
    showings.note(str(project.repo.data_dir), story.id, "pre-commit", [section], now)
    assert len(story.resume(EXPOSED + FIXED).close().catches) == 1
    story.fork().resume([{"surface": ["data"], "via": "context"}, *SMALL_TALK]).close()
    assert states(project) == ["recorded"]


@pytest.mark.parametrize(
    "old, new, fold, remaining",
    [
        ("  data:", "  schema:", None, ["data"]),
        ("  data:", "  schema:", events.rename(AT, "data", "schema"), ["schema"]),
        ("", "", events.rename(AT, "data", "api"), ["api"]),
        ("", "", events.rename(AT, "data", None), []),
        ("handles existing rows", "copes with old rows", None, ["data"]),
    ],
)
def test_a_changed_checklist_neither_loses_nor_repeats_a_catch(project, old, new, fold, remaining):
    story = Story(project, CAUGHT)
    story.close()
    project.write("qa-dimensions.yaml", CHECKLIST.replace(old, new))
    project.store.record(filter(None, [fold]))
    before = ledger(project)
    assert [catch.dimension for catch in story.resume(SMALL_TALK).close().catches] == remaining
    assert ledger(project) == before


def test_a_dimension_renamed_before_the_first_close_keeps_the_session(project):
    story = Story(project, SHOWN)
    section, now = ("data", "high", (CHECK,)), story.session.clock.timestamp() - 1
    showings.note(str(project.repo.data_dir), story.id, "pre-commit", [section], now)
    project.write("qa-dimensions.yaml", CHECKLIST.replace("  data:", "  schema:"))
    story.resume(EXPOSED + FIXED).close()
    schema = project.json("status")["dimensions"]["schema"]
    assert (schema["shown"], schema["catches"]) == (1, 1)


def test_only_new_steps_can_take_a_catch_away(project, monkeypatch):
    story = Story(project, CAUGHT)
    story.close()
    read_session = close.read_session

    def finding_nothing(*arguments, **options):
        return close.Reading(read_session(*arguments, **options).shown)

    monkeypatch.setattr(close, "read_session", finding_nothing)
    assert len(story.close().catches) == len(story.close().catches) == 1


def test_a_lost_ledger_is_rebuilt_without_doubling_the_catch(project):
    story = Story(project, CAUGHT)
    story.close()
    shutil.rmtree(project.repo.data_dir)
    assert story.close().catches[0].evidence
    assert states(project) == ["recorded"]


def test_many_sessions_are_recorded_in_batches(project, monkeypatch):
    monkeypatch.setattr(close, "_BATCH", 2)
    paths = [Story(project, CAUGHT, seed).save() for seed in range(5)]
    closer = close.Closer(project.store, load(project.root))
    assert [len(one.catches) for one in closer.close(find_sessions(paths))] == [1] * 5


def test_backfill_reads_this_repositorys_sessions_and_no_others(project):
    other = Sandbox.create(project.root.with_name("repo-two"), project.env)
    other.write("qa-dimensions.yaml", CHECKLIST)
    ours = [Story(project, CAUGHT, "caught"), Story(project, SMALL_TALK, "quiet")]
    for story in (*ours, Story(other, [*CAUGHT, {"write": FILE + "2", "content": BROKEN}])):
        story.save()
    found = {one["session_id"]: len(one["catches"]) for one in project.json("backfill")["sessions"]}
    assert found == {ours[0].id: 1, ours[1].id: 0}
    assert "Read 2 sessions: 1 catch, 0 pending." in project.watchtower("backfill").stdout


def test_a_wrong_path_fails_and_a_folder_without_transcripts_warns(project):
    missing = project.watchtower("close", "nowhere.jsonl", check=False)
    assert (missing.returncode, "does not exist" in missing.stderr) == (1, True)
    empty = project.watchtower("close", "--json", ".")
    assert (json.loads(empty.stdout), "no transcript" in empty.stderr) == ({"sessions": []}, True)


RAISED = {"say": "Raised-by: data/2 existing rows have no status"}


def test_a_raised_problem_is_recorded_once_and_apart_from_the_catches(project):
    story = Story(project, [*SHOWN, RAISED])
    (session,) = project.json("close", story.save())["sessions"]
    assert [(one["check"], one["source"]) for one in session["raised"]] == [(CHECK, "declared")]
    assert session["catches"] == session["pending"] == []
    before = ledger(project)
    assert len(story.resume(SMALL_TALK).close().raised) == 1 and ledger(project) == before
    assert len(story.fork().close().raised) == len(project.store.peek().raised) == 1


def test_a_raised_problem_that_the_agent_also_declared_by_command_is_one(project):
    story = Story(project, [*SHOWN, RAISED])
    agent = {"CLAUDE_CODE_SESSION_ID": story.id}
    project.watchtower("catch", "--raised", "data/2", "--note", "No status", env=agent)
    assert [problem.note for problem in story.close().raised] == ["No status"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_raised_problem_that_is_then_fixed_becomes_a_catch(project, order):
    early = Story(project, [*SHOWN, RAISED])
    sign_off = {"say": "Caught-by: data/2 existing rows had no status"}
    late = early.fork().resume([{"user": "Fix that, please"}, FIXED[0], sign_off])
    for index in order:
        (early, late)[index].close()
    assert (states(project), project.store.peek().recorded_raised()) == (["recorded"], [])
