import pytest

from tests.census.samples import CACHE, FORMAT

CODE = "import os\n\n\ndef save():\n{}    close_the_journal()\n"
FLUSH = "    journal.flush(hard=True)\n"
FIX = "Flush the journal before closing\n\nOtherwise a crash would corrupt it."
TEST = "def test_it_is_written():\n    pass\n"


def gaps(repo):
    return [one for one in repo.census()["candidates"] if one["gap"]]


def test_an_untested_fix_comes_before_comments_that_explain_themselves(repo):
    repo.add({"a.py": CODE.format(""), "b.py": FORMAT, "c.py": CACHE})
    repo.add({"a.py": CODE.format(FLUSH)}, FIX)
    repo.add({"a.py": CODE.format(FLUSH.replace("=", " = "))}, "Format")
    one = repo.census()["candidates"][0]
    assert (one["gap"], one["line"], one["place"]) == ("fix", None, "a.py:5")
    assert "changed no test" in one["rationale"]
    assert "Add a test" in one["next_step"] and "reason in a comment" in one["next_step"]


@pytest.mark.parametrize(
    ("files", "message", "later"),
    [
        ({"tests/test_b.py": TEST}, FIX, {}),
        ({}, FIX, {"tests/test_store.py": TEST}),
        ({}, FIX, {"store.py": CODE.format("")}),
        ({}, "Fix a lint warning\n\nOtherwise the check would crash.", {}),
        ({}, "Flush the journal\n\nOtherwise it would look odd.", {}),
        ({"features/store.feature": "Scenario: It is written\n"}, FIX, {}),
    ],
    ids=["tested", "tested next", "undone", "upkeep", "no fix", "Cucumber"],
)
def test_other_fixes_ask_for_nothing(repo, files, message, later):
    repo.add({"store.py": CODE.format("")})
    repo.add({"store.py": CODE.format(FLUSH)} | files, message)
    repo.add(later | {"notes.txt": ""})
    assert gaps(repo) == []


@pytest.mark.parametrize(
    ("lines", "is_reported"),
    [
        (FLUSH, True),
        (f"    # The order matters to readers.\n{FLUSH}", False),
        ("    if the_journal is None:\n        return\n", False),
    ],
    ids=["bare", "commented", "an idiom"],
)
def test_a_fix_that_names_no_harm_is_reported_if_nothing_explains_it(repo, lines, is_reported):
    repo.add({"store.py": CODE.format(""), "tests/test_store.py": "save()\n"})
    repo.add({"store.py": CODE.format(lines)}, "Fix the order of journal entries")
    found = [one["rationale"] for one in gaps(repo)]
    assert ["nearest test is at tests/test_store.py:1" in one for one in found] == [
        True
    ] * is_reported


@pytest.mark.parametrize("still_used", [False, True])
def test_a_name_is_gone_only_if_the_project_had_it_and_nothing_has_it_now(repo, still_used):
    comment = "x = 1\n# Raised by parse_host, and by the library's get_address.\ny = 2\n"
    repo.add({"a.py": comment, "b.py": "def parse_host():\n    get_address()\n"})
    repo.add({"b.py": "", "tests/test_b.py": "parse_host()\n" * still_used})
    found = [(one["place"], one["summary"]) for one in gaps(repo)]
    assert found == [("a.py:2", "It names `parse_host`, which no code has.")] * (not still_used)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("web/a.py", "x = 1\n# The same rule as git's parse_host.\ny = 2\n"),
        ("a.py", "x = 1\n# def parse_host():\n#     parse_host\ny = 2\n"),
        ("README.md", "Call `request.parse_host`.\n"),
        ("a.py", "Parse_host = 1\n# Raised by parse_host.\ny = 2\n"),
        ("a.py", "_parse_host = 1\n# Raised by parse_host.\ny = 2\n"),
    ],
    ids=["far away", "commented out", "inherited", "other case", "private"],
)
def test_a_name_that_may_be_another_projects_is_not_called_gone(repo, name, text):
    repo.add({"b.py": "def parse_host():\n    pass\n"})
    repo.add({"b.py": "", name: text})
    assert gaps(repo) == []


