"""A grown tree, as parallel arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treecore.walking import LEAF as LEAF
from treecore.walking import Routes, routes_through

TIE = 1e-10  # gains closer than this share of the node's weighted impurity are equal
AT_A_LEAF = {
    "feature": LEAF, "threshold": np.inf, "below": np.nan, "above": np.nan, "levels": None,
    "missing_left": True, "saw_missing": False, "gain": 0.0,
}  # fmt: skip


@dataclass(eq=False)
class Tree:
    """Arrays with an entry for each node. Nodes are numbered level by level, from the root at 0."""

    feature: np.ndarray  # the column asked about, or LEAF
    threshold: np.ndarray  # <= goes left; inf asks "is it missing?"; NaN asks about `levels`
    below: np.ndarray  # the training values on either side of a threshold
    above: np.ndarray
    levels: np.ndarray  # at a category split, an array of the level codes that go left
    missing_left: np.ndarray  # do missing values go left?
    saw_missing: np.ndarray  # were there any here in training? If not, they follow the larger child
    gain: np.ndarray  # the node's weight times the fall in impurity
    n_rows: np.ndarray
    weight: np.ndarray
    value: np.ndarray  # (nodes, classes) the weight of each class, or (nodes, 1) the mean
    impurity: np.ndarray
    depth: np.ndarray

    @cached_property
    def left(self) -> np.ndarray:
        """Each node's left child. In level order, the nth split's children are 2n - 1 and 2n."""
        is_split = self.feature != LEAF
        return np.where(is_split, 2 * is_split.cumsum() - 1, LEAF)

    @cached_property
    def right(self) -> np.ndarray:
        return np.where(self.left == LEAF, LEAF, self.left + 1)

    @property
    def parent(self) -> np.ndarray:
        """Each node's parent. The root is its own."""
        return np.append(0, np.flatnonzero(self.feature != LEAF).repeat(2))

    def left_levels(self, node: int) -> np.ndarray | None:
        """The level codes that go left at `node`, or None at a numeric split. All other levels go right."""
        return None if self.levels[node] is None else np.sort(self.levels[node]).astype(int)

    def keep_splits(self, keep: np.ndarray) -> "Tree":
        """A smaller tree with only the splits marked in `keep`, which must mark their ancestors too."""
        reached = np.append(True, keep[self.parent[1:]])
        arrays = {name: array[reached] for name, array in self.__getstate__().items()}
        for name, blank in AT_A_LEAF.items():
            arrays[name][~keep[reached]] = blank
        return Tree(**arrays)

    def apply(self, X: np.ndarray) -> np.ndarray:
        """The leaf that each row of X (rows, columns) ends in."""
        return self._routes.leaves(X)

    @cached_property
    def _routes(self) -> Routes:
        return routes_through([self])

    def __getstate__(self) -> dict[str, np.ndarray]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


def midway(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """Thresholds between neighbouring values. Between a value and missing (inf), that is inf."""
    middle, size = below / 2 + above / 2, np.maximum(-below, above)
    with np.errstate(all="ignore"):  # midway from 0.1 to 0.7 is 0.39999999999999997, but 0.4 should go left
        scale = 10 ** (13 - np.floor(np.log10(size)))
        decimal = np.rint(middle * scale) / scale
        middle = np.where((middle < decimal) & (decimal - middle <= np.spacing(size)), decimal, middle)
    return np.where((middle < above) | (above == np.inf), middle, below)
