"""Fitted trees, read from their arrays: what all of them share, and treecore's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from treecore.nodes import splits
from treecore.nodes.names import Name, names_of
from treecore.nodes.splits import Split
from treecore.nodes.table import column
from treecore.support.wording import label, short_date, short_threshold, told_apart

Values = Callable[[], np.ndarray]  # fetches the values that a node asks about, if they turn out to be needed


class Training(NamedTuple):
    """What a fitted tree recorded at one node."""

    n_rows: int
    weights: list[float]  # of each class
    weighted: bool
    impurity: float


class FittedSource(ABC):
    """A binary tree held in parallel arrays, with the root at 0. Each `index` is a node's place in them.

    Parameters
    ----------
    model : fitted tree
    left, right : arrays of shape (nodes,)
        Each node's children.
    """

    names: dict[Hashable, Name]

    def __init__(self, model: Any, left: np.ndarray, right: np.ndarray) -> None:
        self.model, self.tree, self.criterion = model, model.tree_, model.criterion
        self.left, self.right = left, right
        self.labels = np.asarray(model.classes_).tolist() if hasattr(model, "classes_") else None

    @abstractmethod
    def split(self, index: int, values: Values | None = None) -> Split:
        """The question at a node."""

    @abstractmethod
    def training(self, index: int) -> Training:
        """What the fit recorded at a node."""

    @abstractmethod
    def values(self, index: int, table: pd.DataFrame) -> pd.Series:
        """The column that a node asks about."""

    @abstractmethod
    def yes_is_right(self, index: int) -> bool:
        """Whether the natural question, such as "Has tail?", says yes to the rows that went right."""

    @abstractmethod
    def apply(self, table: pd.DataFrame) -> np.ndarray:
        """The leaf of each row."""

    def classes(self, y: Any) -> list[Hashable] | None:
        """What the tree can predict, or None if it predicts a quantity."""
        return self.labels

    def children(self, index: int) -> list[int]:
        """The nodes below, with yes first."""
        sides = [int(self.left[index]), int(self.right[index])]
        if sides[0] <= 0:
            return []
        return sides[::-1] if self.yes_is_right(index) else sides

    def prediction(self, index: int) -> Any:
        """The commonest class at a node, or its mean."""
        value = self.tree.value[index].ravel()
        return float(value[0]) if self.labels is None else self.labels[value.argmax()]

    def prediction_range(self) -> tuple[float, float]:
        """A regression tree's least and greatest predictions."""
        return float(self.tree.value.min()), float(self.tree.value.max())

    def n_leaves(self, index: int) -> int:
        """How many leaves a node has below it."""
        return int(self._leaves_below[index])

    def router(self, table: pd.DataFrame) -> Callable[[int, np.ndarray], np.ndarray]:
        """A function that gives the branch that some rows take at a node. The model itself routes them."""
        places = self._leaves_before[self.apply(table)] if len(table) else np.zeros(0, int)

        def branches(index: int, rows: np.ndarray) -> np.ndarray:
            went_right = places[rows] >= self._leaves_before[self.right[index]]
            return (went_right != self.yes_is_right(index)).astype(int)

        return branches

    @cached_property
    def _questions_by_level(self) -> list[np.ndarray]:
        levels, level = [], np.array([0])
        while len(level := level[self.left[level] > 0]):
            levels.append(level)
            level = np.concatenate([self.left[level], self.right[level]])
        return levels

    @cached_property
    def _leaves_below(self) -> np.ndarray:
        leaves = np.ones(len(self.left), int)
        for level in reversed(self._questions_by_level):
            leaves[level] = leaves[self.left[level]] + leaves[self.right[level]]
        return leaves

    @cached_property
    def _leaves_before(self) -> np.ndarray:
        """How many leaves lie to the left of each node."""
        leaves = np.zeros(len(self.left), int)
        for level in self._questions_by_level:
            leaves[self.left[level]] = leaves[level]
            leaves[self.right[level]] = leaves[level] + self._leaves_below[self.left[level]]
        return leaves

    def _training(self, n_rows: int, weights: np.ndarray, total: float, index: int) -> Training:
        weighted = abs(total - n_rows) > 1e-6 or not all(abs(w - round(w)) < 1e-6 for w in weights.tolist())
        counts = weights.tolist() if weighted else [round(weight) for weight in weights.tolist()]
        return Training(int(n_rows), counts, bool(weighted), float(self.tree.impurity[index]))


