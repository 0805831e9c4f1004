"""Grow a tree: take a node, find its best split, share out its rows, and do the same for each child."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from treecore.compiling import announced, compiled, compiled_entry
from treecore.sorting import Table, draw, shuffle
from treecore.splits import Rules, Search, Split, best_split, new_search
from treecore.targets import SQUARED_ERROR, Summary, summarise_classes, summarise_numbers
from treecore.tree import LEAF, TIE, Tree, midway

PAUSE_AFTER = 10_000_000  # steps of work. Compiled code cannot hear Ctrl+C, so it returns to Python often
WAITING = np.dtype([("start", int), ("end", int), ("depth", int), ("seed", np.uint64)])
NODE = np.dtype(
    [(name, int) for name in ("feature", "n_rows", "depth", "n_levels")]
    + [(name, float) for name in ("below", "above", "gain", "weight", "impurity")]
    + [(name, bool) for name in ("missing_left", "saw_missing")],
    align=True,
)


class Growth(NamedTuple):
    y: np.ndarray  # (rows,) numbers, or classes as 0, 1, 2...
    weight: np.ndarray  # (rows,)
    rows: np.ndarray  # (rows,) each node has one stretch of these
    shuffle: bool  # take the features in a random order?
    waiting: np.ndarray  # a stack of the nodes still to visit, in place of recursion
    nodes: np.ndarray  # those visited since the last pause
    values: np.ndarray  # (nodes, classes or 1) what they predict
    levels: np.ndarray  # the levels that they send left, end to end


@announced
@compiled_entry
def grow(table: Table, rules: Rules, search: Search, tree: Growth, n_waiting: int) -> tuple[int, int, int]:
    """Visit nodes until it is time to pause. Returns how many wait, and how many nodes and levels are new."""
    n_nodes = n_levels = work = 0
    while n_waiting and may_go_on(tree, n_nodes, n_levels, work, search):
        n_waiting -= 1
        start, end, depth, seed = take(tree.waiting[n_waiting])
        rows, node = tree.rows[start:end], tree.nodes[n_nodes]
        summary = summarise(tree, rows, rules, tree.values[n_nodes], search)
        make_leaf(node, summary, depth)
        n_nodes += 1
        if not summary.mixed or depth >= rules.max_depth or len(rows) < rules.min_samples_split:
            continue

        if tree.shuffle:
            shuffle(search.feature_order, seed, search.room)
        split = best_split(table, rows, end, summary, rules, search)
        work += len(rows) * rules.max_features * summary.n_labels
        gain = split.gain if split.gain > TIE * abs(node.weight * node.impurity) else 0.0  # or mere rounding
        if split.feature == LEAF or gain < rules.min_gain * (1 - TIE):
            continue

        node.feature = split.feature
        node.below, node.above, node.gain = split.below, split.above, gain
        middle = start + send_rows(table, rows, split, search, node, tree.levels[n_levels:])
        n_levels += node.n_levels
        put(tree.waiting[n_waiting], middle, end, depth + 1, draw(~seed, 2))  # the right child
        put(tree.waiting[n_waiting + 1], start, middle, depth + 1, draw(~seed, 1))  # the left, which is next
        n_waiting += 2
    return n_waiting, n_nodes, n_levels


@compiled
def may_go_on(tree: Growth, n_nodes: int, n_levels: int, work: int, search: Search) -> bool:
    has_room = n_nodes < len(tree.nodes) and n_levels + len(search.goes_left) <= len(tree.levels)
    return has_room and work < PAUSE_AFTER


@compiled
def take(waiting: Any) -> tuple[int, int, int, np.uint64]:
    return waiting.start, waiting.end, waiting.depth, waiting.seed


@compiled
def put(waiting: Any, start: int, end: int, depth: int, seed: np.uint64) -> None:
    waiting.start, waiting.end, waiting.depth, waiting.seed = start, end, depth, seed


@compiled
def summarise(tree: Growth, rows: np.ndarray, rules: Rules, value: np.ndarray, search: Search) -> Summary:
    if rules.criterion == SQUARED_ERROR:
        return summarise_numbers(tree.y, tree.weight, rows, value, search.amounts)
    return summarise_classes(tree.y, tree.weight, rows, rules.criterion, value, search.amounts)


@compiled
def make_leaf(node: Any, summary: Summary, depth: int) -> None:
    node.n_rows, node.weight, node.impurity = summary.n_rows, summary.weight, summary.impurity
    node.depth, node.feature, node.gain, node.n_levels = depth, LEAF, 0.0, 0
    node.below = node.above = np.nan
    node.missing_left, node.saw_missing = True, False


@compiled
def send_rows(
    table: Table, rows: np.ndarray, split: Split, search: Search, node: Any, levels: np.ndarray
) -> int:
    """Put the left child's rows first, and return how many. Note where missing values and levels go."""
    ranks, goes_left = table.ranks[split.feature], search.goes_left
    n_left = partition(rows, ranks, goes_left, True, search.room.spare)
    node.saw_missing = split.saw_missing
    node.missing_left = split.missing_left if split.saw_missing else n_left > len(rows) - n_left
    if table.is_category[split.feature] and split.above < np.inf:
        # Whatever is not listed goes right, missing values included. So list the side that they do not take.
        listed, node.missing_left = not node.missing_left, False
        if not listed:
            n_left = partition(rows, ranks, goes_left, listed, search.room.spare)
        for row in rows[:n_left]:
            if goes_left[ranks[row]] == listed:
                goes_left[ranks[row]] = not listed  # so that it is listed once
                levels[node.n_levels] = table.values[split.feature, ranks[row]]
                node.n_levels += 1
    return n_left


