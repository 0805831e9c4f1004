"""The one check of rows and labels, so that models, pictures and widgets refuse alike."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from treecore.support.wording import counted, label

Grid = pd.DataFrame | np.ndarray
USE_THE_SAME = "Use the same labels in both, as they were written for the model."
TOO_LARGE = "a number above 1e308, which is too large to calculate with. Change its unit, or take logarithms."


def as_grid(X: Any, empty: bool = False) -> Grid:
    """X as a DataFrame, if it is one or is made of dicts, and otherwise as a (rows, columns) array.

    With `empty`, it may have no rows or no columns.
    """
    if not isinstance(X, pd.DataFrame):
        X = _converted(X)
    if 0 in X.shape and not empty:
        lacking, jargon = ("rows", "sample") if len(X) == 0 else ("columns", "feature")
        raise ValueError(
            f"X has no {lacking}: 0 {jargon}(s) (shape={X.shape}) while a minimum of 1 is required."
        )
    return X


def _converted(X: Any) -> Grid:
    if hasattr(X, "toarray"):
        raise TypeError("X is a sparse matrix, which treecore does not take. Pass X.toarray().")
    if hasattr(X, "columns"):  # another library's data frame
        X = {name: np.asarray(X[name]) for name in X.columns}
    try:
        if isinstance(X, Mapping):
            return pd.DataFrame({name: [cell] if np.ndim(cell) == 0 else cell for name, cell in X.items()})
        if isinstance(X, list | tuple) and X and isinstance(X[0], Mapping):
            return pd.DataFrame(list(X))
        array = np.where(np.ma.getmaskarray(X), np.nan, X.data) if np.ma.isMaskedArray(X) else np.asarray(X)
    except ValueError:
        parts = "columns" if isinstance(X, Mapping) else "rows"
        raise ValueError(f"The {parts} of X are not all the same length.") from None
    except OverflowError:
        raise ValueError(f"X holds {TOO_LARGE}") from None
    if array.ndim != 2:
        raise ValueError(
            f"X must be a table of rows and columns, but its shape is {array.shape}. Reshape your data: "
            'one column is table[["name"]], with two pairs of brackets, and one row is [[1.5, 2.0]].'
        )
    return np.array(X, dtype=object) if array.dtype.kind == "U" else array  # keep numbers beside text


def as_frame(X: Any) -> pd.DataFrame:
    """X, which is any table that `fit` takes, as a DataFrame."""
    grid = as_grid(X)
    table = grid if isinstance(grid, pd.DataFrame) else pd.DataFrame(grid).infer_objects()
    refuse_twin_columns(table.columns)
    return table


def refuse_twin_columns(names: pd.Index) -> None:
    """Refuse a table that has one of its columns' `names` twice."""
    if not names.is_unique:
        raise ValueError(f"X has more than one column called {names[names.duplicated()][0]!r}. Rename one.")


def same_order(X: Any, **columns: Any) -> None:
    """Refuse pandas objects whose indexes name the same rows in different orders.

    `columns` go with the rows of X, under the names that the caller knows: `y=y, sample_weight=weights`.
    Indexes that hold different labels only number the rows differently, so those are paired by position.
    """
    given = {"X": as_grid(X) if isinstance(X, Mapping) else X, **columns}
    indexed = [
        (name, each.index) for name, each in given.items() if isinstance(each, pd.Series | pd.DataFrame)
    ]
    for (first, ours), (second, theirs) in combinations(indexed, 2):
        if len(ours) != len(theirs) or ours.equals(theirs) or set(ours) != set(theirs):
            continue
        mine, yours = ours.tolist(), theirs.tolist()
        if mine == yours:  # They differ only in type.
            continue
        place = next(place for place in range(len(mine)) if mine[place] != yours[place])
        match = f"pass {second}.loc[{first}.index]" if ours.is_unique else "take both from one table"
        raise ValueError(
            f"{first} and {second} have the same rows in different orders: where {first} has row "
            f"{mine[place]!r}, {second} has row {yours[place]!r}. Was only one of them sorted or shuffled? "
            f"To match them by index, {match}. To pair them as they stand, pass {second}.to_numpy()."
        )


