"""Inputs that have tripped tree libraries up. Each kind is tried on a tree, a forest and boosting."""

import datetime
import pickle
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

import treecore
from treecore import DecisionTreeClassifier, DecisionTreeRegressor, RandomForestClassifier
from treecore.estimators.columns import learn

Y = [0, 0, 1, 1]
CLASSIFIERS = {
    "tree": DecisionTreeClassifier,
    "forest": partial(RandomForestClassifier, 3, bootstrap=False, random_state=0),
    "boosting": partial(treecore.GradientBoostingClassifier, n_estimators=10, learning_rate=0.5),
}
REGRESSORS = {
    "tree": DecisionTreeRegressor,
    "forest": partial(treecore.RandomForestRegressor, 3, bootstrap=False, random_state=0),
    "boosting": partial(treecore.GradientBoostingRegressor, n_estimators=3, learning_rate=1),
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=CLASSIFIERS)
def classifier(request):
    return CLASSIFIERS[request.param]()


@pytest.fixture(params=REGRESSORS)
def regressor(request):
    return REGRESSORS[request.param]()


def column(x):
    return pd.DataFrame({"x": x})


def first_tree(model):
    return np.ravel(model.estimators_)[0] if hasattr(model, "estimators_") else model


@pytest.mark.parametrize(
    ("x", "threshold"),
    [
        (1700000000 + np.array([0, 10, 20, 30]), 1700000015),
        (np.array([1, 2, 3, 4]) * 1e-8, 2.5e-8),
        (np.array([1, 2, 3, 4]) * 1e-300, 2.5e-300),
        (np.array([1.4, 1.5, 1.6, 1.7]) * 1e308, 1.55e308),
        ([-2, -1, 1, 2], 0),
        (10**15 + np.array([0, 10, 180, 190]), 10**15 + 95),
    ],
)
def test_large_and_small_values_keep_their_threshold(classifier, x, threshold):
    classifier.fit(column(x), Y)
    assert first_tree(classifier).tree_.threshold[0] == pytest.approx(threshold, rel=1e-15, abs=0)
    assert classifier.predict(column(x)).tolist() == Y


def test_whole_numbers_too_long_for_a_float_are_refused_if_that_would_merge_them(classifier):
    with pytest.raises(ValueError, match="'x'.*too many digits"):
        classifier.fit(column(2**60 + np.arange(4)), Y)
    assert classifier.fit(column(2**60 + 10**6 * np.arange(4)), Y).score(column([2**60] * 4), [0] * 4) == 1


@pytest.mark.parametrize("fitted", ["s", "ms", "us", "ns"])
def test_dates_give_the_same_answer_in_any_unit(classifier, fitted):
    table = pd.DataFrame({"size": 1.0, "day": pd.date_range("2024-03-01", periods=4, unit=fitted)})
    classifier.fit(table, Y)
    for unit in "s", "ms", "us", "ns":
        assert classifier.predict(table.astype({"day": f"datetime64[{unit}]"})).tolist() == Y
    assert "2024-03-0" in first_tree(classifier).rules()
    assert classifier.predict({"size": [1, 1], "day": ["2024-03-02", "2024-03-03"]}).tolist() == [0, 1]


def test_one_moment_in_two_time_zones_is_one_moment(classifier):
    moments = pd.date_range("2024-03-01", periods=4, freq="h", tz="Europe/London")
    classifier.fit(column(moments), Y)
    assert classifier.predict(column(moments.tz_convert("Asia/Tokyo"))).tolist() == Y
    assert "UTC" in first_tree(classifier).rules()


def test_the_decimal_midpoint_goes_left(classifier):
    for low in range(-3, 12):
        for high in (low + 1, low + 6):
            classifier.fit([[low / 10], [high / 10]], [0, 1])
            assert classifier.predict([[(low + high) / 20]]) == 0


