"""Every fact that a sync has brought, each once, with its runs and fires already added up.

It only grows, so evidence outlives a ref that is later deleted or rewritten.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from watchtower import VERSION
from watchtower.errors import WatchtowerError
from watchtower.team.facts import Fact

FILE_NAME = "pool-v1.sqlite"
RUNS = ""  # stands where a dimension's name would, for the count of runs

_SUMMED = ("run", "amend")
_SCHEMA = """
CREATE TABLE IF NOT EXISTS facts (id TEXT PRIMARY KEY, summed INT, body BLOB) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS unsummed ON facts (summed) WHERE summed = 0;
CREATE TABLE IF NOT EXISTS sums (name TEXT, day TEXT, n INT, PRIMARY KEY (name, day)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS tips (ref TEXT PRIMARY KEY, tip TEXT, release TEXT) WITHOUT ROWID;
"""

Sums = defaultdict[tuple[str, str], int]  # by dimension and day


@dataclass
class Union:
    sums: Sums
    others: dict[str, Fact] = field(default_factory=dict)  # by id

    def add(self, fact: Fact, times: int = 1) -> None:
        """-1 times takes it out again."""
        kind = fact["type"]
        if kind in _SUMMED:
            day = fact["day"]
            self.sums[RUNS, day] += times * (kind == "run")
            for name in fact["fired"]:
                self.sums[name, day] += times
        elif times > 0:
            self.others[fact["id"]] = fact
        else:
            self.others.pop(fact["id"], None)


class Pool:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._unsaved_sums: Sums = defaultdict(int)

    def add(self, facts: Iterable[Fact]) -> int:
        """How many of `facts` were new."""
        rows, new = self._merge(facts, Union(self._unsaved_sums))
        self._database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)
        return new

    def save_sums(self) -> None:
        self._database.executemany(
            "INSERT INTO sums VALUES (?, ?, ?) "
            "ON CONFLICT (name, day) DO UPDATE SET n = n + excluded.n",
            [(*cell, count) for cell, count in self._unsaved_sums.items()],
        )

    def union_with(self, facts: Iterable[Fact]) -> Union:
        """What the pool would hold with `facts`, which are not stored."""
        union = Union(self._unsaved_sums.copy())
        for name, day, count in self._database.execute("SELECT name, day, n FROM sums"):
            union.sums[name, day] += count
        for identity, body in self._database.execute("SELECT id, body FROM facts WHERE summed = 0"):
            union.others[identity] = orjson.loads(body)
        self._merge(facts, union)
        return union

    def tips(self) -> dict[str, str]:
        """How far this release has read each ref. A later one may understand more of it."""
        return dict(
            self._database.execute("SELECT ref, tip FROM tips WHERE release = ?", [VERSION])
        )

    def note_tip(self, ref: str, tip: str) -> None:
        self._database.execute("INSERT OR REPLACE INTO tips VALUES (?, ?, ?)", (ref, tip, VERSION))

    def _merge(
        self, facts: Iterable[Fact], union: Union
    ) -> tuple[list[tuple[str, int, bytes]], int]:
        """Apply `facts` to `union`; give the rows that would change, and how many are new.

        Two clones can tell one commit differently, around midnight say. The telling that sorts
        first is kept, so that every clone keeps the same one.
        """
        facts = list(facts)
        wanted = orjson.dumps([fact["id"] for fact in facts]).decode()
        query = "SELECT id, body FROM facts WHERE id IN (SELECT value FROM json_each(?))"
        held: dict[str, bytes] = dict(self._database.execute(query, [wanted]))
        known, rows = len(held), {}
        for fact in facts:
            identity, body = fact["id"], orjson.dumps(fact)
            if identity in held:
                if held[identity] <= body:
                    continue
                union.add(orjson.loads(held[identity]), -1)
            union.add(fact)
            held[identity] = body
            rows[identity] = identity, int(fact["type"] in _SUMMED), body
        return list(rows.values()), len(held) - known


@contextmanager
def opened(folder: Path, writing: bool = False) -> Iterator[Pool]:
    """One transaction. A reader of a pool that does not exist gets an empty one."""
    path = folder / FILE_NAME
    try:
        place = path if writing or path.exists() else ":memory:"
        with closing(sqlite3.connect(place, timeout=60)) as database, database:
            database.executescript(_SCHEMA)
            database.execute("PRAGMA cache_size = -64000")  # KB; ids arrive in no order
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield (pool := Pool(database))
            pool.save_sums()
    except sqlite3.Error as error:
        raise WatchtowerError(
            f"cannot use {path} ({error}); if it is damaged, delete it and run `watchtower sync`"
        ) from None
