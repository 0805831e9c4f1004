"""scikit-learn's trees, alone or at the end of a Pipeline. They are known by their attributes."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from treecore.nodes import splits
from treecore.nodes.fitted import FittedSource, Training, Values
from treecore.nodes.names import Name, names_of
from treecore.nodes.splits import Split
from treecore.nodes.table import column
from treecore.support.inputs import as_classes
from treecore.support.wording import label, short_threshold, told_apart

LEAST_DRAWN_SEED = 2**15  # an ensemble draws each tree's seed from 0 to 2**31


class Feature(NamedTuple):
    """What one column of the tree's input stands for."""

    name: Hashable
    level: str | None = None  # a one-hot column is 1 at this level of `name`
    levels: tuple[str, ...] = ()
    boolean: bool = False
    filled: bool = False  # an imputer has replaced its missing values
    changed: bool = False  # a step has put it on another scale


class ScikitSource(FittedSource):
    """A fitted scikit-learn tree.

    Parameters
    ----------
    model : DecisionTreeClassifier or DecisionTreeRegressor
    table : DataFrame or None
        Rows that show what the columns are called, and which are true-or-false.
    steps : Pipeline, optional
        What comes before the tree.
    """

    def __init__(self, model: Any, table: pd.DataFrame | None, steps: Any = None) -> None:
        if model.n_outputs_ > 1:
            raise ValueError(
                "This tree predicts several targets at once. Fit one tree for each to draw them."
            )
        if getattr(model, "categorical_features", None) is not None:
            raise ValueError(
                "scikit-learn's categorical splits cannot be drawn. Fit a treecore tree to the table."
            )
        super().__init__(model, model.tree_.children_left, model.tree_.children_right)
        self.steps = steps
        first = model if steps is None else steps
        self.headers = list(getattr(first, "feature_names_in_", []))
        inputs = self.headers or range(getattr(first, "n_features_in_", model.n_features_in_))
        if table is not None and not self.headers and table.shape[1] == len(inputs):
            inputs = list(table.columns)
        self.inputs = list(inputs)
        self.features = _as_transformed(_through(steps, [Feature(name) for name in inputs]), self.inputs)
        self.table = table
        self._known: dict[int, Feature] = {}
        self._numbered = steps is None and _numbers_its_classes(model)
        if self._numbered:
            self.labels = [f"classes_[{place}]" for place in range(len(model.classes_))]

    @cached_property
    def names(self) -> dict[Hashable, Name]:  # type: ignore[override]
        asked = [self._feature(index) for index in np.unique(self.tree.feature, return_index=True)[1]
                 if self.left[index] > 0]  # fmt: skip
        names = names_of([*self.inputs, *(feature.name for feature in asked)])
        changed = [str(feature.name) for feature in asked if feature.changed]  # These have no unit any more.
        return names | {name: Name(name, name, name) for name in changed}

    def classes(self, y: Any) -> list[Hashable] | None:
        """A tree out of an ensemble knows its classes only by their places, so `y` must name them all."""
        if self._numbered and y is not None:
            found, count = as_classes(y, len(y))[0].tolist(), len(self.model.classes_)
            if len(found) < count and isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
                found = sorted(y.dtype.categories)
            if len(found) != count:
                raise ValueError(
                    f"A tree out of an ensemble knows its {count} classes only by number, and y has "
                    f"{len(found)}, so they cannot be named. Give rows of every class that it learned, or "
                    "name them all: pd.Categorical(y, ensemble.classes_)."
                )
            self.labels = found
        return self.labels

    def _feature(self, index: int) -> Feature:
        place = int(self.tree.feature[index])
        if place not in self._known:
            self._known[place] = _in_table(self.features[place], self.table)
        return self._known[place]

    def yes_is_right(self, index: int) -> bool:
        feature = self._feature(index)
        return self.tree.threshold[index] == np.inf or (
            self.tree.threshold[index] == 0.5 and (feature.boolean or feature.level is not None)
        )

    def split(self, index: int, values: Values | None = None) -> Split:
        feature, threshold = self._feature(index), float(self.tree.threshold[index])
        name, swapped = self.names[feature.name], self.yes_is_right(index)
        if threshold == np.inf:
            return splits.is_missing(name)
        seen = values() if values else np.zeros(0)
        if not swapped:
            shown = short_threshold(threshold, *self._gap(index, seen))
            split = splits.at_most(name, threshold, shown)
        elif feature.level is None:
            split = splits.is_true(name)
        else:
            others = [level for level in feature.levels if level != feature.level]
            return splits.is_among(name, [feature.level], others)
        missing_left = bool(self.tree.missing_go_to_left[index])
        # A node that saw no missing values sends them to its larger child. Otherwise, it saw some.
        left, right = self.tree.n_node_samples[[self.left[index], self.right[index]]]
        saw_missing = missing_left != (left > right) or pd.isna(seen).any()
        return split.sending_missing(int(missing_left == swapped), bool(saw_missing and not feature.filled))

    def _gap(self, index: int, seen: np.ndarray) -> tuple[float, float]:
        """The training values on either side of a threshold or, unless these are they, its float32 error."""
        threshold = self.tree.threshold[index]
        if len(seen) == self.tree.n_node_samples[index] and seen.dtype.kind in "iuf":
            left, right = seen[seen <= threshold], seen[seen > threshold]
            if len(left) and len(right):
                below, above = float(left.max()), float(right.min())
                if (float(np.float32(below)) + float(np.float32(above))) / 2 == threshold:
                    return below, above
        error = abs(float(np.spacing(np.float32(threshold)))) / 2
        return threshold - error, threshold + error

    def training(self, index: int) -> Training:
        total = self.tree.weighted_n_node_samples[index]
        weights = self.tree.value[index, 0] * total if self.labels else np.zeros(0)
        return self._training(self.tree.n_node_samples[index], weights, total, index)

    def values(self, index: int, table: pd.DataFrame) -> pd.Series:
        feature = self._feature(index)
        if feature.name in table.columns and not feature.changed:
            return column(table, feature.name)
        matrix = self._input(table)
        values = matrix.toarray() if hasattr(matrix, "toarray") else np.asarray(matrix)
        return pd.Series(values[:, self.tree.feature[index]])

    def _input(self, table: pd.DataFrame) -> Any:
        given: Any
        if not self.headers:
            given = table.to_numpy()
        elif isinstance(table.columns, pd.RangeIndex) and table.shape[1] == len(self.headers):
            given = table.set_axis(self.headers, axis=1)
        else:
            given = pd.DataFrame({name: column(table, name) for name in self.headers})
        return given if self.steps is None else self.steps.transform(given)

    def apply(self, table: pd.DataFrame) -> np.ndarray:
        return self.model.apply(self._input(table))


