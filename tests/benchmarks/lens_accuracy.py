"""Precision and recall of the lens on labelled sessions, recorded and invented.

A catch is right when its session and check match a label; a disputed label counts neither way.
`--errors` lists what was wrong, missed or left pending in the practice sets.
"""

import argparse
from dataclasses import dataclass, field

from tests.benchmarks.measure import report
from tests.lens import labelled


@dataclass
class Score:
    """Sets of (session, check)."""

    sessions: int = 0
    labelled: set = field(default_factory=set)
    recorded: set = field(default_factory=set)
    pending: set = field(default_factory=set)

    @classmethod
    def of(cls, sessions):
        score = cls()
        for session in sessions:
            score.sessions += 1
            score.labelled |= {(session.name, check) for check in session.catches}
            for finding in session.read().findings:
                if finding.check not in session.disputed - session.catches:
                    group = score.recorded if finding.certain else score.pending
                    group.add((session.name, finding.check))
        return score

    def figures(self):
        right, catches = len(self.recorded & self.labelled), len(self.labelled)
        return {
            "precision": share(right, len(self.recorded)),
            "recall": share(right, catches),
            "with pending": share(right + len(self.pending & self.labelled), catches),
            "needless pending a session": share(len(self.pending - self.labelled), self.sessions),
        }

    def errors(self):
        return {
            "wrong": self.recorded - self.labelled,
            "missed": self.labelled - self.recorded - self.pending,
            "pending, true": self.pending & self.labelled,
            "pending, false": self.pending - self.labelled,
        }


def share(part, whole):
    return f"{part / max(1, whole):.2f} ({part} of {whole})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["held-out", "practice"])
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    for folder in arguments.sets:
        recorded = list(labelled.recordings(labelled.RECORDINGS / folder))
        groups = {
            "recordings": recorded,
            "recordings, sign-offs hidden": [one.without_sign_offs() for one in recorded],
            "scenarios": labelled.scenarios(folder),
        }
        for name, sessions in groups.items():
            score = Score.of(sessions)
            figures = ", ".join(f"{label} {figure}" for label, figure in score.figures().items())
            report(f"lens, {folder} {name}", figures)
            listed = score.errors() if arguments.errors and folder == "practice" else {}
            for label, catches in listed.items():
                for catch in sorted(catches):
                    report(label, "  ".join(catch))


if __name__ == "__main__":
    main()
