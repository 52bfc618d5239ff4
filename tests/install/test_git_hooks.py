"""`init` and `uninstall` beside hooks that people wrote by hand."""

import sys

import pytest

from tests.sandbox import CHECKLIST, WATCHTOWER, Sandbox
from watchtower.install.git_hooks import HOOKS, find_obstacles

INIT = ("init", "--no-daemon", "--no-agent-hooks")


def snapshot(root):
    """Every file that a hook could live in, with its mode and content or link target."""
    ours = {"watchtower", "objects", "logs", "refs", "index", "COMMIT_EDITMSG", "info", ".claude"}
    return {
        path: (path.lstat().st_mode, path.readlink() if path.is_symlink() else path.read_bytes())
        for path in root.rglob("*")
        if not path.is_dir() and not ours & set(path.relative_to(root).parts)
    }


def assert_ours_runs(repo, **options):
    before = repo.json("status")["runs"]
    done = repo.commit("a.sql", **options)
    assert done.stderr.count("### data") == 1
    assert repo.json("status")["runs"] == before + 1
    repo.git("-c", "core.hooksPath=/dev/null", "rm", "-q", "a.sql")
    repo.git("-c", "core.hooksPath=/dev/null", "commit", "-qm", "Tidy")
    return done


THEIRS = {
    "ends in exit 0": "#!/bin/sh\necho theirs\ntest -z $BLOCK || exit 1\nexit 0\n",
    "last command decides": "#!/usr/bin/env bash\nset -eu\necho theirs\n[[ -z ${BLOCK-} ]]",
    "strict shebang": '#!/bin/sh -eu\necho theirs\ntest -z "${BLOCK-}"\n',
    "no shebang": "echo theirs\ntest -z $BLOCK\n",
    "python with a helper beside it": (
        f"#!{sys.executable} -B\nimport os, sys\nhere, name = os.path.split(sys.argv[0])\n"
        "print(name == 'pre-commit' and open(here + '/helper').read())\n"
        "sys.exit('BLOCK' in os.environ)\n"
    ),
}


@pytest.mark.parametrize("script", THEIRS.values(), ids=THEIRS)
def test_their_hook_still_runs_still_blocks_and_comes_back(project, script):
    project.write(".git/hooks/pre-commit", script, executable=True)
    project.write(".git/hooks/helper", "theirs")
    before = snapshot(project.root)
    project.watchtower(*INIT)
    project.watchtower(*INIT)
    assert assert_ours_runs(project).stderr.count("theirs") == 1
    assert project.commit(flags=["--allow-empty"], env={"BLOCK": "1"}, check=False).returncode
    project.watchtower("uninstall")
    assert snapshot(project.root) == before
    assert project.totals()["runs"] == 1


def test_linked_hooks_keep_their_name_and_their_tracked_target_is_untouched(project):
    project.write("scripts/hook", '#!/bin/sh\necho "ran $(basename "$0")"\n', executable=True)
    project.git("add", ".")
    project.commit()
    for name in ("pre-commit", "post-commit"):
        (project.root / ".git/hooks" / name).symlink_to("../../scripts/hook")
    before = snapshot(project.root)
    project.watchtower(*INIT)
    assert "ran pre-commit\nran post-commit\n" in assert_ours_runs(project).stderr
    assert project.git("status", "--porcelain").stdout == ""
    project.watchtower("uninstall")
    assert snapshot(project.root) == before


def test_a_disabled_hook_stays_disabled(project):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n")
    before = snapshot(project.root)
    project.watchtower(*INIT)
    assert_ours_runs(project)
    project.watchtower("uninstall")
    assert snapshot(project.root) == before


def test_lines_added_after_init_survive_uninstall(project):
    project.watchtower(*INIT)
    hook = project.root / ".git/hooks/pre-commit"
    hook.write_text(hook.read_text() + "echo mine\n")
    project.watchtower("uninstall")
    assert project.commit("a.sql").stderr == "mine\n"
    assert not (project.root / ".git/hooks/post-commit").exists()


