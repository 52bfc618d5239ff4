"""Rewrites the census's `weights.yaml` and `phrasing.txt` from the grades and practice audits.

The held-out audits are never read.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from tests.census.tuning import corpus
from watchtower.census import mining, phrasing, scope, scoring
from watchtower.census.ranking import Surroundings

# About how often an audit chose a passage of each grade.
CHANCE_BY_GRADE = (0.02, 0.12, 0.4, 0.85)
AUDIT_SHARE = 0.4  # of the target, where a passage was both graded and audited
UNGRADED_WEIGHT = 0.7
# How far each kind of weight is expected to stray from zero. Looser phrases learn repositories.
MEASURE_SPREAD, PHRASE_SPREAD, REPOSITORY_SPREAD = 1.0, 0.8, 0.5
FEWEST_REPOSITORIES = 6  # that use a phrase
SMALLEST_HUNDREDTHS = 8
EVEN_ODDS = 4.0  # the score of a passage that an audit is as likely to choose as not
# Added to the fitted weights. The first two favour evidence that a report can name; the rest keep a
# few places for what no reader of the code would meet. On practice audits left out of the fit, they
# cost about a point by lines and nothing by commit.
LEANINGS = {
    "evidence in comment": 0.25,
    "code with a stake": 0.2,
    "setting commit": 0.35,
    "activity under commit": 0.4,
    "setting design document": 1.4,
    "setting configuration": 0.4,
    "setting manual": 0.4,
}
# Too rare to fit.
BY_HAND = {"copied file": -4.0, "setting lints": 3.0, "setting naming": 1.0}


class Example(NamedTuple):
    text: str
    measures: dict
    target: float
    weight: float


def examples(labelled, clones):
    repo = labelled.clone(clones)
    whole, mined = scope.select(repo, ""), mining.Mined()
    passages = list(mining.passages(repo, whole.sources + whole.documents, mined))
    passages += mined.history.messages(repo, whole)
    surroundings, found = Surroundings(mined, whole), {}
    for passage in passages:
        if label := target_and_weight(labelled, passage):
            reading = scoring.read(passage)
            measures = scoring.measure(passage, reading.cues, reading.signs)
            measures |= surroundings.measure(passage, surroundings.candidate(reading).reach)
            found.setdefault(passage.text, Example(passage.text, measures, *label))
    return list(found.values())


def target_and_weight(labelled, passage):
    grade = labelled.grade(passage)
    if not labelled.decisions:
        return None if grade is None else (CHANCE_BY_GRADE[grade], 1)
    chosen = any(decision.is_shown_by(passage) for decision in labelled.decisions)
    if grade is None:
        return chosen, UNGRADED_WEIGHT
    return AUDIT_SHARE * chosen + (1 - AUDIT_SHARE) * CHANCE_BY_GRADE[grade], 1


def fit(repositories):
    """Weights for measures and for phrases, from each repository's examples."""
    users = Counter()
    for found in repositories:
        users.update({p for one in found for bag, _ in phrasing.bags(one.text) for p in bag})
    rows = [
        {("repository", number): REPOSITORY_SPREAD}
        | {("measure", name): MEASURE_SPREAD * value for name, value in one.measures.items()}
        | {
            ("phrase", phrase): PHRASE_SPREAD * share
            for bag, share in phrasing.bags(one.text)
            for phrase in sorted(bag)
            if users[phrase] >= FEWEST_REPOSITORIES
        }
        for number, found in enumerate(repositories)
        for one in found
    ]
    targets, weights = np.array([one[2:] for found in repositories for one in found]).T
    measures, phrases = {}, {}
    for (kind, name), weight in logistic_regression(rows, targets, weights).items():
        if kind == "measure":
            shift = EVEN_ODDS * name.startswith("setting ")  # each passage has one setting
            measures[name] = round(weight * MEASURE_SPREAD + shift + LEANINGS.get(name, 0), 2)
        elif kind == "phrase" and abs(weight * PHRASE_SPREAD) * 100 >= SMALLEST_HUNDREDTHS:
            phrases[name] = round(weight * PHRASE_SPREAD * 100)
    return measures | BY_HAND, phrases


def logistic_regression(rows, targets, weights):
    """With an L2 penalty of 1, and targets that are chances."""
    columns = {}
    indices = [columns.setdefault(key, len(columns)) for row in rows for key in row]
    values = [float(value) for row in rows for value in row.values()]
    matrix = sparse.csr_array((values, indices, np.cumsum([0, *map(len, rows)])))

    def loss_and_slope(coefficients):
        odds = matrix @ coefficients
        loss = weights @ (np.logaddexp(0, odds) - targets * odds) + coefficients @ coefficients / 2
        return loss, (weights * (expit(odds) - targets)) @ matrix + coefficients

    best = minimize(loss_and_slope, np.zeros(len(columns)), jac=True, method="L-BFGS-B")
    return dict(zip(columns, best.x.tolist(), strict=True))


def write(measures, phrases):
    folder, origin = Path(scoring.__file__).parent, "# Written by tests/census/tuning/fit.py.\n"
    (folder / "weights.yaml").write_text(
        f"# What each measure of `features.py` adds to a score.\n{origin}\n"
        + "".join(f"{name}: {weight}\n" for name, weight in sorted(measures.items()))
    )
    (folder / "phrasing.txt").write_text(
        f"# A weight in hundredths, then a word or two without their endings.\n{origin}"
        + "".join(f"{weight} {phrase}\n" for phrase, weight in sorted(phrases.items()))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    gather = partial(examples, clones=parser.parse_args().clones)
    with ProcessPoolExecutor() as pool:
        write(*fit(list(pool.map(gather, corpus.load("grades", "practice")))))


if __name__ == "__main__":
    main()
