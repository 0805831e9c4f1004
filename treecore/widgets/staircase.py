"""Draw a regression tree by hand, as cuts along one feature, and watch its residuals."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import treecore
from treecore.draw.bars import bars
from treecore.draw.chart import EVERYWHERE, Chart, Span
from treecore.draw.palette import MUTED
from treecore.draw.scale import Scale, number
from treecore.draw.svg import Picture, pressable
from treecore.support.wording import counted
from treecore.widgets.base import Panels
from treecore.widgets.cut_editor import MOST_CUTS, CutEditor
from treecore.widgets.sketch import Cut, Sketch
from treecore.widgets.steps import STEPS, Steps, plot_residuals, residual_scale, rounded, stalks
from treecore.widgets.table import NumberTable


class Staircase(CutEditor):
    """Add, drag and delete cuts along one feature, and watch each step's mean and the residuals.

    `cuts` lists the thresholds, and `rmse` is their error on these rows.

    Parameters
    ----------
    X, y : DataFrame, and its quantities
        The rows.
    feature : column name, optional
        The default is the first column of numbers.
    start : list of float
        Cuts to carry on from.
    """

    def __init__(
        self, X: pd.DataFrame, y: ArrayLike, feature: Hashable = None, *, start: Sequence[float] = ()
    ) -> None:
        self.table = table = NumberTable(X, y, feature)
        self._scale = Scale.around(table.x, table.feature)
        super().__init__(
            self._sketch_of(start), {table.feature: self._scale}, np.r_[table.x, table.y].tobytes()
        )
        self._grown = treecore.DecisionTreeRegressor(max_leaf_nodes=MOST_CUTS + 1).fit(table.X, table.y)
        self._greedy = {0: Steps.of_means(table, []).rmse(table)}

    @property
    def across(self) -> Hashable:
        return self.table.feature

    @property
    def cuts(self) -> list[float]:
        return sorted(cut.threshold for cut in self.sketch.cuts.values())

    @cuts.setter
    def cuts(self, thresholds: Sequence[float]) -> None:
        self._edit(self._sketch_of(thresholds))

    @property
    def rmse(self) -> float:
        return Steps.of_means(self.table, self.cuts).rmse(self.table)

    def _sketch_of(self, drawing: Sequence[float]) -> Sketch:
        """The shallowest tree with these cuts."""
        edges = np.unique(np.array(drawing, float))
        if len(edges) > MOST_CUTS or not np.isfinite(edges).all():
            raise ValueError(f"The cuts should be a list of up to {MOST_CUTS} numbers.")

        def below(node: str, edges: list[float]) -> dict[str, Cut]:
            if not edges:
                return {}
            middle = len(edges) // 2
            sides = below(f"{node}-0", edges[:middle]) | below(f"{node}-1", edges[middle + 1 :])
            return {node: Cut(self.table.feature, edges[middle])} | sides

        return Sketch(below("n", edges.tolist()))

    def _leaves(self) -> dict[str, Span]:
        """Each leaf's stretch of the feature, from left to right."""
        nodes = {"n", *(f"{node}-{side}" for node in self.sketch.cuts for side in "01")}
        return {
            leaf: self.sketch.room(leaf, self.table.feature) for leaf in sorted(nodes - set(self.sketch.cuts))
        }

    def click(self, name: str) -> None:
        """With no pointer to say where, cut the step in its middle."""
        if span := self._leaves().get(name):
            self._add(name, self.table.feature, sum(map(self._scale.clip, span)) / 2)

    def click_at(self, name: str, x: float, y: float) -> None:
        leaf = next(leaf for leaf, (_, high) in self._leaves().items() if x <= high)
        self._add(leaf, self.table.feature, x)

    def delete(self) -> None:
        """Along one feature, every other cut can stay."""
        if self.selected and self.selected in self.sketch.cuts:
            self.cuts = [cut.threshold for node, cut in self.sketch.cuts.items() if node != self.selected]

    def _greedy_rmse(self, cuts: int) -> float:
        if cuts not in self._greedy:
            tree = self._grown.cut(max_leaf_nodes=cuts + 1).tree_
            steps = Steps.of_means(self.table, tree.threshold[tree.feature >= 0].tolist())
            self._greedy[cuts] = steps.rmse(self.table)
        return self._greedy[cuts]

    def _plot(self, steps: Steps) -> Picture:
        table = self.table
        chart = Chart(self._scale, Scale.around(table.y, table.label), 400, 270)
        stalks(chart, table, steps)
        chart.points(table.x, table.y, radius=2.8)
        for place, (leaf, span) in enumerate(self._leaves().items(), start=1):
            button = pressable(leaf, f"Step {place} from the left. Add a cut")
            chart.box(span, EVERYWHERE, fill=STEPS, fill_opacity=0.04, data_node=leaf, **button)
        steps.trace(chart)
        for node in self.sketch.cuts:
            self._draw_cut(chart, node, "x")
        return chart.picture(f"{table.label} against {table.feature}, with the mean of each step.")

    def _residuals(self, steps: Steps) -> Picture:
        chart = Chart(self._scale, residual_scale(self.table), 400, 170)
        for at in self.cuts:
            chart.rule("x", at, colour=MUTED, dashed=True)
        plot_residuals(chart, self.table, steps)
        return chart.picture(f"How far each row is above or below its step. RMSE {rounded(self.rmse)}.")

    def draw(self) -> Panels:
        table, steps, count = self.table, Steps.of_means(self.table, self.cuts), len(self.cuts)
        cuts = counted(count, "cut")
        errors = {
            "no cuts": self._greedy[0],
            "your cuts": self.rmse,
            f"greedy, {cuts}": self._greedy_rmse(count),
        }
        colours = dict.fromkeys(errors, MUTED) | {"your cuts": STEPS}
        code = f"my_cuts = [{', '.join(map(number, self.cuts))}]"
        return {
            "plot": self._plot(steps),
            "tree": self.tree_panel(self.sketch.nested(table), table.X, table.y, width=420, height=270),
            "residuals": self._residuals(steps),
            "errors": bars(
                errors,
                "RMSE on these rows (lower is better)",
                show=rounded,
                colours=colours,
                row=40,
                width=420,
            ),
            "status": f"With {cuts}, the RMSE is {rounded(self.rmse)}.{self._undo_note}{table.note}",
            "code": self._code_panel(code),
        }
