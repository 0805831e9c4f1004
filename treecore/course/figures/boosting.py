"""The sigmoid, boosting's loss curves, and AdaBoost's weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier

from treecore.course.figures.panels import HEIGHT, WIDTH, side_by_side
from treecore.draw.chart import Chart, line_key
from treecore.draw.palette import ACCENT, INK, styles
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el
from treecore.widgets.boosting_rounds import ROUNDS, TRAINING, VALIDATION

RATES = {"A": 0.5, "B": 0.1, "C": 0.01}


def draw_sigmoid() -> Picture:
    """The probability that each score stands for, with three of them marked."""
    chart = Chart(Scale(-6, 6, "score"), Scale(-0.04, 1.04, "probability"), 560, 260)
    scores = np.linspace(-6, 6, 121)
    chart.line(scores, expit(scores), ACCENT, width=2.5)
    told = []
    for probability in 0.2, 0.5, 0.8:
        score = logit(probability)
        told.append(f"{score:.3g} gives {probability}".replace("-", "−"))
        chart.dot(score, probability)
        chart.label(told[-1], score + 1.6, probability, above=-5)
    return chart.picture(f"An S-shaped curve that climbs from 0 to 1. A score of {', '.join(told)}.")


def loss_curves(X: pd.DataFrame, y: pd.Series, rate: float, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """The training and validation log loss after 0, 1, … ROUNDS rounds."""
    model = HistGradientBoostingClassifier(
        learning_rate=rate, max_iter=ROUNDS, early_stopping=True, n_iter_no_change=ROUNDS, random_state=seed
    ).fit(X, y)  # It keeps the curves only if it may stop early, so it is too patient ever to do so.
    return -model.train_score_, -model.validation_score_


def draw_mystery_runs(X: pd.DataFrame, y: pd.Series) -> Picture:
    """The loss curves of three boosters with unnamed learning rates, for the learner to judge.

    Parameters
    ----------
    X, y : DataFrame, and its classes
        A tenth of the rows are put aside for validation.
    """
    runs = {letter: loss_curves(X, y, rate) for letter, rate in RATES.items()}
    across = Scale(0, ROUNDS + 2, "rounds", whole=True)
    up = Scale.around(np.ravel(list(runs.values())), "log loss")
    keys = [line_key("training", TRAINING, dashed=True), line_key("validation", VALIDATION)]
    charts, told = {}, []
    for letter, (training, validation) in runs.items():
        charts[letter] = chart = Chart(across, up, WIDTH, HEIGHT, keys=keys)
        for name, losses, colour in ("training", training, TRAINING), ("validation", validation, VALIDATION):
            chart.line(range(len(losses)), losses, colour, dashed=colour == TRAINING, width=2.5)
            told.append(f"{letter}, {name}: {', '.join(f'{loss:.2f}' for loss in losses[::20])}")
    return side_by_side(charts, f"Log loss at the start and after every 20 rounds. {'. '.join(told)}.")


def draw_reweighting(
    X: pd.DataFrame, y: pd.Series, history: Sequence[tuple[Any, np.ndarray, float]]
) -> Picture:
    """A panel for each round of AdaBoost. A marker's area shows its weight, and mistakes are ringed.

    Parameters
    ----------
    X, y : DataFrame of two columns, and its classes
    history : list of (stump, weights, vote)
        Each fitted stump, the weights that it was fitted with, and the size of its vote.
    """
    looks, points = styles(y), X.to_numpy(float)
    margin = np.ptp(points, axis=0) * 0.15  # Room for the biggest markers.
    ends = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
    across, up = (Scale.around(ends[:, place], name) for place, name in enumerate(X))
    charts, told = {}, []
    for number, (stump, weights, vote) in enumerate(history, start=1):
        title = f"Round {number}: a vote of {vote:.1f}"
        charts[title] = chart = Chart(across, up, WIDTH, HEIGHT + 20, classes=looks)
        feature, at = stump.tree_.feature[0], stump.tree_.threshold[0]
        axis, sides = "xy"[feature], stump.predict(pd.DataFrame(ends, columns=X.columns))
        for span, label in zip([(-np.inf, at), (at, np.inf)], sides, strict=True):
            spans: dict[str, Any] = {axis: span}
            chart.box(**spans, fill=looks[label].colour, fill_opacity=0.14)
        chart.rule(axis, at)
        wrong = stump.predict(X) != y.to_numpy()
        for (x, height), label, weight, missed in zip(points, y, weights, wrong, strict=True):
            radius = 3.6 * weight**0.5
            chart.points([x], [height], [label], radius=radius)
            if missed:
                centre = {"cx": f"{chart.x(x):.1f}", "cy": f"{chart.y(height):.1f}"}
                chart.add(el("circle", **centre, r=f"{1.3 * radius + 4:.1f}", fill="none", stroke=INK))
        missed_weights = ", ".join(f"{weight:.3g}" for weight in weights[wrong])
        told.append(
            f"{title}. It cuts {X.columns[feature]} at {at:g}. "
            f"Its mistakes weigh {missed_weights}, out of {weights.sum():.3g}."
        )
    return side_by_side(charts, " ".join(told))
