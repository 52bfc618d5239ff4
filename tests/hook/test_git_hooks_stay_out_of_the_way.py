import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.sandbox import CHECKLIST, Sandbox, wait_until
from watchtower.files import locked
from watchtower.install.runner import runner_path

WAITED_FOR = {
    "gc",
    "watchtower",
    "watchtower.checklist",
    "watchtower.checklist.automaton",
    "watchtower.checklist.display",
    "watchtower.checklist.listing",
    "watchtower.checklist.location",
    "watchtower.checklist.selection",
    "watchtower.checklist.showings",
    "watchtower.git",
    "watchtower.git.spawn",
    "watchtower.hook",
    "watchtower.hook.compiled",
    "watchtower.hook.lean",
    "watchtower.hook.sign_off",
    "watchtower.hook.worktree",
}


def spy_on_python(repo, *options):
    """Make the hooks start Python through a script that logs each start."""
    log = repo.home / "starts"
    script = f'#!/bin/sh\necho >> {log}\nexec {sys.executable} {" ".join(options)} "$@"\n'
    spy = repo.write("../spy", script, executable=True)
    runner = runner_path(repo.repo)
    runner.write_text(re.sub(r"(?m)^python=.*", f"python={spy}", runner.read_text()))
    return log


def runs_in_the_totals(repo):
    return (repo.totals() or {}).get("runs", 0)


def imported(report):
    return set(re.findall(r"^import time: +\d+ \| +\d+ \| +(\S+)", report, re.MULTILINE))


def test_the_modules_that_a_commit_waits_for(hooked):
    spy_on_python(hooked, "-X", "importtime")
    bare = hooked.run(sys.executable, "-I", "-S", "-X", "importtime", "-c", "import os, time")
    commit = hooked.commit("a.sql", env={"CLAUDE_CODE_SESSION_ID": "one"})
    assert imported(commit.stderr) - imported(bare.stderr) == WAITED_FOR


def test_a_rebase_of_200_commits_starts_no_python(hooked):
    header = "commit refs/heads/topic\ncommitter Test <test@example.com> 0 +0000\ndata 1\nx\n"
    first = f"from {hooked.repo.resolve('HEAD')}\n"
    commits = (f"{header}{'' if n else first}M 644 inline {n}.sql\ndata 0\n" for n in range(200))
    hooked.git("fast-import", "--quiet", stdin="".join(commits))
    log = spy_on_python(hooked)
    reword_one = {"GIT_SEQUENCE_EDITOR": "sed -i.bak 5s/pick/reword/"}
    hooked.git("rebase", "-qif", "main", "topic", env=reword_one)
    assert not log.exists()
    hooked.commit("a.sql")
    assert log.exists()


def test_a_bare_path_and_a_project_that_shadows_our_modules(hooked):
    for name in ("yaml.py", "os.py", "sitecustomize.py", "watchtower/__init__.py"):
        hooked.write(name, "raise SystemExit('shadowed')")
    hooked.write("qa-dimensions.yaml", CHECKLIST + "# not yet compiled\n")
    env = {"PATH": "/usr/bin:/bin", "PYTHONPATH": str(hooked.root), "LANG": "C"}
    assert "### data" in hooked.commit("a.sql", env=env).stderr
    assert wait_until(lambda: runs_in_the_totals(hooked)) == 1


def test_an_awkward_folder_name_and_then_a_deleted_environment(tmp_path, sealed):
    folder = tmp_path / "my project's $dir"
    venv.create(folder / "env", symlinks=True)
    site = sysconfig.get_path("purelib")
    (libraries,) = folder.glob("env/lib/python*/site-packages")
    (libraries / "ours.pth").write_text(f"import site; site.addsitedir({site!r})\n")
    repo = Sandbox.create(folder / "repo", sealed)
    repo.write("qa-dimensions.yaml", CHECKLIST)
    repo.run(folder / "env/bin/python", "-m", "watchtower", "init", "--no-daemon")
    assert "### data" in repo.commit("a.sql").stderr
    wait_until(lambda: runs_in_the_totals(repo))

    shutil.rmtree(folder / "env")
    (line,) = repo.commit("a.sql").stderr.splitlines()
    assert "watchtower init" in line
    assert "is gone" in repo.watchtower("doctor", check=False).stdout
    assert repo.json("status")["runs"] == 2


