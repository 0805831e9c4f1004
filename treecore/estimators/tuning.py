"""How the score changes with one parameter, on training rows and on rows held out."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.metrics import check_scoring, r2_score
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, indexable

from treecore.estimators import columns, labels, settings
from treecore.estimators.base import TreeModel
from treecore.estimators.progress import Progress
from treecore.support import inputs

Fold = tuple[np.ndarray, np.ndarray]  # the rows for training, and for validation
Scores = Iterator[tuple[float, float]]  # (training, validation) for each value


@dataclass(frozen=True, repr=False, eq=False)
class TuningCurve:
    """`training` and `validation` hold scores, with a row for each value and a column for each fold."""

    parameter: str
    values: list[Any]
    training: pd.DataFrame
    validation: pd.DataFrame

    @property
    def summary(self) -> pd.DataFrame:
        """For each value, the mean scores over the folds, and the standard error of the validation mean."""
        return pd.DataFrame(
            {
                "training": self.training.mean(axis=1, skipna=False),
                "validation": self.validation.mean(axis=1, skipna=False),
                "standard error": self.validation.sem(axis=1, skipna=False),
            }
        )

    @property
    def best(self) -> Any:
        """The value with the highest mean validation score. A tie goes to the first listed."""
        means = self.summary["validation"].to_numpy()
        if np.isnan(means).all():
            raise ValueError(
                "Every validation mean is NaN. Some fold is too small to score: use fewer folds."
            )
        return self.values[np.isclose(means, np.nanmax(means), rtol=1e-12, atol=0).argmax()]

    def __repr__(self) -> str:
        return self.summary.to_string(float_format="{:.3f}".format)

    def _repr_html_(self) -> str:
        return self.summary.to_html(float_format="{:.3f}".format, max_rows=60)


def tuning_curve(
    model: Any,
    X: Any,
    y: Any,
    parameter: str,
    values: Iterable[Any],
    cv: Any = 5,
    *,
    scoring: Any = None,
    groups: Any = None,
) -> TuningCurve:
    """Cross-validate `model` at each value of one parameter.

    It gives the scores that refitting would. Where `cut` can change the parameter, it fits once a fold.

    Parameters
    ----------
    model : estimator
        Any treecore or scikit-learn estimator, or a Pipeline.
    X, y : table and column
        The rows, and their labels.
    parameter : str
        Its name. In a Pipeline, a bare name such as `"max_depth"` means that of the last step.
    values : list
        The settings to try.
    cv : int or splitter, default=5
        A whole number means shuffled folds with `random_state=0`, stratified for classes. A splitter, or
        a list of (train, test) positions, is used as it is.
    scoring : str or scorer, default=None
        One scikit-learn scorer, or its name. None means accuracy or R².
    groups : column, default=None
        Each group's rows stay in one fold.

    Returns
    -------
    training, validation : DataFrame
        The result's scores, values by folds.
    summary : DataFrame
        For each value: both means, and the validation mean's `standard error`. This is what displays.
    best : value
        The value with the highest validation mean; the first listed, in a tie.
    """
    name = _full_name(model, parameter)
    if isinstance(values, str) or not np.iterable(values) or not (values := list(values)):
        raise ValueError(f"values must list the settings of {parameter} to try, such as range(1, 11).")
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    if isinstance(scoring, list | tuple | set | dict):
        raise ValueError("scoring is one score, such as 'roc_auc'. Make a curve for each score in turn.")
    X, y, folds = _data_and_folds(model, X, y, cv, groups)
    if isinstance(model, TreeModel) and not callable(scoring):
        X, y = _read_once(X, y)
    scores = []
    with Progress() as progress, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Column .* never saw in training")  # a fold lacks a rare level
        trials = Trials(model, name, values, scoring, X, y)
        for pair in trials.by_cutting(folds) if _can_cut(model, name, values) else trials.by_refitting(folds):
            scores.append(pair)
            progress.show(f"Trying each {parameter}: {len(scores):,} of {len(folds) * len(values):,} scores")
    training, validation = np.reshape(scores, (len(folds), len(values), 2)).T
    as_given = None in values or len({type(value) for value in values if value == 1}) > 1  # 1 is not 1.0
    index = pd.Index(values, name=parameter, dtype=object if as_given else None, tupleize_cols=False)
    numbers = pd.RangeIndex(1, len(folds) + 1, name="fold")
    tables = pd.DataFrame(training, index, numbers), pd.DataFrame(validation, index, numbers)
    return TuningCurve(parameter, values, *tables)


def _full_name(model: Any, parameter: str) -> str:
    if isinstance(model, type) or not hasattr(model, "get_params"):
        raise ValueError("tuning_curve needs a model first, such as treecore.DecisionTreeClassifier().")
    known = model.get_params()
    for name in parameter, _last_step(model)[0] + parameter:
        if name in known:
            return name
    close = get_close_matches(parameter, known, 1)
    advice = f"Did you mean {close[0]!r}?" if close else f"It has {', '.join(known)}."
    raise ValueError(f"{type(model).__name__} has no parameter {parameter!r}. {advice}")


def _last_step(model: Any) -> tuple[str, Any]:
    """The prefix of the last step's parameters, and that step. A plain model is its own last step."""
    return (f"{model.steps[-1][0]}__", model[-1]) if isinstance(model, Pipeline) else ("", model)


