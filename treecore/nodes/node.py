"""One view of every kind of tree. A node works out only what it is asked, so a huge tree costs little."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from treecore import impurity
from treecore.nodes.fitted import FittedSource, Training, TreecoreSource
from treecore.nodes.names import names_of
from treecore.nodes.nested import NO_BRANCH, NestedSource
from treecore.nodes.scikit import ScikitSource
from treecore.nodes.splits import OR_MISSING, Split
from treecore.nodes.table import as_row, as_table
from treecore.support import inputs
from treecore.support.wording import is_number, label, listing, number

IMPURITY_NAMES = {
    "gini": "Gini", "entropy": "entropy", "log_loss": "entropy", "error_rate": "error rate",
    "squared_error": "variance", "friedman_mse": "variance",
}  # fmt: skip


def root(model: Any, X: Any = None, y: Any = None) -> "Node":
    """The root of a treecore, scikit-learn or written tree.

    Parameters
    ----------
    model : tree
        A scikit-learn tree may end a Pipeline, or lie inside a fitted search.
    X : table, optional
        Rows to send down the tree.
    y : column, optional
        Their labels. With these, nodes count the rows of X in place of the training rows.
    """
    if X is None and y is not None:
        raise ValueError("y was given without X. Give both, or neither.")
    table = None if X is None else as_table(X)
    return Node(View(_source(model, table), table, y), 0)


def _source(model: Any, table: pd.DataFrame | None) -> FittedSource | NestedSource:
    if isinstance(model, type):
        raise ValueError(
            f"{model.__name__} is a kind of model. Make one and fit it: {model.__name__}().fit(X, y)."
        )
    if hasattr(model, "nested") or not hasattr(model, "fit"):
        return NestedSource(getattr(model, "nested", model), getattr(model, "predicts", None))
    model, steps = getattr(model, "best_estimator_", model), None
    if hasattr(model, "steps"):
        model, steps = model[-1], model[:-1] if len(model) > 1 else None
    name = type(model).__name__
    if hasattr(model, "n_estimators"):
        raise ValueError(f"A {name} holds many trees. Choose one from model.estimators_ after fitting.")
    if not hasattr(model, "get_n_leaves"):
        raise ValueError(f"A {name} is not a decision tree, so it has no questions to show.")
    if not hasattr(model, "tree_"):
        raise ValueError(f"This {name} has not grown yet. Call model.fit(X, y) first.")
    if not hasattr(model, "columns_"):
        return ScikitSource(model, table, steps)
    if steps is not None:
        raise ValueError(
            "This tree saw the table only after the Pipeline changed it. Draw it alone: pipeline[-1]."
        )
    return TreecoreSource(model, table)


class View:
    """What the nodes of one tree share: the tree itself, and any rows to count.

    Parameters
    ----------
    source : FittedSource or NestedSource
    table : DataFrame or None
    y : column or None
    """

    def __init__(self, source: FittedSource | NestedSource, table: pd.DataFrame | None, y: Any) -> None:
        self.source, self.table, self.unit = source, table, ""
        self.target: np.ndarray | None = None
        if table is None or y is None:
            self.classes = source.classes(None)
            return
        inputs.as_grid(table, empty=len(table) > 0)  # A lone leaf needs rows to count, but no columns.
        inputs.same_order(table, y=y)
        self.target = inputs.one_column(y, len(table))
        self.classes = source.classes(y)
        if self.classes is None:
            self.target, name = inputs.as_numbers(y, len(table)), getattr(y, "name", "")
            self.unit = names_of([*table.columns, name])[name].unit
            return
        found, codes = inputs.as_classes(y, len(table))
        inputs.same_labels(y, found.tolist(), self.classes)
        self.classes = list(dict.fromkeys([*self.classes, *found.tolist()]))
        places = {name: place for place, name in enumerate(self.classes)}
        self.codes = np.array([places[name] for name in found.tolist()], int)[codes]

    @cached_property
    def digits(self) -> int:
        """Enough to tell a regression tree's predictions apart, even 1000.1 from 1000.4."""
        low, high = self.source.prediction_range()
        if not low < high < np.inf or low == -np.inf:
            return 4
        return max(4, 2 + math.ceil(math.log10(max(-low, high) / (high - low))))

    @cached_property
    def router(self) -> Callable[[int, np.ndarray], np.ndarray]:
        """A function that gives the branch taken at a node by each of some rows."""
        assert self.table is not None
        return self.source.router(self.table)


