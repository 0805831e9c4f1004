"""Train on one group of rows, such as a region, and test on each of the others."""

from collections.abc import Hashable, Sequence

import pandas as pd
from numpy.typing import ArrayLike

import treecore
from treecore.draw.bars import bars
from treecore.draw.palette import INK, LINE, MUTED
from treecore.support import inputs
from treecore.widgets.base import Panels, Widget
from treecore.widgets.controls import Control, Menu, Toggles
from treecore.widgets.table import chosen, examples, switched_on

MOST_GROUPS = 12


class TrainHereTestThere(Widget):
    """Train a tree on one group of rows, such as a region, and test it on each of the others.

    Set `here`, `there` and `features`.

    Parameters
    ----------
    X, y : DataFrame, and its labels
        The rows.
    groups : column
        Each row's group. There can be from 2 to 12.
    here, there : group, optional
        Where to train, and whose rows the tree's boxes count. The defaults are the two largest.
    on : list of column names, optional
        The features that start switched on. The default is all of them.
    """

    def __init__(
        self,
        X: pd.DataFrame,
        y: ArrayLike,
        groups: ArrayLike,
        here: Hashable = None,
        there: Hashable = None,
        on: Sequence[Hashable] | None = None,
    ) -> None:
        (self.X, self.y), self.groups = examples(X, y), inputs.one_per_row(X, groups, "groups")
        self.sizes = pd.Series(self.groups).value_counts().to_dict()
        if not 2 <= len(self.sizes) <= MOST_GROUPS:
            raise ValueError(f"This needs from 2 to {MOST_GROUPS} groups, not {len(self.sizes):,}.")
        largest, second, *_ = self.sizes
        self.here, self.there = largest if here is None else here, second if there is None else there
        self.features = switched_on(self.X, on)

    def controls(self) -> list[Control]:
        groups = list(self.sizes)
        return [
            Menu("here", "Train on", groups),
            Menu("there", "Test on", groups),
            Toggles("features", "Features", list(self.X)),
        ]

    def draw(self) -> Panels:
        X, here, there = chosen(self.X, self.features), self.groups == self.here, self.groups == self.there
        model = treecore.DecisionTreeClassifier().fit(X[here], self.y[here])
        right = pd.Series(model.predict(X) == self.y).groupby(self.groups).sum().to_dict()
        roles = {self.there: "Test: ", self.here: "Train: "}
        names = {group: f"{roles.get(group, '')}{group} ({size:,})" for group, size in self.sizes.items()}
        scores = {names[group]: right[group] / size for group, size in self.sizes.items()}
        colours = dict.fromkeys(scores, LINE) | {names[self.there]: INK, names[self.here]: MUTED}
        at_home, away = (f"{right[group]:,} of {self.sizes[group]:,}" for group in (self.here, self.there))
        status = f"Trained on {self.here}: {at_home} right. "
        if self.here == self.there:
            status += "Those are its own training rows, so this is no test."
        else:
            status += f"Tested on {self.there}: {away} right. The tree's boxes count these test rows."
        return {
            "scores": bars(scores, "This tree's accuracy (and rows)", most=1, show="{:.0%}".format,
                           colours=colours, width=380, row=30),
            "tree": self.tree_panel(model, X[there], pd.Categorical(self.y)[there], width=480, height=390),
            "status": status,
        }  # fmt: skip
