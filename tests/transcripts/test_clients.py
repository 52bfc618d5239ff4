import json
import random
import shutil
from dataclasses import astuple

import orjson
import pytest

from tests.transcripts.writing import RECORDED, zstd
from watchtower.transcripts.sessions import find_sessions

HEADING = "## Change-Impact Checklist"


def steps(folder, kind=None):
    every = (step for session in find_sessions([RECORDED / folder]) for step in session.steps())
    return [step for step in every if kind in (None, step.kind)]


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def claude(role, *content):
    return {"type": role, "sessionId": "s", "cwd": "/r", "message": {"content": list(content)}}


def tool(name, arguments, output="", **result):
    return [
        claude("assistant", {"type": "tool_use", "id": name, "name": name, "input": arguments}),
        claude("user", {"type": "tool_result", "tool_use_id": name, "content": output, **result}),
    ]


def test_a_background_subagent_is_merged_by_time():
    told = [(step.kind, bool(step.agent)) for step in steps("subagent") if step.kind != "context"]
    assert told == [
        ("user", False),
        ("delegate", False),
        ("say", False),
        ("command", True),
        ("say", True),
        ("report", False),
        ("say", False),
    ]


def test_a_large_output_is_read_from_the_side_folder():
    assert HEADING in steps("large-output", "command")[0].output


@pytest.mark.parametrize("linked", [False, True])
def test_a_large_output_is_never_read_from_elsewhere(tmp_path, linked):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    preview = f"<persisted-output>\nFull output saved to: {secret}\n"
    path = write(tmp_path / "s.jsonl", tool("Bash", {"command": "ls"}, preview))
    if linked:
        (tmp_path / "s/tool-results").mkdir(parents=True)
        (tmp_path / "s/tool-results/secret.txt").symlink_to(secret)
    assert [step.output for step in steps(path)] == [preview]
    assert not find_sessions([path])[0].mentions([b"hidden"])


def test_hook_context_is_read_once_though_it_is_logged_twice():
    texts = [step.text for step in steps("hook-additional-context", "context")]
    assert texts.count("CTX_Stop_") == 1


def test_a_command_that_the_person_typed_is_a_command():
    (typed,) = (s for s in steps("interactive-clear-exit", "command") if "bang" in s.text)
    assert typed.output.startswith(HEADING)
    assert not typed.began


def test_a_command_cut_off_by_a_kill_is_kept():
    last = steps("sigkill")[-1]
    assert (last.kind, last.failed, last.output) == ("command", True, "")


def test_summaries_and_api_errors_are_nobodys_words():
    assert steps("compaction", "summary")
    assert [step.kind for step in steps("api-error")] == ["user"]


def test_a_fork_repeats_the_ids_of_its_history():
    original, fork = find_sessions([RECORDED / "resume-and-fork"])
    assert original.id != fork.id
    assert [s.id for s in original.steps()][:3] == [s.id for s in fork.steps()][:3]


def test_entering_a_worktree_adds_its_directory():
    (session,) = find_sessions([RECORDED / "enter-worktree"])
    assert session.directories() >= {"/home/dev/shop", "/home/dev/shop/.claude/worktrees/fix"}


def test_only_edits_that_happened_are_edits(tmp_path):
    edits = [{"old_string": "a", "new_string": "b"}, {"old_string": "c", "new_string": ""}]
    records = [
        *tool("MultiEdit", {"file_path": "x.py", "edits": edits}),
        *tool("NotebookEdit", {"notebook_path": "/r/n.ipynb", "new_source": "d"}),
        *tool("Write", {"file_path": "/r/refused.py", "content": "e"}, is_error=True),
    ]
    found = steps(write(tmp_path / "s.jsonl", records), "edit")
    assert [(step.path, step.old, step.new) for step in found] == [
        ("/r/x.py", "a", "b"),
        ("/r/x.py", "c", ""),
        ("/r/n.ipynb", "", "d"),
    ]


