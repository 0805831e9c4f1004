"""Fitting a lesson's slow models once for the whole class.

Most of marking's time goes on forests and searches that every copy fits alike. So the lesson's own solution
runs first, and keeps what its models learned. A learner's `fit` takes that, if the model and the data are the
very same. Nothing that a learner fits is kept.
"""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import FunctionType
from typing import Any

import joblib
import numpy as np
from sklearn import ensemble, get_config, model_selection

from treecore.course.reading import is_from_a_library
from treecore.support.writing import write_whole

SLOW = [
    ensemble.AdaBoostClassifier,
    ensemble.GradientBoostingClassifier,
    ensemble.GradientBoostingRegressor,
    ensemble.HistGradientBoostingClassifier,
    ensemble.HistGradientBoostingRegressor,
    ensemble.RandomForestClassifier,
    ensemble.RandomForestRegressor,
    model_selection.GridSearchCV,
    model_selection.RandomizedSearchCV,
]


def share(folder: Path, keep: bool) -> None:
    """From now on this process looks in `folder` before a slow fit. If `keep`, it adds to it afterwards."""
    for kind in SLOW:
        kind.fit = _shared(kind.fit, folder, keep)


def _shared(fit: Callable[..., Any], folder: Path, keep: bool) -> Callable[..., Any]:
    @wraps(fit)
    def shared_fit(model: Any, *data: Any, **options: Any) -> Any:
        digest = _digest(model, data, options)
        if digest and (folder / digest).exists():
            settings = model.get_params(deep=False)  # These stay the learner's own objects.
            model.__dict__ = pickle.loads((folder / digest).read_bytes()) | settings
            return model
        chance = joblib.hash(np.random.get_state())
        fit(model, *data, **options)
        if digest and keep and chance == joblib.hash(np.random.get_state()):  # Otherwise it had no seed.
            write_whole(folder / digest, pickle.dumps(vars(model)))
        return model

    return shared_fit


def _digest(model: Any, *inputs: Any) -> str | None:
    """A digest of all that decides a fit, or None if no digest could show it all."""
    with suppress(Exception):
        _SelfContained(io.BytesIO()).dump((model, inputs))
        return joblib.hash((model, inputs, get_config()))
    return None


class _SelfContained(pickle.Pickler):
    """Refuses a notebook's own code, which is pickled by name alone, and a generator that fits draw from."""

    def reducer_override(self, part: Any) -> Any:
        own_code = isinstance(part, type | FunctionType) and not is_from_a_library(part)
        if own_code or isinstance(part, np.random.RandomState):
            raise pickle.PicklingError
        return NotImplemented
