"""Watchtower beside the real husky, lefthook, pre-commit and prek."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.sandbox import WATCHTOWER, Sandbox, wait_until

pytestmark = pytest.mark.e2e

THEIR_COMMAND = "sh -c 'echo theirs-$((6*7)); test -z $BLOCK'"
FRAMEWORK_CONFIG = f"""\
repos:
  - repo: local
    hooks:
      - id: theirs
        name: their check
        language: system
        entry: {THEIR_COMMAND}
        always_run: true
        verbose: true
        stages: [pre-commit]
"""
LEFTHOOK_CONFIG = f"pre-commit:\n  commands:\n    check:\n      run: {THEIR_COMMAND}\n"
LEFTHOOK_POST_COMMIT = "post-commit:\n  commands:\n    other:\n      run: 'true'\n"
BOTH = ["install", "-t", "pre-commit", "-t", "post-commit"]
MANAGERS = {
    "husky": (".husky/pre-commit", f"{THEIR_COMMAND}\n", ["husky"]),
    "lefthook": ("lefthook.yml", LEFTHOOK_CONFIG, ["lefthook", "install"]),
    "lefthook, both": (
        "lefthook.yml",
        LEFTHOOK_CONFIG + LEFTHOOK_POST_COMMIT,
        ["lefthook", "install"],
    ),
    "lefthook, toml": (
        "lefthook.toml",
        f'[pre-commit.commands.check]\nrun = "{THEIR_COMMAND}"\n',
        ["lefthook", "install", "--force"],
    ),
    "pre-commit": (".pre-commit-config.yaml", FRAMEWORK_CONFIG, ["pre-commit", "install"]),
    "pre-commit, both": (".pre-commit-config.yaml", FRAMEWORK_CONFIG, ["pre-commit", *BOTH]),
    "prek": (".pre-commit-config.yaml", FRAMEWORK_CONFIG, ["prek", "install"]),
    "prek, both": (".pre-commit-config.yaml", FRAMEWORK_CONFIG, ["prek", *BOTH]),
}


@pytest.fixture(params=MANAGERS)
def install_manager(request, project):
    name, config, command = MANAGERS[request.param]
    assert shutil.which(command[0]), f"{command[0]} is missing; run `make e2e`"
    project.write(name, config)
    project.git("add", ".")
    project.commit()
    return lambda repo=project: repo.run(*command)


def commit(repo, **options):
    done = repo.commit("a.sql", **options)
    return done.stdout + done.stderr


def assert_both_run(repo, runs):
    output = commit(repo)
    assert (output.count("### data"), output.count("theirs-42")) == (1, 1), output
    assert repo.json("status")["runs"] == runs
    repo.watchtower("doctor")


@pytest.mark.parametrize("installed_first", [True, False])
def test_both_run_through_reinstalls_and_theirs_still_blocks(
    project, install_manager, installed_first
):
    if installed_first:
        install_manager()
    project.watchtower("init", "--no-daemon")
    if not installed_first:
        install_manager()
    assert_both_run(project, runs=1)
    install_manager()
    assert_both_run(project, runs=2)
    project.watchtower("init", "--no-daemon")
    install_manager()
    assert_both_run(project, runs=3)
    assert project.commit("a.sql", env={"BLOCK": "1"}, check=False).returncode

    project.watchtower("uninstall")
    output = commit(project)
    assert "### data" not in output and "theirs-42" in output
    assert project.git("status", "--porcelain").stdout == ""
    assert project.json("status")["runs"] == 3


def test_a_teammate_without_watchtower_can_commit(project, install_manager):
    install_manager()
    project.watchtower("init", "--no-daemon")
    project.git("add", "-A")
    project.commit("a.sql")
    project.git("clone", "-q", ".", "../teammate")
    teammate = Sandbox(project.root.parent / "teammate", project.env)
    install_manager(teammate)
    output = commit(teammate)
    assert "theirs-42" in output and "watchtower" not in output


def test_a_personal_lefthook_file_keeps_its_commands_and_comments(project):
    project.write("lefthook.yml", LEFTHOOK_CONFIG)
    mine = "# mine\npre-commit:\n    commands:\n        mine: {run: echo mine-$((1+1))}\n"
    local = project.write("lefthook-local.yml", mine)
    project.run("lefthook", "install")
    project.watchtower("init", "--no-daemon")
    output = commit(project)
    assert "### data" in output and "mine-2" in output and "# mine" in local.read_text()
    project.watchtower("uninstall")
    assert local.read_text() == mine


@pytest.mark.parametrize("framework", ["pre-commit", "prek"])
def test_the_hooks_that_we_publish(project, framework):
    manifest = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
    project.run(framework, "validate-manifest", manifest)
    # `language: python` would download our dependencies, which a sealed test cannot.
    hooks = [hook | {"language": "system"} for hook in yaml.safe_load(manifest.read_text())]
    config = {"repos": [{"repo": "local", "hooks": hooks}]}
    project.write(".pre-commit-config.yaml", yaml.safe_dump(config))
    project.env["PATH"] += f":{Path(WATCHTOWER).parent}"
    project.git("add", ".")
    project.run(framework, *BOTH)
    assert commit(project).count("### data") == 1
    project.watchtower("init", "--no-daemon")
    project.git("rm", "-q", "a.sql")
    done = project.commit()
    assert (done.stdout + done.stderr).count("### data") == 1
    wait_until(lambda: (project.totals() or {}).get("runs") == 2)


@pytest.mark.parametrize("output", ["false", "[summary]", "[execution_out]", "\n  - execution"])
def test_init_knows_when_lefthook_hides_the_checklist(project, output):
    project.write("lefthook.yml", f"output: {output}\n{LEFTHOOK_CONFIG}")
    project.run("lefthook", "install")
    warned = "execution_out" in project.watchtower("init", "--no-daemon").stderr
    assert warned == ("### data" not in commit(project))
    assert warned == bool(project.watchtower("doctor", check=False).returncode)


@pytest.mark.parametrize("setting", ["files: git ls-files '*.js'", "exclude: ['*.sql']"])
def test_lefthook_runs_ours_whatever_files_its_hook_selects(project, setting):
    project.write("lefthook.yml", f"{LEFTHOOK_CONFIG}  {setting}\n")
    project.run("lefthook", "install")
    project.watchtower("init", "--no-daemon")
    assert commit(project).count("### data") == 1


def test_lefthook_in_a_worktree_of_a_repository_with_an_awkward_name(project):
    project.write("lefthook.yml", LEFTHOOK_CONFIG)
    project.git("add", ".")
    project.commit()
    main = Sandbox(project.root.rename(project.root.with_name("my *  $repo")), project.env)
    main.git("worktree", "add", "-q", "../linked")
    main.run("lefthook", "install")
    main.watchtower("init", "--no-daemon")
    assert commit(Sandbox(main.root.with_name("linked"), main.env)).count("### data") == 1


def test_listing_our_hooks_after_init_shows_the_checklist_once(project):
    project.watchtower("init", "--no-daemon")
    entry = {"id": "w", "name": "w", "entry": f"{WATCHTOWER} hook pre-commit", "language": "system"}
    entry |= {"always_run": True, "verbose": True, "pass_filenames": False}
    config = {"repos": [{"repo": "local", "hooks": [entry]}]}
    project.write(".pre-commit-config.yaml", yaml.safe_dump(config))
    project.git("add", ".")
    project.run("prek", "install")
    assert "shown twice" in project.watchtower("doctor").stdout
    project.watchtower("init", "--no-daemon")
    assert commit(project).count("### data") == 1


def test_hooks_in_gits_own_settings(project):
    project.git("config", "hook.mine.event", "pre-commit")
    project.git("config", "hook.mine.command", f"{WATCHTOWER} hook pre-commit")
    if project.git("hook", "list", "pre-commit", check=False).returncode:
        pytest.skip("needs git 2.54")
    project.git("config", "core.hooksPath", project.home / "shared")
    assert "hook.mine: already calls" in project.watchtower("init", "--no-daemon").stdout
    assert commit(project).count("### data") == 1
    assert project.json("status")["runs"] == 1
    project.watchtower("doctor")
    project.git("config", "hook.watchtower-post-commit.enabled", "false")
    assert "turns post-commit off" in project.watchtower("doctor", check=False).stdout
