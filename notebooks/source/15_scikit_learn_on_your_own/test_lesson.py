"""Lesson 15's claims hold on other seeds and folds, and its recipe carries to other tables."""

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import KFold, TimeSeriesSplit, cross_val_predict

from treecore import datasets
from treecore.course import catalogue, source

checks = catalogue.checks("15")
X, _, y, _ = checks.parts()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shuffled_folds_flatter_the_tree_on_the_very_same_hours(seed):
    tree, size = checks.tree_model().set_params(decisiontreeregressor__random_state=seed), 1400 + 300 * seed
    in_order = checks.backtest(tree, X, y, TimeSeriesSplit(4, test_size=size))
    misses = np.abs(cross_val_predict(tree, X, y, cv=KFold(4, shuffle=True, random_state=seed)) - y)
    gaps = in_order - misses.to_numpy()[-4 * size :].reshape(4, size).mean(axis=1)
    assert gaps.min() > 0 and gaps.mean() > 10


@pytest.mark.parametrize(("rounds", "size"), [(5, 1500), (8, 1000)])
def test_boosting_beats_the_tree_on_other_folds(rounds, size):
    folds = TimeSeriesSplit(rounds, test_size=size)
    tree = checks.backtest(checks.tree_model(), X, y, folds)
    assert (tree < 0.7 * checks.backtest(DummyRegressor(), X, y, folds)).all()
    gains = tree - checks.backtest(checks.rivals()["boosting"], X, y, folds)
    assert gains.min() > 0 and gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains))


AS_A_QUANTITY = {
    "Classifier": "Regressor",
    "classifier": "regressor",
    "StratifiedKFold": "KFold",
    "stratify=y, ": "",
    '"accuracy"': '"neg_mean_absolute_error"',
}


@pytest.mark.parametrize(
    ("target", "changes", "gain"), [("sex", {}, 0.25), ("body mass (g)", AS_A_QUANTITY, 300)]
)
def test_the_recipe_carries_to_another_table(target, changes, gain):
    cells = source.find("15").texts("code")
    recipe = "\n".join(cell for cell in cells if "left_out = " in cell or "search.scorer_" in cell)
    edits = {
        '"titanic"': '"penguins"',
        '"survived"': repr(target),
        " + left_out": "",
        "Classifier(random": "Classifier(10, random",  # Fewer trees, for speed.
    }
    for old, new in (edits | changes).items():
        assert old in recipe
        recipe = recipe.replace(old, new)
    exec(recipe, made := {"datasets": datasets})
    search, test_set = made["search"], (made["X_test"], made["y_test"])
    assert search.score(*test_set) > search.scorer_(made["baseline"], *test_set) + gain
