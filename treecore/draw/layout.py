"""Which nodes fit in a frame, and where they go."""

import heapq
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count

from treecore.draw.boxes import LEAST_WIDTH, Box, Boxes
from treecore.nodes import Node

GAPS = (30, 16, 8)  # between neighbours on a level: the widest that fits
GAP = GAPS[-1]
LONGEST_DROP = 44  # from one level to the next
# How many frame widths of leaves and folds a picture may hold, tucked under each other. A whole tree is
# worth a squeeze; one that has to fold anyway is better with room to breathe.
CROWDING = {"whole": 1.8, "folded": 1.25}
NEVER_CROWDED = 6  # leaves and folds


@dataclass
class Spot:
    """A box's place in the picture: `x` is its centre and `y` its top."""

    box: Box
    level: int
    children: list["Spot"] = field(default_factory=list)
    x: float = 0
    y: float = 0


class Layout:
    """Opens nodes, the lit ones first and then from the top down, while every level still fits.

    Parameters
    ----------
    boxes : Boxes
    start : int
        The first of the top node's branches to show.
    width, height : float
    lit : collection of node ids
    aim : {"whole", "folded"}
        Whether to give up at the first fold.
    """

    def __init__(
        self, boxes: Boxes, start: int, width: float, height: float, lit: Collection[str], aim: str
    ) -> None:
        top = boxes.top
        self.boxes, self.width, self.height, self.lit = boxes, width, height, lit
        self.most_tips_width, self.n_tips = CROWDING[aim] * width, 1
        self.top = Spot(boxes.closed(top), 0)
        self.levels = [[self.top]]
        self.n_folds = self.n_boxes = self.n_lit = 0
        self.tips_width = _row_width([self.top.box])
        order = count()
        waiting: list[tuple[tuple[int, ...], Spot]] = [((), self.top)]
        while waiting and not (aim == "whole" and self.n_folds):
            _, spot = heapq.heappop(waiting)
            self.n_boxes += 1
            self.n_lit += spot.box.node.id in lit
            if spot.box.node.is_leaf:
                continue
            if spot is self.top:
                self._open(spot, boxes.question(top), self._first_page(top, start))
            elif spot.box.start or not self._open_if_room(spot):
                self.n_folds += 1
            for child in spot.children:
                node = child.box.node
                rank = node.id not in lit, child.level, -(node.n_rows or node.n_leaves), next(order)
                heapq.heappush(waiting, (rank, child))

    def _first_page(self, top: Node, start: int) -> list[Box]:
        """The top node always opens. Branches that do not fit beside each other share one fold."""
        shown: list[Box] = []
        for child in top.children[start:]:
            shown.append(self.boxes.closed(child))
            if len(top.children) > 2 and len(shown) > 1 and _row_width(shown) > self.width:
                break
        else:
            return shown
        while True:
            shown.pop()
            page = [*shown, self.boxes.rest(top, start + len(shown))]
            if len(shown) == 1 or _row_width(page) <= self.width:
                return page

    def _open_if_room(self, spot: Spot) -> bool:
        node = spot.box.node
        children = [self.boxes.closed(child) for child in node.children]
        crowded = self.tips_width + _row_width(children) - spot.box.room > self.most_tips_width
        if crowded and self.n_tips + len(children) - 1 > NEVER_CROWDED and node.id not in self.lit:
            return False
        question = self.boxes.question(node)
        rows = [[question if other is spot else other.box for other in level] for level in [*self.levels, []]]
        rows[spot.level + 1] += children
        fits = (
            max(_row_width(rows[spot.level]), _row_width(rows[spot.level + 1])) <= self.width
            and self._least_height(rows) <= self.height
        )
        if fits:
            self._open(spot, question, children)
        return fits

    def _open(self, spot: Spot, question: Box, children: list[Box]) -> None:
        self.tips_width += _row_width(children) - spot.box.room
        self.n_tips += len(children) - 1
        spot.box, spot.children = question, [Spot(box, spot.level + 1) for box in children]
        if len(self.levels) == spot.level + 1:
            self.levels.append([])
        self.levels[spot.level + 1] += spot.children

    def _least_height(self, rows: list[list[Box]]) -> float:
        heights = [max([box.height for box in row]) for row in rows if row]
        return sum(heights) + self.boxes.size.drop * (len(heights) - 1)

    def fits(self) -> bool:
        """Whether the open nodes fit in the frame."""
        width, height = self.extent()
        return width <= self.width and height <= self.height

    def extent(self) -> tuple[float, float]:
        """The least width and height that the open nodes need."""
        rows = [[spot.box for spot in level] for level in self.levels]
        return max(map(_row_width, rows)), self._least_height(rows)

    def place(self) -> tuple[float, float]:
        """Give every spot its place, and return the width and height used."""
        self.levels = [[self.top]]
        while below := [child for spot in self.levels[-1] for child in spot.children]:
            self.levels.append(below)
        return self._place_across(), self._place_down()

    def _place_down(self) -> float:
        spare = (self.height - self.extent()[1]) / max(len(self.levels) - 1, 1)
        self.drop = min(self.boxes.size.drop + max(spare, 0), LONGEST_DROP)
        y = 0.0
        for level in self.levels:
            for spot in level:
                spot.y = y
            y += max(spot.box.height for spot in level) + self.drop
        return y - self.drop

    def _place_across(self) -> float:
        for gap in GAPS:
            self.top.x, outline = 0, _tidy(self.top, gap)
            left, right = min(side for side, _ in outline), max(side for _, side in outline)
            if right - left <= self.width:
                break
        for level in self.levels:
            for spot in level:
                for child in spot.children:
                    child.x += spot.x
        width = max(min(right - left, self.width), self.extent()[0])
        # A tidy tree that is too wide is squeezed, and then each level is eased apart again.
        for level in self.levels:
            wanted = [(spot.x - left) * width / (right - left) for spot in level]
            places = ease_apart(wanted, [spot.box.room for spot in level], width, GAP)
            for spot, x in zip(level, places, strict=True):
                spot.x = x
        return width


