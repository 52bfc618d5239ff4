"""How many of each audit's written-down decisions are in the census's top 30."""

import argparse
import random
from collections import Counter
from pathlib import Path

from tests.benchmarks.measure import report
from tests.census.tuning import corpus
from watchtower.census import audit, mining, scope

TOP, DRAWS = 30, 200


def matches(decisions, top):
    """Counts by three tests, which differ in what a finding without lines can match."""
    counts = Counter(decisions=len(decisions))
    commit_files = {passage.file for passage in top if passage.commit}
    for one in decisions:
        on_lines = any(map(one.is_on_lines_of, top))
        counts["by lines"] += on_lines
        counts["by commit"] += any(map(one.is_shown_by, top))
        counts["by file"] += on_lines or (one.visible_in == "commit" and one.file in commit_files)
    return counts


def by_chance(decisions, comments):
    chance = random.Random(0)
    draws = (chance.sample(comments, min(TOP, len(comments))) for _ in range(DRAWS))
    return sum(matches(decisions, draw)["by lines"] for draw in draws) / DRAWS


def score(labelled, clones):
    repo = labelled.clone(clones)
    whole = scope.select(repo, "")
    census = audit.take(repo, whole, 50, None, lambda items, _: items)
    counts = matches(labelled.decisions, [one.passage for one in census.candidates[:TOP]])
    comments = list(mining.passages(repo, whole.sources, mining.Mined()))
    counts["random comments"] = by_chance(labelled.decisions, comments)
    return counts


def figures(counts):
    whole = counts["decisions"]
    found = (
        f"{name} {n:.0f} ({n / whole:.0%})" for name, n in counts.items() if name != "decisions"
    )
    return f"of {whole}: {', '.join(found)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audits", choices=["practice", "held-out"])
    parser.add_argument("clones", type=Path)
    arguments, total = parser.parse_args(), Counter()
    for labelled in corpus.load(arguments.audits):
        counts = score(labelled, arguments.clones)
        report(labelled.repository, figures(counts))
        total.update(counts)
    report("all", figures(total))


if __name__ == "__main__":
    main()
