from pathlib import Path

import pytest
import yaml

from tests.lens.scenario_player import Session
from tests.sandbox import CHECKLIST
from watchtower.checklist.load import parse
from watchtower.lens.inference.reading import read_session
from watchtower.transcripts.sessions import find_sessions

ROOT = Path("/home/dev/shop")


@pytest.fixture
def play(tmp_path):
    """Scenario steps, as the adapter reads them back from a transcript."""

    def play(steps, root=ROOT, dimensions=None):
        dimensions = dimensions or yaml.safe_load(CHECKLIST)["dimensions"]
        transcript = Session(dimensions, root, str(root)).play(steps).save(tmp_path / "transcripts")
        return list(find_sessions([transcript])[0].steps())

    return play


@pytest.fixture
def lens():
    def lens(steps, noted=(), roots=(ROOT,), checklist=CHECKLIST, changes=()):
        return read_session(iter(steps), parse(checklist.encode()), roots, noted, changes)

    return lens


@pytest.fixture
def read(play, lens):
    return lambda *steps, **options: lens(play(steps), **options)