@compiled
def partition(rows: np.ndarray, ranks: np.ndarray, sides: np.ndarray, first: bool, spare: np.ndarray) -> int:
    """Move the rows whose side is `first` to the front, keeping their order, and return how many."""
    n_first = 0
    for i, row in enumerate(rows):
        rows[np.uint64(n_first)] = spare[np.uint64(i - n_first)] = row  # both: quicker than choosing
        n_first += sides[ranks[row]] == first
    for i in range(n_first, len(rows)):
        rows[i] = spare[i - n_first]
    return n_first


class Grower(threading.local):
    """Grows trees from one table, all in the same working arrays. Each thread gets arrays of its own."""

    def __init__(
        self, table: Table, n_classes: int, rules: Rules, watch: Callable[[int], None] | None = None
    ) -> None:
        """At each pause, `watch` is told how many rows are not yet in a leaf."""
        self.table, self.n_classes, self.watch = table, n_classes, watch
        self.search = new_search(table, n_classes, count_rows=rules.min_samples_leaf > 1)
        self.waiting = np.empty(table.ranks.shape[1] + 1, WAITING)
        self.nodes = np.empty(min(2 * table.ranks.shape[1], 2**16 // n_classes + 1), NODE)
        self.levels = np.empty(2 * len(self.search.goes_left) + len(self.nodes), int)

    def tree(
        self, y: np.ndarray, weight: np.ndarray, rows: np.ndarray, rules: Rules, seed: int | None
    ) -> Tree:
        """A tree for these rows, whose weights are above 0. A seed shuffles the features."""
        self.search.constant_until[:] = 0
        self.search.feature_order.sort()
        self.waiting[0] = 0, len(rows), 0, seed or 0
        y, weight = (np.require(each, float, ["C", "W"]) for each in (y, weight))  # the form that is compiled
        rows, nodes = rows.astype("u4"), self.nodes[: 2 ** min(rules.max_depth + 1, 30)]
        parts, n_waiting = [], 1
        while n_waiting:
            if self.watch:
                self.watch(len(rows) - int(self.waiting[n_waiting - 1]["start"]))
            values = np.zeros((len(nodes), self.n_classes))
            growth = Growth(y, weight, rows, seed is not None, self.waiting, nodes, values, self.levels)
            n_waiting, n_nodes, n_levels = grow(self.table, rules, self.search, growth, n_waiting)
            part = nodes[:n_nodes], values[:n_nodes], self.levels[:n_levels]
            parts.append([array.copy() for array in part] if n_waiting else part)  # before they are reused
        return as_tree(*(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))


def as_tree(nodes: np.ndarray, values: np.ndarray, codes: np.ndarray) -> Tree:
    """Number the nodes level by level, and give each its threshold or its levels. All is copied."""
    order = nodes["depth"].astype(np.min_scalar_type(len(nodes) // 2)).argsort(kind="stable")
    fields = {name: nodes[name][order] for name in NODE.names or ()}
    threshold, levels = np.full(len(nodes), np.inf), np.empty(len(nodes), dtype=object)
    splits = (fields["feature"] != LEAF).nonzero()[0]
    threshold[splits] = midway(fields["below"].take(splits), fields["above"].take(splits))
    n_levels = fields.pop("n_levels")
    if len(sets := n_levels.nonzero()[0]):
        codes, ends = codes.copy(), nodes["n_levels"].cumsum()[order[sets]]
        stretches = zip((ends - n_levels[sets]).tolist(), ends.tolist(), strict=True)
        levels[sets] = np.fromiter([codes[start:end] for start, end in stretches], object)
        threshold[sets] = np.nan
    return Tree(threshold=threshold, levels=levels, value=values.take(order, axis=0), **fields)