def test_a_tracked_hooks_folder_works_and_a_teammate_without_watchtower_can_commit(project):
    project.write(".githooks/pre-commit", "#!/bin/sh -e\necho theirs\n", executable=True)
    project.git("config", "core.hooksPath", ".githooks")
    assert "core.hooksPath" in project.watchtower(*INIT).stdout
    project.git("add", ".githooks")
    assert_ours_runs(project)
    project.git("clone", "-q", "-c", "core.hooksPath=.githooks", ".", "../teammate")
    teammate = Sandbox(project.root.parent / "teammate", project.env)
    assert teammate.commit("a.sql").stderr == "theirs\n"


@pytest.mark.parametrize("sharing", ["global", "local", "link"])
def test_a_shared_hooks_folder_is_written_only_when_asked(project, tmp_path, sharing):
    shared = tmp_path / "shared"
    shared.mkdir()
    if sharing == "link":
        (project.root / ".git/hooks").rename(tmp_path / "unused")
        (project.root / ".git/hooks").symlink_to(shared)
    else:
        project.git("config", f"--{sharing}", "core.hooksPath", str(shared))
    done = project.watchtower(*INIT)
    assert not list(shared.iterdir())
    if "git config hook." in done.stdout:  # git 2.54 needs no hook file
        assert_ours_runs(project)
    else:
        assert "--shared-hooks" in done.stderr
        assert project.watchtower("doctor", check=False).returncode == 1
    project.watchtower(*INIT, "--shared-hooks")
    assert_ours_runs(project)

    neighbour = Sandbox.create(tmp_path / "neighbour", project.env)
    neighbour.git("config", "core.hooksPath", str(shared))
    neighbour.write("qa-dimensions.yaml", CHECKLIST)
    assert neighbour.commit("a.sql").stderr == ""
    project.watchtower("uninstall", "--shared-hooks")
    assert not list(shared.iterdir())


def test_hooks_that_are_switched_off_are_reported(project):
    project.git("config", "core.hooksPath", "/dev/null")
    assert "core.hooksPath" in project.watchtower(*INIT).stderr


def test_a_moved_repository_keeps_counting(hooked):
    moved = Sandbox(hooked.root.rename(hooked.root.with_name("moved")), hooked.env)
    assert_ours_runs(moved)


def test_init_drafts_a_checklist_only_when_there_is_none(empty_repo):
    empty_repo.watchtower(*INIT)
    empty_repo.watchtower("validate")
    mine = empty_repo.write("qa-dimensions.yaml", "dimensions: [")
    assert "BROKEN" in empty_repo.watchtower(*INIT).stdout
    assert mine.read_text() == "dimensions: ["


DISPATCHERS = {
    "shell": '#!/bin/sh\necho "ran ${0##*/}"\n',
    "python": f"#!{sys.executable}\nimport os, sys\nprint('ran', os.path.basename(sys.argv[0]))\n",
}


@pytest.mark.parametrize("script", DISPATCHERS.values(), ids=DISPATCHERS)
@pytest.mark.parametrize("real", ["pre-commit", "post-commit", "commit-msg"])
def test_one_script_that_serves_several_hooks_through_links(project, script, real):
    project.write(f".git/hooks/{real}", script, executable=True)
    for name in {"pre-commit", "commit-msg", "post-commit", "post-checkout"} - {real}:
        (project.root / ".git/hooks" / name).symlink_to(real)
    before = snapshot(project.root)
    project.watchtower(*INIT)
    project.watchtower(*INIT)
    ran = assert_ours_runs(project).stderr.split("note`.\n")[1]
    assert ran == "ran pre-commit\nran commit-msg\nran post-commit\n"
    assert project.git("switch", "-q", "main").stderr == "ran post-checkout\n"
    assert project.json("status")["runs"] == 1
    project.watchtower("uninstall")
    assert snapshot(project.root) == before


def test_uninstall_takes_committed_blocks_from_teammates_only_when_asked(project):
    project.git("config", "core.hooksPath", ".githooks")
    (project.home / ".codex").mkdir()
    project.write(".codex/hooks.json", "{}")
    project.git("add", ".")
    project.watchtower("init", "--no-daemon")
    project.git("add", ".")
    project.commit()
    project.git("clone", "-q", "-c", "core.hooksPath=.githooks", ".", "../teammate")
    teammate = Sandbox(project.root.parent / "teammate", project.env)
    teammate.watchtower("init", "--no-daemon")
    teammate.watchtower("uninstall")
    assert teammate.git("status", "--porcelain").stdout == ""
    assert teammate.commit("a.sql").stderr == ""
    assert "teammates may use it" in project.watchtower("uninstall").stdout
    assert project.git("status", "--porcelain", ".githooks").stdout == ""
    assert "for teammates too" in project.watchtower("uninstall", "--shared-hooks").stdout
    assert not list(project.root.glob(".githooks/*"))


