"""One prediction of a forest, shared out among the features along its trees' paths."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import BaseDecisionTree
from sklearn.utils.validation import check_is_fitted

from treecore.draw.chart import Chart, line_key
from treecore.draw.palette import ACCENT, COLOURS, INK, LINE, MUTED
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el, join, shorten, text
from treecore.support import inputs
from treecore.widgets.base import Panels, Widget
from treecore.widgets.controls import Button, Control, Menu, Slider
from treecore.widgets.invent_row import in_words, options

DOWN, UP = COLOURS[:2]
WIDTH, HEIGHT, NAMES = 470, 360, 180
MOST_BARS = 10


def trees_of(model: Any) -> list[Any]:
    if not isinstance(model, RandomForestRegressor | RandomForestClassifier | BaseDecisionTree):
        raise ValueError(
            "Contributions takes one of scikit-learn's trees or random forests. For a pipeline, give its "
            "last step, and the table that its other steps make."
        )
    check_is_fitted(model)
    if model.n_outputs_ > 1:
        raise ValueError("This model predicts several targets. Fit one for a single target.")
    return getattr(model, "estimators_", [model])


class Contributions(Widget):
    """Change one feature of one row, and watch the prediction and each feature's contribution move.

    Set `feature`, and then `value`. `row` is the row as it stands. `start` is the mean at the trees' roots,
    and `contributions` add up from there to `prediction`.

    Parameters
    ----------
    model : scikit-learn tree or random forest
        Fitted on X. For a classifier, the prediction is the probability of its last class.
    X : DataFrame of numbers
        It gives the values to offer.
    row : Series or dict
        The row to explain, such as `X.iloc[0]`.
    """

    def __init__(self, model: Any, X: pd.DataFrame, row: pd.Series | Mapping[Hashable, Any]) -> None:
        self._trees, X = trees_of(model), inputs.as_frame(X)
        names: list[Any] = list(getattr(model, "feature_names_in_", X))
        if set(names) != set(X) or len(names) != model.n_features_in_:
            raise ValueError("X must have the columns that the model was fitted on, and no others.")
        if lacking := [name for name in names if name not in row]:
            raise ValueError(f"The row has no {inputs.some(lacking)}. Give a whole row, such as X.iloc[0].")
        self._first: dict[Any, float | None] = {
            name: None if pd.isna(row[name]) else float(row[name]) for name in names
        }
        self._options = {name: options(X[name].astype(float), self._first[name]) for name in names}
        self._means = [tree.tree_.value[:, 0, -1] for tree in self._trees]  # one for each node
        self._range = min(map(np.min, self._means)), max(map(np.max, self._means))
        self._what = f"probability of {model.classes_[-1]}" if hasattr(model, "classes_") else "prediction"
        self._ranked = [names[place] for place in np.argsort(-model.feature_importances_, kind="stable")]
        self.start = float(np.mean([means[0] for means in self._means]))
        self.row: dict[Any, float | None] = dict(self._first)
        self.feature = self._ranked[0]

    @property
    def value(self) -> float | None:
        return self.row[self.feature]

    @value.setter
    def value(self, value: float | None) -> None:
        self.row = self.row | {self.feature: value}

    def reset(self) -> None:
        self.row = dict(self._first)

    def controls(self) -> list[Control]:
        return [
            Menu("feature", "Feature", self._ranked, in_words),
            Slider("value", "Value", self._options[self.feature], in_words),
            Button("reset", "Reset", self.row != self._first),
        ]

    def _rows_with(self, values: list[Any]) -> np.ndarray:
        """The row once for each value of the chosen feature, as a tree takes it."""
        return np.array([list((self.row | {self.feature: value}).values()) for value in values], np.float32)

    def _predict(self, values: list[Any]) -> np.ndarray:
        rows = self._rows_with(values)
        leaves = (tree.apply(rows, check_input=False) for tree in self._trees)
        return np.mean([means[leaf] for means, leaf in zip(self._means, leaves, strict=True)], axis=0)

    @property
    def prediction(self) -> float:
        return float(self._predict([self.value])[0])

    @property
    def contributions(self) -> pd.Series:
        """Each step down a path moves the mean, and the feature that was asked about gets the credit."""
        row, totals = self._rows_with([self.value]), np.zeros(len(self.row))
        for tree, means in zip(self._trees, self._means, strict=True):
            # Climb from the leaf: in scikit-learn 1.6, decision_path sends every missing value right.
            left, right = tree.tree_.children_left, tree.tree_.children_right
            path = [tree.apply(row, check_input=False)[0]]
            while path[0]:
                path.insert(0, np.argmax((left == path[0]) | (right == path[0])))
            np.add.at(totals, tree.tree_.feature[path[:-1]], np.diff(means[path]))
        return pd.Series(totals / len(self._trees), index=list(self.row))

    def _show(self, amount: float, sign: str = "") -> str:
        places = max(0, 2 - int(np.floor(np.log10(np.ptp(self._range) or 1))))
        return f"{round(amount, places) + 0.0:{sign},.{places}f}".replace("-", "−")

    def _waterfall(self) -> Picture:
        """Each bar starts where the one above it ends."""
        shares = self.contributions[self._ranked]
        steps = [
            (f"{shorten(str(name), 115)} = {in_words(self.row[name])}", shares[name]) for name in shares.index
        ]
        if len(steps) > MOST_BARS:
            steps[MOST_BARS - 1 :] = [
                (f"{len(steps) - MOST_BARS + 1} others", shares.iloc[MOST_BARS - 1 :].sum())
            ]
        ends = self.start + np.cumsum([0, *(share for _, share in steps)])
        across = Scale.around([*self._range, *ends]).between(NAMES, WIDTH - 60)
        tall = min(40, (HEIGHT - 26) / (len(steps) + 2))
        lines = [
            ("mean at the roots", self._show(self.start)),
            *((name, self._show(share, "+")) for name, share in steps),
            (self._what, self._show(ends[-1])),
        ]
        parts = [text("Each feature's contribution", 0, 14, 13, "start", font_weight="bold")]
        middles = 26 + tall * (np.arange(len(lines)) + 0.5)
        for place, ((name, amount), middle) in enumerate(zip(lines, middles, strict=True)):
            weight = "bold" if place in (0, len(lines) - 1) else None
            parts.append(text(shorten(name, NAMES - 8), NAMES - 4, middle + 4, 13, "end", font_weight=weight))
            parts.append(text(amount, WIDTH - 4, middle + 4, 13, "end", font_weight=weight))
        for end, middle in zip(ends, middles, strict=False):
            parts.append(el("path", d=f"M{across(end):.1f} {middle:.1f}v{tall:.1f}", stroke=LINE))
        for before, after, middle in zip(ends, ends[1:], middles[1:], strict=False):
            left, right = sorted([across(before), across(after)])
            colour = UP if after > before else DOWN
            parts.append(el("rect", x=left, y=middle - 9, width=max(right - left, 1), height=18, fill=colour))
        for end in (0, -1):
            parts.append(el("circle", cx=across(ends[end]), cy=middles[end], r=5.5, fill=INK))
        return Picture(join(parts), WIDTH, HEIGHT, "; ".join(map(": ".join, lines)) + ".")

    def _curve(self) -> Picture:
        values = [value for value in self._options[self.feature] if value is not None] or [0.0]
        predictions = self._predict(values)
        x, y = Scale.around(values, str(self.feature)), Scale.around(self._range, self._what)
        keys = [line_key("this row's ICE curve", ACCENT), line_key("mean at the roots", MUTED, dashed=True)]
        chart = Chart(x, y, 400, HEIGHT, keys=keys)
        chart.rule("y", self.start, colour=MUTED, dashed=True)
        chart.line(values, predictions, ACCENT)
        if self.value is not None:
            chart.dot(self.value, self.prediction, INK)
        return chart.picture(
            f"As {self.feature} changes, the {self._what} lies between {self._show(predictions.min())} "
            f"and {self._show(predictions.max())}. It is highest at {in_words(values[predictions.argmax()])}."
        )

    def draw(self) -> Panels:
        changes = [
            f"{name} from {in_words(first)} to {in_words(self.row[name])}"
            for name, first in self._first.items()
            if self.row[name] != first
        ]
        changed = f" You changed {', and '.join(changes)}." if changes else ""
        return {
            "curve": self._curve(),
            "contributions": self._waterfall(),
            "status": f"The {self._what} is {self._show(self.prediction)}.{changed}",
        }
