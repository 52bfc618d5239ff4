"""The model-labelled audits and grades of public repositories, and the clones that they are about.

Labels only point into a repository, so its text stays there. A clone is `CLONES/owner+name`,
checked out at the labelled commit.
"""

import json
from pathlib import Path
from typing import NamedTuple

from watchtower.census.candidates import fingerprint
from watchtower.git.repo import Repo

HERE = Path(__file__).parent


class Decision(NamedTuple):
    file: str
    line: int
    line_end: int
    label: str
    visible_in: str
    why: str  # names the commit, where one shows the decision

    def is_on_lines_of(self, passage):
        if passage.file != self.file or not passage.line:
            return False
        return passage.line <= self.line_end and self.line <= passage.line_end

    def is_shown_by(self, passage):
        return passage.commit[:7] in self.why if passage.commit else self.is_on_lines_of(passage)


class Labelled(NamedTuple):
    repository: str
    commit: str
    decisions: list  # those that someone wrote down; empty if it was not audited
    grades: dict  # 0 to 3, by the start of a passage's fingerprint

    def grade(self, passage):
        return self.grades.get(fingerprint(passage)[:6])

    def clone(self, clones):
        root = clones / self.repository.replace("/", "+")
        if not root.is_dir() or Repo.at(root).resolve("HEAD") != self.commit:
            raise SystemExit(f"{root} must be a clone of {self.repository} at {self.commit}")
        return Repo.at(root)


def load(*names):
    """One entry for each repository in these label files."""
    merged = {}
    for name in names:
        for row in map(json.loads, (HERE / f"{name}.jsonl").read_text("utf-8").splitlines()):
            merged.setdefault((row["repository"], row["commit"]), {}).update(row)
    return [Labelled(*key, _decisions(row), _grades(row)) for key, row in merged.items()]


def _decisions(row):
    return [Decision(**one) for one in row.get("decisions", []) if one["visible_in"] != "code-only"]


def _grades(row):
    return {key: grade for grade, keys in enumerate(row.get("grades", [])) for key in keys.split()}
