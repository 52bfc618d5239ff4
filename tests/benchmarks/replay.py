"""`replay` beside `git log --name-only`, `suggest` and `init`, on 100,000 commits."""

import random

from tests.audit.evidence import checklist, dimension
from tests.benchmarks.measure import cost, report, scratch_repository
from tests.history.building import gits_count, import_history
from tests.sandbox import WATCHTOWER

COMMITS = 100_000
AREAS = 40
FOLDERS = ("api", "auth", "core", "migrations", "tests", "ui", "util", "workers")


def commits(chance):
    for number in range(COMMITS):
        area = chance.randrange(AREAS)
        paths = {
            f"area{area}/{chance.choice(FOLDERS)}/module_{chance.randrange(30)}.py"
            for _ in range(chance.randint(1, 4))
        }
        yield f"{chance.choice(('Add', 'Change', 'Fix'))} the thing in ticket {number}", paths


def main():
    globs = {f"area{n}": f"area{n}/core/**" for n in range(AREAS)}
    globs |= {name: f"**/{name}/**" for name in ("api", "auth", "migrations")}
    with scratch_repository() as sandbox:
        import_history(sandbox, commits(random.Random(1)))
        dimensions = (dimension(name, paths=[glob]) for name, glob in globs.items())
        sandbox.write("qa-dimensions.yaml", checklist(*dimensions))
        fires = sandbox.json("replay")["dimensions"]["area0"]["fires"]
        assert fires == gits_count(sandbox, globs["area0"])

        git = cost(sandbox, "git", "log", "--name-only", rounds=3)
        start_up = cost(sandbox, WATCHTOWER, "replay", "--last", "1", rounds=3)
        replay = cost(sandbox, WATCHTOWER, "replay", rounds=3)
        report(f"git log --name-only, {COMMITS:,} commits", git)
        report(f"replay, {COMMITS:,} commits and {len(globs)} dimensions", replay)
        report("replay, start-up", start_up)
        ratio = (replay.seconds - start_up.seconds) / git.seconds
        report("replay less start-up, against git log", f"{ratio:.2f}×")
        report(f"suggest, {COMMITS:,} commits", cost(sandbox, WATCHTOWER, "suggest", "-n", COMMITS))
        (sandbox.root / "qa-dimensions.yaml").unlink()
        report("init, with a starter", cost(sandbox, WATCHTOWER, "init", "--no-daemon"))


if __name__ == "__main__":
    main()
