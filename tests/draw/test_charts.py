from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

import treecore
from treecore import draw, nodes
from treecore.draw import plane
from treecore.draw.chart import Chart
from treecore.draw.scale import Scale

IRIS = treecore.datasets.load_iris()
X, y = IRIS.iloc[:, :2], IRIS["species"]


def words(picture):
    return [element.text for element in ElementTree.fromstring(picture.svg).iter() if element.text]


@pytest.mark.parametrize("model", [treecore.DecisionTreeClassifier(), DecisionTreeClassifier(random_state=0)])
def test_every_place_lies_in_one_region_with_the_models_prediction(model):
    model.fit(X, y)
    leaves = [region for region in plane.regions_of(nodes.root(model), *X.columns) if region.node.is_leaf]
    places = pd.DataFrame(np.random.default_rng(0).uniform((4, 2), (8, 4.5), (200, 2)), columns=X.columns)
    found = [[region.node.prediction for region in leaves if region.holds(*place)] for place in places.values]
    assert found == [[label] for label in model.predict(places)]


@pytest.mark.parametrize("model", [treecore.DecisionTreeClassifier(max_depth=2), LogisticRegression()])
def test_regions_say_how_many_rows_are_wrong(model):
    wrong = (model.fit(X, y).predict(X) != y).sum()
    picture = draw.regions(model, X, y)
    assert f"{wrong} of 150" in picture.description
    assert {*X.columns, *y} <= set(words(picture))


@pytest.mark.parametrize("odd_one_out", ["a", "b"])
def test_the_mistake_is_on_top_where_two_classes_share_a_place(odd_one_out):
    places = pd.DataFrame({"x": [1, 1, 1], "y": [2, 2, 2]})
    labels = [odd_one_out, *2 * ["b" if odd_one_out == "a" else "a"]]
    picture = draw.regions(treecore.DecisionTreeClassifier().fit(places, labels), places, labels)
    *_, top, _ring = [path for path in ElementTree.fromstring(picture.svg).iter() if path.get("d")]
    assert top.get("fill") == draw.styles(["a", "b"])[odd_one_out].colour


def test_regions_can_leave_out_the_rings_and_their_key():
    model = treecore.DecisionTreeClassifier(max_depth=1).fit(X, y)
    ringed, plain = draw.regions(model, X, y), draw.regions(model, X, y, rings=False)
    assert set(words(ringed)) - set(words(plain)) == {"wrong"}
    assert str(plain.body).count("<") < str(ringed.body).count("<")


def test_the_grid_runs_from_the_top_left():
    rows = plane.grid(Chart(Scale(0, 1), Scale(1, 1000, log=True)), "a", "b")
    assert rows.iloc[0].tolist() == pytest.approx([0.005, 1000**0.995])
    assert rows.iloc[-1].tolist() == pytest.approx([0.995, 1000**0.005])


def test_a_class_keeps_its_style_without_the_others_and_no_two_share_one():
    assert draw.styles(["virginica"])["virginica"] == draw.styles(y)["virginica"]
    mixed = draw.styles(["setosa", "monkey", *range(40)])
    assert len(set(mixed.values())) == 42


@pytest.mark.parametrize("values", [[0, 1], [1e-8, 4e-8], [1_700_000_000, 1_700_000_030], [-3, -3], [np.nan]])
def test_ticks_are_distinct_and_on_the_axis(values):
    scale = Scale.around(values)
    ticks = scale.ticks(6)
    assert 2 <= len({scale.show(tick) for tick in ticks}) == len(ticks) <= 7
    assert all(-1e-6 <= scale(tick) <= 1 + 1e-6 for tick in ticks)


def test_a_gain_curve_marks_the_first_of_its_best_thresholds():
    assert "best: 0.300 at 2, tied with 1 more" in words(draw.gain_curve([3, 1, 2], [0.3, 0.1, 0.3]))
    assert "no threshold" in draw.gain_curve([], []).description


def test_a_sample_of_the_points_is_labelled_as_one():
    chart = Chart(Scale(0, 1), Scale(0, 1))
    chart.points(np.zeros(5000), np.zeros(5000))
    assert "2,000 of 5,000 rows" in words(chart.picture("points"))


def test_names_are_drawn_literally_and_saved(tmp_path):
    picture = draw.bars({"<b>x</b>": 1, "年龄": -1}, "R&D <5")
    assert {"<b>x</b>", "年龄", "R&D <5"} <= set(words(picture))
    picture.save(tmp_path / "bars.svg")
    assert "var(" not in (tmp_path / "bars.svg").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match=".svg"):
        picture.save(tmp_path / "bars.png")


def test_spread_shows_each_rows_mean_and_keeps_a_far_baseline_in_view():
    picture = draw.spread({"<b>x</b>": [0.7, 0.8, 0.96], "alone": 0.9}, "R&D <5", baseline=0.1)
    assert {"<b>x</b>", "R&D <5", "82%", "90%", "baseline, 10%", "20%"} <= set(words(picture))
    assert picture.description == "R&D <5 (means): <b>x</b> 82%, alone 90%."


def test_close_scores_get_ticks_that_differ():
    assert {"82.5%", "83%", "83.5%"} <= set(words(draw.spread({"a": [0.822, 0.85]}, "T")))


def test_pairs_match_by_name_and_allow_a_gap():
    values = {"before": {"a": 0.1, "b": 0.2}, "after": {"c": 0.5, "a": 0.3}}
    picture = draw.pairs(values, "T")
    assert picture.description == "T (before and after): a 10% and 30%, b 20% and none, c none and 50%."
    assert "nan" not in picture.svg
    assert draw.pairs(pd.DataFrame(values), "T") == picture
    with pytest.raises(ValueError, match="two sets of numbers, but it was given 1"):
        draw.pairs({"only": {"a": 1}}, "T")
