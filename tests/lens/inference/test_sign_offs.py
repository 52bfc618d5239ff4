"""The agent declares in its own message, and the lens looks for the change behind it."""

from dataclasses import replace

import pytest

from tests.lens.inference.stories import (
    COMMIT,
    DIAGNOSIS,
    FILE,
    FIX,
    OTHER_WORK,
    ROWS,
    SCHEMA,
    WORK,
    caught,
    doubted,
)
from watchtower.checklist.showings import COMMITTED

NOTE = "old orders would have had no status"
SHOWN = {"surface": ["data"], "via": "context"}
SIGN_OFF = {"say": f"Done.\n\nCaught-by: data/2 {NOTE}"}
RAISE = {"say": f"Done.\n\nRaised-by: data/2 {NOTE}"}
SWAP = "s.replace('NOT NULL;', \"NOT NULL DEFAULT 'new';\")"
HELPER = "def swap(p, a, b):\n    s = open(p).read()\n    open(p, 'w').write(s.replace(a, b))"


def python(script):
    return {"bash": f"python3 - <<'PY'\n{script}\nPY\nmake test", "out": "ok"}


SCRIPTED_FIX = python(f"p = '{FILE}'\ns = open(p).read()\nopen(p, 'w').write({SWAP})")
FIXES = {
    "an edit": [FIX],
    "sed": [{"bash": f"sed -i \"s/NOT NULL/NOT NULL DEFAULT 'new'/\" {FILE}"}],
    "a script": [SCRIPTED_FIX],
    "node": [{"bash": f"node -e \"fs.writeFileSync('{FILE}', withDefault)\""}],
    "a helper written earlier": [
        {"bash": f"cat > /tmp/edits.py <<'PY'\n{HELPER}\nPY"},
        python(f"from edits import swap\nswap('{FILE}', 'NULL;', 'NULL DEFAULT 0;')"),
    ],
    "a generator": [{"bash": "make generate", "out": "orders: default status"}],
    "far from the showing": [*[{"read": "README.md"}] * 50, FIX, *[{"read": "README.md"}] * 600],
}


@pytest.mark.parametrize("steps", FIXES.values(), ids=FIXES)
def test_a_sign_off_is_recorded_however_the_change_was_made(read, steps):
    (finding,) = read(*WORK, SHOWN, *steps, SIGN_OFF).findings
    assert (finding.check, finding.note, finding.certain) == (ROWS, NOTE, True)
    assert finding.declared and {"shown", "fixed"} < {link.role for link in finding.evidence}


def test_a_change_that_only_the_hook_saw_bears_a_sign_off_out(play, lens):
    steps = play([*WORK, SHOWN, {"bash": "./tools/mend"}, {"bash": "./tools/undo"}, SIGN_OFF])
    mended = (steps[3].at, steps[3].id, FILE, "aaa", "bbb")
    assert doubted(lens(steps)) == caught(lens(steps, changes=[mended])) == [ROWS]
    for content in ("aaa", COMMITTED):
        undone = (steps[4].at, steps[4].id, FILE, "bbb", content)
        assert doubted(lens(steps, changes=[mended, undone])) == [ROWS]


UNPROVEN = {
    "no change": [SHOWN, {"bash": "make test", "out": "ok"}],
    "the change came first": [FIX, SHOWN],
    "never shown": [FIX],
    "a script that only reads": [SHOWN, python(f"print(open('{FILE}').read())")],
    "a refused edit": [
        SHOWN,
        SCRIPTED_FIX | {"fail": True, "out": "This command requires approval"},
    ],
    "a scratch file": [SHOWN, {"write": "/tmp/orders.sql", "content": "status"}],
    "reverted by a script": [
        SHOWN,
        SCRIPTED_FIX,
        python(f"open('{FILE}', 'w').write(s.replace(\"NOT NULL DEFAULT 'new';\", 'NOT NULL;'))"),
    ],
    "reverted, while other work stands": [
        SHOWN,
        FIX,
        OTHER_WORK[1],
        {"bash": f"git restore {FILE}"},
    ],
}


@pytest.mark.parametrize("steps", UNPROVEN.values(), ids=UNPROVEN)
def test_a_sign_off_without_a_standing_change_waits_for_a_person(read, steps):
    reading = read(*WORK, *steps, SIGN_OFF)
    assert (caught(reading), doubted(reading)) == ([], [ROWS])


