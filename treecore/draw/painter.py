"""Boxes and branches, as SVG."""

from collections.abc import Collection, Hashable, Iterator

import numpy as np
import pandas as pd
from markupsafe import Markup

from treecore.draw.boxes import BOLD, HISTOGRAM_HEIGHT, MARKER_ROOM, SMALL, SMALL_LINE, Box
from treecore.draw.layout import Layout, Spot, ease_apart
from treecore.draw.marks import markers
from treecore.draw.palette import COLOURS, GRID, INK, LINE, MUTED, PAPER, Style
from treecore.draw.svg import el, join, pressable, text, text_width
from treecore.nodes import Node
from treecore.support.wording import label, number

RADIUS = 5
TINT = 0.16
WIDEST_BRANCH = 13
BINS = 20
OTHER = GRID  # the classes that the legend does not name
QUANTITY = COLOURS[1]  # a regression tree has one colour, deeper for a larger prediction


class Painter:
    """Paints a tree whose boxes have been placed.

    Parameters
    ----------
    layout : Layout
    looks : dict
        The style of every class.
    named : dict
        The styles of those that the legend names. Bars pool the others.
    lit : collection of str
        The ids of the nodes to light.
    """

    def __init__(
        self, layout: Layout, looks: dict[Hashable, Style], named: dict[Hashable, Style], lit: Collection[str]
    ) -> None:
        self.layout, self.looks, self.named, self.lit = layout, looks, named, lit
        self.size, self.top = layout.boxes.size, layout.top.box.node
        self.spots = [spot for level in layout.levels for spot in level]
        view = self.top.view
        self.plain = QUANTITY if view.classes is None else LINE  # rows whose classes are not known
        self.quantities = view.source.prediction_range() if view.classes is None else None

    def paint(self, width: float) -> Markup:
        """The branches, their labels and the boxes, within `width` pixels."""
        branches = [self._branch(spot, child) for spot in self.spots for child in spot.children]
        answers = [answer for level in self.layout.levels[:-1] for answer in self._answers(level, width)]
        return join([el("g", *branches, fill="none"), *answers, *map(self._node, self.spots)])

    def _is_lit(self, box: Box) -> bool:
        node = box.node
        if box.start and node.parent:
            return any(child.id in self.lit for child in node.parent.children[box.start :])
        return node.id in self.lit

    def _thickness(self, box: Box) -> float:
        if not self.top.n_rows or box.start:
            return 1.5
        return 1.2 + (WIDEST_BRANCH - 1.2) * (box.node.n_rows or 0) / self.top.n_rows

    def _branch(self, parent: Spot, child: Spot) -> Markup:
        thickness = self._thickness(child.box)
        start, bend = parent.y + parent.box.height, child.y - self.layout.drop / 2
        curve = (
            f"M{_exit(parent, child):.1f} {start - 3:.1f}V{child.y - self.layout.drop:.1f}"
            f"C{_exit(parent, child):.1f} {bend:.1f} {child.x:.1f} {bend:.1f} {child.x:.1f} {child.y:.1f}v3"
        )
        lit = self._is_lit(child.box) and self._is_lit(parent.box)
        return el(
            "path", d=Markup(curve), stroke=INK if lit else LINE, stroke_opacity=0.75 if lit else 0.7,
            stroke_width=max(thickness, 3.0) if lit else thickness,
        )  # fmt: skip

    def _answers(self, level: list[Spot], width: float) -> Iterator[Markup]:
        """The labels of the branches that leave one level, clear of each other."""
        pairs = [(parent, child) for parent in level for child in parent.children]
        beside = [self._beside_branch(parent, child) for parent, child in pairs]
        wanted = [child.x if x is None else x for x, (_, child) in zip(beside, pairs, strict=True)]
        places = ease_apart(wanted, [child.box.answer_width for _, child in pairs], width, 0)
        for (_, child), x, free in zip(pairs, places, beside, strict=True):
            y, room = child.y - (5 if free is None else self.layout.drop / 2 - 1), child.box.answer_width
            y -= 0 if free is None else min(self._thickness(child.box) / 3, self.layout.drop / 2 - 9)
            if free is None or abs(x - free) > 3:
                yield el("rect", x=x - room / 2, y=y - 10, width=room, height=13, rx=6, fill=PAPER)
            colour = INK if self._is_lit(child.box) else MUTED
            yield text(child.box.answer, x, y, SMALL, fill=colour, class_="answer")

    def _beside_branch(self, parent: Spot, child: Spot) -> float | None:
        """The free place on a branch's outer side. Without one, the label covers the branch's end."""
        outwards = -1 if child is parent.children[0] else 1
        reach = outwards * (child.x - _exit(parent, child))
        if len(parent.children) > 2 or reach < -4:
            return None
        clearance = child.box.answer_width / 2 + 0.75 * self._thickness(child.box) + 1
        return child.x + outwards * max(clearance - 0.4 * reach, -0.1 * reach)

    def _node(self, spot: Spot) -> Markup:
        box, node = spot.box, spot.box.node
        left, lit = round(spot.x - box.width / 2), self._is_lit(box)
        colour, tint = self._colour(node) if box.kind == "leaf" else (None, 0)
        shape = {"x": left, "y": spot.y, "width": box.width, "height": box.height, "rx": RADIUS}
        outline = el(
            "rect", **shape, class_="box", fill=PAPER, stroke=INK if lit else colour or LINE,
            stroke_width=2.5 if lit else 1.5, stroke_dasharray="4 3" if box.kind == "fold" else None,
        )  # fmt: skip
        parts = [outline, el("rect", **shape, fill=colour, fill_opacity=tint) if colour else None]
        parts += self._words(box, left + box.width / 2, spot.y)
        if box.bar:
            parts += self._bar(node, left, spot.y + box.height, box.width, box.bar)
        if box.histogram:
            parts += self._histogram(node, left + 7, spot.y + box.height - 17, box.width - 14)
        if box.kind != "fold":
            return el("g", *parts, el("title", _tooltip(node)), data_node=node.id)
        target = f"{node.parent.id}+{box.start}" if box.start and node.parent else node.id
        button = pressable(f"open:{target}", f"Open {box.title[0].removeprefix('+ ')}")
        return el("g", *parts, data_node=node.id, **button)

    def _colour(self, leaf: Node) -> tuple[str, float]:
        if not self.quantities:
            return self.looks[leaf.prediction].colour if leaf.prediction in self.looks else LINE, TINT
        low, high = self.quantities
        return QUANTITY, 0.04 + 0.36 * (leaf.prediction - low) / (high - low or 1)

    def _words(self, box: Box, x: float, y: float) -> Iterator[Markup]:
        font, leaf = self.size.font, box.kind == "leaf"
        y += self.size.pad - 3
        shift = MARKER_ROOM / 2 if leaf and self.layout.boxes.marked else 0
        if shift:
            widest = max(text_width(line, font) for line in box.title) * BOLD
            yield markers(x - widest / 2 - 1, y + font * 0.65 + 1.5, self.looks[box.node.prediction], 3.8)
        for line in box.title:
            y += font + 2
            yield text(line, x + shift, y - 1, font, font_weight="bold" if leaf else None)
        for line in box.details:
            y += SMALL_LINE
            yield text(line, x, y - 0.5, SMALL, fill=None if leaf else MUTED)

    def _bar(self, node: Node, left: float, foot: float, width: float, height: float) -> Iterator[Markup]:
        """The class mix, along the foot of a box."""
        parts = {self.plain: 1.0} if node.counts is None else self._mix(node, node.counts)
        x, width, total = left + 3.0, width - 6, sum(parts.values())
        for colour, count in parts.items():
            length = width * count / total
            yield el("rect", x=x, y=foot - height - 2, width=length, height=height - 1, rx=1, fill=colour)
            x += length

    def _mix(self, node: Node, counts: dict[Hashable, float]) -> dict[str, float]:
        """How much of each colour a bar has. In a leaf, its own class always keeps its colour."""
        holders = {style.colour: name for name, style in self.named.items()}
        if node.is_leaf:
            holders[self.looks[node.prediction].colour] = node.prediction
        mix = {colour: counts[name] for colour, name in holders.items()}
        mix[OTHER] = sum(count for name, count in counts.items() if name not in holders.values())
        return {colour: count for colour, count in mix.items() if count}

    def _histogram(self, node: Node, left: float, foot: float, width: float) -> Iterator[Markup]:
        """The node's rows along the feature that it asks about, stacked by class, with the cut marked."""
        values = pd.Series(node.values()).to_numpy(float, na_value=np.nan)
        known, cut = np.isfinite(values), float(node.threshold)
        if not known.any() or not np.isfinite(cut):
            return
        values = values[known]
        low, high = min(values.min(), cut), max(values.max(), cut)
        step = (high - low) / BINS or 1
        bins = np.ceil((values - cut) / step).astype(int)  # No bar straddles the cut.
        first = min(bins.min(), 0)
        n_bins = max(bins.max(), 1) - first + 1
        colours, codes = [self.plain], np.zeros(len(values), int)
        if node.view.classes is not None and node.view.target is not None:
            colours = [self.named[name].colour if name in self.named else OTHER for name in node.view.classes]
            codes = node.view.codes[node.rows][known]
        cells = codes * n_bins + bins - first
        counts = np.bincount(cells, minlength=len(colours) * n_bins).reshape(len(colours), n_bins)
        tallest, across = HISTOGRAM_HEIGHT - 16, width / n_bins
        thick = across - 0.6
        heights = counts * tallest / counts.sum(axis=0).max()
        for colour, own, tops in zip(colours, heights, foot - heights.cumsum(axis=0), strict=True):
            bars = [
                f"M{left + place * across:.1f} {tops[place]:.1f}h{thick:.1f}v{own[place]:.1f}h{-thick:.1f}z"
                for place in np.flatnonzero(own)
            ]
            yield el("path", d="".join(bars), fill=colour) if bars else Markup()
        x = left + (1 - first) * across - 0.3
        yield el("path", d=f"M{left:.1f} {foot:.1f}h{width:.1f}", stroke=LINE)
        mark = f"M{x:.1f} {foot + 3:.1f}v{-tallest - 4}"
        yield el("path", d=mark, stroke=INK, stroke_width=1.5, class_="cut-mark")
        ends = number(low, 3), number(high, 3)
        if text_width("  ".join(ends), SMALL) <= width:
            yield text(ends[0], left, foot + 13, SMALL, "start", fill=MUTED)
            yield text(ends[1], left + width, foot + 13, SMALL, "end", fill=MUTED)


def _exit(parent: Spot, child: Spot) -> float:
    """Where a branch leaves its parent: a little towards its child, so that thick ones lie side by side."""
    reach = parent.box.width / 2 - 12
    return parent.x + max(-reach, min(reach, (child.x - parent.x) * 0.25))


def _tooltip(node: Node) -> str:
    """The whole of what a box may have shortened, and the numbers behind its bar."""
    counts = [f"{label(name)}: {number(count, 4)}" for name, count in (node.counts or {}).items() if count]
    return "\n".join([node.question or node.outcome, *counts])
