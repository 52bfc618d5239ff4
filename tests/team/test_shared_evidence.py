"""Raised problems, misses, wordings, notes and backfilled commits, as teammates see them."""

import json

from tests.sandbox import CHECKLIST, TOTALS_PATH
from tests.team.harness import AT, CHECK, catch, converge
from watchtower.store import events

FIX = "f" * 40


def hooked_clone(team, name):
    clone = team.clone(name)
    clone.watchtower("init", "--no-daemon", "--no-agent-hooks")
    return clone


def test_a_raised_problem_reaches_the_team_apart_from_catches(team):
    ann, bob = team.clone("ann"), team.clone("bob")
    ann.record(catch("one", note="Mine"), catch("two", kind="raised"))
    converge(ann, bob)
    listed = bob.json("catches", "--team")
    assert [(one["check"], one["note"]) for one in listed["catches"]] == [(CHECK, "")]
    assert [one["teammate"] for one in listed["raised"]] == [True]
    assert bob.json("catches")["catches"] == []
    assert ann.json("catches", "--team")["catches"][0]["note"] == "Mine"
    assert "a teammate's" in bob.watchtower("catches", "--team").stdout

    ann.record(events.decision(AT, "two", "rejected"))
    converge(ann, bob)
    assert bob.team().recorded_raised() == []


def test_the_file_that_the_first_release_reads_has_only_types_that_it_knows(team):
    ann = team.clone("ann").record(catch("one", kind="raised"), events.miss(AT, FIX))
    ann.record(events.version(AT, "data", [CHECK]), events.run(AT, [])).sync()
    lines = team.remote.git("show", f"{team.refs()[0]}:facts.jsonl").stdout.splitlines()
    assert [json.loads(line)["type"] for line in lines] == ["run"]


def test_a_miss_that_two_people_record_is_one_and_can_be_taken_back(team):
    ann, bob, cat = map(team.clone, ("ann", "bob", "cat"))
    fields = {"dimensions": ["data"], "dimension": "data", "check": CHECK, "introduced_by": "abc"}
    for clone in (ann, bob):
        clone.record(events.miss(AT, FIX, **fields, note="Mine"))
    converge(ann, bob, cat)
    (theirs,), (ours,) = cat.team().recorded_misses(), ann.team().recorded_misses()
    assert (theirs.check, theirs.dimensions, theirs.fix, theirs.note) == (CHECK, ["data"], "", "")
    assert (ours.fix, ours.introduced_by, ours.note) == (FIX, "abc", "Mine")

    ann.record(events.miss(AT, FIX, counts=False))
    converge(ann, cat)
    assert cat.team().recorded_misses() == []


def test_a_verdicts_note_travels_only_if_it_is_shared(team):
    ann, bob = team.clone("ann"), team.clone("bob")
    ann.record(events.review(AT, "api", "keep", "Mine"))
    ann.record(events.review(AT, "data", "keep", "Rare but costly", share=True))
    converge(ann, bob)
    notes = {review.target: review.note for review in bob.team().reviews}
    assert notes == {"api": "", "data": "Rare but costly"}


def test_what_people_were_shown_and_an_earlier_wording_reach_the_team(team):
    ann, bob = hooked_clone(team, "ann"), team.clone("bob")
    ann.commit("a.sql", message="Fix\n\nCaught-by: data/1 No default")
    ann.write("qa-dimensions.yaml", CHECKLIST.replace("the schema", "the whole schema"))
    ann.commit("a.sql")
    ann.watchtower("status")
    ann.record(events.link(AT, "data", CHECK, "data", "[run] Validate the whole schema."))
    converge(ann, bob)
    local, shared = ann.store.tallies(), bob.team()
    assert shared.dimension("data").commit_showings == local.dimension("data").commit_showings
    assert list(shared.versions["data"]) == list(local.versions["data"])
    assert [seen.runs_before for seen in ann.team().versions["data"].values()] == [0, 1]
    assert [(one.check, one.by_person) for one in shared.recorded()] == [(CHECK, True)]
    assert shared.links == local.links != {}


def test_runs_from_before_any_version_was_noted_are_the_same_for_the_team(team):
    ann, bob = team.clone("ann"), team.clone("bob")
    ann.record(*(events.run(AT, ["data"]) for _ in range(3)))
    ann.record(events.version(AT, "data", [CHECK]), events.run(AT, ["data"]))
    converge(ann, bob)
    views = ann.store.tallies(), ann.team(), bob.team()
    assert [view.first_seen.runs_before for view in views] == [3, 3, 3]


