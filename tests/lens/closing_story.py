"""One plain catch, told as a session that can be resumed, forked and closed."""

import copy
import json
import random
from dataclasses import replace

import yaml

from tests.lens.scenario_player import Session
from tests.sandbox import CHECKLIST
from watchtower.checklist.load import load
from watchtower.judge import choice
from watchtower.lens import close
from watchtower.transcripts.sessions import find_sessions

DAY = "2026-12-01"
CHECK = "[review] Confirm that a migration handles existing rows."
FILE = "db/migrations/007_status.sql"
BROKEN = "ALTER TABLE orders ADD COLUMN status text NOT NULL;"
MENDED = "ALTER TABLE orders ADD COLUMN status text NOT NULL DEFAULT 'new';"
DIAGNOSIS = (
    "That is a bug: the migration adds a NOT NULL status column with no default, so it fails on "
    "existing rows."
)

SHOWN = [
    {"user": "Add a status column to orders"},
    {"write": FILE, "content": BROKEN},
    {"commit": "Add order status", "surfaces": ["data"]},
]
EXPOSED = [
    {"say": "The checklist asks whether the migration handles existing rows. Let me check."},
    {"read": FILE, "out": BROKEN},
    {"say": DIAGNOSIS},
]
FIXED = [
    {"edit": FILE, "old": BROKEN, "new": MENDED},
    {"commit": "Give existing rows a default status"},
    {"say": "Fixed: existing rows now get a default status."},
]
CAUGHT = [*SHOWN, *EXPOSED, *FIXED]
REVERTED = [
    {"user": "Undo that last change, please."},
    {"edit": FILE, "old": MENDED, "new": BROKEN},
    {"say": "Reverted."},
]
SMALL_TALK = [{"user": "Which branch is this?"}, {"bash": "git branch", "out": "* main"}]


class Story:
    """A session in a `Sandbox`, saved under `folder` whenever it is closed."""

    def __init__(self, sandbox, steps, seed="story"):
        self.sandbox = sandbox
        self.folder = sandbox.home / ".claude/projects/shop"
        self.session = Session(yaml.safe_load(CHECKLIST)["dimensions"], sandbox.root, seed)
        self.session.play(steps)

    @property
    def id(self):
        return self.session.id

    def resume(self, steps):
        self.session.play(steps)
        return self

    def copy(self, folder):
        """The transcript as it is now, somewhere else."""
        other = copy.copy(self)
        other.session, other.folder = copy.deepcopy(self.session), self.sandbox.home / folder
        return other

    def fork(self, seed="fork"):
        """As the client does it: the same messages under a new session id."""
        other = self.copy(self.folder)
        session = other.session
        session.random, session.id = random.Random(seed), Session({}, None, f"id of {seed}").id
        session.records = {None: [r | {"sessionId": session.id} for r in session.records[None]]}
        return other

    def save(self):
        return self.session.save(self.folder)

    def close(self, dry_run=False):
        closer = close.Closer(self.sandbox.store, load(self.sandbox.root), dry_run)
        (closed,) = closer.close(find_sessions([self.save()]))
        return closed


def states(sandbox):
    return sorted(catch.state for catch in sandbox.store.peek().catches.values())


def ledger(sandbox):
    return sandbox.store.ledger.path.read_bytes()


def doubt_everything(monkeypatch):
    """Where the lens draws its line is tested elsewhere, and may move."""
    read_session = close.read_session

    def doubting(*arguments, **options):
        reading = read_session(*arguments, **options)
        episode = f"The checklist is shown.\nAgent: {DIAGNOSIS}"
        reading.findings = [replace(f, certain=False, episode=episode) for f in reading.findings]
        return reading

    monkeypatch.setattr(close, "read_session", doubting)


class ScriptedJudge:
    """A real program that keeps each prompt, and prints whatever it was last told to."""

    def __init__(self, sandbox):
        self._prompts, self._answer = sandbox.home / "prompts", sandbox.home / "answer"
        script = f"(cat; printf '\\0') >> '{self._prompts}'; cat '{self._answer}'"
        self.command = ["sh", "-c", script]
        self._sandbox = sandbox
        self._prompts.write_text("")

    def turn_on(self):
        choice.save(self._sandbox.repo, choice.Choice(on=True, command=self.command))
        return self

    def says(self, *answers):
        self._answer.write_text(json.dumps({"answers": answers}))
        return self

    def rambles(self):
        self._answer.write_text("It depends.")
        return self

    @property
    def prompts(self):
        return self._prompts.read_text().split("\0")[:-1]


YES = {"case": 1, "caught": True, "quote": "a NOT NULL status column with no default"}
NO = {"case": 1, "caught": False}
