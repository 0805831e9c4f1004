"""Models that earlier releases pickled still work, and the same fit still gives the same model."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

from tests.core.released.make import answers, data

SAVED = [
    pytest.param(*saved, id=f"{file.name[:5]}-{saved[0]}")
    for file in sorted(Path(__file__).with_name("released").glob("*.pickle.gz"))
    for saved in pickle.loads(gzip.decompress(file.read_bytes()))
]


def trees(model):
    return [each.tree_ for each in np.ravel(getattr(model, "estimators_", [model]))]


def test_every_release_is_here():
    assert {case.id[:5] for case in SAVED} >= {"0.1.0", "0.2.0", "0.3.0"}


@pytest.mark.parametrize(("model", "expected"), SAVED)
def test_a_saved_model_predicts_and_cuts_as_it_did(model, expected):
    for loaded in model, pickle.loads(pickle.dumps(model)):
        for now, then in zip(answers(loaded), expected, strict=True):
            np.testing.assert_allclose(now, then, rtol=1e-12)


@pytest.mark.parametrize(("model", "expected"), SAVED)
def test_fitting_again_gives_the_same_trees(model, expected):
    again = clone(model).fit(*data(model))
    for now, then in zip(trees(again), trees(model), strict=True):
        for name in "feature", "threshold", "missing_left", "saw_missing", "n_rows":
            np.testing.assert_array_equal(getattr(now, name), getattr(then, name), err_msg=name)
        for node in range(len(now.feature)):
            np.testing.assert_array_equal(now.left_levels(node), then.left_levels(node))
    for now, then in zip(answers(again), expected, strict=True):
        np.testing.assert_allclose(now, then, rtol=1e-9, atol=1e-12)
