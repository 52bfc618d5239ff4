import pytest

from watchtower.declarations import Outcome, read_declarations

NAMES = ["data", "api", "api-2", "public api", ".claude/rules/api.md", "v/1/AGENTS.md#src/**"]


def read(text, names=NAMES):
    return [(one.addresses, one.note) for one in read_declarations(text, names)]


@pytest.mark.parametrize(
    "line",
    [
        "Caught-by: data/2 no default",
        "caught-by:data/2: no default",
        "Caught by: data/2 - no default",
        "Caught by data/2, no default",
        "CAUGHT_BY = Data/2 — no default",
        "CaughtBy : data #2 no default",
        "Caught-by: data 2 no default",
        "Caught-by: data / 02. no default",
        "Caught-by: (data/2) no default",
        "Caught-by：data/2 no default",
        "\ufeffCaught-by: data/2 no default\r\n",
        "Caught-by: data/2 no\n  default\nSigned-off-by: A",
        "- **Caught-by:** `data/2` no default",
        "1. **Caught-by**: **data/2**: no default",
        "**Caught-by: data/2 no default**",
        "> `Caught-by: data/2 no default`",
        "_Caught-by:_ data/2 no default",
        "Caught-by:\n- data/2 no default",
        "Caught-by: [review] Old rows (all) survive. (data/2) no default",
        "Caught-by: data/2 no default\nCaught-by: data/2 no default",
    ],
)
def test_the_ways_to_write_one_declaration(line):
    assert read(f"Done.\n\n{line}") == [(("data/2",), "no default")]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_may_be_a_path_or_hold_a_space(name):
    assert read(f"Caught-by: `{name}/3` 1/2 of `rows`") == [((f"{name}/3",), "1/2 of `rows`")]


def test_an_unknown_dimension_is_left_for_the_caller_to_refuse():
    assert read("Caught-by: a/1/b.md#x/2 --all fails", []) == [(("a/1/b.md#x/2",), "--all fails")]


@pytest.mark.parametrize("joint", [", ", " and ", " ", " & ", ", and ", "; "])
def test_two_checks_with_one_note_are_one_problem(joint):
    assert read(f"Caught-by: data/1{joint}api/2 nulls") == [(("data/1", "api/2"), "nulls")]


def test_two_checks_with_a_note_each_are_two_problems():
    both = [(("data/1",), "nulls; twice"), (("api/2",), "no docs")]
    assert read("Caught-by: data/1 nulls; twice; api/2 no docs") == both
    assert read("Caught-by:\n- data/1 nulls; twice\n- api/2 no docs") == both


def test_each_key_has_its_outcome():
    found = read_declarations("Caught-by: a/1\n Raised-by: a/1 x\nMissed-by: a/2 y")
    assert [(one.outcome, one.address) for one in found] == [
        (Outcome.CAUGHT, "a/1"),
        (Outcome.RAISED, "a/1"),
        (Outcome.MISSED, "a/2"),
    ]


def test_a_trailer_without_an_address_is_returned_so_that_it_can_be_reported():
    assert read("Caught-by: data no default") == [((), "data no default")]


@pytest.mark.parametrize(
    "text",
    [
        "Caught by the linter, so no harm done.",
        "Raised by: the reviewer",
        "Caught-by: A Person <person@example.com>",
        "Caught-by: none",
        "Write a line `Caught-by: data/1 note`.",
        "caught_bytes = data/2",
    ],
)
def test_other_text_is_no_declaration(text):
    assert read(text) == []


@pytest.mark.parametrize(
    "note",
    [
        "none, pagination was already bounded",
        "nothing found",
        "N/A",
        "No issues: pagination is already bounded.",
        "not applicable to this change",
        "Checked, and it was fine.",
        "Verified that pagination is bounded; no change needed.",
        "passed",
    ],
)
def test_a_line_that_reports_no_problem_declares_none(note):
    assert read(f"Caught-by: api/1 {note}\nRaised-by: api/2 {note}") == []


@pytest.mark.parametrize(
    "note", ["No default limit", "None of the limits held", "Nothing capped it", "Passed a raw id"]
)
def test_a_problem_may_begin_with_the_same_words(note):
    assert read(f"Caught-by: api/1 {note}") == [(("api/1",), note)]
