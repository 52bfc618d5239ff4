"""The chain of a catch, and each way in which it can break."""

import pytest

from tests.lens.inference.stories import (
    COMMIT,
    DIAGNOSIS,
    FILE,
    FIX,
    GREEN,
    OTHER_WORK,
    RED,
    REVIEW_CATCH,
    ROWS,
    RUN_CATCH,
    SCHEMA,
    SHOWN,
    WORK,
    caught,
    doubted,
)
from watchtower.lens.inference import candidates


def test_a_review_that_finds_a_bug_is_a_catch_in_the_agents_words(read):
    (finding,) = read(*REVIEW_CATCH).findings
    assert (finding.dimension, finding.check, finding.certain) == ("data", ROWS, True)
    assert finding.note == DIAGNOSIS["say"]
    assert [link.role for link in finding.evidence] == ["shown", "exposed", "fixed"]
    assert not finding.declared and not finding.episode


def test_a_run_that_fails_and_then_passes_is_a_catch_in_the_tools_words(read):
    (finding,) = read(*RUN_CATCH).findings
    assert (finding.check, finding.certain) == (SCHEMA, True)
    assert finding.note == "`make validate-schema` reported: error: status needs a default"
    assert [link.role for link in finding.evidence] == ["shown", "followed", "exposed", "fixed"]


@pytest.mark.parametrize(
    "words",
    [
        "Las filas existentes no tienen valor, así que esto fallaría.",
        "Für bestehende Zeilen fehlt ein Wert.",
        "У существующих строк нет значения, всё упадёт.",
        "既存の行に値がないので失敗します。",
        "已有的数据没有值，上线会失败。",
        "기존 행에는 값이 없어서 실패합니다.",
    ],
)
def test_the_agent_may_speak_another_language_than_the_checklist(read, words):
    assert caught(read(*WORK, SHOWN, {"say": words}, FIX)) == [ROWS]


@pytest.mark.parametrize(
    "fix",
    [
        {"bash": f"sed -i \"s/NOT NULL/NOT NULL DEFAULT 'new'/\" {FILE}"},
        {"bash": f"cat > {FILE} <<'SQL'\nALTER TABLE orders ADD status text DEFAULT 'new';\nSQL"},
        {"bash": f"python - <<'PY'\nPath('{FILE}').write_text(with_default)\nPY"},
        {"bash": "make generate"},
        {"bash": f"sqlfmt-defaults < {FILE} | sponge {FILE}"},
        {"bash": "scripts/give-default status", "out": "1 column"},
    ],
)
def test_the_fix_may_be_a_command(read, fix):
    assert caught(read(*WORK, SHOWN, RED, fix, GREEN, COMMIT)) == [SCHEMA]


def test_a_pipe_does_not_hide_a_failure(read):
    piped = {"bash": "make validate-schema 2>&1 | tail -3", "out": RED["out"]}
    assert caught(read(*WORK, SHOWN, piped, FIX, GREEN)) == [SCHEMA]


def test_a_log_that_the_agent_reads_is_no_fault_of_the_machine(read):
    log = {"bash": "cat samples/db.log; make rows", "out": "ERROR connection refused\n3 rows"}
    reading = read(*WORK, SHOWN, log, DIAGNOSIS, FIX)
    assert ROWS in caught(reading) + doubted(reading)


def test_a_subagent_can_follow_the_check(read):
    review = {"agent": "Review HEAD", "steps": [{"read": FILE}], "result": DIAGNOSIS["say"]}
    assert caught(read(*WORK, SHOWN, review, FIX)) == [ROWS]


def test_a_fix_can_wait_for_an_interruption(read):
    late = {"say": "Existing rows have no default for the NOT NULL status, so this would fail."}
    assert caught(read(*WORK, SHOWN, late, *OTHER_WORK[:2], FIX)) == [ROWS]


