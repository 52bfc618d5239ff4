"""Every fact that this clone has made or fetched, each once, with the runs already added up.

It only grows, so evidence outlives a ref that is later deleted or rewritten.
"""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from itertools import islice
from pathlib import Path

import orjson

from watchtower import VERSION
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.store.events import digest
from watchtower.store.ledger import Snapshot
from watchtower.team.facts import FIELDS, Fact
from watchtower.team.outgoing import Translator, Vocabulary

FILE_NAME = "pool-v1.sqlite"
RUNS = ""  # stands where a dimension's name would, for the count of runs
NOTED = ""  # stands where a version would, for the count of runs whose checks were noted
LATEST = ""  # stands where a remote would, for the translator that last fed the pool

_READER = digest(VERSION, *FIELDS)  # another reader may understand more of a ref
_SUMMED = ("run", "amend")
_FACTS_AT_ONCE = 5000
_SCHEMA = """
CREATE TABLE IF NOT EXISTS facts (id TEXT PRIMARY KEY, summed INT, body BLOB) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS unsummed ON facts (summed) WHERE summed = 0;
CREATE TABLE IF NOT EXISTS sums (name TEXT, day TEXT, n INT, PRIMARY KEY (name, day)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS shown (name TEXT, day TEXT, n INT, PRIMARY KEY (name, day));
CREATE TABLE IF NOT EXISTS tips (ref TEXT PRIMARY KEY, tip TEXT, release TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS works (work TEXT, backfilled INT, id TEXT,
    PRIMARY KEY (work, backfilled, id)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS backfills ON works (backfilled) WHERE backfilled = 1;
CREATE TABLE IF NOT EXISTS translators (name TEXT PRIMARY KEY,
    tip TEXT, release TEXT, state BLOB);
"""
# Backfilled runs whose work another clone counted under another hash.
_REPEATED_WORK = """
SELECT body FROM works AS one JOIN facts USING (id) WHERE one.backfilled = 1 AND EXISTS (
    SELECT 1 FROM works WHERE work = one.work AND (backfilled, id) < (one.backfilled, one.id))
"""


class Sums:
    def __init__(self) -> None:
        self.fires: Counter[tuple[str, str]] = Counter()  # by dimension, or RUNS, and day
        self.shown: Counter[tuple[str, str]] = Counter()  # to people, by version and day

    def add(self, run: Fact, times: int) -> None:
        day = run["day"]
        self.fires[RUNS, day] += times * (run["type"] == "run")
        for name in run["fired"]:
            self.fires[name, day] += times
        self.shown[NOTED, ""] += times * ("noted" in run)
        for version in run.get("shown", ()):
            self.shown[version, day] += times

    def tables(self) -> Iterable[tuple[str, Counter[tuple[str, str]]]]:
        return ("sums", self.fires), ("shown", self.shown)


