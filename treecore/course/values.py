"""Comparing and describing the values that learners produce."""

import math
from collections.abc import Iterator, KeysView, Mapping, Set
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

ROWS = (list, tuple, range, np.ndarray, pd.Series, pd.Index, pd.api.extensions.ExtensionArray)
TOLERANCE = 1e-7  # Room for float32, and for sums taken in another order.
NAMED = ("string", "categorical")  # Row labels of these kinds are part of an answer.
SHOWN_ITEMS = 8
SHOWN_LETTERS = 200


def same(got: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
    """Whether `got` says what `expected` does, in whichever container, to within `tolerance`."""
    got, expected = _scalar(got), _scalar(expected)
    if isinstance(expected, pd.DataFrame):
        return isinstance(got, pd.DataFrame) and same(_columns(got), _columns(expected), tolerance)
    if isinstance(expected, Mapping) or _pairs_by_label(got, expected):
        entries = dict(got.items()) if isinstance(got, Mapping | pd.Series) else None
        return (
            entries is not None
            and entries.keys() == set(expected.keys())
            and all(same(entries[key], value, tolerance) for key, value in expected.items())
        )
    if isinstance(expected, Set):
        return (
            isinstance(got, (Set, *ROWS))
            and len(got) == len(expected)
            and all(any(same(item, wanted, tolerance) for item in got) for wanted in expected)
        )
    if isinstance(expected, ROWS):
        return (
            isinstance(got, (KeysView, *ROWS))
            and len(got) == len(expected)
            and all(same(item, wanted, tolerance) for item, wanted in zip(got, expected, strict=True))
        )
    if isinstance(got, (pd.DataFrame, *ROWS)):
        return False
    if is_nan(got) or is_nan(expected):
        return is_nan(got) and is_nan(expected)
    if isinstance(got, Real) and isinstance(expected, Real):
        return math.isclose(got, expected, rel_tol=1e-12, abs_tol=tolerance)
    if isinstance(got, str) and isinstance(expected, str):
        return got.strip().casefold() == expected.strip().casefold()
    return bool(got == expected)


def first_difference(got: Any, expected: Any) -> str:
    """Where two results differ that `show` makes look alike."""
    if isinstance(got, float) and isinstance(expected, Real):
        return f"In full it is `{float(got)!r}`, and should be `{float(expected)!r}`."
    if isinstance(got, ROWS) and isinstance(expected, ROWS):
        for place, (item, wanted) in enumerate(zip(got, expected, strict=False)):
            if not same(item, wanted) and show(item) != show(wanted):
                return f"At position {place} it has `{show(item)}`, and should have `{show(wanted)}`."
    return "That is nearly right, but not in every detail."


def _pairs_by_label(got: Any, expected: Any) -> bool:
    if not isinstance(expected, pd.Series) or not expected.index.is_unique:
        return False
    return isinstance(got, Mapping) or (isinstance(got, pd.Series) and set(got.index) == set(expected.index))


def is_nan(value: Any) -> bool:
    return value is pd.NA or value is pd.NaT or (isinstance(value, float | np.floating) and math.isnan(value))


def _scalar(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic | np.ndarray) and value.ndim == 0 else value


def _columns(table: pd.DataFrame) -> dict[Any, list[Any]]:
    return table.to_dict("list")


def unchanged(before: Any, after: Any) -> bool:
    """Whether data is as it was. Objects such as models and random generators are free to change."""
    if isinstance(before, pd.DataFrame | pd.Series):
        return before.equals(after)
    if isinstance(before, np.ndarray):
        return before.shape == after.shape and pd.Index(before.ravel()).equals(pd.Index(after.ravel()))
    if type(before) is not type(after):
        return False
    if isinstance(before, dict):
        return unchanged(list(before.items()), list(after.items()))
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(unchanged, before, after))
    return not isinstance(before, Real | str | set) or before == after or is_nan(before)


def has_blank(value: Any) -> bool:
    """Whether a starter's `...` is still somewhere inside `value`."""
    waiting, opened = [value], set()
    while waiting:
        item = waiting.pop()
        if item is ...:
            return True
        if isinstance(item, dict | list | tuple | set) and id(item) not in opened:
            opened.add(id(item))
            waiting += [*item, *item.values()] if isinstance(item, dict) else item
    return False


def show(value: Any, depth: int = 3) -> str:
    """`value` in a few characters, written as a learner would write it."""
    value = _scalar(value)
    if isinstance(value, pd.DataFrame):
        return f"<table of {len(value)} rows>"
    if isinstance(value, pd.Series) and value.index.inferred_type in NAMED and value.index.is_unique:
        return _show_items(value.to_dict(), depth)
    if isinstance(value, BaseException):
        return type(value).__name__ if isinstance(value, Exception | SystemExit) else "no result in time"
    if isinstance(value, float):
        return repr(float(f"{value:.4g}") + 0.0 if abs(value) < 1000 else round(value, 1))
    if isinstance(value, (Mapping, Set, *ROWS)):
        return _show_items(value, depth)
    if hasattr(value, "__name__") and not isinstance(value, Iterator):
        return value.__name__
    text = repr(value)
    if " at 0x" in text:
        return f"<{type(value).__name__}>"
    return _cut(text)


def _show_items(value: Any, depth: int) -> str:
    brackets = "{}" if isinstance(value, Mapping | Set) else "()" if isinstance(value, tuple) else "[]"
    items = sorted(value, key=str) if isinstance(value, Set) else value
    first = [item for _, item in zip(range(SHOWN_ITEMS if depth else 0), items, strict=False)]
    if isinstance(value, Mapping):
        parts = [f"{show(key)}: {show(value[key], depth - 1)}" for key in first]
    else:
        parts = [show(item, depth - 1) for item in first]
    if len(value) > len(first):
        parts.append(f"… {len(value)} in all")
    return brackets[0] + _cut(", ".join(parts)) + brackets[1]


def _cut(text: str) -> str:
    return text if len(text) <= SHOWN_LETTERS else text[:SHOWN_LETTERS] + "…"
