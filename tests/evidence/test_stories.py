"""Cases in which `status`, `prune`, `health` and `report` once told different stories."""

import json

import pytest

from tests.audit.evidence import catch, runs, showings
from tests.evidence.story import Story, quoted
from tests.health.samples import AGENT, checklist
from tests.sandbox import Sandbox
from watchtower.store.store import TOTALS_PATH

FIELDS = "Keep every response field that clients read."
CODES = "Errors have a stable code."
PAGES = "Long lists are paginated."
TEMPLATE = """\
## Type of change
- [ ] Bug fix
- [ ] New feature
- [ ] Documentation

## Checklist
- [ ] Tests added
- [ ] Changelog entry written
"""


@pytest.fixture
def story(empty_repo):
    return Story(empty_repo, api=[FIELDS, CODES])


def test_a_record_follows_a_check_that_gains_a_few_words(story):
    story.sessions(3, "api")
    story.catch("api/2")
    story.catch("api/2")
    story.save(api=[FIELDS, "Errors have a stable code, listed in the reference."])
    assert story.records("shown", "catches")["api/2"] == (3, 2)
    assert story.records("earlier")["api/2"] == ([quoted(CODES)],)
    assert story.health("hits")["api/2"] == 2
    assert story.json("health", "--dry-run")["unmatched"] == []


def test_a_different_check_in_the_same_place_has_no_evidence_yet(story):
    story.save(api=[FIELDS])
    story.commits(11, "api")
    story.sessions(11, "api")
    assert story.candidates() == {"api": ["no-catches"]}
    story.save(api=[PAGES])
    assert story.candidates() == {}
    assert story.json("prune")["too_new"] == ["api/1"]
    assert story.records("shown") == {"api/1": (0,)}
    assert story.health("status") == {"api/1": "no-data"}


def test_sessions_say_nothing_about_a_list_that_was_never_recorded(story):
    story.sessions(13, "api")
    story.sandbox.write(AGENT, checklist())
    result = story.json("health", "--dry-run", AGENT)
    assert (result["runs"], result["sufficient"]) == (13, False)
    assert set(story.health("status", AGENT).values()) == {"no-data"}
    for files in ([AGENT], []):
        actions = story.json("health", "--dry-run", *files)["actions"]
        assert "Record each run" in actions[-1]["what"]


def test_health_and_prune_apply_one_rule_with_one_caveat(story):
    story.sessions(13, "api")
    assert story.candidates() == {"api": ["no-catches"]}
    assert story.health("removable") == {"api/1": True, "api/2": True}
    for command in (["prune"], ["health", "--dry-run"], ["report", "-o", "-"]):
        assert "0 catches in 13 still allows a catch in about one in four" in story.run(*command)
    assert " \n" not in story.run("prune") + story.run("status", "--checks")
    story.run("review", "api", "keep")
    assert (story.candidates(), any(story.health("removable").values())) == ({}, False)


def test_silence_alone_never_removes_a_guard(story):
    urls, weak = "Validate user-supplied URLs.", "Does this introduce any vulnerabilities?"
    story.save(guard=[PAGES], guard_idle=["Ask first."], api=[urls, weak, CODES])
    story.commits(30, "api", "guard")
    story.sessions(30, "api", "guard")
    assert story.candidates() == {"api/3": ["no-catches"]}
    assert story.json("prune")["protected"] == ["api/1", "api/2", "guard", "guard_idle"]
    stale = [address for address, status in story.health("status").items() if status == "stale"]
    assert stale == ["api/3"]


@pytest.mark.parametrize("included", [False, True])
def test_a_recorded_hit_reaches_every_command(story, included):
    name = ".github/pull_request_template.md"
    story.sandbox.write(name, TEMPLATE)
    story.sandbox.write(
        "qa-dimensions.yaml", f"include: [{name}]" if included else "dimensions: {}"
    )
    for _ in range(10):
        story.run("record", "pull_request_template/Checklist", "--hit", "2")
    owner = name if included else "pull_request_template/Checklist"
    assert story.records("shown", "catches") == {f"{owner}/1": (10, 0), f"{owner}/2": (10, 10)}
    assert story.health("hits") == story.health("hits", name) == {f"{owner}/1": 0, f"{owner}/2": 10}
    assert story.candidates() == {f"{owner}/1": ["no-catches"]}
    assert "Was:" not in story.run("status", "--checks")
    assert "10 catches" in story.run("status").splitlines()[0]
    story.run("review", f"{owner}/1", "keep")
    assert story.candidates() == {}


def test_a_team_without_agents_gets_a_decision_and_its_caveat(story):
    story.commits(61, "api", by_people=True)
    assert story.candidates() == {}  # nobody here declares catches, so silence means nothing
    for _ in range(4):
        story.catch("api/1", by_person=True)
    [candidate] = story.json("prune")["candidates"]
    assert [candidate[key] for key in ("target", "commits", "weaker_evidence")] == [
        "api/2",
        61,
        True,
    ]
    health = story.json("health", "--dry-run")
    assert (health["commits"], health["sufficient"]) == (61, True)
    assert story.health("opportunities") == {"api/1": 61, "api/2": 61}
    for command in (["status"], ["prune"], ["health", "--dry-run"], ["report", "-o", "-"]):
        assert "weaker evidence" in story.run(*command)


def test_commits_counted_by_the_first_release_are_evidence_for_the_checks_of_that_time(story):
    people = [catch("api", check=quoted(FIELDS), ago=ago, decided=True) for ago in range(4)]
    story.sandbox.store.record([*runs(61, "api", ago=0), *people])
    story.save(api=[FIELDS, CODES, PAGES], later=["Ask first."])
    story.sandbox.commit(flags=["-a"])
    story.commits(1)
    assert story.candidates() == {"api/2": ["no-catches"]}
    assert story.json("prune")["too_new"] == ["api/3", "later"]