@pytest.mark.parametrize("x", [1.0, 1 + 2**-52, -0.3, 0.0, 1e300, 5e-324])
def test_neighbouring_floats_are_told_apart(classifier, x):
    X = [[x], [np.nextafter(x, np.inf)]]
    assert classifier.fit(X, [0, 1]).predict(X).tolist() == [0, 1]


@pytest.mark.parametrize("y", [1e9 + np.array(Y), np.array([1, 1, 5, 5]) * 1e-9, np.array(Y) * 1e90])
def test_a_target_of_any_scale_gets_two_leaves(regressor, y):
    regressor.fit(column([1, 2, 3, 4]), y)
    assert first_tree(regressor).get_n_leaves() == 2
    np.testing.assert_allclose(regressor.predict(column([1, 2, 3, 4])), y, rtol=1e-15, atol=np.ptp(y) * 1e-15)


def test_a_constant_target_gets_one_leaf(regressor):
    regressor.fit(column([1, 2, 3]), [100.1] * 3)
    assert first_tree(regressor).get_n_leaves() == 1
    assert regressor.predict(column([2])) == pytest.approx(100.1, rel=1e-15)


def test_a_huge_node_costs_its_neighbour_no_precision():
    rng = np.random.default_rng(0)
    x, small, weight = rng.random(40), rng.normal(size=40) * 1e-9, rng.random(40)
    X = np.column_stack([np.repeat([0, 1], 40), np.tile(x, 2)])
    alone = DecisionTreeRegressor(max_depth=2).fit(X[40:], small, weight)
    y = np.append(1e18 + rng.normal(size=40) * 1e15, small)
    beside = DecisionTreeRegressor(max_depth=3).fit(X, y, np.append(weight * 1e6, weight))
    np.testing.assert_allclose(beside.predict(X[40:]), alone.predict(X[40:]), rtol=1e-12)


def test_very_light_rows_beside_heavy_ones_are_still_fitted():
    rng = np.random.default_rng(0)
    X, y = rng.random((60, 2)), rng.integers(0, 3, 60)
    weight = 10.0 ** rng.integers(-30, 30, 60)
    assert DecisionTreeClassifier().fit(X, y, weight).score(X, y) == 1
    np.testing.assert_allclose(DecisionTreeRegressor().fit(X, y, weight).predict(X), y)


def test_twin_columns():
    rng = np.random.default_rng(0)
    X, y = rng.random((200, 1)).repeat(2, axis=1), rng.integers(0, 2, 200)
    for seed in range(5):
        assert DecisionTreeClassifier(random_state=seed).fit(X, y).feature_importances_.tolist() == [1, 0]
    forest = RandomForestClassifier(max_features=None, random_state=0).fit(X, y)
    assert forest.feature_importances_ == pytest.approx([0.5, 0.5], abs=0.05)


def test_text_splits_into_two_sets(classifier):
    tree = first_tree(classifier.fit(column(list("abcdabcd")), [0, 1] * 4))
    assert tree.get_n_leaves() == 2
    assert {tree.columns_[0].levels[code] for code in tree.tree_.left_levels(0)} in ({"a", "c"}, {"b", "d"})


@pytest.mark.parametrize(
    ("cells", "ordered", "levels", "codes"),
    [
        (["d", None, "b", "d"], False, ("d", "b"), [0, np.nan, 1, 0]),
        (["d", None, "b", "d"], True, ("e", "d", "c", "b", "a"), [1, np.nan, 3, 1]),
        ([None] * 4, False, (), [np.nan] * 4),
    ],
)
def test_only_an_ordered_scale_keeps_its_unused_levels(cells, ordered, levels, codes):
    table = column(pd.Categorical(cells, categories=list("edcba"), ordered=ordered))
    [described], matrix = learn(table)
    assert described.levels == levels
    np.testing.assert_array_equal(matrix[:, 0], codes)