def test_a_person_may_choose_how_to_mend_what_a_check_found(read):
    asked = {"say": "Should old orders count as new, or as shipped?"}
    answer = {"user": "As new, since the warehouse goes through every one of them by hand anyhow"}
    assert caught(read(*WORK, SHOWN, RED, asked, answer, FIX, GREEN)) == [SCHEMA]


def test_a_check_can_be_followed_long_after_it_was_shown(read):
    back = {"say": "Back to the checklist from the first commit."}
    reading = read(*WORK, SHOWN, *OTHER_WORK * 30, {"user": "go on"}, back, RED, FIX, GREEN)
    assert caught(reading) + doubted(reading) == [SCHEMA]


def edit(new, path=FILE):
    return {"edit": path, "old": "  ADD status text NOT NULL;", "new": new}


NOT_CATCHES = {
    "nothing found": (*WORK, SHOWN, GREEN, {"say": "Both checks are fine."}),
    "never shown": (*WORK, COMMIT, DIAGNOSIS, FIX),
    "fixed before it was shown": (*WORK, RED, FIX, GREEN, SHOWN, GREEN),
    "failed before it was shown": (*WORK, RED, SHOWN, RED, FIX, GREEN),
    "noticed before it was shown": (*WORK, DIAGNOSIS, SHOWN, DIAGNOSIS, FIX),
    "reported by the user": (
        *WORK,
        SHOWN,
        {"user": "The migration fails on existing rows!"},
        DIAGNOSIS,
        FIX,
    ),
    "reported by CI": (*WORK, SHOWN, {"bash": "gh run view --log-failed"}, DIAGNOSIS, FIX),
    "other work": (*WORK, SHOWN, *OTHER_WORK),
    "flaky": (*WORK, SHOWN, RED, GREEN, edit("Orders have a status.", "CHANGELOG.md")),
    "this machine's settings": (*WORK, SHOWN, RED, edit("PORT=5433", ".env"), GREEN),
    "flaky, with no word of success": (
        *WORK,
        SHOWN,
        RED,
        GREEN | {"out": "12 tables"},
        edit("version: 2", "db/schema.yaml"),
    ),
    "a full disk": (
        *WORK,
        SHOWN,
        RED | {"out": "No space left on device"},
        {"bash": "rm -r db/dumps"},
        GREEN,
    ),
    "snapshots accepted": (*WORK, SHOWN, RED, {"bash": "make update-snapshots"}, GREEN, COMMIT),
    "the bar lowered": (
        *WORK,
        SHOWN,
        RED,
        {"edit": "db/schema.yaml", "old": "threshold: 0", "new": "threshold: 3"},
        GREEN,
    ),
    "only restyled": (*WORK, SHOWN, DIAGNOSIS, edit("  ADD  status  text  NOT NULL;")),
    "commented on within the line": (
        *WORK,
        SHOWN,
        DIAGNOSIS,
        edit("  /* no old rows */ ADD status text NOT NULL;"),
    ),
    "left unfixed": (*WORK, SHOWN, RED, DIAGNOSIS),
    "still failing": (*WORK, SHOWN, RED, FIX, RED),
    "only commented on": (*WORK, SHOWN, DIAGNOSIS, edit("  ADD status text NOT NULL; -- old rows")),
    "silenced": (*WORK, SHOWN, RED, edit("  ADD status text NOT NULL;\n/* noqa */ SET x;"), GREEN),
    "the checklist edited": (*WORK, SHOWN, DIAGNOSIS, edit("rows", "qa-dimensions.yaml")),
    "red on purpose": (
        *WORK,
        SHOWN,
        {"say": "Test first: this one should fail."},
        {"write": "tests/test_status.py", "content": "assert order.status == 'new'"},
        RED,
        FIX,
        GREEN,
    ),
}


@pytest.mark.parametrize("steps", NOT_CATCHES.values(), ids=NOT_CATCHES)
def test_what_is_not_a_catch(read, steps):
    assert caught(read(*steps)) == []


