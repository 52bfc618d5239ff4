"""How long an agent waits for the Stop hook, in a short session and in a very long one."""

import json
import statistics
import sys

from tests.benchmarks.measure import report, scratch_repository, seconds
from tests.lens.scenario_player import encode
from tests.sandbox import CHECKLIST
from tests.transcripts.writing import Conversation

ROUNDS = 15
TURN = [
    {"read": "src/app.py", "out": "value = compute(value)\n" * 400},
    {"edit": "src/app.py", "old": "compute", "new": "calculate"},
    {"bash": "python scripts/generate.py", "out": "generated\n" * 50},
    {"say": "Renamed it."},
]


def add_turns(talk, count):
    talk.records[None].clear()
    talk.play(TURN * count)
    with talk.path.open("ab") as file:
        file.writelines(map(encode, talk.records[None]))


def milliseconds(samples):
    return f"{statistics.median(samples) * 1000:.0f} ms"


def measure(sandbox, command, turns):
    talk = Conversation(sandbox, str(turns)).turn({"user": "Go."})
    add_turns(talk, turns)
    size = f"{talk.path.stat().st_size / 1e6:.1f} MB"

    def stop():
        return seconds(lambda: sandbox.run("sh", "-c", command, stdin=talk.payload()))

    report(f"Stop hook, first sight of a {size} session", milliseconds([stop()]))
    later = [add_turns(talk, 1) or stop() for _ in range(ROUNDS)]
    report(f"Stop hook, each later turn of a {size} session", milliseconds(later))


def main():
    with scratch_repository() as sandbox:
        sandbox.write("qa-dimensions.yaml", CHECKLIST)
        sandbox.watchtower("init", "--no-daemon")
        settings = json.loads((sandbox.root / ".claude/settings.local.json").read_bytes())
        bare = [seconds(lambda: sandbox.run(sys.executable, "-c", "")) for _ in range(ROUNDS)]
        report("Stop hook, a bare Python start for comparison", milliseconds(bare))
        for turns in (10, 6000):
            measure(sandbox, settings["hooks"]["Stop"][0]["hooks"][0]["command"], turns)


if __name__ == "__main__":
    main()
