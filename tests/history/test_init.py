import shutil
from pathlib import Path

from tests.history.building import clone, commit_files, import_history
from watchtower.checklist.load import load

RULE = '---\npaths: ["db/migrations/**", "gone/**"]\n---\n- Keep old rows readable.\n'
RECORDED = Path(__file__).parents[1] / "transcripts/recorded"


def init(sandbox):
    return sandbox.watchtower("init", "--no-daemon", "--no-agent-hooks")


def test_rule_files_are_included_and_nothing_that_they_cover_is_drafted(empty_repo):
    empty_repo.write(".claude/rules/db.md", RULE)
    empty_repo.write("AGENTS.md", "- Always run `go mod tidy` before a commit.\n- Be brief.\n")
    empty_repo.write(".claude/rules/ci.md", "- Pin every action.\n")
    empty_repo.stage("db/migrations/001.sql", "go.mod", ".github/workflows/test.yml")
    printed = init(empty_repo).stdout
    dimensions = load(empty_repo.root).dimensions
    assert set(dimensions) == {
        "dependencies",
        "AGENTS.md",
        ".claude/rules/db.md",
        ".claude/rules/ci.md",
    }
    assert not any("tidy" in check.text for check in dimensions["dependencies"].checks)
    assert "4 checks in 3 files" in printed
    assert ".claude/rules/db.md:2" in printed.partition("Worth doing")[2]


def test_beside_a_checklist_it_prints_the_lines_to_add(project):
    project.write(".claude/rules/db.md", RULE)
    path = project.root / "qa-dimensions.yaml"
    before = path.read_text()
    lines = init(project).stdout.partition("add this to qa-dimensions.yaml:\n\n")[2]
    assert path.read_text() == before
    path.write_text(before + lines.partition("\n\n")[0] + "\n")
    assert ".claude/rules/db.md" in load(project.root).dimensions
    assert "add this" not in init(project).stdout


def test_the_starter_is_drafted_from_the_projects_own_fixes(empty_repo):
    subjects = ["Fix a race on shutdown", "Fix a deadlock when full", "Fix a data race in retry"]
    for count, subject in enumerate(subjects, 1):
        commit_files(empty_repo, subject, {"jobs/queue.py": "with self.lock: step()\n" * count})
    printed = init(empty_repo).stdout
    assert "3 bug fixes in the last 3 commits\n" in printed and "or drop `locking`" in printed
    (fired,) = load(empty_repo.root).fired(["jobs/queue.py"])
    assert "holds its lock" in fired.dimension.checks[0].text


def test_it_names_a_long_rule_and_where_fixes_land_unseen(empty_repo):
    rules = "".join(f"- Keep part{number} {'very ' * 30}small{number}.\n" for number in range(100))
    rules = f"```sh\n## Not a heading\n```\n{rules}"
    commit_files(empty_repo, "Start", {"CLAUDE.md": f"## Tone\n- Be brief.\n## Parts\n{rules}"})
    for name in ("mail", "mail", "print"):
        text = empty_repo.git("rev-parse", "HEAD").stdout
        commit_files(empty_repo, "Fix the footer", {f"out/{name}.py": text})
    things = init(empty_repo).stdout.partition("Worth doing")[2]
    assert "CLAUDE.md:3: “Parts” puts about" in things
    assert "out/ may need a check: 3 fixes there fired none" in things
    assert empty_repo.json("replay", "--last", "500")["blind_spots"][0]["path"] == "out/"


def test_past_sessions_are_counted_and_not_recorded(project):
    folder = project.home / ".claude/projects/recorded"
    shutil.copytree(RECORDED / "sigkill", folder)
    assert "past session" not in init(project).stdout
    for path in folder.glob("*.jsonl"):
        path.write_text(path.read_text().replace('"cwd":"', f'"cwd":"{project.root}/'))
    assert "1 past session here" in init(project).stdout
    assert not project.store.tallies().watched_sessions


def test_a_link_out_of_the_tree_is_not_written_through(empty_repo, tmp_path):
    (empty_repo.root / "qa-dimensions.yaml").symlink_to(tmp_path / "outside.yaml")
    done = empty_repo.watchtower("init", "--no-daemon", check=False)
    assert "symbolic link" in done.stdout + done.stderr
    assert not (tmp_path / "outside.yaml").exists()


def test_a_clone_without_old_trees_is_drafted_from_its_files(empty_repo):
    import_history(empty_repo, [("Add", ["go.mod"]), ("Add", ["a/b.go"]), ("Fix it", ["a/b.go"])])
    partial = clone(empty_repo, "--filter=tree:0")
    objects = set(partial.root.glob(".git/objects/**/*"))
    init(partial)
    assert list(load(partial.root).dimensions) == ["dependencies"]
    assert set(partial.root.glob(".git/objects/**/*")) == objects
