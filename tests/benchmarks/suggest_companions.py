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
from watchtower.history.suggest import Drafter
from watchtower.history.texts import TextSearch


def held_and_touched(repo):
    line = repo.text("rev-list", "--first-parent", "HEAD").split()
    cut = line[len(line) // 3]
    drafts = Drafter(repo, read_past(repo, cut, 10_000)).suggest(Checklist({}), 10)
    companions = [one.dimension for one in drafts if one.dimension.unless_changed]
    later = list(history.commits(repo, ["HEAD", f"^{cut}"]))
    held = touched = 0
    for dimension in companions:
        alone = Checklist({dimension.name: dimension})
        commits = [one for one in later if alone.reachable_names(one.paths)]
        if dimension.contains:
            holding = TextSearch(repo, [dimension]).find([one.sha for one in commits])
            commits = [one for one in commits if holding.get(one.sha)]
        touched += len(commits)
        held += sum(not alone.fired_names(one.paths) for one in commits)
    return len(companions), held, touched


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