@pytest.mark.parametrize(
    "files",
    [
        {"b.py": "x = 1\n# This replaced parse_host.\ny = 2\n"},
        {"b.py": '"""Hosts.\n\n.. versionchanged:: 0.5\n\n   ``parse_host`` was added.\n"""\n'},
        {"b.py": "x = 1\n", "docs/blog/faster.md": "We made `parse_host` faster.\n"},
        {"b.py": "x = 1\n", "docs/deprecated.md": "- `parse_host`, until 2.0\n"},
        {"b.py": "x = 1\n", "docs/Pro-2.0-Upgrade.md": "Call `parse_host` first.\n"},
    ],
    ids=["comment", "version note", "blog", "deprecations", "upgrade guide"],
)
def test_a_remark_about_the_past_may_name_what_is_gone(repo, files):
    repo.add({"b.py": "def parse_host():\n    pass\n"})
    repo.add(files)
    assert gaps(repo) == []


def test_what_follows_a_version_note_is_about_today(repo):
    repo.add({"b.py": "def parse_host():\n    pass\n"})
    repo.add({"b.py": '"""Hosts.\n\n.. versionadded:: 0.5\n\nCall ``parse_host`` first.\n"""\n'})
    assert [one["place"] for one in gaps(repo)] == ["b.py:5"]


@pytest.mark.parametrize(("package", "is_gone"), [("certs", True), ("acmelib", False)])
def test_a_name_of_another_go_package_is_not_ours(repo, package, is_gone):
    repo.add({"certs/b.go": "package certs\n\ntype CertSelector struct{}\n"})
    remark = f"package certs\n\n// It is a {package}.CertSelector.\nvar x = 1\n"
    repo.add({"certs/b.go": remark})
    assert len(gaps(repo)) == is_gone


def test_what_is_out_of_date_comes_before_untested_fixes(repo):
    wrong = 'def f(key):\n    """Do.\n\n    :param kind: It.\n    """\n'
    repo.add({"store.py": CODE.format(""), "a.py": wrong})
    repo.add({"store.py": CODE.format(FLUSH)}, "Fix a crash when the journal is closed")
    assert [one["gap"] for one in gaps(repo)] == ["outdated", "fix"]


def test_a_file_that_a_tool_now_writes_is_not_gone(repo):
    repo.add({"README.md": "The build writes `lib/tables.py`.\n", "lib/tables.py": CODE})
    repo.git("rm", "-q", "lib/tables.py")
    repo.add({"a.py": CODE})
    assert len(gaps(repo)) == 1
    repo.add({".gitignore": "tables.py\n"})
    assert gaps(repo) == []


def test_a_link_to_a_renamed_file_gets_the_new_name(repo):
    repo.add({"README.md": "See [the store](lib/store.py).\n", "lib/store.py": CODE})
    repo.git("mv", "lib/store.py", "lib/disk.py")
    repo.add({})
    (one,) = gaps(repo)
    assert (one["place"], one["next_step"]) == ("README.md:1", "Point to lib/disk.py.")


