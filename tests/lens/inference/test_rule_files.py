"""Checks that reach the agent as part of a file: the checklist's own, or a rule file."""

from dataclasses import replace

import pytest

from tests.lens.inference.stories import (
    DIAGNOSIS,
    FIX,
    OTHER_WORK,
    ROWS,
    SCHEMA,
    WORK,
    caught,
)
from tests.lens.scenario_player import SCENARIOS, load_project
from tests.sandbox import CHECKLIST
from watchtower.checklist.load import load
from watchtower.lens.inference.reading import read_session
from watchtower.transcripts.steps import Kind

RULE = "Give every new NOT NULL column a default, since existing rows have no value."
SIGN_OFF = {"say": "Caught-by: data/2 old orders had no status"}


@pytest.mark.parametrize(
    "opening",
    [
        {"read": "qa-dimensions.yaml"},
        {"bash": "ls; cat .claude/cabinet/*.yaml"},
        {"bash": "cd .claude && sed -n 1,80p cabinet/qa-dimensions.yaml"},
    ],
)
def test_a_check_read_in_the_checklist_file_is_shown_if_the_work_falls_under_it(read, opening):
    opening = opening | {"out": CHECKLIST}
    reading = read(opening, *WORK, FIX, SIGN_OFF)
    assert [(one.dimension, one.checks) for one in reading.shown] == [("data", (SCHEMA, ROWS))]
    assert caught(reading) == caught(read(*WORK, opening, DIAGNOSIS, FIX)) == [ROWS]
    assert read(opening, *OTHER_WORK).shown == []


@pytest.mark.parametrize(
    "step",
    [
        {"read": "../blog/qa-dimensions.yaml", "out": CHECKLIST},
        {"read": "docs/example.yaml", "out": CHECKLIST},
        {"bash": "wc -l qa-dimensions.yaml; head -1 qa-dimensions.yaml", "out": "dimensions:"},
    ],
)
def test_another_file_or_a_part_without_the_checks_shows_nothing(read, step):
    assert read(*WORK, step).shown == []


@pytest.fixture
def with_rules(empty_repo, play):
    """Reads a session whose client loaded CLAUDE.md, which the checklist includes."""

    def read(*steps, rules=(RULE,), loaded=None):
        text = "# Rules\n\n" + "".join(f"- {rule}\n" for rule in ("Write short commits.", *rules))
        empty_repo.write("qa-dimensions.yaml", "include: [CLAUDE.md]\n")
        empty_repo.write("CLAUDE.md", text)
        played = play(steps, root=empty_repo.root)
        path = str(empty_repo.root / "CLAUDE.md")
        loading = replace(played[0], kind=Kind.RULES, id="rules", path=path, text=loaded or text)
        return read_session([loading, *played], load(empty_repo.root), [empty_repo.root])

    return read


def test_a_loaded_rule_file_is_shown_with_the_rules_that_it_held_then(with_rules):
    (shown,) = with_rules(*OTHER_WORK, loaded=f"- {RULE}\n- A rule since removed").shown
    assert (shown.dimension, shown.checks, shown.loaded) == (
        "CLAUDE.md",
        (f"[review] {RULE}",),
        True,
    )


@pytest.mark.parametrize(
    "steps",
    [
        (FIX, {"say": "Caught-by: CLAUDE.md/2 old orders had no status"}),
        (FIX, {"say": f'Caught-by: "{RULE}" Old orders had no status.'}),
        (FIX, {"say": "Caught-by: CLAUDE.md “every new NOT NULL column a default”: it had none"}),
        ({"say": f'The rules say: "{RULE}" Mine would fail on existing rows.'}, FIX),
    ],
    ids=["address", "quote", "part of it", "quoted in passing"],
)
def test_the_agent_credits_a_rule_by_address_or_by_quoting_it(with_rules, steps):
    assert caught(with_rules(*WORK, *steps)) == [f"[review] {RULE}"]


def test_hundreds_of_standing_rules_earn_nothing_by_resembling_the_work(with_rules):
    projects = [load_project(file) for file in sorted(SCENARIOS.glob("practice/*"))[:25]]
    dimensions = (one for project in projects for one in project["dimensions"].values())
    rules = [RULE, *{check["check"] for one in dimensions for check in one["checks"]}]
    reading = with_rules(*WORK, {"say": "Now the checklist."}, DIAGNOSIS, FIX, rules=rules)
    assert len(reading.shown[0].checks) > 200 and reading.findings == []


def test_an_address_counts_the_rules_as_they_were_loaded(with_rules):
    sign_off = {"say": "Caught-by: CLAUDE.md/1 old orders had no status"}
    reading = with_rules(*WORK, FIX, sign_off, loaded=f"- {RULE}\n")
    assert [(one.check, one.certain) for one in reading.findings] == [(f"[review] {RULE}", True)]
