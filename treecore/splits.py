"""The split search: for each feature, for each threshold, update a running total, and keep the best."""

from typing import NamedTuple

import numpy as np

from treecore.bins import BIN, Sums, fill_bins
from treecore.compiling import compiled
from treecore.orders import count_missing, count_orders, rearrange
from treecore.sorting import Room, Table
from treecore.targets import Amounts, Summary, cost
from treecore.tree import LEAF, TIE


class Rules(NamedTuple):
    """How to score a split, and when to stop."""

    criterion: int
    max_features: int
    max_depth: int
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_leaf: float = 0.0
    min_gain: float = 0.0


class Search(NamedTuple):
    """The arrays that the search works in. Every node uses the same ones."""

    amounts: Amounts
    sums: Sums
    room: Room
    bins: np.ndarray  # (rows,) one feature's, by value
    rearranged: np.ndarray  # (rows,) the same bins in another order
    left_counts: np.ndarray  # (classes,) the running total
    right_counts: np.ndarray  # (classes,)
    feature_order: np.ndarray  # (features,)
    constant_until: np.ndarray  # (features,) it has one value in every node whose rows end by this place
    goes_left: np.ndarray  # (values,) by rank, for the best split so far
    gains: np.ndarray  # (values,) if not empty, it is given the gain of the threshold above each rank


class Split(NamedTuple):
    feature: int
    gain: float  # the node's weight times the fall in impurity
    below: float  # the values on either side of the threshold
    above: float
    saw_missing: bool
    missing_left: bool


@compiled
def best_split(
    table: Table, rows: np.ndarray, end: int, node: Summary, rules: Rules, search: Search
) -> Split:
    """The split of these rows that gains most. A tie goes to the first found."""
    best = Split(LEAF, -np.inf, np.nan, np.nan, False, False)
    any_varies = False
    for turn, feature in enumerate(search.feature_order):
        if turn >= rules.max_features and any_varies:
            break
        if end <= search.constant_until[feature]:
            continue
        n_bins = fill_bins(table, feature, rows, node, search.amounts, search.sums, search.room, search.bins)
        bins = search.bins[:n_bins]
        if bins[0].rank == bins[-1].rank:  # one value here, and so in every node below
            search.constant_until[feature] = end
        else:
            any_varies = True
            best = try_feature(table, feature, bins, best, node, rules, search)
    return best


@compiled
def try_feature(
    table: Table, feature: int, by_value: np.ndarray, best: Split, node: Summary, rules: Rules, search: Search
) -> Split:
    """This feature's best split, if it beats `best`. A column of numbers with none missing has one order."""
    values = table.values[feature]
    n_missing = count_missing(by_value, values)
    for order in range(count_orders(by_value, table.is_category[feature], n_missing, node)):
        bins = by_value
        if order > 0:
            bins = search.rearranged[: len(by_value)]
            rearrange(by_value, order, n_missing, node, search.room, bins)
        gain, last_left = best_threshold(bins, best.gain, node, rules, search)
        if gain > best.gain:
            below, above = values[bins[last_left].rank], values[bins[last_left + 1].rank]
            best = Split(feature, gain, below, above, n_missing > 0, values[bins[0].rank] == np.inf)
            for i in range(len(bins)):
                search.goes_left[bins[i].rank] = i <= last_left
    return best


@compiled
def best_threshold(
    bins: np.ndarray, best_gain: float, node: Summary, rules: Rules, search: Search
) -> tuple[float, int]:
    """Move the bins to the left, one at a time. Returns the best gain, and the last bin to go left for it."""
    left_counts, right_counts = search.left_counts[: node.n_labels], search.right_counts[: node.n_labels]
    start_on_the_right(left_counts, right_counts, node, search.amounts)
    left_weight = left_residual = 0.0
    left_rows = last_left = 0
    tolerance = TIE * abs(node.weight * node.impurity)

    for i in range(len(bins) - 1):
        passed = bins[i]
        left_counts[passed.label] += passed.weight
        right_counts[passed.label] -= passed.weight
        left_weight += passed.weight
        left_residual += passed.residual
        left_rows += passed.n_rows
        if bins[i + 1].rank == passed.rank or too_small(left_rows, left_weight, node, rules):
            continue

        left = cost(left_counts, left_weight, left_residual, rules.criterion)
        right = cost(right_counts, node.total - left_weight, node.residual - left_residual, rules.criterion)
        gain = node.cost - (left + right)
        if gain > best_gain + tolerance:
            best_gain, last_left = gain, i
        if len(search.gains):
            search.gains[passed.rank] = max(search.gains[passed.rank], gain)
    return best_gain, last_left


@compiled
def start_on_the_right(
    left_counts: np.ndarray, right_counts: np.ndarray, node: Summary, amounts: Amounts
) -> None:
    for label in range(node.n_labels):
        left_counts[label] = 0.0
        right_counts[label] = amounts.counts[label] * node.unit


@compiled
def too_small(left_rows: int, left_weight: float, node: Summary, rules: Rules) -> bool:
    """Would either side have too few rows, or too little weight?"""
    if rules.min_samples_leaf > 1 and min(left_rows, node.n_rows - left_rows) < rules.min_samples_leaf:
        return True
    return min(left_weight, node.total - left_weight) < rules.min_weight_leaf


def new_search(table: Table, n_classes: int, count_rows: bool) -> Search:
    (n_features, n_rows), n_values = table.ranks.shape, int(table.n_values.max())
    n_keys, n = n_values << (n_classes - 1).bit_length(), max(n_rows, n_features) + 1
    return Search(
        Amounts(np.zeros(n, "u4"), *np.empty((2, n), int), *np.empty((2, n_classes), int)),
        Sums(np.zeros(n_keys, int), np.zeros(n_values, int), np.zeros(n_keys * count_rows, "u4")),
        Room(np.empty(n, int), np.empty(n, int), np.empty(2 * n, "u4")),
        bins=np.zeros(n, BIN),
        rearranged=np.empty(n, BIN),
        left_counts=np.empty(n_classes),
        right_counts=np.empty(n_classes),
        feature_order=np.arange(n_features),
        constant_until=np.zeros(n_features, int),
        goes_left=np.empty(n_values, bool),
        gains=np.empty(0),
    )
