"""A model as regions over a scatter plot of two columns."""

import base64
import io
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treecore import nodes
from treecore.draw.chart import EVERYWHERE, Chart, Span, ring_key
from treecore.draw.palette import LINE, styles
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el
from treecore.nodes.table import as_table
from treecore.support import inputs
from treecore.support.wording import counted

TINT = 0.2
MOST_REGIONS = 5000
GRID_STEPS = 100


@dataclass(frozen=True)
class Region:
    """The part of the plot that reaches a node.

    Parameters
    ----------
    node : Node
    x, y : (float, float)
        Its ends on each axis.
    axis : {"x", "y"}, optional
        The axis that the node cuts, if it cuts one.
    layers : int
        Questions about other columns lay this many regions over each other.
    """

    node: nodes.Node
    x: Span = EVERYWHERE
    y: Span = EVERYWHERE
    axis: str | None = None
    layers: int = 1

    @property
    def along(self) -> Span:
        """How far the node's cut runs."""
        return self.y if self.axis == "x" else self.x

    def holds(self, x: float, y: float) -> bool:
        """Whether the place (`x`, `y`) lies inside."""
        return self.x[0] < x <= self.x[1] and self.y[0] < y <= self.y[1]


def regions_of(root: nodes.Node, x: Hashable, y: Hashable) -> Iterator[Region]:
    """The region of every node, parents first, on a plot of the columns `x` and `y`.

    Parameters
    ----------
    root : Node
    x, y : column names
    """
    waiting = [Region(root)]
    while waiting:
        region = waiting.pop()
        node, at = region.node, region.node.threshold
        if at is None or not np.isfinite(at) or str(node.feature) not in (str(x), str(y)):
            yield region
            layers = region.layers * len(node.children)
            waiting += [Region(child, region.x, region.y, layers=layers) for child in reversed(node.children)]
            continue
        axis = "x" if str(node.feature) == str(x) else "y"
        yield Region(node, region.x, region.y, axis, region.layers)
        low, high = getattr(region, axis)
        yes, no = node.children
        for child, span in (no, (max(low, at), high)), (yes, (low, min(high, at))):
            across, up = (span, region.y) if axis == "x" else (region.x, span)
            waiting.append(Region(child, across, up, layers=region.layers))


def shade(chart: Chart, region: Region, **attributes: object) -> None:
    """Tint a leaf's region by its class. A question's region is an outline that shows when pointed at.

    Parameters
    ----------
    chart : Chart
    region : Region
    **attributes
        More SVG attributes.
    """
    node = region.node
    if node.children:
        look: dict[str, object] = {"fill": "none", "class_": "outline"}
    else:
        style = chart.classes.get(node.prediction)
        look = {
            "fill": style.colour if style else LINE,
            "fill_opacity": TINT / region.layers,
            "class_": "region",
        }
    chart.box(region.x, region.y, data_node=node.id, **look | attributes)


def _root(model: object) -> nodes.Node:
    return model if isinstance(model, nodes.Node) else nodes.root(model)


def partition(chart: Chart, model: object, x: Hashable, y: Hashable) -> None:
    """Draw the regions and cuts of a tree, or of its root, on a chart of the columns `x` and `y`.

    Parameters
    ----------
    chart : Chart
    model : tree or Node
    x, y : column names
    """
    found = list(islice(regions_of(_root(model), x, y), MOST_REGIONS + 1))
    if len(found) > MOST_REGIONS:
        raise ValueError(f"This tree has over {MOST_REGIONS:,} nodes, too many to see. Give it a max_depth.")
    for region in found:
        shade(chart, region)
    for region in found:
        if region.axis and region.node.threshold is not None:
            chart.rule(region.axis, region.node.threshold, region.along)


def grid(chart: Chart, x: Hashable, y: Hashable) -> pd.DataFrame:
    """Rows spread evenly over a chart, for a model to predict and `wash` to show.

    Parameters
    ----------
    chart : Chart
    x, y : column names
    """
    (left, right), (bottom, top) = chart.x.pixels, chart.y.pixels
    middles = (np.arange(GRID_STEPS) + 0.5) / GRID_STEPS
    across = [chart.x.value_at(pixel) for pixel in left + middles * (right - left)]
    down = [chart.y.value_at(pixel) for pixel in top + middles * (bottom - top)]
    return pd.DataFrame({x: np.tile(across, GRID_STEPS), y: np.repeat(down, GRID_STEPS)})


def wash(chart: Chart, shares: np.ndarray, classes: Sequence[Hashable]) -> None:
    """Tint each row of `grid` by its likeliest class, the stronger the surer. `shares` is (rows, classes).

    Parameters
    ----------
    chart : Chart
    shares : array
    classes : sequence
        The class of each column of `shares`.
    """
    colours = np.array([list(bytes.fromhex(chart.classes[label].colour[1:])) for label in classes])
    ranked = np.sort(np.column_stack([np.zeros(len(shares)), shares]))
    strength = 255 * TINT * (0.25 + 1.5 * (ranked[:, -1] - ranked[:, -2]))
    pixels = np.column_stack([colours[shares.argmax(axis=1)], strength]).astype(np.uint8)
    raster(chart, pixels.reshape(GRID_STEPS, GRID_STEPS, 4))


