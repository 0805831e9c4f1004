"""Pictures for lessons 04 and 05."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup
from numpy.typing import ArrayLike

from treecore.draw.chart import Chart, ring_key
from treecore.draw.marks import class_keys, legend, markers
from treecore.draw.palette import COLOURS, GRID, MUTED, styles
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el, join, text, text_width
from treecore.support.inputs import one_per_row

LENGTH = "length (m)"
MEAT = "eats meat"
FATES = {  # Each has a tile's colour, and a sign drawn round the origin.
    "right": (GRID, MUTED, "M-4 0l3 3l5-6"),
    "you are eaten": (COLOURS[4], "#ffffff", "M-4-4l8 8m0-8l-8 8"),
    "you run for nothing": (COLOURS[6], "#212121", "M-5 0h10m-4-4l4 4l-4 4"),
    "an omnivore gets close": (COLOURS[2], "#212121", "M0-6v7m0 3v2"),
}


def draw_bipeds(tree: Any, X_train: pd.DataFrame, y_train: Any, X_test: pd.DataFrame, y_test: Any) -> Picture:
    """The bipeds along a ruler, over the stretches where the tree predicts each class.

    Parameters
    ----------
    tree : fitted classifier
    X_train, y_train, X_test, y_test : tables and columns
    """
    looks = styles(y_train)
    ruler, lanes = Scale(0, 15, "length of a two-legged dinosaur (m)"), Scale(0, 2, ticked=False)
    chart = Chart(ruler, lanes, 860, 330, looks, [ring_key("wrong")])
    biped = X_train[X_train["walks on two legs"]].head(1)
    lengths = np.arange(0.025, 15, 0.05)
    said = pd.Series(tree.predict(biped.iloc[[0] * len(lengths)].assign(**{LENGTH: lengths})), lengths)
    for _, stretch in said.groupby((said != said.shift()).cumsum()):
        low, high, label = stretch.index[0] - 0.025, stretch.index[-1] + 0.025, stretch.iloc[0]
        chart.box((low, high), fill=looks[label].colour, fill_opacity=0.18)
        chart.label(f"“{label}”", (low + high) / 2, 2, above=-18, font_weight="bold", stroke="none")
    chart.rule("y", 1, colour=MUTED, dashed=True)
    for lane, title, X, y in (1.3, "training", X_train, y_train), (0.45, "test", X_test, y_test):
        rows = X[X["walks on two legs"]].sort_values(LENGTH)
        wrong = tree.predict(rows) != y[rows.index].to_numpy()
        heights = lane + 0.2 * (np.arange(len(rows)) % 2) * (-1 if title == "test" else 0.6)
        chart.points(rows[LENGTH], heights, y[rows.index], radius=5)
        chart.rings(rows[LENGTH][wrong], heights[wrong])
        chart.add(text(title, 46, chart.y(np.floor(lane) + 0.5), 13, "end", fill=MUTED))
        for place, (name, length) in enumerate(rows[LENGTH].items()):
            if title == "test" or place < 3:
                above = -22 if (place % 2 == 1) == (title == "test") else 13
                chart.label(str(name), length, heights[place], above, stroke="none")
    return chart.picture("The two-legged dinosaurs by length, with the tree's prediction behind them.")


def draw_fates(
    said: Mapping[str, ArrayLike], labels: pd.Series, omnivores: ArrayLike | None = None
) -> Picture:
    """What becomes of a traveller who trusts each card, on meeting each species in `labels`' index.

    Parameters
    ----------
    said : dict
        Each card's predictions, by its name.
    labels : Series
        What each species really eats.
    omnivores : column of True and False, optional
        Missing one of these meat-eaters is still a mistake, but has its own tile.
    """
    looks, order = styles(labels), np.argsort(labels.to_numpy(), kind="stable")
    truth, pitch = labels.iloc[order], min(56, 650 // len(labels))
    left = 14 + max(map(text_width, said))
    across = left + pitch * (np.arange(len(truth)) + 0.5)
    width = max(660, across[-1] + 100)
    wrong, shown = np.where(truth == MEAT, "you are eaten", "you run for nothing"), list(FATES)[:3]
    if omnivores is not None:
        mild = one_per_row(labels.to_frame(), omnivores, "omnivores")[order]
        wrong, shown = np.where(mild, "an omnivore gets close", wrong), list(FATES)
    key, top = legend([*class_keys(looks), *((_tile(fate, 15), fate) for fate in shown)], 0, width)
    top += 22 + 0.82 * max(text_width(str(name), 12) for name in truth.index)
    parts, told = [key], []
    for x, (name, label) in zip(across, truth.items(), strict=True):
        slanted = f"translate({x + 2:.0f} {top - 10:.0f}) rotate(-55)"
        parts += [text(name, 0, 0, 12, "start", transform=slanted), markers(x, top, looks[label], 4.5)]
    for card, predicted in said.items():
        top += 28
        fates = np.where(
            one_per_row(labels.to_frame(), predicted, card)[order] == truth, "right", wrong
        ).tolist()
        score = f"{fates.count('right')} of {len(fates)}"
        parts += [
            text(card, left - 8, top + 4.5, 13, "end"),
            text(score, across[-1] + 24, top + 4.5, 13, "start"),
        ]
        for x, fate in zip(across, fates, strict=True):
            parts.append(el("g", _tile(fate, 21), transform=f"translate({x:.0f} {top:.0f})"))
        told.append(f"{card}: {score} right, eaten by {fates.count('you are eaten')}")
    return Picture(join(parts), width, top + 16, f"Each card against each species. {'; '.join(told)}.")


def _tile(fate: str, side: float) -> Markup:
    colour, ink, sign = FATES[fate]
    square = el("rect", x=-side / 2, y=-side / 2, width=side, height=side, rx=3, fill=colour)
    return join([square, el("path", d=sign, fill="none", stroke=ink, stroke_width=2)])
