import pytest

from tests.census.samples import FORMAT

RUST = "// The file format is read by older versions.\nconst PAGE_BYTES: usize = 64;\n"


def only(repo):
    (one,) = repo.census()["candidates"]
    return one


def test_where_nothing_was_seen_the_finding_is_unchallenged(repo):
    repo.add({"a.py": FORMAT, "tests/test_b.py": "# FORMAT_VERSION\nassert OLD_FORMAT_VERSION\n"})
    one = only(repo)
    assert (one["verdict"], one["safeguards"]) == ("keep", [])
    assert one["rationale"].startswith("Nobody has challenged it")
    assert one["rationale"].endswith("It concerns stored data.")


@pytest.mark.parametrize(
    ("name", "text", "cited"),
    [
        ("tests/pages.rs", "\nassert_eq!(PAGE_BYTES, 64);\n", "test at tests/pages.rs:2"),
        ("a.rs", RUST + "#[test]\nfn f() {\n    g(PAGE_BYTES);\n}\n", "test at a.rs:5"),
        ("a.rs", RUST + "\nconst _: () = assert!(PAGE_BYTES == 64);\n", "type check at a.rs:4"),
        (".semgrep.yml", "pattern: PAGE_BYTES\n", "lint at .semgrep.yml:1"),
        ("docs/adr/0001-a.md", "# Sizes\n\nSee PAGE_BYTES.\n", "record at docs/adr/0001-a.md:3"),
    ],
)
def test_a_verdict_cites_what_names_the_symbol(repo, name, text, cited):
    repo.add({"a.rs": RUST} | {name: text})
    one = only(repo)
    assert (one["verdict"], one["rationale"]) == ("downgrade", f"The {cited} names `PAGE_BYTES`.")


def test_a_verdict_does_not_depend_on_how_many_findings_are_better(repo):
    subjects = [f"{a}ok {b}ip {a}{b}um" for a in "bdfghjk" for b in "lmnprs"]
    repo.add({f"m{n}.py": f"# On disk: {s}.\nx = 1\n" for n, s in enumerate(subjects)})
    repo.add({"a.py": "import m0\n"})
    assert repo.census()["tally"] == {"keep": 42, "downgrade": 0, "drop": 0}
    opening = repo.report(repo.census()).partition("## Summary")[0]
    assert opening.count("Nobody has challenged it") == 5


def test_a_protection_is_not_downgraded_for_being_local(repo):
    comment = "    # Hash even for an unknown user, to prevent timing attacks.\n"
    repo.add({"a.py": f"def log_in():\n{comment}    hash_it()\n"})
    assert only(repo)["verdict"] == "keep"


@pytest.mark.parametrize("tested", [False, True])
def test_a_commits_reason_is_placed_on_its_line_or_with_its_test(repo, tested):
    repo.add({"a.py": "import os\n\nstart()\n"})
    test = {"tests/test_a.py": "def test_it_is_written():\n    pass\n"} if tested else {}
    message = "Flush first\n\nOtherwise a crash would corrupt the on-disk journal."
    repo.add({"a.py": "import os\n\njournal.flush(hard=True)\nstart()\n"} | test, message)
    one = only(repo)
    seen = "test at tests/test_a.py:1 came with commit" if tested else "stands at line 3"
    assert (one["line"], one["verdict"]) == (None, "downgrade")
    assert seen in one["rationale"]
