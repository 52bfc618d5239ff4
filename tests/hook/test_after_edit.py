import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hook.agent import Agent, names
from tests.sandbox import CHECKLIST
from watchtower.checklist import showings
from watchtower.hook.commands import git_verbs, may_change_files


@pytest.fixture
def agent(hooked):
    return Agent(hooked).start()


def test_a_first_change_brings_each_dimension_once_with_addresses(agent, hooked):
    first = agent.write("a.sql")
    assert "- [run] Validate the schema. (data/1)\n" in first
    assert "Caught-by:" in first
    assert "Raised-by:" in first
    assert agent.write("b.sql") == agent.write("notes.txt") == ""
    later = agent.write("README.md")
    assert names(later) == ["docs"]
    assert "Caught-by" not in later
    assert hooked.store.peek().runs == 0


@pytest.mark.parametrize(
    "command",
    [
        f"{sys.executable} -c \"open('new.sql', 'w')\"",
        "cat <<'END' >> old.sql\nit's new\nEND",
        "sed -i.bak s/change/changed/ old.sql && rm old.sql.bak",
        "rm old.sql",
        "git mv old.sql old.txt",
        "echo x > new.sql; exit 1",
        "echo x > new.sql && git add . && git commit -qnm New",
    ],
)
def test_what_a_command_changed_is_observed(hooked, command):
    hooked.commit("old.sql")
    assert names(Agent(hooked).start().shell(command)) == ["data"]


def test_what_an_mcp_tool_changed_is_observed(agent, hooked):
    hooked.write("a.sql", "x")
    assert agent.report("mcp__files__read_file", path="a.sql") == ""
    assert names(agent.report("mcp__files__search_and_replace", duration=60)) == ["data"]


def test_the_persons_work_from_before_the_session_shows_nothing(hooked):
    hooked.commit("mine.sql")
    hooked.write("mine.sql", "the user's")
    agent = Agent(hooked).start()
    assert agent.shell("cat mine.sql; touch mine.sql notes.txt") == ""
    assert agent.shell("git stash -q && touch other.txt && git stash pop -q") == ""
    assert names(agent.shell("echo more >> mine.sql")) == ["data"]


def test_what_the_person_saves_between_two_commands_shows_nothing(agent, hooked):
    hooked.write("mine.sql", "the user's")
    time.sleep(0.6)
    assert agent.shell("touch notes.txt", duration=0.01) == ""


def test_without_a_duration_the_transcript_says_when_a_command_began(agent, hooked):
    hooked.write("mine.sql", "the user's")
    time.sleep(0.4)
    agent.talk.really_run("echo x > README.md")
    assert names(agent.report("Bash", command="echo x > README.md")) == ["docs"]


def test_hooks_added_during_a_session_trust_only_the_files_that_a_command_names(hooked):
    hooked.write("mine.sql", "the user's")
    hooked.write("README.md", "x")
    assert names(Agent(hooked).report("Bash", command="echo x > README.md")) == ["docs"]


def test_a_failed_edit_an_ignored_file_and_another_repository_show_nothing(agent, hooked, tmp_path):
    hooked.write(".git/info/exclude", "scratch/\n")
    hooked.git("init", "-q", tmp_path / "other")
    (tmp_path / "other/qa-dimensions.yaml").write_text(CHECKLIST)
    assert agent.report("Edit", event="PostToolUseFailure", file_path="a.sql") == ""
    assert agent.write("scratch/a.sql") == agent.write(tmp_path / "other/a.sql") == ""


def test_a_linked_worktree_has_its_own_paths(agent, hooked):
    hooked.git("worktree", "add", "-q", ".claude/worktrees/fix")
    assert names(agent.write(".claude/worktrees/fix/api/a.py")) == ["api"]


def test_changes_are_noted_for_the_lens_and_so_is_putting_one_back(hooked):
    hooked.commit("old.sql")
    agent = Agent(hooked).start()
    agent.shell("echo more >> old.sql")
    agent.shell("touch old.sql")
    agent.shell("git checkout old.sql")
    changed, put_back = showings.changes(str(hooked.repo.data_dir), agent.id)
    assert changed[2:4] == ("old.sql", showings.COMMITTED)
    assert put_back[2:] == ("old.sql", changed[4], showings.COMMITTED)


def test_the_commit_and_stop_hooks_show_only_what_is_left(agent, hooked):
    agent.write("a.sql")
    assert agent.talk.hook("stop").stdout == ""
    printed = hooked.commit("a.sql", "api/a.py", env={"CLAUDE_CODE_SESSION_ID": agent.id}).stderr
    assert names(printed) == ["api"]
    assert "Caught-by" not in printed


def test_tools_that_run_side_by_side_bring_a_dimension_once(agent):
    with ThreadPoolExecutor() as pool:
        answers = pool.map(agent.write, [f"{number}.sql" for number in range(6)])
    assert sum(map(bool, answers)) == 1


def test_a_change_is_given_to_one_of_two_sessions(agent, hooked):
    other = Agent(hooked, "other").start()
    assert names(other.write("a.sql")) == ["data"]
    assert names(agent.shell("echo x > README.md")) == ["docs"]
    assert names(other.write("README.md", "x\n")) == ["docs"]


