"""Sessions written where Claude Code keeps them, and the hook calls that go with them."""

import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import yaml

from tests.lens.scenario_player import Session
from tests.sandbox import CHECKLIST

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")

RECORDED = Path(__file__).with_name("recorded")
DIMENSIONS = yaml.safe_load(CHECKLIST)["dimensions"]

MIGRATION = "db/migrations/0002_status.sql"
FAULTY = "ALTER TABLE orders ADD COLUMN status text NOT NULL;"
FIXED = "ALTER TABLE orders ADD COLUMN status text NOT NULL DEFAULT 'open';"
REALISATION = (
    "The checklist asks whether the migration handles existing rows. It does not: the NOT NULL "
    "status column has no default, so it fails on existing rows. Fixing it."
)
SIGN_OFF = "Added.\n\nCaught-by: data/2 Existing orders had no status, so the migration would fail."
CATCH = [
    {"user": "Add a status column to orders."},
    {"write": MIGRATION, "content": FAULTY},
    {"commit": "Add order status", "surfaces": ["data"]},
    {"read": MIGRATION, "out": FAULTY},
    {"say": REALISATION},
    {"edit": MIGRATION, "old": FAULTY, "new": FIXED},
    {"commit": "Give existing orders a status", "surfaces": []},
    {"say": "Fixed and committed."},
]


class Conversation(Session):
    """A session in a `Sandbox`, saved after every `turn`."""

    def __init__(self, sandbox, seed="session", folder=None):
        super().__init__(DIMENSIONS, sandbox.root, seed)
        self.sandbox = sandbox
        self.folder = folder or sandbox.home / ".claude/projects/slug"
        self.path = self.folder / f"{self.id}.jsonl"

    def turn(self, *steps):
        self.play(steps).save(self.folder)
        return self

    def really_run(self, command, meanwhile=lambda: None):
        """Run a shell command, and record it with the times at which it ran."""
        call = self._call("Bash", {"command": command})
        self._stamp_last_record()
        self.sandbox.run("sh", "-c", command, check=False)
        meanwhile()
        self._result(call, "", False)
        self._stamp_last_record()
        return self.turn()

    def _stamp_last_record(self):
        self.records[None][-1]["timestamp"] = datetime.now(UTC).isoformat()

    def payload(self, **fields):
        given = {"session_id": self.id, "transcript_path": self.path, "cwd": self.repo}
        return json.dumps(given | fields, default=str)

    def hook(self, name, env=None, **fields):
        return self.sandbox.watchtower("hook", name, stdin=self.payload(**fields), env=env)


def recorded_catches(sandbox):
    """What the stats file on disk says, with no command run to bring it up to date."""
    dimensions = (sandbox.totals() or {}).get("dimensions", {})
    return dimensions.get("data", {}).get("catches", [])


def opencode_database(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "opencode.db")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript((RECORDED / "opencode.sql").read_text())
    return folder / "opencode.db"
