"""Saves every stored format as this release writes it: `python -m tests.formats.capture`.

Run it once for a release that changes a format. Never edit or delete an earlier release's folder.
"""

import json
import shutil
from pathlib import Path

from tests.benchmarks.measure import scratch_repository
from tests.hook.agent import Agent
from tests.sandbox import CHECKLIST, Sandbox, wait_until
from tests.transcripts.writing import CATCH, Conversation
from watchtower import VERSION
from watchtower.install.runner import runner_path
from watchtower.store.store import TOTALS_PATH

RELEASES = Path(__file__).with_name("releases")
SCRATCH = b"@SCRATCH@"
# A fixture's folders, and where each belongs. Git would not track a `.git`.
PLACES = {
    "data": "repo/.git/watchtower",
    "cabinet": "repo/.claude/cabinet",
    "docs": "repo/docs",
    "config": "home/.config/watchtower",
    "state": "home/.local/state/watchtower",
    "transcripts": "home/.claude/projects",
}
NOT_STORED = "hooks compiled snapshots *.cache *.lock *.log *.md census-findings.json"
THEIR_TOTALS = {
    "schema_version": 1,
    "runs": 10,
    "team": "payments",
    "dimensions": {
        "schema": {"fires": 4, "catches": [{"date": "2026-06-10", "check": "[run] Old.", "by": 1}]}
    },
}
DECISION = "# Ids must never be reused, because clients cache them across restarts.\nNEXT = 1\n"


def count_and_settle(repo):
    repo.write(TOTALS_PATH, json.dumps(THEIR_TOTALS))
    repo.watchtower("init", "--no-daemon")
    repo.watchtower("fold", "schema", "data")
    repo.commit("a.sql", env={"CLAUDE_CODE_SESSION_ID": "earlier"})
    repo.commit("api/a", flags=["--amend"])
    repo.watchtower("close", Conversation(repo).turn(*CATCH).path)
    for check, verdict in (("api/1", "forget"), ("docs/1", "reject")):
        repo.watchtower("catch", check, "--note", "A bug.")
        (catch,) = (c for c in repo.json("catches")["catches"] if c["note"] == "A bug.")
        repo.watchtower("catches", verdict, catch["id"])
    repo.watchtower("catch", "data/1", "--note", "Unproven.", env={"CLAUDE_CODE_SESSION_ID": "s"})
    repo.watchtower("review", "docs", "keep", "--note", "Cheap.")


def raise_and_miss(repo):
    repo.watchtower("catch", "api/1", "--raised", "--note", "Left for later.")
    repo.watchtower("miss", "HEAD", "--introduced-by", "HEAD~", "--check", "data/1")
    Agent(repo, "observed").start().write("notes.txt")


def audit(repo):
    repo.watchtower("record", "reviewer/Before Merge", "--hit", "1")
    repo.watchtower("health")
    repo.watchtower("census", "--dismiss", repo.json("census")["candidates"][0]["id"])
    repo.watchtower("judge", "on", "--command", "false")


def share(repo):
    repo.git("clone", "-q", "--bare", ".", "../remote.git")
    repo.git("clone", "-q", "../remote.git", "../teammate")
    teammate = Sandbox(repo.root.parent / "teammate", repo.env)
    teammate.watchtower("check", "README.md", "--record")
    teammate.watchtower("sync")
    repo.git("remote", "add", "origin", "../remote.git")
    repo.watchtower("sync")


def leave_work_unfinished(repo):
    """A session that the daemon has yet to close, and a commit that is yet to be counted."""
    Conversation(repo, seed="still open").turn(*CATCH)
    state = repo.home / ".local/state/watchtower/daemon-state.json"
    repo.watchtower("daemon", "start")
    wait_until(state.exists)
    repo.watchtower("daemon", "stop")
    runner = runner_path(repo.repo)
    runner.write_text(runner.read_text().replace("package_parent=", "package_parent=/gone", 1))
    repo.commit("b.sql")


def save(repo, target):
    scratch = repo.root.parent
    for name, place in PLACES.items():
        ignore = shutil.ignore_patterns(*NOT_STORED.split())
        shutil.copytree(scratch / place, target / name, ignore=ignore)
    for path in filter(Path.is_file, target.rglob("*")):
        path.write_bytes(path.read_bytes().replace(bytes(scratch), SCRATCH))
    for name, folder in (("repo", "."), ("remote", "../remote.git")):
        history = repo.git("fast-export", "--all", cwd=folder).stdout
        (target / f"{name}.fast-export").write_text(history)


if __name__ == "__main__":
    with scratch_repository() as project:
        project.write("qa-dimensions.yaml", CHECKLIST)
        project.write(
            ".claude/agents/reviewer.md", "## Before Merge (DO-CONFIRM)\n- [ ] Tests pass\n"
        )
        project.write("ids.py", DECISION)
        project.git("add", ".")
        project.commit(message="Start")
        for part in (count_and_settle, raise_and_miss, audit, share, leave_work_unfinished):
            part(project)
        save(project, RELEASES / VERSION)
