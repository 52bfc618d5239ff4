"""Two checks can each find a problem, and have them mended in one go."""

import pytest
import yaml

LOGS = "[review] No personal data in logs."
TWICE = "[review] A job may run twice."
CHECKS = [{"tag": "review", "check": check.removeprefix("[review] ")} for check in (LOGS, TWICE)]
DIMENSIONS = {"jobs": {"paths": ["jobs/**"], "severity": "high", "checks": CHECKS}}
FILE = "jobs/remind.py"
SHOWN = (
    {"user": "Remind members of their loans"},
    {"write": FILE, "content": "log.info(member.email)\nsend(member)"},
    {"commit": "Remind members", "surfaces": ["jobs"]},
)
MASK = {"edit": FILE, "old": "log.info(member.email)", "new": "log.info(member.id)"}
ONCE = {"edit": FILE, "old": "send(member)", "new": "send(member, dedupe=loan.id)"}


@pytest.fixture
def catches(play, lens):
    def catches(*steps, pending_too=False):
        played = play([*SHOWN, *steps], dimensions=DIMENSIONS)
        reading = lens(played, checklist=yaml.safe_dump({"dimensions": DIMENSIONS}))
        return {one.check for one in reading.findings if one.certain or pending_too}

    return catches


@pytest.mark.parametrize(
    "words",
    ["Both items apply.", "Beide Punkte treffen zu.", "两个都有问题。", "Found:\n- this\n- that"],
)
def test_two_problems_are_both_found(catches, words):
    assert catches({"say": words}, MASK, ONCE, pending_too=True) == {LOGS, TWICE}


def test_one_problem_in_two_places_is_one_catch(catches):
    other = {"edit": "jobs/fine.py", "old": "log.info(member.phone)", "new": "log.info(member.id)"}
    assert catches({"say": "The log holds personal data."}, MASK, other) == {LOGS}


def test_one_of_two_fixes_can_be_taken_back(catches):
    said = {"say": "Both items apply: the log holds personal data, and a retry sends twice."}
    back = ONCE | {"old": ONCE["new"], "new": ONCE["old"]}
    assert catches(said, MASK, ONCE, {"bash": "make"}, back) == {LOGS}
