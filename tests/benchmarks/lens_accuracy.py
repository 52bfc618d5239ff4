"""Precision and recall of `watchtower close` on each folder of labelled scenarios.

A catch is right when its session, dimension and check all match a label. Name scenario files to
score only those; `--errors` lists what was wrong, missed or left pending.
"""

import argparse
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from tests.benchmarks.measure import report, scratch_repository
from tests.lens.scenario_player import SCENARIOS, Session, load_project, quote


@dataclass
class Score:
    """Sets of (scenario, dimension, check)."""

    labelled: set = field(default_factory=set)
    catches: set = field(default_factory=set)
    pending: set = field(default_factory=set)

    def add_project(self, file):
        project = load_project(file)
        dimensions, names = project["dimensions"], {}
        with scratch_repository() as sandbox:
            sandbox.write("qa-dimensions.yaml", yaml.safe_dump({"dimensions": dimensions}))
            transcripts = sandbox.home / "transcripts"
            for scenario in project["scenarios"]:
                session = Session(dimensions, sandbox.root, scenario["id"]).play(scenario["steps"])
                session.save(transcripts)
                name = names[session.id] = f"{scenario['id']} ({scenario['kind']})"
                for label in scenario["catches"]:
                    check = dimensions[label["dimension"]]["checks"][label["check"]]
                    self.labelled.add((name, label["dimension"], quote(check)))
            results = sandbox.json("close", "--dry-run", transcripts)["sessions"]
        for result in results:
            name = names[result["session_id"]]
            self.catches |= {(name, c["dimension"], c["check"]) for c in result["catches"]}
            self.pending |= {(name, c["dimension"], c["check"]) for c in result["pending"]}

    def figures(self):
        right, labelled = len(self.catches & self.labelled), len(self.labelled)
        seen = len((self.catches | self.pending) & self.labelled)
        return {
            "precision": share(right, len(self.catches)),
            "recall": share(right, labelled),
            "recall with pending": share(seen, labelled),
            "pending per true catch": share(len(self.pending), labelled),
        }

    def errors(self):
        return {
            "wrong": self.catches - self.labelled,
            "missed": self.labelled - self.catches - self.pending,
            "pending, true": self.pending & self.labelled,
            "pending, false": self.pending - self.labelled,
        }


def share(part, whole):
    return f"{part / max(1, whole):.2f} ({part} of {whole})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    scores = {}
    for file in arguments.files or sorted(SCENARIOS.glob("*/*.yaml")):
        scores.setdefault(file.resolve().parent.name, Score()).add_project(file)
    for folder, score in scores.items():
        for label, figure in score.figures().items():
            report(f"lens, {folder} scenarios, {label}", figure)
        for label, catches in score.errors().items() if arguments.errors else ():
            for catch in sorted(catches):
                report(label, "  ".join(catch))


if __name__ == "__main__":
    main()
