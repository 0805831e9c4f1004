"""What trees, forests and boosting share: reading the data, growing, and cutting back."""

import copy
import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, check_random_state

from treecore import pruning
from treecore.column import Column
from treecore.estimators import columns, criteria, labels, settings
from treecore.estimators.progress import Progress
from treecore.growing import Grower
from treecore.sorting import ranked
from treecore.support import inputs
from treecore.tree import LEAF, Tree

Impurity = Callable[[np.ndarray], float] | None  # None is squared error


class Planter:
    """Grows trees from one table, by one model's settings."""

    def __init__(self, model: "TreeModel", X: np.ndarray, progress: Progress) -> None:
        table = ranked(X, np.array([column.splits_into_sets for column in model.columns_]))
        self.impurity = model._impurity()
        self.rules = settings.rules(model, criteria.code_for(self.impurity), *X.shape)
        self.grower = Grower(table, model.n_classes_ if self.impurity else 1, self.rules, progress.watch)
        self.ordered = [  # the categories that are split like numbers
            (i, _codes_up_to(len(column.levels)))
            for i, column in enumerate(model.columns_)
            if column.levels and not column.splits_into_sets
        ]

    def grow(self, y: np.ndarray, weight: np.ndarray, seed: int | None) -> Tree:
        """Rows of weight 0 are left out. `seed` shuffles the features."""
        rules = settings.for_weight(self.rules, weight)
        return self.list_levels(self.grower.tree(y, weight, (weight > 0).nonzero()[0], rules, seed))

    def list_levels(self, tree: Tree) -> Tree:
        """Note which levels fall below each threshold on an ordered category."""
        for column, up_to in self.ordered:
            nodes = ((tree.feature == column) & (tree.threshold < np.inf)).nonzero()[0]
            tree.levels[nodes] = up_to[tree.threshold[nodes].astype(int)]
        return tree


def _codes_up_to(n_levels: int) -> np.ndarray:
    """[0], [0, 1], [0, 1, 2]..."""
    codes = np.arange(n_levels)
    return np.fromiter((codes[: code + 1] for code in codes), object)


