from tests.sandbox import wait_until

CHECK = "[review] Confirm that a migration handles existing rows."


def declared(repo, group="catches"):
    return [(catch["check"], catch["note"]) for catch in repo.json("catches")[group]]


def test_a_persons_trailer_is_one_catch_however_often_the_commit_is_rewritten(hooked):
    hooked.commit("a.sql", message="Backfill\n\nCaught-by: data/2 old rows had\n no default")
    hooked.git("commit", "--amend", "--no-edit", "--allow-empty")
    hooked.git("rebase", "-f", "HEAD~")
    assert declared(hooked) == [(CHECK, "old rows had no default")]


def test_a_trailer_added_by_an_amend_and_not_in_the_last_paragraph(hooked):
    hooked.commit("a.sql")
    hooked.commit(message="Fix\n\ncaught-by: data/2: nulls\n\nMore words.", flags=["--amend"])
    assert declared(hooked) == [(CHECK, "nulls")]


def test_an_agents_trailer_waits_for_its_transcript(hooked):
    agent = {"CLAUDE_CODE_SESSION_ID": "session-1"}
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/2 nulls", env=agent)
    assert (declared(hooked), declared(hooked, "pending")) == ([], [(CHECK, "nulls")])


def test_a_trailer_that_names_no_check_is_reported_at_the_next_commit(hooked):
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/7 nulls")
    wait_until(hooked.totals)
    assert "data has 2 checks" in hooked.commit("other").stderr
    assert hooked.commit("other").stderr == ""
    assert (declared(hooked), hooked.json("status")["runs"]) == ([], 3)
