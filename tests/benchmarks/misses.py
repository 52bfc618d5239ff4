"""`misses` beside the `git blame` calls that it makes, and `replay` beside `git log -G`.

python -m tests.benchmarks.misses [CLONE]   without a clone, on 5,000 generated commits
"""

import json
import os
import random
import shlex
import sys
from pathlib import Path

from tests.benchmarks.measure import cost, report, scratch_repository
from tests.sandbox import WATCHTOWER

COMMITS = 5_000
FILES, LINES = 100, 200
TEXT = "return"


def generate(sandbox):
    chance, stream = random.Random(1), []
    files = [[f"value_{f}_{n} = compute({n})" for n in range(LINES)] for f in range(FILES)]
    for number in range(COMMITS):
        changed = chance.sample(range(FILES), 2) if number else range(FILES)
        verb = "Fix" if chance.random() < 0.1 else "Change"
        stream.append(
            f"commit refs/heads/main\ncommitter T <t@example.com> {10**9 + number * 3600} +0000"
        )
        stream.append(f"data <<END\n{verb} the value in ticket {number}\nEND")
        for file in changed:
            line = f"{chance.choice((TEXT, 'yield', 'print'))}(compute({number}))"
            files[file][chance.randrange(LINES)] = line
            stream += [f"M 644 inline src/module_{file}.py\ndata <<END", *files[file], "END"]
    sandbox.git("fast-import", "--quiet", stdin="\n".join(stream) + "\n")


def blame_calls(trace):
    started = (json.loads(line) for line in trace.read_text().splitlines() if '"argv"' in line)
    return [one["argv"] for one in started if one["event"] == "start" and "blame" in one["argv"]]


def timed(action):
    """Wall seconds, and the CPU seconds of the processes that it ran."""
    before = os.times()
    action()
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])


def compare(label, ours, reference, theirs):
    report(reference, f"{theirs[0]:.1f} s, {theirs[1]:.1f} s of CPU")
    report(label, f"{ours[0] / theirs[0]:.2f}× the time, {ours[1] / theirs[1]:.2f}× the CPU")


def measure_misses(sandbox):
    trace = sandbox.home / "trace.jsonl"
    ours = timed(lambda: sandbox.watchtower("misses", env={"GIT_TRACE2_EVENT": str(trace)}))
    calls = blame_calls(trace)
    script = "".join(f"{shlex.join(call)} >/dev/null\n" for call in calls)
    blames = timed(lambda: sandbox.run("sh", stdin=script, check=False))
    compare("misses", ours, f"{len(calls):,} git blame calls, one after another", blames)
    report("misses, again", cost(sandbox, WATCHTOWER, "misses"))


def measure_contains(sandbox):
    entry = {"paths": ["**"], "contains": [TEXT], "severity": "info", "checks": ["Look."]}
    sandbox.write("draft.yaml", json.dumps({"dimensions": {"text": entry}}))
    search = ("git", "log", "--no-merges", "--format=%H", f"-G{TEXT}")
    replay = (WATCHTOWER, "replay", "--checklist", "draft.yaml", "--json")
    output = []
    gits = timed(lambda: output.append(sandbox.run(*search).stdout))
    ours = timed(lambda: output.append(sandbox.run(*replay).stdout))
    found, fires = len(output[0].split()), json.loads(output[1])["dimensions"]["text"]["fires"]
    compare(f"replay, {fires:,} fires", ours, f"git log -G, {found:,} commits", gits)


def main():
    with scratch_repository() as sandbox:
        if sys.argv[1:]:
            sandbox.git("fetch", "-q", Path(sys.argv[1]).resolve(), "HEAD")
            sandbox.git("update-ref", "HEAD", "FETCH_HEAD")
        else:
            generate(sandbox)
        measure_misses(sandbox)
        measure_contains(sandbox)


if __name__ == "__main__":
    main()
