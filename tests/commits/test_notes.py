"""What else a counted commit records, and notes that are read late."""

import pytest

from tests.sandbox import CHECKLIST
from watchtower.commits.inbox import waiting_notes


def shown_to_people(repo):
    repo.watchtower("status")
    return repo.store.tallies().dimension("data").commit_showings.total()


def test_only_a_person_who_saw_the_checks_was_shown_them(hooked):
    hooked.commit("a.sql")
    hooked.commit("a.sql", flags=["--amend"])
    hooked.commit("a.sql", flags=["--no-verify"])
    hooked.commit("a.sql", env={"CLAUDE_CODE_SESSION_ID": "session-1"})
    hooked.commit("a.sql")
    hooked.git("config", "watchtower.quiet", "true")
    hooked.commit("a.sql")
    assert shown_to_people(hooked) == 2
    assert list((hooked.repo.data_dir / "printed").iterdir()) == []


def test_each_list_of_checks_is_noted_once_with_the_runs_before_it(hooked):
    for text in ("the schema", "the schema", "the whole schema", "the schema"):
        hooked.write("qa-dimensions.yaml", CHECKLIST.replace("the schema", text))
        hooked.commit("a.sql")
    assert shown_to_people(hooked) == 4
    assert [seen.runs_before for seen in hooked.store.tallies().versions["data"].values()] == [0, 2]


@pytest.fixture
def uncounting(hooked):
    """Its hook leaves notes, but starts no process to count them."""
    script = hooked.repo.data_dir / "hooks/run"
    script.write_text(script.read_text().replace("run_watchtower count", "true"))
    return hooked


@pytest.mark.parametrize("counted_first", [True, False])
def test_an_amend_whose_original_is_pruned_before_it_is_counted(uncounting, counts, counted_first):
    uncounting.commit("a.sql", message="Fix\n\nCaught-by: data/1 nulls")
    if counted_first:
        counts()
    uncounting.commit("README.md", message="Fix\n\nCaught-by: data/1 nulls", flags=["--amend"])
    uncounting.git("reflog", "expire", "--expire=now", "--all")
    uncounting.git("gc", "-q", "--prune=now")
    assert counts() == (1, {"data": 1, "docs": 1})
    assert (len(uncounting.totals()["dimensions"]["data"]["catches"])) == 1
    assert waiting_notes(uncounting.repo) == []


def test_a_note_that_the_first_release_wrote_in_utf_16_is_counted(uncounting, counts):
    uncounting.commit("a.sql")
    ((path, note),) = waiting_notes(uncounting.repo)
    path.write_bytes(
        path.read_bytes().replace(note.head.encode(), b"\xff\xfe" + note.head.encode())
    )
    assert counts() == (1, {"data": 1})


def test_the_reflog_in_a_note_is_the_one_that_git_prints(uncounting):
    uncounting.commit("a.sql", message="Touch * and $HOME\tnow")
    uncounting.git("branch", "-m", "renamed")
    uncounting.commit("a.sql", message="Caf\u00e9 *", flags=["--amend"])
    _, note = waiting_notes(uncounting.repo)[-1]
    printed = uncounting.git("log", "--walk-reflogs", "--format=%H %gs").stdout
    assert (note.head, note.reflog) == (printed.split()[0], printed.strip())


def test_a_note_without_a_hash_is_dropped_with_one_warning(hooked):
    hooked.write(".git/watchtower/inbox/odd", b"\0\xff?\0\0" + CHECKLIST.encode() + b"\0end\0")
    assert "backfill --commits" in hooked.watchtower("status").stderr
    assert hooked.watchtower("status").stderr == ""
