import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sandbox import CHECKLIST, TOTALS_PATH
from tests.team.harness import AT, CHECK, catch, converge
from watchtower import clock
from watchtower.store import events
from watchtower.team import pool

LATER = "2026-07-01T00:00:00Z"
FOREIGN = {
    "runs": 14,
    "dimensions": {
        "data": {
            "fires": 12,
            "last_fired": "2026-06-01",
            "catches": [{"date": "2026-05-30", "check": CHECK, "note": "No backfill"}],
        }
    },
    "pruning_reviews": [{"date": "2026-06-01", "target": "data", "verdict": "keep", "note": ""}],
}


def summary(tallies):
    dimensions = {n: (t.fires, t.shown, t.last_fired) for n, t in tallies.dimensions.items()}
    catches = sorted((c.dimension, c.check, c.date) for c in tallies.recorded())
    return tallies.runs, dimensions, catches, [review[:3] for review in tallies.reviews]


def test_alone_the_team_view_is_the_local_view_sent_or_not(team):
    ann = team.clone("ann")
    ann.write(TOTALS_PATH, json.dumps(FOREIGN))
    ann.sync()
    ann.record(
        events.run(AT, ["data", "old", "gone"]),
        events.run(AT, ["api"]) | {"type": "amend", "change": "change"},
        events.shown(AT, "session", "old", [CHECK], "step"),
        catch("one", dimension="old", note="Mine"),
        catch("doubt", state="pending"),
        events.rename(AT, "old", "api"),
        events.rename(AT, "gone", None),
        events.review(AT, "src/typed.py", "removed", "Mine"),
    )
    for _ in ("unsent", "sent"):
        local, shared = ann.store.tallies(), ann.team()
        assert summary(shared) == summary(local)
        assert shared.catches == local.catches
        assert shared.watched_sessions == {"session"}
        ann.sync()


def test_before_any_sync_the_team_view_says_so(team):
    done = team.clone("ann").watchtower("status", "--team", "--json")
    assert json.loads(done.stdout)["runs"] == 0
    assert "`watchtower sync`" in done.stderr


def test_the_same_commit_in_two_clones_counts_once(team):
    ann, bob = team.clone("ann"), team.clone("bob")
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-06-11T09:30:00Z")
    for clone in (ann, bob):
        clone.watchtower("init", "--no-daemon", "--no-agent-hooks")
        clone.commit("a.sql", message="Same\n\nCaught-by: data/1 No default", env=dates)
        assert clone.json("status")["runs"] == 1
    converge(ann, bob)
    assert (ann.team().runs, bob.team().runs, len(ann.team().recorded())) == (1, 1, 1)


def test_one_stats_file_adopted_in_two_clones_counts_once_and_another_adds(team):
    ann, bob, cat = map(team.clone, ("ann", "bob", "cat"))
    ann.write(TOTALS_PATH, json.dumps(FOREIGN))
    bob.write(TOTALS_PATH, json.dumps(FOREIGN | {"comment": "copied"}, indent=4))
    cat.write(TOTALS_PATH, json.dumps({"runs": 3, "dimensions": {}}))
    converge(ann, bob, cat)
    assert summary(ann.team()) == summary(cat.team())
    assert summary(cat.team()) == (17, *summary(ann.store.tallies())[1:])


def test_a_retraction_and_a_later_confirmation_reach_the_team(team):
    ann, bob = team.clone("ann"), team.clone("bob")
    for event, counted in (
        (catch("one", state="pending"), 0),
        (events.catch(AT, "one", state="recorded"), 1),
        (events.catch(AT, "one", state="withdrawn"), 0),
        (events.catch(AT, "one", state="recorded"), 1),
        (events.decision(AT, "one", "rejected"), 0),
        (events.decision(AT, "one", "recorded"), 1),
    ):
        ann.record(event).sync()
        bob.sync()
        assert (len(bob.team().recorded()), bob.team().pending()) == (counted, [])


