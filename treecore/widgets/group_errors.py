"""Move one decision threshold, and compare the mistakes that it makes for two groups."""

from collections.abc import Hashable, Mapping

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from treecore.draw.chart import Chart, line_key
from treecore.draw.palette import COLOURS, GRID
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el, join, shorten, shorten_all, text
from treecore.support import inputs
from treecore.widgets.base import Panels
from treecore.widgets.controls import Control, Menu
from treecore.widgets.probabilities import THRESHOLDS, Thresholded, grid, measures, percent

MEASURES = list(measures([0, 0, 0, 0]))
LINES = [(COLOURS[3], False), (COLOURS[2], True)]  # each group's colour, and whether its line is dashed
BAR, HEIGHT = 370, 320  # pixels


class GroupErrors(Thresholded):
    """Move one decision threshold, and compare the mistakes that it makes for two groups.

    Set `model`, `threshold` and `measure`, such as "recall". `rates` holds each group's measures.

    Parameters
    ----------
    y : labels
        The truth, in two classes.
    probabilities : dict
        For each model's name, its probability of `positive` for every row.
    positive : label
        The class that counts as a yes.
    groups : column
        Which of two groups each row is in.
    """

    def __init__(
        self, y: ArrayLike, probabilities: Mapping[str, ArrayLike], positive: Hashable, groups: ArrayLike
    ) -> None:
        super().__init__(y, probabilities, positive)
        inputs.same_order(None, y=y, groups=groups)
        members = inputs.one_column(groups, len(self._is_positive), "groups")
        self.groups = sorted(set(members.tolist()), key=str)
        if len(self.groups) != 2:
            raise ValueError(
                f"groups should hold two groups, and it has {len(self.groups):,}. Keep the rows of two, or "
                "compare one with all the rest."
            )
        self._names = shorten_all([str(group) for group in self.groups], 120)
        self._tables = {
            model: [self._counts(model, members == group).tolist() for group in self.groups]
            for model in self.probabilities
        }
        self.measure = "recall"

    def controls(self) -> list[Control]:
        return [*super().controls(), Menu("measure", "Curves", MEASURES)]

    @property
    def counts(self) -> list[list[int]]:
        """Each group's true negatives, false positives, false negatives and true positives."""
        return [table[THRESHOLDS.index(self.threshold)] for table in self._tables[self.model]]

    @property
    def rates(self) -> dict[Hashable, dict[str, float]]:
        return dict(zip(self.groups, map(measures, self.counts), strict=True))

    def _curves(self) -> Picture:
        keys = [line_key(name, *look) for name, look in zip(self._names, LINES, strict=True)]
        across, up = Scale(-0.02, 1.02, "decision threshold"), Scale(-0.02, 1.02, self.measure, percent=True)
        chart = Chart(across, up, 450, HEIGHT, keys=keys)
        for table, (colour, dashed) in zip(self._tables[self.model], LINES, strict=True):
            shares = [measures(counts)[self.measure] for counts in table]
            chart.line(THRESHOLDS, shares, colour, dashed, 2.5)
            chart.dot(self.threshold, shares[THRESHOLDS.index(self.threshold)], colour)
        chart.cut("threshold", "x", self.threshold, limits=(0, 1))
        return chart.picture(f"Each group's {self.measure} at every threshold, cut at {self.threshold:.2f}.")

    def _bars(self) -> Picture:
        """A bar for each class in each group, filled as far as the share that is predicted positive."""
        parts, told, top = [], [], 0
        for measure, label, yes, no in (
            ("Recall", self.positive, 3, 2),
            ("False positive rate", self.negative, 1, 0),
        ):
            title = f"{measure}, of those really {shorten(str(label), 120)}"
            parts.append(text(title, 0, top := top + 32, 13, "start", font_weight="bold"))
            for name, counts, (colour, _) in zip(self._names, self.counts, LINES, strict=True):
                whole = counts[yes] + counts[no]
                share = counts[yes] / whole if whole else np.nan
                words = f"{name}: {counts[yes]:,} of {whole:,} ({percent(share)})"
                parts += [
                    text(words, 0, top + 21, 13, "start"),
                    el("rect", y=top + 27, width=BAR, height=20, fill=GRID),
                    el("rect", y=top + 27, width=BAR * np.nan_to_num(share), height=20, fill=colour),
                ]
                told.append(f"{measure}, {words}.")
                top += 50
        return Picture(join(parts), BAR, HEIGHT, " ".join(told))

    def _table(self) -> Markup:
        pairs = zip(self._names, self.rates.values(), strict=True)
        return grid(MEASURES, [[name, *map(percent, shares.values())] for name, shares in pairs])

    def draw(self) -> Panels:
        said = " and ".join(
            f"{percent(shares[self.measure])} for {group}" for group, shares in self.rates.items()
        )
        return {
            "curves": self._curves(),
            "bars": self._bars(),
            "table": self._table(),
            "status": f"Above {self.threshold:.2f}, predict {self.positive}. The {self.measure} is {said}.",
        }
