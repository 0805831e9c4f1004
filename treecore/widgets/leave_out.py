"""Click examples out of the training set, and watch the tree change."""

from math import ceil

import numpy as np
import pandas as pd
from markupsafe import Markup
from numpy.typing import ArrayLike

import treecore
from treecore.draw.marks import markers
from treecore.draw.palette import INK, LINE, MUTED, PAPER, styles
from treecore.draw.svg import Picture, el, join, pressable, shorten, text
from treecore.widgets.base import Panels, Widget
from treecore.widgets.controls import Button, Control
from treecore.widgets.table import Examples, examples

MOST_CARDS, MOST_NAMED = 30, 5
CARD_WIDTH, CARD_HEIGHT = 172, 32


class LeaveOut(Widget):
    """Click rows out of the training set, and watch the tree change.

    `out` lists the places of the rows that are left out, and `model` is the tree of the rest.

    Parameters
    ----------
    X, y : DataFrame, and its labels
        Up to 30 training rows. They go by their index, so `X.set_index("name")` gives them names.
    test : (X_test, y_test)
        The rows to score on.
    """

    def __init__(self, X: pd.DataFrame, y: ArrayLike, test: Examples) -> None:
        self.X, self.y = examples(X, y)
        self.X_test, self.y_test = examples(*test)
        if len(self.X) > MOST_CARDS:
            raise ValueError(f"There is room for {MOST_CARDS} rows, not {len(X):,}. Give it a sample.")
        self.out: list[int] = []
        self._styles = styles(self.y.tolist())

    @property
    def model(self) -> "treecore.DecisionTreeClassifier":
        kept = ~np.isin(np.arange(len(self.y)), self.out)
        return treecore.DecisionTreeClassifier().fit(self.X[kept], self.y[kept])

    def controls(self) -> list[Control]:
        return [Button("put_back", "Put them all back", bool(self.out))]

    def put_back(self) -> None:
        self.out = []

    def click(self, name: str) -> None:
        self.out, self.focus = sorted(set(self.out) ^ {int(name)}), name

    def _card(self, row: int, left: float, top: float) -> Markup:
        name, label, kept = str(self.X.index[row]), self.y[row], row not in self.out
        return el(
            "g",
            el("rect", x=left + 2, y=top + 2, width=CARD_WIDTH - 4, height=CARD_HEIGHT - 4, rx=5, fill=PAPER,
               stroke=LINE, stroke_dasharray=None if kept else "3 3"),
            markers(left + 15, top + 16, self._styles[label], 5, fill_opacity=1 if kept else 0.25),
            text(shorten(name, CARD_WIDTH - 32), left + 27, top + 20.5, 13, "start",
                 fill=INK if kept else MUTED, text_decoration=None if kept else "line-through"),
            aria_pressed=str(kept).lower(), **pressable(str(row), f"{name}, {label}"),
        )  # fmt: skip

    def _cards(self) -> Picture:
        down = ceil(len(self.y) / 2)
        by_class = pd.Index(list(self._styles)).get_indexer(pd.Index(self.y)).argsort(kind="stable")
        cards = [
            self._card(int(row), place // down * CARD_WIDTH, place % down * CARD_HEIGHT)
            for place, row in enumerate(by_class)
        ]
        words = f"A button for each of the {len(self.y)} training rows, with {len(self.out)} left out."
        return Picture(join(cards), 2 * CARD_WIDTH, down * CARD_HEIGHT, words)

    def draw(self) -> Panels:
        if len(self.out) == len(self.y):
            return {"cards": self._cards(), "status": "There is nothing left to learn from. Put a row back."}
        model = self.model
        wrong = [str(name) for name in self.X_test.index[model.predict(self.X_test) != self.y_test]]
        named = ", ".join(wrong[:MOST_NAMED]) + (" and more" if len(wrong) > MOST_NAMED else "")
        status = (
            f"Training rows: {len(self.y) - len(self.out)}. Leaves: {model.get_n_leaves()}. "
            f"Test: {len(self.y_test) - len(wrong)} of {len(self.y_test)} right."
        )
        return {
            "cards": self._cards(),
            "tree": self.tree_panel(
                model, width=520, height=400, caption="This tree, with its training rows"
            ),
            "status": f"{status} Wrong about {named}." if wrong else status,
        }