def test_a_persons_rejection_outranks_another_clones_lens(team):
    ann = team.clone("ann").record(catch("one"), events.decision(AT, "one", "rejected"))
    flips = [events.catch(AT, "one", state=state) for state in ("withdrawn", "recorded") * 2]
    bob = team.clone("bob").record(catch("one"), *flips)
    converge(ann, bob)
    assert bob.team().recorded() == []
    assert len(bob.store.tallies().recorded()) == 1


def test_a_teammates_verdict_settles_a_candidate_for_everyone(team):
    ann = team.clone("ann").record(*(events.run(AT, ["api", "data"]) for _ in range(10)))
    bob = team.clone("bob").record(events.review(clock.timestamp(), "docs", "keep", "Cheap"))
    converge(ann, bob)
    assert "docs" in [one["target"] for one in ann.json("prune")["candidates"]]
    assert ann.json("prune", "--team")["recently_reviewed"] == ["docs"]


def test_one_fold_settles_an_orphan_for_all_who_have_the_new_checklist(team):
    ann, bob, cat = map(team.clone, ("ann", "bob", "cat"))
    for clone in (ann, cat):
        clone.write("qa-dimensions.yaml", CHECKLIST.replace("  data:", "  schema:"))
    ann.record(events.run(AT, ["data"]), events.rename(AT, "data", "schema"))
    bob.record(events.run(LATER, ["data"]), catch("one"))
    converge(ann, bob, cat)
    assert summary(cat.team())[1:3] == (
        {"schema": (2, 0, LATER[:10])},
        [("schema", CHECK, AT[:10])],
    )
    assert summary(bob.team())[1] == {"data": (2, 0, LATER[:10])}


def test_an_orphan_that_only_teammates_have_can_be_folded(team):
    ann, bob = team.clone("ann"), team.clone("bob").record(events.run(AT, ["old"]))
    converge(ann, bob)
    assert ann.json("status", "--team")["orphans"] == ["old"]
    ann.watchtower("fold", "old", "api")
    assert summary(ann.team())[1] == {"api": (1, 0, AT[:10])}


FACTS = st.fixed_dictionaries(
    {
        "id": st.sampled_from("abcd"),
        "type": st.sampled_from(["run", "amend", "review"]),
        "day": st.sampled_from(["2026-06-11", "2026-06-12"]),
        "fired": st.lists(st.sampled_from(["api", "data"]), unique=True),
    },
    optional={"work": st.sampled_from("xy"), "backfilled": st.just(True), "shown": st.just(["v"])},
)


@settings(max_examples=60)
@given(st.lists(FACTS, max_size=10), st.randoms(), st.integers(0, 10))
def test_order_repeats_and_disagreements_leave_the_same_union(tmp_path, facts, random, cut):
    shuffled = random.sample(facts * 2, len(facts) * 2)
    with pool.opened(tmp_path) as one, pool.opened(tmp_path) as other:
        assert one.add(facts) == len({fact["id"] for fact in facts})
        other.add(shuffled[:cut])
        other.add(shuffled[cut:])
        assert (vars(one.sums()), list(one.unsummed())) == (vars(other.sums()), [*other.unsummed()])


def test_a_sync_from_a_branch_without_the_checklist_loses_no_check_for_good(team):
    ours, theirs = team.clone("ours"), team.clone("theirs")
    ours.record(events.shown(AT, "session", "data", [CHECK], "step"))
    (ours.root / "qa-dimensions.yaml").unlink()
    ours.sync()
    ours.git("checkout", ".")
    converge(ours, theirs)
    assert [one.checks for one in theirs.team().dimension("data").showings.values()] == [(CHECK,)]


def test_a_teammates_verdict_follows_a_fold(team):
    ours, theirs = team.clone("ours"), team.clone("theirs")
    now = clock.timestamp()
    ours.record(*(events.run(now, ["manual"]) for _ in range(10)))
    ours.record(events.review(now, "manual", "keep", ""), events.rename(now, "manual", "docs"))
    converge(ours, theirs)
    assert [review.folded_into for review in theirs.team().reviews] == ["docs"]


def test_status_of_the_team_survives_a_broken_checklist(team):
    ours = team.clone("ours").record(events.run(AT, ["data"]))
    ours.sync()
    ours.write("qa-dimensions.yaml", "dimensions: [")
    assert ours.json("status", "--team")["runs"] == 1
