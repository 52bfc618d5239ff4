"""What counts as being shown the checklist, and in which repository."""

from pathlib import Path

import pytest

from tests.lens.inference.stories import (
    DIAGNOSIS,
    FILE,
    FIX,
    REVIEW_CATCH,
    ROWS,
    RUN_CATCH,
    SCHEMA,
    SHOWN,
    WORK,
    caught,
)
from tests.sandbox import CHECKLIST
from watchtower.checklist.display import render
from watchtower.lens.inference.reading import MARKERS

SECTION = ("data", "high", (SCHEMA, ROWS))
PRINTED = render([SECTION])
BLOG = Path("/home/dev/blog")


def each_line(form):
    return "\n".join(form.format(line) for line in PRINTED.split("\n"))


def shown(reading):
    return [(one.dimension, one.checks) for one in reading.shown]


@pytest.mark.parametrize(
    "step",
    [
        SHOWN,
        *({"surface": ["data"], "via": via} for via in ("command", "agent", "context")),
        {"bash": "git commit -qm x", "out": each_line("    {}")},
        {"bash": "git commit -m x", "out": each_line("\x1b[2m│ \x1b[0m\x1b[1m{}\x1b[0m\r")},
        {"bash": "lefthook run pre-commit", "out": each_line("[watchtower] {}")},
        {"bash": "git commit -m x 2>&1 | tail -7", "out": PRINTED.partition("\n")[2]},
        {"bash": "git commit -m x", "out": PRINTED, "fail": True},
        {"bash": "git diff --stat && uv run watchtower check", "out": PRINTED},
        {"bash": "cd db && make qa", "out": PRINTED},
        {"user": f"Please go through this:\n{PRINTED}"},
    ],
)
def test_showings(read, step):
    assert shown(read(*WORK, step)) == [("data", (SCHEMA, ROWS))]


@pytest.mark.parametrize(
    "step",
    [
        {"read": "docs/qa.md", "out": PRINTED},
        {"grep": "severity", "out": PRINTED},
        {"compact": PRINTED},
        {"write": "docs/qa.md", "content": PRINTED},
        {"bash": "cat docs/qa.md 2>/dev/null", "out": PRINTED},
        {"bash": "make docs && sed -n 1,20p docs/qa.md", "out": PRINTED},
        {"bash": "git --no-pager show HEAD:docs/qa.md", "out": PRINTED},
        {"bash": "git commit -qm x && git show", "out": each_line("+{}")},
        {"bash": "gh pr view 7", "out": PRINTED},
        {"bash": "echo 'git commit' | cat - docs/qa.md; head docs/qa.md", "out": PRINTED},
        {"bash": "git commit -m x", "out": render([("theirs", "high", (ROWS,))])},
        {"bash": "git commit -m x", "out": render([], already_shown=["data"])},
        {"bash": f"cd {BLOG} && git commit -m x", "out": PRINTED},
        {"bash": "git -C ../blog commit -m x", "out": PRINTED},
        {"bash": "(cd ../shop-old; watchtower check)", "out": PRINTED},
    ],
)
def test_not_showings(read, step):
    reading = read(*WORK, step, DIAGNOSIS, FIX)
    assert (reading.shown, reading.findings) == ([], [])


def test_the_lines_below_the_checks_are_not_checks(read):
    text = render([SECTION, ("api", "moderate", (ROWS,))], already_shown=["docs"], most=1)
    step = {"bash": "git commit -m x", "out": f"{text}- [run] something else"}
    assert shown(read(*WORK, step)) == [("data", (SCHEMA, ROWS))]


def test_a_check_keeps_the_text_that_was_shown(read):
    reworded = CHECKLIST.replace("handles existing rows", "keeps old data")
    assert caught(read(*REVIEW_CATCH, checklist=reworded)) == [ROWS]


def test_a_showing_that_the_transcript_lost_counts_from_when_the_hook_noted_it(play, lens):
    steps = play([*WORK, {"bash": "git commit -m x 2>&1 | tail -1"}, DIAGNOSIS, FIX])
    in_time, too_late = (lens(steps, [(steps[n].at - 1, "pre-commit", SECTION)]) for n in (2, 4))
    assert caught(in_time) == [ROWS]
    assert shown(too_late) == shown(in_time) and not caught(too_late)


def test_a_showing_both_noted_and_printed_is_one(play, lens):
    steps = play(REVIEW_CATCH)
    assert lens(steps, [(steps[2].at - 1, "pre-commit", SECTION)]) == lens(steps)


def test_a_showing_noted_after_the_last_step_counts(play, lens):
    steps = play(WORK)
    assert shown(lens(steps, [(steps[-1].at + 9, "stop", SECTION)])) == [("data", (SCHEMA, ROWS))]


def test_a_session_in_two_repositories_credits_each_with_its_own(play, lens):
    steps = [*play(REVIEW_CATCH), *play(RUN_CATCH, root=BLOG)]
    assert caught(lens(steps)) == [ROWS]
    assert caught(lens(steps, roots=[BLOG])) == [SCHEMA]


def test_a_fix_in_another_repository_is_no_catch_here(read):
    assert read(*WORK, SHOWN, DIAGNOSIS, FIX | {"edit": f"../blog/{FILE}"}).findings == []


@pytest.mark.parametrize("worktree", ["/home/dev/shop-wt", "/home/dev/shop/.claude/worktrees/gone"])
def test_every_worktree_is_the_repository(play, lens, worktree):
    roots = [Path("/home/dev/shop"), Path("/home/dev/shop-wt")]
    assert caught(lens(play(REVIEW_CATCH, root=Path(worktree)), roots=roots)) == [ROWS]


@pytest.mark.parametrize("text", [PRINTED, "watchtower catch data/1"])
def test_markers_find_every_transcript_worth_reading(text):
    assert any(marker in text.encode() for marker in MARKERS)


def test_the_agents_remarks_are_no_part_of_a_check_that_it_repeats(read):
    ticked = PRINTED.replace(SCHEMA, f"[x] {SCHEMA} ✅ done")
    assert shown(read(*WORK, {"say": ticked})) == [("data", (SCHEMA, ROWS))]
