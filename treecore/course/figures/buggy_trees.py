"""The tops of three trees, each grown on the iris petals by lesson 03's program with one slip in it."""

from typing import Any

from treecore import datasets, draw
from treecore.course.figures.sorting_sheet import LENGTH, WIDTH
from treecore.draw.svg import Picture


def _ask(feature: str, threshold: float, yes: Any, no: Any) -> dict[str, Any]:
    return {"feature": feature, "threshold": threshold, "yes": yes, "no": no}


TREES = {
    "A": _ask(WIDTH, 2.45, _ask(WIDTH, 2.35, "setosa", "virginica"), "virginica"),
    "B": _ask(
        LENGTH, 2.45, _ask(LENGTH, 1.05, "setosa", "setosa"), _ask(WIDTH, 1.75, "versicolor", "virginica")
    ),
    "C": _ask(LENGTH, 2.45, "setosa", _ask(LENGTH, 4.75, "versicolor", "virginica")),
}


def draw_buggy_tree(letter: str) -> Picture:
    """One of the trees, with the flowers that reach each node.

    Parameters
    ----------
    letter : "A", "B" or "C"
    """
    iris = datasets.load_iris()
    return draw.tree(TREES[letter], iris[[LENGTH, WIDTH]], iris["species"])
