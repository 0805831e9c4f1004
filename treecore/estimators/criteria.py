"""From a criterion, by name or as the learner's own function, to the number that the search knows it by."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from numbers import Real
from typing import Any

import numpy as np

from treecore import targets
from treecore.impurity import entropy, error_rate, gini

BY_NAME = {"gini": gini, "entropy": entropy, "log_loss": entropy, "error_rate": error_rate}
BUILT_IN = {gini: targets.GINI, entropy: targets.ENTROPY, error_rate: targets.ERROR_RATE}
FOR_NUMBERS = ("squared_error",)
Criterion = str | Callable[[list[Any]], Any]


def impurity_function(criterion: Criterion) -> Callable[[np.ndarray], float]:
    """A function of one node's counts. A learner's own is checked, and asked once about the same counts."""
    if isinstance(criterion, str) and criterion in BY_NAME:
        return BY_NAME[criterion]
    if not callable(criterion):
        raise ValueError(
            f"criterion must be 'gini', 'entropy', 'error_rate' or your own function, not {criterion!r}. "
            "Pass a function by its name alone, with no brackets or quotes."
        )
    if any(criterion is function for function in BUILT_IN):
        return criterion  # type: ignore[return-value]
    ask = lru_cache(maxsize=2**14)(partial(_ask, criterion))
    return lambda counts: ask(tuple(counts.tolist()))


def code_for(impurity: Callable[[np.ndarray], float] | None) -> int:
    """None means squared error. The code of a learner's function holds while the function is kept."""
    if impurity is None:
        return targets.SQUARED_ERROR
    if impurity in BUILT_IN:
        return BUILT_IN[impurity]
    targets.OWN_FUNCTIONS[id(impurity)] = impurity
    return id(impurity)


def _ask(function: Callable[[list[Any]], Any], counts: tuple[Any, ...]) -> float:
    if all(count.is_integer() and count < 2**53 for count in counts):
        counts = tuple(map(int, counts))
    try:
        score = function(list(counts))
    except Exception as error:
        raise ValueError(
            f"Your criterion {_call(function, counts)} failed with {type(error).__name__}: {error}. "
            f"It is given one list of class counts.{_zero_hint(counts)}"
        ) from error
    if isinstance(score, float | Real) and math.isfinite(score):
        return float(score)
    if score is None:
        hint = " Does it end with a return line? Printing the answer is not enough."
    elif score is ...:
        hint = " Replace the ... with your own code."
    else:
        hint = _zero_hint(counts) if isinstance(score, Real) else ""
    shown = "..." if score is ... else score if isinstance(score, Real) else repr(score)
    raise ValueError(f"Your criterion {_call(function, counts)} returned {shown}, not a number.{hint}")


def _call(function: Callable[..., Any], counts: tuple[Any, ...]) -> str:
    return f"{getattr(function, '__name__', 'function')}({list(counts)})"


def _zero_hint(counts: tuple[Any, ...]) -> str:
    return " A count can be 0, which has no logarithm: skip such classes." if 0 in counts else ""
