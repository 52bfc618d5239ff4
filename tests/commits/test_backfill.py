"""Commits that no hook saw count once, however they are rewritten."""

import pytest

from tests.sandbox import CHECKLIST, Sandbox
from watchtower.checklist.load import load
from watchtower.commits.backfill import count_for_session
from watchtower.commits.waiting import waiting_commits

NO_HOOKS = {
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "core.hooksPath",
    "GIT_CONFIG_VALUE_0": "/dev/null",
}
SAME_SECOND = {"GIT_AUTHOR_DATE": "4000000000 +0000"}
LATER = {"GIT_COMMITTER_DATE": "4000000099 +0000"}


@pytest.fixture
def hookless(hooked):
    """The same repository, for a tool that runs no hooks."""
    return Sandbox(hooked.root, hooked.env | NO_HOOKS)


def backfill(repo, *arguments):
    commits = repo.json("backfill", "--commits", *arguments)["commits"]
    return len(commits["counted"]), len(commits["rewritten"])


def test_the_commits_since_init_wait_and_are_counted_once(hooked, hookless, counts):
    hooked.commit("a.sql")
    hookless.commit("a.sql", "README.md", message="Fix\n\nCaught-by: data/1 nulls")
    hookless.commit("api/x", env={"GIT_COMMITTER_EMAIL": "cloud@example.com"})
    hookless.git("revert", "--no-edit", "HEAD")
    assert counts() == (1, {"data": 1})
    assert waiting_commits(hooked.store) == (2, 1)
    assert backfill(hooked, "--dry-run") == (2, 0)

    said = hooked.watchtower("backfill", "--commits").stdout
    assert said == "Counted 2 commits.\nThe trailers declare 1 catch.\n"
    assert (backfill(hooked), waiting_commits(hooked.store)) == ((0, 0), (0, 0))
    assert counts() == (3, {"data": 2, "docs": 1, "api": 1})
    assert len(hooked.totals()["dimensions"]["data"]["catches"]) == 1


def test_a_range_reaches_before_init_and_leaves_out_merges(project):
    project.git("switch", "-qc", "topic")
    project.commit("a.sql")
    project.git("switch", "-q", "main")
    project.git("merge", "-q", "--no-ff", "topic")
    assert waiting_commits(project.store) == (0, 0)
    assert (backfill(project, "HEAD~..HEAD"), backfill(project)) == ((1, 0), (1, 0))
    assert "not a range" in project.watchtower("backfill", "--commits", "nope", check=False).stderr


REWRITES = {
    "rebase": "git rebase -qf HEAD~2",
    "amend": "echo more >> b.sql; git commit -qa --amend -m Other",
    "new author": "git commit -q --amend --no-edit --author 'X <x@example.com>' --date @4000000050",
    "pruned": "git rebase -qf HEAD~2; git reflog expire --expire=now --all; git gc -q --prune=now",
    "squash": "git branch old; git reset -q --hard HEAD~2; git merge --squash old; git commit",
    "squash on a host": (
        "git branch old; git reset -q --hard HEAD~2; git merge --squash old;"
        "git commit -m 'Both (#1)' --author 'X <x@example.com>'"
    ),
    "backport of a merge": (
        "git branch topic; git reset -q --hard HEAD~2; git merge --no-ff --no-edit topic;"
        "git switch -qc release HEAD~; git cherry-pick -x -m1 main; echo more >> b.sql;"
        "git commit -qa --amend --no-edit"
    ),
    "cherry-pick, merged back": (
        "git switch -qc release HEAD~2; git cherry-pick main; git switch -q main;"
        "git merge --no-edit release"
    ),
}


@pytest.mark.parametrize("script", REWRITES.values(), ids=REWRITES)
def test_rewritten_work_is_not_counted_again(hooked, hookless, counts, script):
    hooked.commit("a.sql", env=SAME_SECOND)
    hookless.commit("b.sql", message="Fix\n\nCaught-by: data/1 nulls", env=SAME_SECOND)
    assert backfill(hooked) == (1, 0)
    hookless.run("sh", "-ec", script, env=LATER)
    assert waiting_commits(hooked.store) == (0, 0)
    hookless.commit("c.sql", env=SAME_SECOND | LATER)
    new, rewritten = backfill(hooked)
    assert (new, rewritten > 0, counts()) == (1, True, (3, {"data": 3}))
    assert len(hooked.totals()["dimensions"]["data"]["catches"]) == 1


def test_a_rewrite_adds_new_fires_and_trailers_but_does_not_confirm_an_agents_word(
    hooked, hookless, counts
):
    message = "Fix\n\nCaught-by: data/1 nulls"
    hooked.commit("a.sql", message=message, env={"CLAUDE_CODE_SESSION_ID": "session-1"})
    hookless.commit("README.md", message=f"{message}\nRaised-by: docs/1 dead", flags=["--amend"])
    assert (backfill(hooked), counts()) == ((0, 1), (1, {"data": 1, "docs": 1}))
    listed = hooked.json("catches")
    assert [len(listed[group]) for group in ("catches", "pending", "raised")] == [0, 1, 1]


def test_a_fix_that_quotes_a_counted_commit_is_new_work(hooked, hookless):
    hooked.commit("a.sql")
    hookless.commit("a.sql", message=f"Fix\n\nBroken by\ncommit {hooked.repo.resolve('HEAD')}")
    assert backfill(hooked) == (1, 0)


def test_the_same_change_made_again_is_new_work(hooked, hookless):
    for number, content in enumerate(("on\n", "off\n", "on\n", "off\n")):
        hookless.write("a.sql", content)
        hookless.git("add", ".")
        hookless.commit(env={"GIT_AUTHOR_DATE": f"{4_000_000_000 + number} +0000"})
        assert backfill(hooked) == (1, 0)


def test_a_trailer_names_the_check_that_had_its_address_then(project):
    project.commit("a.sql", message="Fix\n\nCaught-by: data/1 nulls")
    moved = CHECKLIST.replace("    checks:\n", "    checks:\n      - New.\n", 1)
    project.write("qa-dimensions.yaml", moved.replace("data:", "schema:"))
    backfill(project)
    (catch,) = project.json("catches")["catches"]
    assert (catch["dimension"], catch["check"]) == ("schema", "[run] Validate the schema.")


def test_a_partial_clone_that_lacks_the_changed_lines_is_refused(project):
    project.write("qa-dimensions.yaml", CHECKLIST.replace("high", "high\n    contains: [ALTER]"))
    project.commit("a.sql", flags=["-a"])
    project.commit("a.sql")
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", "--filter=blob:none", project.root.as_uri(), "../partial")
    partial = Sandbox(project.root.with_name("partial"), project.env)
    assert "partial clone" in partial.watchtower("backfill", "--commits", check=False).stderr
    assert partial.totals() is None


def test_where_a_shallow_clone_is_cut_nothing_is_invented(project):
    project.commit("a.sql")
    project.commit("README.md")
    project.git("clone", "-q", "--depth=2", project.root.as_uri(), "../shallow")
    shallow = Sandbox(project.root.with_name("shallow"), project.env)
    assert backfill(shallow) == (1, 0)
    assert list(shallow.totals()["dimensions"]) == ["docs"]


def test_an_agents_commit_is_counted_for_its_session(hooked, hookless, counts):
    hookless.commit("a.sql", message="Fix\n\nCaught-by: data/1 nulls")
    for _ in range(2):
        count_for_session(hooked.store, load(hooked.root), ["HEAD"], "session-1", print)
    assert counts() == (1, {"data": 1})
    assert [catch.sessions for catch in hooked.store.tallies().pending()] == [["session-1"]]