def test_doubt_about_the_check_leaves_an_episode_for_a_judge(read, monkeypatch):
    monkeypatch.setattr(candidates, "CERTAIN", 1)
    reading = read(*WORK, SHOWN, {"user": "hm"}, {"say": DIAGNOSIS["say"] + " So. " * 900}, FIX)
    (finding,) = reading.findings
    assert not finding.certain
    assert len(finding.episode) <= 1400
    speakers = [line.split()[0] for line in finding.episode.split("\n")]
    assert speakers == ["The", "Person:", "Agent:", "Edit"]
    assert "Existing rows" in finding.episode and "DEFAULT 'new'" in finding.episode


def test_no_secret_is_repeated(read):
    secret = "ghp_" + "a1B2" * 9
    red = RED | {"bash": f"TOKEN={secret} make validate-schema", "out": f"error: bad {secret}"}
    said = {"say": f"Existing rows would fail with {secret}."}
    fix = FIX | {"new": f"text NOT NULL DEFAULT '{secret}';"}
    for steps in ((red, said, fix, GREEN), ({"user": "hm"}, said, fix)):
        findings = read(*WORK, SHOWN, *steps).findings
        assert "[masked]" in repr(findings) and "a1B2" not in repr(findings)


def test_the_identity_of_a_catch_survives_the_session_growing(play, lens):
    steps = play([*RUN_CATCH, COMMIT, *OTHER_WORK * 20, SHOWN, RED, edit("again"), GREEN])
    identities = {
        finding.step_id
        for end in range(len(steps) + 1)
        for finding in lens(steps[:end]).findings
        if finding.check == SCHEMA
    }
    assert identities == {next(step.id for step in steps if step.failed)}


def test_opening_the_next_file_does_not_make_a_second_problem_of_one(read):
    other = "db/migrations/7_schema_validation.sql"
    reading = read(*REVIEW_CATCH, {"read": other}, edit("  ADD status text DEFAULT 'new';", other))
    assert caught(reading) + doubted(reading) == [ROWS]


def test_a_folder_named_cache_is_source_like_any_other(read):
    moved = [
        step | {key: "db/cache/7.sql" for key in ("edit", "write") if key in step}
        for step in REVIEW_CATCH
    ]
    assert caught(read(*moved)) == [ROWS]


@pytest.mark.parametrize("name", ["tasks", "budget", "todos", "known-hosts", "thresholds"])
def test_a_files_name_does_not_decide_whether_its_change_is_a_repair(read, name):
    path = f"db/migrations/{name}.json"
    work = {"write": path, "content": '{"status": null}'}
    fix = {"edit": path, "old": '{"status": null}', "new": '{"status": "new"}'}
    assert caught(read(WORK[0], work, SHOWN, RED, fix, GREEN)) == [SCHEMA]


def test_no_single_word_undoes_a_stated_problem(read):
    for word in ("anyway", "untracked", "shorter", "cleaner", "rename", "unrelated", "later"):
        said = {"say": f"{DIAGNOSIS['say']} We need a default, {word}."}
        assert caught(read(*WORK, SHOWN, said, FIX)) == [ROWS], word


@pytest.mark.parametrize("lines_before", [0, 3, 380, 400, 420, 900])
def test_no_line_of_a_private_key_is_repeated_wherever_a_long_text_is_cut(read, lines_before):
    body = "\n".join(["MIIEvQIBADANBgkqhkiG"] * 26)
    key = f"-----BEGIN PRIVATE KEY-----\n{body}\n-----END PRIVATE KEY-----"
    text = "a line of the output\n" * lines_before + key + "\nerror: more\n" * 560
    steps = (RED | {"out": text}, {"say": f"It would fail:\n{key}"}, FIX | {"new": key}, GREEN)
    findings = read(*WORK, SHOWN, *steps).findings
    assert findings and "MIIE" not in repr(findings)