def test_a_teammate_counts_commits_from_before_and_after_an_upgrade_once(story):
    people = [catch("api", check=quoted(FIELDS), ago=ago, decided=True) for ago in range(4)]
    story.sandbox.store.record([*runs(36, "api", ago=0), *people])
    story.commits(12, "api", by_people=True)
    story.sandbox.git("clone", "-q", "--bare", ".", "../origin")
    story.sandbox.git("clone", "-q", "../origin", "../theirs")
    story.sandbox.watchtower("sync", "../origin")
    teammate = Sandbox(story.sandbox.root.with_name("theirs"), story.sandbox.env)
    teammate.watchtower("sync")
    for clone in (story.sandbox, teammate):
        assert clone.json("status", "--team")["dimensions"]["api"]["commits"] == 48


def test_a_teammates_removal_that_never_happened_is_said(story):
    story.sessions(12, "api")
    story.catch("api/1")
    story.sandbox.git("clone", "-q", "--bare", ".", "../origin")
    story.sandbox.git("clone", "-q", "../origin", "../theirs")
    teammate = Sandbox(story.sandbox.root.with_name("theirs"), story.sandbox.env)
    teammate.watchtower("review", "api/2", "removed")
    teammate.watchtower("sync")
    story.sandbox.watchtower("sync", "../origin")
    assert story.candidates("--team") == {"api/2": ["no-catches"]}
    assert "verdict `removed`, but is still there: api/2." in story.run("prune", "--team")


def test_every_command_gives_the_same_number_of_candidates(story):
    story.save(api=None, **{f"d{number}": [f"Check {number}."] for number in range(6)})
    story.commits(10)
    result = story.json("prune")
    assert (len(result["candidates"]), result["held_back"]) == (5, 1)
    story.sandbox.watchtower("init", "--no-daemon", "--no-agent-hooks")
    for command in (["status"], ["prune"], ["report", "-o", "-"]):
        assert "6 pruning candidates" in story.run(*command)


def test_a_pick_one_list_is_no_checklist(story):
    story.sandbox.write("pr.md", TEMPLATE)
    assert list(story.health("text", "pr.md").values()) == [
        "Tests added",
        "Changelog entry written",
    ]


def test_a_new_dimension_is_not_one_that_never_fired(story):
    story.commits(30, "api")
    story.save(later=[PAGES])
    assert (story.candidates(), story.json("prune")["too_new"]) == ({}, ["later"])
    story.commits(9, "api")
    assert story.candidates() == {}
    story.commits(1, "api")
    assert story.candidates() == {"later": ["never-fired"]}
    assert "Fired in 0 of 10 runs" in story.run("prune")


def test_adopted_runs_belong_to_the_checks_that_were_there(story):
    story.sandbox.write(TOTALS_PATH, json.dumps({"runs": 20, "dimensions": {"api": {"fires": 15}}}))
    assert story.candidates() == {"api": ["no-catches"]}
    story.save(api=[FIELDS, CODES, PAGES], later=["Ask first."])
    assert story.candidates() == {}


def test_a_check_that_raises_problems_is_not_silent(story):
    story.sessions(12, "api")
    story.catch("api/1", kind="raised")
    assert story.candidates() == {"api/2": ["no-catches"]}
    assert story.records("catches", "raised")["api/1"] == (0, 1)
    assert story.health("status")["api/1"] == "active"
    assert "0 catches, 1 raised" in story.run("status")


def test_a_check_that_misses_is_to_be_sharpened_until_it_is(story):
    story.sessions(12, "api")
    story.miss("api/1", dimensions=["api"], note="The total was renamed")
    story.miss(dimensions=["api"], note="Race on the counter")
    assert story.candidates() == {"api/2": ["no-catches"]}
    assert [one["target"] for one in story.json("prune")["sharpen"]] == ["api/1"]
    assert story.json("status")["dimensions"]["api"]["misses"] == 2
    gaps = story.json("health", "--dry-run")["gaps"]
    assert [(gap["issue_type"], gap["count"]) for gap in gaps] == [
        ("bugs that got past api/1", 1),
        ("race conditions in api that no check covers", 1),
    ]
    assert "The total was renamed" in story.run("report", "-o", "-")
    story.save(api=[f"{FIELDS} A rename removes one.", CODES])
    assert (story.json("prune")["sharpen"], story.records("misses")["api/1"]) == ([], (1,))


def test_a_loaded_rule_is_never_removed_for_having_no_catches(story):
    story.sandbox.write("CLAUDE.md", "".join(f"- Rule {number}.\n" for number in range(20)))
    story.sandbox.write("qa-dimensions.yaml", "include: [CLAUDE.md]")
    texts = [quoted(f"Rule {number}.") for number in range(20)]
    story.sandbox.store.record([*runs(12, "CLAUDE.md"), *showings(30, "CLAUDE.md", texts)])
    assert (story.candidates(), set(story.health("status").values())) == ({}, {"active"})
    tokens = story.json("status")["dimensions"]["CLAUDE.md"]["tokens"]
    assert f"About {30 * tokens:,} tokens in all" in story.run("status")


def test_a_dry_run_writes_nothing(story):
    story.sessions(2, "api")

    def files():
        return {path: path.read_bytes() for path in story.sandbox.root.rglob("*") if path.is_file()}

    before = files()
    assert story.json("health", "--dry-run")["report"] is None
    assert files() == before