def test_a_subagent_is_read_from_its_echo_only_when_its_file_is_gone(tmp_path):
    work = tool("Bash", {"command": "ls"})
    echoes = [{"type": "progress", "data": {"agentId": "a", "message": one}} for one in work]
    path = write(tmp_path / "s.jsonl", [claude("user", "go"), *echoes])
    assert [step.agent for step in steps(path, "command")] == ["a"]
    own = [one | {"isSidechain": True, "agentId": "a"} for one in work]
    write(tmp_path / "s/subagents/agent-a.jsonl", own)
    assert [step.agent for step in steps(path, "command")] == ["a"]


@pytest.mark.parametrize("style", ["codex-code-mode", "codex-direct-tools"])
def test_codex_is_read_once_in_either_tool_style(style):
    user, edit, commit = [step for step in steps(style) if step.kind != "context"][:3]
    assert user.text == "Make the change and commit it."
    assert edit.path == "/home/dev/shop/src/pay.py"
    assert (edit.old.split("\n")[-1], edit.new[-11:]) == ("    return cents", "cents * 1.2")
    assert (commit.text, commit.cwd) == ('git commit -am "Add tax"', "/home/dev/shop")
    assert commit.output.startswith(HEADING)
    assert [step.output for step in steps(style) if step.failed] == ["out\nerr\n"]
    assert [step.text for step in steps(style, "say")].count("Committed.") == 1


def test_codex_without_completed_items_tells_the_same_story(tmp_path):
    (source,) = (RECORDED / "codex-direct-tools").iterdir()
    older = [line for line in source.read_bytes().splitlines(True) if b"item_completed" not in line]
    (tmp_path / source.name).write_bytes(b"".join(older))

    def told(folder):
        return [(s.kind, s.text, s.output, s.path, s.new[-9:], s.failed) for s in steps(folder)]

    assert told(tmp_path) == told(source)


def test_a_compressed_rollout_reads_like_a_plain_one(tmp_path):
    (source,) = (RECORDED / "codex-code-mode").iterdir()
    (tmp_path / f"{source.name}.zst").write_bytes(zstd.compress(source.read_bytes()))
    assert steps(tmp_path) == steps(source)
    assert find_sessions([tmp_path])[0].mentions([HEADING.encode()])
    assert find_sessions([tmp_path])[0].directories() == {"/home/dev/shop"}


def test_a_codex_subagent_belongs_to_its_parent(tmp_path):
    spawn = {"subagent": {"thread_spawn": {"parent_thread_id": "p"}}}
    paths = [
        write(
            tmp_path / f"sessions/2020/01/{day}/rollout-2020-01-{day}T10-00-00-{meta['id']}.jsonl",
            [{"type": "session_meta", "payload": meta}],
        )
        for day, meta in (("01", {"id": "p"}), ("02", {"id": "c", "source": spawn}))
    ]
    assert [(s.id, list(s.files)) for s in find_sessions(paths[:1])] == [("p", paths)]


def test_codex_hook_context_is_unescaped(tmp_path):
    text = '<hook_prompt hook_run_id="stop:1">a &lt; b</hook_prompt>'
    message = {"type": "message", "role": "user", "content": [{"text": text}]}
    records = [
        {"type": "session_meta", "payload": {"id": "p"}},
        {"type": "response_item", "payload": message},
    ]
    (step,) = steps(write(tmp_path / "rollout.jsonl", records))
    assert (step.kind, step.text) == ("context", "a < b")


def mutated(value, chance):
    if chance.random() < 0.03:
        return chance.choice(
            [None, 0, -1, 1e300, True, "", "\0", "../x", [], {}, [[]], [{}], ["a"]]
        )
    if isinstance(value, dict):
        return {k: mutated(v, chance) for k, v in value.items() if chance.random() > 0.02}
    return [mutated(item, chance) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(25))
def test_records_of_the_wrong_shape_never_raise(tmp_path, seed):
    chance = random.Random(seed)
    folder = shutil.copytree(RECORDED, tmp_path / "fuzzed")
    for path in folder.rglob("*.jsonl"):
        write(path, [mutated(json.loads(line), chance) for line in path.read_bytes().splitlines()])
    for session in find_sessions(folder.rglob("*.jsonl")):
        assert all(isinstance(directory, str) for directory in session.directories())
        for step in session.steps():
            assert {type(field) for field in astuple(step)[1:]} <= {str, float, bool}
            assert orjson.dumps(step)
