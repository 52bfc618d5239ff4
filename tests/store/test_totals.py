"""What the store does with each state that it can find the totals in."""

import json
import pickle
import shutil

import pytest

from tests.sandbox import Sandbox
from watchtower import clock
from watchtower.files import locked
from watchtower.store import events
from watchtower.store.cache import TallyCache
from watchtower.store.store import TOTALS_PATH, Store

AT = "2026-07-01T10:00:00Z"
THEIRS = {
    "schema_version": 1,
    "runs": 14,
    "owner": {"big": 2**70, "half an emoji": "\ud83d"},
    "dimensions": {
        "data": {
            "fires": 12,
            "last_fired": "2026-06-11",
            "colour": "red",
            "catches": [
                {"date": "2026-06-10", "check": "[run] Validate.", "note": "a\nb", "by": "x"},
                {"date": "2026-06-10", "check": "[run] Validate.", "note": "a\nb", "by": "x"},
            ],
        },
        "gone": {"fires": 0, "last_fired": None, "catches": []},
    },
    "pruning_reviews": [{"date": "2026-06-11", "target": "api", "verdict": "keep", "why": 1}],
}


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def store(project, warnings):
    class EachCommandIsNew:
        def __getattr__(self, name):
            return getattr(Store(repo, warnings.append, patience=0.05), name)

    repo = project.repo
    return EachCommandIsNew()


def run(*fired):
    return [events.run(AT, fired)]


def catch(identity="c1", **fields):
    base = {"dimension": "data", "check": "[run] Validate.", "date": "2026-07-01"}
    return [events.catch(AT, identity, **base, state="recorded", source="inferred", **fields)]


def rewrite(project, change):
    totals = project.totals()
    change(totals)
    project.write(TOTALS_PATH, json.dumps(totals))


def without_cursor(totals):
    return {key: value for key, value in totals.items() if key != "watchtower"}


def test_reading_an_empty_store_writes_nothing(project, store):
    assert store.tallies().runs == 0
    assert not project.totals() and not project.repo.data_dir.exists()


def test_the_totals_follow_schema_one_and_stay_out_of_git_status(project, store):
    store.record(run("data") + run() + catch(note="No default."))
    store.record([events.review(AT, "api", "keep", "Cheap.")])
    entry = {"date": "2026-07-01", "check": "[run] Validate.", "note": "No default."}
    assert without_cursor(project.totals()) == {
        "schema_version": 1,
        "runs": 2,
        "dimensions": {
            "data": {
                "fires": 1,
                "last_fired": "2026-07-01",
                "catches": [entry | {"id": "c1", "source": "inferred"}],
            }
        },
        "pruning_reviews": [
            {"date": "2026-07-01", "target": "api", "verdict": "keep", "note": "Cheap."}
        ],
    }
    project.write(TOTALS_PATH + ".corrupt-2026-01-01")
    assert project.git("status", "--porcelain").stdout == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_another_programs_totals_are_adopted_whole_and_survive_git_clean(project, store, encoding):
    project.write(TOTALS_PATH, json.dumps(THEIRS).encode(encoding))
    tallies = store.tallies()
    assert (tallies.dimension("data").shown, len(tallies.recorded())) == (12, 2)
    assert without_cursor(project.totals()) == THEIRS
    project.git("clean", "-qfdx")
    (project.repo.data_dir / "tallies.cache").unlink()
    store.tallies()
    assert without_cursor(project.totals()) == THEIRS


def test_ours_go_on_top_even_if_they_came_first(project, store):
    store.ledger.append(run("data"))
    project.write(TOTALS_PATH, json.dumps(THEIRS))
    store.record(run("data"))
    assert (project.totals()["runs"], project.totals()["dimensions"]["data"]["fires"]) == (16, 14)


def test_what_another_writer_adds_later_is_adopted_once(project, store):
    store.record(run("data") + catch())

    def add(totals):
        totals["runs"] += 5
        totals["dimensions"]["data"]["catches"][0]["seen"] = True
        totals["dimensions"]["data"]["catches"].append({"date": "2026-07-02", "check": "x"})

    rewrite(project, add)
    store.record(run())
    expected = without_cursor(project.totals())
    assert expected["runs"] == 7
    assert [c.get("seen") for c in expected["dimensions"]["data"]["catches"]] == [True, None]
    project.totals_path.unlink()
    store.tallies()
    assert without_cursor(project.totals()) == expected


def test_a_writer_that_drops_our_keys_doubles_nothing(project, store):
    store.record(run("data") + run("data") + catch(note="n"))

    def strip(totals):
        del totals["watchtower"], totals["dimensions"]["data"]["catches"][0]["id"]
        totals["runs"] += 1

    rewrite(project, strip)
    tallies = store.record(run("data"))
    assert (tallies.runs, tallies.dimension("data").fires, len(tallies.catches)) == (4, 3, 1)


