"""Whatever happens around it, the store counts each acknowledged event once."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from watchtower import files
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.store import Store

AT = "2026-07-01T10:00:00Z"
WRITER = """
from watchtower.git.repo import Repo
from watchtower.store import events
from watchtower.store.store import Store
store = Store(Repo.current(), patience=60)
for _ in range(200):
    store.record([events.run("2026-07-01T10:00:00Z", ["data"])])
"""


def test_eight_writers_keep_1600_and_a_reader_never_sees_an_invalid_file(project):
    command = [sys.executable, "-c", WRITER]
    writers = [subprocess.Popen(command, cwd=project.root) for _ in range(8)]
    seen = [0]
    for writer in writers:
        while writer.poll() is None:
            seen.append((project.totals() or {"runs": 0})["runs"])
            with suppress(subprocess.TimeoutExpired):
                writer.wait(0.002)
    assert [writer.returncode for writer in writers] == [0] * 8
    assert seen == sorted(seen)
    assert project.totals()["runs"] == project.totals()["dimensions"]["data"]["fires"] == 1600


class Crash(BaseException):
    pass


class World:
    """A store, the things that can happen to it, and the count that it must end with."""

    def __init__(self, root):
        self.store = Store(Repo(root, root / ".git", root / ".git", {}), warn=lambda _: None)
        self.runs = 0
        self.last = []

    def append(self):
        self.last = [events.run(AT, ["data"])]
        self.store.ledger.append(self.last)
        self.runs += 1

    def update_totals(self):
        self.store.tallies()

    def repeat_an_event(self):
        self.store.ledger.append(self.last)

    def tear_a_line(self):
        self.store.ledger.path.parent.mkdir(parents=True, exist_ok=True)
        with self.store.ledger.path.open("ab") as file:
            file.write(b'{"v":1,"id":"torn","type":"run","at":"20')

    def crash_before_the_totals(self, survived=0):
        outcomes = iter([files.write_atomically] * survived)

        def write(*arguments):
            if not (real := next(outcomes, None)):
                raise Crash
            real(*arguments)

        with mock.patch("watchtower.store.store.write_atomically", write), suppress(Crash):
            self.update_totals()

    def crash_after_the_totals(self):
        self.crash_before_the_totals(survived=1)

    def another_writer_counts(self, keeps_cursor=True):
        if self.store.totals_path.exists():
            totals = json.loads(self.store.totals_path.read_bytes())
            totals["runs"] += 1
            totals["dimensions"].setdefault("data", {"fires": 0})["fires"] += 1
            if not keeps_cursor:
                totals.pop("watchtower", None)
            self.store.totals_path.write_text(json.dumps(totals))
            self.runs += 1

    def a_careless_writer_counts(self):
        self.append()
        self.update_totals()
        self.another_writer_counts(keeps_cursor=False)

    def another_writer_counts_while_we_wait_for_the_lock(self):
        def lock_late(*arguments):
            self.another_writer_counts()
            return files.locked(*arguments)

        self.append()
        with mock.patch("watchtower.store.store.locked", lock_late):
            self.update_totals()

    def lose_the_totals(self):
        self.update_totals()  # another writer's counts are safe once they have been seen
        self.store.totals_path.unlink(missing_ok=True)

    def damage_the_cache(self):
        with suppress(FileNotFoundError):
            (self.store.repo.data_dir / "tallies.cache").write_bytes(b"\x80damaged")


happenings = st.sampled_from([name for name in vars(World) if not name.startswith("_")])


@settings(max_examples=150)
@given(st.lists(happenings, max_size=14))
def test_any_sequence_of_mishaps_ends_exact(sequence):
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder))
        for happening in ["append", *sequence]:
            getattr(world, happening)()
            assert world.store.peek().runs == world.runs
        world.update_totals()
        totals = json.loads(world.store.totals_path.read_bytes())
        assert totals["runs"] == totals["dimensions"]["data"]["fires"] == world.runs
        world.lose_the_totals()
        world.damage_the_cache()
        assert world.store.tallies().runs == world.runs
