"""A tree that a person writes, as nested dicts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from treecore import nodes
from treecore.draw import rules, trees
from treecore.estimators.labels import accuracy, r_squared
from treecore.nodes.nested import NestedSource
from treecore.nodes.table import as_table
from treecore.support.inputs import one_per_row
from treecore.support.wording import is_number, label


class WrittenTree:
    """A model made from nested dicts. Anything that is not a dict is a leaf.

    A row that fits no branch, because its value is missing or new, goes down the branch whose key is
    None. Where there is no such branch, predicting stops with an error that names the row.

    Parameters
    ----------
    nested : dict, or a lone leaf
        A dict has a "feature" or a "question", perhaps a "threshold", and a key for each branch.
    predicts : {"classes", "numbers"}, optional
        Whether `score` is accuracy or R². By default, leaves are classes unless they are all numbers
        and one has a fraction or more than one digit.

    Examples
    --------
    >>> WrittenTree({"feature": "petal width (cm)", "threshold": 0.8, "yes": "setosa", "no": "other"})
    """

    predicts: str | None = None  # for trees that were pickled without it

    def __init__(self, nested: Any, predicts: str | None = None) -> None:
        if isinstance(nested, WrittenTree):
            nested, predicts = nested.nested, predicts or nested.predicts
        NestedSource(nested, predicts)  # refuses a malformed tree now, on the line that wrote it
        self.nested: Any = _plain(nested)
        self.predicts = predicts

    def predict(self, X: Any) -> np.ndarray:
        """The prediction for each row of a table.

        Parameters
        ----------
        X : table, or one row as a dict or Series
        """
        return nodes.root(self, as_table(X)).predictions()

    def score(self, X: Any, y: Any) -> float:
        """The share of rows predicted right or, where the leaves are quantities, R².

        Parameters
        ----------
        X : table
        y : column
            The right answer for each row.
        """
        target, source = one_per_row(as_table(X), y), NestedSource(self.nested, self.predicts)
        if source.is_in_doubt(target):
            raise ValueError(
                "This tree's leaves are whole numbers, which could be classes or quantities. Say which: "
                'WrittenTree(tree, predicts="classes") scores accuracy, and predicts="numbers" scores R².'
            )
        predicted = self.predict(X)
        if (classes := source.classes(target)) is None:
            return r_squared(y, predicted)
        return accuracy(y, predicted.astype(object), classes=np.array(classes, object))

    def rules(self) -> str:
        """One plain-language rule for each leaf."""
        return rules.rules(self)

    def explain(self, row: Any) -> str:
        """The questions that one row is asked, and its answers.

        Parameters
        ----------
        row : dict, Series, list or table of one row
        """
        return rules.explain(self, row)

    def get_depth(self) -> int:
        """The most questions that any row is asked."""
        return max(node.depth for node in nodes.root(self).walk())

    def get_n_leaves(self) -> int:
        """How many leaves the tree has."""
        return nodes.root(self).n_leaves

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WrittenTree):
            return False
        return (self.nested, self.predicts) == (other.nested, other.predicts)

    def __repr__(self) -> str:
        told = f", predicts={self.predicts!r}" if self.predicts else ""
        return f"treecore.WrittenTree({self.nested!r}{told})"

    def _repr_html_(self) -> str:
        return trees.tree(self)._repr_html_()


def _plain(written: Any) -> Any:
    """A copy in Python's own types, so that its repr runs without NumPy."""
    if isinstance(written, Mapping):
        copy = {_plain(key): _plain(value) for key, value in written.items()}
        if "threshold" in copy and not is_number(written["threshold"]):
            copy["threshold"] = label(pd.Timestamp(written["threshold"]))
        return copy
    if isinstance(written, tuple):
        return tuple(map(_plain, written))
    return written.item() if isinstance(written, np.generic) else written