class Node:
    """A question or a leaf. Its id is its path: "n" is the root, and "n-0" the root's first (yes) child.

    Get one from `root`, and the others from its `children`, `walk` or `find`.

    Parameters
    ----------
    view : View
    index : int
        Its place in the tree's own numbering.
    parent : Node, optional
    branch : int
        Which of its parent's children it is.
    """

    def __init__(self, view: View, index: int, parent: "Node | None" = None, branch: int = 0) -> None:
        self.view, self.index, self.parent, self.branch = view, index, parent, branch
        self.id: str = f"{parent.id}-{branch}" if parent else "n"
        self.depth: int = parent.depth + 1 if parent else 0
        self.rows: np.ndarray | None = None  # the places in X of the rows that reach this node
        if view.table is not None:
            self.rows = np.arange(len(view.table)) if parent is None else parent.rows_taking(branch)

    def __repr__(self) -> str:
        return f"<Node {self.id}: {self.question or self.outcome}>"

    @cached_property
    def is_leaf(self) -> bool:
        """Whether it predicts, and asks nothing."""
        return not self.view.source.children(self.index)

    @cached_property
    def children(self) -> list["Node"]:
        """The nodes below it, with yes first."""
        indices = self.view.source.children(self.index)
        return [Node(self.view, index, self, branch) for branch, index in enumerate(indices)]

    @property
    def n_leaves(self) -> int:
        """How many leaves lie below it."""
        return self.view.source.n_leaves(self.index)

    @cached_property
    def split(self) -> Split:
        """The question and its answers. A leaf has none."""
        return self.view.source.split(self.index, None if self.rows is None else self.values)

    @property
    def question(self) -> str | None:
        """What it asks, in words."""
        return None if self.is_leaf else self.split.question

    @property
    def feature(self) -> Hashable | None:
        """The column that it asks about."""
        return None if self.is_leaf else self.split.feature

    @property
    def threshold(self) -> Any:
        """Values up to this one go to the first child. None where the question is of another kind."""
        return None if self.is_leaf else self.split.threshold

    @property
    def answer(self) -> str | None:
        """The label of the branch that leads here."""
        return self.parent.split.answers[self.branch] if self.parent else None

    @property
    def reply(self) -> str:
        """The answer that led this node's own rows here: "no" for a known age, not "no or missing"."""
        assert self.parent is not None
        answer = str(self.answer)
        if not self.parent.split.conditions[self.branch].mention_missing or self.rows is None:
            return answer
        missing = pd.isna(self.parent.values()[self.parent.branches == self.branch])
        if not missing.any():
            return answer.removesuffix(OR_MISSING)
        return "missing" if missing.all() else answer

    @property
    def prediction(self) -> Any:
        """A class or a number. A written tree's questions have none."""
        return self.view.source.prediction(self.index)

    @property
    def outcome(self) -> str:
        """The prediction, in words."""
        if self.view.classes is None:
            return number(self.prediction, self.view.digits) + self.view.unit
        return label(self.prediction)

    @cached_property
    def training(self) -> Training | None:
        """What the model recorded here while it was fitted, unless there are other rows to count."""
        return self.view.source.training(self.index) if self.view.target is None else None

    @cached_property
    def n_rows(self) -> int | None:
        """How many rows reach it, if that is known."""
        if self.training:
            return self.training.n_rows
        return None if self.rows is None else len(self.rows)

    @cached_property
    def counts(self) -> dict[Hashable, float] | None:
        """Rows of each class; or their weight, where the model was fitted with weights."""
        classes = self.view.classes
        if classes is None or (self.view.target is None and not self.training):
            return None
        if self.training:
            return dict(zip(classes, self.training.weights, strict=True))
        counts = np.bincount(self.view.codes[self.rows], minlength=len(classes))
        return dict(zip(classes, counts.tolist(), strict=True))

    @property
    def weighted(self) -> bool:
        """Whether `counts` holds weights."""
        return bool(self.training and self.training.weighted)

    @property
    def share_right(self) -> float:
        """The share of this node's rows, or of their weight, that its prediction gets right."""
        assert self.counts is not None
        return self.counts[self.prediction] / (sum(self.counts.values()) or 1)

    def impurity(self) -> tuple[str, float]:
        """The name of the model's measure, and its value here."""
        criterion: Any = self.view.source.criterion
        name = IMPURITY_NAMES.get(criterion, "impurity") if isinstance(criterion, str) else "impurity"
        if self.training:
            return name, self.training.impurity
        if self.counts is None:
            assert self.view.target is not None
            return "variance", float(np.var(self.view.target[self.rows]))
        named = {"Gini": impurity.gini, "entropy": impurity.entropy, "error rate": impurity.error_rate}
        return name, float(named.get(name, criterion)(list(self.counts.values())))

    @cached_property
    def branches(self) -> np.ndarray:
        """The branch that each of this node's rows takes."""
        assert self.rows is not None
        return self.view.router(self.index, self.rows)

    @property
    def n_stranded(self) -> int:
        """How many of this node's rows fit none of its branches."""
        return 0 if self.rows is None else int(np.count_nonzero(self.branches == NO_BRANCH))

    def rows_taking(self, branch: int) -> np.ndarray:
        """The places in X of the rows that leave by one `branch`."""
        assert self.rows is not None
        return self.rows[self.branches == branch]

    def values(self) -> np.ndarray:
        """What this node's rows hold in the column that it asks about."""
        assert self.view.table is not None
        return self.view.source.values(self.index, self.view.table).to_numpy()[self.rows]

    def refuse_stranded_rows(self) -> None:
        """Only a written tree can lack a branch for a row. Guessing one would hide the gap."""
        if not self.n_stranded:
            return
        assert self.view.table is not None
        value = self.values()[self.branches == NO_BRANCH][0]
        name = self.view.table.index[self.rows_taking(NO_BRANCH)[0]]
        more = f" (and {self.n_stranded - 1} more)" if self.n_stranded > 1 else ""
        shown = label(value) if is_number(value) else repr(label(value))
        advice = "Add a branch for it. One with the key None takes every row that fits no other."
        if is_number(value) and pd.notna(value) and self.split.answers == ("yes", "no"):
            advice = 'To ask about a number, give the question a "threshold".'
        raise ValueError(
            f"Row {name}{more} has no branch to take at {self.question!r}: its {self.feature!r} is "
            f"{'missing' if pd.isna(value) else shown}, and the branches are "
            f"{listing([repr(answer) for answer in self.split.answers], 12, 'and')}. {advice}"
        )

    def predictions(self) -> np.ndarray:
        """What the tree predicts for each row of X. Ask the root."""
        assert self.rows is not None
        predictions: list[Any] = []
        leaf_of_row = np.zeros(len(self.rows), int)
        for node in self.walk():
            if node.is_leaf:
                leaf_of_row[node.rows] = len(predictions)
                predictions.append(node.prediction)
            else:
                node.refuse_stranded_rows()
        return pd.Series(predictions).to_numpy()[leaf_of_row]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    def find(self, node_id: str) -> "Node":
        """The node with this id, starting from the root.

        Parameters
        ----------
        node_id : str
        """
        first, *steps = node_id.split("-")
        node: Node | None = self if first == self.id else None
        for step in steps:
            node = node and {str(child.branch): child for child in node.children}.get(step)
        if node is None:
            raise ValueError(
                f"This tree has no node {node_id!r}. The root is 'n', and its first child 'n-0'."
            )
        return node

    def path(self, row: Any) -> list["Node"]:
        """The nodes that one row passes, from the root to its leaf. They hold that row alone.

        Parameters
        ----------
        row : dict, Series, list or table of one row
        """
        nodes = [Node(View(self.view.source, as_row(row), None), 0)]
        while not nodes[-1].is_leaf:
            nodes[-1].refuse_stranded_rows()
            nodes.append(nodes[-1].children[nodes[-1].branches[0]])
        return nodes


def path(model: Any, row: Any) -> list[Node]:
    """The nodes that one row passes, from the root to its leaf.

    Parameters
    ----------
    model : tree
    row : dict, Series, list or table of one row
    """
    return root(model, as_row(row)).path(row)
