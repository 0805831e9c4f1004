"""A tree laid out for rows to fall through: questions above, and every leaf at the bottom, over a bin."""

import heapq
import math
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np
from markupsafe import Markup

from treecore.draw.boxes import question_lines
from treecore.draw.chart import HALO
from treecore.draw.palette import INK, LINE, MUTED, PAPER, Style
from treecore.draw.svg import el, shorten, text, text_width
from treecore.nodes import Node
from treecore.support.wording import counted, label
from treecore.widgets.film import Point, path

FONT = 12
PAD = 5  # Pixels between one bin's dots and the next's.


class Bins:
    """Side by side, each wide enough for its `sizes` dots. `pitch` is the distance between dots."""

    def __init__(self, sizes: Sequence[int] | np.ndarray, left: float, width: float, height: float) -> None:
        for self.pitch in range(14, 3, -1):
            self.columns = np.ceil(np.maximum(sizes, 1) / ((height - 4) // self.pitch)).astype(int)
            if (spare := width - np.sum(self.columns * self.pitch + PAD)) >= 0:
                break
        self.widths = self.columns * self.pitch + PAD + spare / len(sizes)
        self.middles = left + self.widths.cumsum() - self.widths / 2
        # Where there is room, all piles are equally wide, so that their heights can be compared.
        self.columns = np.maximum(self.columns, min(10, int((self.widths.min() - PAD) // self.pitch)))
        self.height = height

    def seats(self, bins: np.ndarray, order: np.ndarray, top: float) -> np.ndarray:
        """(dots, 2): where each dot lies in its bin. They land in `order`, and fill it from the floor."""
        seats = np.zeros((len(bins), 2))
        for place in np.unique(bins):
            dots = order[bins[order] == place]
            floor = self.middles[place], top + self.height - 3
            seats[dots] = pile(len(dots), self.columns[place], floor, self.pitch)
        return seats

    def paint(self, colours: Sequence[str], top: float) -> Iterator[Markup]:
        for x, width, colour in zip(
            self.middles - self.widths / 2 + 1, self.widths - 2, colours, strict=True
        ):
            yield el(
                "rect", x=x, y=top, width=width, height=self.height, rx=4, fill=colour, fill_opacity=0.13
            )
            yield el("rect", x=x, y=top + self.height - 1, width=width, height=3, rx=1.5, fill=colour)

    def names(self, names: Sequence[str], y: float) -> Iterator[Markup]:
        for x, width, name in zip(self.middles, self.widths, names, strict=True):
            if text_width(name, FONT) < width - 4:
                yield text(name, x, y, FONT, font_weight="bold")
            elif width > 70:
                yield text(shorten(name, width - 10, FONT), x, y, FONT, font_weight="bold")


def pile(count: int, columns: int, floor: Point, pitch: float) -> np.ndarray:
    """(count, 2): places in rows of `columns`, from the middle of the floor up."""
    rows, places = np.divmod(np.arange(count), columns)
    in_row = np.minimum(columns, count - rows * columns)
    return np.column_stack([floor[0] + (places - (in_row - 1) // 2 - (columns + 1) % 2 / 2) * pitch,
                            floor[1] - (rows + 0.5) * pitch])  # fmt: skip


class Chutes:
    """The busiest questions, and `tips`: the leaves below them, and the branches that do not fit."""

    def __init__(self, root: Node, most_tips: int, deepest: int) -> None:
        self.root, self.questions = root, list[Node]()
        waiting, n_tips = [(0, root.id, root)], 1
        while waiting:
            node = heapq.heappop(waiting)[2]
            if not node.is_leaf and node.depth < deepest and n_tips + len(node.children) - 1 <= most_tips:
                self.questions.append(node)
                n_tips += len(node.children) - 1
                for child in node.children:
                    heapq.heappush(waiting, (-len(rows_of(child)), child.id, child))
        self.tips = list(self._tips_below(root))
        self.depth = max(tip.depth for tip in self.tips)
        self.tip_of_row = np.zeros(len(rows_of(root)), int)
        for place, tip in enumerate(self.tips):
            self.tip_of_row[rows_of(tip)] = place

    def _tips_below(self, node: Node) -> Iterator[Node]:
        if node not in self.questions:
            yield node
        else:
            for child in node.children:
                yield from self._tips_below(child)

    def place(self, xs: np.ndarray, edges: Point, top: float, bottom: float, words: bool = True) -> None:
        """Put the tips at `xs` along the bottom. The upper levels, which hold more rows, get more room."""
        drops = 1 / (1 + 0.22 * np.arange(max(self.depth, 1)))
        self.ys = top + (bottom - top) * np.append(0, drops.cumsum()) / drops.sum()
        self.edges, self.bottom, self.words = edges, bottom, words
        self.x = {tip: float(x) for tip, x in zip(self.tips, xs, strict=True)}
        for node in reversed(self.questions):
            self.x[node] = (self.x[node.children[0]] + self.x[node.children[-1]]) / 2

    def at(self, node: Node) -> Point:
        return self.x[node], self.ys[node.depth] if node in self.questions else self.bottom

    def curve(self, child: Node) -> list[Point]:
        """A branch as a Bézier curve, from its question to a point above its child."""
        assert child.parent
        (x, y), end = self.at(child.parent), self.x[child]
        drop = self.ys[child.depth] - y
        return [(x, y), (x, y + 0.5 * drop), (end, y + 0.2 * drop), (end, y + 0.66 * drop)]

    def room(self, node: Node) -> float:
        """The width that a question has to itself, clear of its neighbours and of branches that pass by."""
        x = self.x[node]
        beside = [abs(self.x[q] - x) for q in self.questions if q.depth == node.depth and q is not node]
        passing = [self.x[tip] for tip in self.tips if tip.depth <= node.depth]
        return min(beside + [2 * abs(other - x) for other in [*passing, *self.edges]]) - 8

    def heap(self, node: Node, count: int, pitch: float) -> np.ndarray:
        """Where `count` dots wait above a question."""
        x, y = self.at(node)
        columns = max(math.ceil(count / 4), min(count, 8, int(self.room(node) // pitch)), 1)
        x = min(max(x, self.edges[0] + columns * pitch / 2), self.edges[1] - columns * pitch / 2)
        return pile(count, columns, (x, y - 5 - 7 * len(self._lines(node))), pitch)

    def branches(self, widest: float) -> Markup:
        parts = []
        for child in (child for node in self.questions for child in node.children):
            share = len(rows_of(child)) / len(self.tip_of_row)
            route = path("MC  L", [*self.curve(child), self.at(child)])
            dashes = None if child.is_leaf or child in self.questions else "3 3"
            parts.append(el("path", d=route, stroke_width=1.2 + widest * share, stroke_dasharray=dashes))
        return el("g", *parts, fill="none", stroke=LINE, opacity=0.6)

    def _lines(self, node: Node) -> Sequence[str]:
        """A question in one or two lines, or none if it does not fit."""
        room, drop = self.room(node) - 14, self.ys[node.depth + 1] - self.ys[node.depth]
        lines = question_lines(node, max(room, 40), FONT)
        fits = max(text_width(line, FONT) for line in lines) <= room and len(lines) <= min(2, drop // 23)
        return lines if fits and self.words else ()

    def labels(self, tree: str = "") -> Iterator[Markup]:
        """The questions that fit. Pointing at any other shows it."""
        for node in self.questions:
            (x, y), lines = self.at(node), self._lines(node)
            width = max([text_width(line, FONT) + 14 for line in lines], default=8)
            height = 8 + 14 * len(lines) - 2 * bool(lines)
            box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
            parts = [el("rect", **box, rx=min(10, height / 2), class_="box", fill=PAPER, stroke=MUTED)]
            parts += [text(line, x, y + 11 + 14 * n - 7 * len(lines), FONT) for n, line in enumerate(lines)]
            yield el("g", *parts, el("title", node.question), data_node=tree + node.id)

    def answers(self) -> Iterator[Markup]:
        for node in self.questions:
            if self._lines(node) and self.ys[node.depth + 1] - self.ys[node.depth] > 48:
                yield from self._answers(node)

    def _answers(self, node: Node) -> Iterator[Markup]:
        nearest = np.diff([self.x[child] for child in node.children]).min(initial=200)
        for child in node.children if nearest > 40 else ():
            x, y = self.curve(child)[-1]
            words = shorten(str(child.answer), nearest - 6, FONT)
            yield text(words, x, y - 9, FONT, "middle", fill=MUTED, **HALO)


def rows_of(node: Node) -> np.ndarray:
    assert node.rows is not None
    return node.rows


def tip_name(tip: Node) -> str:
    return label(tip.prediction) if tip.is_leaf else counted(tip.n_leaves, "leaf", "leaves")


def tip_colour(tip: Node, looks: Mapping[Hashable, Style]) -> str:
    return looks[tip.prediction].colour if tip.is_leaf else LINE


def ring(radius: float) -> Markup:
    """What marks a mistake."""
    return el("circle", r=radius, fill="none", stroke=INK, stroke_width=1.8)
