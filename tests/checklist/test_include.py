"""Rule files in a real repository: finding them, and what a commit and `check` show of them."""

import os
import time

import pytest

from tests.sandbox import CHECKLIST, wait_until
from watchtower.checklist.committed import load_at, load_noted
from watchtower.checklist.discovery import find_rule_files, include_lines
from watchtower.checklist.load import load, parse

INCLUDE = 'include: [".claude/rules/**/*.md", "**/{AGENTS,CLAUDE}.md", ".cursor/rules/"]\n'
API = ".claude/rules/api.md"
SCOPED = "---\npaths: api/**\n---\n- Version every route.\n"


@pytest.fixture
def ruled(hooked):
    hooked.write("qa-dimensions.yaml", INCLUDE)
    hooked.write(API, SCOPED)
    hooked.write("AGENTS.md", "".join(f"- Standing rule {n}.\n" for n in range(272)))
    hooked.git("add", ".")
    hooked.commit()
    return hooked


def test_a_commit_lists_scoped_rules_and_names_those_that_are_always_on(ruled):
    shown = ruled.commit("api/a.py").stderr
    assert f"- [review] Version every route. ({API}/1)" in shown
    assert "AGENTS.md (272 checks)" in shown and "Standing rule" not in shown
    assert ruled.watchtower("check", "api/a.py").stdout == shown
    assert "(AGENTS.md/272)" in ruled.watchtower("check", "--all", "api/a.py").stdout
    assert len(ruled.commit("other.py").stderr.splitlines()) == 3
    fires = {name: one["fires"] for name, one in ruled.json("status")["dimensions"].items()}
    assert fires == {API: 1, "AGENTS.md": 3}


def test_an_agent_is_not_told_what_its_client_loads(ruled):
    assert ruled.commit("api/a.py", env={"CLAUDE_CODE_SESSION_ID": "one"}).stderr == ""
    ruled.write("CLAUDE.md", "With this file, it no longer reads the other.\n")
    claude = ruled.commit("api/a.py", env={"CLAUDE_CODE_SESSION_ID": "one"}).stderr
    assert API not in claude and "AGENTS.md" in claude
    codex = ruled.commit("api/a.py", env={"CODEX_SESSION_ID": "two"}).stderr
    assert "Version every route." in codex and "AGENTS.md" not in codex


def test_long_rule_files_are_named_once_there_is_no_room(ruled):
    for name in "ab":
        ruled.write(f".cursor/rules/{name}.mdc", "---\nglobs: api/**\n---\n" + f"- {name}.\n" * 20)
    shown = ruled.commit("api/a.py").stderr
    assert shown.count("- [review]") == 21 and "b.mdc (20 checks)" in shown


def test_an_edit_a_new_file_and_a_removal_count_from_the_next_commit(ruled):
    assert API not in ruled.commit("web/a.py").stderr
    ruled.write(API, SCOPED.replace("api", "web"))
    assert API in ruled.commit("web/a.py").stderr
    assert ruled.json("status")["dimensions"][API]["fires"] == 1

    ruled.write("web/AGENTS.md", "- Escape output.\n")
    ruled.git("add", "web")
    ruled.commit(flags=["--no-verify"])  # as if it had been pulled
    (ruled.root / API).unlink()
    shown = ruled.commit("web/a.py").stderr
    assert "web/AGENTS.md (1 check)" in shown and API not in shown


def test_the_shims_search_for_rule_files_is_used_only_if_it_is_the_right_one(ruled, tmp_path):
    def searches_and_output():
        trace = tmp_path / "trace"
        trace.write_text("")
        hook = ("sh", ".git/watchtower/hooks/run", "pre-commit")
        done = ruled.run(*hook, env={"GIT_TRACE": str(trace)})
        return trace.read_text().count("git ls-files"), done.stdout

    ruled.stage("api/a.py")
    _, shown = searches_and_output()
    assert "AGENTS.md" in shown
    assert searches_and_output() == (1, shown)
    ruled.write(".git/watchtower/compiled/pathspecs", "another worktree's\n")
    assert searches_and_output() == (2, shown)


def test_a_commit_is_counted_by_the_rules_of_its_moment(ruled):
    sha, noted_at = ruled.repo.resolve("HEAD"), time.time()
    edited = ruled.write(API, SCOPED.replace("Version", "Document"))
    os.utime(edited, (noted_at + 5, noted_at + 5))

    def text(checklist):
        return checklist.dimensions[API].checks[0].text.split()[0]

    assert text(load_noted(ruled.repo, INCLUDE.encode(), sha, noted_at)) == "Version"
    assert text(load_noted(ruled.repo, INCLUDE.encode(), sha, noted_at + 9)) == "Document"
    assert text(load_at(ruled.repo, sha)) == "Version"


