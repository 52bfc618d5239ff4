"""Time and memory of `watchtower close --dry-run`, beside a bare orjson parse of the same lines.

A session with a checklist is one practice scenario and its catch, then ordinary red-to-green work.
It has the length and density of a real one: 160 steps of about 8 KB, mostly file contents.
"""

import random
import shutil
import sys
import uuid

import yaml

from tests.benchmarks.measure import cost, report, scratch_repository
from tests.lens.scenario_player import SCENARIOS, Session, encode, load_project
from tests.sandbox import WATCHTOWER

MEGABYTE = 10**6
BARE_PARSE = """
import orjson, pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob("*.jsonl"):
    for line in path.open("rb"):
        orjson.loads(line)
"""
PROJECT = load_project(SCENARIOS / "practice/toolshed-phoenix.yaml")
STEPS = 160


def source_file(chance):
    words = ["loan", "member", "branch", "items", "due_on", "hold", "fee", "Repo.all", '"state"']
    lines = (f"  {' '.join(chance.choices(words, k=6))}" for _ in range(chance.randint(20, 130)))
    return "\n".join(lines)


def ordinary_work(chance):
    """One task, from the request through a red test to a commit."""
    file, test = (f"{folder}/shed/part{chance.randrange(20)}.ex" for folder in ("lib", "test"))
    draft, final = (source_file(chance)[:400] for _ in range(2))
    return [
        {"user": "Let members see how many holds are ahead of theirs, wherever a hold is listed"},
        {"say": "I'll start with how holds are loaded, and where they are listed."},
        {"grep": "Holds.for_member", "out": source_file(chance)[:600]},
        *({"read": name, "out": source_file(chance)} for name in (file, test, "lib/shed.ex")),
        {"think": "The position is not stored, so it has to be counted for each hold."},
        {"edit": file, "old": "  # queries", "new": draft},
        {"bash": f"mix test {test} 2>&1 | tail", "out": "4 tests, 1 failure", "fail": True},
        {"say": "The count is wrong, because it includes holds that were cancelled."},
        {"read": file, "out": source_file(chance)},
        {"edit": file, "old": draft, "new": final},
        {"bash": f"mix test {test} 2>&1 | tail", "out": "4 tests, 0 failures"},
        {"bash": "git status --short && git diff", "out": source_file(chance)},
        {"commit": "Show the place in the queue"},
        {"say": "Each hold now shows its place in the queue."},
    ]


def one_session(root, with_checklist):
    chance = random.Random(1)
    steps = list(PROJECT["scenarios"][0]["steps"]) if with_checklist else []
    while len(steps) < STEPS:
        steps += ordinary_work(chance)
    session = Session(PROJECT["dimensions"], root, "speed")
    for step in steps:
        session.play([step])
        details = {"originalFile": source_file(chance), "lines": source_file(chance).split("\n")}
        session.records[None][-1]["toolUseResult"] = details
    return session.id, b"".join(map(encode, session.records[None]))


def write_sessions(folder, sample, count, megabytes):
    """`count` transcripts that each repeat `sample`, under fresh ids, until they are that large."""
    identity, text = sample
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number in range(count):
        name = str(uuid.UUID(int=number, version=4))
        with (folder / f"{name}.jsonl").open("wb") as file:
            while file.tell() < megabytes * MEGABYTE:
                fresh = b"%x-%x" % (number, file.tell())
                copy = text.replace(identity.encode(), name.encode())
                file.write(copy.replace(b"toolu_", fresh).replace(b'uuid":"', b'uuid":"' + fresh))


def main():
    with scratch_repository() as sandbox:
        sandbox.write("qa-dimensions.yaml", yaml.safe_dump({"dimensions": PROJECT["dimensions"]}))
        folder = sandbox.home / "transcripts"

        def close(rounds=3):
            return cost(sandbox, WATCHTOWER, "close", "--dry-run", "--json", folder, rounds=rounds)

        for label, with_checklist in (("no checklist", False), ("a checklist", True)):
            sample = one_session(sandbox.root, with_checklist)
            write_sessions(folder, sample, count=300, megabytes=1)
            bare, ours = cost(sandbox, sys.executable, "-c", BARE_PARSE, folder, rounds=3), close()
            ratio = f"{ours.seconds / bare.seconds:.2f}× a bare parse ({ours})"
            report(f"close, 300 sessions with {label}", ratio)

        write_sessions(folder, sample, count=1, megabytes=100)
        short = close()
        write_sessions(folder, sample, count=1, megabytes=1000)
        long = close(rounds=1)
        report("close, one 100 MB transcript", short)
        report("close, one 1 GB transcript", long)
        report("close, ten times the length", f"{long.seconds / short.seconds:.1f}× the time")


if __name__ == "__main__":
    main()
