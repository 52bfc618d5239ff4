import pytest

from tests.census.conftest import Audited
from tests.census.samples import CACHE
from watchtower.git.history import described

BODY = "Stop sorting dependencies\n\nTheir order matters, because it is part of the cache key."
CODE = "".join(f"def function_{n}(argument):\n    return argument\n" for n in range(20))


def test_a_reason_in_a_commit_body_follows_its_file_through_renames(repo):
    repo.add({"old.py": CODE}, BODY + "\n\nSigned-off-by: Test <test@example.com>")
    sha = repo.git("log", "--format=%h").stdout.strip()
    for before, after in (("old.py", "mid.py"), ("mid.py", "né w.py")):
        repo.git("mv", before, after)
        repo.commit(after)
    repo.add({"old.py": "unrelated = 1\n"})
    (one,) = repo.census("né w.py")["candidates"]
    assert (one["file"], one["line"], one["evidence"]) == ("né w.py", None, f"commit {sha}")
    assert one["summary"] == BODY.replace("\n\n", ". ")
    assert repo.places("old.py") == []


def test_the_reason_for_deleting_a_file_is_found(repo):
    repo.add({"redis.py": CODE, "app.py": ""})
    (repo.root / "redis.py").unlink()
    repo.add({}, "Drop Redis in favour of files\n\nWe decided against running a server.")
    assert repo.places() == [("redis.py", None)]


def test_a_commit_that_explains_its_own_comment_joins_it(repo):
    repo.add(
        {"a.py": CACHE}, "Move the cache to SQLite\n\nBecause concurrent writers corrupt JSON."
    )
    (one,) = repo.census()["candidates"]
    assert (one["line"], len(one["commits"])) == (1, 1)


def test_a_change_that_was_rewritten_ranks_below_one_that_stands(repo):
    repo.add({"a.py": CODE}, BODY)
    repo.add({"b.py": CODE}, "Poll\n\nWe never use inotify, because existing data is on mounts.")
    first, second = repo.places()
    repo.add({first[0]: "rewritten = True\n"})
    assert repo.places() == [second, first]


@pytest.mark.parametrize("subject", ["Bump tar from 1.0 to 2.0", "build(deps): update tar"])
def test_the_release_notes_in_a_dependency_update_are_not_this_projects_reasons(repo, subject):
    repo.add({"a.py": CODE}, BODY.replace("Stop sorting dependencies", subject))
    assert repo.places() == []


def test_a_shallow_clone_says_so_and_does_not_credit_its_edge(repo, tmp_path):
    repo.add({"a.py": CACHE})
    repo.add({"b.py": CODE}, BODY)
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), tmp_path / "clone")
    clone = Audited(tmp_path / "clone", repo.env)
    result = clone.census()
    assert [one["evidence"] for one in result["candidates"]] == ["module-doc"]
    assert "shallow clone, so history stops after 1 commit;" in clone.report(result)


def test_a_partial_clone_is_mined_without_its_remote(repo, tmp_path):
    repo.add({"a.py": CODE}, BODY)
    repo.commit("a.py")
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", repo.root.as_uri(), tmp_path / "clone")
    clone = Audited(tmp_path / "clone", repo.env)
    objects = clone.git("count-objects", "-v").stdout
    assert clone.places() == [("a.py", None)]
    assert clone.git("count-objects", "-v").stdout == objects


def test_a_lost_old_file_does_not_cost_the_rest_of_history(repo):
    repo.add({"a.py": CODE}, BODY)
    repo.add({"logo.bin": "one drawing\n"})
    lost = repo.git("rev-parse", "HEAD:logo.bin").stdout.strip()
    repo.git("rm", "-q", "logo.bin")
    repo.add({"icon.bin": "another one\n"})
    repo.commit("b.py")
    (repo.root / ".git/objects" / lost[:2] / lost[2:]).unlink()
    assert repo.git("log", "-M", "--name-status", check=False).returncode
    assert repo.places() == [("a.py", None)]
    assert [commit.has_parent for commit in described(repo.repo, 10)] == [True, True, True, False]


def test_a_repository_without_commits_is_reported_as_such(repo):
    repo.write("staged.py", CACHE)
    repo.git("add", "staged.py")
    repo.write("loose.py", CACHE)
    result = repo.census()
    assert [one["file"] for one in result["candidates"]] == ["staged.py"]
    assert result["left_out"] == {"loose.py": "untracked"}
    assert "no commits yet" in repo.report(result)


def test_moved_code_is_found_in_the_file_that_received_it(repo):
    repo.add({"old.py": CODE, "app.py": ""})
    (repo.root / "old.py").unlink()
    repo.add(
        {"app.py": CODE[:200]}, "Keep one module\n\nBecause a second one made an import cycle."
    )
    assert repo.places() == [("app.py", None)]
