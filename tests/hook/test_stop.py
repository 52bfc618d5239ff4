import json
import shutil
import time

import pytest

from tests.sandbox import CHECKLIST
from tests.transcripts.writing import RECORDED, Conversation


@pytest.fixture
def talk(project):
    return Conversation(project).turn({"user": "Go."})


def context(talk, **options):
    done = talk.hook("stop", **options)
    assert done.stderr == ""
    return done.stdout and json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]


def shown(talk, **options):
    lines = context(talk, **options).split("\n")
    return [line.split()[1] for line in lines if line.startswith("### ")]


def users_work(project, name="mine.sql"):
    time.sleep(0.05)
    project.write(name, "the user's")
    time.sleep(0.05)


def test_each_high_or_moderate_dimension_is_shown_once_and_counts_no_fire(talk, project):
    assert shown(talk.turn({"write": "a.sql"}, {"write": "README.md"})) == ["data"]
    assert shown(talk.turn({"write": "b.sql"})) == []
    assert shown(talk.turn({"agent": "Do it.", "steps": [{"write": "api/a.py"}]})) == ["api"]
    assert project.store.peek().runs == 0


def test_a_forced_turn_is_never_followed_by_another(talk):
    assert shown(talk.turn({"write": "a.sql"}), stop_hook_active=True) == []
    assert shown(talk) == ["data"]


def test_a_session_that_changed_nothing_is_not_prompted(talk, project, tmp_path):
    users_work(project)
    project.write(".git/info/exclude", "scratch/\n")
    talk.turn({"read": "mine.sql"}, {"write": tmp_path / "out.sql"}, {"write": "scratch/a.sql"})
    assert shown(talk.really_run("cat mine.sql > /dev/null; python3 -c pass")) == []


@pytest.mark.parametrize(
    "command", ["python3 -c \"open('new.sql', 'w')\"", "echo x >> old.sql", "rm old.sql"]
)
def test_a_shell_commands_change_counts_and_the_users_does_not(talk, project, command):
    project.commit("old.sql")
    users_work(project, "api/mine.py")
    assert shown(talk.really_run(command)) == ["data"]


def test_what_the_user_saves_during_a_test_run_is_the_users(talk, project):
    assert shown(talk.really_run("make test", meanwhile=lambda: users_work(project))) == []


def test_a_named_file_counts_when_it_is_written_after_the_command_returns(talk, project):
    talk.really_run("false && echo x > late.sql")
    users_work(project, "late.sql")
    assert shown(talk) == ["data"]


def test_a_file_written_through_an_mcp_tool_counts(talk, project):
    path = str(project.write("a.sql"))
    call = talk._call("mcp__files__write_file", {"path": path})
    talk.records[None][-1]["timestamp"] = "2020-01-01T00:00:00Z"
    talk._result(call, "ok", False)
    assert shown(talk.turn()) == ["data"]


def test_what_a_git_hook_showed_is_not_repeated(hooked):
    talk = Conversation(hooked).turn({"write": "a.sql"}, {"write": "api/a.py"})
    hooked.commit("a.sql", env={"CLAUDE_CODE_SESSION_ID": talk.id})
    assert shown(talk) == ["api"]


def test_what_the_transcript_shows_is_not_repeated(talk):
    talk.turn({"write": "a.sql"}, {"write": "api/a.py"}, {"surface": ["api"], "via": "command"})
    assert shown(talk) == ["data"]


@pytest.mark.parametrize(
    ("setting", "attended", "expected"),
    [(None, "0", []), (None, "1", ["data"]), ("off", "1", []), ("always", "0", ["data"])],
)
def test_the_setting_and_unattended_runs(talk, project, setting, attended, expected):
    if setting:
        project.git("config", "watchtower.stopHook", setting)
    env = {"CLAUDE_CODE_SESSION_ATTENDED": attended}
    assert shown(talk.turn({"write": "a.sql"}), env=env) == expected


def test_an_edit_whose_result_reaches_the_disk_late_is_seen_next_turn(talk):
    whole = talk.turn({"write": "a.sql"}).path.read_bytes()
    talk.path.write_bytes(whole[:-40])
    assert shown(talk) == []
    talk.path.write_bytes(whole)
    assert shown(talk) == ["data"]


def test_a_later_turn_does_not_read_the_whole_transcript_again(talk):
    talk.turn({"write": "a.txt"}, {"say": "filler " * 100_000})
    assert shown(talk) == []
    talk.turn({"write": "api/a.py"})
    talk.path.write_bytes(talk.path.read_bytes().replace(b"a.txt", b"a.sql"))
    assert shown(talk) == ["api"]


def test_paths_are_taken_from_the_worktree_that_holds_them(talk, project, tmp_path):
    project.git("worktree", "add", "-q", ".claude/worktrees/fix")
    (tmp_path / "link").symlink_to(project.root)
    talk.turn({"write": tmp_path / "link/.claude/worktrees/fix/api/a.py"})
    assert shown(talk, transcript_path="/moved.jsonl", cwd=project.root / ".claude") == ["api"]


def test_a_long_checklist_is_spread_over_turns_rather_than_cut(talk, project):
    entry = "  d{}: {{paths: ['*.sql'], severity: high, checks: [{}]}}\n"
    checks = ", ".join(f"{n} " + "word " * 40 for n in range(18))
    entries = "".join(entry.format(n, checks) for n in range(3))
    project.write("qa-dimensions.yaml", "dimensions:\n" + entries)
    assert shown(talk.turn({"write": "a.sql"})) == ["d0", "d1"]
    assert shown(talk) == ["d2"]


def test_codex_is_answered_in_its_own_terms(talk, project):
    project.write("qa-dimensions.yaml", CHECKLIST.replace("api/", "src/"))
    rollout = shutil.copy(next((RECORDED / "codex-code-mode").iterdir()), project.home)
    with open(rollout, "r+") as file:
        moved = file.read().replace("/home/dev/shop", str(project.root))
        file.seek(0)
        file.write(moved)
    reply = json.loads(
        talk.hook("stop", session_id=rollout[-42:-6], transcript_path=rollout).stdout
    )
    assert reply["decision"] == "block"
    assert "### api" in reply["reason"]


def test_a_broken_checklist_gives_one_line(talk, project):
    project.write("qa-dimensions.yaml", "dimensions: [")
    done = talk.turn({"write": "a.sql"}).hook("stop")
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert "qa-dimensions.yaml:1" in done.stderr
