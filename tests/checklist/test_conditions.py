"""`contains` and `unless_changed`, which the hook, the count and `check` must agree on."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from watchtower.checklist.load import examine
from watchtower.git import changes
from watchtower.git.lines import diff_lines
from watchtower.git.repo import GitError
from watchtower.hook import compiled

CHECKLIST = """\
dimensions:
  alter:
    paths: "*.sql"
    contains: [ALTER TABLE, "-- é"]
    severity: high
    checks: Time the lock.
  news:
    paths: src/
    unless_changed: CHANGELOG.md
    severity: info
    checks: Tell users.
"""
OLD = "ALTER TABLE a;\n" + "".join(f"SELECT {n};\n" for n in range(20))
CHANGES = {
    "added": ({"new.sql": "ALTER TABLE b;"}, ["alter"]),
    "removed": ({"old.sql": OLD[15:]}, ["alter"]),
    "deleted": ({"old.sql": None}, ["alter"]),
    "odd name, CRLF, like a header": ({'é "q"\t[1].sql': "-- é\r\n"}, ["alter"]),
    "only nearby": ({"old.sql": OLD.replace("SELECT 0", "SELECT 00")}, []),
    "only in the name": ({"ALTER TABLE.sql": "alter table b;\n"}, []),
    "in another file": ({"new.sql": "SELECT 1;\n", "notes.txt": "ALTER TABLE\n"}, []),
    "moved": ({"old.sql": None, "db/old.sql": OLD}, []),
    "binary": ({"new.sql": "\0ALTER TABLE"}, []),
    "huge": ({"new.sql": "ALTER TABLE b;\n" * 80_000}, []),
    "without its companion": ({"src/a.py": ""}, ["news"]),
    "with its companion": ({"src/a.py": "", "CHANGELOG.md": ""}, []),
}


@pytest.fixture
def repo(empty_repo):
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    empty_repo.write("old.sql", OLD)
    empty_repo.git("add", ".")
    empty_repo.commit()
    for setting in ("diff.noprefix", "diff.mnemonicPrefix", "color.diff"):
        empty_repo.git("config", setting, "true")
    return empty_repo


def in_the_hook(repo, paths, staged):
    loaded = compiled.load_compiled(str(repo.root), str(repo.repo.data_dir))
    return [one[0] for one in compiled.fired_sections(loaded, paths, str(repo.root), staged)]


@pytest.mark.parametrize(("files", "fired"), CHANGES.values(), ids=CHANGES)
def test_every_kind_of_diff_agrees(repo, monkeypatch, files, fired):
    monkeypatch.setattr(compiled, "DIFF_SECONDS", 60)
    checklist = examine(CHECKLIST.encode())[0]
    for name, content in files.items():
        (repo.root / name).unlink() if content is None else repo.write(name, content)
    if len(files) == 1:  # git sees a move only once it is staged
        assert checklist.fired_names(*changes.working_diff(repo.repo)) == fired
        assert in_the_hook(repo, list(files), staged=False) == fired
    repo.git("add", "-A")
    assert in_the_hook(repo, list(files), staged=True) == fired
    assert checklist.fired_names(*changes.staged_diff(repo.repo)) == fired
    assert checklist.fired_names(*changes.working_diff(repo.repo)) == fired
    repo.commit()
    assert checklist.fired_names(*changes.commit_diff(repo.repo, "HEAD")) == fired
    assert checklist.fired_names(*changes.branch_diff(repo.repo, "HEAD~")) == fired


def test_a_hook_that_runs_out_of_time_shows_the_dimension(repo, monkeypatch):
    monkeypatch.setattr(compiled, "DIFF_SECONDS", 0)
    repo.stage("new.sql")
    assert in_the_hook(repo, ["new.sql"], staged=True) == ["alter"]


def test_a_count_is_refused_if_git_lacks_the_lines(repo):
    repo.commit("old.sql")
    blob = repo.git("rev-parse", "HEAD~:old.sql").stdout.strip()
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with pytest.raises(GitError, match="partial clone"):
        examine(CHECKLIST.encode())[0].fired_names(*changes.commit_diff(repo.repo, "HEAD"))


def test_from_the_first_commit_on(empty_repo):
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    empty_repo.watchtower("init", "--no-daemon")
    empty_repo.write("a.sql", OLD)
    empty_repo.git("add", ".")
    assert "changed lines hold ALTER TABLE" in empty_repo.watchtower("check", "--why").stdout
    assert "### alter" in empty_repo.commit().stderr
    empty_repo.commit("a.sql")
    assert empty_repo.json("status")["dimensions"]["alter"]["fires"] == 1
    assert re.findall(r"### (\w+)", empty_repo.watchtower("check", "b.sql").stdout) == ["alter"]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("contains: ['']", "expected text"),
        ('contains: "a\\nb"', "one line"),
        ("contain: a", "write `contains`"),
        ("unless-changed: a", "write `unless_changed`"),
        (r"contains: redis\.call", "not a regular expression"),
    ],
)
def test_slips(written, message):
    _, faults, doubts = examine(CHECKLIST.replace("unless_changed: CHANGELOG.md", written).encode())
    (remark,) = faults + doubts
    assert message in remark.message and remark.line == 9


def test_lines_are_read_where_there_is_no_posix_spawn(repo, monkeypatch):
    monkeypatch.delattr("os.posix_spawnp")
    repo.stage("new.sql")
    assert diff_lines(str(repo.root), ("--cached",), ["new.sql"], 60) == {"new.sql": b"change\n"}
    assert diff_lines(str(repo.root), ("nowhere",), ["new.sql"]) == {}


def test_the_schema_knows_the_conditions_and_include(repo):
    schema = Draft7Validator(json.loads(repo.watchtower("validate", "--schema").stdout))
    assert schema.is_valid(yaml.safe_load(CHECKLIST))
    assert schema.is_valid({"include": ["**/AGENTS.md"]})
    assert not schema.is_valid({"include": [{"a": "b"}]})
    assert not schema.is_valid(yaml.safe_load(CHECKLIST.replace('"-- é"', '""')))