@pytest.mark.parametrize(
    ("x", "kind"),
    [
        (pd.Categorical([1, 3, 2, 2]), "category"),
        (pd.Categorical(["b", "z", "m", "m"], categories=["unused", "z", "m", "b"]), "category"),
        (pd.cut([1, 1, 9, 9], 3), "category"),
        (pd.array(["a", "a", None, "b"], dtype="string"), "category"),
        (pd.Series(["a", "a", None, np.nan], dtype=object), "category"),
        ([False, False, True, True], "boolean"),
        (pd.array([False, False, True, None], dtype="boolean"), "boolean"),
        ([False, False, True, None], "boolean"),
        (pd.array([1, 2, 3, None], dtype="Int64"), "number"),
        (pd.array([1, 2, 3, None], dtype="Float32"), "number"),
        (np.array([1, 2, 3, np.nan], dtype="float32"), "number"),
        (np.array([1, 2, 200, 255], dtype="uint8"), "number"),
        (pd.Series([1, 2.5, pd.NA, None], dtype=object), "number"),
        ([Decimal("0.1"), Decimal("0.2"), Decimal("0.3"), None], "number"),
        (pd.to_timedelta([1, 2, 3, None], unit="D"), "number"),
        (pd.arrays.SparseArray([0, 0, 1, 2]), "number"),
        ([datetime.date(2024, 1, day) for day in (1, 2, 3)] + [None], "date"),
        (pd.Index(np.array(["1066-10-14", "1969-12-31", "2024-01-01", None], "datetime64[us]")), "date"),
        (pd.period_range("2024-01", periods=4, freq="M"), "date"),
    ],
)
def test_columns_fit_as_they_are(classifier, x, kind):
    assert classifier.fit(column(x), Y).predict(column(x)).tolist() == Y
    assert classifier.columns_[0].kind == kind
    assert first_tree(classifier).get_n_leaves() == 2
    assert [classifier.predict(column(x).iloc[[row]])[0] for row in range(4)] == Y


def test_an_ordered_category_is_split_in_its_order():
    sizes = pd.Categorical(["S", "M", "L"], ["S", "M", "L"], ordered=True)
    model = DecisionTreeClassifier().fit(column(sizes), [0, 1, 0])
    assert model.get_n_leaves() == 3
    assert model.tree_.left_levels(0).tolist() == [0]
    assert model.predict(column(["L", "M"])).tolist() == [0, 1]


@pytest.mark.parametrize("x", ["abbb", "abbc", "baaa"])
def test_an_unseen_level_warns_once_and_counts_as_missing(classifier, x):
    classifier.fit(column(list(x)), [0, 1, 1, 1])
    with pytest.warns(UserWarning, match="'x' has 'z'") as caught:
        assert classifier.predict(column(["z", "z", None])).tolist() == [1, 1, 1]
    assert len(caught) == 1


def test_levels_are_matched_by_value_and_not_by_code(classifier):
    classifier.fit(column(pd.Categorical(list("aabc"))), Y)
    assert classifier.predict(column(pd.Categorical(list("ca"), categories=list("cba")))).tolist() == [1, 0]


@pytest.mark.parametrize(("y", "larger"), [([0, 1, 1, 1], 1), ([0, 0, 0, 1], 0)])
def test_a_new_missing_value_follows_the_larger_child(classifier, y, larger):
    assert classifier.fit(column([1, 2, 3, 4]), y).predict(column([np.nan, None])).tolist() == [larger] * 2


def test_missing_can_be_the_question(classifier):
    classifier.fit(column([1, 2, np.nan, np.nan]), Y)
    assert classifier.predict(column([1e300, np.inf, -np.inf, np.nan])).tolist() == [0, 0, 0, 1]
    assert "x is missing" in (rules := first_tree(classifier).rules())
    assert "inf" not in rules


def test_an_empty_column_is_ignored(classifier):
    table = pd.DataFrame(
        {"none": [None] * 4, "nan": np.nan, "text": pd.Series([None] * 4, dtype="str"), "x": Y}
    )
    assert classifier.fit(table, Y).feature_importances_.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("n_rows", [1, 4])
