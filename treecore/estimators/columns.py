"""Turn a table as it comes (text, booleans, dates, gaps) into the matrix of numbers that trees work on."""

import warnings
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.extensions import ExtensionArray

from treecore.column import Column, Kind
from treecore.support.inputs import TOO_LARGE, Grid, as_grid, factorize, refuse_twin_columns, row_names, some

MAX_ROWS = 10_000_000
MAX_CELLS = 200_000_000
FEW_ROWS = 100  # so few are quicker to look up one by one
EPOCH = np.datetime64(0, "s")

Cells = np.ndarray | ExtensionArray  # one column, without its name or index
PLAIN_KINDS: dict[str, Kind] = {"b": "boolean", "M": "date", **dict.fromkeys("iuf", "number")}
KIND_OF_DTYPE: dict[str, Kind] = {**PLAIN_KINDS, "m": "number"}
KIND_OF_OBJECTS: dict[str, Kind] = {
    "boolean": "boolean",
    **dict.fromkeys(["date", "datetime", "datetime64", "period"], "date"),
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "integer-na", "decimal"], "number"),
    **dict.fromkeys(["timedelta", "timedelta64"], "number"),
}


def labels_of(X: Grid) -> list[Hashable] | None:
    if not isinstance(X, pd.DataFrame):
        return None
    refuse_twin_columns(X.columns)
    return list(X.columns.tolist())


def learn(X: Grid) -> tuple[list[Column], np.ndarray]:
    """Describe each column of a training table, and encode it."""
    if len(X) > MAX_ROWS or X.size > MAX_CELLS:
        raise ValueError(
            f"X has {len(X):,} rows and {X.shape[1]:,} columns, but treecore fits at most {MAX_ROWS:,} rows "
            f"and {MAX_CELLS:,} cells. Fit on a sample, such as table.sample(100_000)."
        )
    names = [str(label) for label in labels_of(X) or (f"x{i}" for i in range(X.shape[1]))]
    if _all_numbers(X):
        columns, matrix = [Column(name) for name in names], _as_floats(X)
    else:
        columns, matrix = [], np.empty(X.shape, order="F")
        for i, (_, cells) in enumerate(_table(X).items()):
            column, matrix[:, i] = _learn_column(names[i], cells)
            columns.append(column)
    sizes = np.fmax.reduce(np.abs(matrix.T, order="C"), axis=1)  # NaN where a column is empty
    for i in np.flatnonzero(sizes >= 2**53).tolist():
        _check_huge(names[i], _table(X).iloc[:, i], matrix[:, i])
    for i in np.flatnonzero(np.isnan(sizes)).tolist():
        columns[i] = replace(columns[i], empty=True)
    return columns, matrix


def _check_huge(name: str, cells: pd.Series, numbers: np.ndarray) -> None:
    if np.isinf(numbers).any():
        raise ValueError(
            f"Column {name!r} holds infinity (inf) in row {row_names(cells, [np.isinf(numbers).argmax()])}, "
            "perhaps from dividing by 0. Put a number there, or NaN for a missing value."
        )
    if _merges(cells, numbers):
        raise ValueError(
            f"Column {name!r} has too many digits: a tree keeps about 16, and could not tell some of its "
            "values apart. Subtract its smallest value or, if it is an ID, leave it out."
        )


def _merges(cells: pd.Series, numbers: np.ndarray) -> bool:
    """Have any cells that differ become one number?"""
    return cells.nunique() > pd.Series(numbers).nunique()


def encode(X: Any, columns: Sequence[Column], labels: list[Hashable] | None, model: str) -> np.ndarray:
    """Encode new rows as the training rows were. Columns are matched by name where both have names."""
    if isinstance(X, pd.Series) and labels and X.index.isin(labels).any() and X.index.is_unique:
        X = X.to_dict()  # one row of a table
    X = as_grid(X)
    if labels and isinstance(X, pd.DataFrame) and X.columns.tolist() != labels:
        X = pick(X, labels)
    if X.shape[1] != len(columns):
        raise ValueError(
            f"X has {X.shape[1]} features, but {model} is expecting {len(columns)} features as input: "
            f"{some([column.name for column in columns])}."
        )
    if all(column.kind == "number" for column in columns) and _all_numbers(X):
        return _as_floats(X)
    matrix = np.empty(X.shape, order="F")  # filled a column at a time
    table = _table(X)
    for i, (column, cells) in enumerate(zip(columns, _bare_columns(table), strict=True)):
        if column.kind == "category":
            matrix[:, i] = _level_codes(column, cells)
        elif _is_plain(cells.dtype, column):
            matrix[:, i] = _seconds(np.asarray(cells) - EPOCH) if column.kind == "date" else cells
        else:
            matrix[:, i] = _converted(column, table.iloc[:, i])
    return matrix


