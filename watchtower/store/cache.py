"""Tallies up to a cursor, so that a long ledger is not replayed for every command."""

import io
import pickle
from contextlib import suppress
from pathlib import Path

from watchtower import VERSION
from watchtower.files import write_atomically
from watchtower.store.ledger import Cursor, Snapshot
from watchtower.store.tallies import Tallies

_LAYOUT = VERSION, list(Tallies.__annotations__)


class TallyCache:
    """A pickle is safe here: whoever can write to the git directory can already write hooks."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def tallies_at(self, ledger: Snapshot, stop: Cursor) -> Tallies:
        cursor, tallies = self._load(ledger, stop)
        return tallies.apply_all(ledger.events(cursor.offset, stop.offset))

    def reaches(self, cursor: Cursor) -> bool:
        with suppress(Exception), self.path.open("rb") as file:
            return bool(pickle.load(file) == (_LAYOUT, cursor))
        return False

    def save(self, cursor: Cursor, tallies: Tallies) -> None:
        content = io.BytesIO()
        for part in ((_LAYOUT, cursor), tallies):
            pickle.dump(part, content)
        write_atomically(self.path, content.getvalue())

    def _load(self, ledger: Snapshot, stop: Cursor) -> tuple[Cursor, Tallies]:
        # A damaged pickle can raise anything, and the ledger has it all.
        with suppress(Exception), self.path.open("rb") as file:
            layout, cursor = pickle.load(file)
            if layout == _LAYOUT and cursor.offset <= stop.offset and ledger.holds(cursor):
                return cursor, pickle.load(file)
        return Cursor(), Tallies()
