"""Candidates, and settling them from scripts with `review` and `fold`."""

import json

import pytest

from tests.audit.evidence import HOSTILE, catch, counted, dimension, runs, showings, verdict
from tests.sandbox import CHECKLIST, Sandbox
from watchtower import clock
from watchtower.audit.verdicts import likely_new_name
from watchtower.evidence.assessment import assess
from watchtower.evidence.wording import findings
from watchtower.store import events


def assessed(history, *dimensions):
    return assess(counted(history, *dimensions), ["src/a.py"], clock.today())


def reasons(assessment):
    return {candidate.target: candidate.reasons for candidate in assessment.candidates}


def test_nine_runs_are_too_few_and_ten_are_enough():
    assert not assessed(runs(9), dimension("a", checks=9)).sufficient
    assert reasons(assessed(runs(9), dimension("a", checks=9))) == {}
    assert reasons(assessed(runs(10), dimension("a"))) == {"a": ("never-fired",)}


@pytest.mark.parametrize(
    ("more", "options", "expected"),
    [
        ([], {}, None),
        (showings(9, "a"), {}, None),
        (showings(10, "a"), {}, ("no-catches",)),
        ([*showings(10, "a"), catch("a")], {}, None),
        ([*showings(10, "a"), catch("a", "pending")], {}, None),
        ([*showings(10, "a"), catch("a", "rejected")], {}, ("no-catches",)),
        ([], {"checks": 8}, None),
        ([catch("a")], {"checks": 9}, ("oversized",)),
        ([], {"paths": ["old/"]}, ("dead-paths",)),
        ([], {"paths": ["old/", "src/"]}, None),
    ],
)
def test_what_makes_a_candidate_of_a_dimension_that_fires(more, options, expected):
    assert (
        reasons(assessed([*runs(50, "a"), *more], dimension("a", **options))).get("a") == expected
    )


def test_what_is_set_aside_is_named():
    history = [*runs(50, "a", "b"), *showings(10, "a"), catch("a", "pending")]
    assessment = assessed(history, dimension("a"), dimension("b", paths=["src/", "old/"]))
    assert assessment.aside["partly_dead"] == ["b"]
    assert (assessment.aside["unsettled"], assessment.aside["unwatched"]) == (["a"], ["b"])


@pytest.mark.parametrize(("ago", "skipped"), [(0, True), (90, True), (91, False), (-400, False)])
def test_a_verdict_stands_for_ninety_days(ago, skipped):
    assessment = assessed([*runs(10), verdict("a", ago)], dimension("a"))
    assert assessment.aside["recently_reviewed"] == ["a"] * skipped
    assert bool(assessment.candidates) != skipped


def test_a_verdict_follows_a_rename():
    history = [*runs(10, "a"), verdict("a", 5), events.rename(clock.timestamp(), "a", "b")]
    assert assessed(history, dimension("b", checks=9)).aside["recently_reviewed"] == ["b"]


def test_the_five_strongest_come_first():
    history = [*runs(40, "long", "seen", "plain", "seen-more"), *showings(30, "seen-more")]
    history += [*showings(12, "seen"), *showings(12, "plain")]
    assessment = assessed(
        history,
        dimension("long", checks=9),
        dimension("idle"),
        dimension("plain"),
        dimension("seen", "info"),
        dimension("seen-more"),
        dimension("dead", paths=["old/"]),
    )
    assert list(reasons(assessment)) == ["dead", "seen-more", "seen", "plain", "idle"]
    assert assessment.held_back == 1
    said = {one.target: " ".join(findings(one)) for one in assessment.candidates}
    assert "0 catches in 12 still allows a catch in about one in four" in said["seen"]


@pytest.mark.parametrize(
    ("old", "seen", "new"),
    [
        ("db", "[review] Check 3.", "storage"),
        ("api", "", "api-contract"),
        ("data-coherence", "", "data-integrity"),
        ("authn", "", "authentication"),
        ("stroage", "", "storage"),
        ("legacy-soap", "", None),
        ("ui", "", None),
    ],
)
def test_an_orphan_is_matched_by_its_checks_or_name(old, seen, new):
    names = ("api-contract", "data-integrity", "authentication", "ci")
    history = [*runs(3, old), *showings(1, old, [seen])]
    evidence = counted(history, dimension("storage", checks=3), *map(dimension, names))
    assert likely_new_name(old, evidence) == new


