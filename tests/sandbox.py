"""A scratch repository with its own HOME, driven the way a user would drive it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from watchtower.git.repo import Repo
from watchtower.store.store import TOTALS_PATH, Store

WATCHTOWER = str(Path(sys.executable).with_name("watchtower"))

CHECKLIST = """\
dimensions:
  data:
    paths: ["**/migrations/**", "*.sql"]
    severity: high
    checks:
      - {tag: run, check: "Validate the schema."}
      - {tag: review, check: "Confirm that a migration handles existing rows."}
  api:
    paths: ["api/"]
    exclude: ["api/testdata/"]
    severity: moderate
    checks:
      - {tag: review, check: "Keep every response field that clients read."}
  docs:
    paths: ["*.md"]
    severity: info
    checks:
      - {tag: review, check: "Follow the links."}
"""


def sealed_environment(home):
    """Everything that a test's processes may know about the machine."""
    home.mkdir(parents=True, exist_ok=True)
    (home / ".gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.com\n"
        "[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n"
    )
    return {
        "HOME": str(home),
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_EDITOR": "true",
    }


def wait_until(condition, what="the condition", seconds=60):
    """The limit only ends a hung test; it is not a claim about speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


class Sandbox:
    def __init__(self, root, env):
        self.root = Path(root)
        self.env = dict(env)
        self.home = Path(env["HOME"])

    @classmethod
    def create(cls, root, env):
        root.mkdir(parents=True)
        sandbox = cls(root, env)
        sandbox.git("init", "-q")
        return sandbox

    def run(self, *command, check=True, stdin="", cwd=".", env=None):
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.root / cwd,
            env=self.env | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )
        assert not (check and done.returncode), f"{command}\n{done.stdout}\n{done.stderr}"
        return done

    def git(self, *arguments, **options):
        return self.run("git", *arguments, **options)

    def watchtower(self, *arguments, **options):
        return self.run(WATCHTOWER, *arguments, **options)

    def json(self, *arguments, **options):
        return json.loads(self.watchtower(*arguments, "--json", **options).stdout)

    def write(self, name, content="", executable=False):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if executable:
            path.chmod(0o755)
        return path

    def stage(self, *names):
        """Change each file, or create it, and stage it."""
        for name in names:
            path = self.root / name
            self.write(name, (path.read_bytes() if path.exists() else b"") + b"change\n")
        self.git("--literal-pathspecs", "add", "--", *names)

    def commit(self, *names, message="Change", flags=(), **options):
        if names:
            self.stage(*names)
        return self.git("commit", "-q", "-m", message, *flags, **options)

    @property
    def repo(self):
        return Repo.at(self.root)

    @property
    def store(self):
        return Store(self.repo)

    @property
    def totals_path(self):
        return self.root / TOTALS_PATH

    def totals(self):
        """The stats file as it is on disk; None while there is none."""
        return json.loads(self.totals_path.read_bytes()) if self.totals_path.exists() else None