def test_a_wording_with_a_secret_stays_here_once_it_is_gone_from_the_checklist(team):
    leaked = "[run] Log in with password=Fake9pw1 first."
    ann = team.clone("ann").record(events.version(AT, "data", [leaked]), catch("c", check=leaked))
    assert "Fake9pw1" not in ann.watchtower("sync", "--dry-run").stdout


def test_commits_that_a_teammate_counted_before_a_rebase_count_once(team):
    ann, bob = hooked_clone(team, "ann"), team.clone("bob")
    same_second = {"GIT_AUTHOR_DATE": "1800000000 +0000"}
    ann.commit("a.sql", message="One\n\nMissed-by: data/1 Late", env=same_second)
    ann.commit("b.sql", message="Two", env=same_second)
    ann.watchtower("status")
    ann.git("rebase", "-qf", "HEAD~2", env={"GIT_COMMITTER_DATE": "1800000099 +0000"})
    ann.git("push", "-q")
    bob.git("pull", "-q")
    bob.commit("c.sql")
    bob.watchtower("backfill", "--commits", "HEAD~3..")
    converge(bob, ann)
    for view in (ann.team(), bob.team()):
        assert (view.runs, view.dimension("data").fires, len(view.recorded_misses())) == (3, 3, 1)


def test_an_agents_trailer_that_a_teammate_backfills_is_one_catch(team):
    ann, bob = hooked_clone(team, "ann"), team.clone("bob")
    agent = {"CLAUDE_CODE_SESSION_ID": "session-1"}
    ann.commit("a.sql", message="Fix\n\nCaught-by: data/1 No default", env=agent)
    ann.git("push", "-q")
    bob.git("pull", "-q")
    bob.watchtower("backfill", "--commits", "HEAD~..")
    (pending,) = ann.json("catches")["pending"]
    for action, expected in (("confirm", 1), ("reject", 0)):
        ann.watchtower("catches", action, pending["id"])
        converge(ann, bob)
        assert len(ann.team().recorded()) == len(bob.team().recorded()) == expected


def test_a_squash_that_its_author_has_matched_counts_once_for_everyone(team):
    ann, bob = hooked_clone(team, "ann"), team.clone("bob")
    ann.git("switch", "-qc", "topic")
    for name in ("a.sql", "b.sql"):
        ann.commit(name)
        bob.stage(name)
    bob.commit(message="Add both (#1)", flags=["--author", "Host <host@example.com>"])
    bob.git("push", "-q")
    bob.watchtower("backfill", "--commits", "HEAD~..")
    ann.git("switch", "-q", "main")
    ann.git("pull", "-q")
    ann.watchtower("backfill", "--commits")
    converge(ann, bob)
    assert ann.team().runs == bob.team().runs == 2


def test_commits_that_pulled_totals_hold_are_not_backfilled(team):
    ann, bob = hooked_clone(team, "ann"), hooked_clone(team, "bob")
    for _ in range(2):
        ann.commit("a.sql")
    ann.watchtower("status")
    ann.git("add", "-f", TOTALS_PATH)
    ann.commit()
    ann.git("push", "-q")
    bob.git("pull", "-q")
    bob.watchtower("backfill", "--commits")
    assert bob.json("status")["runs"] == 3


def test_totals_that_travel_by_git_lose_and_double_nothing(team):
    ann, bob = team.clone("ann"), team.clone("bob")

    def hand_over(sender, receiver):
        sender.git("add", "-f", TOTALS_PATH)
        sender.commit()
        sender.git("push", "-q")
        receiver.git("checkout", "-q", ".")
        receiver.git("pull", "-q")

    ann.record(*(events.run(AT, ["data"]) for _ in range(3)), catch("one"))
    bob.record(*(events.run(AT, ["data"]) for _ in range(2)))
    hand_over(ann, bob)
    assert bob.store.tallies().runs == 5
    ann.record(events.run(AT, ["data"]))
    hand_over(bob, ann)
    tallies = ann.store.tallies()
    assert (tallies.runs, tallies.dimension("data").fires, len(tallies.recorded())) == (6, 6, 1)
    assert tallies.dimension("data").shown == 0
    converge(ann, bob)
    assert (ann.team().runs, bob.team().runs, len(bob.team().recorded())) == (6, 6, 1)
