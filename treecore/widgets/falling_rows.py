"""Watch a table's rows drop through a tree, part at each question, and pile up in the leaves."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treecore import nodes
from treecore.draw.palette import MUTED, Style, styles
from treecore.draw.svg import text
from treecore.support import inputs
from treecore.support.wording import counted, label
from treecore.widgets.base import Panels, Widget
from treecore.widgets.chutes import FONT, Bins, Chutes, pile, tip_colour, tip_name
from treecore.widgets.controls import Choice, Control, Slider
from treecore.widgets.film import Film, Move, shown_from
from treecore.widgets.scene import LEFT, WIDEST, Batch, Scene
from treecore.widgets.table import Examples, examples, within_class_limit
from treecore.written import WrittenTree

MOST_DOTS, MOST_VOTED_ON, MOST_TREES = 150, 60, 5
NARROWEST = 480  # Pixels. On a page narrower than this, the picture scrolls.


class FallingRows(Widget):
    """Watch rows drop through a tree and pile up in its leaves, with the mistakes ringed.

    Parameters
    ----------
    model : classifier
        A fitted or written tree. Or a forest: five of its trees are shown, and then the vote of all.
    X, y : DataFrame, and its labels
        The training rows. Of a large table, dots are drawn for a sample, and scores count every row.
    test : (X_test, y_test), optional
        Rows to drop after the training rows.
    depths : list of int, optional
        Depth limits to offer on a slider, for a treecore model. The one on show is `depth`.
    held_out : str
        What to call the rows in `test`.
    """

    def __init__(
        self,
        model: Any,
        X: pd.DataFrame,
        y: ArrayLike,
        *,
        test: Examples | None = None,
        depths: Sequence[int] | None = None,
        held_out: str = "test",
    ) -> None:
        self.model: Any = WrittenTree(model) if isinstance(model, Mapping) else model
        self._sets = {"training": examples(X, y)}
        if test is not None:
            self._sets[held_out] = examples(*test)
        self._forest = hasattr(model, "bootstrap") and hasattr(model, "estimators_")
        if not self._forest and hasattr(model, "learning_rate"):
            raise TypeError("FallingRows shows one tree, or a forest. Boosted trees add up, and do not vote.")
        classes = getattr(model, "classes_", None) if self._forest else nodes.root(model, X, y).view.classes
        if classes is None:
            raise ValueError(
                "FallingRows rings the wrong classes, so it needs a model that predicts a class."
            )
        if depths is not None and not hasattr(model, "cut"):
            raise TypeError("depths needs a treecore model, such as treecore.DecisionTreeClassifier().")
        classes = np.asarray(classes, object).tolist()
        found = [pd.unique(labels).tolist() for _, labels in self._sets.values()]
        for names in found:
            inputs.same_labels(y, names, classes)
        self._looks = styles(chain(classes, *found))
        within_class_limit(len(self._looks))
        self.depths = [] if depths is None else list(depths)
        self.depth, self.rows = self.depths[0] if self.depths else None, list(self._sets)[-1]

    def controls(self) -> list[Control]:
        controls: list[Control] = [Slider("depth", "Depth limit", self.depths)] if self.depths else []
        if self._forest and len(self._sets) > 1:
            controls.append(Choice("rows", "Rows", list(self._sets)))
        return controls

    def draw(self) -> Panels:
        model = self.model if self.depth is None else self.model.cut(max_depth=self.depth)
        width = min(WIDEST, max(self._room, NARROWEST))
        if self._forest:
            return {"film": _vote(model, self.rows, *self._sets[self.rows], self._looks, width)}
        return {"film": _fall(model, self._sets, self._looks, width)}


def _fall(
    model: Any,
    sets: Mapping[str, tuple[pd.DataFrame, np.ndarray]],
    looks: Mapping[Hashable, Style],
    width: float,
) -> Film:
    """One tree, with a shelf of bins for each set of rows."""
    predicted = [np.asarray(model.predict(X)) for X, _ in sets.values()]
    root = nodes.root(model, pd.concat([X for X, _ in sets.values()]))
    chutes = Chutes(root, most_tips=int(44 * (width - LEFT) / (WIDEST - LEFT)), deepest=10)
    starts = np.cumsum([0, *map(len, predicted)])
    tips = np.split(chutes.tip_of_row, starts[1:-1])
    batches = [
        Batch.of(name, y, answers, MOST_DOTS, own)
        for (name, (_, y)), answers, own in zip(sets.items(), predicted, tips, strict=True)
    ]
    tips = [own[batch.shown] for own, batch in zip(tips, batches, strict=True)]
    scene = Scene(looks, chutes.depth, width)
    most = np.max([np.bincount(own, minlength=len(chutes.tips)) for own in tips], 0)
    bins = Bins(most, LEFT, scene.inside, 80)
    small = min(bins.pitch, 10)
    bottom = scene.top + (200 if chutes.depth < 2 else 288)
    chutes.place(bins.middles, (0, width), scene.top + 60, bottom)
    scene.back += [chutes.branches(widest=12), *chutes.answers()]
    scene.front += [*chutes.labels(), *bins.names([tip_name(tip) for tip in chutes.tips], bottom + 14)]
    top, result = bottom + 20, ""
    sampled = " The dots are a sample." if any(len(b.shown) < len(b.y) for b in batches) else ""
    for batch, own, start in zip(batches, tips, starts, strict=False):
        scene.back += bins.paint([tip_colour(tip, looks) for tip in chutes.tips], top)
        scene.stop(0.6 if result else 0, f"{'Next: ' if result else ''}{batch.opening()}")
        order = batch.landing_order()
        routes = scene.routes(chutes, start + batch.shown, order, bins.seats(own, order, top), small)
        scene.add_dots(batch, routes, min(bins.pitch, 12), since=scene.clock)
        for level in range(1, chutes.depth):
            scene.stop(1, f"The {batch.name} rows, after {counted(level, 'question')}. {_ways(chutes)}")
        result += ", and " if result else "This tree gets "
        result += f"{batch.score} {batch.name} rows right ({batch.share})"
        scene.stop(1, f"{result}.{sampled}")
        scene.add_score(f"{batch.name.capitalize()} rows", batch, top)
        top += bins.height + 8
    leaves = counted(chutes.root.n_leaves, "leaf", "leaves")
    scene.front.append(text(leaves, 2, bottom + 14, FONT, "start", fill=MUTED))
    return scene.film(top - 4, f"Rows drop through a tree with {leaves}, and pile up under its predictions.")


def _ways(chutes: Chutes) -> str:
    ways = "Yes goes left. " if all(q.split.answers[0].startswith("yes") for q in chutes.questions) else ""
    return ways + ("" if all(tip.is_leaf for tip in chutes.tips) else "A dashed branch hides more questions.")


def _vote(
    forest: Any, name: str, X: pd.DataFrame, y: np.ndarray, looks: Mapping[Hashable, Style], room: float
) -> Film:
    """The same rows through a few trees, into a bin for each class, and then into the forest's own bins."""
    classes, trees = pd.Index(forest.classes_), forest.estimators_[:MOST_TREES]
    predicted, colours = np.asarray(forest.predict(X)), [looks[name].colour for name in classes]
    voted = Batch.of(name, y, predicted, MOST_VOTED_ON, classes.get_indexer(pd.Index(predicted)))
    # scikit-learn's forests give their trees bare arrays, and numbers for classes.
    table = X if hasattr(forest, "cut") else pd.DataFrame(np.asarray(X))
    ballots = [tree.predict_proba(X if table is X else table.to_numpy()).argmax(axis=1) for tree in trees]
    all_chutes = [Chutes(nodes.root(tree, table), most_tips=14, deepest=5) for tree in trees]
    depth = max(1, *(chutes.depth for chutes in all_chutes))
    scene = Scene(looks, depth + 2, room)
    width = scene.inside / len(trees)
    shelf, lower = scene.top + 212, scene.top + 354
    scene.stop(0, f"{voted.opening()} Every tree gets the same rows.")
    final = Bins([len(voted.shown)] * len(classes), LEFT, scene.inside, 80)
    seats = final.seats(classes.get_indexer(pd.Index(predicted[voted.shown])), voted.landing_order(), lower)
    waiting = pile(len(voted.shown), 30, (LEFT + scene.inside / 2, scene.top + 26), 8)
    leave = scene.when(0, np.arange(len(waiting)))
    meet, shares = scene.when(depth + 1, voted.landing_order()), []
    for number, (chutes, ballot) in enumerate(zip(all_chutes, ballots, strict=True)):
        left, answers = LEFT + number * width + 4, classes.to_numpy()[ballot]
        batch = voted._replace(predicted=answers, wrong=answers.astype(object) != y.astype(object))
        own, order = ballot[batch.shown], batch.landing_order()
        most = np.max([np.bincount(other[batch.shown], minlength=len(classes)) for other in ballots], 0)
        bins = Bins(most, left, width - 8, 80)
        xs = left + (np.arange(len(chutes.tips)) + 0.5) * (width - 8) / len(chutes.tips)
        chutes.place(xs, (left, left + width - 8), scene.top + 66, shelf - 8, words=False)
        piled = bins.seats(own, order, shelf)
        routes = scene.routes(chutes, batch.shown, order, piled, 6, first=1)
        for dot, route in enumerate(routes):
            route.insert(0, Move(*leave[dot], "ML", [waiting[dot], route[0].points[0]]))
        scene.add_dots(batch, routes, min(bins.pitch, 9), since=0)
        votes = [[Move(*meet[dot], "ML", [piled[dot], seats[dot]])] for dot in range(len(seats))]
        scene.add_dots(voted, votes, final.pitch, since=None)
        scene.back += [chutes.branches(widest=6), *bins.paint(colours, shelf)]
        scene.front += chutes.labels(f"{number}:")
        middle, landed = left + width / 2 - 4, (depth + 1) * scene.beat
        scene.front.append(text(f"Tree {number + 1}", middle, shelf + 98, FONT, font_weight="bold"))
        scene.front.append(shown_from(landed, text(f"{batch.share} right", middle, shelf + 113, FONT)))
        shares.append(batch.share)
    scene.back += final.paint(colours, lower)
    scene.front += [text("Each tree alone", 2, shelf + 16, FONT, "start", font_weight="bold")]
    scene.front += final.names([label(name) for name in classes], lower - 6)
    for level in range(depth):
        scene.stop(
            1,
            f"Each tree asks its own questions: {level} so far."
            if level
            else "Each tree has a copy of every row.",
        )
    everyone = counted(len(forest.estimators_), "tree")
    scene.stop(1, f"Alone, these trees get {', '.join(shares)} of the {name} rows right.")
    scene.stop(
        1, f"The vote of the forest's {everyone} gets {voted.score} {name} rows right ({voted.share})."
    )
    scene.add_score(f"{everyone} vote", voted, lower)
    return scene.film(
        lower + 84, f"The same rows drop through {len(trees)} of a forest's {everyone}, which vote."
    )
