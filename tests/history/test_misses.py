import pytest

from tests.audit.terminal import Terminal
from tests.history.building import clone, commit_files
from tests.sandbox import wait_until
from watchtower.git import history
from watchtower.history.misses import Misses
from watchtower.history.tracing import Tracer

BUG = "def update(owner):\n    return api.replace_many(owner)\n"
FIX = BUG.replace("replace_many", "patch_many")


def bug_and_fix(sandbox, path="api/owner.py", message="fix: Bulk update drops data"):
    faulty = commit_files(sandbox, "feat: Change the owner", {path: BUG})
    return faulty, commit_files(sandbox, message, {path: FIX})


def test_a_fix_is_recorded_as_a_miss_of_the_check_that_a_person_names(project):
    faulty, fix = bug_and_fix(project)
    found = project.json("miss", "--dry-run")
    assert (found["fix"], found["introduced_by"], found["sure"]) == (fix, faulty, True)
    assert (found["dimensions"], found["outcome"]) == (["api"], "not-shown")
    assert project.json("misses") == {"misses": [], "suspected": [found]}
    assert project.store.tallies().misses == {}

    printed = project.watchtower("miss", fix[:8], "--check", "api/1", "--note", "Lost data").stdout
    assert "no showing is on record" in printed and "(api/1)" in printed
    project.watchtower("miss")
    listed = project.json("misses")
    (miss,) = listed["misses"]
    assert (miss["introduced_by"], miss["dimension"], miss["note"]) == (faulty, "api", "Lost data")
    assert listed["suspected"] == [] and "note: Lost data" in project.watchtower("misses").stdout
    assert project.json("misses", "HEAD~1")["misses"] == []


def test_it_says_when_no_dimension_fired_and_when_the_checks_were_shown(hooked):
    bug_and_fix(hooked, "billing/owner.py")
    assert hooked.json("miss")["outcome"] == "no-dimension"
    bug_and_fix(hooked)
    found = hooked.json("miss")
    assert (found["outcome"], found["shown"]) == ("shown", ["api"])
    hooked.git("config", "watchtower.quiet", "true")
    bug_and_fix(hooked, "api/quiet.py")
    assert hooked.json("miss")["outcome"] == "not-shown"


def test_a_person_corrects_and_dismisses(project):
    faulty, _ = bug_and_fix(project)
    project.watchtower("miss", "--check", "api/1")
    corrected = project.json("miss", "--introduced-by", "HEAD~2", "--check", "none")
    assert corrected["introduced_by"] != faulty and corrected["check"] is None
    assert project.json("miss")["introduced_by"] == corrected["introduced_by"]
    project.watchtower("miss", "--dismiss")
    assert project.json("misses") == {"misses": [], "suspected": []}
    assert project.json("miss")["introduced_by"] == faulty


@pytest.mark.parametrize(
    "arguments", [["nope"], ["--check", "api/9"], ["--introduced-by", "HEAD"], ["--", "--all"]]
)
def test_a_wrong_argument_records_nothing(project, arguments):
    bug_and_fix(project)
    done = project.watchtower("miss", *arguments, check=False)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "bug in" not in done.stderr
    assert project.store.tallies().misses == {}


def test_a_trailer_records_a_miss_that_is_traced_without_a_command(hooked):
    faulty, _ = bug_and_fix(hooked, message="Fix the update\n\nMissed-by: api/1 Lost data")
    (miss,) = wait_until(lambda: [m for m in hooked.store.peek().recorded_misses() if m.traced])
    assert (miss.introduced_by, miss.dimensions, miss.note) == (faulty, ["api"], "Lost data")
    assert hooked.json("status")["dimensions"]["api"]["misses"] == 1


def test_on_a_terminal_it_asks_for_the_check(project):
    bug_and_fix(project)
    with Terminal(project, "miss") as terminal:
        terminal.answer("Which check", "api/7")
        terminal.answer("Which check", "api/1")
        assert terminal.finish() == 0
    assert [miss.dimension for miss in project.store.tallies().recorded_misses()] == ["api"]


def test_only_peoples_fixes_to_the_product_are_suspected(empty_repo):
    _, fix = bug_and_fix(empty_repo, message="Fix the token ghp_" + "a1B2" * 9 + "\x1b[2J")
    bug_and_fix(empty_repo, "tests/test_owner.py")
    bug_and_fix(empty_repo, "setup.py", "fix(deps): update dependency orjson to v3")
    assert [one["fix"] for one in empty_repo.json("misses")["suspected"]] == [fix]
    printed = empty_repo.watchtower("misses").stdout
    assert fix[:10] in printed and "a1B2" not in printed and "\x1b" not in printed


def test_a_second_run_traces_only_new_fixes(project, monkeypatch):
    _, old = bug_and_fix(project)
    project.watchtower("misses")
    _, new = bug_and_fix(project, "api/other.py")
    traced, trace = [], Tracer.trace
    monkeypatch.setattr(Tracer, "trace", lambda *both: traced.append(both[1].sha) or trace(*both))
    commits = history.commits(project.repo, ["HEAD"])
    found = Misses(project.store).suspected(commits, lambda traces, _: traces)
    assert [one.fix for one in found] == [new, old] and traced == [new]


def test_a_shallow_clone_blames_nobody_until_it_is_deepened(project):
    faulty = commit_files(project, "Add", {"api/owner.py": BUG})
    project.commit("other.py")
    commit_files(project, "Fix the update", {"api/owner.py": FIX})
    shallow = clone(project, "--depth=2")
    done = shallow.watchtower("misses")
    assert "--unshallow" in done.stderr and "not found" in done.stdout
    assert "--unshallow" in shallow.watchtower("miss").stdout
    assert shallow.json("miss")["introduced_by"] is None and shallow.repo.is_shallow()
    shallow.git("fetch", "-q", "--unshallow")
    assert shallow.json("misses")["misses"][0]["introduced_by"] == faulty


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_is_told_so_and_downloads_nothing(project, left_out):
    faulty, _ = bug_and_fix(project)
    partial = clone(project, f"--filter={left_out}")
    partial.write(
        "draft.yaml",
        "dimensions: {a: {paths: [api/], severity: info, contains: [x], checks: [Look.]}}",
    )
    objects = set(partial.root.glob(".git/objects/**/*"))
    for command in (["miss"], ["misses"], ["replay", "--checklist", "draft.yaml"]):
        done = partial.watchtower(*command, check=False)
        assert "partial clone" in done.stdout + done.stderr
    assert set(partial.root.glob(".git/objects/**/*")) == objects
    partial.git("fetch", "-q", "--refetch", "--no-filter")
    assert partial.json("miss")["introduced_by"] == faulty
    assert partial.watchtower("misses").stderr == ""


def test_a_text_that_a_partial_clone_lacks_is_not_guessed(project):
    faulty = commit_files(project, "Add", {"a.sql": BUG})
    commit_files(project, f"Fix it\n\nFixes: {faulty}", {"a.sql": FIX})
    partial = clone(project, "--filter=blob:none")
    entry = "{paths: [a.sql], contains: [ALTER], severity: info, checks: [Look.]}"
    partial.write("qa-dimensions.yaml", f"dimensions: {{schema: {entry}}}")
    refused = partial.watchtower("miss", check=False)
    assert (refused.returncode, "partial clone" in refused.stderr) == (1, True)
    assert partial.store.peek().misses == {}