def best_layout(
    options: list[Boxes], start: int, width: float, height: float, lit: Collection[str]
) -> Layout:
    """The roomiest layout that folds nothing or, failing that, that shows nearly as much as any."""
    if options[0].top.n_leaves * LEAST_WIDTH <= CROWDING["whole"] * width:
        for boxes in options:
            layout = Layout(boxes, start, width, height, lit, "whole")
            if not layout.n_folds and layout.fits():
                return layout
    layouts = [Layout(boxes, start, width, height, lit, "folded") for boxes in options]
    layouts = [layout for layout in layouts if layout.fits()]
    if not layouts:
        raise ValueError("Not even this tree's first question fits. Give it a larger width or height.")
    most_lit = max(layout.n_lit for layout in layouts)
    layouts = [layout for layout in layouts if layout.n_lit == most_lit]
    most = max(layout.n_boxes for layout in layouts)
    return next(layout for layout in layouts if layout.n_boxes >= 0.8 * most)


def _row_width(boxes: Sequence[Box]) -> float:
    return sum([box.room for box in boxes]) + GAP * (len(boxes) - 1)


def _tidy(spot: Spot, gap: float) -> list[tuple[float, float]]:
    """Pack the subtrees side by side, with their parent centred above (after Reingold and Tilford).

    Sets each child's x relative to its parent, and returns the left and right edge of each level.
    """
    outline: list[tuple[float, float]] = []
    for child in spot.children:
        own = _tidy(child, gap)
        child.x = max(
            (right + gap - left for (_, right), (left, _) in zip(outline, own, strict=False)), default=0
        )
        own = [(left + child.x, right + child.x) for left, right in own]
        shared = [(left, right) for (left, _), (_, right) in zip(outline, own, strict=False)]
        outline = shared + max(outline, own, key=len)[len(shared) :]
    middle = (spot.children[0].x + spot.children[-1].x) / 2 if spot.children else 0
    for child in spot.children:
        child.x -= middle
    return [
        (-spot.box.room / 2, spot.box.room / 2),
        *((left - middle, right - middle) for left, right in outline),
    ]


def ease_apart(wanted: Sequence[float], widths: Sequence[float], frame: float, gap: float) -> list[float]:
    """Centres as near as can be to those `wanted`, in order, `gap` apart and between 0 and `frame`."""
    ends = list(accumulate(width + gap for width in widths))
    packed = [end - gap - width / 2 for end, width in zip(ends, widths, strict=True)]
    # Neighbours that touch move together: their summed shift, and how many they are.
    groups: list[tuple[float, int]] = []
    for want, at in zip(wanted, packed, strict=True):
        total, size = want - at, 1
        while groups and groups[-1][0] / groups[-1][1] > total / size:
            total, size = total + groups[-1][0], size + groups.pop()[1]
        groups.append((total, size))
    slack = frame - (ends[-1] - gap)
    shifts = [max(0, min(total / size, slack)) for total, size in groups for _ in range(size)]
    return [at + shift for at, shift in zip(packed, shifts, strict=True)]
