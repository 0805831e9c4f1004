"""A small chart in SVG, quick enough to redraw on every move of the pointer."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from treecore.draw.marks import class_keys, legend, markers
from treecore.draw.palette import ACCENT, GRID, INK, LINE, MUTED, PAPER, Style
from treecore.draw.scale import Scale, number
from treecore.draw.svg import Picture, el, join, shorten_all, text, text_width

MOST_POINTS = 2000
HALO = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke", "pointer_events": "none"}
RING = Style("none", "o")
Span = tuple[float, float]
EVERYWHERE = (-np.inf, np.inf)


@dataclass(frozen=True, repr=False)
class ChartPicture(Picture):
    """A `Picture` that keeps its axes, `x` and `y`, so that a widget can tell where a pointer is."""

    x: Scale
    y: Scale

    def locate(self, across: float, down: float) -> tuple[float, float]:
        """The values at a pixel.

        Parameters
        ----------
        across, down : float
        """
        return self.x.value_at(across), self.y.value_at(down)


def line_key(name: str, colour: str = INK, dashed: bool = False) -> tuple[Markup, str]:
    """The legend's entry for a line.

    Parameters
    ----------
    name, colour : str
    dashed : bool
    """
    dashes = "4 3" if dashed else None
    return el("path", d="M-8 0h16", stroke=colour, stroke_width=2.5, stroke_dasharray=dashes), name


def ring_key(name: str) -> tuple[Markup, str]:
    """The legend's entry for `Chart.rings`.

    Parameters
    ----------
    name : str
    """
    return markers(0, 0, RING, 6, stroke=INK, stroke_width=1.3), name


@lru_cache(maxsize=8)
def sampled(rows: int) -> np.ndarray:
    """The places of the rows that a chart shows: all of them, or the same MOST_POINTS every time."""
    return np.flatnonzero(np.random.default_rng(0).permutation(rows) < MOST_POINTS)


def _stroke(colour: str, width: float, dashed: bool) -> dict[str, object]:
    dashes = "5 4" if dashed else None
    return {"pointer_events": "none", "stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}


def _decimal(value: float) -> str:
    """ARIA takes no exponents."""
    return np.format_float_positional(float(number(value)), trim="-")


def _y_ticks(y: Scale, height: float) -> list[float]:
    return y.ticks(max(2, int(height / 42)))


@lru_cache(maxsize=32)  # Most axes are the same from one repaint to the next.
def _axes(x: Scale, y: Scale, height: float) -> Markup:
    (left, right), (bottom, top) = x.pixels, y.pixels
    widest = max([30, *(text_width(x.show(tick)) for tick in x.ticks(6))])
    x_ticks, y_ticks = x.ticks(max(2, int((right - left) / (widest + 14)))), _y_ticks(y, height)
    grid = [f"M{x(tick):.1f} {top:g}V{bottom:g}" for tick in x_ticks]
    grid += [f"M{left:g} {y(tick):.1f}H{right:g}" for tick in y_ticks]
    labels = list(dict.fromkeys([x.label, y.label]))
    x_label, y_label = shorten_all(labels, right - left)[0], shorten_all(labels, bottom - top + 40)[-1]
    return el(
        "g",
        el("path", d="".join(grid), stroke=GRID, stroke_width=0.6),
        el("rect", x=left, y=top, width=right - left, height=bottom - top, fill="none", stroke=LINE),
        *(text(x.show(tick), x(tick), bottom + 17, fill=MUTED) for tick in x_ticks),
        *(text(y.show(tick), left - 6, y(tick) + 4, 13, "end", fill=MUTED) for tick in y_ticks),
        text(x_label, (left + right) / 2, height - 6),
        text(y_label, -(top + bottom) / 2, 14, transform="rotate(-90)"),
        class_="axes",
    )


class Chart:
    """Two axes. Each method adds a mark on top of the earlier ones, at places given in the axes' units.

    Parameters
    ----------
    x, y : Scale
    width, height : float
        In pixels.
    classes : dict, optional
        Each class's style, from `draw.styles`. The legend names them.
    keys : sequence
        More entries for the legend, from `line_key` or `ring_key`.
    """

    def __init__(
        self,
        x: Scale,
        y: Scale,
        width: float = 440,
        height: float = 360,
        classes: Mapping[Hashable, Style] | None = None,
        keys: Sequence[tuple[Markup, str]] = (),
    ) -> None:
        self.width, self.height, self.classes = width, height, classes or {}
        left = 30 + max([22, *(text_width(y.show(tick)) for tick in _y_ticks(y, height))])
        key, top = legend([*class_keys(self.classes), *keys], left - 4, width - left)
        self.x, self.y = x.between(left, width - 18), y.between(height - 42, top + 8)
        self.parts = [key, _axes(self.x, self.y, height)]

    def add(self, *parts: Markup) -> None:
        """Add SVG of your own. `self.x(value)` and `self.y(value)` give pixels.

        Parameters
        ----------
        *parts : Markup
        """
        self.parts += parts

    def _pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        across, down = self.x(np.array(x, float, ndmin=1)), self.y(np.array(y, float, ndmin=1))
        known = np.isfinite(across) & np.isfinite(down)
        return across[known], down[known]

    def _corners(self, x: ArrayLike, y: ArrayLike) -> Markup:
        across, down = (pixels.tolist() for pixels in self._pixels(x, y))
        return Markup(" ".join([f"{a:.1f},{b:.1f}" for a, b in zip(across, down, strict=True)]))

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        labels: ArrayLike | None = None,
        radius: float = 4,
        hollow: bool = False,
        **attributes: object,
    ) -> None:
        """A scatter plot, styled by `labels`. Past MOST_POINTS it shows a sample, and says so.

        Parameters
        ----------
        x, y : arrays
        labels : array, optional
            Each point's class.
        radius : float
        hollow : bool
            Draw outlines only.
        **attributes
            More SVG attributes.
        """
        if (rows := np.size(x)) > MOST_POINTS:
            note = f"{MOST_POINTS:,} of {rows:,} rows"
            self.add(text(note, self.width - 2, self.height - 6, 11, "end", fill=MUTED))
        shown = sampled(rows)
        x, y = np.asarray(x, float)[shown], np.asarray(y, float)[shown]
        if labels is None:
            self.add(markers(*self._pixels(x, y), Style(MUTED, "o"), radius, fill_opacity=0.7))
            return
        labels = np.asarray(labels)[shown]
        for label, style in self.classes.items():
            look = {"fill": PAPER, "stroke": style.colour, "stroke_width": 2.2} if hollow else attributes
            across, down = self._pixels(x[labels == label], y[labels == label])
            self.add(markers(across, down, style, radius, **look))

    def rings(
        self,
        x: ArrayLike,
        y: ArrayLike,
        where: ArrayLike = True,
        labels: ArrayLike | None = None,
        hollow: bool = False,
    ) -> None:
        """Circle the points that `points` would show, or just those `where` a model is wrong.

        Parameters
        ----------
        x, y : arrays
        where : array of bool
        labels, hollow
            As given to `points`. A circled point is then drawn again on top of any other in the same place.
        """
        shown = sampled(np.size(x))
        x, y, where = (each[shown] for each in np.broadcast_arrays(np.atleast_1d(x), y, where))
        if labels is not None:
            places = x.astype(float) + 1j * y.astype(float)  # One number for each pair.
            if (shared := where & np.isin(places, places[~where])).any():
                self.points(x[shared], y[shared], np.asarray(labels)[shown][shared], hollow=hollow)
        pixels = self._pixels(x[where], y[where])
        self.add(markers(*pixels, RING, 7, stroke=INK, stroke_width=1.1, stroke_opacity=0.8))

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str = INK, dashed: bool = False, width: float = 2
    ) -> None:
        """Join the places (`x`, `y`) in order.

        Parameters
        ----------
        x, y : arrays
        colour : str
        dashed : bool
        width : float
        """
        corners, look = self._corners(x, y), _stroke(colour, width, dashed)
        self.add(el("polyline", points=corners, fill="none", stroke_linejoin="round", **look))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = INK) -> None:
        """Tint the space between two curves.

        Parameters
        ----------
        x, low, high : arrays
        colour : str
        """
        corners = self._corners(np.r_[x, np.flip(x)], np.r_[low, np.flip(high)])
        self.add(el("polygon", points=corners, fill=colour, fill_opacity=0.15, pointer_events="none"))

    def dot(self, x: float, y: float, colour: str = ACCENT, radius: float = 5.5) -> None:
        """Mark one place.

        Parameters
        ----------
        x, y : float
        colour : str
        radius : float
        """
        self.add(markers(*self._pixels(x, y), Style(colour, "o"), radius, stroke_width=1.5))

    def box(self, x: Span = EVERYWHERE, y: Span = EVERYWHERE, **attributes: object) -> None:
        """A rectangle, trimmed to the axes.

        Parameters
        ----------
        x, y : (float, float)
            Its ends on each axis.
        **attributes
            More SVG attributes.
        """
        (left, right), (bottom, top) = map(self.x.within, x), map(self.y.within, y)
        self.add(
            el("rect", x=left, y=top, width=max(right - left, 0), height=max(bottom - top, 0), **attributes)
        )

    def label(self, words: str, x: float, y: float, above: float = 10, **attributes: object) -> None:
        """Words just above a place, moved sideways if they would leave the chart.

        Parameters
        ----------
        words : str
        x, y : float
        above : float
            In pixels.
        **attributes
            More SVG attributes.
        """
        half, (left, right) = text_width(words) / 2 + 3, self.x.pixels
        across = min(max(self.x(x), left + half), right - half)
        down = max(self.y(y) - above, self.y.pixels[1] + 14)
        self.add(text(words, across, down, 13, "middle", **HALO | attributes))

    def _cut_path(self, axis: str, at: float, span: Span) -> tuple[str, float, float]:
        """A line at `at` on `axis` that runs along `span` of the other axis, and its middle pixel."""
        own, other = (self.x, self.y) if axis == "x" else (self.y, self.x)
        pixel, (start, end) = own.within(at), map(other.within, span)
        if axis == "x":
            return f"M{pixel:.1f} {start:.1f}V{end:.1f}", pixel, (start + end) / 2
        return f"M{start:.1f} {pixel:.1f}H{end:.1f}", (start + end) / 2, pixel

    def rule(
        self, axis: str, at: float, span: Span = EVERYWHERE, colour: str = INK, dashed: bool = False
    ) -> None:
        """A fixed line across the chart: upright if `axis` is "x".

        Parameters
        ----------
        axis : {"x", "y"}
        at : float
        span : (float, float)
            How far it runs along the other axis.
        colour : str
        dashed : bool
        """
        self.add(el("path", d=self._cut_path(axis, at, span)[0], **_stroke(colour, 1.5, dashed)))

    def cut(
        self, name: str, axis: str, at: float, span: Span = EVERYWHERE, limits: Span = EVERYWHERE,
        colour: str = INK, **attributes: object,
    ) -> None:  # fmt: skip
        """A line that a widget's user can drag between `limits`, or move with the arrow keys.

        Parameters
        ----------
        name : str
            What the widget is told was dragged.
        axis : {"x", "y"}
        at : float
        span : (float, float)
            How far it runs along the other axis.
        limits : (float, float)
        colour : str
        **attributes
            More SVG attributes.
        """
        scale = self.x if axis == "x" else self.y
        path, across, down = self._cut_path(axis, at, span)
        low, high = map(scale.clip, limits)
        first, last = sorted([scale(low), scale(high)])
        # The knob sits at one end, where it hides fewer points than in the middle.
        if axis == "x" and np.isfinite(span[0]):
            down = max(self.y.within(span[0]) - 12, down)
        elif axis == "x":
            down = min(self.y.within(span[1]) + 14, down)
        else:
            across = min(self.x.within(span[0]) + 14, across)
        wide, tall = (8, 20) if axis == "x" else (20, 8)
        self.add(el(
            "g",
            el("path", d=path, stroke="transparent", stroke_width=14),
            el("path", d=path, stroke=colour, stroke_width=2),
            el("circle", cx=across, cy=down, r=14, fill="transparent"),
            el("rect", x=across - wide / 2, y=down - tall / 2, width=wide, height=tall, rx=3.5, fill=colour,
               stroke=PAPER, class_="knob"),
            data_drag=name, data_axis=axis, data_pixels=f"{first:.1f} {scale.within(at):.1f} {last:.1f}",
            role="slider", tabindex=0, aria_label=f"Cut on {scale.label}", aria_valuenow=_decimal(at),
            aria_valuemin=_decimal(low), aria_valuemax=_decimal(high),
            aria_orientation="horizontal" if axis == "x" else "vertical", **attributes,
        ))  # fmt: skip

    def handle(self, name: str, x: float, y: float, label: str) -> None:
        """A point that a widget's user can drag anywhere, or move with the arrow keys.

        Parameters
        ----------
        name : str
            What the widget is told was dragged.
        x, y : float
        label : str
            What a screen reader says.
        """
        centre = {"cx": self.x(x), "cy": self.y(y)}
        self.add(el(
            "g",
            el("circle", r=18, fill="transparent", **centre),
            el("circle", r=9, fill=PAPER, stroke=INK, stroke_width=2.5, class_="knob", **centre),
            el("circle", r=2.5, fill=INK, **centre),
            data_drag=name, role="application", tabindex=0, aria_label=f"{label}. The arrow keys move it.",
        ))  # fmt: skip

    def picture(self, description: str) -> ChartPicture:
        """The finished chart. `description` is what a screen reader says.

        Parameters
        ----------
        description : str
        """
        return ChartPicture(join(self.parts), self.width, self.height, description, self.x, self.y)