def one_per_row(X: Any, values: Any, name: str = "y", gaps: bool = False) -> np.ndarray:
    """`one_column` of `values`, `name` and `gaps`, once it is clear that they go with the rows of X."""
    same_order(X, **{name: values})
    return one_column(values, len(as_grid(X)), name, gaps)


def one_column(values: Any, n_rows: int, name: str = "y", gaps: bool = False) -> np.ndarray:
    """`values`, a column or a table of one, as an array of shape (`n_rows`,).

    `name` is what the caller knows them as. With `gaps`, some may be missing.
    """
    if values is None:
        raise ValueError(f"This requires {name} to be passed, but the target {name} is None.")
    if isinstance(values, str):
        raise ValueError(f"{name} must be the column itself, not its name: pass table[{values!r}].")
    try:
        array = np.asarray(values)
    except ValueError:  # lists of different lengths
        array = np.fromiter(values, object)
    if array.dtype.kind == "U" and isinstance(values, list | tuple):
        as_typed = np.array(values, dtype=object)  # or NumPy would turn NaN into the class "nan"
        array = array if all(isinstance(each, str) for each in as_typed.flat) else as_typed
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{name} should be a 1d array: one column, one label a row. Its shape is {array.shape}."
        )
    if len(array) != n_rows:
        raise ValueError(
            f"X has {counted(n_rows, 'row')} but {name} has {len(array):,}. Each row needs one label."
        )
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} holds complex numbers.")
    if array.dtype == object and pd.api.types.infer_dtype(array) not in ("string", "boolean"):
        _refuse_odd_labels(values, array, name)
    if not gaps:
        _refuse_missing(values, array, name)
    return array


def _refuse_odd_labels(values: Any, array: np.ndarray, name: str) -> None:
    for place, each in enumerate(array):
        if pd.api.types.is_list_like(each):
            raise ValueError(
                f"{title(values, name)} has the {type(each).__name__} {each!r} in row "
                f"{row_names(values, [place])}. Each row needs one label, such as a word or a number. "
                "Choose one of them, or join them into one word."
            )
        if isinstance(each, int) and abs(each) > 1e308:
            raise ValueError(f"{title(values, name)} holds {TOO_LARGE}")


def _refuse_missing(values: Any, array: np.ndarray, name: str = "y") -> None:
    if (missing := pd.isna(array)).any():
        raise ValueError(
            f"{title(values, name)} is missing (NaN) in rows {row_names(values, np.flatnonzero(missing))}. "
            f"Every row needs an answer: leave those rows out of X and {name}."
        )