@pytest.mark.parametrize(
    ("name", "text", "seen"),
    [
        ("a.go", "package a\n\n// sendPing asks once.\nfunc sendProbe() {}\n", "`sendProbe`"),
        ("a.py", "retry_interval = 1\n# Doubles retry_intervl.\ng()\n", "has `retry_interval`"),
        ("a.js", "/**\n * @param {String} kind\n */\nfunction f(key) {}\n", "declares `f(key)`"),
        ("a.php", "<?php\n/** @param int $kind */\nfunction f($key) {}\n", "declares `f($key)`"),
        ("a.py", 'def f(key):\n    """Do.\n\n    :param kind: It.\n    """\n', "declares `f(key)`"),
        ("a.py", 'def f(key):\n    """Do.\n\n    Args:\n        kind: It.\n    """\n', "`f(key)`"),
    ],
)
def test_documentation_that_the_code_beside_it_contradicts(repo, name, text, seen):
    repo.add({name: text})
    (one,) = gaps(repo)
    assert seen in one["rationale"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", 'def f(key, **more):\n    """Do.\n\n    :param kind: It.\n    """\n'),
        ("a.py", 'def f(key):\n    pass\n\n\n"""\n:param kind: It.\n"""\ng = other.g\n'),
        ("a.go", "package a\n\n// sendPing calls sendProbe.\nfunc sendProbe() {}\n"),
        ("a.go", "package a\n\n// DefaultMode is usual.\nconst DefaultMode os.FileMode = 1\n"),
        ("a.rb", "# @param opts [Hash] more\n# @param key\ndef f(key, limit: nil)\nend\n"),
        ("a.rb", "# @param start [String] first\ndef f(key, *args)\nend\n"),
        ("a.php", "<?php\n/** @param callable(int $kind): int $key */\nfunction f($key) {}\n"),
        ("a.js", "/**\n * @param {bool} [key.nest] `{a: 1} becomes b`\n */\nfunction f(key) {}\n"),
        ("a.js", "/**\n * @param key Replaces each $bind\n */\nfunction f(key) {}\n"),
        ("a.js", "/**\n * @param Number key It\n */\nfunction f(key) {}\n"),
        ("a.go", "package a\n\n// newResults holds them.\nfunc setResults(newResults int) {}\n"),
        ("a.go", "package a\n\n// cipherSuites lists them.\nvar cipherSuitesWithAES = f()\n"),
        ("a.js", "/**\n * @param key It\n */\nfunction f(_key) {}\n"),
        ("a.cs", '/// <param name="key">It.</param>\npublic static (int A, int B) F(int key) {}\n'),
        ("a.cs", '/// <param name="key">It.</param>\n[return: If(x)]\npublic int F(int key) {}\n'),
        ("a.py", "HTTP_REMOTE_USER = 1\n# A proxy may send `HTTP_X_REMOTE_USER`.\ng()\n"),
        ("a.py", "retry_interval = 1\n# wait = later(retry_intervl)\ng()\n"),
        ("a.py", "message_uid = 1\n# The server calls it `message_id`.\ng()\n"),
    ],
)
def test_documentation_that_only_seems_contradicted(repo, name, text):
    repo.add({name: text})
    assert gaps(repo) == []


def test_a_method_that_a_tag_declares_is_not_gone(repo):
    repo.add({"a.php": "<?php\nclass A {\n  public function hasAlert() {}\n}\n"})
    repo.add({"a.php": "<?php\n/** @method bool hasAlert() */\nclass A {}\n"})
    assert gaps(repo) == []


@pytest.mark.parametrize(
    ("name", "words", "is_outdated"),
    [
        ("a.py", "Workaround for Python 3.8", True),
        ("a.py", "Workaround for Python < 3.10", True),
        ("a.py", "Workaround for Python 3.10", False),
        ("a.py", "Workaround for Python 3", False),
        ("a.py", "Workaround for Python 3.8 and later", False),
        ("README.md", "It requires Python 3.8+", True),
        ("README.md", "It requires Python 3.10+", False),
        ("README.md", "It no longer supports Python 3.8", False),
        ("docs/rules.md", "This rule requires Python 3.8", False),
        ("README.md", "Release 1.2 requires Python 3.8+", False),
    ],
)
def test_versions_are_compared_with_the_manifest(repo, name, words, is_outdated):
    repo.add({"pyproject.toml": 'requires-python = ">=3.10"\n', name: f"x = 1\n# {words}\ng()\n"})
    assert [one["file"] for one in gaps(repo)] == [name] * is_outdated
