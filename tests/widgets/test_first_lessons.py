import pandas as pd
import pytest

import treecore
from tests.widgets.driving import HOSTILE, point, send, shown, through_its_extremes
from treecore.widgets import Follow, Jar, Threshold, TwentyQuestions

IRIS = treecore.datasets.load_iris()
X, y = IRIS.drop(columns="species"), IRIS["species"]
ODD = pd.DataFrame({HOSTILE[0]: [1, 2, 3, 4], HOSTILE[1]: [7, 7, 7, 7]})


def test_twenty_questions_tells_a_wrong_tree_from_a_wrong_answer():
    tree = {"feature": "has tail", "yes": "monkey", "no": "ape"}
    game = TwentyQuestions(tree, treecore.datasets.load_primates(), "name", "group")
    assert "it is right" in send(game, "click", "answer:n-0")
    assert "The tree asks" in send(game, "click", "next")
    assert "does not match the row" in send(game.set(card="Barbary macaque"), "click", "answer:n-0")
    send(game, "click", "@back")
    assert "the right answer is monkey" in send(game, "click", "answer:n-1")
    through_its_extremes(game)


def test_the_followed_row_gets_the_models_prediction():
    model = treecore.DecisionTreeClassifier().fit(X, y)
    follow = Follow(model, X, y)
    for place, species in ((1.5, 0.2), "setosa"), ((4, 1.2), "versicolor"), ((6, 2.2), "virginica"):
        assert f"So: {species}." in point(follow, "drag", "row", "plot", *place)
        assert model.predict(pd.DataFrame([follow.row])) == [species]
    through_its_extremes(follow)
    through_its_extremes(Follow(treecore.DecisionTreeClassifier().fit(ODD, HOSTILE), ODD, HOSTILE))


def test_the_jar_counts_the_pairs_of_draws_that_differ():
    jar = Jar({"a": 3, "b": 1, "c": 0}, measures=["Gini"])
    assert "6 of 16 pairs differ" in jar.draw()["measures"].description
    send(jar, "click", "@kind2:add")
    assert "14 of 25 pairs differ" in jar.draw()["measures"].description
    assert "empty" in send(Jar({"a": 1}, measures=["Gini"]), "click", "@kind0:remove")


def test_the_jar_fills_and_empties():
    jar = Jar({HOSTILE[0]: 1, "b": 0})
    assert "Gini 0.500, entropy 1.000, error rate 0.500" in send(jar, "click", "@kind1:add")
    send(jar, "click", "@kind0:remove")
    assert "empty" in send(jar, "click", "@kind1:remove")
    assert "empty" in send(jar, "click", "@kind1:remove")
    full = Jar({"a": 20, "b": 20, "c": 20})
    assert "entropy 1.585" in send(full, "click", "@kind0:add")
    assert full.counts == {"a": 20, "b": 20, "c": 20}
    with pytest.raises(ValueError, match="60 items"):
        Jar({"a": 61})


@pytest.mark.parametrize(("measure", "criterion"), [("Gini", "gini"), ("entropy", "entropy")])
def test_the_thresholds_sum_agrees_with_the_split_search(measure, criterion):
    widget = Threshold(X, y, "sepal length (cm)").set(measure=measure)
    thresholds, gains = treecore.split_gains(X["sepal length (cm)"], y, criterion)
    for threshold, gain in zip(thresholds, gains, strict=True):
        point(widget, "drag", "rows", "rows", threshold, 0)
        widget.threshold = threshold
        assert widget.gain == pytest.approx(gain)
    assert f"= {gains.max():.3f}." in send(widget, "click", "@best")


@pytest.mark.parametrize(("table", "labels"), [(X, y), (X[:50], y[:50]), (ODD, HOSTILE), (X[:1], y[:1])])
def test_threshold_extremes(table, labels):
    through_its_extremes(Threshold(table, labels))


def test_the_best_threshold_is_named_only_once_it_is_found():
    widget = Threshold(X, y, "sepal length (cm)")
    assert "5.45" not in widget.page()
    send(widget, "click", "@best")
    assert "best: 0.228 at 5.45" in point(widget, "drag", "rows", "rows", 7, 0)


def test_a_bad_setting_changes_nothing():
    widget = Threshold(X, y)
    before = shown(widget)
    with pytest.raises(ValueError, match="Choose from 'Gini'"):
        widget.set(measure="luck")
    assert shown(widget) == before
