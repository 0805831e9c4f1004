"""Named rows of dots along one axis, for numbers that are too close or too noisy to compare as bars."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from treecore.draw.chart import line_key
from treecore.draw.marks import class_keys, legend, markers
from treecore.draw.palette import COLOURS, GRID, INK, LINE, MUTED, Style
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el, join, shorten, shorten_all, text, text_width

PERCENT = "{:.0%}".format
WIDTH, FIGURE = 700, 62  # pixels: the whole picture, and each column of figures on its right
ONE, MEAN = Style(COLOURS[1], "o"), Style(INK, "D")
FIRST, SECOND = Style(COLOURS[0], "o"), Style(COLOURS[1], "s")


def spread(
    values: Mapping[Any, ArrayLike],
    title: str,
    *,
    each: str = "fold",
    baseline: float | None = None,
    show: Callable[[float], str] = PERCENT,
) -> Picture:
    """A row for each name, with a dot for each of its values and a diamond at their mean.

    Parameters
    ----------
    values : dict of lists
        Such as each model's cross-validated scores.
    title : str
    each : str
        What one dot stands for, in the legend.
    baseline : float, optional
        Where to draw a dashed line.
    show : function
        Writes a number as text. By default, as a percentage.
    """
    rows = {name: np.ravel(np.asarray(numbers, float)) for name, numbers in values.items()}
    keys = class_keys({f"one {each}": ONE, "mean": MEAN})
    axis = _Rows(rows, np.concatenate([[], *rows.values()]), title, keys, baseline, show, figures=1, pitch=40)
    for place, numbers in enumerate(rows.values()):
        lane = {"x": axis.x.pixels[0], "y": axis.y(place) - 14, "width": axis.right - axis.x.pixels[0]}
        axis.parts.append(el("rect", height=28, rx=4, fill=ONE.colour, fill_opacity=0.08, **lane))
        if len(numbers) > 1:  # Fanned out, so that equal values do not hide each other.
            axis.dots(place, numbers, ONE, 3.6, fan=np.resize([-8, 0, 8, -4, 4], len(numbers)))
        axis.dots(place, [numbers.mean()], MEAN, 5.5)
        axis.figure(place, 0, numbers.mean())
    return axis.picture(f"{name} {show(numbers.mean())}" for name, numbers in rows.items())


def pairs(
    values: Mapping[Any, Mapping[Any, float]],
    title: str,
    *,
    baseline: float | None = None,
    show: Callable[[float], str] = PERCENT,
) -> Picture:
    """Two sets of named numbers, such as two columns of a table, with a line joining each pair.

    Parameters
    ----------
    values : dict of two dicts, or a DataFrame of two columns
    title : str
    baseline : float, optional
        Where to draw a dashed line.
    show : function
        Writes a number as text. By default, as a percentage.
    """
    sets = {str(label): dict(numbers) for label, numbers in values.items()}
    if len(sets) != 2:
        raise ValueError(f"pairs compares two sets of numbers, but it was given {len(sets)}.")
    looks = dict(zip(sets, [FIRST, SECOND], strict=True))
    names = dict.fromkeys(name for numbers in sets.values() for name in numbers)
    table = np.array([[numbers.get(name, np.nan) for numbers in sets.values()] for name in names], float)
    axis = _Rows(names, table, title, class_keys(looks), baseline, show, figures=2, pitch=23)
    for place, pair in enumerate(table):
        if np.isfinite(pair).all():
            ends = f"M{axis.x(pair[0]):.1f} {axis.y(place):.1f}H{axis.x(pair[1]):.1f}"
            axis.parts.append(el("path", d=ends, stroke=LINE, stroke_width=3))
        for column, (value, look) in enumerate(zip(pair, looks.values(), strict=True)):
            axis.dots(place, [value], look, 6.5 - 2 * column)  # The second fits on top of the first.
            axis.figure(place, column, value)
    for column, look in enumerate(looks.values()):
        axis.parts.append(markers(axis.figure_edge(column) - 14, axis.top - 8, look, 4.5))
    told = (" and ".join(map(axis.written, pair)) for pair in table)
    return axis.picture(
        (f"{name} {pair}" for name, pair in zip(names, told, strict=True)), " and ".join(sets)
    )


class _Rows:
    """The frame: a title, a legend, names on the left, an axis, and columns of figures on the right."""

    def __init__(
        self, names: Collection[Any], numbers: ArrayLike, title: str, keys: Sequence[tuple[Markup, str]],
        baseline: float | None, show: Callable[[float], str], figures: int, pitch: float,
    ) -> None:  # fmt: skip
        self.title, self.show, self.pitch = title, show, pitch
        left = min(WIDTH * 0.4, 16 + max([0, *(text_width(str(name)) for name in names)]))
        self.right = WIDTH - FIGURE * figures - 4
        baselines = [] if baseline is None else [baseline]
        scale = Scale.around([*np.ravel(numbers), *baselines], percent=show is PERCENT)
        self.x = scale.between(left, self.right)
        keys = [*keys, *(line_key(f"baseline, {show(value)}", MUTED, dashed=True) for value in baselines)]
        key, key_height = legend(keys, left, self.right - left)
        self.top = 26 + key_height
        self.bottom = self.top + pitch * len(names)
        self.parts = [
            text(shorten(title, WIDTH - 8), 4, 15, 13, "start", font_weight="bold"),
            el("g", key, transform="translate(0 22)"),
        ]
        ticks = self.x.ticks(7)
        label = show if len(set(map(show, ticks))) == len(ticks) else self.x.show  # `show` may round too far
        for tick in ticks:
            self._upright(tick, stroke=GRID)
            self.parts.append(text(label(tick + 0.0), self.x(tick), self.bottom + 15, fill=MUTED))
        for value in baselines:
            self._upright(value, stroke=MUTED, stroke_width=1.5, stroke_dasharray="5 4")
        for place, name in enumerate(shorten_all([str(name) for name in names], left - 12)):
            self.parts += [
                text(name, left - 8, self.y(place) + 4.5, 13, "end"),
                el("path", d=f"M{left:.1f} {self.y(place):.1f}H{self.right}", stroke=GRID, stroke_width=0.6),
            ]

    def _upright(self, value: float, **look: object) -> None:
        self.parts.append(el("path", d=f"M{self.x(value):.1f} {self.top:g}V{self.bottom:g}", **look))

    def y(self, place: int) -> float:
        return self.top + self.pitch * (place + 0.5)

    def dots(self, place: int, values: ArrayLike, look: Style, radius: float, fan: ArrayLike = 0) -> None:
        across = self.x(np.asarray(values))
        down, known = np.full(len(across), self.y(place)) + np.asarray(fan), np.isfinite(across)
        self.parts.append(markers(across[known], down[known], look, radius))

    def written(self, value: float) -> str:
        return "none" if np.isnan(value) else self.show(value)

    def figure_edge(self, column: int) -> float:
        return self.right + FIGURE * (column + 1)

    def figure(self, place: int, column: int, value: float) -> None:
        self.parts.append(text(self.written(value), self.figure_edge(column), self.y(place) + 4.5, 13, "end"))

    def picture(self, rows: Iterable[str], what: str = "means") -> Picture:
        return Picture(
            join(self.parts), WIDTH, self.bottom + 22, f"{self.title} ({what}): {', '.join(rows)}."
        )
