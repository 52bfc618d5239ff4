"""Labelled sessions as steps, for the fit and the benchmarks: invented, recorded and planted."""

import json
import random
import re
import tempfile
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import yaml

from tests.lens.scenario_player import SCENARIOS, Session, checklist_text, load_project, quote
from watchtower.checklist.load import parse
from watchtower.checklist.model import Checklist
from watchtower.lens.inference.reading import read_session
from watchtower.transcripts.sessions import find_sessions
from watchtower.transcripts.steps import Kind, Step

RECORDINGS = Path(__file__).with_name("recordings")
ROOT = Path("/home/dev/project")
PLACEMENTS = ("after the first change", "in the middle", "at every commit", "after the first turn")
_SIGN_OFF = re.compile(r"(?im)^\W*(?:Caught|Raised)-by\b.*$")
_WRITES = re.compile(r"open\(|write_text|writeFile|sed -i|cat >")


@dataclass(frozen=True)
class Labelled:
    name: str
    project: str
    checklist: Checklist
    steps: list[Step]
    catches: set[str] = field(default_factory=set)  # quoted checks
    disputed: set[str] = field(default_factory=set)  # they count neither way
    raised: set[str] = field(default_factory=set)
    root: Path = ROOT

    def read(self):
        return read_session(self.steps, self.checklist, [self.root])

    def without_sign_offs(self):
        steps = [
            replace(step, text=_SIGN_OFF.sub("", step.text)) if step.kind is Kind.SAY else step
            for step in self.steps
        ]
        return replace(self, steps=steps)


def scenarios(folder):
    for file in sorted(SCENARIOS.glob(f"{folder}/*.yaml")):
        project = load_project(file)
        dimensions = project["dimensions"]
        checklist = _checklist(dimensions)
        for one in project["scenarios"]:
            with tempfile.TemporaryDirectory() as scratch:
                played = Session(dimensions, ROOT, one["id"]).play(one["steps"])
                steps = steps_of(played.save(Path(scratch)))
            checks = (dimensions[c["dimension"]]["checks"][c["check"]] for c in one["catches"])
            name = f"{one['id']} ({one['kind']})"
            yield Labelled(name, file.stem, checklist, steps, set(map(quote, checks)))


def recordings(folder):
    """Each `NAME/labels.json` below `folder`, with the transcript and checklist beside it."""
    for file in sorted(folder.glob("**/labels.json")):
        labels, session = json.loads(file.read_bytes()), file.parent
        groups = ({c["check"] for c in labels[key]} for key in ("catches", "disputed", "raised"))
        checklist = parse((session / "qa-dimensions.yaml").read_bytes())
        steps = steps_of(session / "session.jsonl")
        yield Labelled(session.name, session.name.partition("-")[0], checklist, steps, *groups)


def steps_of(transcript):
    return list(find_sessions([transcript])[0].steps())


def with_unrelated_checklist(session, placement, seed, every_path=True):
    """The session as if another project's checklist had been shown, and had made no difference.

    With `every_path`, its dimensions cover all files, so that their paths rule nothing out.
    """
    chance = random.Random(f"{session.name} {placement} {seed}")
    files = [file for file in sorted(SCENARIOS.glob("practice/*")) if file.stem != session.project]
    dimensions = _dimensions(chance.choice(files))
    if every_path:
        dimensions = {name: one | {"paths": ["**"]} for name, one in dimensions.items()}
    names = chance.sample(list(dimensions), chance.randint(1, min(3, len(dimensions))))
    text = checklist_text(dimensions, names)
    original = [
        replace(step, output="") if "severity:" in step.output else step
        for step in session.without_sign_offs().steps
        if "(severity:" not in step.text
    ]
    places, steps = _places(original, placement), []
    for index, step in enumerate(original):
        steps.append(step)
        if index in places:
            steps.append(Step(Kind.CONTEXT, f"shown-{index}", step.at, str(session.root), text))
    name = f"{session.name}, {placement}"
    return Labelled(name, session.project, _checklist(dimensions), steps, root=session.root)


def _places(steps, placement):
    edits = (n for n, s in enumerate(steps) if s.kind is Kind.EDIT or _WRITES.search(s.text))
    first = next(edits, len(steps))
    turn_ends = [n - 1 for n, step in enumerate(steps) if n > first and step.kind is Kind.USER]
    commits = [n for n, s in enumerate(steps) if s.kind is Kind.COMMAND and "git commit" in s.text]
    return [[first], [len(steps) // 2], commits, turn_ends[:1]][PLACEMENTS.index(placement)]


@cache
def _dimensions(file):
    return load_project(file)["dimensions"]


def _checklist(dimensions):
    return _parsed(yaml.dump({"dimensions": dimensions}, Dumper=yaml.CSafeDumper))


@cache
def _parsed(text):
    return parse(text.encode())