def test_a_command_leaves_another_sessions_edit_to_that_sessions_hook(agent, hooked):
    other = Agent(hooked, "other").start()
    other.write("a.sql")
    edited = hooked.write("a.sql", "edited, and not yet reported")
    assert agent.shell("sh -c true") == ""
    other.report("Edit", file_path=str(edited))
    assert len(showings.changes(str(hooked.root / ".git/watchtower"), other.id)) == 2
    assert names(agent.shell("echo more >> a.sql")) == ["data"]


def test_a_script_may_change_the_file_of_an_earlier_session(agent, hooked):
    agent.write("a.sql")
    later = Agent(hooked, "later").start()
    assert names(later.shell('for f in *.sql; do echo more >> "$f"; done')) == ["data"]


def test_a_subagent_and_its_parent_are_each_asked_to_sign_off(agent):
    assert "Caught-by" in agent.write("a.sql", agent_id="sub")
    assert "Caught-by" in agent.write("README.md")


@pytest.mark.parametrize(
    ("setting", "attended", "shown", "asked"),
    [
        ((), "0", True, False),
        (("signOff", "always"), "0", True, True),
        (("signOff", "off"), "1", True, False),
        (("afterEdit", "no"), "1", False, False),
        (("quiet", "true"), "1", False, False),
    ],
)
def test_the_settings_and_unattended_runs(agent, hooked, setting, attended, shown, asked):
    if setting:
        hooked.git("config", f"watchtower.{setting[0]}", setting[1])
    hooked.env["CLAUDE_CODE_SESSION_ATTENDED"] = attended
    text = agent.write("a.sql")
    assert ("(data/1)" in text, "Caught-by" in text) == (shown, asked)


def test_only_what_the_client_passes_on_whole_counts_as_shown(agent, hooked):
    checks = [f"{number} " + "проверка " * 20 for number in range(40)]
    dimension = {"paths": ["*.sql"], "severity": "high", "checks": checks}
    hooked.write("qa-dimensions.yaml", json.dumps({"dimensions": {"a": dimension, "b": dimension}}))
    text = agent.write("a.sql")
    ((_, _, (_, _, noted)),) = showings.noted(str(hooked.repo.data_dir), agent.id)
    assert len(text.encode()) < 10_000
    assert len(noted) == text.count("- [review]") < len(checks)
    assert names(agent.write("b.sql")) == ["b"]


def test_a_rule_that_the_client_loads_is_not_repeated_and_contains_applies(agent, hooked):
    narrow = "  lua: {paths: ['*.ts'], contains: [redis.call], severity: info, checks: [Use KEYS.]}"
    hooked.write("qa-dimensions.yaml", f"include: ['.claude/rules/*.md']\ndimensions:\n{narrow}\n")
    hooked.write(".claude/rules/ts.md", "---\npaths: '*.ts'\n---\n- Name every export.\n")
    request = agent.write("a.ts")
    assert (".claude/rules/ts.md" in request, "Caught-by" in request) == (True, True)
    assert "Name every export" not in request
    assert agent.write("b.ts") == ""
    assert names(agent.write("a.ts", "redis.call()\n")) == ["lua"]


@pytest.mark.parametrize("sent", ["", "[", '{"a": "\\x"}', "[" * 100_000, '{"a": 1'])
def test_input_that_is_no_object_gives_one_line(hooked, sent):
    done = hooked.run("sh", ".git/watchtower/hooks/run", "after-edit", stdin=sent)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert "JSON object" in done.stderr


def test_the_agent_waits_for_no_slow_import(agent, hooked):
    agent.write("README.md")
    runner = hooked.root / ".git/watchtower/hooks/run"
    runner.write_text(runner.read_text().replace("-I -S", "-I -S -X importtime"))
    hooked.write("a.sql")
    done = agent.call("Bash", duration=1, command="touch a.sql")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "watchtower.hook.snapshot" in imported
    assert "(data/1)" in done.stdout
    assert imported.isdisjoint({"re", "json", "pathlib", "typing", "subprocess", "site"})


@pytest.mark.parametrize(
    ("command", "changes"),
    [
        ("cd api; grep -r 'a > b' . 2>/dev/null | head -3", False),
        ("sed -n '1,20p' a.py && ls -la 2>&1", False),
        ("for f in *.py; do wc -l $f; done", False),
        ("git -C . status && git stash && git stash pop && git commit -am 'rm > it'", False),
        ("CI=1 uv run pytest -q 2>&1 | tail", False),
        ("npm run lint -- --fix", True),
        ("npx jest -u", True),
        ("sed -Ei s/a/b/ x.py", True),
        ("echo x>a.py", True),
        ("git show HEAD:a.py &> a.py", True),
        ("ls | tee listing", True),
        ('echo "$(./generate)"', True),
        ("find . -name '*.orig' -delete", True),
        ("mkdir tests", True),
        ("alembic revision -m status", True),
    ],
)
def test_commands_that_only_look_are_told_apart(command, changes):
    assert may_change_files(command) == changes


def test_git_verbs_are_found_past_options():
    assert git_verbs("git add . && A=1 git -c a=b commit -m 'git push'") == ["add", "commit"]


def test_an_accented_glob_fires_in_a_locale_that_is_not_utf8(project):
    project.write("qa-dimensions.yaml", CHECKLIST.replace("api/", "café/"))
    project.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    project.watchtower("init", "--no-daemon")
    assert names(Agent(project).start().shell("mkdir café; touch café/a")) == ["api"]
    assert names(project.watchtower("check").stdout) == ["api"]