class TreeModel(settings.Settings, BaseEstimator):
    """The base of all six estimators."""

    _repr_html_ = None  # in place of scikit-learn's panel of parameters
    _cuts: ClassVar[tuple[str, ...]]  # the parameters that `cut` can change
    _advice: ClassVar[dict[str, str]] = {}  # for someone who asks for an attribute that is not there
    columns_: list[Column]
    _labels: list[Hashable] | None
    criterion: Any

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn from the table X and its labels y, and return the model.

        After 3 seconds of processor time, it shows its progress on standard error. If it fails or is
        interrupted, nothing changes.

        Parameters
        ----------
        X : DataFrame, 2-D array or list of rows
            Numbers, booleans, text or dates, with or without missing values.
        y : column
            One label for each row, with none missing.
        sample_weight : column, default=None
            How much each row counts. Rows of weight 0 are left out.
        """
        if not isinstance(self, TreeModel):
            raise TypeError("Make a model first, with brackets, as in DecisionTreeClassifier().fit(X, y).")
        model = copy.copy(self)
        matrix, y, weight = model._read(X, y, sample_weight)
        with Progress() as progress:
            model._fit(matrix, y, weight, progress)
        self.__dict__ = model.__dict__
        return self

    def _read(self, X: Any, y: Any, sample_weight: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Forget any earlier fit, learn the columns and classes, and return the data as arrays."""
        settings.check(vars(self))
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        self._fitted_with = self._settings()
        X = inputs.as_grid(X)
        inputs.same_order(X, y=y, sample_weight=sample_weight)
        self._labels = columns.labels_of(X)
        self.columns_, matrix = columns.learn(X)
        self.n_features_in_ = len(self.columns_)
        if self._labels and all(isinstance(label, str) for label in self._labels):
            self.feature_names_in_ = np.array(self._labels, dtype=object)
        labels.warn_if_among_features(y, X)
        y, weight = self._read_target(y, labels.sample_weights(sample_weight, len(matrix)))
        return matrix, y, weight

    def _settings(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in self.__dataclass_fields__ if name in vars(self)}

    def _check_unchanged(self) -> None:
        """After `set_params`, the parameters no longer describe the trees."""
        for name, then in self._fitted_with.items():
            if name not in (*self._cuts, "n_jobs") and (now := vars(self)[name]) is not then and now != then:
                raise ValueError(
                    f"This model was fitted with {name}={then!r}, which has since been set to {now!r}. "
                    "Call .fit(X, y) again first."
                )

    def encode(self, X: Any) -> np.ndarray:
        """X as the trees see it: level codes for categories, seconds for dates, NaN for missing."""
        return columns.encode(X, self.columns_, self._labels, type(self).__name__)

    def cut(self, **changes: Any) -> Self:
        """A new fitted model, the same as refitting with these `changes`, made without refitting.

        It changes `max_depth`, `max_leaf_nodes` and `ccp_alpha` in trees and forests, and `n_estimators` in
        forests and boosting. It cannot go beyond the size that was fitted, and is refused if another
        parameter has been set since the fit.
        """
        self._check_fitted()
        self._check_unchanged()
        if others := [name for name in changes if name not in self._cuts]:
            raise ValueError(
                f"cut can change {', '.join(self._cuts)}. To change {others[0]}, fit a new model."
            )
        model = copy.copy(self)
        model.__dict__.update(changes)
        settings.check(vars(model))
        for name in self._cuts:
            value, grown = vars(model)[name], self._fitted_with[name]
            if name != "ccp_alpha" and grown is not None and (value is None or value > grown):
                raise ValueError(f"This model grew only to {name}={grown}. To reach {value}, fit a new one.")
        model._cut_back()
        return model

    # Classifier and Regressor supply these four.

    @abstractmethod
    def _read_target(self, y: Any, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """y as numbers or class codes, and the weights after any `class_weight`."""

    @abstractmethod
    def _impurity(self) -> Impurity: ...

    @staticmethod
    @abstractmethod
    def _answers(tree: Tree, leaves: np.ndarray) -> np.ndarray:
        """What each row's leaf says: (rows, classes) shares, or (rows, 1) means."""

    @abstractmethod
    def _decide(self, answers: np.ndarray) -> np.ndarray:
        """(rows,) predictions from such answers."""

    # Trees, forests and boosting supply these three.

    @abstractmethod
    def predict(self, X: Any) -> np.ndarray: ...

    @abstractmethod
    def _fit(self, X: np.ndarray, y: np.ndarray, weight: np.ndarray, progress: Progress) -> None: ...

    @abstractmethod
    def _cut_back(self) -> None:
        """Set the fitted attributes from the grown trees and the present settings."""

    def _worth_keeping(self, tree: Tree) -> Tree:
        """Drop the nodes that neither this model nor any cut of it can use."""
        if self.max_leaf_nodes is None:
            return tree
        usable = pruning.best_first(tree, tree.feature != LEAF, self.max_leaf_nodes, any_depth=True)
        return tree.keep_splits(usable)

    def _pruned(self, tree: Tree) -> Tree:
        deep_enough = self.max_depth is None or self.max_depth >= tree.depth[-1]
        if deep_enough and self.max_leaf_nodes is None and not self.ccp_alpha:
            return tree
        return tree.keep_splits(
            pruning.splits_to_keep(tree, self.max_depth, self.max_leaf_nodes, self.ccp_alpha)
        )

    def _predictions_along(self, parameter: str, values: Sequence[Any], X: Any) -> Iterator[np.ndarray]:
        """What `cut` to each value would predict. Each kind of model has a quicker way for some."""
        return (self.cut(**{parameter: value}).predict(X) for value in values)

    def _seeds(self, n: int) -> list[int]:
        return check_random_state(self.random_state).randint(2**63, size=n, dtype=np.uint64).tolist()

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call .fit(X, y) first.")

    if not TYPE_CHECKING:  # or type checkers would accept any attribute

        def __getattr__(self, name: str) -> Any:
            """Say why something is not there. So any use of `tree_` or the like checks for a fit."""
            if name.endswith("_") and not name.startswith("_"):
                self._check_fitted()
            advice = self._advice.get(name, "")
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}{advice}")

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        """A learner's criterion shows by its name, and not by its address in memory."""
        return re.sub(r"<function (\S+) at \w+>", r"\1", super().__repr__(N_CHAR_MAX))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self)}

    def __sklearn_is_fitted__(self) -> bool:
        return "columns_" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class Classifier(ClassifierMixin, TreeModel):
    classes_: np.ndarray
    _balances_weights: ClassVar[bool] = False  # as in scikit-learn: a tree balances rows, a forest weights

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy: the share of X's rows (or of their `sample_weight`) whose class y is predicted."""
        inputs.same_order(X, y=y, sample_weight=sample_weight)
        return labels.accuracy(y, self.predict(X), sample_weight, self.classes_)

    def _decide(self, answers: np.ndarray) -> np.ndarray:
        """The likeliest class for each row. A tie goes to the first in `classes_`."""
        return self.classes_.take(answers.argmax(axis=1))

    def _read_target(self, y: Any, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        self.classes_, y = labels.class_codes(y, len(weight))
        self.n_classes_ = len(self.classes_)
        if (class_weight := getattr(self, "class_weight", None)) is not None:
            counted = weight if self._balances_weights else np.ones(len(y))
            by_class = labels.class_weights(class_weight, self.classes_, y, counted)
            weight = labels.checked(weight * by_class[y], "class_weight")
        return y, weight

    def _impurity(self) -> Impurity:
        return criteria.impurity_function(self.criterion)

    @staticmethod
    def _answers(tree: Tree, leaves: np.ndarray) -> np.ndarray:
        if len(leaves) < len(tree.weight):  # divide whichever are fewer, the rows or the nodes
            return tree.value.take(leaves, axis=0) / tree.weight.take(leaves)[:, None]
        return (tree.value / tree.weight[:, None]).take(leaves, axis=0)


class Regressor(RegressorMixin, TreeModel):
    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² on X, weighted by any `sample_weight`: 1 is perfect, and 0 no better than the mean of y."""
        inputs.same_order(X, y=y, sample_weight=sample_weight)
        return labels.r_squared(y, self.predict(X), sample_weight)

    def _decide(self, answers: np.ndarray) -> np.ndarray:
        return answers[:, 0]

    def _read_target(self, y: Any, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return labels.numbers(y, len(weight)), weight

    def _impurity(self) -> Impurity:
        if self.criterion not in criteria.FOR_NUMBERS:
            raise ValueError(f"A regressor's criterion must be 'squared_error'. You gave {self.criterion!r}.")
        return None

    @staticmethod
    def _answers(tree: Tree, leaves: np.ndarray) -> np.ndarray:
        return tree.value.take(leaves, axis=0)


def gain_by_column(tree: Tree, n_columns: int) -> np.ndarray:
    is_split = tree.feature != LEAF
    return np.bincount(tree.feature[is_split], tree.gain[is_split], n_columns) / tree.weight[0]


def as_shares(amounts: np.ndarray) -> np.ndarray:
    return amounts / (amounts.sum() or 1)
