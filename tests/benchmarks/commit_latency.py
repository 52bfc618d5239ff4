"""Time that each tool adds to `git commit`, and ours with a long ledger or rule files.

Every tool matches the changed path against globs, prints a check, and has a post-commit hook.
The tools take turns, so that noise falls on all alike. They must be on PATH.
"""

import shutil
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.ledgers import checklist_of, fill_ledger
from tests.benchmarks.measure import report, scratch_repository, seconds
from tests.sandbox import WATCHTOWER

ROUNDS = 21
SETTLE_SECONDS = 0.8  # lets our detached process end before the next tool is timed
FRAMEWORK = """\
repos:
- repo: local
  hooks:
  - {id: a, name: a, language: system, entry: echo Look at area, files: ^src/, verbose: true,
     stages: [pre-commit]}
  - {id: b, name: b, language: system, entry: "true", always_run: true, stages: [post-commit]}
"""
LEFTHOOK = """\
pre-commit: {commands: {a: {glob: "src/*", run: echo Look at area}}}
post-commit: {commands: {b: {run: "true"}}}
"""
BOTH = ["install", "-t", "pre-commit", "-t", "post-commit"]
OURS = "qa-dimensions.yaml", checklist_of(20), [WATCHTOWER, "init", "--no-daemon"]
LONG_LEDGER = "watchtower, 100,000 events"
RULE_FILES = "watchtower, 50 rule files"
NESTED = "watchtower, 50 rule files, ten of them found by `**/AGENTS.md`"
EDITED = "watchtower, 50 rule files, one just edited"
CONTAINS = "watchtower, with `contains`"
INCLUDING = OURS[0], 'include: [".claude/rules/**/*.md", "**/AGENTS.md"]', OURS[2]
TOOLS = {
    "none": ("unused", "", ["true"]),
    "watchtower": OURS,
    LONG_LEDGER: OURS,
    RULE_FILES: (OURS[0], 'include: [".claude/rules/**/*.md"]', OURS[2]),
    NESTED: INCLUDING,
    EDITED: INCLUDING,
    CONTAINS: (
        OURS[0],
        OURS[1].replace("    severity", "    contains: change\n    severity"),
        OURS[2],
    ),
    "prek": (".pre-commit-config.yaml", FRAMEWORK, ["prek", *BOTH]),
    "lefthook": ("lefthook.yml", LEFTHOOK, ["lefthook", "install"]),
    "pre-commit": (".pre-commit-config.yaml", FRAMEWORK, ["pre-commit", *BOTH]),
}


def native_lefthook_folders():
    """PyPI's `lefthook` is a Python launcher, which would flatter us; time the program itself."""
    prefix = Path(shutil.which("lefthook")).resolve().parents[1]
    return [str(p.parent) for p in prefix.glob("lib/*/site-packages/lefthook/bin/*/lefthook")]


def write_rule_files(repo, nested):
    """Each has 15 checks."""
    checks = "".join(f"- Look at area {n}, and at each `caller_{n}()` of it.\n" for n in range(15))
    for n in range(50 - nested):
        paths = f"paths: ['src/f{n}.py', '**/area{n}/**', '*.ext{n}']"
        repo.write(f".claude/rules/{n}.md", f"---\n{paths}\n---\n{checks}")
    for n in range(nested):
        repo.write(f"packages/{n}/AGENTS.md", checks)


def prepare(repo, tool):
    name, config, install = TOOLS[tool]
    repo.env["PATH"] = ":".join([*native_lefthook_folders(), repo.env["PATH"]])
    for number in range(300):
        repo.write(f"src/f{number}.py")
    # In every repository, so that git's own work is the same in all.
    write_rule_files(repo, nested=10 if tool in (NESTED, EDITED) else 0)
    repo.write(name, config)
    repo.git("add", ".")
    repo.commit()
    repo.run(*install)
    if tool == LONG_LEDGER:
        fill_ledger(repo, 100_000)
    return repo


def time_commit(repo, tool):
    repo.stage("src/f1.py")
    if tool == EDITED:
        repo.stage(".claude/rules/0.md")
    outputs = []
    elapsed = seconds(lambda: outputs.append(repo.commit()))
    assert tool == "none" or "Look at area" in outputs[0].stdout + outputs[0].stderr, tool
    time.sleep(SETTLE_SECONDS if tool.startswith("watchtower") else 0)
    return elapsed * 1000


def main():
    with ExitStack() as stack:
        repos = {tool: prepare(stack.enter_context(scratch_repository()), tool) for tool in TOOLS}
        rounds = [{tool: time_commit(repos[tool], tool) for tool in TOOLS} for _ in range(ROUNDS)]
    median = {tool: statistics.median(one[tool] for one in rounds) for tool in TOOLS}
    added = {tool: median[tool] - median["none"] for tool in TOOLS if tool != "none"}
    fastest_peer = min(added["prek"], added["lefthook"])
    for tool, milliseconds in added.items():
        report(f"added by {tool}", f"{milliseconds:.0f} ms, {milliseconds / fastest_peer:.2f}×")


if __name__ == "__main__":
    main()
