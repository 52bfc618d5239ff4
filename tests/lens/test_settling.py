"""Declared, inferred and adopted sightings of one catch, and a person's last word on it."""

import json
from itertools import permutations

import pytest

from tests.lens.closing_story import (
    CAUGHT,
    CHECK,
    DAY,
    REVERTED,
    SHOWN,
    SMALL_TALK,
    Story,
    doubt_everything,
    ledger,
    states,
)
from tests.sandbox import TOTALS_PATH
from watchtower.store.declarations import declare

NOTE = "No default for old rows"
DECLARING = [{"bash": f"watchtower catch data/2 --note '{NOTE}'", "out": "Noted."}]


def declared(project, session=None, note=NOTE):
    store = project.store
    store.record([declare(store.tallies(), "data", CHECK, note, f"{DAY}T13:00:00Z", session, "-")])


def written_by_another_program(project):
    totals = project.totals() or {"runs": 0, "dimensions": {}}
    data = totals["dimensions"].setdefault("data", {"fires": 0, "catches": []})
    data["catches"].append({"date": DAY, "check": CHECK, "note": "Its own words"})
    project.write(TOTALS_PATH, json.dumps(totals))
    project.store.tallies()


@pytest.mark.parametrize("order", list(permutations(["lens", "agent", "person"])), ids="-".join)
def test_declared_and_inferred_sightings_are_one_catch_in_any_order(project, order):
    story = Story(project, CAUGHT + DECLARING)
    sightings = {
        "lens": story.close,
        "agent": lambda: declared(project, story.id),
        "person": lambda: declared(project),
    }
    for name in order:
        sightings[name]()
    (catch,) = story.close().catches
    assert (catch.source, catch.note) == ("declared", NOTE)
    assert "fixed" in [link["role"] for link in catch.evidence]
    assert [state for state in states(project) if state != "withdrawn"] == ["recorded"]
    before = ledger(project)
    story.close()
    assert ledger(project) == before


@pytest.mark.parametrize("lens_first", [True, False])
def test_a_catch_that_another_program_also_wrote_down_counts_once(project, lens_first):
    story = Story(project, CAUGHT)
    if lens_first:
        story.close()
    written_by_another_program(project)
    assert states(project).count("recorded") == 1
    assert len(story.close().catches) == 1
    assert project.totals()["dimensions"]["data"]["catches"] == [
        {"date": DAY, "check": CHECK, "note": "Its own words"}
    ]


def test_a_persons_two_catches_in_a_day_are_two_and_a_repeat_is_not(project):
    for note in ("First bug", "Second bug", "First bug"):
        declared(project, note=note)
    Story(project, CAUGHT).close()
    assert states(project) == ["recorded", "recorded"]


def test_an_agents_declaration_waits_for_a_fix(project):
    story = Story(project, SHOWN + DECLARING)
    agent = {"CLAUDE_CODE_SESSION_ID": story.id}
    assert "once this session closes" in (
        project.watchtower("catch", "data/2", "--note", NOTE, env=agent).stdout
    )
    assert len(story.close().pending) == 1
    assert states(project) == ["pending"]


def test_a_declared_catch_stops_counting_when_its_fix_is_reverted(project):
    story = Story(project, CAUGHT + DECLARING)
    declared(project, story.id)
    assert len(story.close().catches) == 1
    assert story.resume(REVERTED).close().catches == []


def test_a_declaration_made_before_a_fork_is_the_forks_too(project):
    original = Story(project, CAUGHT + DECLARING)
    declared(project, original.id)
    original.fork().resume(SMALL_TALK).close()
    original.close()
    assert states(project) == ["recorded"]


def test_a_declaration_settles_which_check_a_doubtful_fix_belongs_to(project, monkeypatch):
    doubt_everything(monkeypatch)
    story = Story(project, CAUGHT)
    assert len(story.close().pending) == 1
    declared(project, story.id)
    assert len(story.close().catches) == 1


@pytest.mark.parametrize(
    "action, sequel, state", [("confirm", REVERTED, "recorded"), ("reject", DECLARING, "rejected")]
)
def test_a_persons_decision_outlives_any_close(project, action, sequel, state):
    story = Story(project, CAUGHT)
    project.watchtower("catches", action, story.close().catches[0].id[:6])
    story.fork().resume(sequel).close()
    story.resume(sequel).close()
    assert states(project) == [state]


def test_a_person_can_declare_again_what_they_rejected(project):
    identity = project.json("catch", "data/2", "--note", NOTE)["id"]
    project.watchtower("catches", "reject", identity)
    assert not any(project.json("catches").values())
    assert [c["id"] for c in project.json("catches", "--all")["retracted"]] == [identity]
    assert project.json("catch", "data/2", "--note", NOTE)["state"] == "recorded"


def test_show_has_the_evidence_after_the_transcript_is_gone(project):
    story = Story(project, CAUGHT)
    identity = story.close().catches[0].id
    story.save().unlink()
    shown = project.watchtower("catches", "show", identity).stdout
    assert all(words in shown for words in (CHECK, "exposed", "DEFAULT 'new'", story.id))
    assert identity[:8] in project.watchtower("catches").stdout


def test_what_is_forgotten_keeps_its_count_and_is_never_written_again(project):
    story = Story(project, CAUGHT)
    project.watchtower("catches", "forget", story.close().catches[0].id)
    story.fork().resume(SMALL_TALK).close()
    (catch,) = story.resume(SMALL_TALK).close().catches
    assert (catch.note, catch.evidence) == ("", [])
    kept = [*project.repo.data_dir.rglob("*"), project.totals_path]
    assert not [path for path in kept if path.is_file() and b"NOT NULL" in path.read_bytes()]
    assert story.resume(REVERTED).close().catches == []


def test_a_note_is_masked_and_inert(project):
    project.watchtower("catch", "data/1", "--note", "\x1b[2J[bold]leaked ghp_" + "a1" * 18)
    assert "[bold]leaked [masked]" in (listing := project.watchtower("catches").stdout)
    assert "\x1b" not in listing


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        (("catch", "data/3", "--note", "x"), 1, "data has 2 checks"),
        (("catch", "data/1", "--note", " "), 2, "say what was wrong"),
        (("catches", "confirm"), 2, "needs the ID"),
        (("catches", "confirm", "ffff"), 1, "no catch has the id"),
    ],
)
def test_mistakes_are_named(project, arguments, status, message):
    done = project.watchtower(*arguments, check=False)
    assert (done.returncode, message in done.stderr) == (status, True)


def test_an_adopted_catch_stands_for_one_declaration_only(project):
    theirs = {"dimensions": {"data": {"catches": [{"date": DAY, "check": CHECK}]}}}
    project.write(TOTALS_PATH, json.dumps(theirs))
    for note in "ABC":
        declared(project, note=note)
    assert [catch.note for catch in project.store.tallies().recorded()] == ["A", "B", "C"]


def test_an_agent_can_neither_confirm_its_catch_nor_reword_a_confirmed_one(project):
    declared(project, session="one")
    (pending,) = project.store.tallies().pending()
    agent = {"CLAUDE_CODE_SESSION_ID": "one"}
    assert project.watchtower("catches", "confirm", pending.id, env=agent, check=False).returncode
    project.watchtower("catches", "confirm", pending.id)
    declared(project, session="one", note="Other words")
    assert [catch.note for catch in project.store.tallies().recorded()] == [NOTE]