def raster(chart: Chart, pixels: np.ndarray, **attributes: object) -> None:
    """Stretch an image over a chart. `pixels` is (rows, columns, RGB or RGBA) bytes, top row first.

    Parameters
    ----------
    chart : Chart
    pixels : array
    **attributes
        More SVG attributes.
    """
    from PIL import Image  # Most charts do without it.

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png", compress_level=3)
    (left, right), (bottom, top) = chart.x.pixels, chart.y.pixels
    chart.add(el(
        "image", href="data:image/png;base64," + base64.b64encode(file.getvalue()).decode(),
        x=left, y=top, width=right - left, height=bottom - top,
        preserveAspectRatio="none", pointer_events="none", **attributes,
    ))  # fmt: skip


def numeric_columns(X: pd.DataFrame, at_least: int = 2) -> list[Hashable]:
    """The columns that can be an axis.

    Parameters
    ----------
    X : table
    at_least : int
        Fewer are refused.
    """
    names: list[Hashable] = list(as_table(X).select_dtypes("number", exclude="timedelta").columns)
    if len(names) < at_least:
        raise ValueError(f"This needs {at_least} or more columns of numbers, and X has {len(names)}.")
    return names


def choose_axes(
    X: pd.DataFrame, axes: Sequence[Hashable] | None, asked: Sequence[Hashable] = ()
) -> list[Hashable]:
    """The two columns to plot: `axes`, or else those that a tree asks about first, in the table's order.

    Parameters
    ----------
    X : table
    axes : two column names, or None
    asked : sequence
        From `features_asked`.
    """
    names = numeric_columns(X)
    if axes is None:
        likeliest = [name for name in dict.fromkeys([*asked, *names]) if name in names][:2]
        return [name for name in names if name in likeliest]
    if len(axes) != 2 or axes[0] == axes[1] or any(name not in names for name in axes):
        raise ValueError(f"axes should name two different columns out of {names}, not {axes!r}.")
    return list(axes)


def features_asked(model: object) -> list[Hashable]:
    """The columns that a tree asks about in its top few levels, from the root down.

    Parameters
    ----------
    model : tree or Node
    """
    asked, level = [], [_root(model)]
    for _ in range(5):
        asked += [node.feature for node in level if node.children]
        level = [child for node in level for child in node.children]
    return asked


def scatter_chart(
    X: pd.DataFrame, y: ArrayLike, axes: Sequence[Hashable], log: bool = False, **options: Any
) -> Chart:
    """An empty chart with room for two columns of X, and a legend of the classes in y.

    Parameters
    ----------
    X, y : table and column
    axes : two column names
    log : bool
    **options
        For `Chart`.
    """
    across, up = (Scale.around(X[name].to_numpy(float, na_value=np.nan), name, log) for name in axes)
    return Chart(across, up, classes=styles(pd.unique(np.asarray(y)).tolist()), **options)


def regions(
    model: Any,
    X: pd.DataFrame,
    y: ArrayLike,
    axes: Sequence[Hashable] | None = None,
    *,
    log: bool = False,
    rings: bool = True,
    width: float = 520,
    height: float = 380,
) -> Picture:
    """What a classifier predicts across a scatter plot, with rings round the rows it gets wrong.

    Parameters
    ----------
    model : classifier
        A tree gets its exact regions. Any other needs `predict_proba`, and an X of just two columns.
    X, y : table and column
        The rows to plot, and their classes.
    axes : two column names, optional
        By default, the first two that the tree asks about.
    log : bool
        Use logarithmic axes.
    rings : bool
        Circle the mistakes.
    width, height : float
        In pixels.
    """
    if not hasattr(model, "predict"):
        raise TypeError(
            "regions needs a model. For a tree written as a dict, use treecore.WrittenTree(your_dict)."
        )
    X = inputs.as_frame(X)
    truth = inputs.one_per_row(X, y)
    root = nodes.root(model, X, y) if hasattr(model, "tree_") or hasattr(model, "nested") else None
    classes = root.view.classes if root else getattr(model, "classes_", None)
    if classes is None:
        raise ValueError("regions shades by class, so it needs a fitted classifier.")
    inputs.same_labels(y, inputs.as_classes(y, len(X))[0].tolist(), np.array(classes, object).tolist())
    across, up = choose_axes(X, axes, features_asked(root) if root else ())
    keys = [ring_key("wrong")] if rings else []
    # The model may have a class that these rows lack.
    named = np.array([*classes, *pd.unique(truth)], object)
    chart = scatter_chart(X, named, (across, up), log, width=width, height=height, keys=keys)
    if root:
        partition(chart, root, across, up)
    elif X.shape[1] == 2:
        wash(chart, model.predict_proba(grid(chart, across, up)[X.columns]), classes)
    else:
        raise ValueError(
            "Regions can be drawn for a single tree, or for any model fitted on just two columns."
        )
    wrong = (root.predictions() if root else model.predict(X)) != truth
    places = X[across], X[up]
    chart.points(*places, truth)
    if rings:
        chart.rings(*places, wrong, truth)
    return chart.picture(
        f"Scatter plot of {up} against {across}, shaded by prediction. "
        f"It is wrong for {wrong.sum():,} of {counted(len(X), 'row')}."
    )
