"""`misses` beside the `git blame` calls that it makes, and `replay` beside `git log -G`.

python -m tests.benchmarks.misses [CLONE]   without a clone, on 5,000 generated commits
"""

import json
import random
import shlex
import sys
from pathlib import Path

from tests.benchmarks.measure import cost, report, scratch_repository, seconds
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


def measure_misses(sandbox):
    trace = sandbox.home / "trace.jsonl"
    first = seconds(lambda: sandbox.watchtower("misses", env={"GIT_TRACE2_EVENT": str(trace)}))
    calls = blame_calls(trace)
    script = "".join(f"{shlex.join(call)} >/dev/null\n" for call in calls)
    blames = seconds(lambda: sandbox.run("sh", stdin=script, check=False))
    report(f"its {len(calls):,} git blame calls, one after another", f"{blames:.1f} s")
    report(f"misses, {COMMITS:,} commits", f"{first:.1f} s, {first / blames:.2f}×")
    report("misses, again", cost(sandbox, WATCHTOWER, "misses"))


def measure_contains(sandbox):
    entry = {"paths": ["**"], "contains": [TEXT], "severity": "info", "checks": ["Look."]}
    sandbox.write("draft.yaml", json.dumps({"dimensions": {"text": entry}}))
    search = ("git", "log", "--no-merges", "--format=%H", f"-G{TEXT}")
    replay = (WATCHTOWER, "replay", "--checklist", "draft.yaml", "--json")
    fires = json.loads(sandbox.run(*replay).stdout)["dimensions"]["text"]["fires"]
    found = len(sandbox.run(*search).stdout.split())
    gits, ours = (cost(sandbox, *command, rounds=3) for command in (search, replay))
    report(f"git log -G, {found:,} commits found", gits)
    report(f"replay with contains, {fires:,} fires", f"{ours}, {ours.seconds / gits.seconds:.2f}×")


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
