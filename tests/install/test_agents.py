import json
import shlex

import pytest

from tests.sandbox import CHECKLIST, Sandbox
from tests.transcripts.writing import Conversation
from watchtower.install.agents import (
    agent_hooks_installed,
    agent_hooks_missing,
    agent_hooks_outdated,
    install_agent_hooks,
    uninstall_agent_hooks,
)
from watchtower.transcripts.client import clients

SETTINGS = ".claude/settings.local.json"
THEIRS = {"hooks": [{"type": "command", "command": "say done"}]}


@pytest.fixture(autouse=True)
def no_client_on_the_path(monkeypatch):
    monkeypatch.setattr("watchtower.transcripts.client.which", lambda program: None)


def settings(sandbox):
    return json.loads((sandbox.root / SETTINGS).read_bytes())


def command(sandbox, event):
    return settings(sandbox)["hooks"][event][-1]["hooks"][0]["command"]


def test_a_new_file_stays_out_of_git_status_and_leaves_no_trace(project):
    excluded = project.root / ".git/info/exclude"
    before = excluded.read_bytes()
    told = " ".join(install_agent_hooks(project.repo))
    assert "watchtower.afterEdit false" in told
    assert list(settings(project)["hooks"]) == list(clients()[0].hooks.events)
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
    project.git("config", "watchtower.trustedPath", target)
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


def test_a_link_out_of_the_worktree_is_not_followed(project, tmp_path):
    (target := tmp_path / "outside.json").write_text("{}")
    (project.root / ".claude").mkdir()
    (project.root / SETTINGS).symlink_to(target)
    assert "symbolic link" in install_agent_hooks(project.repo)[0]
    assert target.read_text() == "{}"


@pytest.mark.parametrize("client", clients()[1:], ids=lambda client: client.name)
def test_a_client_is_set_up_only_if_the_user_has_it_and_leaves_no_trace(project, client):
    before = sorted(project.root.iterdir())
    install_agent_hooks(project.repo)
    assert agent_hooks_installed(project.repo) == ["Claude Code"]
    client.home().mkdir(parents=True)
    assert agent_hooks_missing(project.repo) == [client.title]
    install_agent_hooks(project.repo)
    assert agent_hooks_installed(project.repo) == ["Claude Code", client.title]
    assert "already" in install_agent_hooks(project.repo)[1]
    assert project.git("status", "--porcelain").stdout == ""
    uninstall_agent_hooks(project.repo)
    assert sorted(project.root.iterdir()) == before


def test_the_users_own_cursor_hooks_stay(project):
    (project.home / ".cursor").mkdir()
    content = '{"version": 1, "hooks": {"stop": [{"command": "say done"}]}}'
    path = project.write(".cursor/hooks.json", content)
    install_agent_hooks(project.repo)
    assert len(json.loads(path.read_text())["hooks"]["stop"]) == 2
    uninstall_agent_hooks(project.repo)
    assert path.read_text() == content


def test_hooks_without_after_edit_are_outdated_until_init_runs_again(hooked):
    older = settings(hooked)
    del older["hooks"]["PostToolUse"], older["hooks"]["PostToolUseFailure"]
    hooked.write(SETTINGS, json.dumps(older))
    assert (
        agent_hooks_outdated(hooked.repo) == agent_hooks_installed(hooked.repo) == ["Claude Code"]
    )
    install_agent_hooks(hooked.repo)
    assert agent_hooks_outdated(hooked.repo) == []
    assert len(settings(hooked)["hooks"]["Stop"]) == 1


def test_committed_hooks_are_left_for_teammates_unless_asked(project):
    project.write(SETTINGS, "{}")
    project.git("add", "-f", SETTINGS)
    install_agent_hooks(project.repo)
    project.commit(flags=["-a"])
    assert "--shared-hooks" in uninstall_agent_hooks(project.repo)[0]
    assert agent_hooks_installed(project.repo) == ["Claude Code"]
    uninstall_agent_hooks(project.repo, shared_allowed=True)
    assert settings(project) == {}


def test_the_command_for_windows_needs_no_shell_of_its_own(project):
    (project.home / ".codex").mkdir()
    project.watchtower("init", "--no-daemon")
    hooks = json.loads((project.root / ".codex/hooks.json").read_text())["hooks"]
    words = shlex.split(hooks["Stop"][0]["hooks"][0]["commandWindows"])
    talk = Conversation(project).turn({"write": "a.sql"})
    assert "Validate the schema." in project.run(*words, stdin=talk.payload()).stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".gemini/settings.json", '{"hooksConfig": {"enabled": false}}'),
        (".copilot/settings.json", '{"disableAllHooks": true}'),
    ],
)
def test_doctor_names_a_new_client_and_the_setting_that_turns_its_hooks_off(hooked, name, content):
    path = hooked.write(hooked.home / name, content)
    assert "none for" in hooked.watchtower("doctor").stdout
    hooked.watchtower("init", "--no-daemon")
    (finding,) = [
        one for one in hooked.json("doctor", check=False)["findings"] if str(path) in one["message"]
    ]
    assert finding["remedy"] == "remove that setting"


def test_comments_are_named_as_the_cause_and_kept(project):
    path = project.write(SETTINGS, "{\n  // mine\n}")
    assert "has comments" in install_agent_hooks(project.repo)[0]
    assert "// mine" in path.read_text()