def _numbers_its_classes(model: Any) -> bool:
    """Forests and bagging fit each tree to an array, with 0, 1, 2... for the classes, and a drawn seed."""
    classes, seed = np.asarray(getattr(model, "classes_", "")), model.random_state
    return (
        not hasattr(model, "feature_names_in_")
        and isinstance(seed, Integral)
        and int(seed) >= LEAST_DRAWN_SEED
        and classes.dtype.kind in "if"
        and np.array_equal(classes, np.arange(len(classes)))
    )


def _in_table(feature: Feature, table: pd.DataFrame | None) -> Feature:
    """Only the data can show that a column is true-or-false, or one of a set from `pd.get_dummies`."""
    if table is None or feature.level is not None or feature.changed or feature.name not in table.columns:
        return feature
    if not _is_flag(column(table, feature.name)):
        return feature
    name = str(feature.name)
    stems = [] if name.startswith(("has_", "is_", "can_")) else [i for i, c in enumerate(name) if c == "_"]
    for end in reversed(stems):
        family = [other for other in table.columns if str(other).startswith(name[: end + 1])]
        flags = all(_is_flag(column(table, other)) for other in family)
        if len(family) > 1 and flags and name[:end] not in table and (table[family].sum(axis=1) == 1).all():
            return Feature(name[:end], name[end + 1 :], tuple(other[end + 1 :] for other in family))
    if table[feature.name].dtype.kind == "b" or name.startswith(("has ", "is ", "has_", "is_")):
        return feature._replace(boolean=True)
    return feature


def _is_flag(values: pd.Series) -> bool:
    kind = values.dtype.kind
    return kind == "b" or (kind in "iuf" and set(values.dropna().unique()) == {0, 1})


def _through(step: Any, features: list[Feature]) -> list[Feature]:
    """What the columns stand for after a fitted preprocessing step."""
    if step is None or step == "passthrough" or getattr(step, "func", ...) is None:
        return features
    if step == "drop" or not features:
        return []
    if hasattr(step, "steps"):
        for _, part in step.steps:
            features = _through(part, features)
        return features
    if hasattr(step, "transformers_"):
        return [
            new for _, part, chosen in step.transformers_ for new in _through(part, _pick(features, chosen))
        ]
    if not hasattr(step, "get_feature_names_out"):
        raise ValueError(
            f"The Pipeline's {type(step).__name__} does not name its columns. "
            "Draw the last step alone: pipeline[-1]."
        )
    given = list(getattr(step, "feature_names_in_", told_apart([str(each.name) for each in features])))
    names = step.get_feature_names_out(given)
    sources = dict(zip(given, features, strict=True))
    known: dict[str, Feature] = {}
    if hasattr(step, "drop_idx_"):  # OneHotEncoder
        for name, feature, levels in zip(given, features, step.categories_, strict=True):
            labels = tuple("missing" if pd.isna(level) else label(level) for level in levels)
            for level, shown in zip(levels, labels, strict=True):
                known[f"{name}_{level}"] = Feature(feature.name, shown, labels, changed=feature.changed)
    elif hasattr(step, "get_support"):  # a selector
        known = sources
    elif hasattr(step, "indicator_"):  # an imputer
        known = {name: feature._replace(filled=True) for name, feature in sources.items()}
    unique = Counter(names)
    return [
        known[name] if name in known and unique[name] == 1
        else Feature(sources[name].name if name in sources else name, changed=True)
        for name in names
    ]  # fmt: skip


def _as_transformed(features: list[Feature], inputs: list[Any]) -> list[Feature]:
    """Rename the columns that a step has changed, since their values are no longer the table's."""
    names = names_of([*inputs, *(feature.name for feature in features)])
    changed = {place: feature for place, feature in enumerate(features) if feature.changed}
    shown = told_apart([f"transformed {names[feature.name].short}" for feature in changed.values()])
    renamed = dict(zip(changed, shown, strict=True))
    return [feature._replace(name=renamed.get(place, feature.name)) for place, feature in enumerate(features)]


def _pick(features: list[Feature], chosen: Any) -> list[Feature]:
    """The columns that one part of a ColumnTransformer takes, by name, place or mask."""
    places = pd.Series(range(len(features)), index=[feature.name for feature in features])
    ends = [chosen.start, chosen.stop] if isinstance(chosen, slice) else np.atleast_1d(chosen)
    picker = places.loc if any(isinstance(end, str) for end in ends) else places.iloc
    return [features[place] for place in np.atleast_1d(picker[chosen])]
