"""The picture of a tree."""

from collections.abc import Hashable, Iterable
from typing import Any

from markupsafe import Markup

from treecore import nodes
from treecore.draw.boxes import SIZES, Boxes
from treecore.draw.layout import Layout, Spot, best_layout
from treecore.draw.marks import class_keys, legend, markers
from treecore.draw.painter import OTHER, Painter
from treecore.draw.palette import ACCENT, COLOURS, PAPER, Style, styles
from treecore.draw.svg import Picture, el, join, pressable, text, text_width
from treecore.nodes import Node
from treecore.support.wording import counted

MARGIN = 3
TALLEST = 720  # with no height given, the root and the lowest leaves still share a screen
LEAST_WIDTH, LEAST_HEIGHT = 240, 160
WAY_BACK_HEIGHT = 34
MOST_DESCRIBED = 31  # boxes read out by a screen reader


def tree(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    width: float = 840,
    height: float | None = None,
    impurity: bool = False,
    histograms: bool = False,
    row: Any = None,
    lit: Iterable[str] = (),
    top: str = "n",
) -> Picture:
    """Draw a treecore tree, a scikit-learn tree or a written one, folding what does not fit.

    Parameters
    ----------
    model : tree
        A scikit-learn tree may end a Pipeline, or lie inside a fitted search.
    X, y : table and column, optional
        The rows that the boxes count. By default, a fitted tree's training rows.
    width, height : float
        The frame, in pixels. With no height it is 720. The picture takes only the room that it needs.
    impurity : bool
        Add the model's impurity to each box.
    histograms : bool
        Show each numeric question's rows, with the cut marked. Needs `X`.
    row : dict, Series, list or table of one row, optional
        Light this row's path.
    lit : iterable of str
        Light these nodes. The root is "n", its first child "n-0", and that child's second "n-0-1".
    top : str
        Draw from this node down.
    """
    height = TALLEST if height is None else height
    if width < LEAST_WIDTH or height < LEAST_HEIGHT:
        raise ValueError(
            f"A tree needs a width of {LEAST_WIDTH} pixels or more, and a height of {LEAST_HEIGHT}."
        )
    root = nodes.root(model, X, y)
    if histograms and X is None:
        raise ValueError("Histograms need the rows: draw.tree(model, X, y, histograms=True).")
    if impurity and y is None and not root.training:
        raise ValueError(
            "A written tree has no impurity until it has rows: draw.tree(tree, X, y, impurity=True)."
        )
    top_id, _, page = top.partition("+")
    first, start = root.find(top_id), int(page or 0)
    if start and start >= len(first.children):
        raise ValueError(f"Node {top_id!r} has no branch {start}.")
    lit = {lit} if isinstance(lit, str) else set(lit)
    if row is not None:
        lit |= {node.id for node in root.path(row)}

    looks = _looks(root)
    named = _named(first, looks, width, height)
    keys = _keys(first, named)
    key, key_height = legend(keys, 0, width)
    way_back = _way_back(first, start) if top != "n" else None
    above = MARGIN + (WAY_BACK_HEIGHT if way_back else 0)
    below = MARGIN + (key_height + 6 if keys else 0)
    options = [Boxes(first, size, root.n_rows, impurity, histograms) for size in SIZES]
    layout = best_layout(options, start, width - 2 * MARGIN, height - above - below, _with_ancestors(lit))
    tree_width, tree_height = layout.place()

    key_width = min(width, sum(30 + text_width(name, 13) for _, name in keys))
    full_width = round(max(tree_width + 2 * MARGIN, key_width, 170 if way_back else 0))
    painted = Painter(layout, looks, named, lit).paint(tree_width)
    body = [
        way_back,
        _moved(painted, (full_width - tree_width) / 2, above),
        _moved(key, (full_width - key_width) / 2, above + tree_height + 8),
    ]
    return Picture(join(body), full_width, round(above + tree_height + below), _description(root, layout))


def _moved(part: Markup, right: float, down: float) -> Markup:
    return el("g", part, transform=f"translate({right:.0f} {down:.0f})")


def _with_ancestors(ids: set[str]) -> set[str]:
    found: set[str] = set()
    for node_id in ids:
        while node_id and node_id not in found:
            found.add(node_id)
            node_id = node_id.rpartition("-")[0]
    return found


def _looks(root: Node) -> dict[Hashable, Style]:
    """Without counts a colour only groups leaves, which helps no more once colours start to repeat."""
    classes = root.view.classes or []
    return styles(classes) if root.counts is not None or len(classes) <= len(COLOURS) else {}


def _named(top: Node, looks: dict[Hashable, Style], width: float, height: float) -> dict[Hashable, Style]:
    """The classes that bars tell apart: the commonest of each colour, as many as a small legend holds."""
    counts = top.counts or {}
    commonest: dict[str, Hashable] = {}
    for name in sorted(filter(counts.get, counts), key=lambda name: -counts[name]):
        commonest.setdefault(looks[name].colour, name)
    chosen = list(commonest.values())
    while True:
        named = {name: style for name, style in looks.items() if name in chosen}
        if len(chosen) <= 2 or legend(_keys(top, named), 0, width)[1] <= height / 5:
            return named
        chosen.pop()


def _keys(top: Node, named: dict[Hashable, Style]) -> list[tuple[Markup, str]]:
    others = sum(map(bool, (top.counts or {}).values())) - len(named)
    rest = [(markers(0, 0, Style(OTHER, "s"), 4.5), counted(others, "other"))] if others else []
    return class_keys(named) + rest


def _way_back(first: Node, start: int) -> Markup:
    up = first.id if start or not first.parent else first.parent.id
    buttons = [_button("↑ Back", up, "Go back up one step", MARGIN)]
    if up != "n":
        buttons.append(_button("⇈ Root", "n", "Go back to the root", MARGIN + 68))
    return join(buttons)


def _button(words: str, target: str, meaning: str, x: float) -> Markup:
    shape = el("rect", x=x, y=MARGIN, width=62, height=28, rx=14, fill=PAPER, stroke=ACCENT)
    return el("g", shape, text(words, x + 31, MARGIN + 18, 12), **pressable(f"open:{target}", meaning))


def _description(root: Node, layout: Layout) -> str:
    opening = f"A decision tree with {counted(root.n_leaves, 'leaf', 'leaves')}."
    levels, shown = 0, 0
    for level in layout.levels:
        shown += len(level)
        levels += shown <= MOST_DESCRIBED
    return f"{opening} {_spoken(layout.top, max(levels, 2))}"


def _spoken(spot: Spot, levels: int) -> str:
    node = spot.box.node
    if spot.box.start:
        return "folded away."
    if node.is_leaf:
        return f"{node.outcome}{'' if node.n_rows is None else ', ' + counted(node.n_rows, 'row')}."
    if not spot.children or levels == 1:
        return f"{node.n_leaves:,} more leaves."
    asked = node.split.brief or node.split.question
    parts = [asked]
    for place, child in enumerate(spot.children):
        back = place and spot.children[place - 1].children and levels > 2
        answer = child.box.answer if child.box.start else child.box.node.answer
        parts.append(f"{f'Back at “{asked}”, if' if back else 'If'} {answer}: {_spoken(child, levels - 1)}")
    return " ".join(parts)