def test_lower_counts_are_kept_and_reported_as_a_shortfall(project, store):
    store.record(run("data") + run("data") + run("data"))
    project.write(TOTALS_PATH, '{"runs": 1, "dimensions": {"data": {"fires": 1}}}')
    assert store.record(run("data")).runs == project.totals()["runs"] == 2
    assert store.tallies().dimension("data").fires == 2
    assert vars(store.examine().shortfall) == {"runs": 2, "fires": {"data": 2}}
    project.totals_path.unlink()
    assert store.tallies().runs == 4


def test_an_older_copy_of_the_totals_catches_up(project, store):
    store.record(run("data"))
    older = project.totals_path.read_bytes()
    store.record(run("data") + catch())
    project.totals_path.write_bytes(older)
    assert store.tallies().runs == project.totals()["runs"] == 2


def test_totals_outlive_the_ledger(project, store):
    store.record(run("data") + catch(note="n") + [events.shown(AT, "s", "data", [], "step")])
    store.record(run("data") + catch("c2") + [events.decision(AT, "c2", "rejected")])
    before = without_cursor(project.totals())
    shutil.rmtree(project.repo.data_dir)
    tallies = store.record(catch(note="n") + catch("c2"))
    assert without_cursor(project.totals()) == before
    assert tallies.dimension("data").shown == 1


DAMAGED = ["", "{", "[]", "null", "{}", '{"runs": "3"}', '{"runs": -1}', '{"dimensions": []}']


def test_each_damaged_file_is_kept_and_the_totals_rebuilt(project, store, warnings):
    for number, content in enumerate(DAMAGED, 1):
        project.write(TOTALS_PATH, content)
        assert store.record(run()).runs == project.totals()["runs"] == len(warnings) == number
    kept = project.totals_path.parent.glob(f"*.corrupt-{clock.today()}*")
    assert sorted(path.read_text() for path in kept) == sorted(DAMAGED)


def test_the_warning_names_what_is_wrong(project, store, warnings):
    project.write(TOTALS_PATH, '{"dimensions": {"data": {"fires": "3"}}}')
    store.tallies()
    assert "data.fires is not a count" in warnings[0]


def test_a_date_in_another_form_gives_way_to_the_next_fire(project, store):
    project.write(TOTALS_PATH, '{"dimensions": {"data": {"last_fired": "31/01/2026"}}}')
    assert store.record(run("data")).dimension("data").last_fired == "2026-07-01"


def test_a_newer_schema_is_left_untouched(project, store, warnings):
    project.write(TOTALS_PATH, newer := '{"schema_version": 2, "runs": {"all": 3}}')
    assert store.record(run("data")).runs == 1
    assert project.totals_path.read_text() == newer
    assert len(warnings) == 1 and "upgrade" in warnings[0]


def test_a_busy_lock_delays_only_the_totals(project, store, warnings):
    with locked(store.lock_path):
        assert store.record(run("data")).runs == 1
    assert (project.totals(), len(warnings)) == (None, 1)
    store.tallies()
    assert project.totals()["runs"] == 1


def test_a_folder_that_cannot_be_written_delays_only_the_totals(project, store, warnings):
    obstacle = project.write(".claude", "a file where the folder should be")
    assert (store.record(run()).runs, len(warnings)) == (1, 1)
    obstacle.unlink()
    store.tallies()
    assert project.totals()["runs"] == 1


def test_a_retracted_catch_moves_beside_the_others(project, store):
    store.record(catch() + catch("c2"))
    store.record([events.decision(AT, "c1", "rejected"), *catch()])
    entry = project.totals()["dimensions"]["data"]
    assert [[c["id"] for c in entry[key]] for key in ("catches", "retracted")] == [["c2"], ["c1"]]


@pytest.mark.parametrize("note", ["s3cr3t", "s3cr3t and a good deal more than that"])
def test_forget_leaves_no_copy_of_the_note(project, store, note):
    project.write(TOTALS_PATH, json.dumps(THEIRS).replace("a\\nb", "s3cr3t", 1))
    adopted = next(c for c in store.tallies().recorded() if c.note == "s3cr3t")
    store.record(catch(note=note) + run("data"))
    project.watchtower("report")
    store.forget("c1")
    store.forget(adopted.id)
    tallies = store.record(run())
    assert (len(tallies.recorded()), tallies.runs) == (3, 16)
    for path in (project.totals_path, *project.repo.data_dir.iterdir()):
        assert b"s3cr3t" not in path.read_bytes(), path


@pytest.mark.parametrize(("new", "fires", "catches"), [("api", 13, 2), (None, 1, 0)])
def test_a_folded_or_dropped_dimension_does_not_come_back(project, store, new, fires, catches):
    project.write(TOTALS_PATH, json.dumps(THEIRS))
    store.record(run("api"))
    store.record([events.rename(AT, "data", new)])
    for _ in range(2):
        tallies = store.record(run())
        assert "data" not in project.totals()["dimensions"]
        assert (tallies.dimension("api").fires, len(tallies.recorded())) == (fires, catches)
        project.totals_path.unlink()