def test_a_hook_switched_off_after_init_is_named_not_switched_on(project):
    hook = project.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n", executable=True)
    project.watchtower(*INIT)
    hook.chmod(0o644)
    assert "chmod +x .git/hooks/pre-commit" in project.watchtower(*INIT).stderr


WRAPPERS = {
    "pre-commit-user": 'exec "$(dirname "$0")/pre-commit-user" "$@"',
    "pre-commit.local": '"$0.local" || exit',
    "pre-commit.d/10-first": 'for hook in "$0.d"/*; do "$hook" || exit; done',
}


@pytest.mark.parametrize("name", WRAPPERS)
def test_a_tool_that_renames_our_hook_and_calls_it(project, name):
    project.watchtower(*INIT)
    hooks = project.root / ".git/hooks"
    (hooks / name).parent.mkdir(exist_ok=True)
    (hooks / "pre-commit").rename(hooks / name)
    project.write(".git/hooks/pre-commit", f"#!/bin/sh\n{WRAPPERS[name]}\n", executable=True)
    assert find_obstacles(project.repo) == []
    project.watchtower(*INIT)
    assert_ours_runs(project)
    project.watchtower("uninstall")
    assert "watchtower" not in (hooks / name).read_text()
    assert project.commit("a.sql").stderr == ""


def test_a_shared_hook_that_goes_on_to_the_repositorys_own(project):
    script = '#!/bin/sh\nown=.git/hooks/${0##*/}\nif [ -x "$own" ]; then exec "$own"; fi\n'
    for hook in HOOKS:
        project.write(f"../shared/{hook}", script, executable=True)
    project.git("config", "--global", "core.hooksPath", project.root.with_name("shared"))
    assert project.watchtower(*INIT).stderr == ""
    assert_ours_runs(project)


def test_a_project_script_that_calls_watchtower_is_not_doubled(project):
    project.watchtower(*INIT)
    project.write("scripts/checks.sh", f"{WATCHTOWER} hook pre-commit\n")
    project.write(".git/hooks/pre-commit", "#!/bin/sh\nsh ./scripts/checks.sh\n", executable=True)
    assert "scripts/checks.sh: already calls" in project.watchtower(*INIT).stdout
    assert_ours_runs(project)
    assert "scripts/checks.sh: still calls" in project.watchtower("uninstall").stdout


def test_a_hook_that_a_sparse_checkout_leaves_out_is_not_replaced(project):
    project.write(".githooks/pre-commit", "#!/bin/sh\necho theirs\n", executable=True)
    project.git("add", ".")
    project.commit()
    project.git("sparse-checkout", "set", "src")
    project.git("config", "core.hooksPath", ".githooks")
    assert "git sparse-checkout add .githooks" in project.watchtower(*INIT).stderr
    assert not (project.root / ".githooks/pre-commit").exists()


def test_uninstall_reaches_the_hooks_of_every_worktree(project):
    project.git("worktree", "add", "-q", "../linked")
    linked = Sandbox(project.root.with_name("linked"), project.env)
    project.git("config", "extensions.worktreeConfig", "true")
    linked.git("config", "--worktree", "core.hooksPath", ".own-hooks")
    linked.watchtower(*INIT)
    assert list(linked.root.glob(".own-hooks/*"))
    project.watchtower("uninstall")
    assert not list(linked.root.glob(".own-hooks/*"))


def test_a_legacy_hook_suits_pre_commit_on_windows(project):
    """There it is started by a name with backslashes, with the first line's program from PATH."""
    project.write(".git/hooks/pre-commit", "# File generated by pre-commit\n", executable=True)
    project.watchtower(*INIT)
    script = (project.root / ".git/hooks/pre-commit.legacy").read_text()
    assert script.startswith("#!/usr/bin/env sh\n")
    project.stage("a.sql")
    shown = project.run("sh", "-c", script, r"C:\repo\.git\hooks\pre-commit.legacy").stdout
    assert "### data" in shown
    assert project.run("sh", "-c", script, r"C:\pre-commit\.git\hooks\commit-msg").stdout == ""
