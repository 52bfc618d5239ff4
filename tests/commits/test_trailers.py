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


def amend(repo, *trailers):
    repo.commit(message="Fix\n\n" + "\n".join(trailers), flags=["--amend", "--allow-empty"])


def test_an_amend_that_corrects_a_trailer_leaves_one_catch(hooked):
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/1 nulls")
    for number, note in ((2, "nulls"), (1, "nulls"), (2, "null rows")):
        amend(hooked, f"Caught-by: data/{number} {note}")
        ((check, written),) = declared(hooked)
        assert (check == CHECK, written) == (number == 2, note)
    amend(hooked, "Raised-by: data/2 null rows")
    assert (declared(hooked), declared(hooked, "raised")) == ([], [(CHECK, "null rows")])


def test_a_trailer_is_corrected_after_a_rebase_too(hooked):
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/1 nulls")
    hooked.git("rebase", "-f", "HEAD~", env={"GIT_COMMITTER_DATE": "1800000000 +0000"})
    amend(hooked, "Caught-by: data/2 nulls")
    assert declared(hooked) == [(CHECK, "nulls")]


def test_an_amend_can_add_a_second_problem_and_dropping_a_trailer_loses_none(hooked):
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/2 first")
    amend(hooked, "Caught-by: data/2 first", "Caught-by: data/2 second")
    amend(hooked)
    assert declared(hooked) == [(CHECK, "first"), (CHECK, "second")]


def test_a_command_and_a_trailer_with_the_same_words_are_one_catch(hooked):
    hooked.watchtower("catch", "data/2", "--note", "No default")
    hooked.commit("a.sql", message="Fix\n\ncaught by: Data #2 - no default.")
    assert len(declared(hooked)) == 1


def test_a_trailer_that_names_two_checks_is_one_catch_and_a_warning(hooked):
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/2, data/1 nulls")
    wait_until(hooked.totals)
    assert "the first has it" in hooked.commit("other").stderr
    assert declared(hooked) == [(CHECK, "nulls")]


def test_a_raised_problem_is_listed_and_settled_apart(hooked):
    agent = {"CLAUDE_CODE_SESSION_ID": "session-1"}
    hooked.commit("a.sql", message="Add\n\nRaised-by: data/2 nulls", env=agent)
    (problem,) = hooked.json("catches")["raised"]
    assert (declared(hooked), hooked.totals()["dimensions"]["data"]["catches"]) == ([], [])
    refused = hooked.watchtower("catches", "reject", problem["id"], env=agent, check=False)
    assert "only a person" in refused.stderr
    hooked.watchtower("catches", "reject", problem["id"][:6])
    assert declared(hooked, "raised") == []


def test_a_miss_is_traced_and_follows_its_fix_through_an_amend(hooked):
    hooked.write("a.sql", "select 1;\nselect wrong;\n")
    hooked.git("add", ".")
    hooked.commit(message="Add")
    faulty = hooked.repo.resolve("HEAD")
    hooked.write("a.sql", "select 1;\nselect right;\n")
    hooked.commit(message="Fix\n\nMissed-by: data/2 nulls", flags=["-a"])
    hooked.commit("b.txt", flags=["--amend"], message="Fix it\n\nMissed-by: data/2 nulls")
    hooked.watchtower("status")
    (miss,) = wait_until(lambda: [m for m in hooked.store.peek().recorded_misses() if m.traced])
    assert (miss.fix, miss.introduced_by) == (hooked.repo.resolve("HEAD"), faulty)
    assert (miss.check, miss.note, miss.shown) == (CHECK, "nulls", ["data"])


def test_an_amend_that_undoes_another_within_a_second_leaves_one_catch(hooked):
    hooked.env |= dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-12-01T12:00:00Z")
    hooked.commit("a.sql", message="Fix\n\nCaught-by: data/2 nulls")
    for number in (1, 2):
        amend(hooked, f"Caught-by: data/{number} nulls")
    assert declared(hooked) == [(CHECK, "nulls")]