def test_many_paths_and_dimensions_give_a_short_list(hooked):
    dimension = "  d{0}: {{paths: 'p{0}/', severity: info, checks: Look.}}\n"
    hooked.write("qa-dimensions.yaml", CHECKLIST + "".join(map(dimension.format, range(12))))
    shown = hooked.commit("a.sql", "p7/b", *(f"p{n}/a" for n in range(12))).stderr
    assert re.findall(r"^### (\S+)", shown, re.MULTILINE)[:3] == ["data", "d7", "d0"]
    assert shown.count("###") == 10 and "3 more dimensions" in shown
    assert hooked.watchtower("check", "--base", "HEAD~", "--plain").stdout == shown


def test_a_dimension_is_shown_once_in_an_agent_session_and_then_only_named(hooked):
    first, second = ({"CLAUDE_CODE_SESSION_ID": name} for name in ("one", "../two"))
    assert "### data" in hooked.commit("a.sql", env=first).stderr
    again = hooked.commit("a.sql", "README.md", env=first).stderr
    assert "### data" not in again and "still apply: data" in again and "### docs" in again
    assert "### data" in hooked.commit("a.sql", env=second).stderr


def test_a_held_lock_delays_nothing_but_the_totals(hooked):
    with locked(hooked.store.lock_path):
        hooked.commit("a.sql")
        wait_until(lambda: not list(hooked.repo.data_dir.glob("inbox/*")))
        assert runs_in_the_totals(hooked) == 0
    assert wait_until(lambda: runs_in_the_totals(hooked)) == 1


def test_a_glob_with_an_accent_matches_in_any_locale(hooked):
    hooked.write("qa-dimensions.yaml", CHECKLIST.replace('"api/"', '"café/"'))
    log = spy_on_python(hooked)
    spy = hooked.root.parent / "spy"
    spy.write_text(spy.read_text().replace(f"echo >> {log}", f'echo "$*" >> {log}'))
    assert "### api" in hooked.commit("café/a.py", env={"LC_ALL": "de_DE.ISO-8859-1"}).stderr
    # Few machines have that locale, and Python falls back to UTF-8 without it.
    assert all("-X utf8" in start for start in log.read_text().splitlines())


def test_a_damaged_cache_is_compiled_again(hooked):
    (cache,) = hooked.repo.data_dir.glob("compiled/[0-9]*")
    cache.write_bytes(cache.read_bytes()[:40])
    assert "### data" in hooked.commit("a.sql").stderr


def can_mount():
    command = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "/tmp"]
    return shutil.which("unshare") and not subprocess.run(command, capture_output=True).returncode


BAD_DISKS = {
    "full": "cat /dev/zero > $data/filler 2>/dev/null || :",
    "read-only": "mount -o remount,ro,bind $data",
}


@pytest.mark.skipif(not can_mount(), reason="needs a private mount namespace")
@pytest.mark.parametrize("spoil", BAD_DISKS.values(), ids=BAD_DISKS)
def test_a_bad_disk_gives_one_warning_and_a_commit(hooked, spoil):
    hooked.stage("a.sql")
    script = f"""
        data=.git/watchtower
        cp -r $data/hooks ../kept
        mount -t tmpfs -o size=64k none $data
        cp -r ../kept $data/hooks
        {spoil}
        git commit -qm Change
    """
    command = ["unshare", "--map-root-user", "--mount", "sh", "-ec", script]
    done = hooked.run(*command, env={"CLAUDE_CODE_SESSION_ID": "one"})
    assert "### data" in done.stderr
    assert done.stderr.split("Caught-by")[1].splitlines()[1:] == [
        "watchtower: this commit is not counted: cannot write in .git/watchtower; "
        "is it full or read-only?"
    ]


@pytest.mark.parametrize("arguments", [[], ["nonsense"], ["pre-commit", "-x"], ["stop"]])
def test_a_hook_exits_zero_whatever_it_is_given(empty_repo, arguments):
    done = empty_repo.watchtower("hook", *arguments, stdin="\0not json", cwd="..")
    assert len(done.stderr.splitlines()) <= 1


def test_the_hook_commands_work_without_init(project):
    for name in ("pre-commit", "post-commit"):
        script = f"#!/bin/sh\nexec {sys.executable} -m watchtower hook {name}\n"
        project.write(f".git/hooks/{name}", script, executable=True)
    assert "### data" in project.commit("a.sql").stderr
    assert wait_until(lambda: runs_in_the_totals(project)) == 1
    assert project.json("status")["hooks"]["git"]


def test_the_count_outlives_a_terminal_that_closes_with_the_commit(hooked):
    hooked.stage("a.sql")
    hooked.run(sys.executable, "-c", "import pty; pty.spawn(['git', 'commit', '-qm', 'Change'])")
    assert wait_until(lambda: runs_in_the_totals(hooked)) == 1