def as_classes(y: Any, n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes in y, and the place among them of each of its `n_rows` rows."""
    values = one_column(y, n_rows)
    if values.dtype == object:
        codes, distinct = factorize(values)
        if len({isinstance(each, str) for each in distinct}) > 1:
            raise ValueError(
                f"Unknown label type. {title(y)} mixes text and numbers: {some(list(distinct))}."
            )
        if not isinstance(distinct[0], str):
            distinct = pd.Series(distinct).infer_objects().to_numpy()
        classes, place = np.unique(distinct, return_inverse=True)
        codes = place[codes]
    else:
        classes, codes = np.unique(values, return_inverse=True)
    if classes.dtype.kind == "f" and not (np.isfinite(classes) & (classes == np.rint(classes))).all():
        raise ValueError(
            f"Unknown label type: continuous. {title(y)} holds measurements, not classes. "
            "To predict a number, use a Regressor in place of a Classifier."
        )
    return classes, codes


def factorize(cells: Any, sort: bool = False) -> tuple[np.ndarray, Any]:
    """Each cell's place among the distinct values (-1 if it is missing), and the values, in order if `sort`.

    This is `pd.factorize`, but quicker for text. In a column from a file, most `cells` point to one of a
    few strings in memory, and grouping them by that address saves reading each one's letters.
    """
    in_arrow = isinstance(cells.dtype, pd.StringDtype) and cells.dtype.storage != "python"
    if in_arrow or isinstance(cells.dtype, pd.CategoricalDtype):
        return pd.factorize(cells, sort=sort)
    cells = np.ascontiguousarray(cells)
    worth_grouping = cells.dtype == object and len(cells) >= 500 and len(set(map(id, cells[:100]))) <= 50
    if not worth_grouping:
        return pd.factorize(cells, sort=sort)
    groups, addresses = pd.factorize(np.frombuffer(cells.tobytes(), np.intp), size_hint=1024)
    one_of_each = np.empty(len(addresses), int)
    one_of_each[groups] = np.arange(len(cells))
    codes, distinct = pd.factorize(cells[one_of_each], sort=sort)  # equal strings can lie apart
    return codes.take(groups), distinct


def as_numbers(y: Any, n_rows: int) -> np.ndarray:
    """The `n_rows` quantities in y, as finite floats."""
    values = one_column(y, n_rows)
    try:
        if values.dtype.kind in "Mm":
            raise TypeError
        values = values.astype(float)
    except (TypeError, ValueError):
        cells = pd.Series(values).astype(str)
        raise ValueError(
            f"{title(y)} must hold numbers, but it has "
            f"{some(cells[pd.to_numeric(cells, errors='coerce').isna()].unique().tolist())}. "
            "To predict a class, use a Classifier in place of a Regressor."
        ) from None
    _refuse_missing(y, values)  # the text "nan" is NaN only now
    if (infinite := np.isinf(values)).any():
        raise ValueError(f"{title(y)} is infinity (inf) in rows {row_names(y, np.flatnonzero(infinite))}.")
    return values


def same_labels(y: Any, found: Collection[Hashable], predicted: Collection[Hashable]) -> None:
    """Refuse classes `found` in y that the model, whose own are `predicted`, writes in another way.

    A class that the model has merely not met is allowed: a fold can hold one. So is any categorical y
    whose categories include the model's classes.
    """
    dtype = getattr(y, "dtype", None)
    if isinstance(dtype, pd.CategoricalDtype) and set(predicted) <= set(dtype.categories):
        return
    new, absent = set(found) - set(predicted), set(predicted) - set(found)
    spellings = {label(each).strip('" ').casefold(): each for each in new}
    for each in absent:
        if (meant := spellings.get(label(each).strip('" ').casefold())) is not None:
            raise ValueError(f"The model predicts {each!r}, but y writes it as {meant!r}. {USE_THE_SAME}")
    renamed = len(found) >= len(predicted) == len(absent) > 1
    has_text = {any(isinstance(each, str) for each in classes) for classes in (found, predicted)}
    if renamed or len(has_text) > 1:
        raise ValueError(
            f"{title(y)} has the classes {some(list(found), 4)}, but the model predicts "
            f"{some(list(predicted), 4)}. {USE_THE_SAME} If these really are other classes, "
            "pass pd.Categorical(y, categories), listing both sets."
        )


def title(values: Any, name: str = "y") -> str:
    """What a message calls the column `values`, known to the caller as `name`, to start a sentence."""
    own = getattr(values, "name", None)
    return f"The target {name if own is None else repr(own)}" if name == "y" else name


def row_names(table: Any, positions: Any) -> str:
    """The rows at these `positions` of a `table` or column, as the learner sees them: by any index."""
    named = isinstance(table, pd.DataFrame | pd.Series)
    return some((table.index[positions] if named else np.asarray(positions)).tolist())


def some(items: Sequence[Any], limit: int = 8) -> str:
    """The first few `items`, as Python would write them. Those past `limit` are counted."""
    more = f" and {len(items) - limit:,} more" if len(items) > limit else ""
    return ", ".join(map(repr, items[:limit])) + more
