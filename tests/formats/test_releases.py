"""What any release has stored must open, whole, in this one."""

import shutil

import pytest

from tests.formats.capture import PLACES, RELEASES, SCRATCH
from tests.sandbox import wait_until
from watchtower import VERSION
from watchtower.checklist import showings
from watchtower.daemon import registry
from watchtower.daemon.state import State


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def stored(request, empty_repo):
    scratch = empty_repo.root.parent
    empty_repo.git("init", "-q", "--bare", "../remote.git")
    empty_repo.git("remote", "add", "origin", "../remote.git")
    for name, folder in (("repo", "."), ("remote", "../remote.git")):
        history = (request.param / f"{name}.fast-export").read_text()
        empty_repo.git("fast-import", "--quiet", stdin=history, cwd=folder)
    empty_repo.git("reset", "-q", "--hard")
    for name, place in PLACES.items():
        for path in shutil.copytree(request.param / name, scratch / place).rglob("*"):
            if path.is_file():
                path.write_bytes(path.read_bytes().replace(SCRATCH, bytes(scratch)))
    return empty_repo


def counts(repo, *options):
    status = repo.json("status", *options)
    rows = status["dimensions"].items()
    return status["runs"], {name: (r["fires"], r["shown"], r["catches"]) for name, r in rows}


LOCAL = 12, {"data": (6, 5, 2), "api": (1, 0, 1), "docs": (0, 0, 0)}
TEAM = 13, LOCAL[1] | {"docs": (1, 0, 0)}


def test_this_release_has_a_fixture():
    assert (RELEASES / VERSION).is_dir(), "run `python -m tests.formats.capture`"


@pytest.mark.parametrize("totals_lost", [False, True])
def test_ledger_totals_and_inbox(stored, totals_lost):
    before = stored.totals()
    if totals_lost:
        stored.totals_path.unlink()
    assert counts(stored) == LOCAL
    after = stored.totals()
    assert (after["team"], after["pruning_reviews"]) == ("payments", before["pruning_reviews"])
    for name, entry in before["dimensions"].items():
        for key in ("catches", "retracted"):
            assert after["dimensions"][name].get(key) == entry.get(key)
    catches = stored.json("catches")
    (inferred,) = (catch for catch in catches["catches"] if catch["source"] == "inferred")
    assert {"shown", "fixed"} <= {link["role"] for link in inferred["evidence"]}
    assert [catch["note"] for catch in catches["pending"]] == ["Unproven."]


def test_totals_without_their_ledger(stored):
    shutil.rmtree(stored.repo.data_dir)
    assert counts(stored) == (11, LOCAL[1] | {"data": (5, 5, 2)})


def test_closing_a_closed_session_again_doubles_nothing(stored):
    (session,) = stored.store.peek().watched_sessions
    stored.watchtower("close", *stored.home.glob(f".claude/projects/*/{session}.jsonl"))
    assert counts(stored) == LOCAL


def test_what_the_hooks_showed(stored):
    ((_, hook, section),) = showings.noted(str(stored.repo.data_dir), "earlier")
    assert (hook, section[:2], len(section[2])) == ("pre-commit", ("data", "high"), 2)


def test_raised_problems_misses_and_observed_changes(stored, request):
    expected = int(request.node.callspec.id != "0.1.0")  # which had none of them
    dimensions = stored.json("status")["dimensions"]
    assert (dimensions["api"]["raised"], dimensions["data"]["misses"]) == (expected, expected)
    sessions = [path.name for path in stored.repo.data_dir.glob("changed/*")]
    paths = [showings.changed_paths(str(stored.repo.data_dir), name) for name in sessions]
    assert paths == [["notes.txt"]] * expected


def test_team_pool_and_refs(stored):
    assert counts(stored, "--team") == TEAM
    (stored.repo.data_dir / "team/pool-v1.sqlite").unlink()
    assert stored.watchtower("sync").stderr == ""
    assert counts(stored, "--team") == TEAM
    assert len(stored.git("ls-remote", "origin", "refs/watchtower/*").stdout.splitlines()) == 2


def test_daemon_state_and_registry(stored):
    assert [known.autostart for known in registry.registrations()] == [False]
    transcripts = stored.home.glob(".claude/projects/*/*.jsonl")
    assert set(State.load().sessions) == {path.stem for path in transcripts}
    stored.watchtower("daemon", "start", env={"WATCHTOWER_IDLE_SECONDS": "0.2"})
    try:
        wait_until(lambda: len(stored.totals()["dimensions"]["data"]["catches"]) == 3)
    finally:
        stored.watchtower("daemon", "stop")


def test_health_events(stored):
    health = stored.json("health")
    (reviewer,) = (one for one in health["checklists"] if one["id"] == "reviewer/Before Merge")
    assert [(item["hits"], item["opportunities"]) for item in reviewer["items"]] == [(1, 1)]
    assert not health["bad_lines"]


def test_census_dismissals(stored):
    assert stored.json("census")["candidates"] == []
    (stored.root / "docs/audit/census-dismissed.jsonl").unlink()
    assert stored.json("census")["candidates"]


def test_judge_settings(stored):
    judge = stored.json("judge", "status")
    assert judge["on"] and judge["command"][0].endswith("false")
