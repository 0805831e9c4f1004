"""Predicting: how rows find their leaves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from treecore.compiling import compiled, compiled_entry

LEAF = -1
BITS = 63  # how many of a category's levels fit in one number


class Routes(NamedTuple):
    """All that a row needs to find its way, with the nodes of one or more trees numbered as one."""

    roots: np.ndarray  # (trees,)
    feature: np.ndarray  # (nodes,) as are the next four
    threshold: np.ndarray
    left: np.ndarray
    missing_left: np.ndarray
    right_bits: np.ndarray  # at a category split, bit n says whether level n goes right
    high_levels: np.ndarray  # each (node, level) past those bits that goes left, as one number, sorted
    has_categories: bool
    columns: np.ndarray  # those that some node asks about, in order

    def leaves(self, X: np.ndarray) -> np.ndarray:
        """(rows,) where each row of X (rows, columns) ends in the first tree."""
        leaves = np.empty(len(X), int)
        find_leaves(self, self.cells_of(X), leaves, np.empty(batch_size(X), "u4"))
        return leaves

    def totals(self, X: np.ndarray, answers: np.ndarray, start: np.ndarray) -> np.ndarray:
        """(rows, outputs) `start` plus each tree's answer. Trees with one answer take the outputs in turn."""
        cells, totals, n = self.cells_of(X), np.tile(start, (len(X), 1)), batch_size(X)
        add_answers(self, cells, answers, totals, np.empty(n, int), np.empty(n, "u4"))
        return totals

    def cells_of(self, X: np.ndarray) -> tuple[np.ndarray, int, int]:
        """X as one line, and the steps along it to the next row and column. So every layout has one form."""
        needed = self.columns[-1] + 1 if len(self.columns) else 0
        if X.ndim != 2 or X.shape[1] < needed:  # compiled code would not notice
            raise ValueError(f"X needs {needed} columns or more, but its shape is {X.shape}.")
        by_column = X.flags.f_contiguous
        cells = X.astype(float, copy=False).ravel("F" if by_column else "C")
        cells.flags.writeable = False
        return (cells, 1, len(X)) if by_column else (cells, X.shape[1], 1)


def batch_size(X: np.ndarray) -> int:
    """How many rows walk together: few enough to stay in the processor's cache."""
    return max(256, 2**15 // max(X.shape[1], 16))


def routes_through(trees: Sequence[Any]) -> Routes:
    feature, threshold, left, missing_left, levels = (
        np.concatenate([getattr(tree, name) for tree in trees])
        for name in ("feature", "threshold", "left", "missing_left", "levels")
    )
    sizes = np.array([len(tree.feature) for tree in trees])
    roots, right_bits, high_levels = sizes.cumsum() - sizes, np.zeros(len(left), int), np.empty(0, int)
    if len(sets := np.isnan(threshold).nonzero()[0]):
        lists = levels[sets].tolist()
        node, level = sets.repeat(list(map(len, lists))), np.concatenate(lists, dtype=int)
        low, right_bits[sets] = level < BITS, -1
        np.subtract.at(right_bits, node[low], 1 << level[low])
        high_levels = np.sort((node << 32 | level)[~low])
    left += roots.repeat(sizes)
    arrays = roots, feature, threshold, left, missing_left, right_bits, high_levels
    columns = np.bincount(feature[feature != LEAF]).nonzero()[0]
    return Routes(*arrays, has_categories=len(sets) > 0, columns=columns)


@compiled
def child(routes: Routes, node: np.uint64, x: float) -> np.uint64:
    """Where a row goes next, if x is its value of the node's feature."""
    goes_right = (x > routes.threshold[node]) | (np.isnan(x) & (not routes.missing_left[node]))
    if routes.has_categories:  # at a split on a number, no bit is set
        level = int(abs(x) if abs(x) < BITS else BITS)
        goes_right |= bool(routes.right_bits[node] >> level & 1)
        if len(routes.high_levels) and routes.right_bits[node] and x >= BITS:
            goes_right = not is_among(routes.high_levels, np.int64(node) << 32 | int(x))
    return np.uint64(routes.left[node] + goes_right)


@compiled
def is_among(numbers: np.ndarray, number: Any) -> bool:
    """A binary search through sorted numbers."""
    place, n = 0, len(numbers)
    while n > 1:
        half = n >> 1
        place, n = place + half * (numbers[place + half] <= number), n - half
    return bool(numbers[place] == number)


@compiled
def walk(routes: Routes, root: int, X: Any, first_row: int, nodes: np.ndarray, walking: np.ndarray) -> None:
    """Put each row's leaf in `nodes`. Rows take a step each in turn, so the processor can overlap them."""
    cells, row_step, column_step = X
    n_walking = len(nodes)
    for row in range(n_walking):
        walking[row], nodes[row] = row, root
    while n_walking and routes.feature[root] != LEAF:
        still_walking = 0
        for i in range(n_walking):
            row = walking[i]
            node = np.uint64(nodes[row])
            x = cells[np.uint64((first_row + row) * row_step + routes.feature[node] * column_step)]
            nodes[row] = node = child(routes, node, x)
            walking[np.uint64(still_walking)] = row
            still_walking += routes.feature[node] != LEAF
        n_walking = still_walking


@compiled
def read_ahead(routes: Routes, X: Any, first_row: int, n_rows: int) -> float:
    """Bring a batch into the cache in order, which is far quicker than as the nodes ask for its cells.

    The sum means nothing. It is handed back because the compiler skips any reading that has no result.
    """
    cells, row_step, column_step = X
    if row_step > 1:
        return skim(cells, first_row * row_step, n_rows * row_step)
    total = 0.0
    for column in routes.columns:
        total += skim(cells, first_row + column * column_step, n_rows)
    return total


@compiled
def skim(cells: np.ndarray, start: int, n: int) -> float:
    total = 0.0
    for place in range(start, start + n, 8):  # memory comes eight cells at a time
        total += cells[np.uint64(place)]
    return total


@compiled_entry
def find_leaves(routes: Routes, X: Any, leaves: np.ndarray, walking: np.ndarray) -> float:
    read = 0.0
    for first_row in range(0, len(leaves), len(walking)):
        batch = leaves[first_row : first_row + len(walking)]
        read += read_ahead(routes, X, first_row, len(batch))
        walk(routes, routes.roots[0], X, first_row, batch, walking)
    return read


@compiled_entry
def add_answers(
    routes: Routes, X: Any, answers: np.ndarray, totals: np.ndarray, room: np.ndarray, walking: np.ndarray
) -> float:
    read = 0.0
    for first_row in range(0, len(totals), len(walking)):
        batch = totals[first_row : first_row + len(walking)]
        leaves, width = room[: len(batch)], answers.shape[1]
        read += read_ahead(routes, X, first_row, len(batch))
        for tree, root in enumerate(routes.roots):
            walk(routes, root, X, first_row, leaves, walking)
            output = tree * width % batch.shape[1]
            for k in range(width):
                for row in range(len(batch)):
                    batch[row, output + k] += answers[np.uint64(leaves[row]), k]
    return read
