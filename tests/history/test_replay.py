import json
import os
import random

import pytest

from tests.audit.evidence import checklist, dimension
from tests.history.building import clone, commit_files, gits_count, import_history
from tests.sandbox import CHECKLIST
from watchtower.git import history


def fires(result):
    return {name: entry["fires"] for name, entry in result["dimensions"].items()}


def gits_fires(sandbox, revisions="HEAD"):
    return {
        "data": gits_count(sandbox, "**/migrations/**", "**/*.sql", revisions=revisions),
        "api": gits_count(sandbox, "api/**", exclude=["api/testdata/**"], revisions=revisions),
        "docs": gits_count(sandbox, "**/*.md", revisions=revisions),
    }


@pytest.fixture
def tangled(empty_repo):
    """Merges, a rename, a deletion, empty commits and awkward names."""
    repo = empty_repo
    repo.write("qa-dimensions.yaml", CHECKLIST)
    repo.commit("api/a.py", "db/migrations/1.py", "HEAD")
    repo.git("tag", "v1")
    repo.git("switch", "-qc", "side")
    repo.commit("api/testdata/x", "naïve\n.md", message="/starts with a slash")
    repo.commit(os.fsdecode(b"latin\xe9.sql"), message="", flags=["--allow-empty-message"])
    repo.git("switch", "-q", "main")
    repo.commit(flags=["--allow-empty"])
    repo.git("mv", "api/a.py", "a.md")
    repo.commit()
    repo.git("merge", "-q", "side")
    repo.git("rm", "-q", "db/migrations/1.py")
    repo.commit()
    return repo


def test_counts_equal_gits_own_whatever_its_settings(tangled):
    expected = gits_fires(tangled)
    tangled.git("notes", "add", "-m", "a.md")
    for setting in ("log.showRoot=false", "color.ui=always", "diff.renames=copies",
                    "log.showSignature=true", "diff.relative=true", "log.decorate=full",
                    "i18n.logOutputEncoding=UTF-16"):  # fmt: skip
        tangled.git("config", *setting.split("="))
    result = tangled.json("replay", cwd="api")
    assert fires(result) == expected == {"data": 3, "api": 2, "docs": 2}
    assert result["commits"] == 6
    assert not tangled.repo.data_dir.exists() and not tangled.totals_path.exists()


def test_a_range_has_its_own_counts_and_dead_globs(tangled):
    result = tangled.json("replay", "v1..side")
    assert fires(result) == gits_fires(tangled, "v1..side")
    assert result["dead_globs"] == ["**/migrations/**"]
    assert tangled.json("replay", "--last", "2")["commits"] == 2
    assert tangled.json("replay", "side...main")["commits"] == 3


@pytest.mark.parametrize("revisions", ["nope", "v1..nope", "--output=x", "HEAD:a.md", "a.md", ""])
def test_what_is_no_range_is_refused(tangled, revisions):
    done = tangled.watchtower("replay", "--", revisions, check=False)
    assert done.returncode == 1 and "is not a range of known commits" in done.stderr


def test_no_commit_is_lost_where_the_stream_is_cut(empty_repo, monkeypatch):
    chance = random.Random(1)
    names = [f"d{n % 3}/f{n}" for n in range(30)]
    commits = [(f"s{n}", sorted(chance.sample(names, chance.randrange(4)))) for n in range(60)]
    import_history(empty_repo, commits)
    for size in (1, 2, 7, 64):
        monkeypatch.setattr(history, "_PIPE_BYTES", size)
        read = [(one.subject, one.paths) for one in history.commits(empty_repo.repo, ["HEAD"])]
        assert read == commits[::-1]


def test_findings(empty_repo):
    dimensions = (
        dimension("models", checks=2, paths=["models/", "orm/"]),
        dimension("forms", checks=3, paths=["forms/"]),
        dimension("notes", paths=["*.md"]),
    )
    empty_repo.write("qa-dimensions.yaml", checklist(*dimensions))
    commits = [("Add a field", ["models/a.py", "forms/a.py"])] * 3
    commits += [("Fix rounding", ["billing/tax.py", "billing/sum.py", "tests/t.py", "NEWS.md"])]
    commits += [("fix(tax): zero rate", ["billing/tax.py"]), ("Fix the port", ["server.py"])]
    commits += [("Add a prefix", ["mail/a.py"]), ("Fix a crash", ["gone/a.py"])]
    import_history(empty_repo, commits)
    empty_repo.git("rm", "-q", "--cached", "gone/a.py")
    empty_repo.commit()
    result = empty_repo.json("replay")
    assert [[fix["subject"] for fix in spot.pop("latest")] for spot in result["blind_spots"]] == [
        ["fix(tax): zero rate", "Fix rounding"],
        ["Fix the port"],
    ]
    assert result["blind_spots"] == [
        {"path": "billing/", "fixes": 2, "files": ["billing/tax.py", "billing/sum.py"]},
        {"path": "server.py", "fixes": 1, "files": ["server.py"]},
    ]
    assert (result["bug_fixes"], result["unmatched_fixes"]) == (4, 3)
    assert result["together"] == [{"dimensions": ["models", "forms"], "both": 3, "either": 3}]
    load = {"mean": 16 / 9, "median": 0, "most": 5, "silent_commits": 5}
    assert result["checks_per_commit"] == load
    printed = empty_repo.watchtower("replay").stdout
    for expected in ("33%", "1.8 checks per commit", "models: orm/", "models and forms", "tax.py"):
        assert expected in printed


