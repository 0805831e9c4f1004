"""Draw a tree by hand, as cuts on a scatter plot."""

import sys
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treecore import nodes
from treecore.draw import plane
from treecore.draw.chart import Chart, ring_key
from treecore.draw.scale import Scale, number
from treecore.draw.svg import pressable
from treecore.support.wording import counted, is_number
from treecore.widgets.base import Panels
from treecore.widgets.controls import Button, Choice, Control, Menu
from treecore.widgets.cut_editor import CutEditor
from treecore.widgets.own_cell import write_argument
from treecore.widgets.sketch import Sketch
from treecore.widgets.table import Table
from treecore.written import WrittenTree

DIRECTIONS = {"vertical": "│ vertical", "horizontal": "— horizontal"}


class DrawnTree(WrittenTree):
    """A tree straight from the widget. Unlike one from `keep`, it is not saved in the notebook."""


class Boundaries(CutEditor):
    """Add, drag and delete cuts on a scatter plot, and watch the tree that they make.

    `model` is that tree, and `keep()` writes it into the notebook. A lesson remembers the drawing.

    Parameters
    ----------
    X, y : DataFrame, and its labels
        The rows to draw on.
    axes : two column names, optional
        What to plot across and up at first.
    start : tree, optional
        Cuts to begin with.
    hidden : (X, y), optional
        Rows kept out of sight until they are revealed.
    name : str or None
        `code`, shown under the plot, is a line of Python that gives the tree this name. None hides it.
    """

    no_room = f"{CutEditor.no_room} Try the other direction."

    def __init__(
        self,
        X: pd.DataFrame,
        y: ArrayLike,
        axes: Sequence[Hashable] | None = None,
        *,
        start: Any = None,
        hidden: tuple[pd.DataFrame, ArrayLike] | None = None,
        name: str | None = "my_tree",
    ) -> None:
        self.name = name
        self.table = Table(X, y)
        self.hidden = Table(hidden[0][self.table.features], hidden[1]) if hidden else None
        sketch = Sketch() if start is None or start is ... else self._sketch_of(start)
        self._axes = plane.choose_axes(X, axes, [cut.feature for cut in sketch.cuts.values()])
        self.direction = "vertical"
        self.revealed: Sketch | None = None  # The sketch as it was when the hidden rows came out.
        both = [self.table, self.hidden or self.table]
        scales = {
            name: Scale.around(np.concatenate([table.columns[name] for table in both]), name)
            for name in self.table.features
        }
        super().__init__(sketch, scales, self.table.X.to_numpy().tobytes() + repr(self._axes).encode())

    def _sketch_of(self, drawing: Any) -> Sketch:
        return Sketch.of(drawing, self.table.features)

    @property
    def model(self) -> WrittenTree:
        return DrawnTree(self.sketch.nested(self.table), self._predicts)

    @property
    def _predicts(self) -> str | None:
        """Labels that are numbers could be taken for quantities."""
        return "classes" if any(map(is_number, self.table.styles)) else None

    @property
    def code(self) -> str:
        return self._code(self.model)

    def _code(self, model: WrittenTree) -> str:
        return f"{self.name or 'my_tree'} = {model!r}"

    def keep(self, tree: Any = None) -> WrittenTree:
        """Return the drawn tree, and write it between this call's brackets, so that the notebook holds it.

        Parameters
        ----------
        tree : dict, optional
            What an earlier run wrote. It stands until you draw again and run the cell again.
        """
        with self._turn:
            if tree is None or tree is ... or (self._touched and self.sketch.cuts):
                kept, self._touched = WrittenTree(self.model), False
                if self.sketch.cuts and not write_argument("keep", kept.nested, sys._getframe(1)):
                    print(f"To save this tree, put this between the brackets:\n{kept.nested}")
                return kept
            kept = WrittenTree(tree, self._predicts)
            sketch = self._sketch_of(kept)
            if not self.sketch.cuts:
                self.set(sketch=sketch)
            elif sketch != self.sketch:
                print("The plot shows another tree. To keep that one, empty the brackets and run this again.")
            return kept

    def _state(self) -> dict[str, Any]:
        features = self.table.features
        return super()._state() | {
            "axes": [features.index(name) for name in self._axes],
            "revealed": self.revealed and self.revealed.listed(features),
        }

    def _resume(self, state: dict[str, Any]) -> None:
        features, revealed = self.table.features, state["revealed"]
        super()._resume(state)
        self.across, self.up = (features[place] for place in state["axes"])
        self.revealed = None if revealed is None else Sketch.from_list(revealed, features)

    # Choosing the column that the other axis shows swaps the two.
    @property
    def across(self) -> Hashable:
        return self._axes[0]

    @across.setter
    def across(self, name: Hashable) -> None:
        self._axes = [name, self.across if name == self.up else self.up]

    @property
    def up(self) -> Hashable:
        return self._axes[1]

    @up.setter
    def up(self, name: Hashable) -> None:
        self._axes = [self.up if name == self.across else self.across, name]

    def controls(self) -> list[Control]:
        controls = [
            Menu("across", "Across", self.table.features),
            Menu("up", "Up", self.table.features),
            Choice("direction", "Next cut", list(DIRECTIONS), DIRECTIONS.__getitem__),
            *super().controls(),
        ]
        if self.hidden:
            controls.append(Button("reveal", f"Reveal the hidden {len(self.hidden)}", self.revealed is None))
        return controls

    def reveal(self) -> None:
        self.revealed = self.sketch

    def _leaves(self) -> list[plane.Region]:
        regions = plane.regions_of(nodes.root(self.model), *self._axes)
        return [region for region in regions if region.node.is_leaf]

    def click(self, name: str) -> None:
        """With no pointer to say where, cut the region down its middle."""
        for region in self._leaves():
            if region.node.id == name:
                sides = zip(self._axes, (region.x, region.y), strict=True)
                x, y = (sum(map(self._scales[feature].clip, span)) / 2 for feature, span in sides)
                self._cut_through(name, x, y)

    def click_at(self, name: str, x: float, y: float) -> None:
        """Where regions lie over each other, cut the one that holds the row nearest to the click."""
        distances = sum(
            ((self.table.columns[feature] - at) / (self._scales[feature].high - self._scales[feature].low))
            ** 2
            for feature, at in zip(self._axes, (x, y), strict=True)
        )
        reach = self.sketch.sort(self.table)
        under = [region.node.id for region in self._leaves() if region.holds(x, y)]
        self._cut_through(
            min(under, key=lambda leaf: np.min(distances, where=reach[leaf], initial=np.inf)), x, y
        )

    def _cut_through(self, leaf: str, x: float, y: float) -> None:
        self._add(leaf, *((self.across, x) if self.direction == "vertical" else (self.up, y)))

    def _mistakes(self, leaves: list[nodes.Node], table: Table) -> np.ndarray:
        """Far quicker than `predict` on a large table, since no labels are compared."""
        reach = self.sketch.sort(table)
        return ~np.any(
            [reach[leaf.id] & table.members.get(leaf.prediction, False) for leaf in leaves], axis=0
        )

    def draw(self) -> Panels:
        model, table = self.model, self.table
        tables = [table] if self.hidden is None or self.revealed is None else [table, self.hidden]
        regions = list(plane.regions_of(nodes.root(model), *self._axes))
        leaves = [region.node for region in regions if region.node.is_leaf]
        wrong = [self._mistakes(leaves, shown) for shown in tables]
        chart = Chart(
            self._scales[self.across], self._scales[self.up], 450, 370, table.styles, [ring_key("wrong")]
        )
        for region in regions:
            node = region.node
            where = f"Region that predicts {node.outcome}. Add a cut" if node.is_leaf else None
            plane.shade(chart, region, **pressable(node.id, where) if where else {})
        layer = "tc-fixed" if len(table) > 500 else None
        for shown, mistakes in zip(tables, wrong, strict=True):
            across, up = shown.columns[self.across], shown.columns[self.up]
            chart.points(across, up, shown.y, hollow=shown is not table, class_=layer)
            chart.rings(across, up, mistakes, shown.y, hollow=shown is not table)
        for region in regions:
            if region.axis:
                self._draw_cut(chart, region.node.id, region.axis, region.along)
        listed = "; ".join(f"{cut.feature} at {number(cut.threshold)}" for cut in self.sketch.cuts.values())
        code = {"code": self._code_panel(self._code(model))} if self.name or not self.sketch.cuts else {}
        return {
            "plot": chart.picture(
                f"Scatter plot of {self.up} against {self.across}. Cuts: {listed or 'none'}."
            ),
            "tree": self.tree_panel(model, table.X, table.y, height=370),
            "score": self._score(wrong),
            **code,
        }

    def _score(self, wrong: list[np.ndarray]) -> str:
        words = f"{np.sum(~wrong[0])} of {len(wrong[0])} right with {counted(len(self.sketch.cuts), 'cut')}."
        if len(wrong) > 1:
            words += f" Hidden rows (hollow): {np.sum(~wrong[1])} of {len(wrong[1])} right"
            words += (
                "." if self.revealed == self.sketch else ", but you had seen them before your last change."
            )
        words += self._undo_note
        unseen = dict.fromkeys(
            str(c.feature) for c in self.sketch.cuts.values() if c.feature not in self._axes
        )
        if unseen:
            words += f" Cuts on {' and '.join(unseen)} do not show on these axes, so regions overlap."
        return words + self.table.note
