"""`kill -9` at random moments in the hooks, the store and the daemon. Linux only.

Fails unless the totals were valid after every kill and every acknowledged event counts once.
"""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import yaml

from tests.benchmarks.measure import report, scratch_repository
from tests.lens.scenario_player import Session
from tests.sandbox import CHECKLIST, WATCHTOWER, wait_until
from watchtower.store import totals

RECORDER = """
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.store import Store
store = Store(Repo.current())
while True:
    event = events.run("2026-07-01T10:00:00Z", ["api"])
    store.record([event])
    print(event["id"], flush=True)
"""
ONE_CATCH = [
    {"user": "Add a column."},
    {"write": "a.sql", "content": "ALTER TABLE t ADD c INT NOT NUL;"},
    {"commit": "Add a column", "surfaces": ["data"]},
    {"say": "The checklist says to validate the schema."},
    {"bash": "make validate-schema", "out": "a.sql:1: syntax error at NUL", "fail": True},
    {"edit": "a.sql", "old": "NOT NUL;", "new": "NOT NULL;"},
    {"bash": "make validate-schema", "out": "ok"},
]


class Ordeal:
    def __init__(self, repo):
        self.repo, self.chance = repo, random.Random(0)
        self.kills = Counter()
        self.commits, self.records, self.sessions = [], [], 0
        repo.env["WATCHTOWER_IDLE_SECONDS"] = "0.1"
        repo.write("qa-dimensions.yaml", CHECKLIST)
        repo.watchtower("init", "--no-daemon")

    def start(self, *command):
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        return subprocess.Popen(command, cwd=self.repo.root, env=self.repo.env, **quiet)

    def running(self):
        """Every process under the scratch HOME, detached ones too."""
        mark, found = f"HOME={self.repo.home}\0".encode(), []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                found += [int(environment.parent.name)] * (mark in environment.read_bytes())
        return found

    def kill_everything(self, where, within):
        time.sleep(self.chance.uniform(0, within))
        self.kills[where] += bool(self.running())
        while pids := self.running():
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        if self.repo.totals_path.exists():
            totals.parse(self.repo.totals_path.read_bytes())

    def hooks(self):
        self.repo.stage("a.sql")
        git = self.start("git", "commit", "-qm", "Change")
        self.kill_everything("hooks", self.chance.choice([0.03, 0.3]))
        git.communicate()
        if git.returncode == 0:
            self.commits.append(self.repo.repo.resolve("HEAD"))
        for lock in (self.repo.root / ".git").rglob("*.lock"):
            if "watchtower" not in lock.parts:  # git's own, as it asks the user to do
                lock.unlink()

    def store(self):
        recorder = self.start(sys.executable, "-c", RECORDER)
        self.records.append(recorder.stdout.readline().strip())
        self.kill_everything("store", 0.03)
        self.records += recorder.communicate()[0].split("\n")[:-1]

    def daemon(self):
        self.sessions += 1
        dimensions = yaml.safe_load(CHECKLIST)["dimensions"]
        session = Session(dimensions, self.repo.root, f"crash {self.sessions}").play(ONE_CATCH)
        session.save(self.repo.home / ".claude/projects/repo")
        daemon = self.start(WATCHTOWER, "daemon", "run")
        self.kill_everything("daemon", 1.5)
        daemon.communicate()

    def verify(self):
        self.repo.watchtower("daemon", "start")
        try:
            wait_until(lambda: len(self.repo.json("catches")["catches"]) >= self.sessions)
        finally:
            self.repo.watchtower("daemon", "stop")
        status = self.repo.json("status")
        runs = [event for event in self.repo.store.ledger.snapshot().events() if "fired" in event]
        counted = Counter(event.get("commit", event["id"]) for event in runs)
        assert set(counted.values()) == {1}, "an event was counted twice"
        assert counted.keys() >= {*self.commits, *self.records}, "an acknowledged event was lost"
        history = self.repo.git("rev-list", "--all").stdout.split()
        assert all(event["commit"] in history for event in runs if "commit" in event)
        stored = self.repo.totals()
        assert stored["runs"] == status["runs"] == len(runs)
        assert sum(entry["fires"] for entry in stored["dimensions"].values()) == len(runs)
        assert len(stored["dimensions"]["data"]["catches"]) == self.sessions
        assert status["dimensions"]["data"]["shown"] == self.sessions


def survive(repo, **kills):
    ordeal = Ordeal(repo)
    while short := [where for where, wanted in kills.items() if ordeal.kills[where] < wanted]:
        getattr(ordeal, ordeal.chance.choice(short))()
    ordeal.verify()
    return ordeal


if __name__ == "__main__":
    with scratch_repository() as scratch:
        done = survive(scratch, hooks=200, store=200, daemon=100)
    report("kills", ", ".join(f"{count} in the {where}" for where, count in done.kills.items()))
    report(
        "each counted once",
        f"{len(done.commits)} commits, {len(done.records):,} records, {done.sessions} catches",
    )