def _bare_columns(table: pd.DataFrame) -> Iterable[Cells]:
    """Wrapping each column in a Series takes longer than predicting a row. The way round that is private."""
    if hasattr(type(table), "_iter_column_arrays"):
        return table._iter_column_arrays()  # type: ignore[operator]
    return (cells.array for _, cells in table.items())


def _is_plain(dtype: Any, column: Column) -> bool:
    """Is this one of NumPy's own types, of the kind met in training, with no unit to check?"""
    return isinstance(dtype, np.dtype) and PLAIN_KINDS.get(dtype.kind) == column.kind and not column.unit


def _converted(column: Column, cells: pd.Series) -> ArrayLike:
    """New cells of any other type, for a column that is no category."""
    if column.empty and _kind(column.name, cells) != column.kind:
        return _level_codes(column, cells.array)
    numbers = _numbers(column, cells)
    if not column.empty:
        _check_unit(column, cells)
    return numbers


def _check_unit(column: Column, cells: pd.Series) -> None:
    """Read in the wrong way, these would be out by some hours, or by a factor of 86,400."""
    if (unit := _unit(cells)) == column.unit:
        return
    if isinstance(_first(cells), datetime):
        now, then = ("no", "one") if column.unit else ("a", "none")
        raise ValueError(
            f"Column {column.name!r} has {now} time zone, but in training it had {then}. Make them alike: "
            "column.dt.tz_localize('Europe/London') gives it a zone, and tz_localize(None) takes one away."
        )
    if unit == "s":
        raise ValueError(
            f"Column {column.name!r} holds lengths of time, but in training it held plain numbers. "
            "Give it in the same unit as then, such as column.dt.days."
        )


def pick(X: pd.DataFrame, labels: list[Hashable]) -> pd.DataFrame:
    if absent := [label for label in labels if label not in X.columns]:
        raise ValueError(
            f"The model needs columns that X lacks: {some(absent)}. X has {some(X.columns.tolist())}."
        )
    X = X.take(X.columns.get_indexer_for(pd.Index(labels)), axis=1)  # X[[True, False]] would pick rows
    refuse_twin_columns(X.columns)
    return X


def _all_numbers(X: Grid) -> bool:
    dtypes = X.dtypes.tolist() if isinstance(X, pd.DataFrame) else [X.dtype]
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes)


def _as_floats(X: Grid) -> np.ndarray:
    """`np.asarray` would first gather a DataFrame's columns in their own type, which can take far longer."""
    return X.to_numpy(dtype=float) if isinstance(X, pd.DataFrame) else np.asarray(X, dtype=float)


def _table(X: Grid) -> pd.DataFrame:
    return X if isinstance(X, pd.DataFrame) else pd.DataFrame(X, dtype=object if X.dtype == object else None)


def _kind(name: str, cells: pd.Series) -> Kind:
    if cells.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: column {name!r} holds complex numbers.")
    if cells.dtype.kind in KIND_OF_DTYPE:
        return KIND_OF_DTYPE[cells.dtype.kind]
    return KIND_OF_OBJECTS.get(pd.api.types.infer_dtype(cells, skipna=True), "category")


def _learn_column(name: str, cells: pd.Series) -> tuple[Column, np.ndarray]:
    if (kind := _kind(name, cells)) != "category":
        column = Column(name, kind, unit=_unit(cells))
        numbers = _numbers(column, cells)
        if cells.dtype.kind == "M" and _merges(cells, numbers):
            raise ValueError(
                f"Column {name!r} has times that differ by too little, under a microsecond or so, for a "
                "tree to tell them apart. Round them with column.dt.round('ms'), or subtract the earliest."
            )
        return column, numbers
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return _learn_categorical(name, cells.array)
    codes, levels = _factorize(name, cells.array, sort=True)
    _check_text(name, cells, levels)
    return Column(name, "category", tuple(levels)), np.where(codes < 0, np.nan, codes)


def _learn_categorical(name: str, cells: Any) -> tuple[Column, np.ndarray]:
    """Levels that no row has are dropped, unless they are steps of an ordered scale."""
    ordered, codes = bool(cells.ordered), cells.codes.astype(np.intp)
    kept = np.full(len(cells.categories) + 1, ordered)  # the last is for missing values, whose code is -1
    kept[codes] = True
    levels, new_codes = compress(cells.categories.tolist(), kept), np.append(kept[:-1].cumsum() - 1, np.nan)
    return Column(name, "category", tuple(levels), ordered), new_codes[codes]


def _unit(cells: pd.Series) -> str:
    first = _first(cells) if cells.dtype.kind in "OMm" else None
    if isinstance(first, timedelta | np.timedelta64):
        return "s"
    return "UTC" if getattr(first, "tzinfo", None) else ""