def test_a_draft_is_compared_with_the_current_checklist(tangled):
    draft = checklist(dimension("api", paths=["api/"]), dimension("root", paths=["HEAD"]))
    tangled.write("api/draft.yaml", draft)
    result = tangled.json("replay", "--checklist", "draft.yaml", cwd="api")
    assert fires(result) == {"api": 3, "root": 1}
    assert fires(result["current"]) == gits_fires(tangled)
    printed = tangled.watchtower("replay", "--checklist", "api/draft.yaml").stdout
    assert "api 2 (33%) 3 (50%) +1 root 1 (17%) added" in " ".join(printed.split())
    (tangled.root / "qa-dimensions.yaml").unlink()
    assert "current" not in tangled.json("replay", "--checklist", "api/draft.yaml")


def test_no_commits_yet(empty_repo):
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    assert empty_repo.json("replay")["commits"] == 0
    assert empty_repo.watchtower("replay").stdout == "No commits to replay.\n"


def test_a_shallow_clone_is_named(tangled):
    shallow = clone(tangled, "--depth=1")
    shallow.write("qa-dimensions.yaml", CHECKLIST)
    assert "--unshallow" in shallow.watchtower("replay").stderr


def test_files_that_a_range_leaves_alone_are_not_called_dead(project):
    project.commit("api/a.py", "a.sql")
    project.commit("notes.md")
    printed = " ".join(project.watchtower("replay", "--last", "1").stdout.split())
    assert "in these commits data: **/migrations/** Unchanged in this range" in printed
    assert "their files exist data: *.sql api: api/" in printed


def test_bots_make_no_blind_spot_and_peoples_fixes_are_listed(project):
    bot = ["--author", "renovate[bot] <bot@example.com>"]
    project.commit("tools/pins.cfg", message="fix: pin everything", flags=bot)
    project.commit("tools/pins.cfg", message="fix(auto): update")
    project.commit("src/load.js", message="Fix crash in eslint loader")
    result = project.json("replay")
    assert result["bug_fixes"] == 1 and [one["path"] for one in result["blind_spots"]] == ["src/"]
    assert "Fix crash in eslint loader" in project.watchtower("replay").stdout


@pytest.mark.parametrize("glob", ["src/", "src/**.ts", "src/[id]/?.ts"])
@pytest.mark.parametrize("beside_another", [False, True])
def test_contains_fires_on_the_text_as_git_log_g_does(empty_repo, glob, beside_another):
    entry = {
        "paths": [glob],
        "contains": ["redis.call(", "é+"],
        "severity": "info",
        "checks": ["A"],
    }
    others = {"other": entry | {"contains": ["filler"]}} if beside_another else {}
    empty_repo.write("qa-dimensions.yaml", json.dumps({"dimensions": {"redis": entry} | others}))
    one, other, filler = "src/[id]/a.ts", "src/[id]/b.ts", "some filler\n" * 9
    commit_files(empty_repo, "Add", {one: filler + "redis.call(1)\n"})
    commit_files(empty_repo, "Beside it", {one: filler + "redis.call(1)\nredisXcall(2)\n"})
    commit_files(empty_repo, "Elsewhere", {"lib/a.ts": "redis.call(1)\n", "src/[id]/c.ts": "1\n"})
    commit_files(empty_repo, "Move", {one: None, other: filler + "redis.call(1)\nredisXcall(2)\n"})
    commit_files(empty_repo, "Remove", {other: filler})
    commit_files(empty_repo, "Binary", {one: b"\0redis.call(1)\n"})
    commit_files(empty_repo, "Looks like a header", {other: filler + "++ é+\n"})
    gits = empty_repo.git("log", "--format=%s", r"-Gredis\.call\(|é\+", "--", "src").stdout
    assert fires(empty_repo.json("replay"))["redis"] == len(gits.splitlines()) == 3


def test_unless_changed_fires_only_when_the_companion_was_left_out(empty_repo):
    entry = {"paths": ["a.c"], "unless_changed": ["NEWS"], "severity": "info", "checks": ["A"]}
    empty_repo.write("qa-dimensions.yaml", json.dumps({"dimensions": {"news": entry}}))
    import_history(empty_repo, [("1", ["a.c", "NEWS"]), ("2", ["a.c"]), ("3", ["NEWS"])])
    assert fires(empty_repo.json("replay")) == {"news": 1}


def test_rule_files_are_replayed_and_what_is_always_on_hides_no_blind_spot(empty_repo):
    rule = '---\npaths: ["api/**", "gone/**"]\n---\n- Keep every field.\n'
    empty_repo.write(".claude/rules/api.md", rule)
    empty_repo.write("AGENTS.md", "- Run the tests.\n- Be brief.\n")
    empty_repo.write("qa-dimensions.yaml", "include: [AGENTS.md, .claude/rules/*.md]")
    import_history(empty_repo, [("Add", ["api/a.py"]), ("Fix the total", ["billing/a.py"])])
    result = empty_repo.json("replay")
    assert fires(result) == {"AGENTS.md": 2, ".claude/rules/api.md": 1}
    assert result["dead_globs"] == ["gone/**"] and result["checks_per_commit"]["most"] == 1
    assert [spot["path"] for spot in result["blind_spots"]] == ["billing/"]


def test_a_commit_under_another_log_encoding_is_counted(hooked):
    hooked.git("config", "i18n.logOutputEncoding", "UTF-16")
    hooked.commit("a.sql", message="Fix the schema")
    assert hooked.json("status")["runs"] == 1
    assert hooked.json("miss", "--dry-run")["subject"] == "Fix the schema"
