import json
import tracemalloc

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transcripts.writing import zstd
from watchtower.transcripts.records import LINE_LIMIT, records

WHOLE = b'{"type":"user","message":{"content":[{"type":"text","text":"a {\\"b\\":1}"}]},"n":1}'


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.jsonl"):
        (tmp_path / name).write_bytes(content)
        return list(records(tmp_path / name))

    return read


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"n":1}{"n":2}\n{"n":3}', [1, 2, 3]),
        (b'\xef\xbb\xbf{"n":1}\r\n\r\n{"n":2}\r\n', [1, 2]),
        (b'{"n":"a\\ud83d"}\n', ["a?"]),
        (b'{"n":"a\xff"}\n', ["a\ufffd"]),
        (b'{"n":NaN}\n', [None]),
        ('{"n":"a\u2028b"}\n'.encode(), ["a\u2028b"]),
        (b'\0\0\0{"n":1}\0\0\n', [1]),
        (b'[1]\n"text"\nnull\nnot json\n{"n":1}\n{"n":', [1]),
        (b'{"a":' * 50_000 + b'\n{"n":1}\n', [1]),
        (b'{"' * 500_000 + b'\n{"n":1}\n', [1]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_every_whole_record_is_read(read, content, expected):
    assert [record["n"] for record in read(content)] == expected


def test_a_record_survives_a_torn_one_before_it_wherever_the_tear_is(read):
    for cut in range(len(WHOLE)):
        found = read(WHOLE[:cut] + WHOLE + b"\n")
        assert [record for record in found if "n" in record] == [json.loads(WHOLE)], cut


@given(st.lists(st.sampled_from([*(bytes([c]) for c in b'{}[]",:\\\n1\xff'), b"\\ud83d", b'"a"'])))
def test_whatever_is_read_can_be_stored(read, pieces):
    found = read(b"".join(pieces) + b"\n" + WHOLE)
    assert found[-1] == json.loads(WHOLE)
    assert orjson.loads(orjson.dumps(found)) == found


def test_overlong_lines_are_skipped_with_one_warning_and_not_held(tmp_path, capsys):
    path = tmp_path / "t.jsonl"
    with path.open("wb") as file:
        for size in (LINE_LIMIT + 1, 5 * LINE_LIMIT):
            file.seek(size, 1)
            file.write(b'\n{"n":1}\n')
    tracemalloc.start()
    found = list(records(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == list(records(path)) == [{"n": 1}] * 2
    assert peak < 3 * LINE_LIMIT
    assert capsys.readouterr().err.count("over the limit of 16 MiB") == 1


def test_a_compressed_file_is_read_across_frames(read):
    frames = zstd.compress(b'{"n":1}\n') + zstd.compress(b'{"n":2}\n')
    assert read(frames, "t.jsonl.zst") == [{"n": 1}, {"n": 2}]


def test_a_damaged_compressed_file_gives_a_warning(read, capsys):
    assert read(b"not zstandard", "t.jsonl.zst") == []
    assert "intact" in capsys.readouterr().err
