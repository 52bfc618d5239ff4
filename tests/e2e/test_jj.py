"""Work done with the real jj, which runs no git hooks."""

import pytest

pytestmark = pytest.mark.e2e

USER = {"JJ_USER": "Test", "JJ_EMAIL": "test@example.com"}


def test_three_commits_and_their_rewrites_count_as_three(hooked):
    def jj(*arguments):
        hooked.run("jj", *arguments, env=USER)

    def backfilled():
        hooked.watchtower("backfill", "--commits")
        status = hooked.json("status")
        data, docs = status["dimensions"]["data"], status["dimensions"]["docs"]
        return status["runs"], data["fires"], docs["fires"], data["catches"]

    jj("git", "init", "--colocate")
    for name in ("a.sql", "b.sql", "c.sql"):
        hooked.write(name, "select 1;\n")
        jj("commit", "-m", f"Add {name}")
    assert "backfill --commits" in hooked.watchtower("status").stdout
    assert backfilled() == (3, 3, 0, 0)

    # Each of these gives the first commit, and so all three, a new hash.
    jj("describe", "@---", "-m", "Add a table\n\nCaught-by: data/1 No default")
    hooked.write("README.md", "About a.\n")
    jj("squash", "--into", "@---")
    jj("metaedit", "--update-author-timestamp", "@---")
    assert "backfill --commits" not in hooked.watchtower("status").stdout
    assert backfilled() == backfilled() == (3, 3, 1, 1)
