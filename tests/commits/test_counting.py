"""What counts as a run and a fire, against real git."""

import shutil

import pytest

from tests.sandbox import CHECKLIST, Sandbox, wait_until

NO_HOOKS = ("-c", "core.hooksPath=/dev/null")
FROZEN_TIME = {"GIT_AUTHOR_DATE": "1800000000 +0000", "GIT_COMMITTER_DATE": "1800000000 +0000"}


def uncounted_commit(repo, name, content):
    repo.write(name, content)
    repo.git("add", name)
    repo.git(*NO_HOOKS, "commit", "-qm", f"Set {name}")


@pytest.fixture
def diverged(hooked):
    """On main. `clean` and `clashing` each hold one commit that main lacks; none is counted."""
    uncounted_commit(hooked, "a.sql", "base\n")
    for branch, name in (("clean", "b.sql"), ("clashing", "a.sql")):
        hooked.git("switch", "-qc", branch, "main")
        uncounted_commit(hooked, name, f"{branch}\n")
    hooked.git("switch", "-q", "main")
    uncounted_commit(hooked, "a.sql", "main\n")
    return hooked


def test_a_plain_commit_shows_the_checklist_and_reaches_the_totals_unasked(hooked):
    shown = hooked.commit("db/migrations/1.py", "a.sql", "README.md").stderr
    assert shown.startswith(
        "## Change-Impact Checklist\n\n### data (severity: high)\n- [run] Validate the schema."
    )
    totals = wait_until(hooked.totals)
    assert totals["runs"] == 1
    assert {name: row["fires"] for name, row in totals["dimensions"].items()} == {
        "data": 1,
        "docs": 1,
    }
    assert hooked.git("status", "--porcelain").stdout == ""


def test_the_first_commit(empty_repo):
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    empty_repo.watchtower("init", "--no-daemon")
    assert "### data" in empty_repo.commit("a.sql", "HEAD").stderr
    assert empty_repo.json("status")["dimensions"]["data"]["fires"] == 1


def test_commit_all(diverged, counts):
    diverged.write("a.sql", "edited")
    assert "### data" in diverged.commit(flags=["-a"]).stderr
    assert counts() == (1, {"data": 1})


def test_a_partial_commit_leaves_out_what_else_is_staged(hooked, counts):
    hooked.stage("a.sql", "api/x.py")
    shown = hooked.commit(flags=["x.py"], cwd="api").stderr
    assert "### api" in shown and "### data" not in shown
    assert counts() == (1, {"api": 1})


def test_a_commit_that_fires_nothing_is_a_silent_run(hooked, counts):
    assert hooked.commit(flags=["--allow-empty"]).stderr == ""
    assert hooked.commit("api/testdata/x").stderr == ""
    assert counts() == (2, {})


def test_no_verify(hooked, counts):
    assert hooked.commit("a.sql", flags=["--no-verify"]).stderr == ""
    assert counts() == (1, {"data": 1})


def test_a_deletion_and_both_names_of_a_rename(diverged, counts):
    diverged.git("mv", "a.sql", "a.md")
    shown = diverged.commit().stderr
    assert "### data" in shown and "### docs" in shown
    assert counts() == (1, {"data": 1, "docs": 1})


def test_names_that_git_would_quote(hooked, counts):
    assert "### data" in hooked.commit("日本\n\udcff.sql").stderr
    assert counts() == (1, {"data": 1})


def test_a_squash_merge(diverged, counts):
    diverged.git("merge", "--squash", "clean")
    diverged.commit()
    assert counts() == (1, {"data": 1})


def test_a_conflicted_revert(diverged, counts):
    diverged.git("revert", "HEAD~1", check=False)
    diverged.stage("a.sql")
    diverged.git("revert", "--continue")
    assert counts() == (1, {"data": 1})


def test_every_worktree_counts_into_one_file_which_outlives_it(project):
    project.git("worktree", "add", "-q", "../linked")
    linked = Sandbox(project.root.parent / "linked", project.env)
    linked.watchtower("init", "--no-daemon")
    project.commit("a.sql")
    linked.write("qa-dimensions.yaml", CHECKLIST.replace("api:", "http:"))
    assert "### http" in linked.commit("api/x").stderr
    project.git("worktree", "remove", "--force", "../linked")
    project.commit("b.sql")
    wait_until(lambda: (project.totals() or {}).get("runs") == 3)
    assert project.totals()["dimensions"]["http"]["fires"] == 1


def test_a_submodule_counts_for_itself(hooked, counts):
    library = Sandbox.create(hooked.root.parent / "library", hooked.env)
    uncounted_commit(library, "qa-dimensions.yaml", CHECKLIST)
    hooked.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "lib")
    inner = Sandbox(hooked.root / "lib", hooked.env)
    inner.watchtower("init", "--no-daemon")
    assert "### data" in inner.commit("a.sql").stderr
    assert wait_until(inner.totals)["runs"] == 1
    assert counts() == (0, {})


def test_a_worktree_of_a_bare_repository(project):
    project.git("clone", "-q", "--bare", ".", "../bare.git")
    project.git("worktree", "add", "-q", "../linked", cwd="../bare.git")
    linked = Sandbox(project.root.parent / "linked", project.env)
    linked.watchtower("init", "--no-daemon")
    linked.commit("a.sql")
    assert linked.json("status")["runs"] == 1