def test_an_edit_sent_in_the_same_reply_as_the_first_did_not_follow_the_showing(play, lens):
    steps = play([*WORK, SHOWN, FIX, SIGN_OFF])
    together = [replace(step, reply="one") if step.path else step for step in steps]
    assert caught(lens(steps)) == doubted(lens(together)) == [ROWS]


def test_one_batch_of_edits_serves_several_checks(read):
    both = {
        "say": f"- Caught-by: data/1 the schema file lacked the column\n- Caught-by: data/2 {NOTE}"
    }
    assert set(caught(read(*WORK, SHOWN, SCRIPTED_FIX, both))) == {SCHEMA, ROWS}


@pytest.mark.parametrize(
    "steps",
    [
        [{"say": f"Caught-by: data/2, data/1 {NOTE}"}],
        [{"say": f"Caught-by: data/2 {NOTE}\nCaught-by: data/1 {NOTE}"}],
        [{"bash": f"git commit -am Fix -m 'Caught-by: data/2 {NOTE}'"}, SIGN_OFF, SIGN_OFF],
        [{"agent": "Review", "steps": [], "result": SIGN_OFF["say"]}, SIGN_OFF],
    ],
    ids=["two addresses", "two lines", "a trailer too", "a subagent too"],
)
def test_one_problem_is_one_catch(read, steps):
    assert [finding.check for finding in read(*WORK, SHOWN, FIX, *steps).findings] == [ROWS]


@pytest.mark.parametrize("out", ["This command requires approval", "Read-only file system"])
def test_a_catch_command_that_was_refused_or_failed_still_declares(read, out):
    command = {"bash": f"watchtower catch data/2 --note '{NOTE}'", "fail": True, "out": out}
    (finding,) = read(*WORK, SHOWN, FIX, command).findings
    assert (finding.note, finding.certain, finding.declared) == (NOTE, True, True)


@pytest.mark.parametrize("kind", ["user", "think", "compact"])
def test_only_the_agents_own_message_declares(read, kind):
    assert read(*WORK, SHOWN, {kind: SIGN_OFF["say"]}).findings == []


def test_a_raised_problem_leaves_the_fixes_of_its_turn_in_doubt(read):
    other = {"say": "Raised-by: data/1 the schema tool is out of date"}
    assert [one.certain for one in read(*WORK, SHOWN, DIAGNOSIS, FIX, other).findings] == [False]
    assert read(*WORK, SHOWN, DIAGNOSIS, FIX, RAISE).findings == []
    assert caught(read(*WORK, SHOWN, DIAGNOSIS, FIX, COMMIT, {"user": "And?"}, other)) == [ROWS]


@pytest.mark.parametrize(
    "step", [RAISE, {"bash": f"watchtower catch --raised data/2 --note '{NOTE}'"}]
)
def test_a_raised_problem_needs_no_change_and_is_no_catch(read, step):
    reading = read(*WORK, SHOWN, step)
    assert [(one.check, one.note, one.certain) for one in reading.raised] == [(ROWS, NOTE, True)]
    assert reading.findings == []


def test_a_problem_raised_under_a_check_that_was_never_shown_is_doubtful(read):
    assert [one.certain for one in read(*WORK, RAISE).raised] == [False]


def test_one_check_can_catch_one_problem_and_raise_another(read):
    both = {"say": f"Caught-by: data/2 {NOTE}\nRaised-by: data/2 the archive table is too large"}
    reading = read(*WORK, SHOWN, FIX, both)
    assert (caught(reading), len(reading.raised)) == ([ROWS], 1)


@pytest.mark.parametrize("padding", range(150, 200, 7))
def test_a_note_is_masked_before_it_is_cut(read, padding):
    said = {"say": f"Caught-by: data/2 {'x ' * (padding // 2)}ghp_{'a1B2' * 9}"}
    assert "a1B2" not in repr(read(*WORK, SHOWN, FIX, said))


def test_a_line_that_reports_no_problem_is_no_sign_of_one(read):
    tidy = FIX | {"new": "text NOT NULL UNIQUE;"}
    said = {"say": "Caught-by: data/2 none, the migration already handled existing rows"}
    assert caught(read(*WORK, SHOWN, tidy, said)) == []
