"""An agent's own word names the check, but only a fix makes it certain."""

import pytest

from tests.lens.inference.stories import (
    COMMIT,
    DIAGNOSIS,
    FIX,
    OTHER_WORK,
    REVIEW_CATCH,
    ROWS,
    SCHEMA,
    SHOWN,
    WORK,
    caught,
    doubted,
)

NOTE = "old orders had no status"
DECLARE = {"bash": f"watchtower catch data/2 --note '{NOTE}'"}


@pytest.mark.parametrize(
    "command",
    [
        DECLARE["bash"],
        f'cd db && uv run watchtower catch --note="{NOTE}" data/2',
        f'git commit -am "Add a default" -m "Caught-by: data/2 {NOTE}"',
        f'git commit -am "Add a default\n\nCaught-by: data/2 {NOTE}"',
        f"git commit -am Default --trailer 'Caught-by: data/2 {NOTE}'",
        f"git commit -m \"$(cat <<'EOF'\nAdd a default\n\nCaught-by: data/2 {NOTE}\nEOF\n)\"",
    ],
)
def test_a_declared_and_an_inferred_sighting_are_one_finding(read, command):
    (inferred,) = read(*REVIEW_CATCH).findings
    (finding,) = read(*REVIEW_CATCH, {"bash": command}).findings
    assert (finding.check, finding.note, finding.certain) == (ROWS, NOTE, True)
    assert finding.declared and finding.step_id == inferred.step_id
    assert finding.evidence[-1].role == "declared"


def test_the_agents_word_settles_which_check_it_was(read):
    reading = read(*REVIEW_CATCH, {"bash": "watchtower catch data/1 --note 'no default'"})
    assert [(finding.check, finding.certain) for finding in reading.findings] == [(SCHEMA, True)]


@pytest.mark.parametrize(
    "steps",
    [
        (FIX, DECLARE),
        (DECLARE, FIX),
        ({"user": "Check the old orders"}, FIX, DECLARE),
        (DIAGNOSIS, FIX, COMMIT, *OTHER_WORK * 30, DECLARE),
    ],
    ids=["a silent fix", "before the fix", "after a person's nudge", "long after"],
)
def test_a_fix_bears_a_declaration_out(read, steps):
    assert caught(read(*WORK, SHOWN, *steps)) == [ROWS]


@pytest.mark.parametrize(
    "steps",
    [
        (*WORK, SHOWN, DIAGNOSIS, DECLARE),
        (*WORK, DIAGNOSIS, FIX, SHOWN, DECLARE),
        (*WORK, DIAGNOSIS, FIX, DECLARE),
        (*WORK, SHOWN, *OTHER_WORK, DECLARE),
        (
            *WORK,
            SHOWN,
            {"user": "It fails on existing rows, old orders have no status"},
            FIX,
            DECLARE,
        ),
        (*REVIEW_CATCH, DECLARE, {"bash": "git reset --hard"}),
    ],
    ids=["no fix", "fixed first", "never shown", "other work", "a person found it", "reverted"],
)
def test_without_a_fix_behind_it_a_declaration_is_doubtful(read, steps):
    reading = read(*steps)
    assert (caught(reading), doubted(reading)) == ([], [ROWS])
    (finding,) = reading.findings
    assert finding.declared and finding.note == NOTE


@pytest.mark.parametrize(
    "step",
    [
        {"say": DECLARE["bash"]},
        {"bash": "echo watchtower catch data/2 --note x"},
        {"bash": "grep -r 'Caught-by: data/2 x' ."},
        {"bash": "git log", "out": "Caught-by: data/2 x"},
        {"bash": "watchtower catch data/3 --note x"},
        {"bash": "watchtower catch data/0 --note x"},
        {"bash": "watchtower catch theirs/1 --note x"},
        {"bash": "watchtower catch data/2 --help"},
        {"bash": "cd ../blog && " + DECLARE["bash"]},
    ],
)
def test_not_declarations(read, step):
    assert read(*WORK, SHOWN, step).findings == []