@pytest.mark.parametrize("env", [{}, {"GIT_REFLOG_ACTION": "my-tool"}], ids=["plain", "renamed"])
def test_an_amend_adds_only_the_dimensions_that_are_new_to_the_change(hooked, counts, env):
    hooked.commit("a.sql", env=env)
    hooked.commit(message="Reworded", flags=["--amend"], env=env)
    hooked.commit("b.sql", "README.md", flags=["--amend"], env=env)
    hooked.git("rm", "-q", "README.md")
    hooked.commit(flags=["--amend"], env=env)
    hooked.commit("README.md", "api/x", flags=["--amend"], env=env)
    assert counts() == (1, {"data": 1, "docs": 1, "api": 1})


def test_an_amend_of_an_uncounted_commit(diverged, counts):
    diverged.commit("README.md", flags=["--amend"])
    assert counts() == (0, {})


def test_a_recommit_with_the_same_sha_is_new_work_but_an_unchanged_amend_is_not(hooked, counts):
    hooked.commit("a.sql", env=FROZEN_TIME)
    hooked.commit(flags=["--amend"], env=FROZEN_TIME)
    hooked.git("reset", "-q", "--soft", "HEAD~")
    hooked.commit(env=FROZEN_TIME)
    assert counts() == (2, {"data": 2})


def test_a_hook_that_runs_twice_counts_once(hooked, counts):
    hooked.commit("a.sql")
    hooked.watchtower("hook", "post-commit")
    assert counts() == (1, {"data": 1})


def test_without_a_reflog(hooked, counts):
    hooked.git("config", "core.logAllRefUpdates", "false")
    shutil.rmtree(hooked.root / ".git/logs")
    hooked.commit("a.sql")
    hooked.commit("README.md", flags=["--amend"])
    hooked.git("revert", "--no-edit", "HEAD")
    assert counts() == (1, {"data": 1, "docs": 1})


def test_aborted_commits_and_disabled_hooks(diverged, counts):
    diverged.stage("a.sql")
    assert diverged.commit(message="", check=False).returncode == 1
    diverged.git("stash", "-q")
    assert diverged.commit(check=False).returncode == 1
    assert counts() == (0, {})


RESOLVE = "; echo resolved > a.sql; git add a.sql; "
MOVES_WORK = {
    "merge": "git merge --no-edit clean",
    "merge --no-commit": "git merge --no-commit clean && git commit -m Merge",
    "conflicted merge": f"git merge clashing{RESOLVE}git commit -m Merge",
    "amended merge": "git merge --no-edit clean && git commit --amend -m Again",
    "cherry-pick": "git cherry-pick clean",
    "cherry-pick -e": "git cherry-pick -e clean",
    "conflicted cherry-pick": f"git cherry-pick clashing{RESOLVE}git cherry-pick --continue",
    "revert": "git revert --no-edit HEAD",
    "revert -e": "git revert -e HEAD",
    "am": "git format-patch -1 --stdout clean | git am",
    "rebase": "git rebase clean",
    "rebase --apply": "git rebase --apply clean",
    "pull --rebase": "git pull --rebase . clean",
    "conflicted rebase": f"git rebase clashing{RESOLVE}git rebase --continue",
    "commit inside a rebase": "git rebase clean -x 'git commit --allow-empty -m Extra'",
}


@pytest.mark.parametrize("script", MOVES_WORK.values(), ids=MOVES_WORK)
def test_moving_existing_work_counts_nothing(diverged, counts, script):
    before = diverged.repo.resolve("HEAD")
    diverged.run("sh", "-c", script)
    assert diverged.repo.resolve("HEAD") != before
    assert counts() == (0, {})


def test_check_counts_only_with_record(hooked, counts):
    hooked.watchtower("check", "a.sql")
    hooked.watchtower("replay")
    hooked.watchtower("check", "a.sql", "--record")
    hooked.watchtower("check", "other", "--record")
    assert counts() == (2, {"data": 1})


def test_an_absent_checklist_is_silent_and_a_broken_one_is_one_loud_line(hooked, counts):
    (hooked.root / "qa-dimensions.yaml").unlink()
    assert hooked.commit("a.sql").stderr == ""
    hooked.write("qa-dimensions.yaml", CHECKLIST.replace("high", "urgent"))
    for _ in ("compiled", "cached"):
        (line,) = hooked.commit("a.sql").stderr.splitlines()
        assert "BROKEN" in line and "qa-dimensions.yaml:4" in line
    hooked.write("qa-dimensions.yaml", CHECKLIST)
    assert counts() == (0, {})


def test_quiet_counts_without_printing(hooked, counts):
    hooked.git("config", "watchtower.quiet", "yes")
    assert hooked.commit("a.sql").stderr == ""
    assert counts() == (1, {"data": 1})


@pytest.mark.parametrize("move", ["reset -q HEAD~", "switch -q clean", "merge -q clean"])
def test_the_hook_called_when_no_commit_was_made(diverged, counts, move):
    diverged.git(*NO_HOOKS, "reset", "-q", "--hard", "HEAD~")
    diverged.git(*move.split())
    diverged.watchtower("hook", "post-commit")
    assert counts() == (0, {})
