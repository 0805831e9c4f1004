"""Random forests: many trees, each grown on its own draw of the rows and columns, and averaged."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from sklearn.metrics import r2_score
from sklearn.utils.parallel import Parallel, delayed

from treecore.estimators.base import Classifier, Planter, Regressor, as_shares
from treecore.estimators.columns import MAX_ROWS
from treecore.estimators.criteria import Criterion
from treecore.estimators.docstrings import document
from treecore.estimators.ensembles import Ensemble, EnsembleClassifier
from treecore.estimators.labels import accuracy
from treecore.estimators.progress import Progress
from treecore.estimators.trees import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from treecore.sorting import random_numbers
from treecore.tree import Tree


@dataclass(kw_only=True, repr=False, eq=False)
class RandomForest(Ensemble):
    """What the two kinds of forest share."""

    _cuts = "n_estimators", "max_depth", "max_leaf_nodes", "ccp_alpha"
    _member: ClassVar[type[DecisionTree]]

    n_estimators: int = field(default=100, kw_only=False)
    bootstrap: bool = True
    max_samples: float | None = None
    oob_score: bool | Callable[..., float] = False
    n_jobs: int | None = None

    def _fit(self, X: np.ndarray, y: np.ndarray, weight: np.ndarray, progress: Progress) -> None:
        if not self.bootstrap and (self.oob_score or self.max_samples is not None):
            raise ValueError(
                "oob_score and max_samples need bootstrap=True. Without it, every tree sees every row."
            )
        self._weight, self._tree_seeds = weight, self._seeds(self.n_estimators)
        self._training = (X.copy(), y) if self.oob_score else None  # so that `cut` can score again
        self._n_draws = self._sample_size()
        planter = Planter(self, X, progress)

        def grow(seed: int) -> Tree:
            in_bag = self._times_drawn(seed) if self.bootstrap else weight
            return self._worth_keeping(planter.grow(y, in_bag, seed))

        trees = map(grow, self._tree_seeds)
        if self.n_jobs not in (None, 1):
            threads = Parallel(self.n_jobs, require="sharedmem", return_as="generator")
            trees = threads(map(delayed(grow), self._tree_seeds))
        self._grown: list[Tree] = []
        progress.task = f"Grown 0 of {self.n_estimators:,} trees"
        for tree in trees:
            self._grown.append(tree)
            progress.task = f"Grown {len(self._grown):,} of {self.n_estimators:,} trees"
        self._cut_back()

    def _sample_size(self) -> int:
        """How many rows each tree draws. As in scikit-learn, a float is a share of the total weight."""
        if self.max_samples is None:
            return len(self._weight)
        is_count = isinstance(self.max_samples, Integral)
        size = self.max_samples if is_count else self.max_samples * self._weight.sum()
        if size > MAX_ROWS:
            raise ValueError(
                f"max_samples can ask for at most {MAX_ROWS:,} rows. Yours asks for {int(size):,}."
            )
        if not is_count and size < min(10, self.max_samples * len(self._weight) / 2):
            warnings.warn(
                f"max_samples={self.max_samples} is a share of the total weight, so each tree draws only "
                f"{max(1, int(size))} of the rows. Give it as a whole number of rows.",
                stacklevel=4,
            )
        return max(1, int(size))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_weight" in state and "_n_draws" not in state:  # saved by 0.2.0 or before, which counted rows
            n_rows, wanted = np.count_nonzero(state["_weight"]), state["max_samples"] or 1.0
            state["_n_draws"] = max(1, int(wanted if isinstance(wanted, Integral) else wanted * n_rows))
        super().__setstate__(state)

    def _draw_rows(self, seed: int) -> np.ndarray:
        """A bootstrap sample. A row's chance of being drawn is in proportion to its weight."""
        chance = (random_numbers(seed + 2**63, self._n_draws) >> 11).view(np.int64) / 2**53  # from 0 up to 1
        if (self._weight == self._weight[0]).all():
            return (chance * len(self._weight)).astype(int)
        ends = self._weight.cumsum()
        return ends.searchsorted(chance * ends[-1], side="right")

    def _times_drawn(self, seed: int) -> np.ndarray:
        return np.bincount(self._draw_rows(seed), minlength=len(self._weight)).astype(float)

    def _cut_back(self) -> None:
        grown = self._grown[: self.n_estimators]
        self.estimators_ = [self._member._member_of(self, self._pruned(tree), tree) for tree in grown]
        if self._training:
            self._score_out_of_bag(*self._training)

    def _score_out_of_bag(self, X: np.ndarray, y: np.ndarray) -> None:
        answers = self._out_of_bag(X)
        if isinstance(self, Classifier):
            self.oob_decision_function_, truth, metric = answers, self.classes_[y], accuracy
        else:
            self.oob_prediction_, truth, metric = answers[:, 0], y, r2_score
        if (scored := ~np.isnan(answers[:, 0]) & (self._weight > 0)).any():
            metric = self.oob_score if callable(self.oob_score) else metric
            self.oob_score_ = float(metric(truth[scored], self._decide(answers[scored])))
        else:
            self.oob_score_ = np.nan
            warnings.warn("No row was left out of any tree's sample, so oob_score_ is NaN.", stacklevel=2)

    def _out_of_bag(self, X: np.ndarray) -> np.ndarray:
        """For each training row, the mean answer of the trees that never saw it, or NaN if all did."""
        total, voters = np.zeros(1), np.zeros((len(X), 1))
        for seed, answers in zip(self._tree_seeds, self._votes(X), strict=False):
            unseen = self._times_drawn(seed)[:, None] == 0
            total, voters = total + answers * unseen, voters + unseen
        return total / np.where(voters, voters, np.nan)

    def _votes(self, X: np.ndarray) -> Iterator[np.ndarray]:
        return (self._answers(member.tree_, member.tree_.apply(X)) for member in self.estimators_)

    def _totals(self, X: np.ndarray) -> Iterator[np.ndarray]:
        return accumulate(self._votes(X))

    def _addends(self, trees: list[Tree]) -> tuple[np.ndarray, np.ndarray]:
        answers = np.concatenate([self._answers(tree, np.arange(len(tree.weight))) for tree in trees])
        return answers, np.zeros(answers.shape[1])

    def _from_total(self, total: np.ndarray, n_stages: int) -> np.ndarray:
        return total / n_stages

    def apply(self, X: Any) -> np.ndarray:
        """The leaf that each row of X ends in, in each tree: (rows, trees)."""
        X = self.encode(X)
        return np.column_stack([member.tree_.apply(X) for member in self.estimators_])

    @property
    def estimators_samples_(self) -> list[np.ndarray]:
        """The rows that each tree drew, by position."""
        seeds = self._tree_seeds[: len(self.estimators_)]
        bootstrap = self._fitted_with.get("bootstrap", self.bootstrap)
        return [self._draw_rows(seed) if bootstrap else self._weight.nonzero()[0] for seed in seeds]

    @property
    def feature_importances_(self) -> np.ndarray:
        """The mean of the trees' importances."""
        return as_shares(np.sum([member.feature_importances_ for member in self.estimators_], axis=0))


@dataclass(kw_only=True, repr=False, eq=False)
class RandomForestClassifier(RandomForest, EnsembleClassifier):
    """A forest that predicts a class, by averaging its trees' class shares."""

    _member = DecisionTreeClassifier
    _balances_weights = True

    criterion: Criterion = "gini"
    max_features: float | str | None = "sqrt"
    class_weight: dict[Any, float] | str | None = None


@dataclass(kw_only=True, repr=False, eq=False)
class RandomForestRegressor(RandomForest, Regressor):
    """A forest that predicts a number, by averaging its trees' predictions."""

    _member = DecisionTreeRegressor

    criterion: str = "squared_error"
    max_features: float | str | None = 1.0


ATTRIBUTES = "estimators_", "estimators_samples_", "oob_score_"
document(RandomForestClassifier, "classes_", *ATTRIBUTES, "oob_decision_function_")
document(RandomForestRegressor, *ATTRIBUTES, "oob_prediction_")
