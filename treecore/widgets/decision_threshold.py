"""Move the probability at which a model says yes, and trade false negatives for false positives."""

from collections.abc import Hashable, Mapping

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike
from sklearn.metrics import auc, roc_curve

from treecore.draw.chart import Chart
from treecore.draw.palette import ACCENT, MUTED
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture
from treecore.support.wording import counted
from treecore.widgets.base import Panels
from treecore.widgets.probabilities import THRESHOLDS, Thresholded, grid, measures, percent

EDGES = np.arange(21) / 20


class DecisionThreshold(Thresholded):
    """Move the probability at which a model says yes, and trade false negatives for false positives.

    Set `model`, a name, and `threshold`. A row is called positive if it is above the threshold.

    Parameters
    ----------
    y : labels
        The truth, in two classes.
    probabilities : dict
        For each model's name, its probability of `positive` for every row.
    positive : label
        The class that counts as a yes.
    """

    def __init__(self, y: ArrayLike, probabilities: Mapping[str, ArrayLike], positive: Hashable) -> None:
        super().__init__(y, probabilities, positive)
        self._curves = {name: roc_curve(self._is_positive, p)[:2] for name, p in self.probabilities.items()}
        self._tables = {name: self._counts(name) for name in self.probabilities}

    @property
    def counts(self) -> list[int]:
        """Row by row: true negatives, false positives, false negatives, true positives."""
        return self._tables[self.model][THRESHOLDS.index(self.threshold)].tolist()

    def _histogram(self) -> Picture:
        """Each class's rows by probability, side by side in each bin."""
        bins = np.searchsorted(EDGES[1:], self.probabilities[self.model])
        heights = [np.bincount(bins[self._is_positive == side], minlength=20) for side in (False, True)]
        across = Scale(-0.02, 1.02, f"probability of {self.positive}")
        chart = Chart(across, Scale(0, 1.15 * np.max(heights), "rows", whole=True), 510, 330, self.styles)
        for shift, label, counts in zip((0.003, 0.025), (self.negative, self.positive), heights, strict=True):
            for start, count in zip(EDGES[:-1] + shift, counts.tolist(), strict=True):
                chart.box((start, start + 0.022), (0, count), fill=self.styles[label].colour)
        chart.cut("threshold", "x", self.threshold, limits=(0, 1))
        return chart.picture(f"The rows of each class by probability, cut at {self.threshold:.2f}.")

    def _roc(self, false_positive_rate: float, recall: float) -> Picture:
        across, up = (Scale(-0.02, 1.02, name, percent=True) for name in ("false positive rate", "recall"))
        chart, curve = Chart(across, up, 360, 330), self._curves[self.model]
        chart.line([0, 1], [0, 1], MUTED, dashed=True, width=1)
        chart.line(curve[0], curve[1], ACCENT)
        chart.dot(false_positive_rate, recall, radius=7)
        chart.label(f"area under the curve {auc(*curve):.2f}", 0.65, 0.03)
        return chart.picture(f"ROC curve, with an area of {auc(*curve):.2f}.")

    def _matrix(self) -> Markup:
        no, false_positives, false_negatives, yes = self.counts
        rows = [
            [f"really {self.negative}", f"{no:,} right", counted(false_positives, "false positive")],
            [f"really {self.positive}", counted(false_negatives, "false negative"), f"{yes:,} right"],
        ]
        return grid([f"predicted {self.negative}", f"predicted {self.positive}"], rows)

    def draw(self) -> Panels:
        shares = measures(self.counts)
        said = ", ".join(
            f"{name} {percent(share)}" for name, share in shares.items() if name != "selection rate"
        )
        return {
            "rows": self._histogram(),
            "roc": self._roc(shares["false positive rate"], shares["recall"]),
            "matrix": self._matrix(),
            "status": f"Above {self.threshold:.2f}, predict {self.positive}. For {self.model}: {said}.",
        }
