"""What a tree predicts, classes or numbers: a node's summary, and the impurity of a side of a split."""

import math
from collections.abc import Callable
from inspect import unwrap
from typing import NamedTuple
from weakref import WeakValueDictionary

import numba
import numpy as np

from treecore.compiling import compiled
from treecore.impurity import entropy, error_rate, gini

SQUARED_ERROR, GINI, ENTROPY, ERROR_RATE = range(4)  # any other criterion is the id of a learner's function
OWN_FUNCTIONS: WeakValueDictionary[int, Callable[[np.ndarray], float]] = WeakValueDictionary()
_gini, _entropy, _error_rate = (compiled(unwrap(formula)) for formula in (gini, entropy, error_rate))


class Amounts(NamedTuple):
    """What the rows of the present node add to a running total, in whole units, which add up exactly."""

    label: np.ndarray  # (rows,) its class's place among those in this node, or 0 in regression
    weight: np.ndarray  # (rows,)
    residual: np.ndarray  # (rows,) in regression, its weight times its distance from the node's mean
    counts: np.ndarray  # (classes,) the weight of each label
    label_of: np.ndarray  # (classes,)


class Summary(NamedTuple):
    """One node's totals, which the search needs at every threshold."""

    n_rows: int
    weight: float
    impurity: float
    mixed: bool  # is there more than one class or number?
    cost: float  # before any split
    total: float  # the weight, once it is rounded to whole units
    residual: float  # the sum of the residuals, which is 0 but for rounding
    unit: float  # what 1 is worth in `Amounts.weight`
    residual_unit: float  # and in `Amounts.residual`
    spread: float  # a bound on any mean residual, or any share
    n_labels: int
    label_bits: int  # enough to hold any label
    first_label: int  # with two classes, the second one's share is all that orders a category


@compiled
def summarise_classes(
    y: np.ndarray, weight: np.ndarray, rows: np.ndarray, criterion: int, value: np.ndarray, amounts: Amounts
) -> Summary:
    """Put the weight of each class in `value`, which starts at 0, and fill in `amounts`."""
    for row in rows:
        value[np.uint32(y[row])] += weight[row]
    total, n_present, n_labels = 0.0, 0, 0
    for k in range(len(value)):
        total += value[k]
        n_present += value[k] > 0
        amounts.label_of[k], amounts.counts[k] = n_labels, 0
        n_labels += value[k] > 0 or criterion > ERROR_RATE  # a learner's function is shown every class
    unit = unit_for(total)
    for i, row in enumerate(rows):
        amounts.label[i] = amounts.label_of[np.uint32(y[row])]
        amounts.weight[i] = np.ceil(weight[row] * (1 / unit))
        amounts.counts[amounts.label[i]] += amounts.weight[i]
    score, rounded, bits = impurity(value, criterion), 0.0, 0
    for label in range(n_labels):
        rounded += amounts.counts[label] * unit
    while 1 << bits < n_labels:
        bits += 1
    return Summary(
        n_rows=len(rows), weight=total, impurity=score, mixed=n_present > 1, cost=rounded * score,
        total=rounded, residual=0.0, unit=unit, residual_unit=1.0, spread=1.0,
        n_labels=n_labels, label_bits=bits, first_label=int(len(value) == 2),
    )  # fmt: skip


@compiled
def summarise_numbers(
    y: np.ndarray, weight: np.ndarray, rows: np.ndarray, value: np.ndarray, amounts: Amounts
) -> Summary:
    """Put the mean in `value`, and fill in `amounts`. The impurity is the variance."""
    first = y[rows[0]]  # measured from one row, 1e9 + 1 keeps its 1
    total = offset = squares = size = spread = 0.0
    for row in rows:
        total += weight[row]
        offset += weight[row] * (y[row] - first)
    offset /= total
    value[0] = first + offset
    for row in rows:
        distance = y[row] - first - offset
        squares += weight[row] * distance**2
        size += weight[row] * abs(distance)
        spread = max(spread, abs(distance))
    unit, residual_unit = unit_for(total), unit_for(size)
    count = residual = 0
    for i, row in enumerate(rows):
        amounts.weight[i] = np.ceil(weight[row] * (1 / unit))
        amounts.residual[i] = np.ceil(weight[row] * (y[row] - first - offset) * (1 / residual_unit))
        count, residual = count + amounts.weight[i], residual + amounts.residual[i]
    amounts.counts[0] = count
    rounded, leftover = count * unit, residual * residual_unit
    return Summary(
        n_rows=len(rows), weight=total, impurity=squares / total, mixed=squares > 0,
        cost=-leftover / rounded * leftover, total=rounded, residual=leftover,
        unit=unit, residual_unit=residual_unit, spread=spread, n_labels=1, label_bits=0, first_label=0,
    )  # fmt: skip


@compiled
def unit_for(total: float) -> float:
    """The smallest power of 2 in which a float can count to `total`. Rounding up keeps a weight above 0."""
    return math.ldexp(1.0, max(math.frexp(total)[1] - 52, -1000))


@compiled
def cost(counts: np.ndarray, weight: float, residual: float, criterion: int) -> float:
    """Weight times impurity. Squared error leaves out the sum of squares, which no split changes."""
    if criterion == SQUARED_ERROR:
        return -residual / weight * residual
    return weight * impurity(counts, criterion)


@compiled
def impurity(counts: np.ndarray, criterion: int) -> float:
    if criterion == GINI:
        return _gini(counts)  # type: ignore[no-any-return]
    if criterion == ENTROPY:
        return _entropy(counts)  # type: ignore[no-any-return]
    if criterion == ERROR_RATE:
        return _error_rate(counts)  # type: ignore[no-any-return]
    return ask_python(counts, criterion)  # type: ignore[no-any-return]


@numba.njit(_nrt=True, forceinline=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore
def ask_python(counts: np.ndarray, criterion: int) -> float:
    with numba.objmode(score="float64"):
        score = own_impurity(counts, criterion)
    return score


def own_impurity(counts: np.ndarray, criterion: int) -> float:
    return OWN_FUNCTIONS[criterion](counts)
