"""False catches in sessions that are shown a checklist from another project, which they ignore.

    python -m tests.benchmarks.lens_false_catches [FOLDER]

FOLDER holds transcripts of any real work that never saw a checklist, the longer the better.
Without it, each project's practice recordings are joined into one long session.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from tests.benchmarks.measure import report
from tests.lens import labelled
from watchtower.transcripts.sessions import find_sessions


def sessions_in(folder):
    for session in find_sessions([folder]):
        steps = list(session.steps())
        root = Path(next((step.cwd for step in steps if step.cwd), "/"))
        yield labelled.Labelled(session.id, "", None, steps, root=root)


def joined_recordings():
    recordings = labelled.recordings(labelled.RECORDINGS / "practice")
    for _, (first, *others) in groupby(recordings, key=lambda session: session.project):
        yield replace(first, steps=[step for one in (first, *others) for step in one.steps])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--draws", type=int, default=2, help="checklists to try in each place")
    parser.add_argument("--errors", action="store_true", help="list the false catches")
    arguments = parser.parse_args()
    runs = [
        (every_path, placement, seed)
        for every_path in (False, True)
        for placement in labelled.PLACEMENTS
        for seed in range(1, arguments.draws + 1)  # the fit draws with 0
    ]
    counts, total = Counter(), 0
    for session in sessions_in(arguments.folder) if arguments.folder else joined_recordings():
        total += 1
        for every_path, placement, seed in runs:
            planted = labelled.with_unrelated_checklist(session, placement, seed, every_path)
            for finding in planted.read().findings:
                counts[every_path, placement, seed, finding.certain] += 1
                if finding.certain and arguments.errors:
                    report(planted.name, f"{finding.check}  {finding.note}")
    for every_path, paths in ((False, "its own paths"), (True, "every path")):
        for certain, state in ((True, "recorded"), (False, "pending")):
            found = [counts[(*run, certain)] for run in runs if run[0] == every_path]
            figure = f"{sum(found) / len(found):.1f} a run, at worst {max(found)}"
            report(f"lens, {total} sessions, unrelated checklist for {paths}, {state}", figure)


if __name__ == "__main__":
    main()