class TreecoreSource(FittedSource):
    """A fitted treecore tree.

    Parameters
    ----------
    model : DecisionTreeClassifier or DecisionTreeRegressor
    table : DataFrame or None
        If the model was fitted to an array, its columns take their names from this.
    """

    def __init__(self, model: Any, table: pd.DataFrame | None = None) -> None:
        super().__init__(model, model.tree_.left, model.tree_.right)
        self.criterion = model._fitted_with.get("criterion", model.criterion)  # not a later `set_params`
        headers = [each.name for each in model.columns_]
        numbered = [f"x{place}" for place in range(len(headers))]
        unnamed = headers == numbered and not hasattr(model, "feature_names_in_")
        if unnamed and table is not None and table.shape[1] == len(headers) and not _is_array(table):
            headers = [str(header) for header in table.columns]
        self.features = told_apart(headers)  # The columns 0 and "0" are both "0".
        self.names = names_of(self.features)

    def _column(self, index: int) -> Any:
        return self.model.columns_[self.tree.feature[index]]

    def _level_groups(self, index: int) -> tuple[list[str], list[str]]:
        """The levels that go left, and those that go right."""
        levels, left = self._column(index).levels, {int(code) for code in self.tree.left_levels(index)}
        goes_left = [label(level) for code, level in enumerate(levels) if code in left]
        return goes_left, [label(level) for code, level in enumerate(levels) if code not in left]

    def yes_is_right(self, index: int) -> bool:
        if self.tree.threshold[index] == np.inf:
            return True
        if self.tree.levels[index] is None:
            return self._column(index).kind == "boolean"
        left, right = self._level_groups(index)
        if splits.says_yes_no(right, left) or splits.says_yes_no(left, right):
            return splits.says_yes_no(right, left)
        return (len(right), right) < (len(left), left)

    def split(self, index: int, values: Values | None = None) -> Split:
        tree, asked, threshold = self.tree, self._column(index), float(self.tree.threshold[index])
        name, swapped = self.names[self.features[tree.feature[index]]], self.yes_is_right(index)
        if threshold == np.inf:
            return splits.is_missing(name)
        if tree.levels[index] is not None:
            left, right = self._level_groups(index)
            if not right:
                return splits.is_missing(name)
            split = splits.is_among(name, *((right, left) if swapped else (left, right)))
        elif asked.kind == "boolean":
            split = splits.is_true(name)
        else:
            gap = float(tree.below[index]), float(tree.above[index])
            ask = splits.before if asked.kind == "date" else splits.at_most
            show = short_date if asked.kind == "date" else short_threshold
            split = ask(name, threshold, f"{show(threshold, *gap)} {asked.unit}".strip())
        return split.sending_missing(int(tree.missing_left[index] == swapped), bool(tree.saw_missing[index]))

    def training(self, index: int) -> Training:
        weights = self.tree.value[index] if self.labels else np.zeros(0)
        return self._training(self.tree.n_rows[index], weights, self.tree.weight[index], index)

    def values(self, index: int, table: pd.DataFrame) -> pd.Series:
        place, headers = int(self.tree.feature[index]), {str(header): header for header in table.columns}
        values = column(table, headers.get(self.features[place], place))
        return values.dt.total_seconds() if values.dtype.kind == "m" else values

    def apply(self, table: pd.DataFrame) -> np.ndarray:
        from_array = _is_array(table) and not self.model.columns_[0].name.isdigit()
        return self.model.apply(table.to_numpy() if from_array else table)


def _is_array(table: pd.DataFrame) -> bool:
    return isinstance(table.columns, pd.RangeIndex)
