"""Whether companions drafted from the first two thirds of a history hold in the last third.

python -m tests.benchmarks.suggest_companions CLONE...
"""

import sys
from pathlib import Path

from tests.benchmarks.measure import report
from watchtower.checklist.model import Checklist
from watchtower.git import history
from watchtower.git.repo import Repo
from watchtower.history.past import read_past
from watchtower.history.suggest import suggest


def held_and_touched(repo):
    line = repo.text("rev-list", "--first-parent", "HEAD").split()
    cut = line[len(line) // 3]
    drafts = suggest(repo, read_past(repo, cut, 10_000), Checklist({}), 10)
    companions = Checklist({one.dimension.name: one.dimension for one in drafts if not one.fixes})
    touched = fired = 0
    for commit in history.commits(repo, ["HEAD", f"^{cut}"]):
        touched += len(companions.reachable_names(commit.paths))
        fired += len(companions.fired_names(commit.paths))
    return len(companions.dimensions), touched - fired, touched


def main():
    rows = {Path(one).name: held_and_touched(Repo.at(Path(one))) for one in sys.argv[1:]}
    if not rows:
        report("companions", "not measured; name some clones")
        return
    rows["all"] = tuple(map(sum, zip(*rows.values(), strict=True)))
    for name, (drafted, held, touched) in rows.items():
        report(name, f"{drafted} held in {held} of {touched} commits ({held / (touched or 1):.0%})")


if __name__ == "__main__":
    main()
