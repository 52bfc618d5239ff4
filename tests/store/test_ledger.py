"""Reading block by block gives what reading the whole file would."""

import tempfile
from pathlib import Path
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from watchtower.store import events, ledger
from watchtower.store.ledger import Ledger

IDS = [events.digest(number) for number in range(30)]
BATCHES = st.lists(st.sampled_from(IDS), max_size=30)


@settings(max_examples=60)
@given(BATCHES, BATCHES, st.sampled_from([7, 200, 2**20]))
def test_each_id_is_read_once_wherever_the_blocks_end(first, second, block_bytes):
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(ledger, "_BLOCK_BYTES", block_bytes),
    ):
        file = Ledger(Path(folder, "ledger.jsonl"))
        file.append(events.run("", [], identity, commit=f"c{identity}") for identity in first)
        middle = file.snapshot().end
        with file.path.open("ab") as torn:
            torn.write(b'{"v":1,"id":"torn","commit":"torn"')
        file.append(events.run("", [], identity, commit=f"c{identity}") for identity in second)
        snapshot, once = file.snapshot(), list(dict.fromkeys(first + second))
        assert [event["id"] for event in snapshot.events()] == once
        assert [event["id"] for event in snapshot.events(middle.offset)] == once[len(set(first)) :]
        assert snapshot.holds(middle) and snapshot.known_ids(IDS) == set(once)
        commits = snapshot.known_commits(["torn", *(f"c{identity}" for identity in IDS)])
        assert commits == {f"c{identity}" for identity in once}
