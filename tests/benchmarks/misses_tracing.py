"""How often a fix is traced to the commit that its author named, with that name hidden.

    python -m tests.benchmarks.misses_tracing CLONE...         score
    python -m tests.benchmarks.misses_tracing --fit CLONE...   write history/tracing.json

The weights were fitted on mpv, Meson, curl, Tailscale, Miniflux, Open vSwitch, Sway, fish, Podman,
util-linux, pytest and Sphinx, so score on other projects.
"""

import argparse
import json
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.measure import report
from watchtower.git import history
from watchtower.git.messages import is_bug_fix
from watchtower.git.repo import Repo
from watchtower.history import tracing
from watchtower.history.suspects import Clues

NAMES_A_COMMIT = re.compile(
    r"\b(?:fixes:?|regress\w* (?:from|in|since|by)|introduced (?:in|by|with)|broken (?:by|in|since)"
    r"|caused by)\s+(?:commit\s+)?([0-9a-f]{7,40})\b",
    re.IGNORECASE,
)
# The faulty commit's subject is often quoted after its hash, over more than one line.
HASH_AND_SUBJECT = re.compile(r"\b[0-9a-f]{7,40}\b(?:\s*\(.*?\)+(?=\W*$|[.,]))?", re.S | re.M)


class Case(NamedTuple):
    message: str
    faulty: str
    suspects: dict


def hidden(message):
    marked = HASH_AND_SUBJECT.sub("\0", message)
    subject, *body = marked.split("\n")
    return "\n".join([subject.partition("\0")[0], *(line for line in body if "\0" not in line)])


def mined_pairs(repo, most):
    """A seeded sample of the commits that name exactly one earlier commit as a bug's cause."""
    named = [
        (commit.sha, names.pop())
        for commit in history.commits(repo, ["HEAD"])
        if len(names := set(NAMES_A_COMMIT.findall(commit.message))) == 1
        and not commit.subject.lower().startswith("revert")
    ]
    random.Random(1).shuffle(named)
    pairs = []
    for fix, name in named:
        faulty = len(pairs) < most and repo.resolve(name)
        if faulty and not repo.run("merge-base", "--is-ancestor", faulty, fix).returncode:
            pairs.append((fix, faulty))
    return pairs


def cases_of(repo, most):
    tracer = tracing.Tracer(repo)

    def case(pair):
        fix = tracer.patch(pair[0])
        fix = fix._replace(message=hidden(fix.message))
        return Case(fix.message, pair[1], tracer.suspects(pair[0], fix))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(case, mined_pairs(repo, most)))


def fit(cases):
    """A softmax over each fix's suspects and "none of them", by Newton's method."""
    import numpy as np

    size = len(Clues._fields)
    weights = np.zeros(size)
    for _ in range(20):
        slope, curvature = weights.copy(), np.eye(size)  # a unit Gaussian prior
        for case in cases:
            rows = np.array([*case.suspects.values(), [0] * size], dtype=float)
            chances = np.exp(rows @ weights)
            chances /= chances.sum()
            mean = chances @ rows
            slope += mean - rows[[*case.suspects, case.faulty].index(case.faulty)]
            curvature += (rows.T * chances) @ rows - np.outer(mean, mean)
        weights -= np.linalg.solve(curvature, slope)
    return dict(zip(Clues._fields, weights.round(2).tolist(), strict=True))


def share(outcomes):
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / (len(outcomes) or 1):.0%})"


def score(label, cases):
    traces = [tracing.likeliest(case.suspects, tracing.weights()) for case in cases]
    right = [one.introduced_by == case.faulty for one, case in zip(traces, cases, strict=True)]
    sure = [hit for hit, one in zip(right, traces, strict=True) if one.sure]
    unsure = [hit for hit, one in zip(right, traces, strict=True) if not one.sure]
    newest = [c.faulty in c.suspects and c.suspects[c.faulty].newest_of_those for c in cases]
    report(
        label,
        f"right {share(right)}; when sure {share(sure)}; when not {share(unsure)}; "
        f"the newest commit of the changed lines {share(newest)}; "
        f"told as a fix {share([is_bug_fix(case.message) for case in cases])}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", nargs="*", type=Path)
    parser.add_argument("--most", type=int, default=100, help="fixes from each clone")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    cases = {clone.name: cases_of(Repo.at(clone), options.most) for clone in options.clones}
    every = [case for own in cases.values() for case in own]
    if not every:
        report("tracing", "not measured; name clones whose fixes name the faulty commit")
        return
    if options.fit:
        target = Path(tracing.__file__).with_suffix(".json")
        target.write_text(json.dumps(fit(every), indent=2) + "\n")
    for label, own in (cases | {"all": every}).items():
        score(label, own)


if __name__ == "__main__":
    main()