def test_one_class_gives_one_leaf(classifier, n_rows):
    classifier.fit(column(range(n_rows)), ["a"] * n_rows)
    assert first_tree(classifier).get_n_leaves() == 1
    assert classifier.predict(column([9])).tolist() == ["a"]
    assert classifier.predict_proba(column([9])).tolist() == [[1]]
    assert classifier.feature_importances_.tolist() == [0]


@pytest.mark.parametrize(
    "labels", [[0, np.nan, 1, np.nan], ["a", None, "b", None], [True, pd.NA, False, pd.NA]]
)
def test_a_missing_label_is_named(classifier, regressor, labels):
    for model in classifier, regressor:
        with pytest.raises(ValueError, match="'diet' is missing .* rows 11, 13"):
            model.fit(column(Y), pd.Series(labels, index=[10, 11, 12, 13], name="diet"))


def test_nan_in_a_list_of_words_is_not_a_class(classifier):
    with pytest.raises(ValueError, match="missing .* rows 2"):
        classifier.fit(column(Y), ["a", "b", np.nan, "b"])


@pytest.mark.parametrize(
    "y",
    [
        ["yes", "yes", "no", "no"],
        pd.Categorical(["yes", "yes", "no", "no"], ["yes", "no", "maybe"]),
        pd.array([True, True, False, False], dtype="boolean"),
        pd.array([7, 7, -1, -1], dtype="Int64"),
        np.array([2.0, 2.0, 1.0, 1.0]),
    ],
)
def test_predictions_are_the_labels_given(classifier, y):
    classifier.fit(column([1, 2, 3, 4]), y)
    assert classifier.classes_.tolist() == [y[2], y[0]]
    assert classifier.score(column([1, 2, 3, 4]), y) == 1


def test_rules_take_class_names_from_the_model():
    rules = DecisionTreeClassifier().fit(column([1, 2, 3, 4]), ["yes", "yes", "no", "no"]).rules()
    assert "≤ 2.5, then yes" in rules


def test_xor(classifier):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert classifier.fit(X, y).score(X, y) == 1
    assert first_tree(classifier).get_n_leaves() == 4


def test_a_tree_1499_levels_deep():
    X, y = column(range(1500)), np.arange(1500) % 2
    model = pickle.loads(pickle.dumps(DecisionTreeClassifier().fit(X, y)))
    assert (model.get_depth(), model.score(X, y)) == (1499, 1)
    assert len(model.rules().splitlines()) == 1500
    assert "leaves" in treecore.draw.tree(model).svg
    assert model.cut(ccp_alpha=0.1).get_n_leaves() == 1


def test_infinity(classifier):
    with pytest.raises(ValueError, match="'x' holds infinity .* row 3"):
        classifier.fit(pd.DataFrame({"fine": Y, "x": [1, 2, 3, -np.inf]}), Y)
    assert classifier.fit(column([1, 2, 3, 4]), Y).predict(column([-np.inf, np.inf])).tolist() == [0, 1]


@pytest.mark.parametrize("names", [["a", "b"], [1, 0], [0, "0"], [("a", 1), ("a", 2)]])
def test_columns_are_matched_by_name(classifier, names):
    table = pd.DataFrame({names[0]: [1, 2, 3, 4], names[1]: [9, 0, 9, 0]})
    classifier.fit(table, Y)
    assert classifier.predict(pd.concat([table.iloc[:, ::-1], column(list("????"))], axis=1)).tolist() == Y
    with pytest.raises(ValueError, match="lacks") as error:
        classifier.predict(table.iloc[:, 1:])
    assert f"lacks: {names[0]!r}" in str(error.value)


