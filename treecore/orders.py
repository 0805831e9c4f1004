"""Missing values and categories need no search of their own, only the same bins in more orders.

Order 0 is by value. A category then has one order for each class, or one by mean. If any values are
missing, each order comes twice: with them last, and with them first.
"""

import numpy as np

from treecore.compiling import compiled
from treecore.sorting import PLACE, PLACE_BITS, Room, sort
from treecore.targets import Summary


@compiled
def count_missing(bins: np.ndarray, values: np.ndarray) -> int:
    """How many of the last bins hold missing values. Not all of them do."""
    n_missing = 0
    while values[bins[-1 - n_missing].rank] == np.inf:
        n_missing += 1
    return n_missing


@compiled
def count_orders(bins: np.ndarray, is_category: bool, n_missing: int, node: Summary) -> int:
    by_share = 0
    if is_category and has_three_levels(bins[: len(bins) - n_missing]):  # two can be parted in one way only
        by_share = node.n_labels - node.first_label
    return (1 + by_share) * (2 if n_missing else 1)


@compiled
def has_three_levels(bins: np.ndarray) -> bool:
    n_levels = 1
    for i in range(1, len(bins)):
        n_levels += bins[i].rank != bins[i - 1].rank
    return n_levels >= 3


@compiled
def rearrange(
    bins: np.ndarray, order: int, n_missing: int, node: Summary, room: Room, into: np.ndarray
) -> None:
    line_up, missing_first = (order // 2, order % 2) if n_missing else (order, 0)
    n_known = len(bins) - n_missing
    if line_up:
        sort_levels(bins[:n_known], node.first_label + line_up - 1, node, room)
    for i in range(n_known):
        into[i + n_missing * missing_first] = bins[room.numbers[i] & PLACE if line_up else i]
    for i in range(n_missing):
        into[i if missing_first else n_known + i] = bins[n_known + i]


@compiled
def sort_levels(bins: np.ndarray, label: int, node: Summary, room: Room) -> None:
    """Put the bins' places in order of their level's share of one label, or its mean, in `room.numbers`."""
    start, weight, amount = 0, 0.0, 0.0
    for i in range(len(bins)):
        weight += bins[i].weight
        amount += bins[i].residual if node.label_bits == 0 else bins[i].weight * (bins[i].label == label)
        if i + 1 == len(bins) or bins[i + 1].rank != bins[i].rank:  # the level's last bin
            score = np.int64(np.rint(amount / weight / node.spread * 2.0**35))
            for place in range(start, i + 1):
                room.numbers[place] = score << PLACE_BITS | place
            start, weight, amount = i + 1, 0.0, 0.0
    sort(len(bins), room)
