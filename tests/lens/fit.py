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
from watchtower.lens.inference.places import Places
from watchtower.lens.inference.timeline import Timeline

WEIGHTS = Path(str(files("watchtower.lens.inference"))) / "weights.json"
PENALTY = 0.05  # on the square of each weight
LABEL_NOISE = 0.001
REPEATED = 0.35  # what a recording counts for, since each task was recorded about three times
# The features that bear on each of the questions in model.py. One with a minus can only count
# against a catch and one without only for it, so that a few odd sessions cannot turn it round.
QUESTIONS = {
    "which_check": """fits_words fits_looks fits_changes fits_their_context shared_terms
        -shared_terms_used_before_shown cited dimension_named its_command_failed
        -its_command_passed -its_command_not_run run_check_and_a_failure -run_check_not_tried""",
    "whole_episode": """bias shared_words names_changed_file
        covers_the_fix rewrites_reviewed_lines same_subject_as_reviewed look_named_the_file
        -no_word_or_look_first -requested -edit_and_test -many_changes -many_checks""",
    "one_item": """bias has_own_sentence fits_one_change says_several asks_for_forgotten_docs
        same_subject_as_reviewed -after_a_failure -run_check_not_tried""",
    "real_defect": """bias -no_repair -only_tests -only_docs -agent_dismisses_it
        -under_way_when_shown -first_change_after_a_person -shares_the_persons_words""",
}


def practice_sets():
    """Each set by name, with how much one of its sessions counts."""
    invented = list(labelled.scenarios("practice"))
    recorded = [
        one.without_sign_offs() for one in labelled.recordings(labelled.RECORDINGS / "practice")
    ]
    planted = [
        labelled.with_unrelated_checklist(session, placement, seed=0)
        for session in recorded
        for placement in labelled.PLACEMENTS
    ]
    planted_invented = [
        labelled.with_unrelated_checklist(session, labelled.PLACEMENTS[n % 3], seed=0)
        for n, session in enumerate(invented)
    ]
    return {
        "invented": (invented, 1),
        "recorded": (recorded, REPEATED),
        "invented, unrelated checklist": (planted_invented, 0.05),
        "recorded, unrelated checklist": (planted, REPEATED),
    }


def episodes_of(session):
    """For each episode and check: whether its fix stands, whether it is in doubt, its features."""
    shown, places = ShownChecks(session.checklist), Places([session.root])
    actions = [action for action, _ in Timeline(shown, places, (), ()).actions(session.steps)]
    for comparison in candidates.comparisons(actions, range(len(actions)), shown):
        rows = []
        for check in comparison.checks:
            fix = candidates.fix_for(check, comparison, places)
            for change in fix:
                change.follow(actions)
            stands = bool(fix) and candidates.fix_stands(fix)
            in_doubt = candidates.is_in_doubt(check, comparison)
            rows.append((check.quoted, stands, in_doubt, comparison.features(check)))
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
            for check, *facts in episode:
                case = name, session.name, session.project, check
                label = len(self.cases), check in session.catches, check in session.disputed
                rows.append((number, self.cases.setdefault(case, label)[0], *facts))
        *columns, features = zip(*rows, strict=True)
        self.episode, self.case, self.stands, self.in_doubt = map(np.array, columns)
        signed = [names.split() for names in QUESTIONS.values()]
        self.names = [[name.lstrip("-") for name in names] for names in signed]
        self.bounds = [
            (None, None) if name == "bias" else (None, 0) if name[0] == "-" else (0, None)
            for names in signed
            for name in names
        ]
        self.values = [
            np.array([[row[name] for name in names] for row in features], float)
            for names in self.names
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
        whole, item, real = map(expit, others)
        followed = share * whole + (1 - share * whole) * item
        return self.stands * followed * real, (share, whole, item, followed, real)

    def loss(self, weights, counts_for):
        """The penalised negative log-likelihood of the labels, and its gradient."""
        chance, (share, whole, item, followed, real) = self.chances(weights)
        chance *= 1 - LABEL_NOISE
        log_none = np.bincount(self.case, np.log1p(-chance), len(self.cases))
        some = 1 - np.exp(log_none) + LABEL_NOISE
        loss = -counts_for @ np.where(self.is_catch, np.log(some), log_none)
        by_log_none = counts_for * np.where(self.is_catch, np.exp(log_none) / some, -1)
        by_log_chance = -by_log_none[self.case] * chance / (1 - chance)
        by_log_share = by_log_chance / followed * (1 - item) * share * whole
        by_score = (
            by_log_share - share * np.bincount(self.episode, by_log_share)[self.episode],
            by_log_share * (1 - whole),
            by_log_chance / followed * (1 - share * whole) * item * (1 - item),
            by_log_chance * (1 - real),
        )
        gradient = np.concatenate([x.T @ g for x, g in zip(self.values, by_score, strict=True)])
        return loss + PENALTY * weights @ weights, gradient + 2 * PENALTY * weights

    def fit(self, included=True):
        start, counts_for = np.zeros(len(self.bounds)), (self.counts_for * included,)
        return minimize(self.loss, start, counts_for, jac=True, bounds=self.bounds).x

    def best_chances(self, weights):
        ceiling = np.where(self.in_doubt, candidates.DOUBTFUL, 1)
        best = np.zeros(len(self.cases))
        np.maximum.at(best, self.case, np.minimum(self.chances(weights)[0], ceiling))
        return best

    def as_json(self, weights):
        parts = zip(QUESTIONS, self.names, self.split(weights), strict=True)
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