@pytest.mark.parametrize("name", ["R&D <5", "US$ to CA$", "年龄", "<b>x</b>"])
def test_awkward_names_stay_text(name):
    table = pd.DataFrame({name: [1, 2, 3, 4]})
    model = DecisionTreeClassifier().fit(table, Y)
    assert name in model.rules()
    for html in (
        model._repr_mimebundle_()["text/html"],
        treecore.compare(model, model, table, Y)._repr_html_(),
    ):
        assert name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") in html


def test_the_pruning_path_strictly_increases_from_zero():
    X, y = column(range(8)), [0, 1, 0, 0, 1, 1, 0, 1]
    alphas = DecisionTreeClassifier().cost_complexity_pruning_path(X, y).ccp_alphas
    leaves = [DecisionTreeClassifier(ccp_alpha=alpha).fit(X, y).get_n_leaves() for alpha in alphas]
    assert alphas[0] == 0
    assert (np.diff(alphas) > 1e-6).all()
    assert (np.diff(leaves) < 0).all()
    assert leaves[-1] == 1


def test_rows_never_out_of_bag_are_left_out_of_the_score():
    X, y = column(range(10)), 100 + np.arange(10)
    forest = treecore.RandomForestRegressor(3, oob_score=True, random_state=0).fit(X, y)
    scored = np.array([any(row not in drawn for drawn in forest.estimators_samples_) for row in range(10)])
    assert not scored.all()
    assert np.isnan(forest.oob_prediction_).tolist() == (~scored).tolist()
    assert forest.oob_score_ == r2_score(y[scored], forest.oob_prediction_[scored])


def test_no_row_out_of_bag_is_said():
    with pytest.warns(UserWarning, match="No row was left out"):
        assert np.isnan(RandomForestClassifier(2, oob_score=True).fit([[1]], [0]).oob_score_)


@pytest.mark.parametrize("seed", range(5))
def test_one_useful_column_among_constants_is_found(classifier, seed):
    X = np.zeros((4, 10))
    X[:, 6] = [1, 2, 3, 4]
    assert classifier.set_params(max_features=1, random_state=seed).fit(X, Y).score(X, Y) == 1


def test_identical_rows_share_one_leaf(classifier):
    classifier.fit([[1, 2]] * 4, [0, 1, 1, 1])
    assert first_tree(classifier).get_n_leaves() == 1
    assert classifier.predict_proba([[1, 2]])[0] == pytest.approx([0.25, 0.75])


def test_one_row_can_be_a_dict_a_series_or_a_list(classifier):
    table = pd.DataFrame({"size": [1, 2, 3, 4], "kind": list("abab"), "wild": [True] * 4})
    classifier.fit(table, Y)
    row = table.iloc[3]
    for X in row, dict(row), [dict(row)], [list(row)], table.to_numpy()[3:]:
        assert classifier.predict(X).tolist() == [1]


def test_the_data_is_neither_changed_nor_kept(classifier):
    X, y, weight = np.array([[1.25], [np.nan], [3.0], [123.456]]), np.array(Y), np.ones(4)
    for array in X, y, weight:
        array.flags.writeable = False
    assert X.tobytes() not in pickle.dumps(classifier.fit(X, y, weight))


def test_times_too_close_to_tell_apart_are_refused(classifier):
    times = pd.Timestamp("2024") + pd.to_timedelta([0, 1, 2, 3], "ns")
    with pytest.raises(ValueError, match="'when' has times that differ by too little"):
        classifier.fit(pd.DataFrame({"when": times}), Y)
    elapsed = pd.DataFrame({"when": times - times.min()})  # as the message advises
    assert classifier.fit(elapsed, Y).predict(elapsed).tolist() == Y


def test_headers_true_and_false_are_matched_by_name(classifier):
    X = pd.get_dummies(pd.Series([True, True, False, False]))
    assert classifier.fit(X, Y).predict(X.iloc[:, ::-1]).tolist() == Y
    tree = DecisionTreeClassifier().fit(X, Y)
    assert treecore.compare(tree, tree, X, Y).agree


