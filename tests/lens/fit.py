"""Fits the lens's weights to the practice sessions, and writes `weights.json`.

    python -m tests.lens.fit [--folds 5]

A label says that a check caught something in a session, not in which episode. So the fit raises
the chance that any of the session's episodes is that catch. `--folds` writes nothing, and scores
each group of projects with weights fitted to the others.
"""

import argparse
import json
import zlib
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from tests.lens import labelled
from watchtower.lens.inference import candidates
from watchtower.lens.inference.checks import ShownChecks
from watchtower.lens.inference.model import Features
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.timeline import Timeline

WEIGHTS = Path(str(files("watchtower.lens.inference"))) / "weights.json"
PENALTY = 0.08  # on the square of each weight
LABEL_NOISE = 0.001


def practice_sets():
    """Each set by name, with how much one of its sessions counts."""
    invented = list(labelled.scenarios("practice"))
    recorded = [
        one.without_sign_offs() for one in labelled.recordings(labelled.RECORDINGS / "practice")
    ]
    unrelated = [
        labelled.with_unrelated_checklist(session, placement, seed=0)
        for session in recorded
        for placement in labelled.PLACEMENTS
    ] + [
        labelled.with_unrelated_checklist(session, labelled.PLACEMENTS[n % 3], seed=0)
        for n, session in enumerate(invented)
    ]
    return {"invented": (invented, 1), "recorded": (recorded, 2), "unrelated": (unrelated, 0.1)}


def episodes_of(session):
    """For each episode, each possible check with its features and whether its fix stands."""
    shown, places = ShownChecks(session.checklist), Places([session.root])
    actions = [action for action, _ in Timeline(shown, places, (), ()).actions(session.steps)]
    for comparison in candidates.comparisons(actions, range(len(actions)), shown):
        rows = []
        for check in comparison.checks:
            fix = candidates.fix_for(check, comparison, places)
            for change in fix:
                change.follow(actions)
            stands = bool(fix) and candidates.fix_stands(fix)
            rows.append((check.quoted, comparison.features(check), stands))
        yield rows


class Table:
    """A row for each check in each episode. A case is one check in one session."""

    def __init__(self, sets):
        rows, self.cases = [], {}
        episodes = (
            (name, session, episode)
            for name, (sessions, _) in sets.items()
            for session in sessions
            for episode in episodes_of(session)
        )
        for number, (name, session, episode) in enumerate(episodes):
            for check, features, stands in episode:
                case = name, session.name, session.project, check
                label = len(self.cases), check in session.catches, check in session.disputed
                rows.append((number, self.cases.setdefault(case, label)[0], stands, features))
        self.episode, self.case, self.stands = (np.array([r[n] for r in rows]) for n in range(3))
        self.names = [list(values) for values in rows[0][3]]
        self.values = [
            np.array([[row[3][question][name] for name in names] for row in rows], float)
            for question, names in enumerate(self.names)
        ]
        _, self.is_catch, disputed = map(np.array, zip(*self.cases.values(), strict=True))
        self.counts_for = np.array([sets[case[0]][1] for case in self.cases]) * ~disputed

    def split(self, weights):
        return np.split(weights, np.cumsum([len(names) for names in self.names])[:-1])

    def chances(self, weights):
        """As `model.chances`, for every row at once, with the factors that they are made of."""
        which, *others = (x @ w for x, w in zip(self.values, self.split(weights), strict=True))
        odds = np.exp(np.clip(which, -50, 50))
        share = odds / np.bincount(self.episode, odds)[self.episode]
        second, followed, real = map(expit, others)
        its_own = share + (1 - share) * second
        return self.stands * its_own * followed * real, (share, second, its_own, followed, real)

    def loss(self, weights, counts_for):
        """The penalised negative log-likelihood of the labels, and its gradient."""
        chance, (share, second, its_own, followed, real) = self.chances(weights)
        chance *= 1 - LABEL_NOISE
        log_none = np.bincount(self.case, np.log1p(-chance), len(self.cases))
        some = 1 - np.exp(log_none) + LABEL_NOISE
        loss = -counts_for @ np.where(self.is_catch, np.log(some), log_none)
        by_log_none = counts_for * np.where(self.is_catch, np.exp(log_none) / some, -1)
        by_log_chance = -by_log_none[self.case] * chance / (1 - chance)
        by_share = by_log_chance / its_own * (1 - second) * share
        by_score = (
            by_share - share * np.bincount(self.episode, by_share)[self.episode],
            by_log_chance / its_own * (1 - share) * second * (1 - second),
            by_log_chance * (1 - followed),
            by_log_chance * (1 - real),
        )
        gradient = np.concatenate([x.T @ g for x, g in zip(self.values, by_score, strict=True)])
        return loss + PENALTY * weights @ weights, gradient + 2 * PENALTY * weights

    def fit(self, included=True):
        start = np.zeros(sum(map(len, self.names)))
        return minimize(self.loss, start, (self.counts_for * included,), "L-BFGS-B", jac=True).x

    def best_chances(self, weights):
        best = np.zeros(len(self.cases))
        np.maximum.at(best, self.case, self.chances(weights)[0])
        return best

    def as_json(self, weights):
        parts = zip(Features._fields, self.names, self.split(weights), strict=True)
        return {
            question: dict(zip(names, np.round(part, 2).tolist(), strict=True))
            for question, names, part in parts
        }


def cross_validated(table, folds):
    fold = np.array([zlib.crc32(project.encode()) % folds for _, _, project, _ in table.cases])
    chances = np.zeros(len(fold))
    for left_out in range(folds):
        chances += table.best_chances(table.fit(fold != left_out)) * (fold == left_out)
    return chances


def report(table, chances, sets):
    for name, (sessions, _) in sets.items():
        counted = np.array([case[0] == name for case in table.cases]) & (table.counts_for > 0)
        right, wrong = chances[counted & table.is_catch], chances[counted & ~table.is_catch]
        print(f"{name}: {sum(len(one.catches) for one in sessions)} catches", end="")
        for label, line in (("recorded", candidates.CERTAIN), ("or pending", candidates.DOUBTFUL)):
            print(f"; {label}, {sum(right >= line)} right and {sum(wrong >= line)} wrong", end="")
        print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int)
    folds, sets = parser.parse_args().folds, practice_sets()
    table = Table(sets)
    if folds:
        report(table, cross_validated(table, folds), sets)
        return
    weights = table.fit()
    WEIGHTS.write_text(json.dumps(table.as_json(weights), indent=2) + "\n")
    report(table, table.best_chances(weights), sets)


if __name__ == "__main__":
    main()
