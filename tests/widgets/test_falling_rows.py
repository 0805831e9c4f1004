from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn import ensemble, tree

import treecore
from tests.widgets.driving import HOSTILE, send, shown, through_its_extremes
from treecore import datasets
from treecore.widgets import FallingRows

IRIS = datasets.load_iris()
X, y = IRIS.select_dtypes("number"), IRIS["species"]
TRAIN, TEST = (X[::2], y[::2]), (X[1::2], y[1::2])
WRITTEN = {"feature": "petal width (cm)", "threshold": 0.8, "yes": "setosa", "no": "virginica"}


def dots(widget):
    """(x, y, whether it is ringed) for each dot, where it comes to rest."""
    groups = ElementTree.fromstring(widget.draw()["film"].svg).findall(".//{*}animateMotion/..")
    places = [group.get("transform").removeprefix("translate(")[:-1].split() for group in groups]
    return np.array(
        [[*map(float, at), g.find(".//{*}circle") is not None] for at, g in zip(places, groups, strict=True)]
    )


@pytest.mark.parametrize(
    "model",
    [
        treecore.DecisionTreeClassifier(max_depth=0).fit(*TRAIN),
        treecore.DecisionTreeClassifier(max_depth=2).fit(*TRAIN),
        tree.DecisionTreeClassifier().fit(*TRAIN),
        treecore.WrittenTree(WRITTEN),
    ],
)
def test_each_row_has_a_seat_of_its_own_and_each_mistake_a_ring(model):
    widget = FallingRows(model, *TRAIN, test=TEST)
    found = dots(widget)
    assert len(np.unique(found[:, :2], axis=0)) == 150
    for own, (rows, labels) in zip(np.split(found, 2), (TRAIN, TEST), strict=True):
        right = int(np.sum(model.predict(rows) == labels))
        assert own[:, 2].sum() == 75 - right
        assert f"{right} of 75" in shown(widget)


def test_rows_land_under_the_leaf_that_they_reach():
    across, _, ringed = dots(FallingRows(WRITTEN, X, y)).T
    left = across < np.sort(across)[49] + 1
    assert (left.sum(), ringed[left].sum(), ringed[~left].sum()) == (50, 0, 50)


def test_a_large_table_is_sampled_in_proportion_and_scored_whole():
    census = datasets.load_census()
    rows, labels = census.drop(columns="income"), census["income"]
    model = treecore.DecisionTreeClassifier(max_depth=12).fit(rows, labels)
    widget, right = FallingRows(model, rows, labels), np.sum(model.predict(rows) == labels)
    assert dots(widget)[:, 2].mean() == pytest.approx(1 - right / len(rows), abs=1 / 150)
    assert f"{right:,} of 32,561" in shown(widget) and "sample" in shown(widget)


@pytest.mark.parametrize("kind", [treecore.RandomForestClassifier, ensemble.RandomForestClassifier])
def test_the_vote_is_that_of_the_whole_forest(kind):
    forest = kind(n_estimators=9, max_depth=2, random_state=0).fit(*TRAIN)
    widget = FallingRows(forest, *TRAIN, test=TEST)
    right = np.sum(forest.predict(TEST[0]) == TEST[1])
    assert f"9 trees gets {right} of 75 test rows right" in widget.still()["film"].description
    through_its_extremes(widget)


def test_the_slider_cuts_the_tree_and_text_stays_text():
    rows, labels = X.set_axis(HOSTILE, axis=1), y.replace("setosa", HOSTILE[0])
    widget = FallingRows(treecore.DecisionTreeClassifier().fit(rows, labels), rows, labels, depths=[1, 9])
    assert dots(widget)[:, 2].sum() == 50
    through_its_extremes(widget)
    assert dots(widget)[:, 2].sum() == 0


@pytest.mark.parametrize("kind", [treecore.DecisionTreeClassifier, treecore.RandomForestClassifier])
def test_it_is_redrawn_to_fit_a_narrow_page(kind):
    widget = FallingRows(kind(random_state=0).fit(*TRAIN), *TRAIN, test=TEST)
    roomy = dots(widget)
    send(widget, "resize", room=500)
    narrow = dots(widget)
    assert widget.draw()["film"].width == 500
    assert len(narrow) == len(roomy) and narrow[:, 0].max() < 500 < roomy[:, 0].max()


def test_the_still_does_not_move():
    assert "animate" not in FallingRows(WRITTEN, X, y).still()["film"].svg


def test_a_model_that_predicts_numbers_is_refused():
    with pytest.raises(ValueError, match="predicts a class"):
        FallingRows(treecore.DecisionTreeRegressor().fit(X, np.arange(150) / 7), X, np.arange(150) / 7)