@pytest.mark.parametrize(
    ("gap", "dtype"),
    [(None, object), (np.nan, object), (np.nan, float), (None, "Int64"), (None, "boolean"), (None, "M8[s]")],
)
def test_a_column_that_was_empty_in_training_can_hold_text_later(classifier, gap, dtype):
    X = pd.DataFrame({"x": [1, 2, 3, 4], "cabin": pd.Series([gap] * 4, dtype=dtype)})
    model = classifier.fit(X, Y)
    with pytest.warns(UserWarning, match="'cabin' has 'C85'"):
        assert model.predict(X.assign(cabin="C85")).tolist() == Y
    assert model.predict(X.assign(cabin=np.nan)).tolist() == Y


def test_a_column_that_was_all_nan_can_hold_numbers_or_dates_later(classifier):
    X = pd.DataFrame({"x": [1, 2, 3, 4], "left": np.nan})
    assert classifier.fit(X, Y).predict(X.assign(left=2.5)).tolist() == Y
    with pytest.warns(UserWarning, match="'left' has .*2024"):
        assert classifier.predict(X.assign(left=pd.Timestamp("2024-03-01"))).tolist() == Y


def test_times_with_and_without_a_zone_do_not_mix(classifier):
    local = pd.date_range("2024-03-01", periods=4, freq="h")
    zoned = local.tz_localize("Asia/Tokyo")
    with pytest.raises(ValueError, match="'x' has a time zone, but in training it had none"):
        classifier.fit(column(local), Y).predict(column(zoned))
    with pytest.raises(ValueError, match="'x' has no time zone, but in training it had one"):
        classifier.fit(column(zoned), Y).predict(column(local))
    several_zones = [zoned[0].tz_convert("Europe/London"), *zoned[1:]]
    assert classifier.fit(column(several_zones), Y).predict(column(zoned)).tolist() == Y


def test_lengths_of_time_are_not_taken_for_plain_numbers(classifier):
    with pytest.raises(ValueError, match="'x' holds lengths of time"):
        classifier.fit(column([1, 2, 3, 4]), Y).predict(column(pd.to_timedelta([1, 4], "D")))


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([0, 0, np.nan, 1], "missing .* rows 2"),
        (["0", "0", "nan", "1"], "missing .* rows 2"),
        (list("aabb"), "'a', 'b'"),
    ],
)
def test_a_regressor_names_a_bad_target_in_fit_and_in_score(regressor, y, message):
    X = column([1, 2, 3, 4])
    for method in regressor.fit, regressor.fit(X, Y).score:
        with pytest.raises(ValueError, match=message):
            method(X, y)


def test_an_error_names_each_odd_value_once(classifier):
    model = classifier.fit(pd.DataFrame({"x": [1, 2, 3, 4]}), Y)
    with pytest.raises(ValueError, match=r"it has 'tall', 'short'\.$"):
        model.predict(pd.DataFrame({"x": ["tall", "tall", "short"]}))


@pytest.mark.parametrize("y", [pd.cut([1, 2, 3, 4], 2), pd.Series(Y, dtype=object)], ids=["bands", "objects"])
def test_any_classes_that_fit_can_be_scored(classifier, y):
    X = [[1], [2], [3], [4]]
    model = classifier.fit(X, y)
    assert model.score(X, y) == 1
    assert model.score([[1], [2], [3], [1]], y, sample_weight=[1, 1, 1, 5]) == 3 / 8
    forest = RandomForestClassifier(9, oob_score=True, random_state=0).fit(X * 9, np.tile(y, 9))
    assert forest.oob_score_ == 1
    assert treecore.tuning_curve(classifier, X * 9, np.tile(y, 9), "max_depth", [0, 1], cv=2).best == 1


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (list("0011"), "as they were written"),
        ([0, 1], "4 rows but y has 2"),
        ([0, 0.5, 1, 1], "measurements"),
    ],
)
def test_score_refuses_labels_that_cannot_match(classifier, y, message):
    with pytest.raises(ValueError, match=message):
        classifier.fit([[1], [2], [3], [4]], Y).score([[1], [2], [3], [4]], y)


