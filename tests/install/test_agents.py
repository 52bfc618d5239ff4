import json

import pytest

from tests.sandbox import CHECKLIST, Sandbox
from tests.transcripts.writing import Conversation
from watchtower.install.agents import (
    agent_hooks_installed,
    install_agent_hooks,
    uninstall_agent_hooks,
)

SETTINGS = ".claude/settings.local.json"
THEIRS = {"hooks": [{"type": "command", "command": "say done"}]}


def settings(sandbox):
    return json.loads((sandbox.root / SETTINGS).read_bytes())


def command(sandbox, event):
    return settings(sandbox)["hooks"][event][-1]["hooks"][0]["command"]


def test_a_new_file_stays_out_of_git_status_and_leaves_no_trace(project):
    excluded = project.root / ".git/info/exclude"
    before = excluded.read_bytes()
    told = " ".join(install_agent_hooks(project.repo))
    assert "watchtower.afterEdit false" in told
    assert "git config watchtower.stopHook false" in told
    assert list(settings(project)["hooks"]) == ["SessionStart", "Stop", "SessionEnd"]
    assert agent_hooks_installed(project.repo) == ["Claude Code"]
    assert project.git("status", "--porcelain").stdout == ""
    assert uninstall_agent_hooks(project.repo)
    assert not (project.root / ".claude").exists()
    assert excluded.read_bytes() == before
    assert uninstall_agent_hooks(project.repo) == agent_hooks_installed(project.repo) == []


@pytest.mark.parametrize(
    "content",
    [
        "",
        "{}",
        '{"hooks": {}}',
        '{"hooks": {"Stop": []}}',
        '\ufeff{\r\n\t"model": "é"\r\n}',
        json.dumps({"permissions": {"allow": ["Bash"]}, "hooks": {"Stop": [THEIRS], "Other": 1}}),
    ],
)
def test_what_was_there_is_kept_and_comes_back_exactly(project, content):
    path = project.write(SETTINGS, content)
    install_agent_hooks(project.repo)
    once = path.read_bytes()
    assert "already" in install_agent_hooks(project.repo)[0]
    assert path.read_bytes() == once
    theirs = json.loads(content.encode() or "{}")
    assert settings(project)["hooks"]["Stop"][:-1] == theirs.pop("hooks", {}).get("Stop", [])
    assert theirs.items() <= settings(project).items()
    uninstall_agent_hooks(project.repo)
    assert path.read_bytes() == content.encode()


def test_changes_made_since_survive_uninstalling(project):
    install_agent_hooks(project.repo)
    changed = settings(project) | {"model": "opus"}
    changed["hooks"]["Stop"][0]["hooks"] += THEIRS["hooks"]
    project.write(SETTINGS, json.dumps(changed))
    install_agent_hooks(project.repo)
    uninstall_agent_hooks(project.repo)
    assert settings(project) == {"hooks": {"Stop": [THEIRS]}, "model": "opus"}


@pytest.mark.parametrize("content", ['{"a": 1,}', "[]", '{"hooks": {"Stop": {}}}', b"\xff\xfe{\0"])
def test_a_broken_file_is_left_alone(project, content):
    path = project.write(SETTINGS, content)
    before = path.read_bytes()
    (told,) = install_agent_hooks(project.repo)
    assert SETTINGS in told
    assert "repair it" in told
    assert uninstall_agent_hooks(project.repo) == []
    assert path.read_bytes() == before


def test_a_linked_file_stays_a_link(project, tmp_path):
    (target := tmp_path / "dotfile.json").write_text("{}")
    (project.root / ".claude").mkdir()
    (project.root / SETTINGS).symlink_to(target)
    install_agent_hooks(project.repo)
    assert "SessionEnd" in target.read_text()
    uninstall_agent_hooks(project.repo)
    assert (project.root / SETTINGS).is_symlink()
    assert target.read_text() == "{}"


def test_a_tracked_file_gets_no_local_path_and_is_harmless_without_init(project):
    project.write(SETTINGS, "{}")
    project.git("add", "-f", SETTINGS)
    assert "tracked" in install_agent_hooks(project.repo)[0]
    assert str(project.root) not in command(project, "Stop")
    done = project.run("sh", "-c", command(project, "Stop"))
    assert done.stdout + done.stderr == ""


def test_codex_gets_hooks_only_where_it_is_used_and_allows_them(project):
    (project.home / ".codex").mkdir()
    (config := project.home / ".codex/config.toml").write_text("[features]\nhooks = false\n")
    install_agent_hooks(project.repo)
    assert not (project.root / ".codex").exists()
    config.write_text("")
    assert "/hooks" in install_agent_hooks(project.repo)[1]
    assert agent_hooks_installed(project.repo) == ["Claude Code", "Codex"]
    assert project.git("status", "--porcelain").stdout == ""
    uninstall_agent_hooks(project.repo)
    assert not (project.root / ".codex").exists()


@pytest.mark.parametrize("moved", [False, True])
def test_the_command_works_under_an_awkward_path_with_a_bare_environment(tmp_path, sealed, moved):
    project = Sandbox.create(tmp_path / "my project's $dir", sealed)
    project.write("qa-dimensions.yaml", CHECKLIST)
    project.write("json.py", "raise SystemExit('shadowed')")
    project.watchtower("init", "--no-daemon")
    if moved:
        project.root = project.root.rename(tmp_path / "elsewhere")
    talk = Conversation(project).turn({"write": "a.sql"})
    env = {"PATH": "/usr/bin:/bin", "PYTHONPATH": str(project.root)}
    done = project.run("sh", "-c", command(project, "Stop"), stdin=talk.payload(), env=env)
    assert "Validate the schema." in done.stdout
