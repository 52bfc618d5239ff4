import pytest
from markdown_it import MarkdownIt

from tests.sandbox import CHECKLIST, Sandbox


def test_by_default_the_change_is_the_working_tree(project):
    assert project.watchtower("check").stdout == "No changes.\n"
    project.stage("api/staged.py")
    project.write("new/deep/untracked.sql")
    assert project.json("check", cwd="api") == {
        "files": ["api/staged.py", "new/deep/untracked.sql"],
        "dimensions": [
            {
                "name": "data",
                "severity": "high",
                "checks": [
                    "[run] Validate the schema.",
                    "[review] Confirm that a migration handles existing rows.",
                ],
                "matches": [{"path": "new/deep/untracked.sql", "glob": "*.sql"}],
            },
            {
                "name": "api",
                "severity": "moderate",
                "checks": ["[review] Keep every response field that clients read."],
                "matches": [{"path": "api/staged.py", "glob": "api/"}],
            },
        ],
    }
    assert project.json("check", "--staged")["files"] == ["api/staged.py"]
    assert not project.repo.data_dir.exists()


def test_paths_as_people_give_them(project):
    project.write("api/a.py")
    given = ["missing.py", "./../b.sql", project.root / "c.md", ".", "../migrations/"]
    files = project.json("check", *given, cwd="api")["files"]
    assert files == ["api/missing.py", "b.sql", "c.md", "api/a.py", "migrations/"]


def test_why_names_the_path_and_the_glob_as_plain_text(project):
    shown = project.watchtower("check", "--why", "db/migrations/\x1b[2Ja.py").stdout
    assert shown.endswith("data applies because\n  db/migrations/a.py matches **/migrations/**\n")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["/etc/hosts"], 1, "is outside"),
        (["--base", "nowhere"], 1, "not a known commit"),
        (["--base", "--output=x"], 1, "not a known commit"),
        (["--base", "main", "--head", "nowhere"], 1, "not a known commit"),
        (["--head", "main"], 2, "needs --base"),
        (["a", "--staged"], 2, "only one of"),
    ],
)
def test_refusals(project, arguments, status, message):
    done = project.watchtower("check", *arguments, check=False)
    assert (done.returncode, done.stdout) == (status, "") and message in done.stderr


@pytest.fixture
def pull_request(project):
    project.git("branch", "topic")
    project.commit("README.md")
    project.git("switch", "-q", "topic")
    project.commit("a`b<i>.sql")
    return project


def test_a_pull_request_gets_task_boxes_for_its_own_changes(pull_request):
    page = pull_request.watchtower("check", "--base", "main").stdout
    assert "- [ ] [run] Validate the schema. (data/1)\n" in page and "docs" not in page
    assert "<code>a`b&lt;i&gt;.sql</code>" in MarkdownIt().render(page)


def test_a_check_stays_text_in_a_pull_request(pull_request):
    hostile = "Run `make <x>` <img src=x> [a](b) @everyone"
    pull_request.write("qa-dimensions.yaml", CHECKLIST.replace("Validate the schema.", hostile))
    html = MarkdownIt().render(pull_request.watchtower("check", "--base", "main").stdout)
    assert "Run <code>make &lt;x&gt;</code> &lt;img src=x&gt; [a](b) @\u200beveryone" in html


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_a_shallow_clone_is_named_as_the_cause(pull_request, branches):
    pull_request.git("clone", "-q", "--depth=1", branches, pull_request.root.as_uri(), "../ci")
    clone = Sandbox(pull_request.root.parent / "ci", pull_request.env)
    done = clone.watchtower("check", "--base", "origin/main", check=False)
    assert done.returncode == 1 and "shallow" in done.stderr and "fetch-depth: 0" in done.stderr
    clone.run("sh", "-c", done.stderr.split("`")[1])
    assert clone.json("check", "--base", "origin/main")["files"] == ["a`b<i>.sql"]


def test_validate_lists_every_fault(project):
    assert "valid: 3 dimensions, 4 checks" in project.watchtower("validate").stdout
    project.write("qa-dimensions.yaml", CHECKLIST.replace("high", "top").replace("info", "low"))
    done = project.watchtower("validate", check=False)
    assert done.returncode == 1
    assert [line.split(": ")[0] for line in done.stdout.splitlines()] == [
        "qa-dimensions.yaml:4",
        "qa-dimensions.yaml:16",
    ]
    assert [fault["line"] for fault in project.json("validate", check=False)["faults"]] == [4, 16]