def test_a_missing_attribute_says_why():
    with pytest.raises(AttributeError, match="not fitted yet"):
        _ = DecisionTreeClassifier().tree_
    forest = RandomForestClassifier(2).fit([[1], [2], [3], [4]], Y)
    with pytest.raises(AttributeError, match=r"choose one from model\.estimators_"):
        forest.rules()
    with pytest.raises(AttributeError, match="oob_score=True"):
        _ = forest.oob_score_


def test_gains_that_nearly_tie_beside_missing_values_still_part_the_rows():
    """Here several cuts are within the tolerance of the one that has only missing values on its left."""
    nan = np.nan
    X = [[1, nan], [nan, 3], [nan, nan], [3, 1], [3, 2], [3, 3], [nan, 3], [3, 2]]
    weight = [1e-10, 6e-11, 1.2e-10, 1.6e-10, 1, 8e-11, 1.6e-10, 1]
    model = DecisionTreeClassifier(max_depth=1).fit(X, [1, 1, 1, 1, 1, 1, 0, 0], weight)
    assert np.bincount(model.apply(X))[1:].tolist() == model.tree_.n_rows[1:].tolist()
    assert model.tree_.n_rows[1:].min() > 0


@pytest.mark.parametrize("dtype", [object, "string", "category"])
@pytest.mark.parametrize("copies", [1, 3, 600], ids="{} of each string in memory".format)
def test_text_is_read_by_its_letters_wherever_it_lies_in_memory(dtype, copies):
    words = [" ".join(["room", letter]) for _ in range(copies) for letter in "cab"]
    cells = [words[row % len(words)] if row % 7 else None for row in range(1800)]
    X = pd.DataFrame({"x": pd.Series(cells, dtype=dtype)})[::-1]
    model = DecisionTreeClassifier().fit(X, [cell or "outside" for cell in cells[::-1]])
    assert model.columns_[0].levels == ("room a", "room b", "room c")
    assert model.predict(X).tolist() == [cell or "outside" for cell in cells[::-1]]
    X = X.astype(object).replace("room b", "hall").astype(dtype)
    with pytest.warns(UserWarning, match="has 'hall', which"):
        assert set(model.predict(X)) == {"room a", "room c", "outside"}


@pytest.mark.parametrize("private_shortcut", [True, False])
def test_a_row_is_encoded_alike_alone_and_among_many(private_shortcut, monkeypatch):
    n = np.arange(600)
    days = pd.to_datetime(n % 3, unit="D").as_unit("ns")
    X = pd.DataFrame({"word": np.array(["a", "b", None], object)[n % 3], "n": n, "odd": n % 2 > 0})
    X = X.assign(day=days, named_day=pd.Categorical(days), wait=days - days[0])
    model = DecisionTreeClassifier().fit(X, n % 3)
    if not private_shortcut:
        monkeypatch.delattr(pd.DataFrame, "_iter_column_arrays", raising=False)
    expected = [[0, 0, 0, 0, 0, 0], [1, 1, 1, 86400, 1, 86400], [np.nan, 2, 0, 172800, 2, 172800]]
    np.testing.assert_array_equal(model.encode(X)[:3], expected)
    np.testing.assert_array_equal([model.encode(X.iloc[[row]])[0] for row in range(3)], expected)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("n_columns", [1, 200])
def test_many_batches_of_rows_are_predicted_in_either_layout(order, n_columns):
    X = np.random.default_rng(0).integers(4, size=(4500, n_columns)).astype(float, order=order)
    for model in DecisionTreeClassifier(), RandomForestClassifier(2, max_features=None):
        np.testing.assert_array_equal(model.fit(X[:60], X[:60, -1]).predict(X), X[:, -1])
