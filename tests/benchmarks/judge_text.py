"""How much text the judge would be sent for each labelled scenario, instructions included."""

import statistics

import yaml

from tests.benchmarks.measure import report, scratch_repository
from tests.lens.scenario_player import SCENARIOS, Session, load_project
from watchtower.checklist.load import load
from watchtower.judge.choice import for_command
from watchtower.lens.close import Closer
from watchtower.lens.questions import INSTRUCTIONS, SCHEMA, open_questions
from watchtower.transcripts.sessions import find_sessions


def characters_by_session(file):
    project, judge = load_project(file), for_command(None)
    with scratch_repository() as sandbox:
        sandbox.write("qa-dimensions.yaml", yaml.safe_dump({"dimensions": project["dimensions"]}))
        closer = Closer(sandbox.store, load(sandbox.root), dry_run=True)
        for scenario in project["scenarios"]:
            session = Session(project["dimensions"], sandbox.root, scenario["id"])
            path = session.play(scenario["steps"]).save(sandbox.home)
            questions = open_questions(closer.record(find_sessions([path])))
            yield sum(len(judge.preview(INSTRUCTIONS, one.material, SCHEMA)) for one in questions)


def main():
    sizes = [size for file in SCENARIOS.glob("*/*.yaml") for size in characters_by_session(file)]
    sent = [size for size in sizes if size]
    report("sessions for which the judge is asked", f"{len(sent)} of {len(sizes)}")
    report("characters sent for such a session, median", f"{statistics.median(sent):.0f}")
    report("characters sent for such a session, most", max(sent))


if __name__ == "__main__":
    main()