def _data_and_folds(model: Any, X: Any, y: Any, cv: Any, groups: Any) -> tuple[Any, Any, list[Fold]]:
    X = inputs.as_grid(X) if isinstance(model, TreeModel) else X
    inputs.same_order(X, y=y, groups=groups)
    if groups is not None:
        inputs.one_per_row(X, groups, "groups")
    strata = y
    if isinstance(last := _last_step(model)[1], TreeModel):  # a splitter's own complaints about y are cryptic
        n_rows = np.shape(X)[0]
        strata = labels.class_codes(y, n_rows)[1] if is_classifier(last) else labels.numbers(y, n_rows)
    X, y, groups = indexable(X, y, groups)
    return X, y, list(_splitter(cv, model, groups is not None).split(X, strata, groups))


def _read_once(X: Any, y: Any) -> tuple[Any, Any]:
    """Arrays are quicker to take folds from. Categories stay, since each fold has its own levels."""
    labels.warn_if_among_features(y, X)
    described, matrix = columns.learn(X)
    return X if any(column.levels for column in described) else matrix, np.asarray(y)


def _splitter(cv: Any, model: Any, grouped: bool) -> Any:
    if not isinstance(cv, Integral | None):
        return check_cv(cv)
    if cv is None or int(cv) < 2:
        raise ValueError(f"cv is the number of folds, 2 or more. You gave {cv}.")
    stratified, plain = (StratifiedGroupKFold, GroupKFold) if grouped else (StratifiedKFold, KFold)
    return (stratified if is_classifier(model) else plain)(cv, shuffle=True, random_state=0)


def _can_cut(model: Any, name: str, values: list[Any]) -> bool:
    prefix, last = _last_step(model)
    if not isinstance(last, TreeModel) or name not in [prefix + cut for cut in last._cuts]:
        return False
    for value in values:
        settings.check({name.removeprefix(prefix): value})
    return True


@dataclass
class Trials:
    """Two ways to get the same scores: for each fold, and within it for each value."""

    model: Any
    name: str
    values: list[Any]
    scoring: Any
    X: Any
    y: Any

    def rows(self, rows: np.ndarray) -> tuple[Any, Any]:
        return _safe_indexing(self.X, rows), _safe_indexing(self.y, rows)

    def set_to(self, value: Any) -> Any:
        return clone(self.model).set_params(**{self.name: clone(value, safe=False)})

    def scored(self, models: Iterable[Any], fold: Fold) -> Scores:
        scorer, training, validation = check_scoring(self.model, self.scoring), *map(self.rows, fold)
        return ((scorer(model, *training), scorer(model, *validation)) for model in models)

    def by_refitting(self, folds: list[Fold]) -> Scores:
        for fold in folds:
            models = (self.set_to(value).fit(*self.rows(fold[0])) for value in self.values)
            yield from self.scored(models, fold)

    def by_cutting(self, folds: list[Fold]) -> Scores:
        """Fit the largest model once for each fold. Every other is a cut of it."""
        parameter = self.name.removeprefix(_last_step(self.model)[0])
        loosest = 0.0 if parameter == "ccp_alpha" else None if None in self.values else max(self.values)
        usual = self.scoring in (None, "accuracy" if is_classifier(self.model) else "r2")
        largest = self.set_to(loosest)
        for fold in folds:
            fitted = clone(largest).fit(*self.rows(fold[0]))
            if usual:
                yield from self.usual_scores(fitted, parameter, fold)
            else:
                yield from self.scored((_cut(fitted, parameter, value) for value in self.values), fold)

    def usual_scores(self, fitted: Any, parameter: str, fold: Fold) -> Scores:
        """Accuracy and R² need only the predictions, which are quicker to get than the cut models."""
        last, truth, (train, test) = _last_step(fitted)[1], np.ravel(self.y), fold
        score = _accuracy if is_classifier(last) else r2_score
        along = partial(last._predictions_along, parameter, self.values)
        if last is fitted or len(fitted) == 1:
            pairs: Iterable[Any] = ((predicted[train], predicted[test]) for predicted in along(self.X))
        else:  # an earlier step may look at all the rows that it is given, so keep the two sets apart
            on_train, on_test = (along(fitted[:-1].transform(self.rows(rows)[0])) for rows in fold)
            pairs = zip(on_train, on_test, strict=True)
        return ((score(truth[train], first), score(truth[test], second)) for first, second in pairs)


def _cut(fitted: Any, parameter: str, value: Any) -> Any:
    if not isinstance(fitted, Pipeline):
        return fitted.cut(**{parameter: value})
    *earlier, (name, last) = fitted.steps
    return Pipeline([*earlier, (name, last.cut(**{parameter: value}))])


def _accuracy(truth: np.ndarray, predicted: np.ndarray) -> float:
    """Checking its input takes scikit-learn's `accuracy_score` longer than it takes to cut a tree."""
    return int(np.count_nonzero(truth == predicted)) / len(truth)