def test_prune_stops_under_ten_runs(project):
    project.store.record(runs(9))
    assert "Only 9 runs" in project.watchtower("prune").stdout
    result = project.json("prune")
    assert (result["runs"], result["sufficient"], result["candidates"]) == (9, False, [])


def test_another_programs_stats_can_be_pruned_and_a_pipe_is_never_asked(project):
    project.commit("api/a.py", "a.sql", "a.md")
    fires = {"api": {"fires": 12}, "data": {"fires": 11}, "documents": {"fires": 2}}
    project.write("qa-dimensions.yaml", CHECKLIST.replace("high", "info"))
    project.commit(flags=["-a"])
    reviews = [{"date": clock.today(), "target": "data", "verdict": "keep"}, {"date": "soon"}]
    totals = {"schema_version": 1, "runs": 14, "dimensions": fires, "pruning_reviews": reviews}
    project.write(project.totals_path, json.dumps(totals))
    result = project.json("prune", cwd="api")
    found = [(one["target"], one["reasons"]) for one in result["candidates"]]
    assert found == [("api", ["no-catches"]), ("docs", ["never-fired"])]
    assert (result["orphans"], result["recently_reviewed"]) == (["documents"], ["data"])
    assert "watchtower fold documents docs" in project.watchtower("prune", stdin="r\ny\n\n").stdout
    assert project.git("status", "--porcelain").stdout == ""


def test_a_teammates_verdict_settles_a_candidate(project):
    project.git("clone", "-q", "--bare", ".", "../origin")
    project.git("clone", "-q", "../origin", "../theirs")
    project.git("remote", "add", "origin", "../origin")
    teammate = Sandbox(project.root.with_name("theirs"), project.env)
    teammate.store.record([*runs(10, "data"), catch("data", note="private words")])
    teammate.watchtower("review", "docs", "keep")
    teammate.watchtower("sync")
    project.watchtower("sync")
    assert not project.json("prune")["sufficient"]
    assert project.json("prune", "--team")["recently_reviewed"] == ["docs"]
    page = project.watchtower("report", "--team", "-o", "-").stdout
    assert "<h3>data <small>" in page and "private words" not in page


def test_review_only_records(project):
    said = project.watchtower("review", "api", "removed", "--note", HOSTILE).stdout
    project.watchtower("review", "data/1", "keep")
    project.watchtower("review", "long-gone", "removed")
    first, *others = project.totals()["pruning_reviews"]
    assert (first["date"], first["target"], first["verdict"]) == (clock.today(), "api", "removed")
    assert first["note"].startswith("<script>") and "\x1b" not in first["note"] + said
    assert [one["target"] for one in others] == ["[run] Validate the schema.", "long-gone"]
    assert project.git("status", "--porcelain").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["review", "dta", "keep"], 1, "did you mean data?"),
        (["review", "data/9", "keep"], 1, "data has 2 checks"),
        (["review", "data", "maybe"], 2, "paths-fixed"),
        (["fold", "api", "data"], 1, "still in the checklist"),
        (["fold", "nope", "data"], 1, "the orphans are: db"),
        (["fold", "db", "dta"], 1, "did you mean data?"),
        (["fold", "db"], 2, "--drop"),
        (["fold", "db", "data", "--drop"], 2, "--drop"),
    ],
)
def test_a_mistake_records_nothing(project, arguments, status, message):
    project.store.record(runs(1, "db", "api"))
    before = project.store.ledger.path.read_bytes()
    done = project.watchtower(*arguments, check=False)
    assert done.returncode == status and message in done.stderr
    assert project.store.ledger.path.read_bytes() == before


def test_a_folded_or_dropped_orphan_stays_gone(project):
    project.store.record([*runs(3, "db", "soap"), *runs(1, "data"), catch("db"), catch("soap")])
    project.watchtower("fold", "db", "data")
    project.watchtower("fold", "soap", "--drop")
    project.store.record(runs(1, "data"))
    folded = project.totals()
    project.totals_path.unlink()
    (project.repo.data_dir / "tallies.cache").unlink()
    assert project.json("prune")["orphans"] == []
    assert project.totals() == folded
    ((name, entry),) = folded["dimensions"].items()
    assert (name, entry["fires"], len(entry["catches"])) == ("data", 5, 1)
    assert project.store.ledger.path.read_text().count('"soap"') == 5
