"""The action's last step, with real git and a mock of GitHub's API on the loopback interface."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from tests.sandbox import CHECKLIST, Sandbox

HOOKS = Path(__file__).parents[2] / "hooks"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
PERSON = {"login": "contributor", "type": "User"}
COMMENTS = "/repos/shop/shop/issues/7/comments"


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path != COMMENTS or self.headers["Authorization"] != "Bearer dummy":
            return self.reply(403, {})
        query = {name: int(value) for name, (value,) in parse_qs(url.query).items()}
        end = query["page"] * query["per_page"]
        return self.reply(200, self.server.comments[end - query["per_page"] : end])

    def do_POST(self):
        comments = self.server.comments
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if self.server.refusal or len(body) > 65_536:
            return self.reply(self.server.refusal or 422, {})
        self.server.writes += 1
        if (self.command, self.path) == ("POST", COMMENTS):
            comments.append({"id": len(comments), "user": BOT, "body": body})
        else:
            comments[int(self.path.removeprefix("/repos/shop/shop/issues/comments/"))]["body"] = (
                body
            )
        return self.reply(200, {})

    do_PATCH = do_POST

    def reply(self, status, content):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def github():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.comments, server.writes, server.refusal = [], 0, None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def push(project, github, tmp_path):
    """Add a commit to a fork's pull request, which is no branch of ours, and run the step."""
    fork = Sandbox(tmp_path / "fork", project.env)
    project.git("clone", "-q", ".", fork.root)
    runner = Sandbox(tmp_path / "checkout", project.env)
    project.git("clone", "-q", "--no-local", ".", runner.root)
    event = {"pull_request": {"number": 7, "base": {"ref": "main"}}}
    launcher = f'#!/bin/sh\nexec {sys.executable} "$@"\n'
    project.write("../watchtower/bin/python", launcher, executable=True)
    env = {
        "GITHUB_ACTION_PATH": str(HOOKS),
        "GITHUB_API_URL": f"http://127.0.0.1:{github.server_port}",
        "GITHUB_EVENT_PATH": str(project.write("../event.json", json.dumps(event))),
        "GITHUB_REPOSITORY": "shop/shop",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "GITHUB_TOKEN": "dummy",
        "RUNNER_TEMP": str(tmp_path),
    }
    script = yaml.safe_load((HOOKS / "action.yml").read_text())["runs"]["steps"][-1]["run"]

    def run(*names, check=True):
        fork.commit(*names)
        fork.git("push", "-q", "origin", "HEAD:refs/pull/7/head")
        return runner.run("sh", "-ec", script, env=env, check=check)

    run.runner = runner
    return run


def test_one_comment_follows_the_pushes_and_keeps_its_ticks(push, github):
    push("notes.txt")
    assert github.comments == []
    push("a.sql", "qa-dimensions.yaml")  # the fork's broken checklist is not the one that is read
    (comment,) = github.comments
    assert "- [ ] [run] Validate the schema. (data/1)" in comment["body"]
    assert not (push.runner.root / "a.sql").exists()

    comment["body"] = comment["body"].replace("[ ] [run]", "[x] [run]").replace("\n", "\r\n")
    push("a.sql")
    assert github.writes == 1

    push.runner.write(
        "qa-dimensions.yaml", CHECKLIST.replace("checks:", "checks:\n      - New.", 1)
    )
    push("api/orders.py")
    assert github.comments == [comment]
    assert "- [x] [run] Validate the schema. (data/2)" in comment["body"]
    assert comment["body"].count("- [x]") == 1 and "### api" in comment["body"]


def test_it_finds_its_comment_on_a_later_page_and_leaves_an_imitation_alone(push, github):
    imitation = "<!-- watchtower checklist -->\n- [x] [run] Validate the schema. (data/1)"
    github.comments += [{"id": n, "user": PERSON, "body": imitation} for n in range(120)]
    push("a.sql")
    push("README.md")
    *others, ours = github.comments
    assert [one["body"] for one in others] == [imitation] * 120
    assert "### docs" in ours["body"] and "[x]" not in ours["body"]


def test_a_long_checklist_is_cut_to_fit(push, github):
    checks = "".join(f"\n      - Check {n}: {'検' * 150}" for n in range(400))
    push.runner.write("qa-dimensions.yaml", CHECKLIST.replace("checks:", f"checks:{checks}", 1))
    push("a.sql", "api/orders.py")
    body = github.comments[0]["body"]
    assert 50_000 < len(body.encode()) < 65_536 and "more checks left out" in body


def test_a_read_only_token_gives_a_summary_and_an_outage_fails_the_job(push, github, tmp_path):
    github.refusal = 403
    assert "pull_request_target" in push("a.sql").stdout
    assert "Validate the schema." in (tmp_path / "summary.md").read_text()
    github.refusal = 502
    done = push("a.sql", check=False)
    assert done.returncode == 1 and done.stderr.startswith("::error::")
