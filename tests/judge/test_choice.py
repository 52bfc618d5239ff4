import shutil

import pytest

from tests.sandbox import Sandbox
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.judge.choice import for_command, for_sessions, settings_path
from watchtower.judge.client import ClaudeJudge


def test_it_is_off_until_the_user_says_so(project):
    assert for_sessions(project.repo) is None
    assert for_command(project.repo) == for_command(None) == ClaudeJudge(("claude",))
    assert "The judge is off" in project.watchtower("judge").stdout


def test_the_setting_covers_a_repositorys_worktrees_and_travels_with_no_copy(project):
    project.watchtower("judge", "on", "--command", "cat")
    project.git("worktree", "add", "-q", "../linked")
    assert for_sessions(Repo.at(project.root.with_name("linked")))
    copied = Sandbox(shutil.copytree(project.root, project.root.with_name("copy")), project.env)
    assert for_sessions(copied.repo) is None
    assert for_command(copied.repo) == ClaudeJudge(("claude",))


def test_a_local_judge_is_never_silently_replaced_by_claude(project):
    script = project.write("tools/my judge.sh")
    project.watchtower("judge", "on", "--command", "sh 'my judge.sh'", "--timeout=5", cwd="tools")
    chosen = for_sessions(project.repo)
    assert (chosen.command, chosen.seconds) == ((shutil.which("sh"), str(script)), 5)
    project.watchtower("judge", "off")
    assert (for_sessions(project.repo), for_command(project.repo)) == (None, chosen)
    project.watchtower("judge", "on")
    assert for_sessions(project.repo) == chosen


def test_claude_is_remembered_where_it_was_found(project):
    program = project.write("../bin/claude", executable=True).resolve()
    path = {"PATH": f"{program.parent}:{project.env['PATH']}"}
    project.watchtower("judge", "on", "--command", "cat")
    project.watchtower("judge", "on", "--claude", env=path)
    assert for_sessions(project.repo) == ClaudeJudge((str(program),))


@pytest.mark.parametrize(
    "line, message",
    [("no-such-judge", "cannot find"), ("cat | jq", "sh -c"), ("'cat", "quotation"), ("", "one")],
)
def test_a_command_that_could_not_run_is_refused(project, line, message):
    assert message in project.watchtower("judge", "on", "--command", line, check=False).stderr
    assert for_sessions(project.repo) is None


@pytest.mark.parametrize(
    "content, message",
    [
        ("{", "damaged"),
        ('{"version": 1, "repositories": {"/x": {"on": "no"}}}', "damaged"),
        ('{"version": 2}', "newer release"),
    ],
)
def test_unreadable_settings_never_mean_yes(project, content, message):
    project.write(settings_path(), content)
    with pytest.raises(WatchtowerError, match=message):
        for_sessions(project.repo)