class Pool:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._unsaved = Sums()

    def add(self, facts: Iterable[Fact]) -> int:
        """How many of `facts` were new."""
        return sum(map(self._merge, _in_batches(facts)))

    def passing(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        """Adds `facts` while the caller reads them."""
        for batch in _in_batches(facts):
            self._merge(batch)
            yield from batch

    def commit(self) -> None:
        for table, counts in self._unsaved.tables():
            self._database.executemany(
                f"INSERT INTO {table} VALUES (?, ?, ?) "
                "ON CONFLICT (name, day) DO UPDATE SET n = n + excluded.n",
                [(*cell, count) for cell, count in counts.items()],
            )
        self._database.commit()

    def sums(self) -> Sums:
        sums = deepcopy(self._unsaved)
        for table, counts in sums.tables():
            for name, day, count in self._database.execute(f"SELECT name, day, n FROM {table}"):
                counts[name, day] += count
        for (body,) in self._database.execute(_REPEATED_WORK):
            sums.add(orjson.loads(body), -1)
        return sums

    def unsummed(self) -> Iterator[Fact]:
        rows = self._database.execute("SELECT body FROM facts WHERE summed = 0 ORDER BY id")
        return (orjson.loads(body) for (body,) in rows)

    def tips(self) -> dict[str, str]:
        """How far this release has read each ref."""
        return dict(
            self._database.execute("SELECT ref, tip FROM tips WHERE release = ?", [_READER])
        )

    def note_tip(self, ref: str, tip: str) -> None:
        self._database.execute("INSERT OR REPLACE INTO tips VALUES (?, ?, ?)", (ref, tip, _READER))

    def translator(
        self, name: str, ledger: Snapshot, words: Vocabulary, tip: str = ""
    ) -> Translator | None:
        """The one whose facts reach to `tip`, if it can go on.

        A pickle is safe here: whoever can write to the git directory can already write hooks.
        """
        query = "SELECT state FROM translators WHERE name = ? AND tip = ? AND release = ?"
        for (state,) in self._database.execute(query, [name, tip, _READER]):
            with suppress(Exception):  # a damaged pickle can raise anything
                translator: Translator = pickle.loads(state)
                return translator if translator.can_resume(ledger, words) else None
        return None

    def save_translator(self, name: str, translator: Translator, tip: str = "") -> None:
        row = name, tip, _READER, pickle.dumps(translator)
        self._database.execute("INSERT OR REPLACE INTO translators VALUES (?, ?, ?, ?)", row)

    def _merge(self, facts: list[Fact]) -> int:
        wanted = orjson.dumps([fact["id"] for fact in facts]).decode()
        query = "SELECT body FROM facts WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._database.execute(query, [wanted])
        held = {fact["id"]: fact for fact in (orjson.loads(body) for (body,) in rows)}
        chosen: dict[str, Fact] = {}
        for fact in facts:
            rival = chosen.get(fact["id"]) or held.get(fact["id"])
            if rival is None or _rank(fact) < _rank(rival):
                chosen[fact["id"]] = fact
        replaced = [held[identity] for identity in chosen if identity in held]
        for group, times, statement in (
            (replaced, -1, "DELETE FROM works WHERE work = ? AND backfilled = ? AND id = ?"),
            (chosen.values(), 1, "INSERT OR IGNORE INTO works VALUES (?, ?, ?)"),
        ):
            runs = [fact for fact in group if fact["type"] in _SUMMED]
            for run in runs:
                self._unsaved.add(run, times)
            works = ((r["work"], r.get("backfilled", False), r["id"]) for r in runs if "work" in r)
            self._database.executemany(statement, works)
        self._database.executemany(
            "INSERT OR REPLACE INTO facts VALUES (?, ?, ?)",
            ((key, fact["type"] in _SUMMED, orjson.dumps(fact)) for key, fact in chosen.items()),
        )
        return len(chosen) - len(replaced)


def _in_batches(facts: Iterable[Fact]) -> Iterator[list[Fact]]:
    facts = iter(facts)
    return iter(lambda: list(islice(facts, _FACTS_AT_ONCE)), [])


def _rank(fact: Fact) -> tuple[bool, int, bytes]:
    """Two clones can describe one commit differently. Every clone keeps the lowest-ranked."""
    return "backfilled" in fact, -len(fact), orjson.dumps(fact)


def folder_of(repo: Repo) -> Path:
    return repo.data_dir / "team"


@contextmanager
def opened(folder: Path, keep: bool = False) -> Iterator[Pool]:
    """One transaction, which is undone unless `keep`. A pool that does not exist is empty."""
    path = folder / FILE_NAME
    try:
        place = path if keep or path.exists() else ":memory:"
        with closing(sqlite3.connect(place, timeout=60)) as database:
            database.executescript(_SCHEMA)
            database.execute("PRAGMA cache_size = -48000")  # KB; ids arrive in no order
            database.execute("BEGIN IMMEDIATE")
            yield (pool := Pool(database))
            if keep:
                pool.commit()
    except sqlite3.Error as error:
        raise WatchtowerError(
            f"cannot use {path} ({error}); if it is damaged, delete it and run `watchtower sync`"
        ) from None
