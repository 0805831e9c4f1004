"""A shallower, smaller or pruned tree is a cut of the full one, so none of this needs the data."""

import heapq
from functools import lru_cache

import numpy as np

from treecore.tree import LEAF, TIE, Tree


def splits_to_keep(tree: Tree, max_depth: int | None, max_leaves: int | None, alpha: float) -> np.ndarray:
    """Mark the splits that survive all three limits. `alpha` is a charge for every leaf."""
    if alpha:
        return alphas_within(tree, max_depth, max_leaves) > alpha * (1 + TIE)
    keep = tree.feature != LEAF
    if max_depth is not None:
        keep &= tree.depth < max_depth
    return keep if max_leaves is None else best_first(tree, keep, max_leaves, any_depth=False)


@lru_cache(maxsize=1)  # a slider or a tuning curve tries many alphas on one tree
def alphas_within(tree: Tree, max_depth: int | None, max_leaves: int | None) -> np.ndarray:
    return effective_alphas(tree, splits_to_keep(tree, max_depth, max_leaves, alpha=0))


def best_first(tree: Tree, allowed: np.ndarray, max_leaves: int, any_depth: bool) -> np.ndarray:
    """Start from the root, and always split the leaf with the most to gain.

    With `any_depth`, go on to mark the splits that would be chosen under each lower max_depth as well.
    """
    keep, waiting = np.zeros(len(allowed), dtype=bool), [(-tree.gain[0], 0)]
    at_depth, n_leaves = [0] * (tree.depth[-1] + 1), 1  # the splits so far, at each depth still allowed
    while waiting and n_leaves < max_leaves:
        _, node = heapq.heappop(waiting)
        if allowed[node] and tree.depth[node] < len(at_depth):
            keep[node] = True
            at_depth[tree.depth[node]] += 1
            n_leaves += 1
            for child in tree.left[node], tree.right[node]:
                heapq.heappush(waiting, (-tree.gain[child], child))
        while any_depth and n_leaves == max_leaves:
            n_leaves -= at_depth.pop()
    return keep


def effective_alphas(tree: Tree, is_split: np.ndarray) -> np.ndarray:
    """Weakest-link pruning: for each node, the alpha at which its split no longer pays.

    A weak split survives while stronger ones below it pay its way: they are pruned together, as one
    branch, at their mean gain. So work upwards, joining to each split every branch that beats it.
    """
    gains, left = (tree.gain / tree.weight[0]).tolist(), tree.left.tolist()
    splits = np.flatnonzero(is_split).tolist()
    alpha = [0.0] * len(gains)
    branches: dict[int, list[tuple[float, int]]] = {}  # under each node: (mean gain, splits), weakest first
    for node in reversed(splits):
        below = sorted(branches.pop(left[node], []) + branches.pop(left[node] + 1, []))
        total, size = gains[node], 1
        while below and below[-1][0] >= total / size:
            mean, members = below.pop()
            total, size = total + mean * members, size + members
        alpha[node] = total / size
        branches[node] = [*below, (alpha[node], size)]
    for node in splits:  # no split outlasts its parent
        for child in left[node], left[node] + 1:
            alpha[child] = min(alpha[child], alpha[node])
    return np.array(alpha)


def pruning_path(tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """Each alpha at which the pruned tree changes, from 0 up, and its leaves' impurity from there on."""
    is_split = tree.feature != LEAF
    alphas = effective_alphas(tree, is_split)[is_split]
    order = alphas.argsort()
    alphas = np.append(0, alphas[order])
    in_leaves = (tree.weight * tree.impurity)[~is_split].sum()
    impurities = np.append(in_leaves, tree.gain[is_split][order]).cumsum() / tree.weight[0]
    last_of_equals = np.append(alphas[1:] > alphas[:-1] * (1 + TIE), True)
    return alphas[last_of_equals], impurities[last_of_equals]
