"""Step through the rounds of boosting on one feature."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import treecore
from treecore.draw.chart import Chart, line_key
from treecore.draw.palette import COLOURS, MUTED
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture
from treecore.support.wording import counted
from treecore.widgets.base import Panels, Widget
from treecore.widgets.controls import Button, Choice, Control, Slider, Switch
from treecore.widgets.steps import STEPS, Steps, plot_residuals, residual_scale, rounded
from treecore.widgets.table import Examples, NumberTable

ROUNDS = 100
RATES = [1.0, 0.3, 0.1, 0.03]
DEPTHS = [1, 2, 3]
TRAINING, VALIDATION, NEXT_TREE = COLOURS[:3]


class Run(NamedTuple):
    stages: list[Steps]  # The model after 0, 1, … ROUNDS + 1 rounds.
    training: np.ndarray  # The RMSE after 0, 1, … ROUNDS rounds.
    validation: np.ndarray


class BoostingRounds(Widget):
    """Step through the rounds of boosting, and watch the model, its residuals and its errors.

    Set `rounds`, `rate`, `depth` and `zoom`. `errors` is the (training, validation) RMSE.

    Parameters
    ----------
    X, y : DataFrame, and its quantities
        The training rows.
    validation : (X, y)
        Rows that the trees never see.
    feature : column name, optional
        The default is the first column of numbers.
    rate : float
        The learning rate to start with: 1, 0.3, 0.1 or 0.03.
    """

    def __init__(
        self, X: pd.DataFrame, y: ArrayLike, validation: Examples, feature: Hashable = None, rate: float = 1
    ) -> None:
        if rate not in RATES:
            raise ValueError(f"rate cannot be {rate!r}. Choose 1, 0.3, 0.1 or 0.03.")
        self.table = NumberTable(X, y, feature)
        self.held_out = NumberTable(*validation, self.table.feature)
        self.rounds, self.rate, self.depth, self.zoom = 0, rate, DEPTHS[0], False
        self._across = Scale.around(self.table.x, self.table.feature)
        self._runs: dict[tuple[float, int], Run] = {}

    def controls(self) -> list[Control]:
        return [
            Button("add", "Add the next tree", self.rounds < ROUNDS),
            Slider("rounds", "Rounds", range(ROUNDS + 1)),
            Choice("rate", "Learning rate", RATES, "{:g}".format),
            Choice("depth", "Depth", DEPTHS),
            Switch("zoom", "Zoom in on the low errors"),
        ]

    def add(self) -> None:
        self.rounds += 1

    @property
    def run(self) -> Run:
        return self._run_at(self.rate)

    def _run_at(self, rate: float) -> Run:
        key = rate, self.depth
        if key not in self._runs:
            stages = self._stages(rate)
            errors = [[steps.rmse(table) for steps in stages[:-1]] for table in (self.table, self.held_out)]
            self._runs[key] = Run(stages, *np.array(errors))
        return self._runs[key]

    def _stages(self, rate: float) -> list[Steps]:
        """The model is flat between its trees' thresholds, so one prediction for each stretch is enough."""
        model = treecore.GradientBoostingRegressor(
            n_estimators=ROUNDS + 1, learning_rate=rate, max_depth=self.depth
        ).fit(self.table.x[:, None], self.table.y)
        trees = [member.tree_ for member in model.estimators_.flat]
        edges = np.unique(np.concatenate([tree.threshold[tree.feature >= 0] for tree in trees]))
        stretches = np.append(edges, self.table.x.max())[:, None]
        mean = np.full(len(stretches), self.table.y.mean())
        return [Steps(edges, heights) for heights in (mean, *model.staged_predict(stretches))]

    @property
    def errors(self) -> tuple[float, float]:
        return float(self.run.training[self.rounds]), float(self.run.validation[self.rounds])

    def _so_far(self) -> Picture:
        table, keys = self.table, [line_key("the model so far", STEPS)]
        chart = Chart(self._across, Scale.around(table.y, table.label), 445, 270, keys=keys)
        chart.points(table.x, table.y, radius=2.8)
        self.run.stages[self.rounds].trace(chart)
        return chart.picture(f"{table.label} against {table.feature}, and the model at round {self.rounds}.")

    def _left_over(self) -> Picture:
        now, then = self.run.stages[self.rounds : self.rounds + 2]
        added = then.heights - now.heights
        keys = [line_key("the next tree", NEXT_TREE, dashed=self.rate < 1)]
        if self.rate < 1:
            keys.append(line_key("the part that is added", NEXT_TREE))
        chart = Chart(self._across, residual_scale(self.table), 445, 270, keys=keys)
        plot_residuals(chart, self.table, now)
        Steps(now.edges, added / self.rate).trace(chart, NEXT_TREE, dashed=True, width=2)
        Steps(now.edges, added).trace(chart, NEXT_TREE)
        return chart.picture(f"The residuals at round {self.rounds}, and the tree that is fitted to them.")

    def _curves(self) -> Picture:
        _, training, validation = self.run
        curves = {"training": (training, TRAINING), "validation": (validation, VALIDATION)}
        if self.rate < 1:
            curves = {"validation at a rate of 1": (self._run_at(1).validation, MUTED)} | curves
        keys = [line_key(name, colour, colour == TRAINING) for name, (_, colour) in curves.items()]
        ceiling = validation.min() + np.ptp(validation) / 6 if self.zoom else np.inf
        up = Scale.around(np.minimum([errors for errors, _ in curves.values()], ceiling).ravel(), "RMSE")
        chart = Chart(Scale(-1, ROUNDS + 1, "rounds", whole=True), up, 890, 210, keys=keys)
        chart.rule("x", self.rounds, colour=MUTED, dashed=True)
        seen = self.reached(self.rounds, ROUNDS) + 1
        for errors, colour in curves.values():
            in_view = np.where(errors <= up.high, errors, np.nan)[:seen]
            chart.line(range(seen), in_view, colour, colour == TRAINING, width=2.5)
            chart.dot(self.rounds, in_view[self.rounds], colour)
        best = int(validation[:seen].argmin())
        so_far = "" if seen > ROUNDS else " so far"
        words = f"lowest validation{so_far}: {rounded(validation[best])} at round {best}"
        if seen > 1 and validation[best] <= up.high:
            chart.rings(best, validation[best])
            chart.label(words, max(best, 20), validation[best], above=16)  # Clear of the first steep fall.
        return chart.picture(f"RMSE after each round, with the {words}.")

    def draw(self) -> Panels:
        training, validation = map(rounded, self.errors)
        trees = counted(self.rounds, "tree")
        return {
            "model": self._so_far(),
            "residuals": self._left_over(),
            "curves": self._curves(),
            "status": f"The mean plus {trees}: training RMSE {training}, validation RMSE {validation}."
            + self.table.note,
        }
