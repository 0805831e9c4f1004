"""Spot the columns that a model should not be given: IDs, names and leaks. These are rules of thumb."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from treecore.estimators.problem import CLASSES, Problem, kind_of
from treecore.estimators.problem.clues import ID_NAME, SUBJECTS
from treecore.tables.reading import quoted

SAMPLE = 2_000  # rows on which each column is tried alone
MOST_LEVELS = 100
SERIAL_NAME = re.compile(rf"(^|[\W_])(no|nr|number|code|ref|{SUBJECTS})\W*$", re.I)
STRONG, GIVEAWAY = 0.9, 0.98  # shares of the baseline's error that one column removes


@dataclass(frozen=True)
class ColumnWarning:
    words: str
    leave_out: bool = True
    is_id: bool = False


class Answers:
    """The training target, made ready once for every column to be tried against it."""

    def __init__(self, problem: Problem) -> None:
        y, self.classes = problem.y_train, problem.kind == CLASSES
        self.codes, self.labels = pd.factorize(y, sort=True)
        self.rows = np.random.RandomState(0).permutation(len(y))[:SAMPLE]
        self.fold = pd.factorize(problem.split.cases[~problem.split.test][self.rows])[0] % 4
        # Numbers become ranks, so that one huge target cannot hide a leak.
        self.sample = (self.codes if self.classes else y.rank().to_numpy())[self.rows]


def warning_for(column: pd.Series, answers: Answers) -> ColumnWarning | None:
    """What is suspicious about one column of the training set, if anything."""
    different = column.nunique()
    return _useless(column, different) or _names_rows(column, different) or _leaks(column, different, answers)


def _useless(column: pd.Series, different: int) -> ColumnWarning | None:
    if different == 0:
        return ColumnWarning("Empty.")
    if different == 1 and not column.hasnans:
        return ColumnWarning("The same in every training row.")
    if column.dtype.kind == "f" and np.isinf(column).any():
        return ColumnWarning("Holds infinity, perhaps from dividing by 0.")
    return None


def _names_rows(column: pd.Series, different: int) -> ColumnWarning | None:
    if ID_NAME.search(str(column.name)):
        return ColumnWarning("Its name suggests an ID.", is_id=True)
    if kind_of(column) == "text" and different > max(10, column.count() / 2):
        return ColumnWarning(
            "Looks like a name or an ID: its values seldom repeat.", is_id=not column.hasnans
        )
    if kind_of(column) == "text" and different > MOST_LEVELS:
        return ColumnWarning(f"Over {MOST_LEVELS} categories, which invites overfitting.")
    if column.dtype.kind in "iu" and different == len(column) and SERIAL_NAME.search(str(column.name)):
        return ColumnWarning("Its name suggests an ID.", is_id=True)
    hardly_repeats = column.dtype.kind in "iu" and different >= 0.95 * len(column)  # Rows get entered twice.
    if hardly_repeats and int(column.max()) - int(column.min()) < 1.5 * different:
        return ColumnWarning("Looks like a row number.", is_id=True)
    return None


def _leaks(column: pd.Series, different: int, answers: Answers) -> ColumnWarning | None:
    ranks = pd.factorize(column.iloc[answers.rows], sort=True)[0]  # -1 where it is missing
    skill = _skill(ranks, answers.sample, answers.fold, answers.classes)
    # One measurement can honestly be very good, as petal width is for irises. A label seldom is.
    is_label = kind_of(column) == "text" or different <= 10
    if skill >= (STRONG if is_label and answers.classes else GIVEAWAY):
        return ColumnWarning("May be a leak: alone, it nearly gives the target away.")
    if answers.classes and column.hasnans:
        missing = column.isna().to_numpy()
        for words, these in ("filled in", ~missing), ("missing", missing):
            if usual := _nearly_always(answers, these):
                return ColumnWarning(
                    f"May be a leak: where it is {words}, the target is nearly always {usual}."
                )
    if skill >= STRONG:
        return ColumnWarning("Very strong alone. Is it known before the target is?", leave_out=False)
    return None


def _skill(x: np.ndarray, y: np.ndarray, fold: np.ndarray, classes: bool) -> float:
    """The share of the baseline's error that a tree on this one column removes, over four folds."""
    baseline = len(y) - np.bincount(y).max() if classes else y.var() * len(y)
    if baseline == 0 or not fold.any() or (classes and baseline < 5):
        return 0  # Too few errors to tell skill from luck.
    guesses = np.empty_like(y)
    for held_out in (fold == number for number in range(4)):
        guesses[held_out] = _full_tree(x[~held_out], y[~held_out], x[held_out], classes)
    return 1 - np.sum(guesses != y if classes else (guesses - y) ** 2) / baseline


def _full_tree(x: np.ndarray, y: np.ndarray, new_x: np.ndarray, classes: bool) -> np.ndarray:
    """What a full tree on one column predicts. It has a leaf for each value, so it need not be grown."""
    values, leaf = np.unique(x, return_inverse=True)
    predictions: np.ndarray
    if classes:
        votes = np.zeros((len(values), y.max() + 1))
        np.add.at(votes, (leaf, y), 1)
        predictions = votes.argmax(axis=1)
    else:
        predictions = np.bincount(leaf, y) / np.bincount(leaf)
    thresholds = (values[:-1] + values[1:]) / 2
    return predictions[np.searchsorted(thresholds, new_x)]


def _nearly_always(answers: Answers, these: np.ndarray) -> str | None:
    """The class of almost all these rows, quoted, if a random draw would have had many of the others."""
    counts = np.bincount(answers.codes[these])
    rows, usual = counts.sum(), int(counts.argmax())
    expected_others = rows * np.mean(answers.codes != usual)
    too_pure = rows >= 20 and expected_others >= 15 and rows - counts[usual] <= expected_others / 20
    return quoted([answers.labels[usual]]) if too_pure else None
