import os

import pytest

from tests.history.building import commit_files
from watchtower.git import history
from watchtower.history.tracing import Tracer

START = """\
def subtotal(order):
    return sum(item.price for item in order.items)


def shipping(order):
    if order.is_collected:
        return 0
    distance = route_length(order.address)
    return distance * RATE_PER_KILOMETRE
"""
TAX = """

def tax(order):
    rate = rate_for(order.country, 'standard')
    amount = round_down(subtotal(order) * rate, order.currency)
    return amount
"""
FIXED = TAX.replace("round_down", "round_half_even")


def traced(sandbox, fix):
    return Tracer(sandbox.repo).trace(history.by_hash(sandbox.repo, [fix])[fix])[:2]


@pytest.fixture
def faulty(empty_repo):
    commit_files(empty_repo, "Start", {"shop.py": START})
    return commit_files(empty_repo, "Charge VAT", {"shop.py": START + TAX})


def test_a_later_change_to_the_same_file_is_not_blamed(empty_repo, faulty):
    later = START.replace("item.price", "item.price * item.count")
    commit_files(empty_repo, "Allow quantities", {"shop.py": later + TAX})
    fix = commit_files(empty_repo, "Fix rounding", {"shop.py": later + FIXED})
    assert traced(empty_repo, fix) == (faulty, True)


@pytest.mark.parametrize("name", ["taxes.py", 'a "b"\té.py', "[x]*.py", os.fsdecode(b"\xe9.py")])
def test_code_moved_to_another_file_keeps_its_author(empty_repo, faulty, name):
    commit_files(empty_repo, "Split", {"shop.py": START, name: TAX})
    fix = commit_files(empty_repo, "Fix rounding", {name: FIXED})
    assert traced(empty_repo, fix) == (faulty, True)


def test_a_renamed_file_keeps_its_authors(empty_repo, faulty):
    commit_files(empty_repo, "Rename", {"shop.py": None, "store.py": START + TAX})
    fix = commit_files(empty_repo, "Fix rounding", {"store.py": None, "a/b.py": START + FIXED})
    assert traced(empty_repo, fix) == (faulty, True)


@pytest.mark.parametrize(
    "reformat",
    [
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("'", '"').replace("currency)", "currency);"),
        lambda text: text.replace("(subtotal", "(\n        subtotal").replace("cy)", "cy,\n    )"),
    ],
    ids=["indent", "line ends", "quotes and semicolons", "wrapping"],
)
def test_reformatting_is_seen_through(empty_repo, faulty, reformat):
    commit_files(empty_repo, "Update", {"shop.py": reformat(START + TAX)})
    fix = commit_files(empty_repo, "Fix rounding", {"shop.py": reformat(START + FIXED)})
    assert traced(empty_repo, fix) == (faulty, True)


def test_a_commit_that_the_project_ignores_in_blame_is_seen_through(empty_repo, faulty):
    empty_repo.git("config", "blame.ignoreRevsFile", "not-there")
    rename = commit_files(empty_repo, "Rename", {"shop.py": START + TAX.replace("order", "sale")})
    commit_files(empty_repo, "Ignore it", {".git-blame-ignore-revs": f"# names\n{rename}\n"})
    fix = commit_files(empty_repo, "Fix it", {"shop.py": START + FIXED.replace("order", "sale")})
    assert traced(empty_repo, fix)[0] == faulty


def test_a_fix_that_only_adds_goes_to_the_lines_around_it_and_is_not_sure(empty_repo, faulty):
    commit_files(empty_repo, "Add a note", {"other.py": "x = 1\n"})
    guarded = TAX.replace("    amount =", "    if rate is None:\n        return 0\n    amount =")
    fix = commit_files(empty_repo, "Fix unknown countries", {"shop.py": START + guarded})
    assert traced(empty_repo, fix) == (faulty, False)


def test_a_fix_that_puts_lines_back_goes_to_the_commit_that_removed_them(empty_repo, faulty):
    shorter = START.replace("    if order.is_collected:\n        return 0\n", "")
    removal = commit_files(empty_repo, "Simplify", {"shop.py": shorter + TAX})
    fix = commit_files(empty_repo, "Fix collected orders", {"shop.py": START + TAX})
    assert traced(empty_repo, fix)[0] == removal


def test_the_tests_that_a_fix_changes_are_not_its_cause(empty_repo, faulty):
    commit_files(empty_repo, "Cover it", {"tests/test_shop.py": "assert tax(order) == 1\n"})
    files = {"shop.py": START + FIXED, "tests/test_shop.py": "assert tax(order) == 2\n"}
    assert traced(empty_repo, commit_files(empty_repo, "Fix", files)) == (faulty, True)


@pytest.mark.parametrize(
    "words",
    ['Fixes: {sha} ("Lower")', "A regression from {sha}.", "{sha} broke it", "Broken by #7"],
)
def test_a_commit_that_the_message_blames_is_believed(empty_repo, faulty, words):
    named = commit_files(empty_repo, "Lower the rates (#7)", {"rates.py": "VAT = 0.19\n"})
    message = "Fix rounding\n\n" + words.format(sha=named[:9])
    fix = commit_files(empty_repo, message, {"shop.py": START + FIXED})
    assert traced(empty_repo, fix) == (named, True)


@pytest.mark.parametrize("words", ["Fixes #7", "The same way as {sha}", "Fixes: 0123456789ab"])
def test_other_mentions_are_not(empty_repo, faulty, words):
    named = commit_files(empty_repo, "Lower the rates (#7)", {"rates.py": "VAT = 0.19\n"})
    message = "Fix rounding\n\n" + words.format(sha=named[:9])
    fix = commit_files(empty_repo, message, {"shop.py": START + FIXED})
    assert traced(empty_repo, fix)[0] == faulty


def test_a_merge_is_traced_by_what_it_brings(empty_repo, faulty):
    empty_repo.git("switch", "-qc", "side")
    commit_files(empty_repo, "Fix rounding", {"shop.py": START + FIXED})
    empty_repo.git("switch", "-q", "main")
    empty_repo.git("merge", "-q", "--no-ff", "side")
    assert traced(empty_repo, empty_repo.repo.resolve("HEAD")) == (faulty, True)


def test_what_changes_no_earlier_text_has_no_faulty_commit(empty_repo):
    first = commit_files(empty_repo, "Fix", {"logo.png": b"\0a", "empty.py": ""})
    files = {"logo.png": b"\0b", "new.py": "x = 1\n"}
    assert traced(empty_repo, first) == (None, False)
    assert traced(empty_repo, commit_files(empty_repo, "Fix", files)) == (None, False)
    assert traced(empty_repo, commit_files(empty_repo, "Fix", {"empty.py": "x\n"})) == (
        first,
        False,
    )
