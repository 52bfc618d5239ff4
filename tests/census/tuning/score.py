"""How many of each held-out audit's written-down decisions are in the census's top 30.

The audits are model-labelled and only point into public repositories. Each clone is
`CLONES/owner+name`, checked out at the labelled commit.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from tests.benchmarks.measure import report
from watchtower.census import audit, scope
from watchtower.git.repo import Repo

TOP = 30


def matches(decisions, top):
    """Counts by three tests, which differ in what a commit's finding can match."""
    counts = Counter(decisions=len(decisions))
    for one in decisions:
        in_file = [passage for passage in top if passage.file == one["file"]]
        on_lines = any(
            passage.line and passage.line <= one["line_end"] and one["line"] <= passage.line_end
            for passage in in_file
        )
        is_cited = any(passage.commit and passage.commit[:7] in one["why"] for passage in top)
        has_commit = one["visible_in"] == "commit" and any(passage.commit for passage in in_file)
        counts["by lines"] += on_lines
        counts["by commit"] += on_lines or is_cited
        counts["by file"] += on_lines or has_commit
    return counts


def score(labelled, clones):
    root = clones / labelled["repository"].replace("/", "+")
    if not root.is_dir() or (repo := Repo.at(root)).resolve("HEAD") != labelled["commit"]:
        raise SystemExit(f"{root} must be a clone at {labelled['commit']}")
    census = audit.take(repo, scope.select(repo, ""), 50, None, lambda items, _: items)
    written = [one for one in labelled["decisions"] if one["visible_in"] != "code-only"]
    return matches(written, [one.passage for one in census.candidates[:TOP]])


def figures(counts):
    whole = counts["decisions"]
    found = (f"{name} {n} ({n / whole:.0%})" for name, n in counts.items() if name != "decisions")
    return f"of {whole}: {', '.join(found)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    clones, total = parser.parse_args().clones, Counter()
    for line in Path(__file__).with_name("held-out.jsonl").read_text("utf-8").splitlines():
        counts = score(labelled := json.loads(line), clones)
        report(labelled["repository"], figures(counts))
        total.update(counts)
    report("all", figures(total))


if __name__ == "__main__":
    main()
