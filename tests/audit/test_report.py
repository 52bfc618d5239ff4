"""What the page says. tests/e2e/test_report.py looks at it in a browser."""

import html
import json
import re
from pathlib import Path

from tests.audit import sample
from tests.audit.evidence import HOSTILE, fill_with


def words(page):
    body = page[page.index("<body>") :]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())


def test_the_page_holds_the_evidence(empty_repo):
    sample.fill(empty_repo)
    before = empty_repo.git("status", "--porcelain").stdout
    page = Path(empty_repo.json("report")["report"]).read_text()
    for expected in (
        "Runs 340",
        "soap-export moderate 0 fires 0 shown 0 caught",
        "Fired in 0 of 340 runs",
        "cheap insurance",
        'exposed column "currency" of relation "orders" contains null values',
        "api trimmed The linter now covers two of its checks",
    ):
        assert expected in words(page)
    weeks = re.findall(r'title="Week from [\d-]+: (\d+) runs?, \d+ fires?, (\d+) catch', page)
    assert [sum(map(int, column)) for column in zip(*weeks, strict=True)] == [340, 7]
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", page)
    assert empty_repo.git("status", "--porcelain").stdout == before


def test_without_evidence_it_says_what_to_do(project):
    project.watchtower("report", "-o", "out/qa.html")
    said = words((project.root / "out/qa.html").read_text())
    assert "No runs yet" in said and "watchtower catch DIMENSION/N" in said
    project.write("qa-dimensions.yaml", "dimensions: {}")
    assert "no dimensions yet" in project.watchtower("report", "-o", "-").stdout


def test_everyones_text_stays_text(project):
    fill_with(HOSTILE, project)
    page = project.watchtower("report", "-o", "-").stdout
    assert not re.search("<script|<img|[\x1b\x07\u202e]", page)
    assert words(page).count('<script>alert(1)</script><img src=x onerror="alert(2)"> | a') > 10
    assert not re.search("[\x1b\x07\u202e]", project.watchtower("prune").stdout)


def test_adopted_notes_are_masked_and_any_date_is_tolerated(project):
    caught = {"date": "last week", "check": "[run] x", "note": "password=hunter22 was logged"}
    totals = {"runs": 20, "dimensions": {"data": {"fires": 4, "catches": [caught]}}}
    project.write(project.totals_path, json.dumps(totals))
    said = words(project.watchtower("report", "-o", "-").stdout)
    assert "password=[masked] was logged" in said and "have no dates" in said


def test_a_catch_with_an_unreadable_date_is_not_taken_for_a_recent_one(project):
    caught = [{"date": day, "check": "[run] x", "note": day} for day in ("June 3", "2026-01-02")]
    totals = {"runs": 20, "dimensions": {"data": {"fires": 4, "catches": caught}}}
    project.write(project.totals_path, json.dumps(totals))
    assert project.json("status", "--since", "2026-01-01")["dimensions"]["data"]["catches"] == 1
    said = words(project.watchtower("report", "-o", "-").stdout)
    assert said.index("2026-01-02") < said.index("June 3")


def test_the_page_is_not_written_through_a_link_that_a_clone_brought(project, tmp_path):
    (project.root / "report.html").symlink_to(tmp_path / "outside")
    done = project.watchtower("report", "-o", "report.html", check=False)
    assert done.returncode == 1 and "symbolic link" in done.stderr
    assert not (tmp_path / "outside").exists()
