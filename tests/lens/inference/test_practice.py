"""The lens on whole projects. These are the ones it was tuned on, so this only guards the floor."""

import tracemalloc
from dataclasses import replace

import yaml

from tests.lens.inference.stories import COMMIT, OTHER_WORK, RUN_CATCH, SCHEMA, caught
from tests.lens.scenario_player import SCENARIOS, load_project, quote


def test_practice_scenarios_meet_the_targets(play, lens, tmp_path):
    labelled, certain, doubtful = set(), set(), set()
    for file in SCENARIOS.glob("practice/*.yaml"):
        project = load_project(file)
        dimensions = project["dimensions"]
        checklist = yaml.safe_dump({"dimensions": dimensions})
        for scenario in project["scenarios"]:
            name, root = scenario["id"], tmp_path / scenario["id"]
            steps = play(scenario["steps"], root, dimensions)
            for finding in lens(steps, roots=[root], checklist=checklist).findings:
                (certain if finding.certain else doubtful).add((name, finding.check))
            for label in scenario["catches"]:
                labelled.add(
                    (name, quote(dimensions[label["dimension"]]["checks"][label["check"]]))
                )
    assert len(certain & labelled) >= 0.92 * len(certain)
    assert len(certain & labelled) >= 0.75 * len(labelled)
    assert len((certain | doubtful) & labelled) >= 0.92 * len(labelled)
    assert len(doubtful) <= 0.7 * len(labelled)


def test_memory_does_not_grow_with_the_session(play, lens):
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
    assert peak(240) < 1.3 * peak(120)
