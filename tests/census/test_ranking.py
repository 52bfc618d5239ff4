import pytest

from tests.census.samples import CACHE, FORMAT, LOCKS
from watchtower.census import scoring
from watchtower.census.passages import Passage, Setting


def reading(text, setting=Setting.STATEMENT):
    return scoring.read(Passage("a.py", 1, 1, text, setting))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Polled, because inotify misses network mounts", "reason"),
        ("A ring buffer rather\nthan a list", "alternative"),
        ("This has to run before the fork", "ordering"),
        ("Keep in sync with the schema", "agreement"),
        ("These names are persisted", "persisted"),
        ("Kept for older clients", "public"),
        ("Don't reorder these", "admonition"),
        ("後方互\n換のために残す", "public"),
        ("順序を変えてはいけない", "rule"),
    ],
)
def test_a_decision_needs_no_decision_verb(text, kind):
    assert reading(text).says(kind)
    assert reading(text).is_candidate


@pytest.mark.parametrize(
    "text",
    [
        "Called whenever the timer fires",
        "Choose whether to use colour",
        "Rejects the promise on a timeout",
        "One of `always`, `never` or `because`",
        "Set always_run on the hook",
        "入力された文字列を返す",
    ],
)
def test_descriptions_and_names_are_noise(text):
    assert not reading(text).is_candidate


@pytest.mark.parametrize("text", ["We adopt tabs.", "Never log tokens.", "ORM の使用は禁止。"])
def test_in_prose_a_decision_verb_is_enough(text):
    assert reading(text, Setting.MANUAL).is_candidate


def test_a_stored_format_outranks_a_local_reason(repo):
    repo.add({"a.py": "# Reversed, because pop is cheap\nx = []\n", "b.py": FORMAT})
    first, second = repo.census()["candidates"]
    assert (first["file"], first["line"], first["line_end"]) == ("b.py", 1, 2)
    assert (first["impact"], first["reversibility"], first["verdict"]) == ("H", "low", "keep")
    assert first["incomplete_contract"]
    assert (second["impact"], second["reversibility"]) == ("M", "high")


def test_being_named_in_other_code_raises_impact(repo):
    repo.add({"app/locks.py": "# Sorted, or two writers would deadlock.\nLOCK_ORDER = []\n"})
    repo.add({"remark.py": "x = 1\n# LOCK_ORDER\n"})
    assert repo.census()["candidates"][0]["impact"] == "M"
    repo.add({"other.py": "print(LOCK_ORDER)\n"})
    assert repo.census("app/locks.py")["candidates"][0]["impact"] == "H"


def test_a_huge_file_that_nobody_works_on_counts_for_less():
    own = scoring.of_file("db.c", lines=5_000, changes=40, most_changes=90)
    copied = scoring.of_file("sqlite3.h", lines=5_000, changes=1, most_changes=90)
    assert copied < 0 < own


def test_examples_count_for_less_but_not_a_package_of_that_name():
    names = ["examples/a/main.rs", "example.c", "src/tools/a.rs", "src/com/example/A.java"]
    scores = [scoring.of_file(name, lines=10, changes=1, most_changes=1) for name in names]
    assert [score > 0 for score in scores] == [False, False, True, True]


def test_a_plain_remark_follows_the_reasons_instead_of_being_lost(repo):
    plain = "def f():\n    # The last chunk can be short, but it is never an empty one.\n    g()\n"
    repo.add({"a.py": plain, "b.py": LOCKS})
    assert repo.places() == [("b.py", 2), ("a.py", 2)]


def test_api_documentation_ranks_below_a_remark_with_the_same_evidence(repo):
    documented = "/// Sorted, because the diff needs it.\npub fn names() {}\n"
    remarked = "fn f() {\n    // Copied, because the loop edits it.\n    g();\n}\n"
    repo.add({"a.rs": documented, "b.rs": remarked})
    assert repo.places() == [("b.rs", 2), ("a.rs", 1)]


def test_a_decision_said_again_in_other_sentences_gives_way_to_a_new_one(repo):
    first = "Refuse a symlink at the lock path, because a hostile peer could redirect marker writes"
    again = "Marker writes could redirect, because a hostile peer plants a symlink at the lock path"
    other = "Sleep between the attempts, because a tight loop could keep every other waiter out"
    repo.add({f"{n}.py": f"x = 1\n# {text}\ng()\n" for n, text in enumerate((first, again, other))})
    assert repo.places()[1] == ("2.py", 2)


def test_a_script_counts_for_less_only_beside_other_code(repo):
    script = "x=1\n# Signed first, because an attacker could swap the archive.\nsign\n"
    code = "x = 1\n# Escaped, because names are untrusted.\ng()\n"
    repo.add({"build.sh": script, "a.py": code})
    assert repo.places()[0] == ("build.sh", 2)
    repo.add({"b.py": ""})
    assert repo.places()[0] == ("a.py", 2)


def test_repeats_are_one_finding(repo):
    repo.add({"a.py": CACHE, "b.py": CACHE.replace("because", "because\n#")})
    (one,) = repo.census()["candidates"]
    assert (one["file"], one["also_at"]) == ("a.py", ["b.py:1-2"])


def test_each_angle_of_the_challenge(repo):
    stored = "the file format is read by older versions"
    repo.add(
        {
            "bug.py": "# FIXME: this is broken, because the offset is lost\nx = 1\n",
            "enforced.py": f"# Field order is enforced by a test, because {stored}.\nx = 1\n",
            "frozen.py": "# For now the public API rejects lists, because of old clients.\nx = 1\n",
            "monolith.py": "# Deliberately kept in one file, so that it is easy to copy.\n"
            + "x = 1\n" * 600,
            "reader.py": LOCKS,
            "Cargo.toml": '[lints.rust]\nunsafe_code = "forbid"\n',
        }
    )
    result = repo.census()
    assert {one["file"]: (one["verdict"], one["challenge"]) for one in result["candidates"]} == {
        "bug.py": ("drop", "bug"),
        "enforced.py": ("downgrade", "enforced"),
        "frozen.py": ("downgrade", "frozen"),
        "monolith.py": ("drop", "monolith"),
        "reader.py": ("downgrade", "reader"),
        "Cargo.toml": ("downgrade", "enforced"),
    }
    assert "bug.py:1" in repo.report(result).partition("## Bugs")[2].partition("\n## ")[0]


def test_a_complete_local_contract_is_recorded_but_not_promoted(repo):
    repo.add({"a.py": "def f():\n    # Must be a copy, or the loop would hang forever.\n    g()\n"})
    result = repo.census()
    (one,) = result["candidates"]
    assert (one["documented"], one["promoted"]) == ("Yes", False)
    assert result["tally"] == {"keep": 0, "downgrade": 0, "drop": 0}