def _first(cells: pd.Series) -> Any:
    return next(iter(cells.dropna().head(1)), None)


def _factorize(name: str, cells: Cells, sort: bool) -> tuple[np.ndarray, list[Any]]:
    """Each cell's place in the list of levels (-1 if it is missing), and that list."""
    try:
        codes, levels = factorize(cells, sort)
    except TypeError:
        odd = next((cell for cell in cells if not pd.api.types.is_scalar(cell)), "values of several kinds")
        raise TypeError(
            f"Column {name!r} holds {odd!r}. Each cell of this argument must be a string, a number, "
            "a date, True or False, of one kind in a column."
        ) from None
    return codes, levels.tolist()


def _check_text(name: str, cells: pd.Series, levels: list[Any]) -> None:
    """Numbers with one "12 kg" or "?" among them arrive as text, and would make a useless category."""
    mixed = len({isinstance(level, str) for level in levels}) > 1
    if not mixed and (len(levels) < 10 or _are_codes(levels)):
        return
    is_number = pd.notna(pd.to_numeric(np.array(levels, dtype=object), errors="coerce"))
    odd = [level for level, number in zip(levels, is_number, strict=True) if not number]
    if len(odd) > min(5, len(levels) / 10) and not (mixed and is_number.any()):
        return
    problem = "holds numbers stored as text"
    if odd:
        problem = f"holds numbers, but row {row_names(cells, [cells.isin(odd[:1]).argmax()])} has {odd[0]!r}"
    raise ValueError(
        f"Column {name!r} {problem}. If it is a measurement, pd.to_numeric(column, errors='coerce') makes "
        "it numbers, with anything else missing. If these are codes, use column.astype('category')."
    )


def _are_codes(levels: list[Any]) -> bool:
    """Digits that are text on purpose, such as postcodes: all of one length, or padded with zeros."""
    if not all(isinstance(level, str) and level.isdigit() for level in levels):
        return False
    return len(set(map(len, levels))) == 1 or any(level[0] == "0" != level for level in levels)


def _numbers(column: Column, cells: pd.Series) -> np.ndarray:
    try:
        if cells.dtype == object:
            cells = cells.infer_objects()
        if column.kind == "date":
            return _dates(cells)
        if cells.dtype.kind in "Mc" and cells.notna().any():
            raise TypeError
        if cells.dtype.kind == "m":
            return _seconds(cells.to_numpy())
        if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "iufb":
            return cells.to_numpy(dtype=float)
        return cells.astype(object).to_numpy(dtype=float, na_value=np.nan)
    except OverflowError:
        raise ValueError(f"Column {column.name!r} holds {TOO_LARGE}") from None
    except (TypeError, ValueError):
        present = cells.dropna()
        odd = present[pd.to_numeric(present.astype(str), errors="coerce").isna()]
        wanted = {"number": "numbers", "boolean": "True or False", "date": "dates such as '2024-12-31'"}
        raise ValueError(
            f"Column {column.name!r} should hold {wanted[column.kind]}, as it did in training, "
            f"but it has {some(_distinct(odd if len(odd) else present))}."
        ) from None


def _distinct(cells: pd.Series) -> list[Any]:
    return cells[~cells.astype(str).duplicated().to_numpy()].tolist()


def _dates(cells: pd.Series) -> np.ndarray:
    """Seconds since 1970. A time with a time zone is taken in UTC."""
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.to_timestamp()
    if cells.dtype.kind in "iufb" and cells.notna().any():
        raise TypeError
    if not pd.api.types.is_datetime64_dtype(cells.dtype):
        cells = pd.to_datetime(cells, utc=True, format="ISO8601", cache=False).dt.tz_localize(None)
    return _seconds(cells.to_numpy() - EPOCH)


def _seconds(spans: np.ndarray) -> np.ndarray:
    """Whole seconds and the fraction are taken apart, so that every unit rounds alike."""
    whole, second = spans.astype("timedelta64[s]"), np.timedelta64(1, "s")
    return whole / second + (spans - whole) / second


def _level_codes(column: Column, cells: Cells) -> ArrayLike:
    known = {level: code for code, level in enumerate(column.levels)}
    if len(cells) <= FEW_ROWS:
        try:
            return [known[cell] for cell in np.asarray(cells).tolist()]
        except (KeyError, TypeError):
            pass  # one is missing, new or no level at all
    codes, levels = _factorize(column.name, cells, sort=False)
    if unseen := [level for level in levels if level not in known]:
        warnings.warn(
            f"Column {column.name!r} has {some(unseen)}, which the model never saw in training, "
            "and so treats as missing.",
            stacklevel=2,
        )
    return np.array([known.get(level, np.nan) for level in levels] + [np.nan]).take(codes)
