"""The lens on whole projects. It was fitted to these, so this only guards the floor."""

import json
import tracemalloc
from dataclasses import replace
from itertools import islice

import numpy
import pytest

from tests.benchmarks.lens_accuracy import Score
from tests.lens import fit, labelled
from tests.lens.inference.stories import COMMIT, OTHER_WORK, RUN_CATCH, SCHEMA, caught
from watchtower.lens.inference import model, reading, reverts


def test_practice_scenarios_meet_the_targets():
    score = Score.of(labelled.scenarios("practice"))
    right = len(score.recorded & score.labelled)
    assert right >= 0.92 * len(score.recorded) and right >= 0.75 * len(score.labelled)


def test_practice_recordings_meet_the_targets():
    sessions = list(labelled.recordings(labelled.RECORDINGS / "practice"))
    score = Score.of(sessions)
    right = len(score.recorded & score.labelled)
    assert right >= 0.88 * len(score.recorded) and right >= 0.8 * len(score.labelled)
    assert len(score.pending - score.labelled) < len(sessions) / 3
    hidden = Score.of(session.without_sign_offs() for session in sessions)
    assert len((hidden.recorded | hidden.pending) & hidden.labelled) >= 0.6 * len(hidden.labelled)


def test_the_fit_computes_the_same_chances_as_the_lens():
    sessions = list(islice(labelled.scenarios("practice"), 20))
    weights = json.loads(fit.WEIGHTS.read_bytes())
    table = fit.Table({"some": (sessions, 1)})
    assert [list(one) for one in weights.values()] == table.names
    expected = [
        chance * stands
        for session in sessions
        for rows in fit.episodes_of(session)
        for (_, stands, *_), chance in zip(rows, model.chances([r[-1] for r in rows]), strict=True)
    ]
    flat = numpy.array([weight for one in weights.values() for weight in one.values()])
    assert table.chances(flat)[0] == pytest.approx(expected)


def test_memory_does_not_grow_with_the_session(play, lens, monkeypatch):
    monkeypatch.setattr(reverts, "_MOST_COMMITS", 10)
    monkeypatch.setattr(reading, "_BATCH", 40)
    monkeypatch.setattr(reading, "_MOST_REMEMBERED", 30)
    steps = play([*RUN_CATCH, COMMIT, *OTHER_WORK, {"bash": "git revert HEAD"}, *RUN_CATCH])

    def peak(rounds):
        endless = (replace(step, output=step.output + " " * 999) for step in steps * rounds)
        tracemalloc.start()
        try:
            assert caught(lens(endless)) == [SCHEMA]
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(60) < 1.3 * peak(25)
