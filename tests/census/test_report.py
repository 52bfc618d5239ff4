import json
import re

from markdown_it import MarkdownIt

from tests.census.samples import CACHE, FORMAT, LOCKS

DISMISSED = "docs/audit/census-dismissed.jsonl"


def test_the_report_meets_the_completion_criteria_and_changes_nothing_else(repo):
    repo.add({"a.py": FORMAT, "b.py": LOCKS, "plain.py": "x = 1\n", "README.md": "Hello.\n"})
    repo.add({"docs/design.md": "# Design\n\nWe never log tokens.\n"})
    result = repo.census()
    assert re.fullmatch(r"docs/audit/\d{4}-\d\d-\d\d-\d{6}-dr-gaps\.md", result["report"])
    assert repo.git("status", "--porcelain", "-uall").stdout == f"?? {result['report']}\n"
    report = repo.report(result)
    assert "| Source files scanned | 3 |\n| Documents scanned | 2 |" in report
    assert "No decisions found in: plain.py" in report
    assert "### README.md\n\nno decisions found" in report
    assert "| 3 | never | We never log tokens. | H | medium |" in report
    opening = report.partition("## Summary")[0]
    assert re.search(r"## Act on.*Nothing was.*## Consider.*a\.py:1-2.*design\.md:3", opening, re.S)
    table = report.partition("## DR Promotion Candidates")[2]
    assert table.count("(heuristic)") == 3
    assert table.endswith(" |\n\nkeep 2 / downgrade 1 / drop 0\n")


def test_a_rerun_neither_overwrites_nor_reads_an_earlier_report(repo):
    repo.add({"a.py": FORMAT})
    first = repo.census()
    repo.git("add", ".")
    second = repo.census()
    assert first["report"] != second["report"]
    assert first["candidates"] == second["candidates"]


def test_the_console_hands_off_and_counts(repo):
    stale = "/** @param {String} kind */\nfunction f(key) {}\n"
    repo.add({"a.js": stale, "b.py": FORMAT, "DESIGN.md": "We never log tokens.\n"})
    shown = repo.watchtower("census").stdout
    order = ["Act on these", "a.js:1", "Consider a decision record", "b.py:1", "DESIGN.md:1"]
    assert sorted(order, key=shown.index) == order
    assert "3 candidates, 3 DR promotion candidates: keep 2 / downgrade 1 / drop 0." in shown


def test_what_a_limit_leaves_out_is_not_called_nothing(repo):
    repo.add({"a.py": FORMAT, "b.py": LOCKS})
    result = repo.census("--limit", "1")
    assert len(result["candidates"]) == 1
    assert "weaker findings in: b.py" in repo.report(result)


def test_other_peoples_text_stays_text(repo):
    hostile = "<script> | [a](http://b) \x1b[2J {{ 7 }} ``` password=hunter22"
    repo.add({"<b>|*.py": FORMAT.replace("header", hostile)})
    shown = repo.watchtower("census").stdout
    report = repo.report(repo.census())
    html = MarkdownIt().enable("table").render(report)
    assert not re.search("<script|<b>|<a ", html)
    assert "<td>H</td>\n<td>low</td>" in html
    assert "{{ 7 }}" in html
    assert not re.search("\x1b|hunter22", shown + report)


def test_a_dismissal_outlasts_moves_rewrapping_and_small_edits(repo):
    repo.add({"a.py": CACHE, "b.py": FORMAT})
    ids = {one["file"]: one["id"] for one in repo.census()["candidates"]}
    repo.watchtower("census", "--dismiss", ids["a.py"], "--note", "Obvious")
    assert json.loads((repo.root / DISMISSED).read_text())["version"] == 1
    repo.add({"a.py": CACHE.replace("We keep", "We store")})
    assert repo.places() == [("b.py", 1)]
    repo.git("mv", "a.py", "c.py")
    repo.add({"c.py": "import os\n\n" + CACHE.replace("because", "because\n#")})
    result = repo.census()
    assert [one["file"] for one in result["dismissed"]] == ["c.py"]
    assert "Obvious" in repo.report(result)
    repo.watchtower("census", "--restore", ids["a.py"])
    assert ("c.py", 3) in repo.places()


def test_lines_that_cannot_be_read_are_warned_about_and_kept(repo):
    repo.add({"a.py": CACHE})
    foreign = '<<<<<<< HEAD\n{"version": 2, "id": "later"}\n'
    repo.write(DISMISSED, foreign)
    done = repo.watchtower("census", "--json")
    assert f"{DISMISSED}:2 " in done.stderr
    finding = json.loads(done.stdout)["candidates"][0]["id"]
    for option in ("--dismiss", "--dismiss", "--restore"):
        repo.watchtower("census", option, finding)
    assert (repo.root / DISMISSED).read_text() == foreign


def test_an_unknown_id_is_refused(repo):
    for option in ("--dismiss", "--restore"):
        done = repo.watchtower("census", option, "abc", check=False)
        assert (done.returncode, "abc" in done.stderr) == (1, True)
    assert not (repo.root / DISMISSED).exists()


def test_a_dismissal_is_not_written_through_a_link(repo):
    repo.add({"a.py": CACHE})
    finding = repo.census()["candidates"][0]["id"]
    (repo.root / DISMISSED).symlink_to("../../a.py")
    assert repo.watchtower("census", "--dismiss", finding, check=False).returncode == 1
    assert (repo.root / "a.py").read_text() == CACHE