def test_a_link_counts_once_and_one_that_leads_outside_is_not_read(ruled):
    (ruled.root / "CLAUDE.md").symlink_to("AGENTS.md")
    (ruled.root / ".claude/rules/out.md").symlink_to(ruled.write("../out.md", "- Private.\n"))
    (ruled.root / ".claude/rules/zero.md").symlink_to("/dev/zero")
    ruled.write(".claude/rules/huge.md", "- A rule.\n" * 30_000)
    ruled.git("add", ".")
    shown = ruled.commit("api/a.py").stderr
    assert shown.count("watchtower: ") == 1 and "256 KiB" in shown and "2 more" in shown
    assert "Version every route." in shown and "Private" not in shown
    for checklist in (load(ruled.root), load_at(ruled.repo, "HEAD")):
        assert list(checklist.dimensions) == [API, "AGENTS.md"]
        assert "claude-code" in checklist.dimensions["AGENTS.md"].loaded_by
    assert ruled.watchtower("validate").stderr.count("warning: skipped") == 3


def test_a_shared_folder_of_rules_counts_once_it_is_trusted(ruled):
    shared = ruled.write("../shared/team.md", SCOPED.replace("Version", "Document")).parent
    (ruled.root / ".claude/rules/shared").symlink_to(shared)
    (shared / "loop").symlink_to(shared)
    assert "watchtower.trustedPath" in ruled.commit("api/a.py").stderr
    ruled.git("config", "watchtower.trustedPath", shared)
    shown = ruled.commit("api/a.py").stderr
    assert shown.count("Document every route.") == 1 and "watchtower: " not in shown


def test_a_checklist_behind_a_link_is_read_only_inside_the_repository(hooked):
    link = hooked.root / "qa-dimensions.yaml"
    link.unlink()
    link.symlink_to(hooked.write("config/checks.yaml", CHECKLIST))
    assert "### data" in hooked.commit("a.sql").stderr
    assert hooked.json("status")["runs"] == 1
    link.unlink()
    link.symlink_to(hooked.write("../outside.yaml", CHECKLIST.replace("data", "private")))
    shown = hooked.commit("a.sql").stderr
    assert "symbolic link" in shown and "private" not in shown
    wait_until(lambda: not list(hooked.repo.data_dir.glob("inbox/*")))
    assert b"private" not in hooked.store.ledger.path.read_bytes()


def test_a_sparse_checkout_still_has_its_checklist_and_rules(ruled):
    ruled.write(".claude/cabinet/qa-dimensions.yaml", INCLUDE + CHECKLIST)
    ruled.git("rm", "-q", "qa-dimensions.yaml")
    ruled.git("add", ".")
    ruled.commit()
    ruled.git("sparse-checkout", "set", "--cone", "api")
    assert not (ruled.root / ".claude/rules").exists()
    shown = ruled.commit("api/a.sql").stderr
    assert "### data" in shown and "Version every route." in shown
    dimensions = ruled.json("status")["dimensions"]
    assert (dimensions["data"]["fires"], dimensions[API]["fires"]) == (1, 1)


def test_finding_the_rule_files_that_a_project_has(project):
    for name in (
        API,
        "AGENTS.md",
        "web/AGENTS.md",
        "third_party/lib/AGENTS.md",
        "docs/style.md",
        "docs/unrelated.md",
        "docs/Review-Checklist.md",
        ".github/Pull_Request_Template.md",
    ):
        project.write(name, "- [ ] A rule.\n")
    project.write("CLAUDE.md", "@docs/style.md\n")
    project.write(".coderabbit.yaml", "language: en\n")
    project.write(".gitignore", ".claude/\n")
    found = find_rule_files(project.root)
    assert list(found.dimensions) == [
        API,
        "AGENTS.md",
        "web/AGENTS.md",
        ".github/Pull_Request_Template.md",
        "docs/Review-Checklist.md",
        "docs/style.md",
    ]
    written = parse(include_lines(found).encode(), root=project.root)
    assert written.dimensions == found.dimensions
    assert written.dimensions["docs/style.md"].always_on
    assert not find_rule_files(project.root, written).include
    project.write(".cursor/rules/new.mdc", "- New.\n")
    assert list(find_rule_files(project.root, written).include) == [".cursor/rules/**/*.mdc"]
