from itertools import product

import pytest

from tests.census.samples import CACHE, FORMAT

RECORD = """\
# Keep the cache in SQLite

## Status

{status}

## Context

Concurrent writers corrupt JSON files.

## Decision

`cache.py` opens one SQLite database.
"""
ACCEPTED = RECORD.format(status="Accepted")
BARE = RECORD.replace("## Status\n\n{status}\n\n", "")


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        ("doc/adr/0001-cache.md", {}),
        ("docs/decisions/storage/0001-cache.md", {}),
        ("docs/architecture-decisions/0001-cache.md", {}),
        ("docs/design_decisions/cache.md", {}),
        ("docs/adr/0001-cache/README.md", {}),
        ("notes/ADR-001/index.md", {}),
        ("notes/ADR-001-cache.md", {}),
        ("why/0001-cache.md", {".adr-dir": "why\n"}),
        ("pkg/log/20240101-cache.md", {".log4brains.yml": "project:\n  adrFolder: ./pkg/log\n"}),
    ],
)
def test_a_record_excludes_its_decision_but_not_its_whole_file(repo, path, settings):
    repo.add({"cache.py": CACHE + FORMAT, path: ACCEPTED} | settings)
    result = repo.census()
    assert [(one["line"], one["record"]) for one in result["covered"]] == [(1, path)]
    assert [(one["file"], one["line"]) for one in result["candidates"]] == [("cache.py", 3)]
    assert "| DR-covered (excluded) | 1 |" in repo.report(result)
    assert path in repo.report(result).partition("## Excluded")[2]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("doc/adr/0001-cache.md", RECORD.format(status="Superceded by [2](0002-files.md)")),
        ("doc/adr/0001-cache.md", '---\nstatus: "superseded by 2"\n---\n' + ACCEPTED),
        ("doc/adr/0001-cache.md", "- Status: rejected\n\n" + ACCEPTED),
        ("doc/adr/0001-cache.md", RECORD.format(status="~~Accepted~~ Superseded by 2")),
        ("doc/adr/0001-cache.md", "| Date | Status |\n|-|-|\n| 2024 | **Rejected** |\n\n" + BARE),
        ("doc/adr/0001-cache.md", "| Status | Superseded |\n|-|-|\n| Date | 2024 |\n\n" + BARE),
        ("doc/adr/0001-cache.md", "| Key | Value |\n|-|-|\n| Status | Deprecated |\n\n" + BARE),
        ("doc/adr/README.md", ACCEPTED),
        ("doc/adr/adr-template.md", ACCEPTED),
        ("tests/fixtures/adr/0001-cache.md", ACCEPTED),
    ],
)
def test_what_is_not_a_record_in_force_hides_nothing(repo, path, text):
    repo.add({"cache.py": CACHE, path: text})
    assert repo.places() == [("cache.py", 1)]


def test_a_citation_counts_only_if_the_record_exists(repo):
    repo.add({"a.py": "x = 1  # See ADR-0001.\n\ny = 2  # Retries follow ADR-7.\n"})
    repo.write("docs/adr/0001-cache.md", ACCEPTED)
    result = repo.census()
    assert [one["line"] for one in result["covered"]] == [1]
    assert "ADR-7, which does not exist" in result["candidates"][0]["rationale"]


def test_a_japanese_record_covers_a_japanese_comment(repo):
    record = "# キャッシュを永続化する\n\n## ステータス\n\n承認\n\n起動時間が長いため保存する。\n"
    comment = "# 起動時間を縮めるため、キャッシュは永続化する\n"
    repo.add({"a.py": comment, "docs/adr/0001-cache.md": record})
    assert len(repo.census()["covered"]) == 1


def test_a_long_record_on_the_same_subject_hides_only_what_it_says(repo):
    words = ["".join(letters) + "k" for letters in product("bcdfg", repeat=3)]
    stated = "The webhook rewrites image names, because offline clusters pull from a local registry"
    record = (
        f"# Mutating webhook\n\n{stated}.\n\nIt mutates labelled secrets.\n\n{' '.join(words)}\n"
    )
    other = "# The webhook mutates secrets last, because labels race.\n"
    repo.add({"a.py": f"# {stated}.\n", "b.py": other, "docs/adr/0001-webhook.md": record})
    assert [one["file"] for one in repo.census()["covered"]] == ["a.py"]
    assert repo.places() == [("b.py", 1)]


@pytest.mark.parametrize(
    "aside",
    [
        "```yaml\nstatus: deprecated\n```",
        "<!--\nStatus: rejected\n-->",
        "| Status | Date |\n|-|-|\n| Accepted | 2024 |",
    ],
)
def test_a_status_that_is_not_the_records_own_retires_nothing(repo, aside):
    repo.add({"cache.py": CACHE, "docs/adr/0001-cache.md": f"{BARE}\n{aside}\n"})
    assert len(repo.census()["covered"]) == 1
