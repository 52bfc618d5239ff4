"""How long an agent waits for `after-edit` in a repository of 50,000 files, beside a commit's hook.

The cases take turns, so that noise falls on all alike.
"""

import json
import statistics
import time
from functools import partial

from tests.benchmarks.commit_latency import SETTLE_SECONDS
from tests.benchmarks.measure import report, scratch_repository, seconds
from tests.hook.agent import Agent
from tests.sandbox import CHECKLIST

FILES = 50_000
ROUNDS = 21
RUNNER = ("sh", ".git/watchtower/hooks/run")


def one_round(sandbox, number):
    agent = Agent(sandbox, str(number)).start()

    def hook(tool, name=None, **arguments):
        if name:
            sandbox.write(name, f"{number} {tool} {len(taken)}")
        payload = agent.talk.payload(tool_name=tool, tool_input=arguments, duration_ms=50)
        return seconds(lambda: sandbox.run(*RUNNER, "after-edit", stdin=payload))

    taken = {}
    taken["after an edit tool, showing checks"] = hook("Edit", "a.sql", file_path="a.sql")
    taken["after an edit tool, nothing new to show"] = hook("Edit", "a.sql", file_path="a.sql")
    taken["after a command that only reads"] = hook("Bash", command="grep -r x . | head")
    taken["after a command that wrote"] = hook("Bash", "a.sql", command="python change.py")
    taken["git status"] = seconds(
        lambda: sandbox.git("--no-optional-locks", "status", "-z", "-uall")
    )
    sandbox.git("add", "a.sql")
    unshown = {"CLAUDE_CODE_SESSION_ID": f"committing-{number}"}
    for name in ("pre-commit", "post-commit"):
        taken[f"{name}, in an agent's session"] = seconds(
            partial(sandbox.run, *RUNNER, name, env=unshown)
        )
    time.sleep(SETTLE_SECONDS)
    return taken


def main():
    for files in (300, FILES):
        with scratch_repository() as sandbox:
            sandbox.write("qa-dimensions.yaml", CHECKLIST)
            for number in range(files):
                sandbox.write(f"src/{number // 100}/{number}.json", json.dumps(number % 100))
            sandbox.git("add", ".")
            sandbox.commit()
            sandbox.watchtower("init", "--no-daemon")
            rounds = [one_round(sandbox, number) for number in range(ROUNDS)]
        for case in rounds[0]:
            median = statistics.median(taken[case] for taken in rounds)
            report(f"{files:,} files, {case}", f"{median * 1000:.0f} ms")


if __name__ == "__main__":
    main()
