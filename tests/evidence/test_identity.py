import pytest

from tests.evidence.story import Story, quoted
from tests.health.samples import AGENT, EVENTS, ITEMS, checklist, event, lines
from watchtower.evidence.identity import follow, likeness

ROWS = "A migration handles existing rows."
LOCKS = "No statement locks a busy table."


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("[run] Validate the schema.", "[review] **Validate** the schema", True),
        ("Validate the schema.", "Validate the schema against a copy of production first.", True),
        ("Files stay under 300 lines", "Keep files under 500 lines", True),
        ("Docs updated", "Update the docs and examples", True),
        ("Tests pass", "Lint passes", False),
        ("Unit tests pass", "Integration tests pass", False),
        ("New endpoints require authentication", "New endpoints require pagination", False),
        ("Check 1.", "Check 2.", False),
        ("Add tests", "Mock the clock in every test that sleeps", False),
        ("A migration handles existing rows", "A migration can be reversed", False),
    ],
)
def test_what_reads_as_the_same_check(old, new, same):
    assert (likeness(old, new) > 0.5) is same


def test_nothing_is_followed_to_nothing():
    assert follow([("a", "x")], {}, {}) == {("a", "x"): ("a", "x")}


@pytest.fixture
def story(empty_repo):
    story = Story(empty_repo, db=[ROWS, LOCKS], api=["Errors have a stable code."])
    story.commits(1, "db")
    story.sessions(2, "db")
    story.catch("db/1")
    return story


def credited(story):
    return {address: one for address, one in story.records("shown", "catches").items() if one[1]}


@pytest.mark.parametrize(
    ("changed", "address"),
    [
        ({"db": [LOCKS, ROWS]}, "db/2"),
        ({"db": [LOCKS], "api": [ROWS]}, "api/1"),
        ({"db": None, "storage": [ROWS, LOCKS]}, "storage/1"),
        ({"db": None, "storage": [LOCKS, "Each migration handles old rows too."]}, "storage/2"),
    ],
)
def test_a_record_follows_a_move_or_a_rename(story, changed, address):
    story.save(**changed)
    assert credited(story) == {address: (2, 1)}
    row = story.json("status")["dimensions"][address.partition("/")[0]]
    assert (row["shown"], row["catches"]) == (2, 1)


def test_a_record_follows_a_check_that_moves_away_and_back(story):
    story.save(db=[LOCKS], api=[ROWS])
    story.commits(1)
    story.catch("api/1")
    story.save(db=[ROWS, LOCKS], api=["Ask first."])
    assert credited(story) == {"db/1": (2, 2)}


def test_a_record_follows_small_changes_that_add_up_to_a_large_one(story):
    steps = (
        "A migration backfills old rows.",
        "Backfill old rows in batches.",
        "Backfill in batches.",
    )
    for text in steps:
        story.save(db=[text, LOCKS])
        story.commits(1)
    assert credited(story) == {"db/1": (2, 1)}


@pytest.mark.parametrize("name", ["db", "api"])
def test_a_removed_check_leaves_nothing_to_a_like_one_that_stood_beside_it(empty_repo, name):
    twin = "A migration handles deleted rows."
    story = Story(empty_repo, db=[ROWS, LOCKS], api=["Ask first."])
    story.save(**{name: [*story.dimensions[name], twin]})
    story.commits(1)
    story.catch("db/1")
    story.save(db=story.dimensions["db"][1:])
    assert credited(story) == {}
    former = story.json("status")["dimensions"]["db"]["checks"][-1]
    assert (former["address"], former["text"], former["catches"]) == (None, quoted(ROWS), 1)


def test_a_person_can_make_and_break_the_link(story):
    story.save(db=["Try it on last night's dump.", LOCKS])
    assert credited(story) == {}
    assert ROWS in story.run("fold", "existing rows", "db/1")
    assert credited(story) == {"db/1": (2, 1)}
    story.save(db=[LOCKS, "Try it on last night's full dump."])
    assert credited(story) == {"db/2": (2, 1)}
    story.run("fold", "db/2", "--drop")
    assert credited(story) == {}


def test_a_check_that_only_commits_showed_can_be_linked(story):
    for _ in range(3):
        story.catch("db/1", by_person=True)
    story.commits(4, "api", by_people=True)
    story.save(api=["Clients can tell one failure from another."])
    story.run("fold", "stable code", "api/1")
    assert story.records("commits")["api/1"] == (4,)


def test_a_moved_check_does_not_double_the_sessions_of_its_new_dimension(story):
    story.sessions(5, "db", "api")
    story.save(db=[LOCKS], api=[*story.dimensions["api"], ROWS])
    assert story.json("status")["dimensions"]["api"]["shown"] == 7


def test_a_removal_that_rests_on_an_earlier_wording_says_so(story):
    story.sessions(10, "db")
    story.save(db=[ROWS, "No statement scans a busy table."])
    for command in (["prune"], ["health", "--dry-run", "--json"]):
        assert "fold --drop -- db/2" in story.run(*command) and LOCKS in story.run(*command)
    story.run("fold", "--drop", "--", "db/2")
    assert story.candidates() == {}


def test_a_dimension_that_stood_beside_an_orphan_is_not_its_new_name(empty_repo):
    story = Story(empty_repo, api=[ROWS], api_docs=[LOCKS])
    story.commits(1, "api")
    story.save(api=None)
    assert story.json("prune")["likely_new_names"] == {"api": None}
    story.save(api_rules=["Ask first."])
    assert story.json("prune")["likely_new_names"] == {"api": "api_rules"}


def test_a_verdict_follows_a_rewording(story):
    story.sessions(10, "db")
    story.run("review", "db/2", "keep")
    story.save(db=["No statement locks a busy table for long.", ROWS])
    assert story.json("prune")["recently_reviewed"] == ["db/1"]


def test_a_removed_markdown_item_leaves_nothing_to_its_twin_in_another_list(story):
    other = checklist(ITEMS[:2], "Release (READ-DO)")
    twin = event(1, 0, checklist="dev/Release")
    story.sandbox.write(EVENTS, lines([event(0, 0, True), twin, event(2, 0)]))
    story.sandbox.write(AGENT, checklist(ITEMS[1:]) + other)
    assert not any(story.health("hits", AGENT).values())


def test_a_markdown_item_is_followed_under_a_new_heading_and_in_a_new_place(story):
    story.sandbox.write(AGENT, checklist())
    story.run("record", "dev/Before Merge", "--hit", "2")
    story.sandbox.write(AGENT, checklist([f"{ITEMS[1]} for users", ITEMS[0]], "Ready (READ-DO)"))
    assert story.health("hits", AGENT) == {"dev/Ready/1": 1, "dev/Ready/2": 0}


def test_a_session_or_commit_that_showed_a_check_in_two_places_counts_once(story):
    for _ in range(3):
        story.catch("db/2", by_person=True)
    story.save(api=[ROWS])
    story.commits(13, "db", "api", by_people=True)
    story.sessions(11, "db", "api")
    story.save(db=[LOCKS])
    shown, catches, commits = story.records("shown", "catches", "commits")["api/1"]
    assert (shown, catches) == (13, 1)
    assert 13 <= commits <= story.json("status")["runs"]
