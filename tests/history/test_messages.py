import pytest

from watchtower.git.messages import is_bug_fix, is_routine

FIXES = [
    "fix(api)!: x",
    "Fixed #12",
    "ui: hotfix",
    "ログインを修正",
    "🐛 Tax",
    "Fix crash in eslint loader",
    "Fix the lint runner's exit code",
    "Fix test selection",
    "fix: upgrade prompt is shown twice",
    "net: do not panic on an empty list",
    'Revert "Cache the totals"',
    "Keep the order\n\nThis was a regression in 2.0.",
]
ROUTINE = [
    "Fix typo",
    "docs: fix links",
    "fix(deps): update dependency openai to v1.52.1",
    "fix(auto): New translations",
    "Bump lodash from 4.1 to 4.2 to fix a crash",
    "chore: release v3.2.0",
    "fixup! Fix the total",
]
OTHERS = [
    "Add a prefix",
    "Add fixtures",
    "Add debug output",
    "Add a crash reporter",
    "feat: report incorrect totals",
    "fix lint",
    "Fix failing tests",
    "fix: address PR review feedback",
    "Show totals\n\nFixes #12",
]


@pytest.mark.parametrize("message", FIXES + ROUTINE + OTHERS)
def test_kinds_of_commit(message):
    assert (is_bug_fix(message), is_routine(message)) == (message in FIXES, message in ROUTINE)


@pytest.mark.parametrize(
    ("author", "counts"),
    [("renovate[bot]", False), ("ci-bot", False), ("Ann Talbot", True), ("claude[bot]", True)],
)
def test_a_bots_fix_is_routine_but_a_coding_agents_is_not(author, counts):
    assert is_bug_fix("Fix the total", author) == counts != is_routine("Fix the total", author)
