"""One decision tree, for classes or for numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Bunch

from treecore import pruning
from treecore.draw import rules, trees
from treecore.estimators.base import Classifier, Planter, Regressor, TreeModel, as_shares, gain_by_column
from treecore.estimators.criteria import Criterion
from treecore.estimators.docstrings import document
from treecore.estimators.progress import Progress
from treecore.tree import LEAF, Tree

SHARED_WITH_MEMBERS = "columns_", "_labels", "n_features_in_", "feature_names_in_"


class DecisionTree(TreeModel):
    """What the two kinds of tree share."""

    _cuts = "max_depth", "max_leaf_nodes", "ccp_alpha"

    def _fit(self, X: np.ndarray, y: np.ndarray, weight: np.ndarray, progress: Progress) -> None:
        seed = None if self.max_features is None else self._seeds(1)[0]
        self._grown = self._worth_keeping(Planter(self, X, progress).grow(y, weight, seed))
        self._cut_back()

    def _cut_back(self) -> None:
        self.tree_ = self._pruned(self._grown)

    @classmethod
    def _member_of(cls, ensemble: TreeModel, tree: Tree, grown: Tree | None = None) -> Self:
        """One of an ensemble's trees, as a fitted model of its own."""
        model, known = cls(), vars(ensemble)
        shared = [*vars(model), *SHARED_WITH_MEMBERS]
        shared += ["classes_", "n_classes_"] if isinstance(model, Classifier) else []
        model.__dict__.update({name: known[name] for name in shared if name in known})
        model.tree_, model._grown = tree, grown or tree
        model._fitted_with = model._settings()
        return model

    def apply(self, X: Any) -> np.ndarray:
        """The number of the leaf that each row of X ends in."""
        return self.tree_.apply(self.encode(X))

    def predict(self, X: Any) -> np.ndarray:
        """For each row of X, the commonest class in its leaf (the first, in a tie), or the leaf's mean."""
        leaves = self.apply(X)
        if len(leaves) < len(self.tree_.value):  # decide whichever are fewer, the rows or the nodes
            return self._decide(self.tree_.value.take(leaves, axis=0))
        return self._decide(self.tree_.value).take(leaves)

    def _predictions_along(self, parameter: str, values: Sequence[Any], X: Any) -> Iterator[np.ndarray]:
        """Walk the rows down the grown tree once. In any cut, a row stops somewhere along that path."""
        tree, limits = self._grown, {name: vars(self)[name] for name in self._cuts}
        leaves = tree.apply(self.encode(X))
        predictions, parent = self._decide(tree.value), tree.parent
        for value in values:
            keep = pruning.splits_to_keep(tree, *(limits | {parameter: value}).values())
            stop = np.where(keep[parent], np.arange(len(parent)), parent)
            for _ in range(int(tree.depth[-1]).bit_length()):  # each pass doubles how far a node climbs
                stop = stop[stop]
            yield predictions.take(stop.take(leaves))

    def get_depth(self) -> int:
        """The most questions on any path."""
        return int(self.tree_.depth[-1])

    def get_n_leaves(self) -> int:
        """How many leaves the tree has."""
        return int(np.count_nonzero(self.tree_.feature == LEAF))

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each column's share of all the impurity that the tree's splits remove."""
        return as_shares(gain_by_column(self.tree_, self.n_features_in_))

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """`ccp_alphas`, at each of which the pruned tree changes, and its leaves' `impurities` there.

        X, y and `sample_weight` are as for `fit`.
        """
        unpruned = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
        alphas, impurities = pruning.pruning_path(unpruned.tree_)
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def rules(self) -> str:
        """One rule in plain words for each leaf."""
        self._check_fitted()
        return rules.rules(self)

    def explain(self, row: Any) -> str:
        """The questions that one `row` (a dict or a Series) is asked, and its answers."""
        self._check_fitted()
        return rules.explain(self, row)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """In a notebook, a fitted tree shows as its picture."""
        if not self.__sklearn_is_fitted__():
            return super()._repr_mimebundle_()
        return {"text/plain": repr(self), "text/html": trees.tree(self)._repr_html_()}


@dataclass(kw_only=True, repr=False, eq=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """A tree that predicts a class. In a notebook, it shows as its picture once it is fitted."""

    criterion: Criterion = "gini"
    class_weight: dict[Any, float] | str | None = None

    def predict_proba(self, X: Any) -> np.ndarray:
        """For each row of X, the share of each class in its leaf, in the order of `classes_`."""
        return self._answers(self.tree_, self.apply(X))


@dataclass(kw_only=True, repr=False, eq=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A tree that predicts a number: the mean of the training rows in a leaf."""

    criterion: str = "squared_error"


document(DecisionTreeClassifier, "classes_", "tree_")
document(DecisionTreeRegressor, "tree_")
