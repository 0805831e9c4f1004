"""Checking a fitted model, pipeline or search: its class, its settings, and what it learned from."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import joblib
import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from treecore import nodes
from treecore.course.values import same, show
from treecore.course.verdict import Wrong

# Settings that change nothing that is learned. They count only where the exercise asks for them.
HARMLESS = {"n_jobs", "verbose", "random_state", "oob_score", "return_train_score", "error_score"}
_refits: dict[str, np.ndarray] = {}  # Every cell that waits for an answer checks it again.


def check_model(model: Any, expected: Any, data: Sequence[Any] = (), free: Sequence[str] = ()) -> None:
    """Raise `Wrong` unless `model` is made like `expected`, and was fitted on the training rows.

    Parameters
    ----------
    model : object
        The learner's answer.
    expected : estimator, or list of estimators
        The right model, not fitted. A list offers a choice of classes.
    data : sequence
        `(X_train, y_train)`, or the four that `train_test_split` gives. Without it, no fit is asked for.
    free : sequence of str
        The settings that the learner may choose. "steps" leaves a pipeline's preparation to them.
    """
    choices = expected if isinstance(expected, list) else [expected]
    expected = next((each for each in choices if type(each) is type(model)), choices[0])
    _compare(model, expected, free)
    if not data:
        return
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise Wrong("Your model has not learned anything yet. Call its `fit`.", "not-fitted") from None
    X, X_test, y, y_test = data if len(data) == 4 else (data[0], None, data[1], None)
    if hasattr(model, "best_estimator_"):
        model, expected = model.best_estimator_, expected.estimator
    if isinstance(X, pd.DataFrame):
        columns = _columns(model, X)
        X, X_test = X[columns], None if X_test is None else X_test[columns]
    _insist_on_rows(model, X, y, X_test, y_test)
    if "steps" not in free and (ours := _preparation(expected)) is not None:
        got, wanted = _prepared(_preparation(model), X), _prepared(clone(ours).fit(X, y), X)
        if got != wanted:
            seen = (
                f"Your steps make {len(got)} columns, which are not the {len(wanted)} that they should make."
            )
            advice = "Does each column go to the right step? A `ColumnTransformer` drops any that go to none."
            raise Wrong(f"{seen} {advice}", "wrong-columns")


def _preparation(model: Any) -> Any:
    """The part of a model that turns a table into other columns, if there is one."""
    if hasattr(model, "transform"):
        return model
    return model[:-1] if isinstance(model, Pipeline) and len(model) > 1 else None


def _prepared(steps: Any, X: Any) -> list[str]:
    """A digest of each column that the steps make, in no special order."""
    table = _said(steps, X)
    with suppress(TypeError, ValueError):
        table = table.astype(float).round(6) + 0.0
    return sorted(
        joblib.hash(column.tolist() if table.dtype == object else column.copy()) for column in table.T
    )


def _kind(model: Any) -> str:
    library = type(model).__module__.partition(".")[0].replace("sklearn", "scikit-learn")
    return f"{library}'s `{type(model).__name__}`"


def _compare(model: Any, expected: Any, free: Sequence[str], only_those_given: bool = False) -> None:
    if model is type(expected):
        raise Wrong(f"`{model.__name__}` is a class. Put brackets after it to make a model.", "wrong-class")
    if not isinstance(model, type(expected)):
        found = _kind(model) if hasattr(model, "fit") and not isinstance(model, type) else f"`{show(model)}`"
        raise Wrong(f"The exercise asks for {_kind(expected)}, where you have {found}.", "wrong-class")
    if isinstance(expected, Pipeline):
        _compare(model.steps[-1][1], expected.steps[-1][1], free)
    if isinstance(expected, Pipeline) or hasattr(expected, "transformers"):
        return _compare_steps(model, expected, free)
    theirs, ours = model.get_params(deep=False), expected.get_params(deep=False)
    for name, wanted in ours.items():
        given = repr(wanted) != repr(inspect.signature(type(expected)).parameters[name].default)
        if name in free or (not given and (only_those_given or name in HARMLESS)):
            continue
        if hasattr(wanted, "fit"):
            _compare(theirs[name], wanted, free)
        elif not _same_setting(theirs[name], wanted):
            seen = f"Your `{type(model).__name__}` has `{name}={show(theirs[name])}`"
            raise Wrong(
                f"{seen}, which is not what the exercise asks for.", "wrong-setting", got=theirs[name]
            )


def _steps(model: Any) -> Iterator[Any]:
    """Every step that prepares the data, however the steps are named and nested."""
    parts = model.steps if isinstance(model, Pipeline) else getattr(model, "transformers", None)
    if parts is None and hasattr(model, "transform"):
        yield model
    for step in [part[1] for part in parts or ()] + [getattr(model, "remainder", None)] * bool(parts):
        yield from _steps(step)


def _compare_steps(model: Any, expected: Any, free: Sequence[str]) -> None:
    if any(isinstance(step, type) for step in _steps(model)):
        raise Wrong("One of your steps is a class. Put brackets after its name.", "wrong-class")
    for wanted in () if "steps" in free else _steps(expected):
        complaint = Wrong(f"None of your steps is {_kind(wanted)}.", "missing-step")
        for step in (step for step in _steps(model) if isinstance(step, type(wanted))):
            try:
                _compare(step, wanted, free, only_those_given=True)
                break
            except Wrong as wrong:
                complaint = wrong
        else:
            raise complaint


def _same_setting(got: Any, wanted: Any) -> bool:
    if isinstance(got, dict) and isinstance(wanted, dict):  # A search's grid, whatever its steps are called.
        got, wanted = (
            {
                str(key).rpartition("__")[2]: set(value) if np.ndim(value) == 1 else value
                for key, value in grid.items()
            }
            for grid in (got, wanted)
        )
    return (hasattr(wanted, "get_n_splits") and repr(got) == repr(wanted)) or same(got, wanted)


def _columns(model: Any, X: pd.DataFrame) -> list[str]:
    if not hasattr(model, "feature_names_in_"):
        raise Wrong(
            "Your model does not know its columns' names. Fit it on the table itself.", "wrong-columns"
        )
    names = list(model.feature_names_in_)
    if extra := [name for name in names if name not in X]:
        raise Wrong(f"Your model was given `{show(extra)}`, which it should not have.", "wrong-columns")
    if missing := [name for name in X if name not in names]:
        raise Wrong(f"Your model was not given `{show(missing)}`.", "wrong-columns")
    return names


def _insist_on_rows(model: Any, X: Any, y: Any, X_test: Any, y_test: Any) -> None:
    if is_classifier(model) and set(model.classes_) != set(y):
        seen = f"Your model's classes are `{show(model.classes_)}`, and the labels are `{show(set(y))}`."
        raise Wrong(seen, "wrong-labels")
    last = model.steps[-1][1] if isinstance(model, Pipeline) else model
    rows = nodes.root(last).n_rows if hasattr(last, "tree_") else None
    if rows not in (None, len(X)):
        raise Wrong(f"Your model learned from {rows} rows, and the training set has {len(X)}.", "wrong-rows")
    every = X if X_test is None else _joined(X, X_test)
    if _is_fitted_on(model, X, y, every) or (rows and _leaves_are_means(model, X, y)):
        return
    if X_test is not None:
        whole = _joined(X, X_test), _joined(y, y_test)
        ways = [(X_test, y_test), whole]
        if all(isinstance(part, pd.DataFrame | pd.Series) for part in whole):
            ways.append((whole[0].sort_index(), whole[1].sort_index()))
        if any(_is_fitted_on(model, *way, every) for way in ways):
            raise Wrong("Your model has seen the test rows. Fit it on the training rows alone.", "wrong-rows")
    if getattr(last, "random_state", 0) is None and not _is_repeatable(model, X, y):
        raise Wrong("Give your model a `random_state`, so that it is the same on every run.", "wrong-setting")
    seen = "Fitted afresh on the training set, your model makes other predictions."
    raise Wrong(
        f"{seen} Did `fit` get the training rows, and their own labels?",
        "wrong-labels" if rows else "wrong-rows",
    )


def _joined(first: Any, second: Any) -> Any:
    return pd.concat([first, second]) if hasattr(first, "iloc") else np.concatenate([first, second])


def _said(model: Any, X: Any) -> np.ndarray:
    method = next(name for name in ("predict_proba", "predict", "transform") if hasattr(model, name))
    said = getattr(model, method)(X)
    return np.asarray(said.toarray() if hasattr(said, "toarray") else said)


def _alike(one: np.ndarray, other: np.ndarray) -> bool:
    if one.shape != other.shape:
        return False
    with suppress(TypeError):
        return np.allclose(one, other, equal_nan=True)
    return pd.DataFrame(one).equals(pd.DataFrame(other))


def _is_fitted_on(model: Any, X: Any, y: Any, asked: Any) -> bool:
    fresh = clone(model)
    key = joblib.hash((fresh, X, y, asked))
    if key not in _refits:
        _refits[key] = _said(fresh.fit(X, y), asked)
    return _alike(_said(model, asked), _refits[key])


def _is_repeatable(model: Any, X: Any, y: Any) -> bool:
    return _is_fitted_on(clone(model).fit(X, y), X, y, X)


def _leaves_are_means(model: Any, X: Any, y: Any) -> bool:
    """A tree with no seed may break ties another way, but each leaf still gives the mean of its own rows."""
    said = _said(model, X).reshape(len(X), -1)
    truth = np.asarray(y)[:, None] == model.classes_ if is_classifier(model) else np.asarray(y)[:, None]
    leaves = np.unique(said, axis=0, return_inverse=True)[1].ravel()
    return _alike(said, pd.DataFrame(truth.astype(float)).groupby(leaves).transform("mean").to_numpy())