@pytest.mark.parametrize("had_been_adopted", [False, True])
def test_a_repaired_file_that_is_put_back_keeps_the_runs_made_since(
    project, store, had_been_adopted
):
    if had_been_adopted:
        project.write(TOTALS_PATH, json.dumps(THEIRS))
        store.tallies()
    project.write(TOTALS_PATH, json.dumps(THEIRS)[:-1] + ",}")
    store.record(run("data") + run("data"))
    for _ in range(2):
        project.write(TOTALS_PATH, json.dumps(THEIRS, indent=1))
        tallies = store.tallies()
        assert (tallies.runs, tallies.dimension("data").fires, len(tallies.catches)) == (16, 14, 2)


def test_a_copy_from_before_watchtower_that_is_put_back_keeps_the_runs_made_since(project, store):
    project.write(TOTALS_PATH, json.dumps(THEIRS))
    store.record(run("data") + run("data"))
    project.write(TOTALS_PATH, json.dumps(THEIRS))
    assert (store.tallies().runs, bool(store.examine().shortfall)) == (16, False)


def test_another_programs_totals_that_arrive_by_git_go_beside_ours(project, store):
    project.git("clone", "-q", ".", "../other")
    other = Sandbox(project.root.with_name("other"), project.env)
    other.write(TOTALS_PATH, json.dumps(THEIRS))
    other.git("add", ".")
    other.commit()
    store.record(run("data") + run("data"))
    project.git("pull", "-q", "../other")
    assert store.tallies().runs == project.totals()["runs"] == 16


def test_what_a_careless_writer_left_is_not_doubled_by_committing_it(project, store):
    store.record(run("data") + run("data"))
    project.write(TOTALS_PATH, '{"runs": 3, "dimensions": {"data": {"fires": 3}}}')
    project.git("add", "-f", TOTALS_PATH)
    project.commit()
    assert store.tallies().runs == 3


def test_adopted_notes_are_masked_once_and_a_date_is_kept_whole(project, store):
    entry = {"date": "31 Jan 2024", "check": "x", "note": "password=Fake9pw1"}
    review = {"date": "2026-01-01", "target": "data", "verdict": "keep", "note": entry["note"]}
    theirs = {"dimensions": {"data": {"catches": [entry]}}, "pruning_reviews": [review]}
    for _ in range(2):
        project.write(TOTALS_PATH, json.dumps(theirs))
        tallies = store.tallies()
    assert ([c.date for c in tallies.recorded()], len(tallies.reviews)) == (["31 Jan 2024"], 1)
    assert b"Fake9pw1" not in store.ledger.path.read_bytes() + project.totals_path.read_bytes()


def test_forget_reaches_a_damaged_copy_of_the_totals(project, store):
    store.record(catch(note='naïve "words"') + catch("c2", note="Kept"))
    project.write(TOTALS_PATH, project.totals_path.read_text() + ",")
    store.tallies()
    store.forget("c1")
    (copy,) = project.totals_path.parent.glob("*.corrupt-*")
    assert "words" not in copy.read_text() and "Kept" in copy.read_text()


@pytest.mark.parametrize("link", [TOTALS_PATH, ".claude/cabinet", ".claude"])
def test_totals_behind_a_link_are_neither_read_nor_replaced(project, store, warnings, link):
    outside = project.root.with_name("outside")
    target = outside / TOTALS_PATH
    target.parent.mkdir(parents=True)
    target.write_text(content := json.dumps(THEIRS))
    (project.root / link).parent.mkdir(parents=True, exist_ok=True)
    (project.root / link).symlink_to(outside / link)
    assert store.record(run("data")).runs == 1
    assert "symbolic link" in warnings[0]
    assert [path.read_text() for path in target.parent.iterdir()] == [content]


def test_raised_problems_and_misses_stay_out_of_the_totals(project, store):
    store.record(run("data") + catch(kind="raised") + [events.miss(AT, "fix", dimensions=["data"])])
    tallies = store.record([events.rename(AT, "data", "api")])
    assert [one.dimension for one in tallies.recorded_raised()] == ["api"]
    assert [one.dimensions for one in tallies.recorded_misses()] == [["api"]]
    assert (tallies.recorded(), project.totals()["dimensions"]["api"]["catches"]) == ([], [])


def test_a_cache_from_another_release_is_replaced_by_the_first_reader(project):
    project.store.record([events.run(AT, ["data"])])
    cache = project.repo.data_dir / "tallies.cache"
    cache.write_bytes(pickle.dumps(("0.1.0", None)))
    assert project.store.tallies().runs == 1
    assert TallyCache(cache).reaches(project.store.ledger.snapshot().end)
