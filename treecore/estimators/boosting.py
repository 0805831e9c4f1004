"""Gradient boosting: each round fits a small tree to what the rounds before it still get wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from treecore.estimators.base import Classifier, Impurity, Planter, Regressor, as_shares, gain_by_column
from treecore.estimators.docstrings import document
from treecore.estimators.ensembles import Ensemble, EnsembleClassifier
from treecore.estimators.losses import LogLoss, Loss, SquaredError
from treecore.estimators.progress import Progress
from treecore.estimators.trees import DecisionTreeRegressor
from treecore.sorting import random_numbers
from treecore.tree import Tree


@dataclass(kw_only=True, repr=False, eq=False)
class GradientBoosting(Ensemble):
    """What the two kinds of boosting share."""

    _cuts = ("n_estimators",)

    loss: str
    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    subsample: float = 1.0
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    tol: float = 1e-4

    def _loss(self) -> Loss:
        raise NotImplementedError

    def _impurity(self) -> Impurity:
        return None  # even for classes, the trees are fitted to residuals

    def _fit(self, X: np.ndarray, y: np.ndarray, weight: np.ndarray, progress: Progress) -> None:
        loss = self._loss()
        if self.loss != loss.name:
            raise ValueError(f"loss must be {loss.name!r}. You gave {self.loss!r}.")
        first_seed, *seeds = self._seeds(self.n_estimators + 1)
        held_out = self._held_out(y, weight, first_seed)
        weight, targets = weight - held_out, loss.targets(y)
        self._first_guess, self._rate = loss.first_guess(targets, weight)[:, None], self.learning_rate
        scores = self._first_guess.repeat(len(y), axis=1)
        residuals, _ = loss.residuals_and_losses(targets, scores)

        planter = Planter(self, X, progress)
        self._rounds: list[list[Tree]] = []
        self._train_losses: list[float] = []
        held_out_losses: list[float] = []
        for number, seed in enumerate(seeds, start=1):
            progress.task = f"Round {number:,} of {self.n_estimators:,}"
            in_bag = weight if self.subsample == 1 else _some_rows(weight, self.subsample, seed)
            self._rounds.append(self._round(planter, X, residuals, in_bag, scores, seed))
            residuals, losses = loss.residuals_and_losses(targets, scores)
            self._train_losses.append((losses * in_bag).sum() / in_bag.sum())
            if self.n_iter_no_change:
                recent = held_out_losses[-self.n_iter_no_change :]
                held_out_losses.append(np.average(losses, weights=held_out))
                if len(recent) == self.n_iter_no_change and held_out_losses[-1] + self.tol >= max(recent):
                    break
        self._cut_back()

    def _round(
        self,
        planter: Planter,
        X: np.ndarray,
        residuals: np.ndarray,
        weight: np.ndarray,
        scores: np.ndarray,
        seed: int,
    ) -> list[Tree]:
        """Grow a tree for each line of residuals, and add its steps to the scores."""
        if np.abs(residuals).max() > 1e110:
            raise ValueError(
                f"Each round overshoots further. Use a learning_rate below {self.learning_rate}."
            )
        trees = []
        for k, residual in enumerate(residuals):
            tree_seed = None if self.max_features is None else seed + 2**63 - k
            trees.append(tree := self._pruned(planter.grow(residual, weight, tree_seed)))
            leaves = tree.apply(X)
            self._loss().set_leaves(tree, leaves, residual, weight)
            scores[k] += (self._rate * tree.value).take(leaves)
        return trees

    def _held_out(self, y: np.ndarray, weight: np.ndarray, seed: int) -> np.ndarray:
        """The weights of the rows kept aside for early stopping, a share of every class, and 0 elsewhere."""
        held_out = np.zeros(len(y))
        if self.n_iter_no_change:
            strata = y if isinstance(self, Classifier) else np.zeros(len(y))
            for stratum in np.unique(strata):
                members = weight * (strata == stratum)
                if np.count_nonzero(members) > 1:
                    held_out += _some_rows(members, self.validation_fraction, seed)
            if not held_out.any():
                raise ValueError("There are too few rows to keep some aside. Use n_iter_no_change=None.")
        return held_out

    def _cut_back(self) -> None:
        rounds = self._rounds[: self.n_estimators]
        self.n_estimators_, self.train_score_ = len(rounds), np.array(self._train_losses[: len(rounds)])
        self.estimators_ = np.array(
            [[DecisionTreeRegressor._member_of(self, tree) for tree in trees] for trees in rounds]
        )

    def _totals(self, X: np.ndarray) -> Iterator[np.ndarray]:
        scores = self._first_guess
        for members in self.estimators_:
            scores = scores + [(self._rate * each.tree_.value).take(each.tree_.apply(X)) for each in members]
            yield scores.T

    def _addends(self, trees: list[Tree]) -> tuple[np.ndarray, np.ndarray]:
        return self._rate * np.concatenate([tree.value for tree in trees]), self._first_guess[:, 0]

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each column's share of all the squared error that the trees' splits remove."""
        gains = [gain_by_column(member.tree_, self.n_features_in_) for member in self.estimators_.flat]
        return as_shares(np.sum(gains, axis=0))


def _some_rows(weight: np.ndarray, share: float, seed: int) -> np.ndarray:
    """The weights of a random share of the rows that have any, and 0 elsewhere."""
    rows = weight.nonzero()[0]
    shuffled = rows[random_numbers(seed, len(rows)).argsort()]
    kept = weight.copy()
    kept[shuffled[max(1, int(share * len(rows))) :]] = 0
    return kept


@dataclass(kw_only=True, repr=False, eq=False)
class GradientBoostingClassifier(GradientBoosting, EnsembleClassifier):
    """Boosting that predicts a class. Each round adds a tree, or one for each of three or more classes."""

    loss: str = "log_loss"

    def _loss(self) -> LogLoss:
        return LogLoss(self.n_classes_)

    def _from_total(self, total: np.ndarray, n_stages: int) -> np.ndarray:
        return self._loss().probabilities(total.T).T

    def decision_function(self, X: Any) -> np.ndarray:
        """For each row of X, the log-odds of the second of two classes or, with more, a score for each."""
        scores = self._last_total(X)
        return scores[:, 0] if self.n_classes_ == 2 else scores


@dataclass(kw_only=True, repr=False, eq=False)
class GradientBoostingRegressor(GradientBoosting, Regressor):
    """Boosting that predicts a number. Each round adds a tree fitted to the residuals."""

    loss: str = "squared_error"

    def _loss(self) -> SquaredError:
        return SquaredError()

    def _from_total(self, total: np.ndarray, n_stages: int) -> np.ndarray:
        return total.copy()  # the next round starts from it


document(GradientBoostingClassifier, "classes_", "estimators_", "n_estimators_", "train_score_")
document(GradientBoostingRegressor, "estimators_", "n_estimators_", "train_score_")
