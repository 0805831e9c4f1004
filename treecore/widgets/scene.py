"""Rows on their way through trees, gathered into a film."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from treecore.draw.marks import class_keys, legend, markers
from treecore.draw.palette import MUTED, Style
from treecore.draw.svg import join, text
from treecore.support.wording import counted, percent
from treecore.widgets.chutes import FONT, Chutes, ring, rows_of
from treecore.widgets.film import Film, Move, Stop, moving, shown_from

WIDEST, LEFT = 800, 104  # Pixels: the whole picture, and the margin that holds the scores.


class Batch(NamedTuple):
    """Rows that fall together. `shown` holds the places of those that get a dot."""

    name: str
    y: np.ndarray
    predicted: np.ndarray
    wrong: np.ndarray
    shown: np.ndarray

    @classmethod
    def of(cls, name: str, y: np.ndarray, predicted: np.ndarray, most: int, bins: np.ndarray) -> "Batch":
        """Dots are picked at even steps through the sorted rows, so mistakes and bins keep their shares."""
        wrong, count = predicted.astype(object) != y.astype(object), min(most, len(y))
        ordered = np.lexsort([pd.factorize(y)[0], bins, wrong])
        picked = ordered[((np.arange(count) + 0.5) * len(y) / count).astype(int)]
        return cls(name, y, predicted, wrong, np.random.default_rng(0).permutation(picked))

    @property
    def score(self) -> str:
        return f"{np.sum(~self.wrong):,} of {len(self.y):,}"

    @property
    def share(self) -> str:
        return percent(float(np.mean(~self.wrong)))

    def opening(self) -> str:
        rows = counted(len(self.y), f"{self.name} row")
        if len(self.shown) == len(self.y):
            return f"{rows}, a dot for each."
        return f"{rows}. The {len(self.shown)} dots are a sample, and the score counts every row."

    def landing_order(self) -> np.ndarray:
        """The mistakes land last, on top of their piles."""
        return np.argsort(self.wrong[self.shown], kind="stable")


class Scene:
    """A film in the making. `clock` is the time that it has reached, and `inside` the width for its bins."""

    def __init__(self, looks: Mapping[Hashable, Style], n_levels: int, width: float) -> None:
        self.width, self.inside = width, width - LEFT - 2
        self.looks, self.clock, self.beat = looks, 0.0, float(np.clip(7 / max(n_levels, 1), 0.9, 2))
        self.back, self.dots, self.front, self.stops = (
            list[Markup](),
            list[Markup](),
            list[Markup](),
            list[Stop](),
        )
        key, self.top = legend([*class_keys(looks), (ring(6), "a mistake")], LEFT, self.inside)
        self.front.append(key)

    def stop(self, beats: float, caption: str) -> None:
        self.clock += beats * self.beat
        self.stops.append(Stop(round(self.clock + 0.03, 2) if self.stops else 0, caption))

    def when(self, beat: int, order: np.ndarray) -> list[tuple[float, float]]:
        """When each dot leaves, and for how long it moves, to stream through one beat in `order`."""
        begins = self.clock + self.beat * (beat + 0.06 + 0.46 * np.argsort(order) / len(order))
        return [(begin, 0.46 * self.beat) for begin in begins.tolist()]

    def routes(
        self,
        chutes: Chutes,
        rows: np.ndarray,
        order: np.ndarray,
        seats: np.ndarray,
        pitch: float,
        first: int = 0,
    ) -> list[list[Move]]:
        """Each dot's moves, a level to a beat, from above the root to its seat."""
        moves: list[list[Move]] = [[] for _ in rows]
        places = np.zeros((len(rows), 2))
        places[order] = chutes.heap(chutes.root, len(rows), pitch)
        times = [self.when(first + level, order) for level in range(max(1, chutes.depth))]
        for node in chutes.questions:
            for child in node.children:
                dots = order[np.isin(rows[order], rows_of(child))]
                asks, curve = child in chutes.questions, chutes.curve(child)
                ends = chutes.heap(child, len(dots), pitch) if asks else seats[dots]
                way = curve if asks else [*curve, chutes.at(child)]
                for dot, end in zip(dots.tolist(), ends.tolist(), strict=True):
                    points = [places[dot].tolist(), *way, end]
                    begin, seconds = times[node.depth][dot]
                    moves[dot].append(Move(begin, seconds, "MLC  LL"[: len(points)], points))
                places[dots] = ends
        return [
            own or [Move(*times[0][dot], "ML", [places[dot], seats[dot]])] for dot, own in enumerate(moves)
        ]

    def add_dots(
        self, batch: Batch, routes: Sequence[Sequence[Move]], pitch: float, since: float | None
    ) -> None:
        """The dots appear at the time `since` or, with None, each as it sets off."""
        shapes = {name: markers(0, 0, look, round(0.37 * pitch, 1)) for name, look in self.looks.items()}
        dots = []
        for dot in batch.landing_order():
            row, last = batch.shown[dot], routes[dot][-1]
            mark = shown_from(last.begin + last.seconds, ring(0.56 * pitch)) if batch.wrong[row] else None
            shape = moving(routes[dot], shapes[batch.y[row]], mark)
            dots.append(shown_from(routes[dot][0].begin, shape) if since is None else shape)
        self.dots.append(shown_from(since or 0, *dots))

    def add_score(self, heading: str, batch: Batch, top: float) -> None:
        self.front.append(text(heading, 2, top + 16, FONT, "start", font_weight="bold"))
        share = text(batch.share, 2, top + 42, 24, "start", font_weight="bold")
        count = text(batch.score, 2, top + 59, FONT, "start", fill=MUTED)
        self.front.append(
            shown_from(self.clock, share, count, text("right", 2, top + 73, FONT, "start", fill=MUTED))
        )

    def film(self, height: float, description: str) -> Film:
        return Film(
            join([*self.back, *self.dots, *self.front]), self.width, round(height), description, self.stops
        )
